package cells

// Op says which cells of two patterns to keep, as a set of the three cases below.
type Op uint8

const (
	onlyFirst Op = 1 << iota
	onlySecond
	both
)

// The set operations.
const (
	Or     = onlyFirst | onlySecond | both
	Xor    = onlyFirst | onlySecond
	And    = both
	AndNot = onlyFirst
)

// mask returns all ones if op keeps a case.
func (op Op) mask(c Op) uint64 {
	if op&c != 0 {
		return 1<<64 - 1
	}
	return 0
}

// Combine returns t op u, without expanding either.
func (t Tree) Combine(op Op, u Tree) Tree {
	if t.root == nil {
		if op&onlySecond != 0 {
			return u
		}
		return t
	}
	if op&onlySecond != 0 && u.root != nil {
		box := u.Bounds()
		t = t.cover(box.X, box.Y).cover(sub(add(box.X, box.Width), whole(1)), sub(add(box.Y, box.Height), whole(1)))
	}
	second := u.Window(t.x, t.y, t.root.level)
	c := combiner{op, map[[2]*Node]*Node{}}
	return NewTree(c.combine(t.root, second), t.x, t.y)
}

type combiner struct {
	op    Op
	known map[[2]*Node]*Node
}

func (c combiner) combine(a, b *Node) *Node {
	switch {
	case a == b && c.op&both != 0, b == nil && c.op&onlyFirst != 0:
		return a
	case a == nil && c.op&onlySecond != 0:
		return b
	case a == b, a == nil, b == nil:
		return nil
	}
	n, ok := c.known[[2]*Node{a, b}]
	if ok {
		return n
	}
	if a.block == nil {
		var q [4]*Node
		for i := range q {
			q[i] = c.combine(a.children[i], b.children[i])
		}
		n = join(q)
	} else {
		first, second, shared := c.op.mask(onlyFirst), c.op.mask(onlySecond), c.op.mask(both)
		block := new(Block)
		for y, p := range a.block {
			q := b.block[y]
			block[y] = p&^q&first | q&^p&second | p&q&shared
		}
		n = NewLeaf(block)
	}
	c.known[[2]*Node{a, b}] = n
	return n
}

// Equal reports whether the same cells are alive in both.
func (t Tree) Equal(u Tree) bool {
	if t.Population().Cmp(u.Population()) != 0 {
		return false
	}
	// With equal populations, u has no cell outside a square in which the two agree.
	return t.root == nil || same(t.root, u.Window(t.x, t.y, t.root.level), map[[2]*Node]bool{})
}

func same(a, b *Node, proved map[[2]*Node]bool) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil || a.count != b.count:
		return false
	case a.block != nil:
		return *a.block == *b.block
	case proved[[2]*Node{a, b}]:
		return true
	}
	for i, child := range a.children {
		if !same(child, b.children[i], proved) {
			return false
		}
	}
	proved[[2]*Node{a, b}] = true
	return true
}
