package dense

import (
	"iter"

	"github.com/life/life/rule"
)

// shape is how a grid's edges are joined.
type shape int

const (
	walled  shape = iota // not at all
	torus                // straight across
	twisted              // in any other way; then bands go only one generation a visit
)

// edges is the ring of cells just outside the grid.
type edges struct {
	shape shape
	// For a twisted grid, the bit that each cell of the ring reads, and its value now:
	// two for each row from -1 to height, west then east; then the row above; then the row below.
	sources []int
	values  []uint8
}

func newEdges(grid rule.Grid) edges {
	width, height := grid.Size()
	if _, _, joined := grid.Wrap(-1, 0); !joined {
		return edges{shape: walled}
	}
	straight := true
	for x, y := range ring(width, height) {
		column, row, _ := grid.Wrap(int64(x), int64(y))
		straight = straight && int(column) == (x+width)%width && int(row) == (y+height)%height
	}
	if straight {
		return edges{shape: torus}
	}
	size := 2 * (width + height + 2)
	e := edges{twisted, make([]int, 0, size), make([]uint8, size)}
	for x, y := range ring(width, height) {
		column, row, _ := grid.Wrap(int64(x), int64(y))
		e.sources = append(e.sources, int(row)*((width+63)&^63)+int(column))
	}
	return e
}

// ring yields the cells around a grid, in the order of edges.sources.
func ring(width, height int) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := -1; y <= height; y++ {
			if !yield(-1, y) || !yield(width, y) {
				return
			}
		}
		for _, y := range [2]int{-1, height} {
			for x := range width {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}

// read takes the ring's values from the cells.
func (e *edges) read(cells []uint64) {
	for i, bit := range e.sources {
		e.values[i] = uint8(cells[bit>>6] >> (bit & 63) & 1)
	}
}

// copyRow copies row y, which may lie outside the grid.
func (e *Engine) copyRow(to []uint64, y int) {
	switch {
	case 0 <= y && y < e.height:
		copy(to, e.row(y))
	case e.edges.shape == torus:
		copy(to, e.row((y%e.height+e.height)%e.height))
	default:
		clear(to[:e.words])
		if e.edges.shape == twisted {
			start := 2 * (e.height + 2)
			if y > 0 {
				start += e.width
			}
			for x, value := range e.edges.values[start:][:e.width] {
				to[x>>6] |= uint64(value) << (x & 63)
			}
		}
	}
}

// setSides puts the cells west and east of some rows in scratch memory: the first is row y, at index at.
func (e *Engine) setSides(scratch []uint64, at, y, rows int) {
	last, lastBit := (e.width-1)>>6, uint(e.width-1)&63
	next, nextBit := e.width>>6, uint(e.width)&63
	keep := uint64(1)<<nextBit - 1
	for i := range rows {
		row := scratch[at-1+i*e.pitch:][:next+2] // from the word before the row
		var west, east uint64
		switch e.edges.shape {
		case torus:
			west, east = row[1+last]>>lastBit, row[1]
		case twisted:
			west, east = uint64(e.edges.values[2*(y+i+1)]), uint64(e.edges.values[2*(y+i+1)+1])
		}
		row[0] = west << 63
		row[1+next] = row[1+next]&keep | east<<nextBit
	}
}
