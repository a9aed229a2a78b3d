package memory

import "math/bits"

// Coordinates and sizes are kept in an int throughout, and a narrower one would lose cells
// without a word. So this does not compile where int has 32 bits, and the error names the type.
var _ [64]lifeNeedsA64BitPlatform = [bits.UintSize]lifeNeedsA64BitPlatform{}

type lifeNeedsA64BitPlatform struct{}
