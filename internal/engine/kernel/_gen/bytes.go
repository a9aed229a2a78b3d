package main

// The routines for cells and sums of a byte each. No addition carries from one byte
// to the next, so a word serves as eight of them. A truth is the top bit of its byte.

// byteMasks are the vectors of kernel.byteMasks.
type byteMasks struct {
	*routine
	ones, low, top wire // 0x01, 0x7f and 0x80 in each byte
}

func (r *routine) loadByteMasks(masks scalar) byteMasks {
	return byteMasks{r, r.load(masks, 0, 0), r.load(masks, 0, widestVector), r.load(masks, 0, 2*widestVector)}
}

func (m byteMasks) sum(a, b wire) wire { return m.pure(opAddHalves, 0, a, b) }

func (m byteMasks) nonzero(a wire) wire { return m.or(m.sum(m.and(a, m.low), m.low), a) }

// fill returns all ones in each byte that has its top bit, given no other bits.
func (m byteMasks) fill(top wire) wire {
	return m.or(m.pure(opSubHalves, 0, top, m.right(top, 7)), top)
}

func markAlive(r *routine) {
	to, cells, masks, size := r.pointerParam("to"), r.pointerParam("cells"), r.pointerParam("masks"), r.intParam("size")
	m := r.loadByteMasks(masks)
	r.each(size, r.vectorBytes(), func(i scalar) {
		r.store(to, i, 0, r.andNot(m.ones, r.right(m.nonzero(r.xor(r.load(cells, i, 0), m.ones)), 7)))
	})
}

// stepBytes reads the vectors of a kernel.ByteRule. A sum is past a threshold if adding the rest of 255 to it would carry.
func stepBytes(r *routine) {
	to, cells, sums, masks := r.pointerParam("to"), r.pointerParam("cells"), r.pointerParam("sums"), r.pointerParam("masks")
	rule, thresholdsSize, size := r.pointerParam("rule"), r.intParam("thresholdsSize"), r.intParam("size")
	states := r.intParam("states")
	m, last, survivesAlone := r.loadByteMasks(masks), r.load(rule, 0, 0), r.load(rule, 0, widestVector)
	step := func(next func(state, notAlive, lives wire) wire) func() {
		return func() {
			r.each(size, r.vectorBytes(), func(i scalar) {
				state, sum := r.load(cells, i, 0), r.load(sums, i, 0)
				notAlive, sumLow := m.nonzero(r.xor(state, m.ones)), r.and(sum, m.low)
				alive := m.fill(r.andNot(m.top, notAlive))
				lives := r.variable(r.and(alive, survivesAlone))
				r.each(thresholdsSize, 2*widestVector, func(at scalar) {
					rest := r.gate(choose, alive, r.load(rule, at, 3*widestVector), r.load(rule, at, 2*widestVector))
					r.update(lives, opXor, lives, r.gate(majority, sum, rest, m.sum(sumLow, r.and(rest, m.low))))
				})
				r.store(to, i, 0, next(state, notAlive, r.and(lives, m.top)))
			})
		}
	}
	r.ifLess(states, 3, step(func(_, _, lives wire) wire { return r.right(lives, 7) }), step(func(state, notAlive, lives wire) wire {
		occupied := m.nonzero(state)
		becomesAlive := r.andNot(lives, r.and(occupied, notAlive))
		ages := m.fill(r.andNot(r.and(r.and(occupied, m.top), m.nonzero(r.xor(state, last))), becomesAlive))
		return r.or(m.sum(r.and(state, ages), r.and(m.ones, ages)), r.right(becomesAlive, 7))
	}))
}

// copyRows goes down each column of vectors. The mask keeps the last one from writing past the width.
func copyRows(r *routine) {
	to, from, masks, changes := r.pointerParam("to"), r.pointerParam("from"), r.pointerParam("mask"), r.pointerParam("changes")
	toPitch, fromPitch, width, size := r.intParam("toPitch"), r.intParam("fromPitch"), r.intParam("width"), r.intParam("size")
	r.each(width, r.vectorBytes(), func(x scalar) {
		target, source, at := r.plus(to, x), r.plus(from, x), r.plus(0, 0)
		mask := r.load(masks, x, 0)
		changed := r.variable(r.xor(mask, mask))
		r.loop(size, func(y scalar) {
			old := r.load(target, y, 0)
			differ := r.and(r.xor(old, r.load(source, at, 0)), mask)
			r.store(target, y, 0, r.xor(old, differ))
			r.update(changed, opOr, changed, differ)
			r.add(y, toPitch)
			r.add(at, fromPitch)
		})
		r.store(changes, x, 0, changed)
	})
}
