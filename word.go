package life

// line is 64 cells of a row and, for each, how many of its two side neighbours live: ones + 2*twos.
type line struct{ cells, ones, twos uint64 }

// newLine takes a word of a row, and the words to its west and east.
func newLine(west, cells, east uint64) line {
	left, right := cells<<1|west>>63, cells>>1|east<<63
	return line{cells, left ^ right, left & right}
}

// nextWord returns the next generation of the middle line under B3/S23, by adding up the neighbours of all its cells at once.
func nextWord(above, own, below line) uint64 {
	aboveOnes, aboveTwos := above.ones^above.cells, above.twos|above.ones&above.cells
	belowOnes, belowTwos := below.ones^below.cells, below.twos|below.ones&below.cells
	ones, twos := aboveOnes^belowOnes, aboveTwos^belowTwos
	carry := aboveOnes&belowOnes | ones&own.ones
	fourOrMore := aboveTwos&belowTwos | twos&own.twos
	return (ones ^ own.ones | own.cells) & (twos ^ own.twos ^ carry) &^ fourOrMore
}
