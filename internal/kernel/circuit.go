package kernel

import (
	"math/rand/v2"
	"slices"
	"sync"
)

// A circuit's signals are numbered: these inputs, and then the result of each gate.
const (
	oneInput       = 0
	cellInput      = 1
	firstCount     = 2 // four bits of the neighbour count, lowest first
	firstNeighbour = 6 // eight, from NW to SE
	inputs         = 14
)

var inputTables = sync.OnceValue(func() []table {
	tables := []table{tableOf(func(int) bool { return true })}
	bit := func(of func(block int) int, n int) {
		tables = append(tables, tableOf(func(block int) bool { return of(block)>>n&1 != 0 }))
	}
	itself := func(block int) int { return block }
	bit(itself, 4)
	for n := range 4 {
		bit(neighbours, n)
	}
	for _, n := range []int{8, 7, 6, 5, 3, 2, 1, 0} {
		bit(itself, n)
	}
	return tables
})

type gate struct {
	op   opcode
	a, b int
}

type circuit struct {
	inputs int
	gates  []gate
	result int
}

func (c *circuit) gate(signal int) gate { return c.gates[signal-c.inputs] }

func (c *circuit) add(op opcode, a, b int) int {
	c.gates = append(c.gates, gate{op, a, b})
	return c.inputs + len(c.gates) - 1
}

func (t *table) set(op opcode, a, b *table) *table {
	// Every gate is (a & b & both) ^ (a & first) ^ (b & second).
	const all = 1<<64 - 1
	masks := [...][3]uint64{opAnd: {all, 0, 0}, opOr: {all, all, all}, opXor: {0, all, all}, opAndNot: {all, all, 0}}[op]
	for i := range t {
		t[i] = a[i]&b[i]&masks[0] ^ a[i]&masks[1] ^ b[i]&masks[2]
	}
	return t
}

// searchEffort bounds the operations on tables in one search, to a few milliseconds.
const searchEffort = 300_000

// search builds many circuits for a table, by seeded chance, and returns the shortest program.
func search(t table) *program {
	signals := inputTables()
	totalistic := tableOf(func(block int) bool {
		packed := 1<<neighbours(block) - 1 // as many neighbours, in the first places
		return t.at(packed&15 | packed>>4<<5 | block&cellBit)
	}) == t
	effort := searchEffort
	if totalistic {
		signals, effort = signals[:firstNeighbour], searchEffort/8
	}
	s := synthesis{circuit: circuit{inputs: len(signals)}, signals: slices.Clone(signals), random: rand.New(rand.NewPCG(1, 1))}
	for input := cellInput; input < s.inputs; input++ {
		s.order = append(s.order, input)
	}
	var best *program
	for try := 0; try < 2 || s.effort < effort; try++ {
		s.signals, s.gates = s.signals[:s.inputs], s.gates[:0]
		slices.Sort(s.order)
		counts, around := s.order[:firstNeighbour-cellInput], s.order[firstNeighbour-cellInput:]
		for _, part := range [][]int{counts, around} {
			s.random.Shuffle(len(part), func(i, j int) { part[i], part[j] = part[j], part[i] })
		}
		if try%8 == 1 { // counts only get in the way of a rule that owes them nothing
			slices.Reverse(s.order)
		}
		s.result = s.build(t, signals[oneInput])
		if best == nil || len(s.gates) < 2*len(best.column) {
			s.simplify(&t)
		}
		if p := s.assemble(); best == nil || len(p.column) < len(best.column) {
			best = p
		}
	}
	return best
}

// synthesis builds one circuit.
type synthesis struct {
	circuit
	signals []table
	order   []int // in which to split on the inputs
	random  *rand.Rand
	effort  int
}

func (s *synthesis) join(op opcode, a, b int) int {
	s.signals = append(s.signals, *new(table).set(op, &s.signals[a], &s.signals[b]))
	return s.add(op, a, b)
}

// build returns a signal that equals want wherever care is set. Blocks that
// a later gate decides do not matter, which lets many signals be reused.
func (s *synthesis) build(want, care table) int {
	if signal := s.finish(&want, &care); signal >= 0 {
		return signal
	}
	if s.disjoint(&want, &care) {
		return s.join(opXor, oneInput, oneInput)
	}
	if signal := s.peel(&want, &care); signal >= 0 {
		return signal
	}
	for _, x := range s.order { // it may go more easily after an exclusive or
		if s.random.IntN(4) == 0 {
			if signal := s.peel(new(table).set(opXor, &want, &s.signals[x]), &care); signal >= 0 {
				return s.join(opXor, signal, x)
			}
		}
	}
	// Otherwise, solve apart for the two values of an input.
	x := s.order[slices.IndexFunc(s.order, func(x int) bool { return s.divides(x, &care) })]
	invert := s.random.IntN(3) == 0
	if invert {
		want.set(opXor, &want, &s.signals[oneInput])
	}
	yes := s.join(opAnd, s.build(want, *new(table).set(opAnd, &care, &s.signals[x])), x)
	no := s.join(opAndNot, s.build(want, *new(table).set(opAndNot, &care, &s.signals[x])), x)
	if invert {
		return s.join(opXor, s.join(opOr, yes, no), oneInput)
	}
	return s.join(opOr, yes, no)
}

// finish returns a signal that will do as it is, or inverted; or else -1.
func (s *synthesis) finish(want, care *table) int {
	var wrong table
	for _, invert := range [2]bool{false, true} {
		for x := range s.signals {
			if wrong.set(opXor, want, &s.signals[x]); !invert && s.disjoint(&wrong, care) {
				return x
			} else if invert && s.covers(&wrong, care) {
				return s.join(opXor, x, oneInput)
			}
		}
	}
	return -1
}

// peel looks for an input that decides the answer by one of its values, and builds the rest. It returns -1 if there is none.
func (s *synthesis) peel(want, care *table) int {
	var yes, no table
	for _, x := range s.order {
		if !s.divides(x, care) {
			continue
		}
		yes.set(opAnd, care, &s.signals[x])
		no.set(opAndNot, care, &s.signals[x])
		inverse := *new(table).set(opXor, want, &s.signals[oneInput])
		switch {
		case s.disjoint(want, &no) && s.random.IntN(2) == 0:
			return s.join(opAndNot, x, s.build(inverse, yes))
		case s.disjoint(want, &no):
			return s.join(opAnd, s.build(*want, yes), x)
		case s.disjoint(want, &yes):
			return s.join(opAndNot, s.build(*want, no), x)
		case s.covers(want, &yes):
			return s.join(opOr, s.build(*want, no), x)
		}
	}
	return -1
}

func (s *synthesis) divides(x int, care *table) bool {
	return !s.disjoint(&s.signals[x], care) && !s.covers(&s.signals[x], care)
}

func (s *synthesis) disjoint(a, b *table) bool {
	s.effort++
	var shared uint64
	for i := range a {
		shared |= a[i] & b[i]
	}
	return shared == 0
}

func (s *synthesis) covers(a, b *table) bool {
	return s.disjoint(new(table).set(opAndNot, b, a), b)
}

// simplify bypasses each gate that makes no difference to the result.
func (s *synthesis) simplify(want *table) {
	for i := range s.gates {
		signal, g := s.inputs+i, s.gates[i]
		for _, operand := range [2]int{g.a, g.b} {
			if s.signals[signal] = s.signals[operand]; s.recompute(signal+1) == *want {
				s.bypass(signal, operand)
				break
			}
			s.signals[signal].set(g.op, &s.signals[g.a], &s.signals[g.b])
		}
		if next := signal + 1; next < len(s.signals) {
			s.signals[next].set(s.gate(next).op, &s.signals[s.gate(next).a], &s.signals[s.gate(next).b])
		}
	}
}

// recompute works out the signals from one on, and returns the result.
func (s *synthesis) recompute(from int) table {
	for signal := from; signal <= s.result; signal++ {
		g := s.gate(signal)
		s.signals[signal].set(g.op, &s.signals[g.a], &s.signals[g.b])
		s.effort++
	}
	return s.signals[s.result]
}

func (s *synthesis) bypass(signal, with int) {
	swap := func(use *int) {
		if *use == signal {
			*use = with
		}
	}
	for i := range s.gates {
		swap(&s.gates[i].a)
		swap(&s.gates[i].b)
	}
	swap(&s.result)
}
