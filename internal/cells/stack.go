package cells

import (
	"encoding/binary"
	"math/bits"
)

// MaxPlanes is the number of bits in a cell's state.
const MaxPlanes = 8

// A Stack is the same square in each plane of a pattern: bit i of a cell's state is its bit in node i.
// The nodes that are not nil have the same level. The zero Stack is the empty square of any level.
type Stack [MaxPlanes]*Node

// LeafStates is the cells of a leaf, a byte each: (x, y) is at index y*LeafSide + x.
type LeafStates [LeafSide * LeafSide]uint8

// Level returns the base-2 logarithm of the side, or LeafLevel for the empty square.
func (s Stack) Level() int {
	for _, n := range s {
		if n != nil {
			return n.level
		}
	}
	return LeafLevel
}

// Children returns the quarters in the order nw, ne, sw, se. A leaf has none.
func (s Stack) Children() (q [4]Stack) {
	for plane, n := range s {
		for i, child := range n.Children() {
			q[i][plane] = child
		}
	}
	return q
}

// StackJoiner joins stacks. Where two stacks differ only in some planes, the others share their nodes.
// The zero value is not ready: use make.
type StackJoiner map[[4]*Node]*Node

// Join returns the stack made of four of the same level, in the order nw, ne, sw, se.
func (known StackJoiner) Join(q [4]Stack) (s Stack) {
	for plane := range s {
		quarters := [4]*Node{q[0][plane], q[1][plane], q[2][plane], q[3][plane]}
		if quarters == [4]*Node{} {
			continue
		}
		if s[plane] = known[quarters]; s[plane] == nil {
			s[plane] = join(quarters)
			known[quarters] = s[plane]
		}
	}
	return s
}

const lowBitOfEachByte = 0x0101010101010101

// Unpack writes out the cells of a leaf.
func (s Stack) Unpack(states *LeafStates) {
	clear(states[:])
	for plane, n := range s {
		if n == nil {
			continue
		}
		for y, row := range n.block {
			for at := y * LeafSide; row != 0; at, row = at+8, row>>8 {
				// The product has bit 7-i of the byte at the top of its byte i.
				spread := bits.ReverseBytes64(row & 0xff * 0x8040201008040201 >> 7 & lowBitOfEachByte)
				binary.LittleEndian.PutUint64(states[at:], binary.LittleEndian.Uint64(states[at:])|spread<<plane)
			}
		}
	}
}

// Pack is the reverse of [Stack.Unpack].
func (states *LeafStates) Pack() (s Stack) {
	var used uint64
	for at := 0; at < len(states); at += 8 {
		used |= binary.LittleEndian.Uint64(states[at:])
	}
	for plane := range s {
		if used>>plane&lowBitOfEachByte == 0 {
			continue
		}
		block := new(Block)
		for at := 0; at < len(states); at += 8 {
			// The product gathers the low bit of each byte in its top byte.
			eight := binary.LittleEndian.Uint64(states[at:]) >> plane & lowBitOfEachByte * 0x0102040810204080 >> 56
			block[at/LeafSide] |= eight << (at % LeafSide)
		}
		s[plane] = NewLeaf(block)
	}
	return s
}
