package reference

import (
	"image"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/family"
	"github.com/life/life/rule"
)

// States holds the cells whose state is not 0. Under B0 they are those that differ from the background.
type States = map[image.Point]uint8

// StatesOf returns the cells of a pattern.
func StatesOf(p cells.Planes) States {
	states := States{}
	for at, state := range p.Points(cells.Everywhere) {
		states[at] = state
	}
	return states
}

// PlanesOf is the reverse of StatesOf.
func PlanesOf(states States) cells.Planes {
	var b cells.PlanesBuilder
	for at, state := range states {
		b.Set(at.X, at.Y, state)
	}
	return b.Planes()
}

// AdvanceStates is [Advance] for a rule of any family. It follows a rule file's tree, which
// the tests of package rule compare with the file's text, and everything else from its definition.
func AdvanceStates(r rule.Rule, states States, generation, n int) States {
	d := family.Of(r)
	if d == nil {
		d = &family.Description{Kind: family.Generations, States: 2}
	}
	for i := range n {
		if d.Kind == family.LargerThanLife {
			states = stepWide(d, r.Grid(), states, generation+i)
		} else {
			states = stepNarrow(d, r, states, generation+i)
		}
	}
	return states
}

// background returns the state of empty space at a generation, given what the rule makes of a dead one and of a live one.
func background(born, survives bool, generation int) uint8 {
	if born && (survives || generation%2 == 1) {
		return 1
	}
	return 0
}

func stepNarrow(d *family.Description, r rule.Rule, states States, generation int) States {
	occupied := Set{}
	for p := range states {
		occupied[p] = struct{}{}
	}
	next := States{}
	for p := range candidates(r.Grid(), occupied) {
		at := func(offset image.Point) uint8 {
			if q, ok := resolve(r.Grid(), p.Add(offset)); ok {
				return states[q]
			}
			return 0
		}
		var state uint8
		switch d.Kind {
		case family.Generations:
			state = age(d, at(image.Point{}), lives(r, generation, at, func(s uint8) bool { return s == 1 }))
		case family.File:
			state = d.Tree().Next(at)
		default:
			state = NextMark(r, at)
		}
		if state != 0 {
			next[p] = state
		}
	}
	return next
}

// lives applies the two-state table to the cells round one, and reports whether it then differs from the background.
func lives(r rule.Rule, generation int, at func(image.Point) uint8, alive func(uint8) bool) bool {
	block := 0
	for i := range 9 {
		if block <<= 1; alive(at(image.Pt(i%3-1, i/3-1))) {
			block |= 1
		}
	}
	if background(r.Next(0), r.Next(511), generation) == 1 {
		block ^= 511
	}
	return r.Next(block) != (background(r.Next(0), r.Next(511), generation+1) == 1)
}

func age(d *family.Description, state uint8, lives bool) uint8 {
	switch {
	case state == 0 && !lives:
		return 0
	case state <= 1 && lives:
		return 1
	case int(state) == d.States-1:
		return 0
	}
	return state + 1
}

func stepWide(d *family.Description, grid rule.Grid, states States, generation int) States {
	w := d.Wide
	full, _ := w.Totals()
	born, survives := w.Birth.Contains(0), w.Survival.Contains(full)
	now, then := background(born, survives, generation), background(born, survives, generation+1)
	width, height := grid.Size()
	reachX, reachY := w.Reach()

	// Each cell adds its weight to the sum of every cell that sees it.
	sums := map[image.Point]int{}
	for q, state := range states {
		sums[q] += 0
		if w.StateWeight(state) == 0 {
			continue
		}
		for y := -reachY; y <= reachY; y++ {
			for x := -reachX; x <= reachX; x++ {
				p, ok := resolve(grid, q.Sub(image.Pt(x, y)))
				if !ok {
					continue
				}
				weight := w.Weight(x, y)
				if w.Triangular && (p.X+width/2+p.Y+height/2)&1 == 1 {
					weight = w.Weight(x, -y)
				}
				sums[p] += weight * w.StateWeight(state)
			}
		}
	}
	next := States{}
	for p, sum := range sums {
		state := states[p] ^ now
		if now == 1 { // the cells that were added are the dead ones
			sum = full - sum
		}
		lives := state == 0 && w.Birth.Contains(sum) || state == 1 && w.Survival.Contains(sum)
		if state = age(d, state, lives) ^ then; state != 0 {
			next[p] = state
		}
	}
	return next
}
