package format

import (
	"math/bits"

	"github.com/life/life/internal/cells"
)

// A nodeTable holds the nodes of a macrocell file by their numbers, from 1.
//
// A chaotic pattern has 84 smaller nodes for each of our leaves, and any of them
// may be used again. Kept as they are, they would take several times the room of
// the cells. So a small node is loose only until it has been painted into a leaf;
// from then on its entry says where in that leaf it can be copied from.
type nodeTable struct {
	count   uint32
	entries []*[entriesPerPage]entry // in pages, so that growing copies nothing
	loose   []looseNode
	vacant  []uint32 // indices into loose
	large   []largeNode
	blocks  []*cells.Block
	bytes   int64
}

const entriesPerPage = 1 << 10

// An entry is an index into large, or one of these flags and what follows it.
type entry uint32

const (
	// isPainted is followed by an index into blocks, and by the x and y of the
	// square's centre, divided by 4, in four bits each. They also tell its level.
	isPainted entry = 1 << 31
	// isLoose is followed by an index into loose.
	isLoose entry = 1 << 30

	mostPaintedBlocks = 1 << 23
)

type looseNode struct {
	level    int
	patch    uint64    // up to patchLevel
	children [4]uint32 // above it
}

type largeNode struct {
	level int
	node  *cells.Node
}

// What an element of loose and of large costs, with the slack of a growing slice.
const looseBytes, largeBytes = 80, 48

func (t *nodeTable) entry(number uint32) *entry {
	return &t.entries[(number-1)/entriesPerPage][(number-1)%entriesPerPage]
}

func (t *nodeTable) add(e entry) {
	if t.count%entriesPerPage == 0 {
		t.entries = append(t.entries, new([entriesPerPage]entry))
		t.bytes += 4 * entriesPerPage
	}
	t.count++
	*t.entry(t.count) = e
}

func (t *nodeTable) level(number uint32) int {
	switch e := *t.entry(number); {
	case e&isPainted != 0:
		return patchLevel + bits.TrailingZeros32(uint32(e))
	case e&isLoose != 0:
		return t.loose[e&^isLoose].level
	default:
		return t.large[e].level
	}
}

func (t *nodeTable) addLoose(n looseNode) {
	if len(t.vacant) == 0 {
		t.vacant, t.loose = append(t.vacant, uint32(len(t.loose))), append(t.loose, n)
		t.bytes += looseBytes
	}
	index := t.vacant[len(t.vacant)-1]
	t.vacant, t.loose[index] = t.vacant[:len(t.vacant)-1], n
	t.add(isLoose | entry(index))
}

func (t *nodeTable) addPatch(level int, patch uint64) {
	t.addLoose(looseNode{level: level, patch: patch})
}

// addQuad adds a node whose children are 0 or of the level below.
func (t *nodeTable) addQuad(level int, children [4]uint32) {
	switch {
	case level <= patchLevel:
		var patch uint64
		for i, child := range children {
			if child != 0 { // smaller than a patch, so never painted
				patch |= t.loose[*t.entry(child)&^isLoose].patch << ((i&1 + i>>1*patchSide) << (level - 1))
			}
		}
		t.addPatch(level, patch)
	case level < cells.LeafLevel:
		t.addLoose(looseNode{level: level, children: children})
	case level == cells.LeafLevel:
		block := t.newBlock()
		t.paintQuarters(block, children, 0, 0, cells.LeafSide/2)
		t.addLarge(level, cells.NewLeaf(block))
	default:
		var q [4]*cells.Node
		for i, child := range children {
			if child != 0 {
				q[i] = t.large[*t.entry(child)].node
			}
		}
		t.addLarge(level, cells.Join(q[0], q[1], q[2], q[3]))
	}
}

func (t *nodeTable) addLarge(level int, n *cells.Node) {
	t.add(entry(len(t.large)))
	t.large = append(t.large, largeNode{level, n})
	t.bytes += largeBytes + cells.NodeBytes
	if level >= 32 {
		t.bytes += int64(level / 4) // a population can need two bits a level
	}
}

func (t *nodeTable) newBlock() *cells.Block {
	t.blocks = append(t.blocks, new(cells.Block))
	t.bytes += cells.LeafBytes - cells.NodeBytes
	return t.blocks[len(t.blocks)-1]
}

func (t *nodeTable) paintQuarters(block *cells.Block, children [4]uint32, x, y, half int) {
	for i, child := range children {
		if child != 0 {
			t.paint(block, child, x+i&1*half, y+i>>1*half, half)
		}
	}
}

// paint draws a small node in the newest block, with its top-left cell at (x, y).
func (t *nodeTable) paint(block *cells.Block, number uint32, x, y, side int) {
	e := t.entry(number)
	if *e&isPainted != 0 {
		left, top := int(*e>>4&15)*4-side/2, int(*e&15)*4-side/2
		rows, mask := block[y:y+side], uint64(1)<<side-1
		for i, row := range t.blocks[*e&^isPainted>>8][top : top+side] {
			rows[i] |= row >> (left & 63) & mask << (x & 63)
		}
		return
	}
	index := uint32(*e &^ isLoose)
	if n := t.loose[index]; n.level > patchLevel {
		t.paintQuarters(block, n.children, x, y, side/2)
	} else {
		for i := range patchSide {
			block[y+i] |= n.patch >> (patchSide * i) & 0xff << (x & 63)
		}
	}
	if len(t.blocks) <= mostPaintedBlocks {
		*e = isPainted | entry((len(t.blocks)-1)<<8|(x+side/2)/4<<4|(y+side/2)/4)
		t.vacant = append(t.vacant, index)
	}
}

// tree returns the last node, in its place.
func (t *nodeTable) tree() cells.Tree {
	if t.count == 0 {
		return cells.Tree{}
	}
	level := t.level(t.count)
	x, y := macrocellCorner(level)
	if level >= cells.LeafLevel {
		return cells.NewTree(t.large[*t.entry(t.count)].node, x, y)
	}
	block := t.newBlock()
	t.paint(block, t.count, 0, 0, 1<<level)
	return cells.NewTree(cells.NewLeaf(block), x, y)
}
