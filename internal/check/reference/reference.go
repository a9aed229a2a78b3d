// Package reference is the definition of a generation, cell by cell, for tests to compare the engines with.
package reference

import (
	"image"

	"github.com/life/life/rule"
)

// Set holds the cells that differ from the background: the live ones, unless the rule has B0.
type Set = map[image.Point]struct{}

// Advance returns the cells n generations after the given one.
func Advance(r rule.Rule, live Set, generation, n int) Set {
	background := r.Next(0) && (r.Next(511) || generation%2 == 1)
	for range n {
		live, background = step(r, live, background)
	}
	return live
}

func step(r rule.Rule, live Set, background bool) (Set, bool) {
	nextBackground := r.Next(0)
	if background {
		nextBackground = r.Next(511)
	}
	next := Set{}
	for p := range candidates(r.Grid(), live) {
		block := 0
		for i := range 9 {
			block <<= 1
			q, ok := resolve(r.Grid(), p.Add(image.Pt(i%3-1, i/3-1)))
			if _, differs := live[q]; (ok && differs) != background {
				block |= 1
			}
		}
		if r.Next(block) != nextBackground {
			next[p] = struct{}{}
		}
	}
	return next, nextBackground
}

// candidates returns every cell that could differ from the background next.
func candidates(grid rule.Grid, live Set) Set {
	all := Set{}
	if width, height := grid.Size(); width > 0 && height > 0 && width*height <= 9*len(live)+1024 {
		for i := range width * height {
			all[image.Pt(i%width-width/2, i/width-height/2)] = struct{}{}
		}
		return all
	}
	for p := range live {
		for i := range 9 {
			if q, ok := resolve(grid, p.Add(image.Pt(i%3-1, i/3-1))); ok {
				all[q] = struct{}{}
			}
		}
	}
	return all
}

// resolve returns the cell of the grid that is seen at p.
func resolve(grid rule.Grid, p image.Point) (image.Point, bool) {
	width, height := grid.Size()
	column, row, ok := grid.Wrap(int64(p.X+width/2), int64(p.Y+height/2))
	return image.Pt(int(column)-width/2, int(row)-height/2), ok
}
