package kernel

import "unsafe"

// SumsPerWord is how many sums give a word of matches. Every row of sums is a multiple of it long.
const SumsPerWord = 64

// AddSums sets to[i] to a[i] + b[i].
func (k *Kernel) AddSums(to, a, b []int32) {
	k.addSums(sumsAt(to, len(to)), sumsAt(a, len(to)), sumsAt(b, len(to)), 4*len(to))
}

// sumsAt returns the address of a row, having checked that it has so many sums.
func sumsAt(row []int32, sums int) unsafe.Pointer {
	if sums%SumsPerWord != 0 || sums > len(row) {
		panic("kernel: sums out of range")
	}
	return unsafe.Pointer(&row[0])
}

// Pair is where a row to add and a row to subtract start, in bytes.
type Pair [2]uint32

// PairOf returns the pair of the rows that start at two indices.
func PairOf(add, subtract int) Pair { return Pair{4 * uint32(add), 4 * uint32(subtract)} }

// AddDifferences sets to[i] to the total of from[add+i] - from[subtract+i] over one or more pairs.
// The row to may be one of those that are read.
func (k *Kernel) AddDifferences(to, from []int32, pairs []Pair) {
	var last uint32
	for _, p := range pairs {
		last = max(last, p[0], p[1])
	}
	sumsAt(from[last/4:], len(to))
	k.addDifferences(unsafe.Pointer(&to[0]), unsafe.Pointer(&from[0]), unsafe.Pointer(&pairs[0]), 8*len(pairs), 4*len(to))
}

// Interval is the least and the greatest of some sums, each across a vector.
type Interval [2][16]int32

// NewInterval returns the interval with both these ends. No sum may be 2^31 or more away from either.
func NewInterval(least, most int32) *Interval {
	var in Interval
	for lane := range in[0] {
		in[0][lane], in[1][lane] = least, most
	}
	return &in
}

// places is the bit that each of 32 sums in a row has among the matches.
var places = func() (bits [32]uint32) {
	for i := range bits {
		bits[i] = 1 << i
	}
	return bits
}()

// MatchSums sets bit i%64 of matches[i/64] to whether sums[i] lies in an interval.
func (k *Kernel) MatchSums(matches []uint64, sums []int32, in *Interval) {
	count := len(matches) * SumsPerWord
	k.matchSums(unsafe.Pointer(&matches[0]), sumsAt(sums, count), unsafe.Pointer(in), unsafe.Pointer(&places), unsafe.Pointer(&halfMask), 4*count)
}

// The portable kernel keeps two sums in a word, and works on them with these.

func addHalves(a, b uint64) uint64 { return (a+b)&lowHalf | (a&^lowHalf + b&^lowHalf) }
func subHalves(a, b uint64) uint64 { return (a-b)&lowHalf | (a&^lowHalf - b&^lowHalf) }
func signHalves(a uint64) uint64   { return a >> 31 & (1<<32 | 1) * lowHalf }
