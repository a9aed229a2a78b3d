package ash

import (
	"fmt"
	"image"

	"github.com/life/life/internal/objects/apgcode"
)

// A phase gets no apgcode if its box, with a border of one cell, holds more than
// MaxSpelledArea cells, or if its spelling is longer than maxSpelledLength.
const (
	MaxSpelledArea   = 40_000
	maxSpelledLength = 1280
	maxSpelledCells  = 5 * maxSpelledLength // a character spells five cells at most
)

// A Speller finds the apgcode of an object, from its phases.
type Speller struct {
	Physics *Physics
	best    string
}

// Add considers the phase at a generation. If the background flashes, odd
// generations do not count, so that a code always means cells on a dead background.
func (s *Speller) Add(phase Shape, generation int) {
	if generation%s.Physics.stride != 0 || len(phase) > maxSpelledCells {
		return
	}
	turned := make([]image.Point, len(phase))
	for _, o := range s.Physics.orientations {
		var box image.Rectangle // On a hexagonal lattice its area depends on the orientation.
		for i, c := range phase {
			turned[i] = o.apply(c)
			box = box.Union(image.Rectangle{turned[i], turned[i].Add(image.Pt(1, 1))})
		}
		if box.Dx()+2 > s.Physics.method.spelledArea()/(box.Dy()+2) {
			continue
		}
		if body := apgcode.Encode(turned); len(body) <= maxSpelledLength && (s.best == "" || apgcode.Less(body, s.best)) {
			s.best = body
		}
	}
}

// Code returns the apgcode, or an ov_ name if no phase was small enough to spell.
func (s *Speller) Code(period, population int, moves bool) string {
	kind, number := 'p', period
	switch {
	case moves:
		kind = 'q'
	case period == 1:
		kind, number = 's', population
	}
	if s.best == "" {
		return fmt.Sprintf("ov_%c%d", kind, number)
	}
	return fmt.Sprintf("x%c%d_%s", kind, number, s.best)
}

// Spell returns the apgcode of a cycle, taken as one object.
func (p *Physics) Spell(c Cycle) string {
	s := Speller{Physics: p}
	for t, phase := range c.Phases {
		s.Add(phase, t)
	}
	return s.Code(len(c.Phases), len(c.Phases[0]), c.moves())
}
