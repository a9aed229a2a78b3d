package memory

import (
	"runtime"
	"unsafe"
)

// mapFrom is the size from which a slab leaves Go's heap, where the system allows. There it
// grows without a copy, does not count towards the collector's goal, and can have huge pages.
const mapFrom = 256 << 10

// Slab is a resizable array of a type without pointers.
// Its owner must stay reachable while Items is in use.
type Slab[T any] struct {
	Items  []T
	region *region
}

// Resize sets the length. Items that remain keep their values, and new ones are zero.
func (s *Slab[T]) Resize(n int) error {
	var item T
	size := n * int(unsafe.Sizeof(item))
	if n < len(s.Items) && s.region != nil && n > 0 {
		clear(s.Items[n:min(len(s.Items), n+hugePage/int(unsafe.Sizeof(item))+1)]) // the rest of the last page stays mapped
	}
	switch {
	case n == 0:
		s.Free()
		return nil
	case s.region == nil && (size < mapFrom || !canMap):
		items := make([]T, n)
		copy(items, s.Items)
		s.Items = items
		return nil
	}
	fresh := s.region == nil
	r := s.region
	if fresh {
		r = &region{new([]byte)}
		runtime.AddCleanup(r, unmap, r.bytes)
	}
	if err := remap(r.bytes, size); err != nil {
		return &limitError{"the system refused more memory: " + err.Error(), ErrExhausted}
	}
	items := unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(*r.bytes))), n)
	if fresh {
		copy(items, s.Items)
	}
	s.Items, s.region = items, r
	return nil
}

// Free empties the slab, and returns its memory.
func (s *Slab[T]) Free() {
	if s.region != nil {
		unmap(s.region.bytes)
	}
	*s = Slab[T]{}
}

// region is memory outside Go's heap, which is unmapped when the region is collected.
type region struct{ bytes *[]byte }

const hugePage = 2 << 20
