package kernel

// The interpreter keeps every signal in memory but one. Where code can be made at run time, a rule becomes
// one straight line of vector instructions instead, from the three rows to the result, with its signals in registers.

// These join the gates' opcodes in a line. opLoad there reads row a, of the three.
const (
	opOnes opcode = opEnd + 1 + iota
	opWest        // each cell's west neighbour
	opEast
)

// line is a list of gates, each of which reads earlier ones by index. The last is the result.
type line []gate

// operands returns the gates that g reads.
func (g gate) operands() []int {
	switch g.op {
	case opLoad, opOnes:
		return nil
	case opWest, opEast:
		return []int{g.a}
	}
	return []int{g.a, g.b}
}

// network is gates in no useful order, each made only once.
type network struct {
	gates []gate
	index map[gate]int
}

func (n *network) add(op opcode, a, b int) int {
	g := gate{op, a, b}
	if _, ok := n.index[g]; !ok {
		n.index[g], n.gates = len(n.gates), append(n.gates, g)
	}
	return n.index[g]
}

// sum adds three bits.
func (n *network) sum(a, b, c int) (ones, twos int) {
	either := n.add(opXor, a, b)
	return n.add(opXor, either, c), n.add(opOr, n.add(opAnd, a, b), n.add(opAnd, either, c))
}

// inputs returns the gates for a circuit's inputs. Cells are added up in columns, and the sums moved sideways.
func (n *network) inputs() []int {
	above, cell, below := n.add(opLoad, 0, 0), n.add(opLoad, 1, 0), n.add(opLoad, 2, 0)
	west := func(a int) int { return n.add(opWest, a, 0) }
	east := func(a int) int { return n.add(opEast, a, 0) }
	ones, twos := n.sum(above, below, cell)
	odd, carry := n.sum(west(ones), east(ones), n.add(opXor, above, below))
	pairs, fours := n.sum(west(twos), east(twos), n.add(opAnd, above, below))
	over := n.add(opAnd, carry, pairs)
	return []int{
		n.add(opOnes, 0, 0), cell,
		odd, n.add(opXor, carry, pairs), n.add(opXor, over, fours), n.add(opAnd, over, fours),
		west(above), above, east(above), west(cell), east(cell), west(below), below, east(below),
	}
}

// line returns the gates that a circuit's result needs, depth first, so that few signals wait at once.
func (c *circuit) line() line {
	n := network{index: map[gate]int{}}
	signals := n.inputs()[:c.inputs]
	for _, g := range c.gates {
		signals = append(signals, n.add(g.op, signals[g.a], signals[g.b]))
	}
	var l line
	placed := map[int]int{}
	var place func(i int) int
	place = func(i int) int {
		if _, ok := placed[i]; !ok {
			g := n.gates[i]
			for k, operand := range g.operands() {
				*[2]*int{&g.a, &g.b}[k] = place(operand)
			}
			placed[i], l = len(l), append(l, g)
		}
		return placed[i]
	}
	place(signals[c.result])
	return l
}
