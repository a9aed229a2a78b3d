package sparse

import (
	"math/bits"
	"slices"

	"github.com/life/life/internal/engine/kernel"
)

// A Stepper applies a rule. It holds scratch memory, so each goroutine needs its own.
type Stepper struct {
	kernel *kernel.Stepper

	// The stack is dealt to the kernel a part at a time. These are that part's rows and their places.
	words  [kernel.ColumnWords]uint64
	places [kernel.ColumnWords]place

	fromWest, fromEast, rims, next []row
}

// NewStepper returns a stepper for a rule.
func NewStepper(r *kernel.Rule) *Stepper { return &Stepper{kernel: r.NewStepper()} }

// A Sighting collects the 3x3 blocks that occur in a pattern, apart from the empty one.
type Sighting struct {
	// Blocks is indexed by the three rows, top first, each with its leftmost cell in the lowest bit.
	Blocks [512]bool
	// These spare the work of looking around the dead cells, and around the live ones.
	SkipDead, SkipLive bool
}

// Step advances p in place, from a generation of the given parity, and returns the
// number of cells that changed. If seen is not nil, it gains the blocks that p had.
func (s *Stepper) Step(p *Pattern, parity int, seen *Sighting) (changes int) {
	s.next = s.next[:0]
	var tally tally
	// No row is in the column of this first place, so the stack starts with a whole gap.
	n, last := 1, place{column: -1 << (bits.UintSize - 2)}
	s.words[0] = 0
	for own, rims := p.rows, s.rimsOf(p.rows); len(own)+len(rims) > 0; {
		var r row
		switch {
		case len(rims) == 0 || len(own) > 0 && own[0].before(rims[0].place):
			r, own = own[0], own[1:]
		case len(own) > 0 && own[0].place == rims[0].place:
			r, own, rims = row{own[0].place, own[0].bits | rims[0].bits}, own[1:], rims[1:]
		default:
			r, rims = rims[0], rims[1:]
		}
		// Three rows are always written, and n then keeps as many as the gap needs, which spares a branch.
		gap := min(r.y-last.y-1, 2)
		if r.column != last.column {
			gap = 2
		}
		s.words[n], s.places[n] = 0, place{last.column, last.y + 1}
		s.words[n+1], s.places[n+1] = 0, place{r.column, r.y - 1}
		s.words[n+gap], s.places[n+gap] = r.bits, r.place
		if n, last = n+gap+1, r.place; n+3 > len(s.words) {
			s.stepStack(n, parity, seen, &tally)
			copy(s.words[:], s.words[n-2:n])
			n = copy(s.places[:], s.places[n-2:n])
		}
	}
	s.words[n], s.words[n+1], s.places[n] = 0, 0, place{last.column, last.y + 1}
	s.stepStack(n+2, parity, seen, &tally)
	p.rows, p.population, s.next = s.next, tally.population, p.rows
	return tally.changes
}

type tally struct{ population, changes int }

// rimsOf returns, for the rows beside those given, the bits outside ownBits.
func (s *Stepper) rimsOf(rows []row) []row {
	const leftmost, rightmost = 1 << 1, 1 << width
	s.fromWest, s.fromEast = s.fromWest[:0], s.fromEast[:0]
	for i := range rows {
		r := &rows[i]
		if r.bits&(leftmost|rightmost) == 0 {
			continue
		}
		if r.bits&leftmost != 0 {
			s.fromEast = append(s.fromEast, row{place{r.column - 1, r.y}, rightmost << 1})
		}
		if r.bits&rightmost != 0 {
			s.fromWest = append(s.fromWest, row{place{r.column + 1, r.y}, leftmost >> 1})
		}
	}
	s.rims = appendUnion(s.rims[:0], s.fromWest, s.fromEast)
	return s.rims
}

// stepStack steps the first n rows of the stack, and adds to s.next all but the first and the last.
func (s *Stepper) stepStack(n, parity int, seen *Sighting, total *tally) {
	if seen != nil {
		seen.add(s.words[:n])
	}
	copy(s.kernel.In[:], s.words[:n])
	stepped, old, places := s.kernel.Column(n, 1, parity)[:n-2], s.words[1:n-1], s.places[1:n-1]
	s.next = slices.Grow(s.next, n)
	next, kept, sum := s.next[:cap(s.next)], len(s.next), *total
	for i, word := range stepped {
		word &= ownBits
		next[kept] = row{places[i], word}
		cells := bits.OnesCount64(word)
		kept += (cells + 63) >> 6 // 1 unless the row is empty
		sum.population += cells
		sum.changes += bits.OnesCount64(word ^ old[i]&ownBits)
	}
	s.next, *total = next[:kept], sum
}

// add looks at the blocks whose centres lie in all but the first and the last of some rows.
func (s *Sighting) add(rows []uint64) {
	for i := 2; i < len(rows); i++ {
		above, middle, below := rows[i-2], rows[i-1], rows[i]
		centres := above | middle | below
		centres = (centres | centres<<1 | centres>>1) & ownBits
		if s.SkipDead {
			centres &= middle
		}
		if s.SkipLive {
			centres &^= middle
		}
		for ; centres != 0; centres &= centres - 1 {
			left := uint(bits.TrailingZeros64(centres)-1) % 64
			s.Blocks[above>>left&7<<6|middle>>left&7<<3|below>>left&7] = true
		}
	}
}
