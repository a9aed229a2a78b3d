package life

import (
	"image"
	"iter"
	"math/big"

	"github.com/life/life/internal/access"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// Universe is a pattern, its rule and grid, and the generation it has reached.
// The zero value is the empty infinite plane under B3/S23, at generation 0.
//
// A Universe is for one goroutine at a time, and must not be copied: use [Universe.Clone].
// It may be moved, as when a slice of them grows.
// A method that changes the cells or the rule leaves them as they were if it returns an error.
//
// Under a rule with B0 the background comes alive. "Live" then means, as in
// Golly, that a cell differs from the background.
type Universe struct {
	_ noCopy

	// Settings may be changed between calls to Advance.
	Settings Settings

	state *engine.State // nil in the zero value. Nothing points back, so a Universe may move in memory.
}

// noCopy makes go vet object when a struct that holds it is copied.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

func init() {
	access.Cells = func(u any) cells.Tree { return u.(*Universe).cells() }
	access.SetCells = func(u any, t cells.Tree) error { return u.(*Universe).setCells(t) }
	access.Budget = func(b any) *memory.Budget { return b.(*Budget).resolve() }
}

// New returns an empty universe under a rule, on that rule's grid.
func New(r rule.Rule) *Universe { return &Universe{state: engine.New(r)} }

// Clone returns an independent universe with the same cells, rule, generation and settings.
// The two share memory for their cells, and the clone can be read, by any number
// of goroutines, while the original advances.
func (u *Universe) Clone() *Universe {
	return &Universe{Settings: u.Settings, state: u.read().Clone()}
}

// Rule returns the rule and the grid.
func (u *Universe) Rule() rule.Rule { return u.read().Rule() }

// SetRule changes the rule and the grid. Every live cell must lie on the new grid.
func (u *Universe) SetRule(r rule.Rule) error { return u.write().SetRule(r) }

// Generation returns the generation reached.
func (u *Universe) Generation() *big.Int { return u.read().Generation() }

// SetGeneration changes the number of the present generation, and not its cells.
func (u *Universe) SetGeneration(generation *big.Int) error {
	return u.write().SetGeneration(generation)
}

// Population returns the number of live cells.
func (u *Universe) Population() *big.Int { return u.read().Population() }

// Bounds returns the smallest box around the live cells. It is all zeros if there are none.
func (u *Universe) Bounds() Box { return Box(u.cells().Bounds()) }

// Alive reports whether the cell (x, y) is alive.
func (u *Universe) Alive(x, y int) bool { return u.cells().Alive(whole(x), whole(y)) }

// Cells yields the cells that are alive now in a window, row by row, in time that
// follows their number. To look beyond the range of int, shift a clone first.
func (u *Universe) Cells(window image.Rectangle) iter.Seq[image.Point] {
	return u.cells().Points(window)
}

// Equal reports whether the same cells are alive in both, whatever their rules and generations.
func (u *Universe) Equal(v *Universe) bool { return u.cells().Equal(v.cells()) }

// Set makes the cell (x, y) alive or dead.
func (u *Universe) Set(x, y int, alive bool) error {
	if err := engine.CheckCell(x, y, u.Rule().Grid()); alive && err != nil {
		return err
	}
	u.write().Replace(u.cells().With(whole(x), whole(y), alive))
	return nil
}

// Paste brings to life every cell that is alive in v.
func (u *Universe) Paste(v *Universe) error {
	return u.setCells(u.cells().Combine(cells.Or, v.cells()))
}

// Shift moves every cell by (dx, dy). Cells do not wrap around a bounded grid.
func (u *Universe) Shift(dx, dy int) error { return u.ShiftBig(whole(dx), whole(dy)) }

// ShiftBig is [Universe.Shift] for any distance.
func (u *Universe) ShiftBig(dx, dy *big.Int) error { return u.setCells(u.cells().Shift(dx, dy)) }

// Rotate turns the pattern about the middle of its grid, which on the plane is the cell (0, 0).
// One quarter turn is clockwise, and there takes (x, y) to (-y, x).
func (u *Universe) Rotate(quarterTurns int) error {
	width, height := u.Rule().Grid().Size()
	t := u.cells()
	switch quarterTurns & 3 {
	case 1:
		t = mirror(t.Transpose(), width)
	case 2:
		t = mirror(mirror(t.Transpose(), height).Transpose(), width)
	case 3:
		t = mirror(t, height).Transpose()
	}
	return u.setCells(t)
}

// Reflect mirrors the pattern left to right, about the middle of its grid. On the plane, (x, y) goes to (-x, y).
func (u *Universe) Reflect() error {
	width, _ := u.Rule().Grid().Size()
	return u.setCells(mirror(u.cells(), width))
}

// mirror reverses x along a side of a grid. An even side has its middle between -1 and 0.
func mirror(t cells.Tree, side int) cells.Tree {
	if side > 0 && side%2 == 0 {
		return t.FlipX().Shift(whole(-1), whole(0))
	}
	return t.FlipX()
}

// Release gives the engines' memory back now, rather than when u is collected.
// The universe stays whole, and can be advanced again.
func (u *Universe) Release() { u.read().Release() }

// read returns the state, which must not be changed. It writes nothing, so a zero Universe too can be read by many at once.
func (u *Universe) read() *engine.State {
	if u.state == nil {
		return &emptyPlane
	}
	return u.state
}

var emptyPlane engine.State

// write returns the state, to be changed.
func (u *Universe) write() *engine.State {
	if u.state == nil {
		u.state = new(engine.State)
	}
	return u.state
}

func (u *Universe) cells() cells.Tree           { return u.read().Cells() }
func (u *Universe) setCells(t cells.Tree) error { return u.write().SetCells(t) }

func whole(n int) *big.Int { return big.NewInt(int64(n)) }
