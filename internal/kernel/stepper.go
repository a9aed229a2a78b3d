package kernel

import (
	"math"
	"unsafe"
)

// Slack is how many words past its nominal end a routine may read or write.
const Slack = 16

// RowMultiple is what [Stepper.Rows] rounds its number of rows up to.
const RowMultiple = 4

// rowsPerPass keeps the rows that neighbouring columns share in the first-level cache.
const rowsPerPass = 32

// wordsPerRun is what a program takes at once with all of AVX2's accumulators.
const wordsPerRun = 48

// ColumnWords is the most that [Stepper.Column] can step.
const ColumnWords = 128

// Stepper applies a rule. It holds scratch memory, so each goroutine needs its own.
type Stepper struct {
	// In is where the caller puts the rows for Column.
	In *[planeWords]uint64

	rule   *Rule
	planes []uint64
}

// NewStepper returns a stepper for the rule.
func (r *Rule) NewStepper() *Stepper {
	planes := 1
	if r.programs[0] != nil {
		planes = max(r.programs[0].planes, r.programs[1].planes)
	}
	words := Aligned(planes * planeWords)
	for i := 0; i < planeWords && planes > 1; i++ {
		words[onePlane*planeWords+i] = math.MaxUint64
	}
	return &Stepper{In: (*[planeWords]uint64)(words[cellPlane*planeWords:]), rule: r, planes: words}
}

// Aligned returns so many zero words, starting on a cache line.
func Aligned(words int) []uint64 {
	all := make([]uint64, words+7)
	skip := int(-uintptr(unsafe.Pointer(&all[0])) % 64 / 8)
	return all[skip : skip+words : skip+words]
}

// Column advances the first rows of In, one word each with bit 0 leftmost, from a generation of the given parity.
// The edges cannot be known, so each generation loses a row at the top and at the bottom,
// and spoils a bit at each side. It returns In, which now starts with what was row number generations.
func (s *Stepper) Column(rows, generations, parity int) *[planeWords]uint64 {
	if generations < 1 || rows <= 2*generations || rows > ColumnWords {
		panic("kernel: column out of range")
	}
	if first, second := s.rule.programs[parity&1], s.rule.programs[^parity&1]; first == nil {
		s.rule.lifeColumn(unsafe.Pointer(s.In), 8*rows, generations)
	} else {
		s.rule.ruleColumn(unsafe.Pointer(&s.planes[0]), unsafe.Pointer(&first.column[0]), unsafe.Pointer(&second.column[0]), 8*rows, generations, first.neighbours|second.neighbours)
	}
	return s.In
}

// RowsSpace returns the words that [Stepper.Rows] needs in each buffer, from the row above the first.
func RowsSpace(pitch, rows int) int { return (rows+RowMultiple+1)*pitch + 2*Slack }

// Rows advances dealt rows by one generation: rows in which the west and east
// neighbours of a bit are the same bit of the words before and after it. In both buffers,
// the row above the first starts at index top and rows are pitch words apart. The word before
// a row and the one after its width are read. Besides the rows asked for, it may write
// rubbish in the gaps between them, and for RowMultiple rows and Slack words after them.
func (s *Stepper) Rows(to, from []uint64, top, pitch, width, rows, parity int) {
	end := top + RowsSpace(pitch, rows)
	if top < 1 || width > pitch || end > len(from) || end > len(to) {
		panic("kernel: rows out of range")
	}
	p := s.rule.programs[parity&1]
	if p == nil {
		for y := 0; y < rows; y += rowsPerPass {
			at := top + y*pitch
			s.rule.lifeRows(unsafe.Pointer(&from[at]), unsafe.Pointer(&to[at+pitch]), 8*pitch, 8*width, 8*pitch*min(rows-y, rowsPerPass))
		}
		return
	}
	for at, stop := top, top+rows*pitch; at < stop; at += wordsPerRun {
		s.rule.ruleRows(unsafe.Pointer(&from[at]), unsafe.Pointer(&to[at+pitch]), unsafe.Pointer(&s.planes[0]), unsafe.Pointer(&p.rows[0]),
			8*pitch, 8*min(stop-at, wordsPerRun), p.neighbours)
	}
}
