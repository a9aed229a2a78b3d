package main

// The routines of a kernel. Their contracts are at the fields of kernel.routines. Sizes are in bytes.

// These repeat constants of package kernel, whose tests fail if they differ.
const (
	planeBytes = 512 // one signal of a decision diagram
	stepBytes  = 64  // what a loop over planes takes at a time
	rowUnroll  = 4
	tileWidth  = 48
	bandBytes  = 64
	leafBytes  = 128

	cellPlane      = 2
	countPlane     = 3
	neighbourPlane = 7
)

var routines = []struct {
	name  string
	build func(*routine)
}{
	{"lifeColumn", lifeColumn},
	{"lifeRows", lifeRows},
	{"columnCounts", func(r *routine) { columnPlanes(r, false) }},
	{"columnPlanes", func(r *routine) { columnPlanes(r, true) }},
	{"rowPlanes", rowPlanes},
	{"decide", decide},
	{"gatherTile", gatherTile},
	{"settleTile", settleTile},
	{"spreadLeaves", spreadLeaves},
	{"centreLeaf", centreLeaf},
}

func (r *routine) vectorBytes() int { return 8 * r.target.lanes }

// columnCount sums vertically, by loading three rows, and then sideways, by shifting the sums.
func (r *routine) columnCount(above, cell, below wire) count {
	own := r.line(above, cell, below)
	west := sum{r.left(own.all.ones, 1), r.left(own.all.twos, 1)}
	east := sum{r.right(own.all.ones, 1), r.right(own.all.twos, 1)}
	return r.count(west, own, east)
}

func lifeColumn(r *routine) {
	from, to := r.pointerParam("from"), r.pointerParam("to")
	pitch, size, generations := r.intParam("pitch"), r.intParam("size"), r.intParam("generations")
	r.each(generations, 1, func(scalar) {
		r.sub(size, pitch)
		r.sub(size, pitch)
		middle := r.plus(from, pitch)
		below := r.plus(middle, pitch)
		r.each(size, r.vectorBytes(), func(i scalar) {
			cell := r.load(middle, i, 0)
			r.store(to, i, 0, r.life(r.columnCount(r.load(from, i, 0), cell, r.load(below, i, 0)), cell))
		})
		spare := r.plus(from, 0)
		r.set(from, to, 0)
		r.set(to, spare, 0)
	})
}

// threeCells loads a vector of a long row, with the cells to its west and east.
func (r *routine) threeCells(row, i scalar) (west, cell, east wire) {
	cell = r.load(row, i, 0)
	return r.funnelLeft(cell, r.load(row, i, -8)), cell, r.funnelRight(cell, r.load(row, i, 8))
}

// lifeRows walks down each column of vectors, keeping the sums of the last two rows in registers.
func lifeRows(r *routine) {
	from, to := r.pointerParam("from"), r.pointerParam("to")
	pitch, width, size := r.intParam("pitch"), r.intParam("width"), r.intParam("size")
	r.each(width, r.vectorBytes(), func(x scalar) {
		source, target := r.plus(from, x), r.plus(to, x)
		first := r.line(r.threeCells(source, 0))
		r.add(source, pitch)
		second := r.line(r.threeCells(source, 0))
		ahead := r.plus(source, pitch)
		state := func(above sum, own line) []wire {
			return []wire{above.ones, above.twos, own.sides.ones, own.sides.twos, own.all.ones, own.all.twos}
		}
		carried := state(first.all, second)
		for i, w := range carried {
			carried[i] = r.variable(w)
		}
		r.loop(size, func(y scalar) {
			above := sum{carried[0], carried[1]}
			own := line{sides: sum{carried[2], carried[3]}, all: sum{carried[4], carried[5]}}
			for range rowUnroll {
				r.emit(instruction{op: opPrefetch, at: address{ahead, y, 128}})
				below := r.line(r.threeCells(ahead, y))
				r.store(target, y, 0, r.life(r.count(above, own, below.all), r.load(source, y, 0)))
				r.add(y, pitch)
				above, own = own.all, below
			}
			for i, w := range state(above, own) {
				r.assign(carried[i], w)
			}
		})
	})
}

func (r *routine) storeCount(planes, i scalar, n count) {
	for bit, w := range r.binary(n) {
		r.store(planes, i, (countPlane+bit)*planeBytes, w)
	}
}

// storeLine stores one row (0 to 2) of the 3x3 block.
func (r *routine) storeLine(planes, i scalar, row int, cells ...wire) {
	for column, w := range cells {
		switch place := 3*row + column; {
		case place < 4:
			r.store(planes, i, (neighbourPlane+place)*planeBytes, w)
		case place == 4:
			r.store(planes, i, cellPlane*planeBytes, w)
		default:
			r.store(planes, i, (neighbourPlane+place-1)*planeBytes, w)
		}
	}
}

// eachPlaneVector declares the parameters of a routine that fills planes, and loops over its three rows.
func (r *routine) eachPlaneVector(body func(planes, i scalar, rows [3]scalar)) {
	from, planes := r.pointerParam("from"), r.pointerParam("planes")
	pitch, size := r.intParam("pitch"), r.intParam("size")
	middle := r.plus(from, pitch)
	rows := [3]scalar{from, middle, r.plus(middle, pitch)}
	r.each(size, r.vectorBytes(), func(i scalar) { body(planes, i, rows) })
}

func columnPlanes(r *routine, neighbours bool) {
	r.eachPlaneVector(func(planes, i scalar, rows [3]scalar) {
		var cells [3]wire
		for y, row := range rows {
			cells[y] = r.load(row, i, 0)
			if neighbours {
				r.storeLine(planes, i, y, r.left(cells[y], 1), cells[y], r.right(cells[y], 1))
			} else if y == 1 {
				r.store(planes, i, cellPlane*planeBytes, cells[y])
			}
		}
		r.storeCount(planes, i, r.columnCount(cells[0], cells[1], cells[2]))
	})
}

func rowPlanes(r *routine) {
	r.eachPlaneVector(func(planes, i scalar, rows [3]scalar) {
		var lines [3]line
		for y, row := range rows {
			west, cell, east := r.threeCells(row, i)
			r.storeLine(planes, i, y, west, cell, east)
			lines[y] = r.line(west, cell, east)
		}
		r.storeCount(planes, i, r.count(lines[0].all, lines[1], lines[2].all))
	})
}

// decide interprets a decision diagram. Every step is the same gate, so nothing is mispredicted.
func decide(r *routine) {
	steps, planes, to := r.pointerParam("steps"), r.pointerParam("planes"), r.pointerParam("to")
	last, size := r.intParam("last"), r.intParam("size")
	plane := func(step scalar, field int) scalar {
		offset := r.newScalar(false)
		r.emit(instruction{op: opLoadScalar, to: offset, at: address{steps, step, 4 * field}})
		return r.plus(planes, offset)
	}
	run := func(step, out scalar) {
		selector, yes, no := plane(step, 0), plane(step, 1), plane(step, 2)
		r.each(size, stepBytes, func(i scalar) {
			for at := 0; at < stepBytes; at += r.vectorBytes() {
				r.store(out, i, at, r.gate(choose, r.load(selector, i, at), r.load(yes, i, at), r.load(no, i, at)))
			}
		})
	}
	r.each(last, 16, func(step scalar) { run(step, plane(step, 3)) })
	run(last, to)
}

func gatherTile(r *routine) {
	to, west, middle, east := r.pointerParam("to"), r.pointerParam("west"), r.pointerParam("middle"), r.pointerParam("east")
	r.each(r.intParam("size"), bandBytes, func(i scalar) {
		for at := 0; at < bandBytes; at += r.vectorBytes() {
			fromWest, fromEast := r.right(r.load(west, i, at), tileWidth), r.left(r.load(east, i, at), tileWidth)
			r.store(to, i, at, r.gate(anyOf, fromWest, fromEast, r.load(middle, i, at)))
		}
	})
}

func settleTile(r *routine) {
	to, from, old := r.pointerParam("to"), r.pointerParam("from"), r.pointerParam("old")
	masks, changes, size := r.pointerParam("mask"), r.pointerParam("changes"), r.intParam("size")
	mask, band := r.load(masks, 0, 0), r.plus(0, 0)
	r.each(size, bandBytes, func(i scalar) {
		var changed wire
		for at := 0; at < bandBytes; at += r.vectorBytes() {
			rows := r.and(r.load(from, i, at), mask)
			r.store(to, i, at, rows)
			if differ := r.xor(rows, r.load(old, i, at)); at == 0 {
				changed = differ
			} else {
				changed = r.or(changed, differ)
			}
		}
		r.emit(instruction{op: opStoreAny, in: [3]wire{changed}, at: address{changes, band, 0}})
		r.set(band, band, 8)
	})
}

func spreadLeaves(r *routine) {
	to, west, east, masks := r.pointerParam("to"), r.pointerParam("west"), r.pointerParam("east"), r.pointerParam("mask")
	low := r.load(masks, 0, 0)
	for at := 0; at < leafBytes; at += r.vectorBytes() {
		w, e := r.load(west, 0, at), r.load(east, 0, at)
		r.store(to, 0, at, r.or(r.and(w, low), r.left(e, 32)))
		r.store(to, 0, at+leafBytes, r.or(r.right(w, 32), r.andNot(e, low)))
	}
}

func centreLeaf(r *routine) {
	to, from, masks := r.pointerParam("to"), r.pointerParam("from"), r.pointerParam("mask")
	low := r.load(masks, 0, 0)
	for at := 0; at < leafBytes; at += r.vectorBytes() {
		r.store(to, 0, at, r.gate(choose, low, r.right(r.load(from, 0, at), 16), r.left(r.load(from, 0, at+leafBytes), 16)))
	}
}
