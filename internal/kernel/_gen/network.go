package main

// A generation as a network of logic gates. Each wire carries one bit for
// every cell in a vector, so one gate works on 64 to 512 cells at once.
//
// The 3x3 block is cut into three lines of three cells: rows or columns,
// whichever the routine finds cheaper. Each line is summed once, and serves
// the three blocks that hold it:
//
//	a b c  ->  ones + 2*twos           the line before
//	d . e  ->  sideOnes + 2*sideTwos   the cell's own line, without the cell
//	f g h  ->  ones + 2*twos           the line after
//
// Two more adders give the neighbour count as odd + 2*(carry + pair) + 4*quad.
// With the line's own sum, Life takes 10 gates of three inputs, or 19 of two.

// logic is the two-input gates.
type logic interface {
	and(a, b wire) wire
	andNot(a, b wire) wire // a and not b
	or(a, b wire) wire
	xor(a, b wire) wire
}

// gate is a function of three wires. AVX-512 has one instruction for any such
// function; elsewhere it is spelled out, and repeated parts are shared.
type gate func(l logic, a, b, c wire) wire

func parity(l logic, a, b, c wire) wire   { return l.xor(l.xor(a, b), c) }
func majority(l logic, a, b, c wire) wire { return l.or(l.and(a, b), l.and(l.xor(a, b), c)) }
func anyOf(l logic, a, b, c wire) wire    { return l.or(l.or(a, b), c) }

// choose gives yes where selector is set, and no elsewhere.
func choose(l logic, selector, yes, no wire) wire { return l.xor(no, l.and(selector, l.xor(yes, no))) }

// truthTable runs a gate on all eight inputs at once.
func truthTable(g gate) uint8 { return uint8(g(bitLogic{}, 0xf0, 0xcc, 0xaa)) }

// bitLogic takes a wire for its bits.
type bitLogic struct{}

func (bitLogic) and(a, b wire) wire    { return a & b }
func (bitLogic) andNot(a, b wire) wire { return a &^ b }
func (bitLogic) or(a, b wire) wire     { return a | b }
func (bitLogic) xor(a, b wire) wire    { return a ^ b }

// sum is the number ones + 2*twos.
type sum struct{ ones, twos wire }

func (r *routine) add3(a, b, c wire) sum {
	return sum{r.gate(parity, a, b, c), r.gate(majority, a, b, c)}
}

// line is three cells in a line: the middle one, the sum of the outer two, and the sum of all.
type line struct {
	cell       wire
	sides, all sum
}

func (r *routine) line(before, cell, after wire) line {
	return line{cell, sum{r.xor(before, after), r.and(before, after)}, r.add3(before, after, cell)}
}

// count is the number of live neighbours, odd + 2*(carry + pair) + 4*quad.
type count struct{ odd, carry, pair, quad wire }

func (r *routine) count(before sum, own line, after sum) count {
	low := r.add3(before.ones, own.sides.ones, after.ones)
	high := r.add3(before.twos, own.sides.twos, after.twos)
	return count{low.ones, low.twos, high.ones, high.twos}
}

// life gives the cell's next state under B3/S23: the count is 2 or 3, and odd unless the cell lives.
func (r *routine) life(n count, cell wire) wire {
	twoOrThree := r.gate(func(l logic, carry, pair, quad wire) wire {
		return l.andNot(l.xor(carry, pair), quad)
	}, n.carry, n.pair, n.quad)
	return r.gate(func(l logic, odd, cell, twoOrThree wire) wire {
		return l.and(l.or(odd, cell), twoOrThree)
	}, n.odd, cell, twoOrThree)
}

// binary gives the count's bits, lowest first.
func (r *routine) binary(n count) [4]wire {
	fours := r.gate(func(l logic, a, b, quad wire) wire { return l.xor(l.and(a, b), quad) }, n.carry, n.pair, n.quad)
	eights := r.gate(func(l logic, a, b, quad wire) wire { return l.and(l.and(a, b), quad) }, n.carry, n.pair, n.quad)
	return [4]wire{n.odd, r.xor(n.carry, n.pair), fours, eights}
}
