package ash

import (
	"image"
	"slices"
)

// An orientation is a rotation or a reflection, given by where it sends the
// steps to the east and to the south.
type orientation struct{ east, south image.Point }

func (o orientation) apply(c image.Point) image.Point { return o.east.Mul(c.X).Add(o.south.Mul(c.Y)) }

// A lattice says which cells are neighbours, and how a pattern can be turned.
type lattice struct {
	neighbourhood []image.Point // a cell and its neighbours, as offsets
	orientations  []orientation
}

// A hexagonal lattice is a square one that leaves out two opposite corners:
// north-east and south-west, or in a MAP rule perhaps the other two.
var (
	square    = newLattice([]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}, 2)
	hexagonal = []lattice{
		newLattice([]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}, 1),
		newLattice([]image.Point{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}, 1),
	}
)

// newLattice takes a cell's neighbours clockwise from the east, and how many
// places along that ring the smallest rotation moves them.
func newLattice(ring []image.Point, turn int) lattice {
	l := lattice{neighbourhood: append([]image.Point{{}}, ring...)}
	n, south := len(ring), slices.Index(ring, image.Pt(0, 1))
	for east := 0; east < n; east += turn {
		l.orientations = append(l.orientations,
			orientation{ring[east], ring[(east+south)%n]},
			orientation{ring[east], ring[(east-south+n)%n]})
	}
	return l
}

// suiting returns the lattice with only the orientations that preserve a rule's
// table. There are none if the rule heeds a cell outside the neighbourhood.
func (l lattice) suiting(table *[512]bool) lattice {
	l.orientations = slices.DeleteFunc(slices.Clone(l.orientations), func(o orientation) bool {
		for block, alive := range table {
			turned := 0
			for _, d := range l.neighbourhood {
				if block&weight(d) != 0 {
					turned |= weight(o.apply(d))
				}
			}
			if table[turned] != alive {
				return true
			}
		}
		return false
	})
	return l
}

// weight returns what a live cell at offset d from the centre adds to the index of a 3x3 block.
func weight(d image.Point) int { return 1 << (4 - 3*d.Y - d.X) }
