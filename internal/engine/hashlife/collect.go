package hashlife

import "math/bits"

// set is a set of indices that can tell the position of each among the others.
type set struct {
	words  []uint64
	before []uint32 // the members before each word
}

func newSet(size int) set {
	s := set{words: make([]uint64, size/64+1)}
	s.add(0)
	return s
}

func (s set) has(i uint32) bool { return s.words[i/64]>>(i%64)&1 != 0 }

// add reports whether i is new.
func (s set) add(i uint32) bool {
	had := s.has(i)
	s.words[i/64] |= 1 << (i % 64)
	return !had
}

// number readies the set for rank.
func (s *set) number() {
	s.before = make([]uint32, len(s.words))
	for i := 1; i < len(s.words); i++ {
		s.before[i] = s.before[i-1] + uint32(bits.OnesCount64(s.words[i-1]))
	}
}

func (s set) rank(i uint32) uint32 {
	return s.before[i/64] + uint32(bits.OnesCount64(s.words[i/64]&(1<<(i%64)-1)))
}

const marksPerPoll = 256

// marks is the squares to keep.
type marks struct {
	store          *store
	nodes, patches set
	count          amount
	poll           func() error
	err            error // from poll; the marks are then incomplete
}

func (s *store) newMarks(poll func() error) *marks {
	return &marks{s, newSet(s.nodes.used()), newSet(s.patches.used()), amount{1, 1}, poll, nil}
}

// parts returns the references in a node.
func (n *node) parts() []ref {
	if n.quad[1] == shortStep {
		return n.quad[:1]
	}
	return n.quad[:]
}

// mark keeps a square and its parts, and if asked their results too.
func (m *marks) mark(r ref, results bool) {
	if r&patchFlag != 0 {
		if m.patches.add(uint32(r &^ patchFlag)) {
			m.count.patches++
		}
		return
	}
	if m.err != nil || m.nodes.has(uint32(r)) || m.store.node(r).empty() {
		return
	}
	m.nodes.add(uint32(r))
	if m.count.nodes++; m.count.nodes%marksPerPoll == 0 {
		m.err = m.poll()
	}
	for _, part := range m.store.node(r).parts() {
		m.mark(part, results)
	}
	if state := m.store.node(r).state; results && state >= known {
		m.mark(ref(state-known), true)
	}
}

func (m *marks) has(r ref) bool {
	if r&patchFlag != 0 {
		return m.patches.has(uint32(r &^ patchFlag))
	}
	return m.nodes.has(uint32(r))
}

// moved returns what a marked square is called after compacting.
func (m *marks) moved(r ref) ref {
	if r&patchFlag != 0 {
		return ref(m.patches.rank(uint32(r&^patchFlag))) | patchFlag
	}
	return ref(m.nodes.rank(uint32(r)))
}

// compact slides the marked squares together, in order, and forgets the rest.
func (e *Engine) compact(m *marks) (amount, error) {
	if m.err != nil {
		return amount{}, m.err
	}
	m.nodes.number()
	m.patches.number()
	e.patches.squeeze(m.patches)
	e.nodes.squeeze(m.nodes)
	for i := 1; i < m.count.nodes; i++ {
		n := e.node(ref(i))
		for j, part := range n.parts() {
			n.quad[j] = m.moved(part)
		}
		if result := ref(n.state - known); n.state >= known && m.has(result) {
			n.state = known + uint32(m.moved(result))
		} else if n.state >= known {
			n.state = unknown
		}
	}
	for r := range e.roots() {
		*r = m.moved(*r)
	}
	for _, w := range e.workers {
		w.nodeCursor, w.patchCursor = cursor{}, cursor{}
	}
	return m.count, nil
}

func (t *table[T]) squeeze(keep set) {
	items, n := t.items.Items[:t.used()], 0
	for w, word := range keep.words {
		for ; word != 0 && len(items) > 0; word &= word - 1 {
			items[n] = items[64*w+bits.TrailingZeros64(word)]
			n++
		}
	}
	clear(items[n:])
	t.taken.Store(int64(n))
}
