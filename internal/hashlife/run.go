package hashlife

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/work"
)

const (
	// squaresPerPoll is some tens of microseconds.
	squaresPerPoll = 128
	// soloTime is how long a step runs before it is worth waking other cores.
	soloTime = 300 * time.Microsecond
)

// outcome is why an attempt at a step ended.
type outcome int32

const (
	running outcome = iota
	finished
	interrupted
	full
	outgrown // too long for one thread
)

// run is what the threads of an attempt share.
type run struct {
	shift   work.Shift
	solo    time.Time // when to stop and fetch more threads; zero for never
	outcome atomic.Int32
}

// worker is one thread.
type worker struct {
	*store
	run     *run
	number  int
	shared  bool // other threads are running
	stopped bool // the attempt is over, and results are no longer right

	countdown              int
	nodeCursor, leafCursor cursor
	pending                []ref
	stepper                *kernel.Stepper
	scratch                kernel.Leaf
}

func (e *Engine) hire(workers int) {
	for n := len(e.workers); n < workers; n++ {
		e.workers = append(e.workers, &worker{store: &e.store, run: &e.run, number: n, stepper: e.rule.NewStepper()})
	}
}

// stop ends the attempt. The first reason given stands.
func (w *worker) stop(why outcome) {
	w.run.outcome.CompareAndSwap(int32(running), int32(why))
	w.stopped = true
}

func (w *worker) poll() {
	w.countdown = squaresPerPoll
	switch {
	case w.run.outcome.Load() != int32(running):
		w.stopped = true
	case w.run.shift.Over():
		w.stop(interrupted)
	case !w.run.solo.IsZero() && time.Until(w.run.solo) < 0:
		w.stop(outgrown)
	}
}

// begin readies some workers for an attempt, and returns the first.
func (e *Engine) begin(shift work.Shift, workers int) *worker {
	e.hire(workers)
	e.run.shift, e.run.solo = shift, time.Time{}
	e.run.outcome.Store(int32(running))
	for _, w := range e.workers[:workers] {
		// The way back to an abandoned step is a square or two on each level, and must not use up the first poll.
		w.shared, w.stopped, w.pending, w.countdown = workers > 1, false, w.pending[:0], squaresPerPoll+2*e.level
	}
	return e.workers[0]
}

// attempt tries to advance the root by 2^jump generations, and returns the new root and its level.
func (e *Engine) attempt(shift work.Shift, jump int) (result ref, level int, why outcome) {
	parity := 0
	if e.rule.Alternates() {
		parity = e.parity
	}
	w := e.begin(shift, 1)
	square, level := w.frame(e.root, e.level, jump)
	if w.stopped {
		return 0, 0, full
	}
	e.root, e.level = square, level
	// Small tables leave no room for every thread to hold a batch.
	threads := min(shift.Threads, e.capacity().leaves/(8*batch))
	if threads > 1 {
		e.run.solo = time.Now().Add(soloTime - e.spent)
	}
	result = w.advanceRoot(square, level, jump, parity)
	crew := e.workers[:1]
	if outcome(e.run.outcome.Load()) == outgrown {
		result, crew = e.together(shift, threads, jump, parity), e.workers[:threads]
	}
	e.pending = e.pending[:0]
	for _, w := range crew {
		e.pending = append(e.pending, w.pending...)
	}
	return result, level - 1, outcome(e.run.outcome.Load())
}

func (w *worker) advanceRoot(root ref, level, jump, parity int) ref {
	squares := [1]ref{root}
	if w.advance(squares[:], level, jump, parity); !w.stopped {
		w.run.outcome.Store(int32(finished))
	}
	return squares[0]
}

// together sets several threads on the root, and returns the result of any that finished.
func (e *Engine) together(shift work.Shift, threads, jump, parity int) ref {
	e.begin(shift, threads)
	var result atomic.Uint32
	solve := func(w *worker) {
		if r := w.advanceRoot(e.root, e.level, jump, parity); !w.stopped {
			result.Store(uint32(r))
		}
	}
	var helpers sync.WaitGroup
	for _, w := range e.workers[1:threads] {
		helpers.Go(func() { solve(w) })
	}
	solve(e.workers[0])
	helpers.Wait()
	return ref(result.Load())
}

// frame returns the smallest square around the same centre whose middle
// is sure to hold the pattern after 2^jump generations, and its level.
func (w *worker) frame(root ref, level, jump int) (ref, int) {
	least := max(jump+2, baseLevel+1)
	for level < least && !w.stopped {
		root, level = w.surround(root), level+1
	}
	for level > least && w.centred(root) && !w.stopped {
		inner := w.join(w.inner(&w.node(root).quad))
		if !w.centred(inner) {
			break
		}
		root, level = inner, level-1
	}
	if !w.centred(root) {
		root, level = w.surround(root), level+1
	}
	return w.surround(root), level + 1
}

// surround returns the square with r in its middle.
func (w *worker) surround(r ref) ref {
	q := w.node(r).quad
	return w.join(quad{w.join(quad{3: q[0]}), w.join(quad{2: q[1]}), w.join(quad{1: q[2]}), w.join(quad{0: q[3]})})
}

// centred reports whether all live cells of a square are in its middle.
func (w *worker) centred(r ref) bool {
	for i, child := range w.node(r).quad {
		q := w.node(child).quad
		if q[3-i] = 0; !q.empty() {
			return false
		}
	}
	return true
}
