package ash

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/life/life/internal/objects/sparse"
)

// A Cutter with a Stepper packs a shape into rows of bits whenever it must follow
// it for many generations. The answers are those that lists of cells would give.

// pack returns the cells of s in rows, unless there is no Stepper or they lie too far out.
func (c *Cutter) pack(s Shape) (sparse.Pattern, bool) {
	if c.Stepper == nil {
		return sparse.Pattern{}, false
	}
	return sparse.New(slices.Values(s), math.MaxInt)
}

// future yields the generations after p, which is at an even one, and their
// distance from it. It overwrites p, and each pattern is valid until the next.
func (c *Cutter) future(p sparse.Pattern) iter.Seq2[int, sparse.Pattern] {
	return func(yield func(int, sparse.Pattern) bool) {
		var next sparse.Pattern
		for t := 0; ; t++ {
			c.Stepper.Step(&next, p, sparse.Step{Parity: t, Generations: 1})
			if p, next = next, p; !yield(t+1, p) {
				return
			}
		}
	}
}

// Clusters is [Physics.Clusters].
func (c *Cutter) Clusters(ctx context.Context, s Shape, span int) (clusters []Shape, peak int, err error) {
	envelope, ok := c.pack(s)
	if !ok {
		return c.Physics.Clusters(ctx, s, span)
	}
	peak = len(s)
	for t, phase := range c.future(envelope.Clone()) {
		if t >= span || ctx.Err() != nil {
			break
		}
		envelope, peak = envelope.Union(phase), max(peak, phase.Population())
	}
	if err := ctx.Err(); err != nil {
		return nil, 0, err
	}
	return c.clustersIn(envelope.Cells(), s), peak, nil
}

// mayRecur returns false only if [Physics.Recur] would.
func (c *Cutter) mayRecur(s Shape, maxPeriod, maxCells int) bool {
	p, ok := c.pack(s)
	if !ok {
		return true
	}
	size := p.Bounds().Size()
	for t, phase := range c.future(p) {
		n := phase.Population()
		if n == len(s) && phase.Bounds().Size() == size {
			return true
		}
		if t >= maxPeriod || n == 0 || n > maxCells {
			break
		}
	}
	return false
}

// populations yields that of s, at an even generation, and of every generation after it.
func (c *Cutter) populations(s Shape) iter.Seq[int] {
	return func(yield func(int) bool) {
		p, ok := c.pack(s)
		if !ok {
			for t, phase := 0, s; yield(len(phase)); t++ {
				phase = c.Step(phase, t)
			}
		} else if yield(len(s)) {
			for _, phase := range c.future(p) {
				if !yield(phase.Population()) {
					return
				}
			}
		}
	}
}
