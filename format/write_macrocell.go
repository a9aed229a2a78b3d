package format

import (
	"fmt"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/life/life/internal/cells"
)

func (s subject) draftMacrocell() draft {
	header := fmt.Sprintf("[M2] (life)\n#R %v\n", s.Universe.Rule())
	if generation := s.Universe.Generation(); generation.Sign() != 0 {
		header += fmt.Sprintf("#G %v\n", generation)
	}
	return draft{header: header + s.words("#N ", "#O ", "#C "), body: func(out *sink) {
		w := nodeWriter{
			sink: out, patches: map[uint64]uint32{}, smallQuads: map[[4]uint32]uint32{}, quads: map[[4]uint32]uint32{},
			known: map[[4]*cells.Node]uint32{}, remembered: int(min(max(s.Universe.Settings.Memory.Limit()/2048, 1<<12), 1<<19)),
		}
		w.root(s.tree, s.rootLevel())
	}}
}

// rootLevel returns the lowest level at which a root holds every cell.
func (s subject) rootLevel() int {
	level, one := cells.LeafLevel, big.NewInt(1)
	// The root of level k spans -2^(k-1) to 2^(k-1) - 1, in x and in y - 1.
	for _, extent := range [2][2]*big.Int{{s.box.X, s.box.Width}, {new(big.Int).Sub(s.box.Y, one), s.box.Height}} {
		last := new(big.Int).Add(extent[0], extent[1])
		for _, v := range [2]*big.Int{extent[0], last.Sub(last, one)} {
			if v.Sign() < 0 {
				v = new(big.Int).Not(v)
			}
			level = max(level, v.BitLen()+1)
		}
	}
	return level
}

// A nodeWriter writes a square after its quarters, and returns its number.
//
// The file's squares do not line up with the tree's, so each is cut from the four
// nodes that it overlaps. That is done on the way out, not in a copy of the
// tree, because a pattern is often saved just when memory has run short.
type nodeWriter struct {
	*sink
	written uint32
	dx, dy  *big.Int                  // of the file's root from the tree's nodes; their low bits serve the levels below
	known   map[[4]*cells.Node]uint32 // by the nodes overlapped
	quads   map[[4]uint32]uint32      // children tell their level, so one map serves all

	// A chaotic pattern has far more small squares than leaves. When these
	// maps are full they start again, and some squares are written twice.
	patches    map[uint64]uint32
	smallQuads map[[4]uint32]uint32
	remembered int
}

func (w *nodeWriter) root(tree cells.Tree, level int) {
	x, y := macrocellCorner(level)
	left, top := tree.Origin()
	side := new(big.Int).Lsh(big.NewInt(1), uint(level))
	w.dx, w.dy = left.Mod(left.Sub(x, left), side), top.Mod(top.Sub(y, top), side)
	columns := [2]*big.Int{x.Sub(x, w.dx), new(big.Int).Add(x, side)}
	rows := [2]*big.Int{y.Sub(y, w.dy), new(big.Int).Add(y, side)}
	var around [4]*cells.Node
	for i := range around {
		around[i] = tree.Window(columns[i&1], rows[i>>1], level)
	}
	w.node(around, level)
}

func (w *nodeWriter) node(around [4]*cells.Node, level int) uint32 {
	// Nodes that the square only touches would hide that it has been met before.
	if w.dx.Sign() == 0 || int(w.dx.TrailingZeroBits()) >= level {
		around[1], around[3] = nil, nil
	}
	if w.dy.Sign() == 0 || int(w.dy.TrailingZeroBits()) >= level {
		around[2], around[3] = nil, nil
	}
	number, ok := w.known[around]
	if ok || around == [4]*cells.Node{} || w.err != nil {
		return number
	}
	if level == cells.LeafLevel {
		number = w.leaf(around)
	} else {
		var children [4]uint32
		for i := range children {
			// The quarter starts at this column and row of the sixteen children of the four nodes.
			column, row := int(w.dx.Bit(level-1))+i&1, int(w.dy.Bit(level-1))+i>>1
			var next [4]*cells.Node
			for j := range next {
				c, r := column+j&1, row+j>>1
				next[j] = around[c/2+r/2*2].Children()[c%2+r%2*2]
			}
			children[i] = w.node(next, level-1)
		}
		number = w.quad(level, children)
	}
	w.known[around] = number
	return number
}

func (w *nodeWriter) leaf(around [4]*cells.Node) uint32 {
	var dx, dy uint
	for bit := range cells.LeafLevel {
		dx, dy = dx|w.dx.Bit(bit)<<bit, dy|w.dy.Bit(bit)<<bit
	}
	var block cells.Block
	for y := range uint(cells.LeafSide) {
		west, row := (y+dy)/cells.LeafSide*2, (y+dy)%cells.LeafSide
		block[y] = around[west].Block()[row]>>dx | around[west+1].Block()[row]<<(cells.LeafSide-dx)
	}
	if len(w.patches) > w.remembered || len(w.smallQuads) > w.remembered {
		clear(w.patches)
		clear(w.smallQuads)
	}
	return w.square(&block, 0, 0, cells.LeafLevel)
}

// square writes the part of a block that has its top-left cell at (x, y).
func (w *nodeWriter) square(block *cells.Block, x, y, level int) uint32 {
	if level == patchLevel {
		var patch uint64
		for i, row := range (*[patchSide]uint64)(block[y:]) {
			patch |= row >> (x & 63) & 0xff << (patchSide * i)
		}
		return w.patch(patch)
	}
	var children [4]uint32
	for i := range children {
		children[i] = w.square(block, x+i&1<<(level-1), y+i>>1<<(level-1), level-1)
	}
	return w.quad(level, children)
}

func (w *nodeWriter) patch(patch uint64) uint32 {
	if patch == 0 {
		return 0
	}
	if number, ok := w.patches[patch]; ok {
		return number
	}
	var line [patchSide * (patchSide + 1)]byte
	n := 0
	for rest := patch; rest != 0; rest >>= patchSide {
		for x := range patchSide {
			line[n+x] = ".*"[rest>>x&1]
		}
		n += bits.Len8(uint8(rest))
		line[n], n = '$', n+1
	}
	w.text = append(w.text, line[:n]...)
	w.patches[patch] = w.endLine()
	return w.written
}

func (w *nodeWriter) quad(level int, children [4]uint32) uint32 {
	if children == [4]uint32{} {
		return 0
	}
	seen := w.quads
	if level < cells.LeafLevel {
		seen = w.smallQuads
	}
	if number, ok := seen[children]; ok {
		return number
	}
	w.text = strconv.AppendInt(w.text, int64(level), 10)
	for _, child := range children {
		w.text = strconv.AppendUint(append(w.text, ' '), uint64(child), 10)
	}
	seen[children] = w.endLine()
	return w.written
}

// endLine returns the number of the node on the line.
func (w *nodeWriter) endLine() uint32 {
	w.add("\n")
	w.ready()
	w.written++
	return w.written
}
