package rule

import "math/bits"

// The weight of each cell in the index of a 3x3 block.
const (
	se = 1 << iota
	south
	sw
	east
	centre
	west
	ne
	north
	nw
	blocks // how many there are
)

// A table holds one bit for each block.
type table [blocks / 64]uint64

func tabulate(next func(block int) bool) (t table) {
	for block := range blocks {
		if next(block) {
			t[block/64] |= 1 << (block % 64)
		}
	}
	return t
}

func (t *table) at(block int) bool { return t[block/64]>>(block%64)&1 != 0 }

func (t table) xor(u table) table {
	for i := range t {
		t[i] ^= u[i]
	}
	return t
}

func lifeNext(block int) bool {
	n := moore.count(block)
	return n == 3 || n == 2 && block&centre != 0
}

func lifeTable() table { return tabulate(lifeNext) }

// A neighbourhood is the sum of the weights of the cells that a rule looks at.
type neighbourhood int

const (
	vonNeumann neighbourhood = north | west | east | south
	hexagonal  neighbourhood = vonNeumann | nw | se
	moore      neighbourhood = hexagonal | ne | sw
)

func (n neighbourhood) size() int { return bits.OnesCount(uint(n)) }

// count returns how many neighbours are alive in block.
func (n neighbourhood) count(block int) int { return bits.OnesCount(uint(block & int(n))) }

// suffix is the letter that names the neighbourhood after a B/S rule.
func (n neighbourhood) suffix() string {
	switch n {
	case vonNeumann:
		return "V"
	case hexagonal:
		return "H"
	default:
		return ""
	}
}

// gather packs the given cells of block into a number, the first in the highest bit.
func gather(block int, cells []int) (packed int) {
	for _, cell := range cells {
		packed <<= 1
		if block&cell != 0 {
			packed |= 1
		}
	}
	return packed
}
