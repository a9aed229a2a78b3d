package memory

import "unsafe"

//go:noescape
func prefetch(items unsafe.Pointer, size uintptr, indices []uint32)
