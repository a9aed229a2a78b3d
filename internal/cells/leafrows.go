package cells

import (
	"image"
	"iter"
	"math"
	"math/big"
	"math/bits"
)

// Everywhere is the window of all cells that have int coordinates, but for the very last row and column.
var Everywhere = image.Rectangle{Min: image.Pt(math.MinInt, math.MinInt), Max: image.Pt(math.MaxInt, math.MaxInt)}

// Placed is a leaf's cells, which must not be changed, and the column of the first.
type Placed struct {
	X     int
	Block *Block
}

// LeafRows yields each row of leaves, from the top: the y at which it starts, and
// its leaves from the left: those that touch the window, not clipped to it.
// The slice is reused. Empty space costs nothing.
func (t Tree) LeafRows(window image.Rectangle) iter.Seq2[int, []Placed] {
	return func(yield func(int, []Placed) bool) {
		if t.root == nil || window.Empty() {
			return
		}
		// Start from squares small enough that leaves can be counted in an int64.
		level := min(t.root.level, 62)
		w := rowWalk{
			yield:   yield,
			columns: newSpan(t.x, t.root.level, level, window.Min.X, window.Max.X),
			rows:    newSpan(t.y, t.root.level, level, window.Min.Y, window.Max.Y),
			lists:   make([][]standing, level+1),
		}
		leaves := int64(1) << (level - LeafLevel)
		for y := int64(0); y <= w.rows.last; y += leaves {
			var list []standing
			for x := int64(0); x <= w.columns.last; x += leaves {
				column, row := add(w.columns.square, big.NewInt(x/leaves)), add(w.rows.square, big.NewInt(y/leaves))
				if n := t.square(column, row, level); n != nil {
					list = append(list, standing{x, n})
				}
			}
			if !w.walk(list, y, level) {
				return
			}
		}
	}
}

// span is a window's extent along one axis, in leaves from the first square that it touches.
type span struct {
	square      *big.Int // that square's index
	origin      uint64   // its coordinate, modulo 2^64
	first, last int64    // last is negative if the window misses the root
}

func newSpan(origin *big.Int, rootLevel, level, from, to int) span {
	first, last := sub(whole(from), origin), sub(whole(to-1), origin)
	if first.Sign() < 0 {
		first.SetInt64(0)
	}
	if end := sub(scaled(1, rootLevel), whole(1)); last.Cmp(end) > 0 {
		last = end
	}
	if first.Cmp(last) > 0 {
		return span{last: -1}
	}
	square := rsh(first, level)
	start := new(big.Int).Lsh(square, uint(level))
	return span{square, low64(add(origin, start)), rsh(sub(first, start), LeafLevel).Int64(), rsh(sub(last, start), LeafLevel).Int64()}
}

func (s span) touches(leaf int64, level int) bool {
	return leaf <= s.last && leaf+1<<(level-LeafLevel) > s.first
}

func (s span) coordinate(leaf int64) int { return int(s.origin + uint64(leaf)<<LeafLevel) }

// standing is a node and its column, in leaves.
type standing struct {
	x    int64
	node *Node
}

type rowWalk struct {
	yield         func(int, []Placed) bool
	columns, rows span
	lists         [][]standing // one for each level, reused
	leaves        []Placed
}

// walk visits a row of nodes: first all their upper halves, then all their lower ones.
func (w *rowWalk) walk(list []standing, y int64, level int) bool {
	if len(list) == 0 || !w.rows.touches(y, level) {
		return true
	}
	if level == LeafLevel {
		w.leaves = w.leaves[:0]
		for _, s := range list {
			w.leaves = append(w.leaves, Placed{w.columns.coordinate(s.x), s.node.block})
		}
		return w.yield(w.rows.coordinate(y), w.leaves)
	}
	level--
	half := int64(1) << (level - LeafLevel)
	for lower := range int64(2) {
		next := w.lists[level][:0]
		for _, s := range list {
			for right := range int64(2) {
				if child, x := s.node.children[2*lower+right], s.x+right*half; child != nil && w.columns.touches(x, level) {
					next = append(next, standing{x, child})
				}
			}
		}
		w.lists[level] = next
		if !w.walk(next, y+lower*half, level) {
			return false
		}
	}
	return true
}

// Points yields the live cells in a window, row by row.
func (t Tree) Points(window image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for top, leaves := range t.LeafRows(window) {
			for i := range LeafSide {
				for _, leaf := range leaves {
					for row := leaf.Block[i]; row != 0; row &= row - 1 {
						// A leaf that straddles the end of int wraps around; such a cell is not in the tree at p.
						p := image.Pt(leaf.X+bits.TrailingZeros64(row), top+i)
						if !p.In(window) || (straddles(leaf.X) || straddles(top)) && !t.Alive(p.X, p.Y) {
							continue
						}
						if !yield(p) {
							return
						}
					}
				}
			}
		}
	}
}

func straddles(start int) bool { return start > math.MaxInt-LeafSide }
