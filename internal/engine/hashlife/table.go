package hashlife

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/memory"
)

// ref names a square: an index into the nodes, or with patchFlag into the patches. Zero is empty, at any level.
type ref uint32

const patchFlag = 1 << 31

// quad is four squares: nw, ne, sw, se.
type quad [4]ref

func (q *quad) empty() bool { return q[0]|q[1]|q[2]|q[3] == 0 }

// node is a square above the patches. A step shorter than the square's own is remembered
// under a key that passes for a node too: {square, shortStep, logarithm, parity}.
type node struct {
	quad
	state uint32 // unknown; or the first waiter for a result in the making; or known plus the result
}

const shortStep = patchFlag - 1

const (
	unknown = 0
	known   = 1 << 28
)

// maxItems keeps a result within a state, and the number of slots within 32 bits.
const maxItems = 1<<31 - known

// slotsPerItem keeps probes short. A slot is so small that spare ones cost little.
const slotsPerItem = 2

// table is a set of items that threads can add to without a lock. An item is written
// first and then published in a slot, by open addressing. The bits of a slot that the
// index does not need hold part of the hash, so that a probe seldom reads a wrong item.
type table[T any] struct {
	items memory.Slab[T] // item 0 is empty; so is any that was handed out and not filled
	slots memory.Slab[uint32]
	mask  uint32 // the bits of a slot that hold the index
	_     [64]byte
	taken atomic.Int64 // items handed out
	_     [64]byte
}

// batch is how many items a thread takes at a time.
const batch = 64

// cursor is the rest of a thread's batch.
type cursor struct{ next, end uint32 }

// take returns the index of an unused item, which stays c's next until it is published.
// The caller has made sure that there is room.
func (t *table[T]) take(c *cursor) uint32 {
	if c.next == c.end {
		end := uint32(t.taken.Add(batch))
		*c = cursor{end - batch, end}
	}
	return c.next
}

func (t *table[T]) used() int { return int(t.taken.Load()) }

// home returns the first slot to probe for a hash.
func home(hash uint64, slots []uint32) int { return int(hash >> 32 * uint64(len(slots)) >> 32) }

// resize sets the capacity and indexes the items afresh. hash returns 0 for an empty item.
func (t *table[T]) resize(capacity int, hash func(*T) uint64, each func(jobs int, run func(job int, shared bool))) error {
	t.slots.Free()
	err := t.items.Resize(capacity)
	if err == nil {
		err = t.slots.Resize(capacity * slotsPerItem)
	}
	if err != nil {
		return err
	}
	t.mask = 1<<bits.Len(uint(capacity-1)) - 1
	t.taken.Store(max(t.taken.Load(), 1))
	const itemsPerJob = 1 << 15
	used := t.used()
	each((used+itemsPerJob-1)/itemsPerJob, func(job int, shared bool) {
		t.reindex(job*itemsPerJob, min((job+1)*itemsPerJob, used), hash, shared)
	})
	return nil
}

func (t *table[T]) reindex(from, to int, hash func(*T) uint64, shared bool) {
	slots := t.slots.Items
	var hashes [64]uint64
	var homes [len(hashes)]uint32
	for ; from < to; from += len(hashes) {
		group := hashes[:min(len(hashes), to-from)]
		for i := range group {
			group[i] = hash(&t.items.Items[from+i])
			homes[i] = uint32(home(group[i], slots))
		}
		memory.Prefetch(slots, homes[:len(group)])
		for i, h := range group {
			if h == 0 {
				continue
			}
			entry := uint32(h)&^t.mask | uint32(from+i)
			for at := home(h, slots); atomic.LoadUint32(&slots[at]) != 0 || !publish(&slots[at], entry, shared); {
				if at++; at == len(slots) {
					at = 0
				}
			}
		}
	}
}

// publish fills a slot that was seen empty, and reports whether it was first to do so.
func publish(slot *uint32, entry uint32, shared bool) bool {
	if shared {
		return atomic.CompareAndSwapUint32(slot, 0, entry)
	}
	*slot = entry
	return true
}

// store is all the squares.
type store struct {
	nodes   table[node]
	patches table[kernel.Patch]
}

// amount is a number of nodes and of patches.
type amount struct{ nodes, patches int }

const (
	nodeBytes  = int64(unsafe.Sizeof(node{})) + 4*slotsPerItem
	patchBytes = int64(unsafe.Sizeof(kernel.Patch{})) + 4*slotsPerItem
)

func (a amount) bytes() int64 { return int64(a.nodes)*nodeBytes + int64(a.patches)*patchBytes }

func (s *store) capacity() amount {
	return amount{len(s.nodes.items.Items), len(s.patches.items.Items)}
}
func (s *store) used() amount { return amount{s.nodes.used(), s.patches.used()} }

func (s *store) node(r ref) *node          { return &s.nodes.items.Items[r] }
func (s *store) patch(r ref) *kernel.Patch { return &s.patches.items.Items[r&^patchFlag] }

// fits reports whether so many more items can be added.
func (s *store) fits(more amount) bool {
	return s.nodes.used()+more.nodes <= len(s.nodes.items.Items) && s.patches.used()+more.patches <= len(s.patches.items.Items)
}

func (s *store) freeSquares() {
	s.nodes.free()
	s.patches.free()
}

func (t *table[T]) free() {
	t.items.Free()
	t.slots.Free()
	t.taken.Store(0)
}

// mix folds the two halves of a product, so that every input bit reaches every output bit.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// Odd constants with no pattern: the fractional parts of the golden ratio and of the square root of 3.
const (
	saltA = 0x9e3779b97f4a7c15
	saltB = 0xbb67ae8584caa73b
)

// hashQuad is never zero.
func hashQuad(q *quad) uint64 {
	return mix((uint64(q[0])|uint64(q[1])<<32)^saltA, (uint64(q[2])|uint64(q[3])<<32)^saltB)*saltA | 1
}

func hashNode(n *node) uint64 {
	if n.empty() {
		return 0
	}
	return hashQuad(&n.quad)
}

// hashPatch is zero for the empty patch alone.
func hashPatch(l *kernel.Patch) uint64 {
	var hash, used uint64
	for i := 0; i < len(l); i += 2 {
		hash = bits.RotateLeft64(hash, 23) + mix(l[i]^saltA, l[i+1]^saltB)
		used |= l[i] | l[i+1]
	}
	if used == 0 {
		return 0
	}
	return mix(hash, saltA) | 1
}
