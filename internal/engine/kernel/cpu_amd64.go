package kernel

import "golang.org/x/sys/cpu"

func vectorKernels() (kernels []*Kernel) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX2 {
		kernels = append(kernels, &Kernel{"avx512", routinesAVX512})
	}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, &Kernel{"avx2", routinesAVX2})
	}
	return kernels
}
