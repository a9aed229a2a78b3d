package memory

import "golang.org/x/sys/unix"

// The race detector sees neither accesses nor atomic operations outside Go's heap.
const canMap = !raceDetector

// processLimit returns the lower of the process's limits on its data and its address space.
func processLimit() uint64 {
	least := uint64(unix.RLIM_INFINITY)
	for _, resource := range []int{unix.RLIMIT_DATA, unix.RLIMIT_AS} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil {
			least = min(least, limit.Cur)
		}
	}
	return least
}

func remap(bytes *[]byte, size int) (err error) {
	if size >= hugePage {
		size = (size + hugePage - 1) &^ (hugePage - 1) // the kernel aligns only such sizes
	}
	var mapped []byte
	if *bytes == nil {
		mapped, err = unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	} else {
		mapped, err = unix.Mremap(*bytes, size, unix.MREMAP_MAYMOVE)
	}
	if err != nil {
		return err
	}
	_ = unix.Madvise(mapped, unix.MADV_HUGEPAGE) // only a hint
	*bytes = mapped
	return nil
}

func unmap(bytes *[]byte) {
	if *bytes != nil {
		_ = unix.Munmap(*bytes) // fails only for memory that is not mapped
		*bytes = nil
	}
}
