package cells

import (
	"math/big"
	"sync"
)

// Alive reports whether the cell (x, y) is alive. It allocates nothing.
func (t Tree) Alive(x, y int) bool {
	n := t.root
	if n == nil {
		return false
	}
	if n.level >= 64 || !t.x.IsInt64() || !t.y.IsInt64() {
		return t.aliveInVastTree(x, y)
	}
	left, top := t.x.Int64(), t.y.Int64()
	dx, dy := uint64(int64(x)-left), uint64(int64(y)-top)
	if int64(x) < left || int64(y) < top || (dx|dy)>>(n.level&63) != 0 {
		return false
	}
	for bit := n.level - 1; bit >= LeafLevel; bit-- {
		if n = n.children[dx>>(bit&63)&1|dy>>(bit&63)&1<<1]; n == nil {
			return false
		}
	}
	return n.block.alive(dx, dy)
}

// spareOffsets holds pairs of numbers for aliveInVastTree to work in.
var spareOffsets = sync.Pool{New: func() any { return new([2]big.Int) }}

// aliveInVastTree is Alive for a root whose place or side does not fit in 64 bits.
func (t Tree) aliveInVastTree(x, y int) bool {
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
