package identify

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"github.com/life/life"
	"github.com/life/life/internal/background"
	"github.com/life/life/internal/count"
	"github.com/life/life/internal/objects/ash"
)

// A watch follows a pattern one generation at a time. It compares the cells with
// earlier ones whenever the population is the same, and at ever rarer checkpoints
// asks whether the population suggests a verdict that the cells can prove.
type watch struct {
	Options
	u           *life.Universe
	surface     surface
	cutter      *ash.Cutter
	populations []int // in each generation so far

	start snapshot
	// A short cycle soon meets the recent snapshot, and any cycle in the end meets the old one.
	recent, old snapshot

	nextCheck, nextLongCut, nextGrowth int // the generations at which these are due
}

// A snapshot is the pattern at an earlier generation.
type snapshot struct {
	*life.Universe
	generation int
}

const (
	spareCells = 100_000
	firstCheck = 16
)

func newWatch(u *life.Universe, o Options) *watch {
	w := &watch{Options: o, u: u.Clone(), surface: newSurface(u.Rule().Grid()), nextCheck: firstCheck, nextGrowth: earliestGrowth}
	w.u.Settings.Progress = nil
	w.cutter = ash.NewCutter(ash.NewPhysics(u.Rule()))
	w.populations = []int{population(w.u)}
	w.start = w.snapshot()
	w.recent, w.old = w.start, w.start
	if w.Generations == 0 {
		w.Generations = DefaultGenerations
	}
	if w.Cells == 0 {
		w.Cells = 2*min(w.populations[0], MaxCells) + spareCells
	}
	w.Cells = min(w.Cells, MaxCells)
	return w
}

// population returns that of u, or the greatest int if it is more.
func population(u *life.Universe) int {
	if n := u.Population(); n.IsInt64() {
		return int(n.Int64())
	}
	return math.MaxInt
}

func (w *watch) generation() int    { return len(w.populations) - 1 }
func (w *watch) population() int    { return w.populations[w.generation()] }
func (w *watch) snapshot() snapshot { return snapshot{w.u.Clone(), w.generation()} }

func (w *watch) step(ctx context.Context) error {
	if err := w.u.Advance(ctx, 1); err != nil {
		return err
	}
	w.populations = append(w.populations, population(w.u))
	if w.Progress != nil && w.generation()%16 == 0 {
		w.Progress(w.generation())
	}
	return nil
}

func (w *watch) run(ctx context.Context) (*Result, error) {
	for w.generation() < w.Generations {
		if w.population() > w.Cells {
			return unknown("its population is over the budget of %s cells", count.FormatInt(w.Cells)), nil
		}
		if err := w.step(ctx); err != nil {
			return nil, err
		}
		if result, err := w.judge(ctx); result != nil || err != nil {
			return result, err
		}
	}
	return unknown("it was not shown to repeat, settle or grow regularly within the budget of generations"), nil
}

func unknown(format string, args ...any) *Result {
	return &Result{Kind: Unknown, Reason: fmt.Sprintf(format, args...)}
}

// judge returns a verdict if the generation just reached proves one.
func (w *watch) judge(ctx context.Context) (*Result, error) {
	if result, err := w.recurrence(ctx); result != nil || err != nil {
		return result, err
	}
	t := w.generation()
	if w.population() == 0 && w.populations[0] > 0 {
		return w.ending(Dies, t, 0, nil), nil
	}
	for _, earlier := range []snapshot{w.recent, w.old} {
		if earlier == w.start {
			continue
		}
		if _, ok := w.returnsTo(earlier); ok {
			return w.repeating(ctx, t-earlier.generation)
		}
	}
	last := t+w.cutter.Stride() > w.Generations
	if t < w.nextCheck && !last || background.Lit(w.u.Rule(), w.u.Generation()) {
		return nil, nil
	}
	w.nextCheck = t + max(firstCheck, t/8)
	if w.recent = w.snapshot(); t >= 2*w.old.generation {
		w.old = w.recent
	}
	if last {
		w.nextLongCut, w.nextGrowth = 0, min(w.nextGrowth, earliestGrowth)
	}
	if result, err := w.trySettled(ctx); result != nil || err != nil {
		return result, err
	}
	return w.tryGrowth(ctx)
}

// maxExtent keeps coordinates, and the arithmetic of ships' courses, exact.
const maxExtent = 1 << 44

func tooWide(box life.Box) bool {
	limit := big.NewInt(maxExtent)
	return box.Width.Cmp(limit) > 0 || box.Height.Cmp(limit) > 0
}

// shapeOf lists the cells of u, unless they are too far apart. On the plane, it moves their box to the origin.
func shapeOf(u *life.Universe) (ash.Shape, bool) {
	box := u.Bounds()
	if tooWide(box) {
		return nil, false
	}
	if newSurface(u.Rule().Grid()).plane() {
		if u = u.Clone(); u.ShiftBig(new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y)) != nil {
			return nil, false
		}
	}
	window, ok := u.Bounds().Rect()
	if !ok {
		return nil, false
	}
	shape := make(ash.Shape, 0, population(u))
	for cell := range u.Cells(window) {
		shape = append(shape, cell)
	}
	return shape, true
}
