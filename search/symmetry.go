package search

import (
	"image"
	"slices"

	"github.com/life/life/internal/cells"
	"github.com/life/life/rule"
)

// orient returns where an orientation takes a cell, about (0, 0).
func orient(p image.Point, o cells.Orientation) image.Point {
	transpose, negateX, negateY := o.Steps()
	if transpose {
		p.X, p.Y = p.Y, p.X
	}
	if negateX {
		p.X = -p.X
	}
	if negateY {
		p.Y = -p.Y
	}
	return p
}

// orbit returns a cell of a box, and then all others that the orientations take it to, about the box's middle.
func orbit(cell, size image.Point, orientations []cells.Orientation) []image.Point {
	twiceMiddle := size.Sub(image.Pt(1, 1))
	all := []image.Point{cell}
	for i := 0; i < len(all); i++ {
		for _, o := range orientations {
			if p := orient(all[i].Mul(2).Sub(twiceMiddle), o).Add(twiceMiddle).Div(2); !slices.Contains(all, p) {
				all = append(all, p)
			}
		}
	}
	return all
}

// symmetries returns the orientations in which every pattern does what it does unturned. Life has all eight.
func symmetries(r rule.Rule) []cells.Orientation {
	var found []cells.Orientation
	for o := cells.Identity; o <= cells.FlipDiagonal; o++ {
		turned := blocksWhere(func(block int) bool {
			moved := 0
			for place := range 9 {
				to := orient(image.Pt(place%3-1, place/3-1), o)
				moved |= block >> place & 1 << (3*to.Y + to.X + 4)
			}
			return r.Next(moved)
		})
		if turned == blocksWhere(r.Next) {
			found = append(found, o)
		}
	}
	return found
}
