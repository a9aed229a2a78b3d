package rule

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/life/life/internal/family"
)

// A table becomes a decision tree as a regular expression becomes an automaton. A node stands for the
// list of rows that can still match, given the cells seen so far, each reduced to what it asks of the
// remaining cells. Equal lists are one node, so the work follows the size of the tree, and not the
// number of possible neighbourhoods.

// The limits on a table. The hardest in Golly's collection, AnimatedPixelArt, has 253 states and 3,553 rows,
// and takes 77 million steps; the next takes 4 million.
const (
	// mostRows counts a transition once for each combination of its bound variables, in each arrangement.
	mostRows = 1 << 20
	// mostWork is in steps of testing a row against a state. It allows a tree of at most 128 MiB.
	mostWork = 1 << 27
	// storingCost is the work of putting something new in a map.
	storingCost = 96
	// entryCost is the work of each entry in a new node. It is high because they are most of the memory.
	entryCost = 4
)

// A stateSet has a bit for each state.
type stateSet [family.MaxStates / 64]uint64

func only(state uint8) (s stateSet) {
	s.add(state)
	return s
}

func (s *stateSet) add(state uint8)      { s[state/64] |= 1 << (state % 64) }
func (s *stateSet) has(state uint8) bool { return s[state/64]>>(state%64)&1 != 0 }

// keep leaves in s only the states that are in t, or only those that are not.
func (s *stateSet) keep(t *stateSet, inside bool) {
	for i := range s {
		if inside {
			s[i] &= t[i]
		} else {
			s[i] &^= t[i]
		}
	}
}

func (s *stateSet) all(yield func(uint8) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(uint8(i*64 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

func (s *stateSet) lowest() uint8 {
	word := slices.IndexFunc(s[:], func(w uint64) bool { return w != 0 })
	return uint8(word*64 + bits.TrailingZeros64(s[word]))
}

// A demand is what a row asks of the cells that have yet to be seen. Demand 0 is that of no cells.
type demand struct {
	// moves are the ways to match the next cell: one, unless the neighbours may come in any order.
	moves    []move
	anything bool // whether any cells will do
	listed   int  // the last list that it was put in
}

// A move matches a cell that is in a set, and leaves a demand on the cells after it. Both are indices.
type move struct{ set, rest int32 }

// A row gives an output to the cells that meet a demand.
type row struct {
	demand int32
	output uint8
}

type compiler struct {
	states     int
	neighbours int
	anyOrder   bool

	sets      []stateSet // set 0 has every state
	setIndex  map[stateSet]int32
	demands   []demand
	inOrder   map[move]int32     // the demands that have one move
	unordered map[[8]int32]int32 // the others, by their sets in order, each plus 1
	rows      []row

	builder *treeBuilder
	nodes   map[string]uint32 // by their lists
	lists   [10][]row         // one for each level, reused
	listed  int               // how many lists have been made
	key     []byte
	work    int
}

func newCompiler(states int, neighbours []int, anyOrder bool) *compiler {
	c := &compiler{
		states: states, neighbours: len(neighbours), anyOrder: anyOrder,
		setIndex: map[stateSet]int32{}, demands: []demand{{anything: true}},
		inOrder: map[move]int32{}, unordered: map[[8]int32]int32{{}: 0},
		builder: newTreeBuilder(states, offsetsOf(append([]int{centre}, neighbours...)...)), nodes: map[string]uint32{},
	}
	var every stateSet
	for state := range states {
		every.add(uint8(state))
	}
	c.indexOf(every)
	return c
}

// expect fails if there is no room for so many more rows.
func (c *compiler) expect(rows int) error {
	if len(c.rows)+rows > mostRows {
		return fmt.Errorf("the table is too large: its bound variables and symmetries expand it past %d transitions", mostRows)
	}
	return nil
}

func (c *compiler) spend(work int) error {
	if c.work += work; c.work > mostWork {
		return fmt.Errorf("the table is too large: making a decision tree of it takes over %d steps", mostWork)
	}
	return nil
}

// add appends a row, which gives way to the earlier ones.
func (c *compiler) add(cell stateSet, neighbours []stateSet, output uint8) error {
	sets := make([]int32, 0, 8)
	for _, set := range neighbours {
		sets = append(sets, c.indexOf(set))
	}
	var rest int32
	if c.anyOrder {
		slices.Sort(sets)
		rest = c.demandAnyOrder(sets)
	} else {
		for _, set := range slices.Backward(sets) {
			rest = c.demandNext(move{set, rest})
		}
	}
	c.rows = append(c.rows, row{c.demandNext(move{c.indexOf(cell), rest}), output})
	return c.spend(storingCost / 2)
}

func (c *compiler) indexOf(set stateSet) int32 {
	index, ok := c.setIndex[set]
	if !ok {
		index = int32(len(c.sets))
		c.sets, c.setIndex[set] = append(c.sets, set), index
	}
	return index
}

func (c *compiler) demandNext(m move) int32 {
	index, ok := c.inOrder[m]
	if !ok {
		index = c.newDemand([]move{m})
		c.inOrder[m] = index
	}
	return index
}

// demandAnyOrder returns the demand for a cell in each of some sets, which are sorted.
func (c *compiler) demandAnyOrder(sets []int32) int32 {
	var key [8]int32
	for i, set := range sets {
		key[i] = set + 1
	}
	index, ok := c.unordered[key]
	if !ok {
		var moves []move
		for i, set := range sets {
			if i == 0 || set != sets[i-1] {
				moves = append(moves, move{set, c.demandAnyOrder(slices.Concat(sets[:i], sets[i+1:]))})
			}
		}
		index = c.newDemand(moves)
		c.unordered[key] = index
	}
	return index
}

func (c *compiler) newDemand(moves []move) int32 {
	c.work += storingCost * len(moves)
	anything := len(moves) == 1 && moves[0].set == 0 && c.demands[moves[0].rest].anything
	c.demands = append(c.demands, demand{moves: moves, anything: anything})
	return int32(len(c.demands) - 1)
}

func (c *compiler) compile() (*family.Tree, error) {
	anyNeighbours := slices.Repeat(c.sets[:1], c.neighbours)
	for state := range c.states { // a cell that no transition matches keeps its state
		if err := c.add(only(uint8(state)), anyNeighbours, uint8(state)); err != nil {
			return nil, err
		}
	}
	root := c.node(c.rows, 0)
	return c.builder.tree(root), c.spend(0)
}

// node returns the node that decides among rows, or past the last level their output.
// Once the work has passed its limit, it returns nonsense quickly.
func (c *compiler) node(rows []row, level int) uint32 {
	if level > c.neighbours || c.work > mostWork {
		return uint32(rows[0].output)
	}
	c.key = c.key[:0]
	for _, r := range rows {
		c.key = append(binary.AppendUvarint(c.key, uint64(r.demand)), r.output)
	}
	c.work += storingCost/8 + 4*len(rows)
	node, ok := c.nodes[string(c.key)]
	if !ok {
		key := string(c.key)
		c.work += storingCost + entryCost*c.states
		var found stateSet
		var children [family.MaxStates]uint32
		node = c.builder.node(level, func(state uint8) uint32 {
			if !found.has(state) {
				rest, alike := c.narrow(rows, level, state)
				child := c.node(rest, level+1)
				for other := range alike.all {
					found.add(other)
					children[other] = child
				}
			}
			return children[state]
		})
		c.nodes[key] = node
	}
	return node
}

// narrow returns what is left of rows when the next cell has a state, and the states that would leave the same.
// It drops the rows that cannot matter and orders the rest, so that lists that act alike are more often equal.
func (c *compiler) narrow(rows []row, level int, state uint8) (rest []row, alike stateSet) {
	c.listed++
	alike = c.sets[0]
	list := c.lists[level][:0]
	for _, r := range rows {
		moves := c.demands[r.demand].moves
		c.work += len(moves)
		for _, m := range moves {
			matches, after := c.sets[m.set].has(state), &c.demands[m.rest]
			alike.keep(&c.sets[m.set], matches)
			if !matches || after.listed == c.listed {
				continue
			}
			if after.anything {
				for len(list) > 0 && list[len(list)-1].output == r.output {
					list = list[:len(list)-1]
				}
				c.lists[level] = append(list, row{m.rest, r.output})
				return sortRuns(c.lists[level]), alike
			}
			after.listed, list = c.listed, append(list, row{m.rest, r.output})
		}
	}
	panic("rule: no row keeps the cell's state")
}

// sortRuns sorts each run of rows with the same output, whose order makes no difference.
func sortRuns(rows []row) []row {
	for start, end := 0, 0; start < len(rows); start = end {
		for end < len(rows) && rows[end].output == rows[start].output {
			end++
		}
		slices.SortFunc(rows[start:end], func(a, b row) int { return cmp.Compare(a.demand, b.demand) })
	}
	return rows
}
