// Package sums steps Larger than Life, at a cost that does not grow with the area of the neighbourhood.
//
// Replace each cell by the running sum of its row. A run of cells then adds up to the difference of two
// of those, whatever its length. Take running sums of those downward, and a square needs only four:
//
//	1 1 1 1 1         - . . . . +         + . . . . -
//	1 1 1 1 1         - . . . . +         . . . . . .
//	1 1 1 1 1   ->    - . . . . +   ->    . . . . . .
//	                                      - . . . . +
//
// Each running sum, in any direction, turns the weights into their differences in that direction. The few
// that are not zero are the taps. Diagonals do the same for a diamond or a hexagon, and a circle keeps a
// tap or two at the ends of each row. The directions are found by trying them, so no shape is special.
//
// Sums have 32 bits. The running ones overflow, but that cancels out. They are kept for only as many
// rows as the taps span, and all but the first are vector additions of one row to another.
package sums

import (
	"image"
	"math/bits"
	"slices"

	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/family"
)

// Rule is a rule made ready for a kernel. It never changes, so goroutines may share it.
type Rule struct {
	kernel       *kernel.Kernel
	states       int
	stateWeights []uint8 // nil if only state 1 counts
	reach        image.Point
	directions   []image.Point // of the running sums after the first
	lead         int           // the rows by which they make the taps reach further up
	// layouts has the taps of every cell; or on triangles, those of even and of odd cells.
	layouts     []layout
	transitions [2]transition // from even and from odd generations
}

// layout is the taps of a cell, for each bit of their weights from the highest: those to add, and those to subtract.
type layout [][2][]image.Point

// transition says which cells are in state 1 after a generation.
type transition struct {
	birth, survival []*kernel.Interval
	invert          uint64 // all ones if it is the cells that those do not match
}

// Compile prepares a rule of the kind LargerThanLife.
func Compile(k *kernel.Kernel, d *family.Description) *Rule {
	w := d.Wide
	r := &Rule{kernel: k, states: d.States, reach: image.Pt(w.Reach())}
	if w.StateWeights != nil {
		r.stateWeights = make([]uint8, family.MaxStates) // for the rubbish beside a window too
		copy(r.stateWeights, w.StateWeights)
	}
	directions, taps := cheapest(newStencil(r.reach, w.Weight))
	r.directions, r.layouts = directions, []layout{newLayout(taps)}
	if w.Triangular {
		upsideDown := newStencil(r.reach, func(x, y int) int { return w.Weight(x, -y) })
		r.layouts = append(r.layouts, newLayout(tapsAfter(upsideDown, directions)))
	}
	for _, direction := range directions {
		r.lead += direction.Y
	}
	full, greatest := w.Totals()
	for parity := range r.transitions {
		r.transitions[parity] = newTransition(w, full, greatest, parity)
	}
	return r
}

func newLayout(taps []tap) layout {
	l := make(layout, 1)
	for _, t := range taps {
		sign := uint32(t.weight) >> 31
		for rest := magnitude(t.weight); rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros32(rest)
			for len(l) <= bit {
				l = append(l, [2][]image.Point{})
			}
			l[bit][sign] = append(l[bit][sign], t.Point)
		}
	}
	slices.Reverse(l)
	return l
}

// newTransition returns the rule as it acts on the cells that differ from the background: see package background.
// Against a live background those are the dead ones, and their sum is what the true one lacks of full.
func newTransition(w *family.Wide, full, greatest, parity int) (t transition) {
	comesAlive, staysAlive := w.Birth.Contains(0), w.Survival.Contains(full)
	aliveNow := comesAlive && (staysAlive || parity == 1)
	if comesAlive && (staysAlive || parity == 0) {
		t.invert = 1<<64 - 1
	}
	intervals := func(sums family.Sums) (list []*kernel.Interval) {
		for _, in := range sums {
			low, high := in.Low, min(in.High, greatest)
			if aliveNow {
				low, high = full-high, full-low
			}
			list = append(list, kernel.NewInterval(int32(low), int32(high)))
		}
		return list
	}
	if t.birth, t.survival = intervals(w.Birth), intervals(w.Survival); aliveNow {
		t.birth, t.survival = t.survival, t.birth
	}
	return t
}

// Reach returns how far a cell looks, across and down.
func (r *Rule) Reach() image.Point { return r.reach }
