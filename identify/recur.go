package identify

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/life/life"
	"github.com/life/life/internal/access"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/objects/ash"
)

// returnsTo reports whether the pattern is now an earlier one, and by how much it has moved.
func (w *watch) returnsTo(earlier snapshot) (shift image.Point, ok bool) {
	elapsed := w.generation() - earlier.generation
	if w.population() != w.populations[earlier.generation] || elapsed%w.cutter.Stride() != 0 {
		return shift, false
	}
	return w.surface.shiftBetween(earlier.Universe, w.u, elapsed)
}

// recurrence describes the pattern if it is now just as it was given.
func (w *watch) recurrence(ctx context.Context) (*Result, error) {
	shift, ok := w.returnsTo(w.start)
	if !ok {
		return nil, nil
	}
	period := w.generation()
	r := &Result{
		Kind: Oscillator, Period: period, Displacement: shift, Speed: speed(shift, period),
		MinPopulation: slices.Min(w.populations), MaxPopulation: slices.Max(w.populations),
	}
	switch {
	case shift != image.Point{}:
		r.Kind = Spaceship
	case period == 1:
		r.Kind = StillLife
	}
	var err error
	if r.Apgcode, r.Heat, err = w.spell(ctx, w.start.Universe, period, r.Kind == Spaceship); err != nil {
		return nil, err
	}
	if r.Name = w.cutter.CommonName(r.Apgcode); r.Name == "" || w.surface.plane() {
		return r, nil
	}
	_, rest, err := w.freeObjects(ctx, w.u, period)
	if len(rest) > 0 {
		r.Name = "" // A shape that leans on an edge of the grid is not the object of that name.
	}
	return r, err
}

// spell runs a clone of u through its period, and returns its apgcode and heat.
func (w *watch) spell(ctx context.Context, u *life.Universe, period int, moves bool) (code string, heat float64, err error) {
	u = u.Clone()
	defer u.Release()
	speller, changes := ash.Speller{Physics: w.cutter.Physics}, 0
	for range period {
		if population(u) <= ash.MaxSpelledArea {
			if shape, ok := shapeOf(u); ok {
				shape, _ = w.surface.unwrap(shape)
				speller.Add(shape, int(u.Generation().Bit(0)))
			}
		}
		before := access.Cells(u)
		if err := u.Advance(ctx, 1); err != nil {
			return "", 0, err
		}
		changes += int(before.Combine(cells.Xor, access.Cells(u)).Population().Int64())
	}
	return speller.Code(period, population(u), moves), float64(changes) / float64(period), nil
}

// speed writes a velocity as the community does, in lowest terms.
func speed(shift image.Point, period int) string {
	dx, dy := max(shift.X, -shift.X), max(shift.Y, -shift.Y)
	if dx == 0 && dy == 0 {
		return ""
	}
	common := ash.GCD(ash.GCD(dx, dy), period)
	far, near, time := max(dx, dy)/common, min(dx, dy)/common, ""
	if period > common {
		time = fmt.Sprintf("/%d", period/common)
	}
	direction := "diagonal"
	switch {
	case near == 0:
		direction = "orthogonal"
	case near != far:
		return fmt.Sprintf("(%d,%d)c%s", far, near, time)
	}
	if far == 1 {
		return fmt.Sprintf("c%s %s", time, direction)
	}
	return fmt.Sprintf("%dc%s %s", far, time, direction)
}
