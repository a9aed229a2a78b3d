package identify

import (
	"context"
	"image"
	"slices"

	"github.com/life/life"
	"github.com/life/life/internal/access"
	"github.com/life/life/internal/background"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/objects/ash"
)

// objectsOf cuts up a pattern that repeats as a whole, on any surface, and is on
// a dead background. What would not do the same on the plane is spelled as it
// stands on the grid.
func (w *watch) objectsOf(ctx context.Context, u *life.Universe, period int) ([]ash.Object, error) {
	objects, rest, err := w.freeObjects(ctx, u, period)
	if err != nil {
		return nil, err
	}
	if !w.surface.walled && len(rest) > 1 {
		rest = []ash.Shape{slices.Concat(rest...)} // They may meet across a join.
	}
	for _, shape := range rest {
		part, err := withCells(u, shape)
		if err != nil {
			return nil, err
		}
		object, err := w.wholeObject(ctx, part, period)
		if err != nil {
			return nil, err
		}
		if object == nil {
			objects = nil
			break
		}
		objects = append(objects, object...)
	}
	if objects == nil { // It cannot be taken apart.
		return w.wholeObject(ctx, u, period)
	}
	return objects, nil
}

// freeObjects returns the objects in u that behave just as they would alone on
// the plane, and the clusters that are left.
func (w *watch) freeObjects(ctx context.Context, u *life.Universe, period int) (objects []ash.Object, rest []ash.Shape, err error) {
	u = u.Clone()
	defer u.Release()
	if background.Lit(u.Rule(), u.Generation()) {
		if err := u.Advance(ctx, 1); err != nil {
			return nil, nil, err
		}
	}
	shape, ok := shapeOf(u)
	if !ok {
		return nil, nil, nil
	}
	shape, slid := w.surface.unwrap(shape)
	cut, err := w.bestCut(ctx, shape, period)
	if err != nil {
		return nil, nil, err
	}
	if w.surface.plane() {
		return cut.Objects, cut.Loose, nil
	}
	free, bound, err := w.keepToThePlane(ctx, u, cut.Pieces, slid)
	for _, piece := range free {
		objects = append(objects, piece.Objects...)
	}
	for _, shape := range append(bound, cut.Loose...) {
		rest = append(rest, w.surface.moved(shape, slid.Mul(-1)))
	}
	return objects, rest, err
}

// bestCut tries a short envelope and a long one. On a grid the period may be
// that of a glider's journey round it, whose envelope would join everything.
func (w *watch) bestCut(ctx context.Context, shape ash.Shape, period int) (*ash.Cut, error) {
	if !w.surface.plane() {
		period = min(period, longSpan)
	}
	var best *ash.Cut
	for _, span := range []int{shortSpan, 4 * shortSpan, period} {
		cut, err := w.cutter.Cut(ctx, shape, min(span, period), min(4*span, period))
		if err != nil || len(cut.Loose) == 0 {
			return cut, err
		}
		if best == nil || len(slices.Concat(cut.Loose...)) < len(slices.Concat(best.Loose...)) {
			best = cut
		}
	}
	return best, nil
}

// keepToThePlane advances u, and sorts pieces of it, which were slid round the
// grid, by whether they go through a period as they do on the plane.
func (w *watch) keepToThePlane(ctx context.Context, u *life.Universe, pieces []ash.Piece, slid image.Point) (free []ash.Piece, bound []ash.Shape, err error) {
	for t := 1; len(pieces) > 0; t++ {
		if err := u.Advance(ctx, 1); err != nil {
			return nil, nil, err
		}
		pieces = slices.DeleteFunc(pieces, func(piece ash.Piece) bool {
			phase, at := piece.After(t)
			missing := func(c image.Point) bool {
				c = w.surface.wrap(c.Add(at).Sub(slid))
				return !u.Alive(c.X, c.Y)
			}
			switch {
			case slices.ContainsFunc(phase, missing):
				phase, at = piece.After(0)
				bound = append(bound, phase.Moved(at))
			case t == len(piece.Phases):
				free = append(free, piece)
			default:
				return false
			}
			return true
		})
	}
	return free, bound, nil
}

// wholeObject names all of u as one object. It returns none unless u recurs within maxPeriod generations.
func (w *watch) wholeObject(ctx context.Context, u *life.Universe, maxPeriod int) ([]ash.Object, error) {
	alone := newWatch(u, Options{})
	defer alone.u.Release()
	for alone.generation() < maxPeriod {
		if err := alone.step(ctx); err != nil {
			return nil, err
		}
		if shift, ok := alone.returnsTo(alone.start); ok {
			code, _, err := w.spell(ctx, u, alone.generation(), shift != image.Point{})
			return []ash.Object{{Apgcode: code, Period: alone.generation()}}, err
		}
	}
	return nil, nil
}

// withCells returns a universe like u, with other cells.
func withCells(u *life.Universe, shape ash.Shape) (*life.Universe, error) {
	var b cells.Builder
	for _, c := range shape {
		b.Or(int64(c.X), int64(c.Y), 1)
	}
	u = u.Clone()
	return u, access.SetCells(u, b.Tree())
}
