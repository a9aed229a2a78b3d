package ash

import (
	"image"
	"slices"
)

// Islands do not touch, so they can affect each other only at a dead cell that
// borders several of them. Together they leave it dead; some of them without
// the rest might give it birth. Splitting is therefore a colouring problem:
// share the islands among groups so that no group causes a birth at any such
// cell, in any generation.
//
//	o o . .      The table's middle cells would give birth at each x.
//	o o . .      The block crowds those births out, so the two are
//	. x x .      one object.
//	o o o o
//	o . . o

const (
	// maxGroups is enough for Life, by the four colour theorem.
	maxGroups = 4
	// maxColourings bounds one search, which is exponential at worst. A cluster
	// that uses it up is left whole.
	maxColourings = 1 << 20
)

// A contact is a dead cell, in one generation, that borders several islands.
type contact struct {
	parity  int
	n       int
	islands [4]int // ascending; a ring of eight cells has room for four that do not touch
	blocks  [4]int // the neighbours that each island provides
}

// split returns the first phase of each object in a cycle.
func (p *Physics) split(c Cycle) []Shape {
	labels, n := p.islands(c)
	if n == 1 {
		return c.Phases[:1]
	}
	s := splitter{Physics: p, contacts: make([][]contact, n), group: make([]int, n)}
	s.findContacts(c, labels)
	all := make([]int, n)
	for i := range all {
		all[i], s.group[i] = i, unplaced
	}
	var parts []Shape
	partOf := make([]int, n)
	for i, islands := range s.divide(nil, all) {
		parts = append(parts, nil)
		for _, island := range islands {
			partOf[island] = i
		}
	}
	for i, cell := range c.Phases[0] {
		part := &parts[partOf[labels[0][i]]]
		*part = append(*part, cell)
	}
	return parts
}

// islands returns the island of each cell of each phase. If the cycle stands
// still, an island is a connected part of its envelope. A ship sweeps over its
// own path, so there cells are joined only to their parents and their neighbours.
func (p *Physics) islands(c Cycle) (labels [][]int, n int) {
	var flat []int
	if c.moves() {
		flat, n = p.movingIslands(c)
	} else {
		var envelope Shape
		for _, phase := range c.Phases {
			envelope = envelope.Union(phase)
		}
		sets := newSets(len(envelope))
		for i, cell := range envelope {
			for _, d := range p.neighbourhood {
				if j, ok := envelope.Index(cell.Add(d)); ok {
					sets.join(i, j)
				}
			}
		}
		var ofEnvelope []int
		ofEnvelope, n = sets.labels()
		for _, phase := range c.Phases {
			for _, cell := range phase {
				i, _ := envelope.Index(cell)
				flat = append(flat, ofEnvelope[i])
			}
		}
	}
	for _, phase := range c.Phases {
		labels, flat = append(labels, flat[:len(phase)]), flat[len(phase):]
	}
	return labels, n
}

func (p *Physics) movingIslands(c Cycle) (labels []int, n int) {
	starts := []int{0}
	for t, phase := range c.Phases {
		starts = append(starts, starts[t]+len(phase))
	}
	sets := newSets(starts[len(c.Phases)])
	for t, phase := range c.Phases {
		next, back := t+1, image.Point{}
		if next == len(c.Phases) {
			next, back = 0, c.Shift
		}
		for i, cell := range phase {
			for _, d := range p.neighbourhood {
				if j, ok := phase.Index(cell.Add(d)); ok {
					sets.join(starts[t]+i, starts[t]+j)
				}
				if j, ok := c.Phases[next].Index(cell.Add(d).Sub(back)); ok && p.isParent(cell, cell.Add(d), phase, t) {
					sets.join(starts[t]+i, starts[next]+j)
				}
			}
		}
	}
	return sets.labels()
}

// isParent reports whether a live cell of a phase has a part in the life of a
// neighbour in the next. It has none if the only other cell around the child is
// out of its reach, and it would cause no birth alone: that is a ship at the
// speed of light passing by, which must be cut alike whether or not the two
// came in one cluster.
func (p *Physics) isParent(cell, child image.Point, phase Shape, generation int) bool {
	block := 0
	for _, d := range p.neighbourhood {
		if _, alive := phase.Index(child.Add(d)); alive {
			block |= weight(d)
		}
	}
	return !p.outOfReach(block) || p.tables[generation&1][weight(cell.Sub(child))]
}

// outOfReach reports whether a 3x3 block holds just two cells, which cannot affect each other.
func (p *Physics) outOfReach(block int) bool {
	return p.method >= Method2 && !p.JoinsCorners() &&
		slices.ContainsFunc(oppositeCorners[:], func(pair [2]int) bool { return block == pair[0]|pair[1] })
}

type splitter struct {
	*Physics
	contacts [][]contact // by island
	group    []int       // by island; unplaced outside a search
	tries    int
}

const unplaced = -1

func (s *splitter) findContacts(c Cycle, labels [][]int) {
	seen := map[contact]bool{}
	var centres Shape
	for t, phase := range c.Phases {
		// A contact is a neighbour of two cells of different islands.
		centres = centres[:0]
		phase.eachPair(twoApart, func(i, j int) {
			if labels[t][i] == labels[t][j] {
				return
			}
			for _, d := range s.neighbourhood {
				if gap := phase[i].Add(d).Sub(phase[j]); max(gap.X, -gap.X, gap.Y, -gap.Y) <= 1 {
					centres = append(centres, phase[i].Add(d))
				}
			}
		})
		for _, centre := range NewShape(centres) {
			k := s.contactAt(centre, phase, labels[t])
			k.parity = t % s.stride
			if k.n < 2 || seen[k] || k.n == 2 && s.outOfReach(k.blocks[0]|k.blocks[1]) {
				continue
			}
			seen[k] = true
			for _, island := range k.islands[:k.n] {
				s.contacts[island] = append(s.contacts[island], k)
			}
		}
	}
}

func (p *Physics) contactAt(centre image.Point, phase Shape, labels []int) (k contact) {
	for _, d := range p.neighbourhood {
		i, alive := phase.Index(centre.Add(d))
		if !alive {
			continue
		}
		at, present := slices.BinarySearch(k.islands[:k.n], labels[i])
		if !present {
			copy(k.islands[at+1:], k.islands[at:])
			copy(k.blocks[at+1:], k.blocks[at:])
			k.islands[at], k.blocks[at] = labels[i], 0
			k.n++
		}
		k.blocks[at] |= weight(d)
	}
	return k
}

// divide appends the objects that a set of islands splits into. The set must be stable alone.
func (s *splitter) divide(objects [][]int, islands []int) [][]int {
	units := s.tie(islands)
	for groups := 2; groups <= min(maxGroups, len(units)); groups++ {
		s.tries = 0
		if !s.colour(units, islands, 0, groups) {
			continue
		}
		parts := make([][]int, groups)
		for _, island := range islands {
			parts[s.group[island]] = append(parts[s.group[island]], island)
			s.group[island] = unplaced
		}
		for _, part := range parts {
			if len(part) > 0 {
				objects = s.divide(objects, part)
			}
		}
		return objects
	}
	return append(objects, islands)
}

// tie gathers an ascending set of islands into units that must stay together:
// where just two meet, and one of them alone would cause a birth.
func (s *splitter) tie(islands []int) [][]int {
	sets := newSets(len(islands))
	for i, island := range islands {
		for _, k := range s.contacts[island] {
			own, other, others := 0, 0, 0
			for j, neighbour := range k.islands[:k.n] {
				if neighbour == island {
					own = k.blocks[j]
				} else if at, ok := slices.BinarySearch(islands, neighbour); ok {
					other, others = at, others+1
				}
			}
			if others == 1 && s.tables[k.parity][own] {
				sets.join(i, other)
			}
		}
	}
	labels, n := sets.labels()
	units := make([][]int, n)
	for i, island := range islands {
		units[labels[i]] = append(units[labels[i]], island)
	}
	return units
}

// colour places the remaining units in groups, of which used are in use, so that
// in the end at least two are. If it fails, it leaves those units unplaced.
func (s *splitter) colour(units [][]int, islands []int, used, groups int) bool {
	if len(units) == 0 {
		return used > 1
	}
	// A new group is tried first, which tends to halve a big cluster rather than peel it.
	for group := min(used, groups-1); group >= 0 && s.tries < maxColourings; group-- {
		s.tries++
		s.place(units[0], group)
		if s.stable(units[0], islands) && s.colour(units[1:], islands, max(used, group+1), groups) {
			return true
		}
	}
	s.place(units[0], unplaced)
	return false
}

func (s *splitter) place(unit []int, group int) {
	for _, island := range unit {
		s.group[island] = group
	}
}

// stable reports whether no group causes a birth beside a unit. It passes over
// a contact while one of the islands being shared out is still to be placed there.
func (s *splitter) stable(unit, islands []int) bool {
	for _, island := range unit {
	contacts:
		for _, k := range s.contacts[island] {
			var blocks [maxGroups]int
			for j, neighbour := range k.islands[:k.n] {
				if group := s.group[neighbour]; group != unplaced {
					blocks[group] |= k.blocks[j]
				} else if _, pending := slices.BinarySearch(islands, neighbour); pending {
					continue contacts
				}
			}
			for _, block := range blocks {
				if s.tables[k.parity][block] {
					return false
				}
			}
		}
	}
	return true
}
