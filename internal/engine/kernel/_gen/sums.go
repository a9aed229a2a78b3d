package main

// The routines for running sums. Each half of a word is a sum of its own.

const (
	sumBytes = 4
	// sumsPerMatch give one word of matches.
	sumsPerMatch = 64
	// sumVectors are worked on together, to spread the cost of a loop.
	sumVectors = 4
)

func addSums(r *routine) {
	to, a, b := r.pointerParam("to"), r.pointerParam("a"), r.pointerParam("b")
	r.each(r.intParam("size"), sumVectors*r.vectorBytes(), func(i scalar) {
		for v := range sumVectors {
			at := v * r.vectorBytes()
			r.store(to, i, at, r.pure(opAddHalves, 0, r.load(a, i, at), r.load(b, i, at)))
		}
	})
}

// combineTaps applies its operations in turn, round and round, to the rows at a list of 32-bit offsets.
func combineTaps(r *routine, ops ...opcode) {
	to, from, taps := r.pointerParam("to"), r.pointerParam("from"), r.pointerParam("taps")
	tapsSize, size := r.intParam("tapsSize"), r.intParam("size")
	some := r.load(to, 0, 0)
	zero, offset := r.pure(opSubHalves, 0, some, some), r.plus(0, 0)
	r.each(size, sumVectors*r.vectorBytes(), func(i scalar) {
		var totals [sumVectors]wire
		for v := range totals {
			totals[v] = r.variable(zero)
		}
		base := r.plus(from, i)
		r.each(tapsSize, 4*len(ops), func(tap scalar) {
			for n, op := range ops {
				r.emit(instruction{op: opLoadScalar, to: offset, at: address{taps, tap, 4 * n}})
				for v, total := range totals {
					r.update(total, op, total, r.load(base, offset, v*r.vectorBytes()))
				}
			}
		})
		for v, total := range totals {
			r.store(to, i, v*r.vectorBytes(), total)
		}
	})
}

// matchSums gives each of 32 sums in a row a bit of its own, from places, so that ORing them all gathers the bits.
func matchSums(r *routine) {
	matches, sums, bounds := r.pointerParam("matches"), r.pointerParam("sums"), r.pointerParam("bounds")
	places, masks, size := r.pointerParam("places"), r.pointerParam("mask"), r.intParam("size")
	least, most, low := r.load(bounds, 0, 0), r.load(bounds, 0, widestVector), r.load(masks, 0, 0)
	const halfBytes = sumsPerMatch / 2 * sumBytes
	word := r.plus(0, 0)
	r.each(size, 2*halfBytes, func(i scalar) {
		var halves [2]wire
		for at := 0; at < halfBytes; at += r.vectorBytes() {
			place := r.load(places, 0, at)
			for half, gathered := range halves {
				sum := r.load(sums, i, half*halfBytes+at)
				outside := r.pure(opSignHalves, 0, r.or(r.pure(opSubHalves, 0, sum, least), r.pure(opSubHalves, 0, most, sum)))
				if halves[half] = r.andNot(place, outside); at > 0 {
					halves[half] = r.or(gathered, halves[half])
				}
			}
		}
		first, second := r.or(halves[0], r.right(halves[0], 32)), r.or(halves[1], r.left(halves[1], 32))
		r.emit(instruction{op: opStoreAny, in: [3]wire{r.gate(choose, low, first, second)}, at: address{matches, word, 0}})
		r.set(word, word, 8)
	})
}
