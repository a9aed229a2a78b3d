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
		level := s.rootLevel()
		x, y := macrocellCorner(level)
		w := nodeWriter{sink: out, patches: map[uint64]uint32{}, quads: map[[4]uint32]uint32{}, known: map[*cells.Node]uint32{}}
		w.node(s.tree.Window(x, y, level))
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

// A nodeWriter writes each distinct square once, after its quarters, and returns its number.
type nodeWriter struct {
	*sink
	written uint32
	patches map[uint64]uint32
	quads   map[[4]uint32]uint32 // children tell their level, so one map serves all
	known   map[*cells.Node]uint32
}

func (w *nodeWriter) node(n *cells.Node) uint32 {
	number, ok := w.known[n]
	if ok || n == nil || w.err != nil {
		return number
	}
	if n.Level() == cells.LeafLevel {
		number = w.square(n.Block(), 0, 0, cells.LeafLevel)
	} else {
		var children [4]uint32
		for i, child := range n.Children() {
			children[i] = w.node(child)
		}
		number = w.quad(n.Level(), children)
	}
	w.known[n] = number
	return number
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
	if number, ok := w.quads[children]; ok {
		return number
	}
	w.text = strconv.AppendInt(w.text, int64(level), 10)
	for _, child := range children {
		w.text = strconv.AppendUint(append(w.text, ' '), uint64(child), 10)
	}
	w.quads[children] = w.endLine()
	return w.written
}

// endLine returns the number of the node on the line.
func (w *nodeWriter) endLine() uint32 {
	w.add("\n")
	w.ready()
	w.written++
	return w.written
}
