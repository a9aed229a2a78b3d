package engine

import (
	"math"
	"slices"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/flight"
	"github.com/life/life/internal/engine/hashlife"
)

// Each engine has one estimate of the least trial that is worth holding, in seconds.

// hopeless is the estimate for an engine that could not win, however long it had.
var hopeless = math.Inf(1)

const (
	// bestLeafTime is less than any CPU needs for a generation of 64x64 cells on one core.
	bestLeafTime = 5e-9
	// leafLoadTime is what loading such a square into dense or tiles takes.
	leafLoadTime = 1e-6
	// leafSearchTime is what lifting a ship from one, and planning its way, takes.
	leafSearchTime = 3e-6
	// tileCopyTime is what making a tree of a tile, and loading that elsewhere, takes.
	tileCopyTime = 2e-6

	// coldCellTime is what HashLife needs for each live cell before its results begin to recur.
	// On the ash of a 2048x2048 fill, it took about 190 ns a cell for its first 8192 generations.
	coldCellTime = 80e-9
	// longestCold caps that, because a great population may be very regular.
	longestCold = 25e-3
)

func denseTrial(s *State) float64 {
	leaves := gridLeaves(s.rule.Grid())
	if s.outrunsKernel(leaves) {
		return hopeless
	}
	return max(leaves*leafLoadTime, s.copyTime())
}

func tilesTrial(s *State) float64 {
	if s.withinFlight() && s.canTry("flight") {
		return hopeless // flight is tiles, and more
	}
	if s.inHugeGrid() && approximate(s.population()) > gridLeaves(s.rule.Grid()) {
		return hopeless // tiles would take several times the memory
	}
	leaves := s.snapshot().Size().Leaves
	if s.active.memo != nil && s.outrunsKernel(leaves) {
		return hopeless
	}
	return leaves * leafLoadTime
}

func flightTrial(s *State) float64 {
	switch {
	case !s.withinFlight():
		return hopeless
	case s.active.tiled != nil:
		return 3 * s.copyTime() // there and back, and the search for ships
	}
	return s.snapshot().Size().Leaves * leafSearchTime
}

// canTry reports whether the named engine can run the state's rule, and has not given up.
func (s *State) canTry(name Name) bool {
	return slices.ContainsFunc(s.slots, func(e slot) bool { return e.name == name && !e.exhausted && e.runs(s.rule) })
}

// withinFlight reports whether flight could finish the run.
func (s *State) withinFlight() bool { return s.left.BitLen() < flight.LimitBits }

func hashLifeTrial(s *State) float64 {
	return max(min(approximate(s.population())*coldCellTime, longestCold), s.copyTime()*hashlife.Copies(s.rule.Grid()))
}

// outrunsKernel reports whether the active engine is faster than computing every cell of so many leaves could be.
func (s *State) outrunsKernel(leaves float64) bool {
	return leaves*bestLeafTime*s.rate() >= float64(s.threads)
}

// copyTime returns the seconds that copying the cells out of the active engine takes, where that is known.
func (s *State) copyTime() float64 {
	switch {
	case s.active.tiled != nil:
		return float64(s.active.tiled.Count()) * tileCopyTime
	case s.active.holdsWholeGrid():
		return gridLeaves(s.rule.Grid()) * tileCopyTime // a leaf is about as large as a tile
	}
	return 0
}

// inHugeGrid reports whether the active engine holds every cell of a grid so large that a spare copy of them matters.
func (s *State) inHugeGrid() bool {
	return s.active != nil && s.active.holdsWholeGrid() && gridLeaves(s.rule.Grid())*cells.LeafSide*cells.LeafSide > 4*hugeTreeCells
}
