package life

import (
	"math/big"
	"strings"

	"github.com/life/life/internal/cells"
	"github.com/life/life/rule"
)

// Shift moves every cell by (dx, dy). Cells do not wrap around a bounded grid.
func (u *Universe) Shift(dx, dy int) error { return u.ShiftBig(whole(dx), whole(dy)) }

// ShiftBig is [Universe.Shift] for any distance.
func (u *Universe) ShiftBig(dx, dy *big.Int) error { return u.setPlanes(u.planes().Shift(dx, dy)) }

// Orientation names one of the eight ways to turn or reflect a pattern.
type Orientation string

// The orientations, and where each takes the cell (x, y) of the plane. Rotations are clockwise.
const (
	Identity         Orientation = "identity"          // (x, y)
	Rotate90         Orientation = "rotate-90"         // (-y, x)
	Rotate180        Orientation = "rotate-180"        // (-x, -y)
	Rotate270        Orientation = "rotate-270"        // (y, -x)
	FlipX            Orientation = "flip-x"            // (-x, y)
	FlipY            Orientation = "flip-y"            // (x, -y)
	FlipDiagonal     Orientation = "flip-diagonal"     // (y, x)
	FlipAntidiagonal Orientation = "flip-antidiagonal" // (-y, -x)
)

// Orient turns or reflects the pattern about the middle of its grid, which on the plane is the cell (0, 0).
// The grid's sides turn with it, each with its twist or shift: a board of 4 by 7 becomes one of 7 by 4.
// The rule stays as it is, and so does the direction of a shifted join or a sphere's.
func (u *Universe) Orient(orientation Orientation) error {
	o, err := cells.ParseOrientation(string(orientation))
	if err != nil {
		return err
	}
	r, t := u.Rule(), u.planes()
	width, height := r.Grid().Size()
	columns, rows, hasSides := strings.Cut(r.Grid().String(), ",") // The plane and a sphere have none.
	if transpose, _, _ := o.Steps(); transpose && hasSides {
		grid, err := rule.ParseGrid(columns[:1] + rows + "," + columns[1:])
		if err != nil {
			return err
		}
		u.write().Replace(cells.Tree{}) // so that the new grid is not refused
		if err := u.SetRule(r.WithGrid(grid)); err != nil {
			return err
		}
		width, height = height, width
	}
	return u.setPlanes(t.Orient(o).Shift(o.OffsetOnGrid(width, height)))
}

// Rotate turns the pattern about the middle of its grid, which on the plane is the cell (0, 0).
// One quarter turn is clockwise, and there takes (x, y) to (-y, x). Unlike [Universe.Orient], it leaves the grid as it is.
func (u *Universe) Rotate(quarterTurns int) error {
	o := [...]cells.Orientation{cells.Identity, cells.Rotate90, cells.Rotate180, cells.Rotate270}[quarterTurns&3]
	return u.setPlanes(u.planes().Orient(o).Shift(o.OffsetOnGrid(u.Rule().Grid().Size())))
}

// Reflect mirrors the pattern left to right, about the middle of its grid. On the plane, (x, y) goes to (-x, y).
func (u *Universe) Reflect() error { return u.Orient(FlipX) }
