package hashlife

import (
	"sync/atomic"

	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/memory"
)

// join returns the node with these children.
func (w *worker) join(q quad) ref { return w.find(&q, hashQuad(&q)) }

// joinAll returns the node for each quad. A look-up is two cache misses, one after the
// other: a slot and then a node. Each is prefetched for all quads together, so that they overlap.
func (w *worker) joinAll(quads []quad) []ref {
	t := &w.nodes
	slots, nodes, mask := t.slots.Items, t.items.Items, t.mask
	hashes, homes, found := w.hashes[:len(quads)], w.homes[:len(quads)], w.found[:len(quads)]
	for i := range quads {
		hashes[i] = hashQuad(&quads[i])
		homes[i] = uint32(home(hashes[i], slots))
	}
	memory.Prefetch(slots, homes)
	for i, hash := range hashes {
		at, tag := int(homes[i]), uint32(hash)&^mask
		entry := atomic.LoadUint32(&slots[at])
		for min(entry^tag, entry) > mask && at+1 < len(slots) { // neither a likely match nor empty
			at++
			entry = atomic.LoadUint32(&slots[at])
		}
		found[i] = ref(entry & mask)
	}
	memory.Prefetch(nodes, found)
	for i, r := range found {
		if q := &quads[i]; nodes[r].quad != *q {
			found[i] = w.find(q, hashes[i])
		}
	}
	return found
}

func (w *worker) find(q *quad, hash uint64) ref {
	if q.empty() {
		return 0
	}
	t := &w.nodes
	slots, nodes := t.slots.Items, t.items.Items
	tag := uint32(hash) &^ t.mask
	for at := home(hash, slots); ; {
		entry := atomic.LoadUint32(&slots[at])
		if entry == 0 {
			index := t.take(&w.nodeCursor)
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

// internPatch is join for a patch.
func (w *worker) internPatch(l *kernel.Patch) ref { return w.findPatch(l, hashPatch(l)) }

func (w *worker) findPatch(l *kernel.Patch, hash uint64) ref {
	if hash == 0 {
		return 0
	}
	t := &w.patches
	slots, patches := t.slots.Items, t.items.Items
	tag := uint32(hash) &^ t.mask
	for at := home(hash, slots); ; {
		entry := atomic.LoadUint32(&slots[at])
		if entry == 0 {
			index := t.take(&w.patchCursor)
			patches[index] = *l
			if publish(&slots[at], tag|index, w.shared) {
				w.patchCursor.next++
				return ref(index) | patchFlag
			}
			patches[index] = kernel.Patch{}
			continue
		}
		if index := entry ^ tag; index <= t.mask && patches[index] == *l {
			return ref(index) | patchFlag
		}
		if at++; at == len(slots) {
			at = 0
		}
	}
}
