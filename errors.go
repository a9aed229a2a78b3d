package life

import (
	"github.com/life/life/internal/engine"
	"github.com/life/life/internal/memory"
)

// Errors to test for with [errors.Is].
var (
	// ErrLimit means that a stated limit was passed, such as 2^4096 for generations and coordinates.
	ErrLimit = memory.ErrLimit
	// ErrMemory means that a pattern does not fit in its memory budget. Such an error is an ErrLimit too.
	ErrMemory = memory.ErrExhausted
	// ErrEngine means that the engine in a universe's settings is unknown, or cannot run on its grid.
	ErrEngine = engine.ErrEngine
	// ErrOffGrid means that a live cell would lie outside a bounded grid.
	ErrOffGrid = engine.ErrOffGrid
)
