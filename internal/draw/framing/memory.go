package framing

import (
	"fmt"
	"image"

	"github.com/life/life/internal/memory"
)

// TooLarge returns the error for a picture whose pixels do not fit in a memory limit.
func TooLarge(size image.Point, limit int64) error {
	return fmt.Errorf("as a picture of %dx%d pixels, %w", size.X, size.Y, memory.Exhausted(limit))
}
