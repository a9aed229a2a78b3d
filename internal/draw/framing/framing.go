// Package framing decides which part of the plane is worth showing.
package framing

import (
	"math/big"

	"github.com/life/life"
	"github.com/life/life/rule"
)

// endlessLevel is the log of a length that reaches past every coordinate.
const endlessLevel = 4200

// GridBox returns the cells of a grid, and whether it has any edge. An infinite
// side reaches far beyond any cell.
func GridBox(g rule.Grid) (box life.Box, bounded bool) {
	width, height := g.Size()
	box.X, box.Width = gridSpan(width)
	box.Y, box.Height = gridSpan(height)
	return box, width > 0 || height > 0
}

func gridSpan(side int) (start, length *big.Int) {
	length = big.NewInt(int64(side))
	if side == 0 {
		length.SetBit(length, endlessLevel, 1)
	}
	start = new(big.Int).Rsh(length, 1)
	return start.Neg(start), length
}

// Subject returns what to show of some live cells on a grid: each finite side
// in full, unless the cells would be lost in it.
func Subject(live life.Box, g rule.Grid) life.Box {
	width, height := g.Size()
	live.X, live.Width = subjectSpan(live.X, live.Width, width)
	live.Y, live.Height = subjectSpan(live.Y, live.Height, height)
	return live
}

func subjectSpan(start, length *big.Int, side int) (*big.Int, *big.Int) {
	const alwaysShown, leastShare = 400, 4
	if side > 0 && (side <= alwaysShown || length.Cmp(big.NewInt(int64(side/leastShare))) >= 0) {
		return gridSpan(side)
	}
	return start, length
}

// Union returns the least box that holds two others.
func Union(a, b life.Box) life.Box {
	switch {
	case a.Empty():
		return b
	case b.Empty():
		return a
	}
	a.X, a.Width = unionSpan(a.X, a.Width, b.X, b.Width)
	a.Y, a.Height = unionSpan(a.Y, a.Height, b.Y, b.Height)
	return a
}

func unionSpan(start, length, otherStart, otherLength *big.Int) (*big.Int, *big.Int) {
	end := new(big.Int).Add(start, length)
	if otherEnd := new(big.Int).Add(otherStart, otherLength); otherEnd.Cmp(end) > 0 {
		end = otherEnd
	}
	if otherStart.Cmp(start) < 0 {
		start = otherStart
	}
	return start, end.Sub(end, start)
}
