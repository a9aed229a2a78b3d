// Package engine holds a pattern's cells and its generation, and chooses among the engines in the folders below.
//
// The cells are a tree until they are first advanced. Then an engine takes them into its own form, and
// keeps them from one call to the next; a tree is made again only when somebody asks for one.
//
//	table.go    the engines: where each runs, what it suits, and what a trial of it costs
//	advance.go  running the active engine, a stint at a time
//	trial.go    letting a rival try, and handing over if it is faster
//	bounded.go  short cuts for long runs on a bounded grid
//	room.go     what to do when memory is short
package engine

import (
	"errors"
	"math/big"
	"sync"
	"sync/atomic"

	"github.com/life/life/internal/cells"
	"github.com/life/life/rule"
)

// State is a pattern under a rule, at a generation. The zero value is the empty plane under B3/S23.
//
// It has one owner at a time, but any number of goroutines may read one that is not being changed.
type State struct {
	rule       rule.Rule
	generation big.Int
	// tree is the cells. It is nil if only the active engine has them, or if there never were any.
	tree atomic.Pointer[cells.Tree]

	// Between calls to Advance, a neighbour on the same budget may make the engines give way. It holds
	// lock meanwhile, and so does the owner whenever it touches them. Advance holds it only to set advancing.
	lock      sync.Mutex
	advancing bool
	*chooser  // nil before the first Advance
}

// New returns a state with no live cells, at generation 0.
func New(r rule.Rule) *State { return &State{rule: r} }

// Clone returns a state with the same cells, rule and generation, and no engines.
func (s *State) Clone() *State {
	clone := New(s.rule)
	clone.tree.Store(new(s.Cells()))
	clone.generation.Set(&s.generation)
	return clone
}

// Rule returns the rule and the grid.
func (s *State) Rule() rule.Rule { return s.rule }

// SetRule changes the rule and the grid, unless a live cell would lie off it.
func (s *State) SetRule(r rule.Rule) error {
	if r == s.rule {
		return nil
	}
	if err := checkCells(s.Cells(), r.Grid()); err != nil {
		return err
	}
	s.Release()
	s.rule = r
	return nil
}

// Generation returns the generation reached.
func (s *State) Generation() *big.Int { return new(big.Int).Set(&s.generation) }

// SetGeneration changes the number of the present generation, and not its cells.
func (s *State) SetGeneration(generation *big.Int) error {
	if generation.Sign() < 0 {
		return errors.New("a generation cannot be negative")
	}
	if pastLimit(generation) {
		return errGenerationLimit()
	}
	s.Replace(s.Cells()) // engines keep the parity of the generation
	s.generation.Set(generation)
	return nil
}

// Cells returns the live cells. Once it has, it takes no lock until they change.
func (s *State) Cells() cells.Tree {
	if t := s.tree.Load(); t != nil {
		return *t
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.snapshot()
}

// Population returns the number of live cells, without making a tree of them.
func (s *State) Population() *big.Int {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.population()
}

// SetCells replaces the cells, unless one is off the grid or past the limit on coordinates.
func (s *State) SetCells(t cells.Tree) error {
	if err := checkCells(t, s.rule.Grid()); err != nil {
		return err
	}
	s.Replace(t)
	return nil
}

// Replace is SetCells for cells that are known to be allowed.
func (s *State) Replace(t cells.Tree) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.replace(t)
}

// Release gives back the engines' memory, and keeps the cells.
func (s *State) Release() {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.chooser != nil {
		s.closeEngines()
		s.resting.Record(0)
		s.chooser = nil
	}
}

// Engine returns the engine that last advanced the cells, or else the one that would start.
func (s *State) Engine(forced Name) Name {
	s.lock.Lock()
	defer s.lock.Unlock()
	switch {
	case s.chooser != nil && s.last != nil:
		return s.last.name
	case forced != "" && forced != Auto:
		return forced
	}
	return table[ranking(table, guessAt(s.snapshot(), s.rule))[0]].name
}

// onlyInEngine reports whether the active engine has gone on since the last tree was made.
func (s *State) onlyInEngine() bool {
	return s.tree.Load() == nil && s.chooser != nil && s.active != nil
}

func (s *State) snapshot() cells.Tree {
	if s.onlyInEngine() {
		s.tree.Store(new(s.active.Snapshot()))
	}
	if t := s.tree.Load(); t != nil {
		return *t
	}
	return cells.Tree{}
}

func (s *State) population() *big.Int {
	if s.onlyInEngine() {
		return s.active.Population()
	}
	return s.snapshot().Population()
}

func (s *State) replace(t cells.Tree) {
	if s.tree.Store(&t); s.chooser != nil {
		s.active = nil
	}
}
