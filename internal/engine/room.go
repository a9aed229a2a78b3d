package engine

import "github.com/life/life/rule"

const (
	// idleMemoShare is the part of the budget, at most, that a memo keeps while another engine runs.
	idleMemoShare = 16
	// A memo takes over a pattern that has outgrown its memory only if it then needs at most a
	// compressedShare of the budget. Chaos needs more, and would crawl from one collection to the next.
	compressedShare = 10
)

// retire frees an engine that is not active, but for a memo that is cheap to keep.
func (s *State) retire(e *slot) {
	if e.memo == nil || e.memo.Bytes() > s.budget.Limit()/idleMemoShare {
		e.Close()
	}
}

// closeEngines frees every engine, and leaves the cells in the tree.
func (s *State) closeEngines() {
	s.replace(s.pattern())
	for _, e := range s.slots {
		if e.engine != nil {
			e.Close()
		}
	}
}

// economise is called when the active engine is out of memory or at a limit, and reports whether there is more to try.
func (s *State) economise(r rule.Rule) bool {
	for i := range s.slots {
		if e := &s.slots[i]; e != s.active && e.memo != nil && e.memo.Bytes() > 0 {
			e.Close()
			return true
		}
	}
	s.active.exhausted = true
	for _, i := range ranking(s.kinds, guessAt(s.snapshot(), r)) {
		if e := &s.slots[i]; !e.exhausted {
			if s.closeEngines(); s.load(e) != nil {
				continue
			}
			s.makeActive(e)
			return e.memo == nil || e.memo.UsedBytes() < s.budget.Limit()/compressedShare
		}
	}
	return false
}

// setAdvancing tells neighbours on the budget whether the engines are in use.
func (s *State) setAdvancing(advancing bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.advancing = advancing
}

// giveWay is called by a neighbour that is short of memory, on the neighbour's goroutine.
// Engines that are idle give up everything, and only the tree still counts against the budget.
func (s *State) giveWay() {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.advancing || s.chooser == nil {
		return
	}
	if s.closeEngines(); s.resting == nil {
		s.resting = s.budget.Open(nil)
	}
	s.resting.Record(s.pattern().Bytes())
}
