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
// whatever does not recur alone, are back after some multiple of that period,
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
	gain := recent[rhythm] - recent[0]
	for i := range rhythm {
		gain = min(gain, recent[i+rhythm]-recent[i])
	}
	if gain <= 0 {
		return nil, nil
	}
	w.nextGrowth = 2 * t
	multiple, err := w.enginePeriods(ctx, rhythm)
	if multiple == 0 || err != nil {
		return nil, err
	}
	if ok, err := w.keepsGrowing(ctx, rhythm); !ok || err != nil {
		return nil, err
	}
	code := ash.LinearCode(recent, rhythm)
	return &Result{Kind: Grows, Period: multiple * rhythm, Growth: multiple * gain, Apgcode: code, Name: w.cutter.CommonName(code)}, nil
}

// enginePeriods returns after how many times rhythm generations the engine is back, or 0.
func (w *watch) enginePeriods(ctx context.Context, rhythm int) (int, error) {
	now, ok := shapeOf(w.u)
	if !ok {
		return 0, nil
	}
	cut, err := w.cutter.Cut(ctx, now, shortSpan, shortSpan)
	if err != nil {
		return 0, err
	}
	engine := slices.Concat(cut.Loose...)
	if len(engine) == 0 { // Its signals are all in flight.
		engine = now
	}
	wanted := map[view]int{}
	for _, cell := range engine {
		wanted[viewFrom(cell, now)]++
	}
	u := w.u.Clone()
	defer u.Release()
	for multiple := 1; multiple <= maxMultiple; multiple++ {
		if err := u.Advance(ctx, int64(rhythm)); err != nil {
			return 0, err
		}
		if later, ok := shapeOf(u); ok && !w.onLiveBackground(u) && offers(later, wanted) {
			return multiple, nil
		}
	}
	return 0, nil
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

// offers reports whether s has each view at least as often as it is wanted.
func offers(s ash.Shape, wanted map[view]int) bool {
	found, missing := map[view]int{}, len(wanted)
	for _, cell := range s {
		if v := viewFrom(cell, s); wanted[v] > 0 {
			if found[v]++; found[v] == wanted[v] {
				missing--
			}
		}
	}
	return missing == 0
}

// keepsGrowing leaps ahead by doubling numbers of periods, and checks the population at each landing.
func (w *watch) keepsGrowing(ctx context.Context, period int) (bool, error) {
	u, box := w.u.Clone(), w.u.Bounds()
	defer u.Release()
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
