package cells

// A Draft is a tree that is being changed cell by cell. A tree would need a new leaf, and new
// nodes above it, for each change. A draft notes the changes in place, and makes one tree of them all.
type Draft struct {
	base *Index
	// The cells are those of base that are not killed, and those born.
	born, killed Builder

	// The row of a leaf of born in which the last cell was set, and the place of that cell.
	row  *uint64
	x, y int
}

// NewDraft returns a draft with the cells of t.
func NewDraft(t Tree) *Draft { return &Draft{base: t.Index()} }

// Set brings the cell (x, y) to life.
func (d *Draft) Set(x, y int) {
	block := d.born.cached(leafOf(x, y)) // which is inlined, as Block is not
	if block == nil {
		block = d.born.load(leafOf(x, y))
	}
	d.row, d.x, d.y = &block[y&(LeafSide-1)], x, y
	*d.row |= 1 << (x & (LeafSide - 1))
}

// SetInLastRow is Set for a cell in the same row and leaf as the last, and reports whether it was.
// Unlike Set it is small enough to be inlined, which saves a third of the time in a loop along rows.
func (d *Draft) SetInLastRow(x, y int) bool {
	if y != d.y || uint(x^d.x) >= LeafSide || d.row == nil {
		return false
	}
	*d.row |= 1 << (x & (LeafSide - 1))
	return true
}

// Kill makes the cell (x, y) dead.
func (d *Draft) Kill(x, y int) {
	if d.born.has(x, y) {
		d.born.Block(int64(x), int64(y))[y&(LeafSide-1)] &^= 1 << (x & (LeafSide - 1))
	}
	if d.base.Alive(x, y) {
		d.killed.Set(x, y)
	}
}

// Alive reports whether the cell (x, y) is alive.
func (d *Draft) Alive(x, y int) bool {
	return d.born.has(x, y) || d.base.Alive(x, y) && !d.killed.has(x, y)
}

// Tree returns the cells. They share leaves with the draft, which may still be read, but not changed.
func (d *Draft) Tree() Tree {
	born, killed := d.born, d.killed // copies, because a Builder's Tree empties it
	return d.base.tree.Combine(AndNot, killed.Tree()).Combine(Or, born.Tree())
}
