package cells

import (
	"math/big"
	"sync"
)

// An Index answers for one cell of a tree after another, faster than the tree does: it has the
// root's place in machine words, and the nodes a few levels down in a table. It never changes.
type Index struct {
	tree      Tree
	vast      bool // the root is too large or too far off for an int64, and the rest is not filled in
	left, top int64
	side      uint64
	level     int // of the nodes
	nodes     [indexSide][indexSide]*Node
}

// The table reaches the leaves of a pattern up to 1,024 cells across, and takes about a microsecond to make.
const (
	indexDepth = 4
	indexSide  = 1 << indexDepth
)

// Index returns an index of the tree.
func (t Tree) Index() *Index {
	index := &Index{tree: t}
	if t.root == nil {
		return index
	}
	level := t.root.level
	if index.vast = max(t.x.BitLen(), t.y.BitLen(), level) > 62; !index.vast {
		index.left, index.top, index.side = t.x.Int64(), t.y.Int64(), 1<<level
		index.level = max(level-indexDepth, LeafLevel)
		index.fill(t.root, 0, 0)
	}
	return index
}

// fill enters a node, whose column and row are counted in nodes of its own level.
func (index *Index) fill(n *Node, column, row int) {
	if n.level == index.level {
		index.nodes[row][column] = n
		return
	}
	for i, child := range n.children {
		if child != nil {
			index.fill(child, 2*column+i&1, 2*row+i>>1)
		}
	}
}

// Alive reports whether the cell (x, y) is alive. It allocates nothing.
func (index *Index) Alive(x, y int) bool {
	dx, dy := uint64(int64(x)-index.left), uint64(int64(y)-index.top)
	if dx|dy >= index.side {
		return index.vast && index.tree.Alive(x, y)
	}
	level := uint(index.level) % 64
	n := index.nodes[dy>>level%indexSide][dx>>level%indexSide]
	for ; n != nil && level > LeafLevel; level-- {
		n = n.children[dx>>(level-1)&1|dy>>(level-1)&1<<1]
	}
	return n != nil && n.block.alive(dx, dy)
}

// spareOffsets holds pairs of numbers for Alive to work in.
var spareOffsets = sync.Pool{New: func() any { return new([2]big.Int) }}

// Alive reports whether the cell (x, y) is alive. It allocates nothing.
func (t Tree) Alive(x, y int) bool {
	if t.root == nil {
		return false
	}
	offset := spareOffsets.Get().(*[2]big.Int)
	defer spareOffsets.Put(offset)
	dx, dy := offset[0].SetInt64(int64(x)), offset[1].SetInt64(int64(y))
	n := t.root
	if !within(dx.Sub(dx, t.x), n.level) || !within(dy.Sub(dy, t.y), n.level) {
		return false
	}
	for n != nil && n.block == nil {
		n = n.children[quarter(dx, dy, n.level-1)]
	}
	return n.Block().alive(low64(dx), low64(dy))
}

// alive reports whether a cell is alive. Its coordinates are taken modulo LeafSide.
func (b *Block) alive(x, y uint64) bool { return b[y%LeafSide]>>(x%LeafSide)&1 != 0 }
