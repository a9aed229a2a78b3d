package engine

import (
	"context"
	"errors"
	"math"
	"math/big"
	"runtime"
	"time"

	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/work"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// Options are the terms of one call to Advance. They never change a cell.
type Options struct {
	Engine   Name
	Threads  int // the most cores to use; 0 for all
	Kernel   *kernel.Kernel
	Budget   *memory.Budget
	Progress func(generation *big.Int, engine Name) // may be nil
}

// An engine runs for a stint at a time. In between, progress is reported and the choice is thought over.
const (
	shortestStint = 500 * time.Microsecond
	longestStint  = 100 * time.Millisecond
)

// hugeTreeCells is the population from which a tree is worth collecting as soon as an engine has loaded it.
const hugeTreeCells = 1 << 26

// chooser is a state's engines, and what has been measured of them.
type chooser struct {
	compiled *compiled
	budget   *memory.Budget
	resting  *memory.Account  // holds the tree, once the engines have given way
	now      func() time.Time // the only clock that the choice reads, so that a test can drive it
	kinds    []kind
	slots    []slot // one for each kind

	active   *slot // has the cells; nil if only the tree does
	last     *slot // was the last to be active
	remote   bool  // the cells were loaded near the limit on coordinates
	measured measurements
	yielded  time.Time // when other goroutines last had a turn, under WebAssembly

	// These belong to one call to Advance, and are fields so that their memory is reused.
	ctx        context.Context
	forced     Name // "" if the choice is open
	threads    int
	progress   func(*big.Int, Name)
	reported   time.Time
	left, went big.Int
}

// slot is a kind of engine, and its instance once that has been needed.
type slot struct {
	*kind
	instance
	exhausted bool          // it ran out of memory, or met a limit of its own
	wasted    time.Duration // on its trials, since the active engine took over
	nextTrial time.Duration // the least length of its next trial
	lastCopy  float64       // the seconds that copying the cells took at its last trial, or when the active engine took over
}

// holdsWholeGrid reports whether the engine spends memory and time on empty space too.
func (e *slot) holdsWholeGrid() bool { return e.tiled == nil && e.memo == nil }

func (s *State) newChooser(o Options, kinds []kind, now func() time.Time) *chooser {
	c := &chooser{compiled: compile(s.rule, o.Kernel), budget: o.Budget, now: now, yielded: now(), kinds: kinds, slots: make([]slot, len(kinds))}
	for i := range kinds {
		c.slots[i].kind = &kinds[i]
	}
	return c
}

// Advance goes exactly n generations further. After an error the state is whole, at an earlier generation.
func (s *State) Advance(ctx context.Context, n *big.Int, o Options) error {
	if n.Sign() < 0 {
		return errors.New("cannot advance by a negative number of generations")
	}
	if err := checkName(o.Engine, s.rule); err != nil || n.Sign() == 0 {
		return err
	}
	s.setAdvancing(true)
	defer s.setAdvancing(false)
	if s.chooser == nil || s.budget != o.Budget {
		if err := checkGrid(s.rule); err != nil {
			return err
		}
		s.Release()
		s.chooser = s.newChooser(o, table, time.Now)
	}
	if pastLimit(s.went.Add(&s.generation, n)) {
		return errGenerationLimit()
	}
	s.ctx, s.forced, s.threads, s.progress, s.reported = ctx, o.Engine, o.Threads, o.Progress, s.now()
	if s.forced == Auto {
		s.forced = ""
	}
	if s.threads <= 0 || s.threads > runtime.GOMAXPROCS(0) {
		s.threads = runtime.GOMAXPROCS(0)
	}
	s.left.Set(n)

	// Only rules of range 1 can go a great many generations and still move, so only two great numbers can add up to the limit.
	const great = limitBits - 4
	if s.active == nil {
		x, y := s.snapshot().Origin()
		s.remote = max(x.BitLen(), y.BitLen(), s.snapshot().Root().Level()) >= great
	}
	if s.remote || s.went.BitLen() >= great {
		return s.advanceNearLimit(&s.left)
	}
	return s.advance(&s.left)
}

// advanceNearLimit is advance, undone if it takes a cell past the limit on coordinates.
func (s *State) advanceNearLimit(n *big.Int) error {
	before, generation := s.pattern(), s.Generation()
	err := s.advance(n)
	if tooFar := checkCells(s.snapshot(), s.rule.Grid()); tooFar != nil {
		s.replace(before)
		s.generation.Set(generation)
		return tooFar
	}
	return err
}

// advance counts n down to zero.
func (s *State) advance(n *big.Int) error {
	if s.forced == "" && !onPlane(s.rule) {
		return s.runBounded(n)
	}
	return s.run(n, s.rule)
}

// run counts n down to zero with the engines that can run r, which is the state's rule but perhaps for its grid.
func (s *State) run(n *big.Int, r rule.Rule) error {
	for n.Sign() > 0 {
		if s.cancelled() {
			return s.ctx.Err()
		}
		if err := s.activate(r, n); err != nil {
			return err
		}
		if s.forced == "" {
			if s.holdTrial(n, r); n.Sign() == 0 {
				break
			}
		}
		err := s.runStint(n)
		if errors.Is(err, memory.ErrLimit) && s.forced == "" && s.economise(r) {
			continue
		}
		if err != nil {
			return err
		}
		s.report()
	}
	return nil
}

// activate makes sure that the cells are in an engine that the options and the rule allow.
func (s *State) activate(r rule.Rule, n *big.Int) (err error) {
	if s.active != nil && (s.forced == s.active.name || s.forced == "" && s.active.runs(r)) {
		return nil
	}
	for i := range s.slots {
		if e := &s.slots[i]; e.name == s.forced {
			return s.moveTo(e)
		}
	}
	g := guessAt(s.snapshot(), r)
	g.generations, g.remembered = approximate(n), s.last != nil && s.last.memo != nil
	for _, i := range ranking(s.kinds, g) {
		if err = s.moveTo(&s.slots[i]); err == nil {
			break
		}
	}
	return err
}

// moveTo moves the cells to an engine, and forgets all measurements. If that fails, the tree has them.
func (s *State) moveTo(e *slot) error {
	if s.replace(s.pattern()); s.last != nil && s.last != e {
		s.retire(s.last)
	}
	if err := s.load(e); err != nil {
		return err
	}
	s.makeActive(e)
	for i := range s.slots {
		s.slots[i].exhausted = false
	}
	if e.memo == nil && approximate(s.population()) > hugeTreeCells {
		s.tree.Store(nil)
		runtime.GC() // or the next snapshot would be made beside this one
	}
	return nil
}

func (s *State) makeActive(e *slot) {
	s.active, s.last, s.measured = e, e, measurements{}
	for i := range s.slots {
		s.slots[i].wasted, s.slots[i].nextTrial, s.slots[i].lastCopy = 0, 0, s.copyTime()
	}
}

// load gives an engine a copy of the cells, and makes the engine if this is its first use.
func (s *State) load(e *slot) error {
	if e.engine == nil {
		e.instance = e.make(s.compiled, func() *memory.Account { return s.budget.Open(s.giveWay) })
	}
	s.resting.Record(0) // an engine allows for a tree of its cells
	err := e.Load(s.pattern().Planes, int(s.generation.Bit(0)))
	if err != nil {
		e.Close()
	}
	return err
}

// runStint gives the active engine one stint, and measures it.
func (s *State) runStint(n *big.Int) error {
	length := longestStint
	if s.forced == "" {
		length = min(max(s.measured.elapsed/4, shortestStint), longestStint)
	}
	took, err := s.work(s.active, n, length)
	s.measured.add(approximate(&s.went), took)
	s.credit(&s.went)
	return err
}

// work runs an engine for about so long, and leaves in s.went how far it came.
func (s *State) work(e *slot, n *big.Int, length time.Duration) (time.Duration, error) {
	start := s.now()
	s.went.Set(n)
	err := e.Advance(work.Stint{Context: s.ctx, Until: start.Add(length), Threads: s.threads}, n)
	s.went.Sub(&s.went, n)
	return max(s.now().Sub(start), 1), err
}

// credit counts generations that the active engine has gone.
func (s *State) credit(generations *big.Int) {
	if generations.Sign() > 0 {
		s.generation.Add(&s.generation, generations)
		s.tree.Store(nil)
	}
}

func (s *State) report() {
	if s.progress != nil && s.now().Sub(s.reported) >= longestStint*9/10 {
		s.reported = s.now()
		s.progress(s.Generation(), s.active.name)
	}
}

// cancelled reports whether the context has ended.
func (s *State) cancelled() bool {
	// Under WebAssembly it cannot end until this goroutine waits, because
	// nothing else runs meanwhile: no timer, no goroutine, and no event of the host's.
	if runtime.GOARCH == "wasm" && s.ctx.Done() != nil && s.now().Sub(s.yielded) >= longestStint/2 {
		time.Sleep(time.Millisecond)
		s.yielded = s.now()
	}
	return s.ctx.Err() != nil
}

// approximate returns n, or for a huge n something huge and finite.
func approximate(n *big.Int) float64 {
	if n.IsInt64() {
		return float64(n.Int64())
	}
	return math.Ldexp(1, min(n.BitLen(), 900))
}
