package ash

import (
	"image"
	"math"

	"github.com/life/life/internal/background"
	"github.com/life/life/rule"
)

// Physics is what cutting and naming need to know about a rule on the infinite
// plane. Under a B0 rule, shapes are the cells that differ from the background.
type Physics struct {
	tables       [2][512]bool // to step from an even and from an odd generation
	stride       int          // generations after which the background repeats
	life         bool
	reach        reach         // cells further apart cannot affect each other
	orientations []orientation // those that preserve the rule
}

// NewPhysics returns the physics of a rule, ignoring its grid.
func NewPhysics(r rule.Rule) *Physics {
	p := &Physics{stride: background.Period(r), reach: roundedReach}
	for parity := range p.tables {
		next := background.Transition(r, parity)
		for block := range p.tables[parity] {
			p.tables[parity][block] = next(block)
		}
	}
	p.life = r.WithGrid(rule.Grid{}) == rule.Rule{}
	for _, table := range p.tables {
		// Cells two apart on a diagonal share one neighbour. They need joining
		// only if it does something that is not just the sum of what each causes.
		for _, corners := range [][2]int{{256, 1}, {64, 4}} {
			if table[corners[0]|corners[1]] != (table[corners[0]] || table[corners[1]]) {
				p.reach = twoApart
			}
		}
	}
	for o := range orientation(8) {
		if p.preservedBy(o) {
			p.orientations = append(p.orientations, o)
		}
	}
	return p
}

// Stride returns 2 if the background flashes, and otherwise 1. Every period is a multiple of it.
func (p *Physics) Stride() int { return p.stride }

// JoinsCorners reports whether cells two apart on a diagonal belong to one cluster.
func (p *Physics) JoinsCorners() bool { return p.reach[2] == 2 }

// An orientation is one of the eight rotations and reflections of the square.
type orientation uint8

func (o orientation) apply(c image.Point) image.Point {
	if o&1 != 0 {
		c.X = -c.X
	}
	if o&2 != 0 {
		c.Y = -c.Y
	}
	if o&4 != 0 {
		c.X, c.Y = c.Y, c.X
	}
	return c
}

// weight returns what a live cell at offset d from the centre adds to a block's index.
func weight(d image.Point) int { return 1 << (4 - 3*d.Y - d.X) }

// block3x3 is the offsets of a cell and its neighbours.
var block3x3 = [9]image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

func (p *Physics) preservedBy(o orientation) bool {
	for block := range 512 {
		turned := 0
		for _, d := range block3x3 {
			if block&weight(d) != 0 {
				turned |= weight(o.apply(d))
			}
		}
		if p.tables[0][block] != p.tables[0][turned] {
			return false
		}
	}
	return true
}

// Step returns the shape that follows s, which is at the given generation.
func (p *Physics) Step(s Shape, generation int) Shape {
	return p.appendStep(make(Shape, 0, len(s)+len(s)/4+4), s, generation)
}

func (p *Physics) appendStep(next, s Shape, generation int) Shape {
	var above, middle, below Shape
	for y := 0; len(s)+len(middle)+len(below) > 0; y++ {
		if len(middle)+len(below) == 0 {
			y = s[0].Y - 1
		}
		n := 0
		for n < len(s) && s[n].Y == y+1 {
			n++
		}
		above, middle, below, s = middle, below, s[:n], s[n:]
		next = stepRow(next, &p.tables[generation&1], y, above, middle, below)
	}
	return next
}

// stepRow slides a 3x3 block along row y, jumping the gaps, and appends the cells that come out alive.
func stepRow(next Shape, table *[512]bool, y int, above, middle, below Shape) Shape {
	for east, block := 0, 0; ; east++ {
		if block = block << 1 & 0b110_110_110; block == 0 {
			if east = min(firstX(above), firstX(middle), firstX(below)); east == math.MaxInt {
				return next
			}
		}
		if firstX(above) == east {
			block, above = block|64, above[1:]
		}
		if firstX(middle) == east {
			block, middle = block|8, middle[1:]
		}
		if firstX(below) == east {
			block, below = block|1, below[1:]
		}
		if table[block] {
			next = append(next, image.Pt(east-1, y))
		}
	}
}

func firstX(row Shape) int {
	if len(row) == 0 {
		return math.MaxInt
	}
	return row[0].X
}

// A Cycle is one period of a shape that recurs.
type Cycle struct {
	Phases []Shape     // the first is at an even generation
	Shift  image.Point // from the first phase to its return
}

// maxCycleCells bounds the cells of all phases of a Cycle, and so its memory: 256 MiB.
const maxCycleCells = 1 << 24

// Recur runs s alone, from an even generation, until it returns. It gives up
// after maxPeriod generations, or if s dies or passes maxCells.
func (p *Physics) Recur(s Shape, maxPeriod, maxCells int) (Cycle, bool) {
	phases, stored := []Shape{s}, len(s)
	for t := 1; t <= maxPeriod && stored <= maxCycleCells; t++ {
		next := p.Step(phases[t-1], t-1)
		if shift, ok := s.ShiftTo(next); ok && t%p.stride == 0 {
			return Cycle{phases, shift}, true
		}
		if len(next) == 0 || len(next) > maxCells {
			break
		}
		phases, stored = append(phases, next), stored+len(next)
	}
	return Cycle{}, false
}

func (c Cycle) moves() bool { return c.Shift != image.Point{} }
