package sparse

import "math/bits"

// A Sighting collects what happens in some steps.
type Sighting struct {
	Changes int // how many times a cell was born or died
	// Blocks says which 3x3 blocks occurred, apart from the empty one. It is indexed
	// by the three rows, top first, each with its leftmost cell in the lowest bit.
	Blocks [512]bool
	// These spare the work of looking around the dead cells, and around the live ones.
	SkipDead, SkipLive bool
}

// add looks at all but the first and the last of some rows, and at what they became.
func (s *Sighting) add(rows, stepped []uint64) {
	changes := 0
	for i, word := range stepped {
		changes += bits.OnesCount64((word ^ rows[i+1]) & ownBits)
	}
	if s.Changes += changes; s.SkipDead && s.SkipLive {
		return
	}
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
