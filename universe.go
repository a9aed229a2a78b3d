package life

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"math/big"

	"github.com/life/life/internal/access"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// limitBits is the base-2 logarithm of the greatest generation and coordinate.
const limitBits = 4096

// Universe is a pattern, its rule and grid, and the generation it has reached.
// The zero value is the empty infinite plane under B3/S23, at generation 0.
//
// A Universe is for one goroutine at a time, and must not be copied: use [Universe.Clone].
// A method that changes the cells or the rule leaves them as they were if it returns an error.
//
// Under a rule with B0 the background comes alive. "Live" then means, as in
// Golly, that a cell differs from the background.
type Universe struct {
	// Settings may be changed between calls to Advance.
	Settings Settings

	rule       rule.Rule
	generation big.Int
	count      big.Int    // Advance's argument, here so that it need not be allocated
	tree       cells.Tree // the cells, unless pilot has them
	pilot      *pilot     // the engines; nil before the first Advance
}

func init() {
	access.Cells = func(u any) cells.Tree { return u.(*Universe).cells() }
	access.SetCells = func(u any, t cells.Tree) error { return u.(*Universe).setCells(t) }
	access.Budget = func(b any) *memory.Budget { return b.(*Budget).resolve() }
}

// New returns an empty universe under a rule, on that rule's grid.
func New(r rule.Rule) *Universe { return &Universe{rule: r} }

// Clone returns an independent universe with the same cells, rule, generation and settings.
// The two share memory for their cells, and the clone can be read, by any number
// of goroutines, while the original advances.
func (u *Universe) Clone() *Universe {
	clone := &Universe{Settings: u.Settings, rule: u.rule, tree: u.cells()}
	clone.generation.Set(&u.generation)
	return clone
}

// Rule returns the rule and the grid.
func (u *Universe) Rule() rule.Rule { return u.rule }

// SetRule changes the rule and the grid. Every live cell must lie on the new grid.
func (u *Universe) SetRule(r rule.Rule) error {
	if r == u.rule {
		return nil
	}
	if err := checkCells(u.cells(), r.Grid()); err != nil {
		return err
	}
	u.Release()
	u.rule = r
	return nil
}

// Generation returns the generation reached.
func (u *Universe) Generation() *big.Int { return new(big.Int).Set(&u.generation) }

// SetGeneration changes the number of the present generation, and not its cells.
func (u *Universe) SetGeneration(generation *big.Int) error {
	if generation.Sign() < 0 {
		return errors.New("a generation cannot be negative")
	}
	if pastLimit(generation) {
		return errGenerationLimit()
	}
	u.replace(u.cells()) // engines keep the parity of the generation
	u.generation.Set(generation)
	return nil
}

// Population returns the number of live cells.
func (u *Universe) Population() *big.Int {
	if u.pilot.loaded() {
		return u.pilot.population()
	}
	return u.tree.Population()
}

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
	column, row := whole(x), whole(y)
	if alive && (!onSide(column, u.rule.Grid(), 0) || !onSide(row, u.rule.Grid(), 1)) {
		return errOffGrid(column, row, u.rule.Grid())
	}
	u.replace(u.cells().With(column, row, alive))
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
	width, height := u.rule.Grid().Size()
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
	width, _ := u.rule.Grid().Size()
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
func (u *Universe) Release() {
	if u.pilot != nil {
		u.tree = u.cells()
		u.pilot.close()
		u.pilot = nil
	}
}

func (u *Universe) cells() cells.Tree {
	if u.pilot.loaded() {
		return u.pilot.snapshot()
	}
	return u.tree
}

func (u *Universe) setCells(t cells.Tree) error {
	if err := checkCells(t, u.rule.Grid()); err != nil {
		return err
	}
	u.replace(t)
	return nil
}

func (u *Universe) replace(t cells.Tree) {
	u.tree = t
	if u.pilot != nil {
		u.pilot.unload()
	}
}

// checkCells returns an error if a live cell lies off the grid or past the limit on coordinates.
func checkCells(t cells.Tree, grid rule.Grid) error {
	if t.Root() == nil {
		return nil
	}
	box := t.Bounds()
	one := whole(1)
	for axis, extent := range [2][2]*big.Int{{box.X, box.Width}, {box.Y, box.Height}} {
		last := new(big.Int).Add(extent[0], extent[1])
		for _, end := range [2]*big.Int{extent[0], last.Sub(last, one)} {
			if pastLimit(end) {
				return memory.Limitf("a coordinate is past the limit of 2^%d", limitBits)
			}
			if onSide(end, grid, axis) {
				continue
			}
			if axis == 0 {
				return errOffGrid(end, t.Crop(cells.Box{X: end, Y: box.Y, Width: one, Height: box.Height}).Bounds().Y, grid)
			}
			return errOffGrid(t.Crop(cells.Box{X: box.X, Y: end, Width: box.Width, Height: one}).Bounds().X, end, grid)
		}
	}
	return nil
}

// onSide reports whether a coordinate along an axis (0 for x, 1 for y) lies on the grid.
func onSide(v *big.Int, grid rule.Grid, axis int) bool {
	width, height := grid.Size()
	side := int64([2]int{width, height}[axis])
	return side == 0 || v.IsInt64() && -(side/2) <= v.Int64() && v.Int64() < side-side/2
}

// pastLimit reports whether |v| > 2^limitBits.
func pastLimit(v *big.Int) bool {
	return v.BitLen() > limitBits+1 || v.BitLen() == limitBits+1 && v.TrailingZeroBits() != limitBits
}

func errGenerationLimit() error {
	return memory.Limitf("the generation is past the limit of 2^%d", limitBits)
}

func errOffGrid(x, y *big.Int, grid rule.Grid) error {
	return fmt.Errorf("the live cell (%v, %v) is %w %v", x, y, ErrOffGrid, grid)
}

func whole(n int) *big.Int { return big.NewInt(int64(n)) }
