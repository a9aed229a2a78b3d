package hashlife

import "sync/atomic"

// claimLevel is the lowest level at which threads keep off each other's squares.
// Below it, doing a square twice costs less than the claim.
const claimLevel = baseLevel + 2

// solve replaces each key, all of one level, with its result. If the run stops first, some are rubbish.
//
// Threads share the work without any queue. All start at the root. Each claims
// the squares that nobody else is working on, and when there are only claimed
// ones left it goes down into those, where it finds unclaimed squares again.
func (w *worker) solve(keys []ref, level int) {
	nodes := w.nodes.items.Items
	var own [9]ref
	open := 0 // a bit for each key without a result
	for i, key := range keys {
		own[i] = key
		if state := atomic.LoadUint32(&nodes[key].state); state >= known {
			keys[i] = ref(state - known)
		} else {
			open |= 1 << i
		}
	}
	if open == 0 {
		return
	}
	if w.shared && level >= claimLevel {
		for n := range keys {
			i := (n + w.number*(len(keys)+1)/2) % len(keys)
			state := &nodes[own[i]].state
			if open>>i&1 != 0 && !w.stopped && atomic.LoadUint32(state) == unknown && atomic.CompareAndSwapUint32(state, unknown, claimed) {
				if w.work(own[i], level); w.stopped {
					atomic.CompareAndSwapUint32(state, claimed, unknown)
				}
			}
		}
	}
	for i := range keys {
		if open>>i&1 == 0 {
			continue
		}
		if state := atomic.LoadUint32(&nodes[own[i]].state); state >= known {
			keys[i] = ref(state - known)
		} else if !w.stopped {
			keys[i] = w.work(own[i], level)
		}
	}
	if w.stopped {
		w.pending = append(w.pending, own[:len(keys)]...)
	}
}

// work finds the result for a key, and records it.
func (w *worker) work(key ref, level int) (result ref) {
	if w.countdown--; w.countdown < 0 {
		w.poll()
	}
	n := w.node(key)
	switch {
	case n.quad[1] == shortStep:
		result = w.shortResult(&w.node(n.quad[0]).quad, level, int(n.quad[2]), int(n.quad[3]))
	case level == baseLevel:
		result = w.centre(&n.quad, 1<<firstJump, 0)
	default:
		result = w.fullResult(&n.quad, level)
	}
	switch {
	case w.stopped:
	case w.shared:
		atomic.StoreUint32(&n.state, known+uint32(result))
	default:
		n.state = known + uint32(result)
	}
	return result
}

// centre returns the middle of four leaves after some generations.
func (w *worker) centre(q *quad, generations, parity int) ref {
	w.stepper.Spread(w.leaf(q[0]), w.leaf(q[1]), w.leaf(q[2]), w.leaf(q[3]))
	w.stepper.Centre(&w.scratch, generations, parity)
	return w.internLeaf(&w.scratch)
}

// between returns the five squares that straddle the children of q: north, west, middle, east and south.
func (w *worker) between(q *quad) [5]quad {
	nw, ne, sw, se := &w.node(q[0]).quad, &w.node(q[1]).quad, &w.node(q[2]).quad, &w.node(q[3]).quad
	return [5]quad{
		{nw[1], ne[0], nw[3], ne[2]},
		{nw[2], nw[3], sw[0], sw[1]},
		{nw[3], ne[2], sw[1], se[0]},
		{ne[2], ne[3], se[0], se[1]},
		{sw[1], se[0], sw[3], se[2]},
	}
}

// corners returns the four 2x2 parts of 3x3 squares.
func corners(r *[9]ref) [4]quad {
	return [4]quad{{r[0], r[1], r[3], r[4]}, {r[1], r[2], r[4], r[5]}, {r[3], r[4], r[6], r[7]}, {r[4], r[5], r[7], r[8]}}
}

// fullResult returns the middle of a square after 2^(level-2) generations.
func (w *worker) fullResult(q *quad, level int) ref {
	var m [5]ref
	straddling := w.between(q)
	w.joinAll(m[:], straddling[:])
	first := [9]ref{q[0], m[0], q[1], m[1], m[2], m[3], q[2], m[4], q[3]}
	var second quad
	if w.solve(first[:], level-1); !w.stopped {
		parts := corners(&first)
		w.joinAll(second[:], parts[:])
		w.solve(second[:], level-1)
	}
	if !w.stopped {
		if result := w.join(second); !w.stopped {
			return result
		}
	}
	w.pending = append(append(w.pending, q[:]...), m[:]...)
	return 0
}

// shortResult returns the middle of a square after 2^jump generations, where jump < level-2.
// It is fullResult with no time passing in the first half.
func (w *worker) shortResult(q *quad, level, jump, parity int) ref {
	if level == baseLevel {
		return w.centre(q, 1<<jump, parity)
	}
	m := w.between(q)
	nine := [9]quad{w.node(q[0]).quad, m[0], w.node(q[1]).quad, m[1], m[2], m[3], w.node(q[2]).quad, m[4], w.node(q[3]).quad}
	var middles [9]ref
	if level-1 == baseLevel {
		for i := range nine {
			if !nine[i].empty() {
				middles[i] = w.centre(&nine[i], 0, 0)
			}
		}
	} else {
		for i := range nine {
			nine[i] = w.inner(&nine[i])
		}
		w.joinAll(middles[:], nine[:])
	}
	var four quad
	parts := corners(&middles)
	w.joinAll(four[:], parts[:])
	w.advance(four[:], level-1, jump, parity)
	if w.stopped {
		return 0
	}
	return w.join(four)
}

// inner returns the middle four grandchildren of a square.
func (w *worker) inner(q *quad) quad {
	return quad{w.node(q[0]).quad[3], w.node(q[1]).quad[2], w.node(q[2]).quad[1], w.node(q[3]).quad[0]}
}

// advance replaces up to four squares with their middles after 2^jump generations.
func (w *worker) advance(squares []ref, level, jump, parity int) {
	if jump < level-2 {
		var keys [4]quad
		for i, square := range squares {
			if square != 0 {
				keys[i] = quad{square, shortStep, ref(jump), ref(parity)}
			}
		}
		w.joinAll(squares, keys[:len(squares)])
	}
	w.solve(squares, level)
}
