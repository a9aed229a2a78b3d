package kernel

import (
	"math"
	"unsafe"
)

// Slack is how many words past its nominal end a routine may read or write.
const Slack = 8

// RowMultiple is what [Stepper.Rows] rounds its number of rows up to.
const RowMultiple = 4

// rowsPerPass keeps the rows that neighbouring columns share in the first-level cache.
const rowsPerPass = 32

// ColumnWords is the most that [Stepper.Column] can step.
const ColumnWords = planeWords

// Stepper applies a rule. It holds scratch memory, so each goroutine needs its own.
type Stepper struct {
	// In is where the caller puts the rows for Column.
	In *[ColumnWords + Slack]uint64

	rule   *Rule
	spare  *[ColumnWords + Slack]uint64
	planes []uint64
}

// NewStepper returns a stepper for the rule.
func (r *Rule) NewStepper() *Stepper {
	const buffer = ColumnWords + Slack
	planes := 0
	for _, d := range r.diagrams {
		if d != nil {
			planes = max(planes, d.planes)
		}
	}
	words := Aligned(2*buffer + planes*planeWords)
	s := &Stepper{In: (*[buffer]uint64)(words), rule: r, spare: (*[buffer]uint64)(words[buffer:]), planes: words[2*buffer:]}
	if planes > 0 {
		for i := range planeWords {
			s.planes[onePlane*planeWords+i] = math.MaxUint64
		}
	}
	return s
}

// Aligned returns so many zero words, starting on a cache line.
func Aligned(words int) []uint64 {
	all := make([]uint64, words+7)
	skip := int(-uintptr(unsafe.Pointer(&all[0])) % 64 / 8)
	return all[skip : skip+words : skip+words]
}

// Column advances the first rows of In, one word each, from a generation of the given parity.
// The edges cannot be known, so each generation loses a row at the top and at the bottom,
// and spoils a bit at each side. The result starts with what was row number generations.
// It stays valid until the next call, and In is overwritten.
func (s *Stepper) Column(rows, generations, parity int) *[ColumnWords + Slack]uint64 {
	return s.column(8, rows, generations, parity)
}

func (s *Stepper) column(pitch, rows, generations, parity int) *[ColumnWords + Slack]uint64 {
	k, from, to, size := s.rule.Kernel, s.In, s.spare, rows*pitch
	if generations < 1 || rows <= 2*generations || size > 8*ColumnWords {
		panic("kernel: column out of range")
	}
	if s.rule.diagrams[0] == nil {
		k.lifeColumn(unsafe.Pointer(from), unsafe.Pointer(to), pitch, size, generations)
		if generations&1 != 0 {
			return to
		}
		return from
	}
	for g := range generations {
		d := s.rule.diagrams[(parity+g)&1]
		size -= 2 * pitch
		if d.totalistic {
			k.columnCounts(unsafe.Pointer(from), unsafe.Pointer(&s.planes[0]), pitch, size)
		} else {
			k.columnPlanes(unsafe.Pointer(from), unsafe.Pointer(&s.planes[0]), pitch, size)
		}
		s.decide(d, &to[0], size)
		from, to = to, from
	}
	return from
}

func (s *Stepper) decide(d *diagram, to *uint64, size int) {
	last := (len(d.steps) - 1) * int(unsafe.Sizeof(step{}))
	s.rule.decide(unsafe.Pointer(&d.steps[0]), unsafe.Pointer(&s.planes[0]), unsafe.Pointer(to), last, size)
}

// RowsSpace returns the words that [Stepper.Rows] needs in each buffer, from the row above the first.
func RowsSpace(pitch, rows int) int { return (rows+RowMultiple+1)*pitch + 2*Slack }

// Rows advances long rows by one generation. In both buffers, the row above the first
// starts at index top and rows are pitch words apart. The word before a row and the
// one after its width are read as its neighbours. Besides the rows asked for, it may
// write rubbish in the gaps between them and in the next RowMultiple rows.
func (s *Stepper) Rows(to, from []uint64, top, pitch, width, rows, parity int) {
	end := top + RowsSpace(pitch, rows)
	if top < 1 || width > pitch || end > len(from) || end > len(to) {
		panic("kernel: rows out of range")
	}
	d := s.rule.diagrams[parity&1]
	if d == nil {
		for y := 0; y < rows; y += rowsPerPass {
			at := top + y*pitch
			s.rule.lifeRows(unsafe.Pointer(&from[at]), unsafe.Pointer(&to[at+pitch]), 8*pitch, 8*width, 8*pitch*min(rows-y, rowsPerPass))
		}
		return
	}
	for at, stop := top, top+rows*pitch; at < stop; at += planeWords {
		size := 8 * min(stop-at, planeWords)
		s.rule.rowPlanes(unsafe.Pointer(&from[at]), unsafe.Pointer(&s.planes[0]), 8*pitch, size)
		s.decide(d, &to[at+pitch], size)
	}
}
