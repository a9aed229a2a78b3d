package ash

import (
	"context"
	"math"

	"github.com/life/life/internal/objects/sparse"
)

// An Object is a periodic piece of ash that cannot be split.
type Object struct {
	Apgcode string
	Period  int
}

// A Cutter cuts ash into objects, and remembers the clusters that it has seen.
// It is not safe for concurrent use.
type Cutter struct {
	*Physics
	// Stepper, if it is set to one for the same rule, makes cutting faster.
	Stepper *sparse.Stepper

	known      map[string]clusterPhase // by Shape.appendKey
	knownCells int
}

// maxKnownCells bounds a Cutter's memory to a megabyte or two.
const maxKnownCells = 1 << 15

// A cluster is a shape that recurs alone, with its first cell at the origin.
type cluster struct {
	Cycle
	Objects []Object
	parts   []Cycle // of each object, where it lies in the cluster
	peak    int     // greatest population
}

// A clusterPhase is a cluster after some generations. Unless that is none, the cluster is one island.
type clusterPhase struct {
	*cluster
	generations int
}

// restarted returns the same cluster, with this phase for its first.
func (p clusterPhase) restarted() *cluster {
	if p.generations == 0 {
		return p.cluster
	}
	cycle, origin := Cycle{Phases: make([]Shape, len(p.Phases)), Shift: p.Shift}, p.Phases[p.generations][0]
	for t := range cycle.Phases {
		phase, at := p.after(p.generations+t, origin.Mul(-1))
		cycle.Phases[t] = phase.Moved(at)
	}
	return &cluster{Cycle: cycle, Objects: p.Objects, parts: []Cycle{cycle}, peak: p.peak}
}

// NewCutter returns a Cutter for a rule.
func NewCutter(p *Physics) *Cutter {
	return &Cutter{Physics: p, known: map[string]clusterPhase{}}
}

// A Cut is ash in pieces.
type Cut struct {
	Objects []Object // one for each occurrence
	Loose   []Shape  // the clusters that did not recur
	Pieces  []Piece  // the clusters that did
	reach   reach
}

// Cut cuts ash at an even generation into objects. Cells are clustered by where
// they are alive in the next span generations, or in as many as the longest
// period found, and each cluster is given maxPeriod generations to recur.
func (c *Cutter) Cut(ctx context.Context, ash Shape, span, maxPeriod int) (*Cut, error) {
	for {
		shapes, peak, err := c.Clusters(ctx, ash, span)
		if err != nil {
			return nil, err
		}
		cut, longest := &Cut{Objects: make([]Object, 0, len(shapes)), Pieces: make([]Piece, 0, len(shapes)), reach: c.reach}, 0
		for _, s := range shapes {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			// The slack is for a cluster that is larger later in its period than in the span.
			found := c.cluster(s, maxPeriod, 2*peak+64)
			if found == nil {
				cut.Loose = append(cut.Loose, s)
				continue
			}
			cut.Objects = append(cut.Objects, found.Objects...)
			cut.Pieces = append(cut.Pieces, Piece{cluster: found, at: s[0]})
			longest = max(longest, len(found.Phases))
		}
		if longest <= span {
			return cut, nil
		}
		span = longest
	}
}

// Clusters groups the cells of s, at an even generation, by the connected parts
// of its envelope over span generations. It also returns the peak population.
func (p *Physics) Clusters(ctx context.Context, s Shape, span int) (clusters []Shape, peak int, err error) {
	// Ordinary ash needs no more room than this: a glider's envelope over 8 generations has three times its cells.
	room := func(cells int) Shape { return append(make(Shape, 0, cells), s...) }
	envelope, spareEnvelope, phase, sparePhase, peak := room(3*len(s)), room(3*len(s)), room(3*len(s)/2), room(3*len(s)/2), len(s)
	for t := range span - 1 {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		phase, sparePhase = p.appendStep(sparePhase[:0], phase, t), phase
		envelope, spareEnvelope = envelope.appendUnion(spareEnvelope[:0], phase), envelope
		peak = max(peak, len(phase))
	}
	return p.clustersIn(envelope, s), peak, nil
}

// clustersIn groups the cells of s by the connected parts of its envelope.
func (p *Physics) clustersIn(envelope, s Shape) []Shape {
	labels, n := envelope.components(p.reach)
	// Keep the labels of the cells of s. None is lost: every cell of the envelope descends from s.
	for i, j := 0, 0; i < len(s); j++ {
		if envelope[j] == s[i] {
			labels[i] = labels[j]
			i++
		}
	}
	return s.grouped(labels[:len(s)], n)
}

// grouped returns the cells that have each of n labels, cut from one array.
func (s Shape) grouped(labels []int, n int) []Shape {
	sizes := make([]int, n)
	for _, label := range labels {
		sizes[label]++
	}
	groups, free := make([]Shape, n), make(Shape, len(s))
	for label, size := range sizes {
		groups[label], free = free[:0:size], free[size:]
	}
	for i, label := range labels {
		groups[label] = append(groups[label], s[i])
	}
	return groups
}

// cluster runs s alone and splits it. It returns nil if s does not recur within the limits,
// even if it is remembered from a call with wider ones: no result may depend on earlier soups.
func (c *Cutter) cluster(s Shape, maxPeriod, maxCells int) *cluster {
	var buffer [64]byte
	key := s.appendKey(buffer[:0])
	if known, ok := c.known[string(key)]; ok {
		if len(known.Phases) > maxPeriod || known.peak > maxCells {
			return nil
		}
		return known.restarted()
	}
	if !c.mayRecur(s, maxPeriod, maxCells) {
		return nil
	}
	cycle, ok := c.Recur(s.Moved(s[0].Mul(-1)), maxPeriod, maxCells)
	if !ok {
		return nil
	}
	found, cells := &cluster{Cycle: cycle}, 0
	for _, phase := range cycle.Phases {
		found.peak, cells = max(found.peak, len(phase)), cells+len(phase)
	}
	for _, part := range c.split(cycle) {
		// A part repeats with the whole, and perhaps sooner.
		own, _ := c.Recur(part, len(cycle.Phases), math.MaxInt)
		found.Objects = append(found.Objects, Object{c.Spell(own), len(own.Phases)})
		found.parts = append(found.parts, own)
	}
	if c.knownCells += cells; c.knownCells > maxKnownCells {
		clear(c.known)
		c.knownCells = cells
	}
	c.known[string(key)] = clusterPhase{found, 0}
	// An object with a long period is seldom met twice in one phase, and is slow to
	// name: 2 ms for the period 160 of B3/S2-i34q, which one soup in twenty leaves.
	if len(cycle.Phases) > shortSpan && len(found.Objects) == 1 {
		if _, islands := c.islands(cycle); islands == 1 {
			for t := c.stride; t < len(cycle.Phases); t += c.stride {
				c.known[string(cycle.Phases[t].appendKey(key[:0]))] = clusterPhase{found, t}
			}
		}
	}
	return found
}
