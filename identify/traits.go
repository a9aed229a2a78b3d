package identify

import (
	"context"
	"slices"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/objects/sparse"
)

// addTraits gives a pattern that recurs its symmetry, its mod and what it needs of a
// rule. These belong to the object on the plane, so it is run there once more, and
// gets none of them if it turns out to lean on its grid.
func (w *watch) addTraits(ctx context.Context, r *Result) error {
	if !w.isotropic || w.population() == 0 {
		return nil
	}
	first, ok := w.onThePlane()
	if !ok {
		return nil
	}
	phase, mod, needs := first.Clone(), r.Period, &needs{rule: w.rule}
	parity, next := 0, sparse.Pattern{}
	if w.startsLit {
		parity = 1
	}
	for t := range r.Period {
		if err := ctx.Err(); err != nil || phase.Population() != w.populations[t] {
			return err
		}
		// Four turns undo any other, so the mod is the period, half of it or a quarter.
		if t < mod && (4*t == r.Period || 2*t == r.Period) && t%w.cutter.Stride() == 0 && reappearsTurned(first, phase, r.Displacement) {
			mod = t
		}
		w.stepper.Step(&next, phase, sparse.Step{Parity: parity, Generations: 1, Seen: needs.sighting(parity, phase.Population())})
		phase, next, parity = next, phase, (parity+1)%w.cutter.Stride()
	}
	if shift, ok := reappears(first, phase, cells.Identity); ok && shift == r.Displacement {
		r.Symmetry, r.Mod, r.needs = symmetry(first), mod, needs
	}
	return nil
}

// onThePlane returns the pattern as it was given, without its grid, unless it is too large.
func (w *watch) onThePlane() (sparse.Pattern, bool) {
	if rows, ok := w.start.subject.(*inRows); ok {
		return rows.pattern, true
	}
	_, tree, ok := frameOf(w.start.universe())
	if !ok {
		return sparse.Pattern{}, false
	}
	pattern, ok := w.sparse(tree)
	if !ok || !w.surface.torus {
		return pattern, ok
	}
	if w.roomToCut(pattern.Population()) != nil {
		return pattern, false
	}
	shape, _ := w.surface.unwrap(pattern.Cells())
	return sparse.New(slices.Values(shape), len(shape))
}
