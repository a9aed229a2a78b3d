package ash

import (
	"fmt"
	"image"
	"slices"

	"github.com/life/life/internal/objects/apgcode"
)

// A phase gets no apgcode if its box, with a border of one cell, holds more than
// MaxSpelledArea cells, or if its spelling is longer than maxSpelledLength.
const (
	MaxSpelledArea   = 40_000
	maxSpelledLength = 1280
	MaxSpelledCells  = 5 * maxSpelledLength // a character spells five cells at most
)

// A Speller finds the apgcode of an object, from its phases.
type Speller struct {
	Physics *Physics
	best    string

	turned []image.Point // these three are reused
	rows   []uint64
	body   []byte
}

// Add considers the phase at a generation. If the background flashes, odd
// generations do not count, so that a code always means cells on a dead background.
func (s *Speller) Add(phase Shape, generation int) {
	if generation%s.Physics.stride != 0 || len(phase) > MaxSpelledCells {
		return
	}
	s.turned = slices.Grow(s.turned[:0], len(phase))[:len(phase)]
	for _, o := range s.Physics.orientations {
		var box image.Rectangle // On a hexagonal lattice its area depends on the orientation.
		for i, c := range phase {
			c = o.apply(c)
			s.turned[i], box = c, box.Union(image.Rectangle{c, c.Add(image.Pt(1, 1))})
		}
		if box.Dx()+2 > s.Physics.method.spelledArea()/(box.Dy()+2) {
			continue
		}
		if s.encode(box); len(s.body) <= maxSpelledLength && (s.best == "" || apgcode.Less(string(s.body), s.best)) {
			s.best = string(s.body)
		}
	}
}

// encode sets body from the turned cells. If their box is narrow, packing them in rows spares a sort.
func (s *Speller) encode(box image.Rectangle) {
	if box.Dx() > 64 {
		s.body = []byte(apgcode.Encode(s.turned))
		return
	}
	s.rows = append(s.rows[:0], make([]uint64, box.Dy())...)
	for _, c := range s.turned {
		s.rows[c.Y-box.Min.Y] |= 1 << (c.X - box.Min.X)
	}
	s.body = apgcode.AppendRows(s.body[:0], s.rows)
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
