package tiles

import (
	"math/bits"
	"runtime"
	"sync/atomic"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/work"
)

const (
	// tilesPerJob is about 4 microseconds of work.
	tilesPerJob = 16
	// tilesPerWorker is the fewest awake tiles that pay for another core.
	tilesPerWorker = 64
	// tilesPerPoll keeps the cost of reading the clock under one percent.
	tilesPerPoll = 64
)

// The columns of a tile's word that its neighbours see.
const (
	westRim = (1<<rim - 1) << rim
	eastRim = (1<<rim - 1) << Side
)

// worker is one thread's scratch memory, and what it has asked of the next step.
type worker struct {
	engine  *Engine
	stepper *kernel.Stepper
	shared  bool // other workers are running
	woken   []id
	wanted  []want
	changes [bands]uint64
	_       [64]byte // keeps workers off each other's cache lines
}

// want asks for bands of a tile that does not exist yet.
type want struct {
	place
	bands uint32
}

func (e *Engine) hire(workers int) {
	for len(e.workers) < workers {
		e.workers = append(e.workers, &worker{engine: e, stepper: e.rule.NewStepper()})
	}
}

// Advance goes up to n generations further, and returns how many it went.
// That is fewer if the shift ends or there is an error, and the cells are whole either way.
func (e *Engine) Advance(shift work.Shift, n int64) (done int64, err error) {
	defer runtime.KeepAlive(e)
	for visits := 0; done < n; {
		stride := int(min(n-done, rim))
		ashore := e.coast.occupied(e)
		if ashore {
			stride = 1
		}
		if stride != e.stride || stride%2 == 1 && e.rule.Alternates() {
			e.stride = stride
			e.wakeAll()
		}
		if ashore {
			err = e.coast.fill(e)
		}
		if err == nil {
			err = e.muster()
		}
		went := int64(stride)
		if err == nil {
			if len(e.awake) == 0 {
				went = (n - done) / went * went
			}
			e.step(shift.Threads)
		}
		if ashore {
			e.coast.clip(e)
		}
		if err != nil {
			return done, err
		}
		done += went
		e.parity ^= int(went & 1)
		if visits += len(e.awake) + 1; visits >= tilesPerPoll {
			if visits = 0; shift.Over() {
				break
			}
		}
	}
	return done, nil
}

// wakeAll wakes everything within reach of a live cell.
func (e *Engine) wakeAll() {
	for i := id(1); i < e.high; i++ {
		if t := &e.tiles.Items[i]; t.used && (!t.counted || t.count > 0) {
			var live [bands]uint64
			for y, row := range &t.rows[e.copy] {
				live[y/rim] |= row
			}
			e.workers[0].spread(i, live[:], 0, e.copy)
		}
	}
}

// muster makes the tiles that are wanted, and lists all that are awake.
func (e *Engine) muster() error {
	for _, w := range e.workers {
		for _, want := range w.wanted {
			i, err := e.need(want.place)
			if err != nil {
				return err
			}
			w.wake(i, want.bands, e.copy)
		}
		w.wanted = w.wanted[:0]
	}
	e.awake = e.awake[:0]
	for _, w := range e.workers {
		e.awake, w.woken = append(e.awake, w.woken...), w.woken[:0]
	}
	if len(e.index) >= e.sweep {
		e.dropEmpty()
	}
	return nil
}

func (e *Engine) step(threads int) {
	if workers := min(threads, len(e.awake)/tilesPerWorker); workers > 1 {
		e.hire(workers)
		e.setShared(true)
		e.crew.Do(workers, (len(e.awake)+tilesPerJob-1)/tilesPerJob, func(worker, job int) {
			e.workers[worker].visit(e.awake[job*tilesPerJob : min((job+1)*tilesPerJob, len(e.awake))])
		})
		e.setShared(false)
	} else {
		e.workers[0].visit(e.awake)
	}
	e.copy ^= 1
}

func (e *Engine) setShared(shared bool) {
	for _, w := range e.workers {
		w.shared = shared
	}
}

// visit steps the bands that are awake in some tiles, and any that lie between them.
func (w *worker) visit(list []id) {
	e, s := w.engine, w.stepper
	tiles, now := e.tiles.Items, e.copy&1
	rowsOf := func(i id) *Rows { return &tiles[i].rows[now] }
	for _, i := range list {
		t := &tiles[i]
		first, end := bits.TrailingZeros32(t.wake[now]), bits.Len32(t.wake[now])
		t.wake[now] = 0

		from, to := max(first-1, 0), min(end+1, bands)
		if first == 0 {
			s.Gather(0, rowsOf(t.near[northWest]).band(bands-1), rowsOf(t.near[north]).band(bands-1), rowsOf(t.near[northEast]).band(bands-1), 1)
		}
		s.Gather(from-first+1, rowsOf(t.near[west]).band(from), t.rows[now].band(from), rowsOf(t.near[east]).band(from), to-from)
		if end == bands {
			s.Gather(end-first+1, rowsOf(t.near[southWest]).band(0), rowsOf(t.near[south]).band(0), rowsOf(t.near[southEast]).band(0), 1)
		}

		rows := s.Column((end-first+2)*rim, e.stride, e.parity)
		changes := w.changes[:end-first]
		s.Settle(t.rows[now^1].band(first), t.rows[now].band(first), rows[rim-e.stride:], changes)
		w.spread(i, changes, first, now^1)
	}
}

// spread wakes every band within a rim of a change. changes holds the
// changed columns of tile i's bands from first on, in the given copy of the rows.
func (w *worker) spread(i id, changes []uint64, first, current int) {
	var middle, left, right uint32
	for band := len(changes) - 1; band >= 0; band-- {
		columns := changes[band]
		middle = middle<<1 | nonzero(columns)
		left = left<<1 | nonzero(columns&westRim)
		right = right<<1 | nonzero(columns&eastRim)
	}
	if middle == 0 {
		return
	}
	t := &w.engine.tiles.Items[i]
	t.counted = false
	middle <<= first
	w.wake(i, around(middle), current)
	w.wakeEnds(t, middle, north, south, current)
	if left <<= first; left != 0 {
		w.wakeNear(t, west, around(left), current)
		w.wakeEnds(t, left, northWest, southWest, current)
	}
	if right <<= first; right != 0 {
		w.wakeNear(t, east, around(right), current)
		w.wakeEnds(t, right, northEast, southEast, current)
	}
}

func nonzero(v uint64) uint32 { return uint32((v | -v) >> 63) }

// around adds to a set of bands those next to them.
func around(set uint32) uint32 { return (set | set<<1 | set>>1) & (1<<bands - 1) }

// wakeEnds passes a change in the first or last band on to the tile above or below.
func (w *worker) wakeEnds(t *tile, changed uint32, above, below, current int) {
	const last = 1 << (bands - 1)
	if changed&1 != 0 {
		w.wakeNear(t, above, last, current)
	}
	if changed&last != 0 {
		w.wakeNear(t, below, 1, current)
	}
}

func (w *worker) wakeNear(t *tile, direction int, set uint32, current int) {
	if i := t.near[direction]; i != 0 {
		w.wake(i, set, current)
	} else {
		w.wanted = append(w.wanted, want{t.toward(direction), set})
	}
}

func (w *worker) wake(i id, set uint32, current int) {
	wake := &w.engine.tiles.Items[i].wake[current&1]
	before := atomic.LoadUint32(wake)
	if !w.shared {
		*wake = before | set
	} else if before&set != set {
		before = atomic.OrUint32(wake, set)
	}
	if before == 0 {
		w.woken = append(w.woken, i)
	}
}
