package identify

import (
	"context"
	"errors"
	"image"
	"math/big"
	"slices"

	"github.com/life/life"
	"github.com/life/life/internal/ash"
)

// A pattern grows if three things hold. Its population has gained the same
// amount in every period for half its life. The cells of its engine, which is
// whatever does not recur alone, are back after a divisor or a multiple of that period,
// with their surroundings. And leaps far past the time that its parts need to
// reach each other land on exactly the population foretold.

const (
	earliestGrowth = 128
	// maxMultiple is how many of the population's periods the engine's may span.
	maxMultiple = 24
	// The leaps take at least leapPeriods periods for each cell of the pattern's width or height.
	leapPeriods = 16
)

func (w *watch) tryGrowth(ctx context.Context) (*Result, error) {
	t := w.generation()
	recent := w.populations[t/2:]
	rhythm, periodic := ash.Rhythm(recent)
	if t < w.nextGrowth || rhythm == 0 || periodic || w.surface.finite() {
		return nil, nil
	}
	gains := 0 // over a rhythm, from each of its phases
	for i := range rhythm {
		gains += recent[i+rhythm] - recent[i]
	}
	if gains <= 0 {
		return nil, nil
	}
	w.nextGrowth = 2 * t
	if ok, err := w.keepsGrowing(ctx, rhythm); !ok || err != nil {
		return nil, err
	}
	period, err := w.enginePeriod(ctx, rhythm)
	if period == 0 || err != nil {
		return nil, err
	}
	code := ash.LinearCode(recent, rhythm)
	growth := float64(gains) * float64(period) / float64(rhythm*rhythm)
	return &Result{Kind: Grows, Period: period, Growth: growth, Apgcode: code, Name: w.cutter.CommonName(code)}, nil
}

// enginePeriod returns the least divisor or multiple of rhythm after which the engine is back, or 0.
func (w *watch) enginePeriod(ctx context.Context, rhythm int) (int, error) {
	wanted, err := w.engine(ctx, w.u)
	if err != nil {
		return 0, err
	}
	later, reached := w.u.Clone(), 0
	defer later.Release()
	for period := 1; period <= maxMultiple*rhythm; period++ {
		if rhythm%period != 0 && period%rhythm != 0 || period%w.cutter.Stride() != 0 {
			continue
		}
		if err := later.Advance(ctx, int64(period-reached)); err != nil {
			return 0, err
		}
		reached = period
		back := offers(later, wanted)
		if back && period < rhythm {
			// A signal in flight is no part of the engine just now, but may be when it lands.
			back, err = w.engineRepeats(ctx, later.Clone(), rhythm)
		}
		if back || err != nil {
			return period, err
		}
	}
	return 0, nil
}

// engineRepeats reports whether the engine is in later, which it advances, all through the next generations.
func (w *watch) engineRepeats(ctx context.Context, later *life.Universe, generations int) (bool, error) {
	now := w.u.Clone()
	defer now.Release()
	defer later.Release()
	for t := 0; t < generations; t += shortSpan {
		if err := errors.Join(now.Advance(ctx, shortSpan), later.Advance(ctx, shortSpan)); err != nil {
			return false, err
		}
		if wanted, err := w.engine(ctx, now); err != nil || !offers(later, wanted) {
			return false, err
		}
	}
	return true, nil
}

// engine returns the views from the cells of u that do not recur alone, and how often each occurs.
func (w *watch) engine(ctx context.Context, u *life.Universe) (map[view]int, error) {
	shape, _ := shapeOf(u)
	cut, err := w.cutter.Cut(ctx, shape, shortSpan, shortSpan)
	if err != nil {
		return nil, err
	}
	engine := slices.Concat(cut.Loose...)
	if len(engine) == 0 { // Its signals are all in flight.
		engine = shape
	}
	views := map[view]int{}
	for _, cell := range engine {
		views[viewFrom(cell, shape)]++
	}
	return views, nil
}

// A view is the square of cells around a live one, a row to a word.
type view [2*viewRadius + 1]uint16

const viewRadius = 7

func viewFrom(centre image.Point, s ash.Shape) (v view) {
	for row := range v {
		left := centre.Add(image.Pt(-viewRadius, row-viewRadius))
		for i, _ := s.Index(left); i < len(s) && s[i].Y == left.Y && s[i].X-left.X < len(v); i++ {
			v[row] |= 1 << (s[i].X - left.X)
		}
	}
	return v
}

// offers reports whether u has each view at least as often as it is wanted.
func offers(u *life.Universe, wanted map[view]int) bool {
	s, listed := shapeOf(u)
	found, missing := map[view]int{}, len(wanted)
	for _, cell := range s {
		if v := viewFrom(cell, s); wanted[v] > 0 {
			if found[v]++; found[v] == wanted[v] {
				missing--
			}
		}
	}
	return listed && missing == 0
}

// keepsGrowing leaps ahead by doubling numbers of periods, and checks the population at each landing.
func (w *watch) keepsGrowing(ctx context.Context, period int) (bool, error) {
	u, box := w.u.Clone(), w.u.Bounds()
	defer u.Release()
	if tooWide(box) {
		return false, nil
	}
	size := max(box.Width.Int64(), box.Height.Int64())
	periods := leapPeriods * size
	u.Settings.Engine = life.HashLife
	if err := u.Advance(ctx, 0); errors.Is(err, life.ErrEngine) {
		// No other engine can leap, so the generations have to come out of the budget.
		if leapPeriods*size > int64(w.Generations) {
			return false, nil
		}
		u.Settings.Engine, periods = w.u.Settings.Engine, 1+leapPeriods*size/int64(period)
	}
	gain := big.NewInt(int64(w.population() - w.populations[w.generation()-period]))
	expected := new(big.Int).Set(u.Population())
	for leap := int64(1); leap <= periods; leap *= 2 {
		n := big.NewInt(leap)
		expected.Add(expected, new(big.Int).Mul(n, gain))
		if err := u.AdvanceBig(ctx, n.Mul(n, big.NewInt(int64(period)))); err != nil || u.Population().Cmp(expected) != 0 {
			return false, err
		}
	}
	return true, nil
}
