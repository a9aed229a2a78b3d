package kernel

import (
	"math/rand/v2"
	"slices"
	"sync"
)

// A diagram computes a rule as a list of choices, "selector ? yes : no". Each
// works on planes: runs of words that hold one signal for many cells.
// The first planes are the inputs, and the rest hold results until their last use.
const (
	planeWords = 64

	zeroPlane      = 0
	onePlane       = 1
	cellPlane      = 2
	countPlane     = 3 // four bits of the neighbour count, lowest first
	neighbourPlane = 7 // eight neighbours, from NW to SE
	inputPlanes    = 15
)

type diagram struct {
	steps      []step // at least two
	planes     int
	totalistic bool // it reads no neighbour plane
}

// step holds the byte offsets of its planes.
type step struct{ selector, yes, no, out uint32 }

var inputTables = sync.OnceValue(func() []table {
	inputs := make([]table, 0, inputPlanes)
	bit := func(of func(block int) int, n int) {
		inputs = append(inputs, tableOf(func(block int) bool { return of(block)>>n&1 != 0 }))
	}
	inputs = append(inputs, table{}, tableOf(func(int) bool { return true }))
	itself := func(block int) int { return block }
	bit(itself, 4)
	for n := range 4 {
		bit(neighbours, n)
	}
	for _, n := range []int{8, 7, 6, 5, 3, 2, 1, 0} {
		bit(itself, n)
	}
	return inputs
})

// recentDiagrams spares a search to a program that makes many universes under one rule.
var recentDiagrams struct {
	sync.Mutex
	byTable map[table]*diagram
}

const diagramsKept = 64

func diagramOf(t table) *diagram {
	recentDiagrams.Lock()
	d := recentDiagrams.byTable[t]
	recentDiagrams.Unlock()
	if d != nil {
		return d
	}
	d = search(t)
	recentDiagrams.Lock()
	defer recentDiagrams.Unlock()
	if len(recentDiagrams.byTable)%diagramsKept == 0 {
		recentDiagrams.byTable = map[table]*diagram{}
	}
	recentDiagrams.byTable[t] = d
	return d
}

// searchEffort bounds the comparisons of tables in one search, to about two milliseconds.
const searchEffort = 300_000

// search tries many orders of asking about the inputs, and keeps the shortest diagram.
func search(t table) *diagram {
	inputs := inputTables()
	totalistic := tableOf(func(block int) bool {
		packed := 1<<neighbours(block) - 1 // as many neighbours, in the first places
		return t.at(packed&15 | packed>>4<<5 | block&cellBit)
	}) == t
	if totalistic {
		inputs = inputs[:neighbourPlane]
	}
	random := rand.New(rand.NewPCG(1, 1))
	var best *synthesis
	for try, effort := 0, 0; try < 2 || effort < searchEffort; try++ {
		s := &synthesis{signals: slices.Clone(inputs), inputs: len(inputs), random: random}
		for plane := cellPlane; plane < len(inputs); plane++ {
			s.order = append(s.order, plane)
		}
		counts, around := s.order[:neighbourPlane-cellPlane], s.order[neighbourPlane-cellPlane:]
		for _, part := range [][]int{counts, around} {
			random.Shuffle(len(part), func(i, j int) { part[i], part[j] = part[j], part[i] })
		}
		if !totalistic && try%4 == 1 { // counts only get in the way of a rule that owes them nothing
			s.order = append(slices.Clone(around), cellPlane)
		}
		s.result = s.build(&t, inputs[onePlane], s.order)
		if effort += s.effort + 100; best == nil || len(s.choices) < len(best.choices) {
			best = s
		}
	}
	d := best.allocate()
	d.totalistic = totalistic
	return d
}

// synthesis builds one diagram. Signals are numbered: the inputs, then the result of each choice.
type synthesis struct {
	signals []table
	inputs  int
	choices [][3]int // selector, yes, no
	result  int
	order   []int
	random  *rand.Rand
	effort  int
}

// build returns a signal that equals want wherever care is set. Blocks that an
// earlier choice has ruled out do not matter, which lets many signals be reused.
func (s *synthesis) build(want *table, care table, order []int) int {
	if found := s.find(want, &care); found >= 0 {
		return found
	}
	// One more choice may do. Trying only inputs and the newest signals keeps the search quick.
	for selector := range s.signals {
		if selector >= s.inputs && selector < len(s.signals)-8 {
			continue
		}
		yes, no := split(&care, &s.signals[selector])
		if yes == care || no == care {
			continue
		}
		if a := s.find(want, &yes); a >= 0 {
			if b := s.find(want, &no); b >= 0 {
				return s.choose(selector, a, b)
			}
		}
	}
	yes, no := split(&care, &s.signals[order[0]])
	if yes == care || no == care {
		return s.build(want, care, order[1:])
	}
	// The half built second may reuse the first, so which comes first matters.
	halves, first := [2]table{yes, no}, s.random.IntN(2)
	var results [2]int
	results[first] = s.build(want, halves[first], order[1:])
	if s.matches(results[first], want, &care) {
		return results[first]
	}
	results[1-first] = s.build(want, halves[1-first], order[1:])
	return s.choose(order[0], results[0], results[1])
}

func split(care, selector *table) (yes, no table) {
	for i := range care {
		yes[i], no[i] = care[i]&selector[i], care[i]&^selector[i]
	}
	return yes, no
}

func (s *synthesis) find(want, care *table) int {
	for signal := range s.signals {
		if s.matches(signal, want, care) {
			return signal
		}
	}
	return -1
}

func (s *synthesis) matches(signal int, want, care *table) bool {
	s.effort++
	for i, word := range &s.signals[signal] {
		if (word^want[i])&care[i] != 0 {
			return false
		}
	}
	return true
}

func (s *synthesis) choose(selector, yes, no int) int {
	var t table
	for i, word := range s.signals[selector] {
		t[i] = word&s.signals[yes][i] | s.signals[no][i]&^word
	}
	s.signals = append(s.signals, t)
	s.choices = append(s.choices, [3]int{selector, yes, no})
	return len(s.signals) - 1
}

// allocate gives each result a plane, reusing planes so that they stay in the first-level cache.
func (s *synthesis) allocate() *diagram {
	for len(s.choices) < 2 || s.result != len(s.signals)-1 {
		s.result = s.choose(onePlane, s.result, s.result)
	}
	lastUse := make([]int, len(s.signals))
	for i, choice := range s.choices {
		for _, signal := range choice {
			lastUse[signal] = i
		}
	}
	d := &diagram{planes: inputPlanes}
	plane := make([]int, len(s.signals))
	for i := range s.inputs {
		plane[i] = i
	}
	var free []int
	for i, choice := range s.choices {
		for _, signal := range choice {
			if signal >= s.inputs && lastUse[signal] == i {
				free, lastUse[signal] = append(free, plane[signal]), -1
			}
		}
		if len(free) == 0 {
			free, d.planes = append(free, d.planes), d.planes+1
		}
		out := free[len(free)-1]
		plane[s.inputs+i], free = out, free[:len(free)-1]
		offset := func(plane int) uint32 { return uint32(plane * planeWords * 8) }
		d.steps = append(d.steps, step{offset(plane[choice[0]]), offset(plane[choice[1]]), offset(plane[choice[2]]), offset(out)})
	}
	return d
}
