package kernel

// Every arm64 CPU has NEON.
func vectorKernels() []*Kernel { return []*Kernel{{"neon", routinesNEON}} }
