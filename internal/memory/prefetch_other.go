//go:build !amd64

package memory

import (
	"sync/atomic"
	"unsafe"
)

// prefetch makes do with loads, which the compiler keeps if they are atomic.
func prefetch(items unsafe.Pointer, size uintptr, indices []uint32) {
	for _, i := range indices {
		item := unsafe.Add(items, uintptr(i)*size)
		atomic.LoadUint32((*uint32)(item))
		atomic.LoadUint32((*uint32)(unsafe.Add(item, size-4)))
	}
}
