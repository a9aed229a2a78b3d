package hashlife

import (
	"iter"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/life/life/internal/memory"
)

// stage is what a task does next.
type stage uint8

const (
	idle        stage = iota // the task is free
	straddle                 // find the nine overlapping squares, and ask for their results
	regroup                  // make four squares of the nine results, and ask for theirs
	finish                   // join the four results
	simulate                 // at baseLevel: run the kernel
	shortMiddle              // in a short step: take the middles of the nine squares, with no time passing
	shortGroup               // make four squares of those
	shortAsk                 // ask for a short step of each
	stages
)

// task is a result in the making.
type task struct {
	key     ref
	parts   [9]ref    // what the last stage found, or the results that it is waiting for
	next    [9]waiter // for each part awaited, who else is waiting for it
	waiting int32     // how many
	level   uint16
	stage   stage
}

// taskID is an index into the tasks. Task 0 stands for the step itself, and waits for the root.
type taskID uint32

// waiter is a part of a task. Zero ends a list.
type waiter uint32

func waiterAt(id taskID, part int) waiter { return waiter(id)<<4 + waiter(part) + 1 }
func (w waiter) task() taskID             { return taskID(w >> 4) }
func (w waiter) part() int                { return int(w&15) - 1 }

const (
	firstTasks = 512
	maxTasks   = known >> 4
	// bytesPerTask allows for its place in two lists.
	bytesPerTask = int64(unsafe.Sizeof(task{}) + 8)
	// Tasks may take at most a taskShare of the budget.
	taskShare = 5
)

// schedule is the step in hand.
type schedule struct {
	tasks     memory.Slab[task]
	free      pool
	ready     pool // tasks that one worker has left for others
	baseLevel int  // that of four patches, which are advanced cell by cell
	begun     bool
	narrow    bool // memory is too short to have many squares in hand
	logarithm int  // the logarithm of the step
	oddStart  int  // the parity of the generation that it starts from, if the rule alternates
	halted    atomic.Bool
	hungry    atomic.Int32 // workers with nothing to do
}

func (s *schedule) taskBytes() int64 { return int64(len(s.tasks.Items)) * bytesPerTask }

func (s *schedule) freeTasks() {
	s.tasks.Free()
	s.free.reset()
	s.ready.reset()
	s.begun, s.narrow = false, false
}

// pool is task IDs that workers pass to each other, many at a time.
type pool struct {
	lock sync.Mutex
	ids  []taskID
	size atomic.Int32
	_    [64]byte
}

func (p *pool) reset() {
	p.ids = p.ids[:0]
	p.size.Store(0)
}

func (p *pool) put(ids ...taskID) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.ids = append(p.ids, ids...)
	p.size.Store(int32(len(p.ids)))
}

// take appends up to n IDs to a list.
func (p *pool) take(list []taskID, n int) []taskID {
	p.lock.Lock()
	defer p.lock.Unlock()
	rest := max(len(p.ids)-n, 0)
	list, p.ids = append(list, p.ids[rest:]...), p.ids[:rest]
	p.size.Store(int32(rest))
	return list
}

// roots yields every reference that a collection must keep.
func (e *Engine) roots() iter.Seq[*ref] {
	return func(yield func(*ref) bool) {
		if !yield(&e.root) {
			return
		}
		for i := range e.tasks.Items {
			t := &e.tasks.Items[i]
			if t.stage == idle {
				continue
			}
			if !yield(&t.key) {
				return
			}
			for part := range t.parts {
				if !yield(&t.parts[part]) {
					return
				}
			}
		}
	}
}

// abandon drops the step in hand. The results that it has found stay.
func (e *Engine) abandon() {
	if !e.begun {
		return
	}
	e.begun = false
	e.ready.reset()
	for i := range e.tasks.Items {
		if t := &e.tasks.Items[i]; t.stage != idle {
			e.node(t.key).state, t.stage = unknown, idle
			e.free.put(taskID(i))
		}
	}
}

// moreTasks makes sure of so many free tasks, and that at least half of all are free.
func (e *Engine) moreTasks(need int) error {
	have := len(e.tasks.Items)
	if free := len(e.free.ids); free >= max(need, have/2) {
		return nil
	}
	want := max(2*have, have+need+1, firstTasks)
	if want > maxTasks || !e.account.MakeRoom(taskShare*int64(want)*int64(unsafe.Sizeof(task{}))) {
		return e.account.Exhausted()
	}
	if err := e.account.Hold(e.capacity().bytes() + int64(want)*bytesPerTask); err != nil {
		return err
	}
	if err := e.tasks.Resize(want); err != nil {
		return err
	}
	for id := want - 1; id >= max(have, 1); id-- {
		e.free.put(taskID(id))
	}
	return nil
}
