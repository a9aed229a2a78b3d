package cells

import (
	"math/bits"
	"slices"
)

// FlipX returns the pattern with every cell (x, y) moved to (-x, y).
func (t Tree) FlipX() Tree {
	if t.root == nil {
		return t
	}
	root := rewrite(t.root, func(b *Block) {
		for y, row := range b {
			b[y] = bits.Reverse64(row)
		}
	}, reorder(1, 0, 3, 2))
	return Tree{root, sub(sub(whole(1), scaled(1, root.level)), t.x), t.y}
}

// flipY returns the pattern with every cell (x, y) moved to (x, -y).
func (t Tree) flipY() Tree {
	if t.root == nil {
		return t
	}
	root := rewrite(t.root, func(b *Block) { slices.Reverse(b[:]) }, reorder(2, 3, 0, 1))
	return Tree{root, t.x, sub(sub(whole(1), scaled(1, root.level)), t.y)}
}

// Transpose returns the pattern with every cell (x, y) moved to (y, x).
func (t Tree) Transpose() Tree {
	return Tree{rewrite(t.root, (*Block).Transpose, reorder(0, 2, 1, 3)), t.y, t.x}
}

// Transpose moves each cell (x, y) to (y, x), by swapping the off-diagonal quarters of ever smaller squares.
func (b *Block) Transpose() {
	for side, mask := 32, uint64(1<<32-1); side > 0; side, mask = side/2, mask^mask<<(side/2) {
		for y := 0; y < LeafSide; y = (y + side + 1) &^ side {
			upper, lower := &b[y&63], &b[(y+side)&63]
			differ := (*upper>>(side&63) ^ *lower) & mask
			*upper ^= differ << (side & 63)
			*lower ^= differ
		}
	}
}

// branchFunc gives the new children of n. It calls again on those to be rewritten in turn.
type branchFunc func(n *Node, again func(*Node) *Node) [4]*Node

func reorder(from ...int) branchFunc {
	return func(n *Node, again func(*Node) *Node) (q [4]*Node) {
		for i := range q {
			q[i] = again(n.children[from[i]])
		}
		return q
	}
}

// rewrite builds a new tree, visiting each distinct node once. leaf changes a copy of a block.
func rewrite(root *Node, leaf func(*Block), branch branchFunc) *Node {
	known := map[*Node]*Node{nil: nil}
	var again func(*Node) *Node
	again = func(n *Node) *Node {
		m, ok := known[n]
		if ok {
			return m
		}
		if n.block == nil {
			m = join(branch(n, again))
		} else {
			b := *n.block
			leaf(&b)
			m = NewLeaf(&b)
		}
		known[n] = m
		return m
	}
	return again(root)
}
