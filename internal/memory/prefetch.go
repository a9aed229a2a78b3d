package memory

import "unsafe"

// Prefetch starts to bring some items into the cache, all at once, so that their misses overlap.
// It asks for both ends of each, since an item may span two lines. Items are made of 32-bit words or wider.
// The indices must be in range, and are not checked: some platforms really load the items.
func Prefetch[T any, Index ~uint32](items []T, indices []Index) {
	var item T
	prefetch(unsafe.Pointer(unsafe.SliceData(items)), unsafe.Sizeof(item), unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(indices))), len(indices)))
}
