package hashlife

import (
	"sync/atomic"

	"github.com/life/life/internal/kernel"
)

// join returns the node with these children. If the table is full it stops the run, and returns rubbish.
func (w *worker) join(q quad) ref {
	if q.empty() {
		return 0
	}
	return w.find(&q, hashQuad(&q))
}

// joinAll is join for up to nine quads. A look-up is two cache misses, one
// after the other; starting them all before finishing any lets their waits overlap.
func (w *worker) joinAll(out []ref, quads []quad) {
	t := &w.nodes
	slots, nodes := t.slots.Items, t.items.Items
	var hashes [9]uint64
	var entries [9]uint32
	for i := range quads {
		hashes[i] = hashQuad(&quads[i])
		entries[i] = atomic.LoadUint32(&slots[t.home(hashes[i])])
	}
	for i := range quads {
		index := entries[i] ^ uint32(hashes[i])&^t.mask
		if index > t.mask {
			index = 0
		}
		entries[i] = index
		atomic.LoadUint32(&nodes[index].state)
	}
	for i := range quads {
		if q := &quads[i]; nodes[entries[i]].quad == *q {
			out[i] = ref(entries[i])
		} else if q.empty() {
			out[i] = 0
		} else {
			out[i] = w.find(q, hashes[i])
		}
	}
}

func (w *worker) find(q *quad, hash uint64) ref {
	t := &w.nodes
	slots, nodes := t.slots.Items, t.items.Items
	tag := uint32(hash) &^ t.mask
	for at := t.home(hash); ; {
		entry := atomic.LoadUint32(&slots[at])
		if entry == 0 {
			if !t.refill(&w.nodeCursor) {
				w.stop(full)
				return 0
			}
			index := w.nodeCursor.next
			nodes[index].quad = *q
			if publish(&slots[at], tag|index, w.shared) {
				w.nodeCursor.next++
				return ref(index)
			}
			nodes[index].quad = quad{}
			continue // the winner may have added this very node
		}
		if index := entry ^ tag; index <= t.mask && nodes[index].quad == *q {
			return ref(index)
		}
		if at++; at == len(slots) {
			at = 0
		}
	}
}

// internLeaf is join for a leaf.
func (w *worker) internLeaf(l *kernel.Leaf) ref { return w.findLeaf(l, hashLeaf(l)) }

func (w *worker) findLeaf(l *kernel.Leaf, hash uint64) ref {
	if hash == 0 {
		return 0
	}
	t := &w.leaves
	slots, leaves := t.slots.Items, t.items.Items
	tag := uint32(hash) &^ t.mask
	for at := t.home(hash); ; {
		entry := atomic.LoadUint32(&slots[at])
		if entry == 0 {
			if !t.refill(&w.leafCursor) {
				w.stop(full)
				return 0
			}
			index := w.leafCursor.next
			leaves[index] = *l
			if publish(&slots[at], tag|index, w.shared) {
				w.leafCursor.next++
				return ref(index) | leafFlag
			}
			leaves[index] = kernel.Leaf{}
			continue
		}
		if index := entry ^ tag; index <= t.mask && leaves[index] == *l {
			return ref(index) | leafFlag
		}
		if at++; at == len(slots) {
			at = 0
		}
	}
}
