package sums

import (
	"image"
	"math/bits"
	"slices"
)

// across is the direction of the first running sum, which is taken as the cells are read.
var across = image.Pt(1, 0)

// directions are those of the further running sums that may pay. A step of two suits a checkerboard,
// and a direction that comes twice suits weights that rise and fall evenly.
var directions = []image.Point{{0, 1}, {1, 1}, {-1, 1}, {0, 1}, {0, 2}, {1, 0}, {2, 0}}

// margin is more than all the directions together can add to any side of a stencil.
const margin = 8

// Costs are counted in taps: one vector addition for each vector of cells.
const (
	// downCost is a running sum from row to row: two loads and a store.
	downCost = 3
	// acrossCost is one along a row, which goes a cell at a time.
	acrossCost = 24
)

// stencil is a weight for each offset from a cell, with a margin of zeros.
type stencil struct {
	bounds  image.Rectangle
	weights []int32
}

func newStencil(reach image.Point, weight func(x, y int) int) stencil {
	s := stencil{bounds: image.Rect(-reach.X, -reach.Y, reach.X+1, reach.Y+1).Inset(-margin)}
	s.weights = make([]int32, s.bounds.Dx()*s.bounds.Dy())
	for y := -reach.Y; y <= reach.Y; y++ {
		row := s.weights[(y-s.bounds.Min.Y)*s.bounds.Dx():]
		for x := -reach.X; x <= reach.X; x++ {
			row[x-s.bounds.Min.X] = int32(weight(x, y))
		}
	}
	return s
}

// tap is a weight that is not zero, and its offset.
type tap struct {
	image.Point
	weight int32
}

func (s stencil) taps() (taps []tap) {
	for i, weight := range s.weights {
		if weight != 0 {
			taps = append(taps, tap{image.Pt(i%s.bounds.Dx(), i/s.bounds.Dx()).Add(s.bounds.Min), weight})
		}
	}
	return taps
}

// difference sets s to the stencil that gives, from running sums in a direction, what before gives from their terms.
// It returns its cost: a weight takes a tap for each bit that is set in it.
func (s *stencil) difference(before stencil, direction image.Point) (cost int) {
	s.bounds, s.weights = before.bounds, slices.Grow(s.weights[:0], len(before.weights))[:len(before.weights)]
	for i, further := range before.weights[direction.Y*s.bounds.Dx()+direction.X:] {
		weight := before.weights[i] - further
		if s.weights[i] = weight; weight != 0 {
			cost += bits.OnesCount32(magnitude(weight))
		}
	}
	return cost
}

func magnitude(weight int32) uint32 { return uint32(max(weight, -weight)) }

// cheapest tries every choice among the directions. It returns the one that costs least, after across, and its taps.
func cheapest(weights stencil) (best []image.Point, taps []tap) {
	stencils := make([]stencil, len(directions)+1) // one for each number of directions chosen
	least := stencils[0].difference(weights, across)
	var try func(chosen, rest []image.Point, spent int)
	try = func(chosen, rest []image.Point, spent int) {
		for i, direction := range rest {
			spent := spent + downCost
			if direction.Y == 0 {
				spent += acrossCost - downCost
			}
			if spent >= least {
				continue
			}
			chosen := append(chosen, direction)
			if cost := spent + stencils[len(chosen)].difference(stencils[len(chosen)-1], direction); cost < least {
				least, best = cost, slices.Clone(chosen)
			}
			try(chosen, rest[i+1:], spent)
		}
	}
	try(nil, directions, 0)
	return best, tapsAfter(weights, best)
}

// tapsAfter returns the taps that give what a stencil does, from running sums across and then in some directions.
func tapsAfter(weights stencil, directions []image.Point) []tap {
	for _, direction := range append([]image.Point{across}, directions...) {
		var next stencil
		next.difference(weights, direction)
		weights = next
	}
	return weights.taps()
}
