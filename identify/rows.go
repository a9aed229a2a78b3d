package identify

import (
	"context"
	"image"

	"github.com/life/life"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/objects/sparse"
)

// inRows is a subject on the plane.
//
// Of most generations only the population is wanted. So when asked to go one
// generation it goes several, and notes their populations. If the cells of one of
// those are wanted after all, it goes back and steps to just there.
type inRows struct {
	stepper *sparse.Stepper
	start   frame

	pattern sparse.Pattern
	elapsed int // the generations from start to pattern

	// The subject is lag generations past pattern. Unless that is 0, next is the pattern a whole step
	// on, and between has the populations on the way. Otherwise next is only spare memory.
	lag     int
	next    sparse.Pattern
	between [sparse.MaxGenerations - 1]int
	singles int // how many generations to go one by one, because cells have lately been wanted
}

// step sets next to what pattern becomes.
func (r *inRows) step(step sparse.Step) {
	step.Parity = int(r.start.generation.Bit(0)) + r.elapsed
	r.stepper.Step(&r.next, r.pattern, step)
}

// arrive makes next, which is so many generations on, the pattern.
func (r *inRows) arrive(generations int) {
	r.pattern, r.next, r.elapsed, r.lag = r.next, r.pattern, r.elapsed+generations, 0
}

func (r *inRows) move(generations int, seen *sparse.Sighting) {
	r.step(sparse.Step{Generations: generations, Seen: seen})
	r.arrive(generations)
}

// cells returns the subject's present cells, which last until it advances.
func (r *inRows) cells() sparse.Pattern {
	if r.lag > 0 {
		r.move(r.lag, nil)
	}
	return r.pattern
}

func (r *inRows) advance(ctx context.Context, generations int) error {
	if generations == 1 && r.singles == 0 {
		switch r.lag++; r.lag {
		case 1:
			r.step(sparse.Step{Generations: sparse.MaxGenerations, Populations: r.between[:]})
		case sparse.MaxGenerations:
			r.arrive(sparse.MaxGenerations)
		}
		return ctx.Err()
	}
	r.singles = max(0, r.singles-1)
	for left := r.lag + generations; left > 0 && ctx.Err() == nil; left -= sparse.MaxGenerations {
		r.move(min(left, sparse.MaxGenerations), nil)
	}
	return ctx.Err()
}

func (r *inRows) population() int {
	if r.lag > 0 {
		return r.between[r.lag-1]
	}
	return r.pattern.Population()
}

func (r *inRows) nextPopulation() (int, bool) {
	if r.lag < len(r.between) {
		return r.between[r.lag], r.lag > 0
	}
	return r.next.Population(), true
}

func (r *inRows) bytes() int64 { return int64(r.pattern.Rows()) * sparse.RowBytes }
func (r *inRows) release()     {}

func (r *inRows) clone() subject {
	pattern := r.cells().Clone()
	return &inRows{stepper: r.stepper, start: r.start, pattern: pattern, elapsed: r.elapsed}
}

func (r *inRows) shiftFrom(earlier subject, _ int) (image.Point, bool) {
	if r.lag > 0 || r.singles > 0 {
		r.singles = sparse.MaxGenerations
	}
	return reappears(earlier.(*inRows).cells(), r.cells(), cells.Identity)
}

func (r *inRows) orbit(ctx context.Context, period int, moves bool, visit func()) (orbit, error) {
	envelope := r.cells().Clone()
	stator, seen := envelope, sparse.Sighting{SkipDead: true, SkipLive: true}
	for t := 0; t < period && ctx.Err() == nil; t++ {
		if visit(); t > 0 && !moves {
			envelope, stator = envelope.Union(r.pattern), stator.Intersection(r.pattern)
		}
		r.move(1, &seen)
	}
	return orbit{seen.Changes, envelope.Population(), stator.Population(), r.start.box(envelope.Bounds())}, ctx.Err()
}

func (r *inRows) list() (listing, bool) {
	shape := r.cells().Cells()
	return listing{r.start.later(r.elapsed), shape}, true
}

func (r *inRows) universe() *life.Universe {
	now := r.cells() // which brings elapsed up to date
	return r.start.later(r.elapsed).universeOf(now.All)
}

// mostlyAsleep reports whether the pattern is large, and nearly all of it is back after
// two generations. An engine is then faster, for it steps only the rest.
func (r *inRows) mostlyAsleep() bool {
	const large = 1000 // rows; fewer take no longer to step than an engine takes over its own accounts
	if r.pattern.Rows() < large {
		return false
	}
	now := r.cells()
	r.step(sparse.Step{Generations: 2})
	return 10*r.next.Intersection(now).Population() > 9*now.Population()
}
