// Package diff compares two patterns cell by cell, without expanding them.
package diff

import (
	"iter"
	"math/big"

	"github.com/life/life/internal/cells"
)

// Options say which differences do not count.
type Options struct {
	IgnorePosition    bool
	IgnoreOrientation bool // implies IgnorePosition
}

// A Result compares A with B after B has been turned about (0,0) and then moved.
type Result struct {
	Orientation cells.Orientation
	DX, DY      *big.Int
	A, B        cells.Planes
	Differing   cells.Tree
	// The numbers of cells that are alive only in A, only in B, in both with the same state, and in both with different states.
	OnlyA, OnlyB, Both, OtherState *big.Int
}

// Same reports whether no cell differs.
func (r Result) Same() bool { return r.Differing.Root() == nil }

// First returns the leftmost differing cell of the top row that has one.
func (r Result) First() (x, y *big.Int) {
	row := r.Differing.Bounds()
	row.Height = big.NewInt(1)
	return r.Differing.Crop(row).Bounds().X, row.Y
}

// Offset reports whether B is just A moved, and by how much.
func (r Result) Offset() (dx, dy *big.Int, ok bool) { return offset(r.A, r.B) }

func offset(from, to cells.Planes) (dx, dy *big.Int, ok bool) {
	a, b := from.Bounds(), to.Bounds()
	dx, dy = new(big.Int).Sub(b.X, a.X), new(big.Int).Sub(b.Y, a.Y)
	return dx, dy, a.Width.Cmp(b.Width) == 0 && a.Height.Cmp(b.Height) == 0 && from.Shift(dx, dy).Equal(to)
}

// Compare finds where a and b differ. If b may move, the top-left corners of the
// two bounding boxes are laid together; if it may turn, it takes the first
// orientation with the fewest differences.
func Compare(a, b cells.Planes, options Options) Result {
	if !options.IgnorePosition && !options.IgnoreOrientation {
		return overlay(a, b, cells.Identity, new(big.Int), new(big.Int))
	}
	orientations := orientations(b, options.IgnoreOrientation)
	// Overlaying a wrong orientation of a huge pattern can cost far more than finding the right one.
	if population := a.Occupied().Population(); population.Cmp(b.Occupied().Population()) == 0 {
		for orientation, turned := range orientations {
			if dx, dy, ok := offset(turned, a); ok {
				return Result{Orientation: orientation, DX: dx, DY: dy, A: a, B: a, OnlyA: new(big.Int), OnlyB: new(big.Int), Both: population, OtherState: new(big.Int)}
			}
		}
	}
	var best Result
	corner := a.Bounds()
	for orientation, turned := range orientations {
		box := turned.Bounds()
		r := overlay(a, turned, orientation, new(big.Int).Sub(corner.X, box.X), new(big.Int).Sub(corner.Y, box.Y))
		if orientation == cells.Identity || r.Differing.Population().Cmp(best.Differing.Population()) < 0 {
			best = r
		}
	}
	return best
}

// orientations yields p as it is and, if it may turn, in the seven other ways.
func orientations(p cells.Planes, mayTurn bool) iter.Seq2[cells.Orientation, cells.Planes] {
	return func(yield func(cells.Orientation, cells.Planes) bool) {
		for o, turned := range p.Orientations() {
			if !yield(o, turned) || !mayTurn {
				return
			}
		}
	}
}

func overlay(a, b cells.Planes, orientation cells.Orientation, dx, dy *big.Int) Result {
	r := Result{Orientation: orientation, DX: dx, DY: dy, A: a, B: b.Shift(dx, dy)}
	r.Differing = r.A.Differing(r.B)
	inA, inB, inOne := r.A.Occupied(), r.B.Occupied(), r.Differing
	if max(a.Depth(), b.Depth()) > 1 {
		inOne = inA.Combine(cells.Xor, inB)
	}
	// OnlyA + OnlyB is the cells that are in just one, and OnlyA - OnlyB the gap in population.
	r.OnlyA = new(big.Int).Sub(inA.Population(), inB.Population())
	r.OnlyA.Add(r.OnlyA, inOne.Population()).Rsh(r.OnlyA, 1)
	r.OnlyB = new(big.Int).Sub(inOne.Population(), r.OnlyA)
	r.OtherState = new(big.Int).Sub(r.Differing.Population(), inOne.Population())
	r.Both = new(big.Int).Sub(inA.Population(), r.OnlyA)
	r.Both.Sub(r.Both, r.OtherState)
	return r
}
