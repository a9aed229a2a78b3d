package identify

import (
	"cmp"
	"context"
	"slices"

	"github.com/life/life/internal/objects/ash"
)

const (
	// Most ash is understood from shortSpan generations of its envelope.
	shortSpan = 8
	// longSpan bounds the envelope, and a quarter of the period sought, unless the population asks for more.
	longSpan = 1024
)

// trySettled proves, if it can, that a pattern on the plane has become objects that never meet.
func (w *watch) trySettled(ctx context.Context) (*Result, error) {
	period, t := w.steadyPeriod(), w.generation()
	if period == 0 || !w.surface.plane() {
		return nil, nil
	}
	shape, ok := shapeOf(w.u)
	if !ok {
		return nil, nil
	}
	cut, err := w.cutter.Cut(ctx, shape, shortSpan, min(4*shortSpan, w.Generations))
	if err == nil && len(cut.Loose) > 0 && t >= w.nextLongCut {
		w.nextLongCut = t + t/2
		span := max(2*period, min(t/2, longSpan))
		cut, err = w.cutter.Cut(ctx, shape, span, min(4*span, w.Generations))
	}
	if err != nil || !cut.Settled() {
		return nil, err
	}
	return w.settled(ctx, cut.Objects, 1)
}

// steadyPeriod returns the period of the population in its most recent stretch that has one, or 0.
func (w *watch) steadyPeriod() int {
	n := len(w.populations)
	for window := firstCheck; ; window += window / 2 {
		if period, periodic := ash.Rhythm(w.populations[max(0, n-window):]); periodic {
			return period
		}
		if window >= n {
			return 0
		}
	}
}

// repeating describes a pattern that has returned to an earlier state, though not to its first.
func (w *watch) repeating(ctx context.Context, period int) (*Result, error) {
	objects, err := w.objectsOf(ctx, w.u, period)
	if err != nil {
		return nil, err
	}
	return w.settled(ctx, objects, period)
}

// settled describes a pattern that is proved to be the given objects from now on.
func (w *watch) settled(ctx context.Context, objects []ash.Object, period int) (*Result, error) {
	for _, object := range objects {
		if period = ash.LCM(period, object.Period); period > w.Generations {
			return unknown("it becomes periodic objects, but their joint period is over the budget of generations"), nil
		}
	}
	// A further period gives the population's cycle, and is the pattern's last chance to recur.
	for range period {
		if err := w.step(ctx); err != nil {
			return nil, err
		}
		if w.generation() > period {
			continue
		}
		if result, err := w.recurrence(ctx); result != nil || err != nil {
			return result, err
		}
	}
	return w.ending(Settles, ash.Lifespan(w.populations, period), period, objects), nil
}

func (w *watch) ending(kind Kind, lifespan, period int, objects []ash.Object) *Result {
	peak := slices.Max(w.populations)
	r := &Result{
		Kind: kind, Period: period, Lifespan: lifespan, FinalPopulation: w.populations[lifespan],
		PeakPopulation: peak, PeakGeneration: slices.Index(w.populations, peak),
	}
	counts := map[string]int{}
	for _, object := range objects {
		counts[object.Apgcode]++
	}
	for code, n := range counts {
		r.Objects = append(r.Objects, Object{code, w.cutter.CommonName(code), n})
	}
	slices.SortFunc(r.Objects, func(a, b Object) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(b.Apgcode, a.Apgcode))
	})
	return r
}
