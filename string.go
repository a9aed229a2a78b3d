package life

import (
	"fmt"
	"strings"

	"github.com/life/life/internal/cells"
)

// String describes the universe in a line. If its grid, or else the box around its live cells,
// is at most 64 cells each way, a drawing of that follows. It is for people: package format writes for programs.
func (u *Universe) String() string {
	var s strings.Builder
	fmt.Fprintf(&s, "%v, generation %v, population %v", u.Rule(), u.Generation(), u.Population())
	box := u.Extent()
	if !fitsLeaf(box) {
		box = u.Bounds()
	}
	if box.Empty() {
		return s.String()
	}
	fmt.Fprintf(&s, ", %vx%v from (%v, %v)", box.Width, box.Height, box.X, box.Y)
	if fitsLeaf(box) {
		symbols, planes := ".O", u.planes().Shift(box.X.Neg(box.X), box.Y.Neg(box.Y))
		if u.Rule().States() > 2 {
			symbols = ".ABCDEFGHIJKLMNOPQRSTUVWX+" // as in RLE, with + for all that are higher
		}
		for y := range int(box.Height.Int64()) {
			s.WriteByte('\n')
			for x := range int(box.Width.Int64()) {
				s.WriteByte(symbols[min(int(planes.At(x, y)), len(symbols)-1)])
			}
		}
	}
	return s.String()
}

func fitsLeaf(box Box) bool {
	side := whole(cells.LeafSide)
	return box.Width.Cmp(side) <= 0 && box.Height.Cmp(side) <= 0
}
