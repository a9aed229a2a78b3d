package soup

import (
	"image"
	"math"
	"math/bits"

	"github.com/life/life/internal/kernel"
)

// Under Life, the greatest x+y of a pattern grows by at most 1 in two
// generations, and a glider flying south-east gains just that. So gliders that
// lead everything else by safeLead in x+y will never be reached, and can be
// counted and erased. The other diagonals are alike.

const (
	gliderCode  = "xq4_153"
	gliderCells = 5
	safeLead    = 8
	// A glider is taken to be alone if nothing else is this near its leading cell.
	gliderClearance = 7
)

var diagonals = [4]image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// gliderPhases are those of the glider that flies south-east.
var gliderPhases = [4][gliderCells]image.Point{
	{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}},
	{{0, 0}, {2, 0}, {1, 1}, {2, 1}, {1, 2}},
	{{2, 0}, {0, 1}, {2, 1}, {1, 2}, {2, 2}},
	{{0, 0}, {1, 1}, {2, 1}, {0, 2}, {1, 2}},
}

// A glider is three rows of three bits, and the place of their top-left corner.
type glider struct {
	rows [3]uint64
	at   image.Point
}

// An escape takes gliders off a field.
type escape struct {
	phases [len(diagonals)][len(gliderPhases)][3]uint64
	lifted []glider // erased, but not yet known to be out of reach
}

func newEscape() *escape {
	e := new(escape)
	for d, heading := range diagonals {
		for p, cells := range gliderPhases {
			for _, c := range cells {
				e.phases[d][p][1+(c.Y-1)*heading.Y] |= 1 << (1 + (c.X-1)*heading.X)
			}
		}
	}
	return e
}

// remove erases the gliders that have escaped, and returns their number.
// Gliders that fly abreast are lifted off together, and put back if they lack the lead.
func (e *escape) remove(f *field) (removed int) {
	for d, heading := range diagonals {
		e.lifted = e.lifted[:0]
		for rear := math.MaxInt; ; {
			cell, score := f.foremost(heading)
			if len(e.lifted) > 0 && score <= rear-safeLead {
				removed, e.lifted = removed+len(e.lifted), e.lifted[:0]
			}
			if score == math.MinInt {
				break
			}
			g, ok := e.gliderAt(f, cell, d)
			if !ok {
				break
			}
			f.flipGlider(g)
			// No cell of a glider is behind the back corner of its box.
			back := g.at.Add(image.Pt(1, 1)).Sub(heading)
			rear, e.lifted = min(rear, back.X*heading.X+back.Y*heading.Y), append(e.lifted, g)
		}
		for _, g := range e.lifted {
			f.flipGlider(g)
		}
	}
	return removed
}

func (f *field) flipGlider(g glider) {
	for y, row := range g.rows {
		f.flip(g.at.X, g.at.Y+y, row)
	}
}

// gliderAt returns the lone glider that a cell is part of, if it flies along diagonal d.
func (e *escape) gliderAt(f *field, cell mark, d int) (g glider, ok bool) {
	const side = 2*gliderClearance + 1
	var rows [side + 2]uint64
	var columns uint64
	population, top := 0, 0
	for y := side - 1; y >= 0; y-- {
		rows[y] = cell.tile.row(f.now, cell.row+y-gliderClearance) >> (cell.column - gliderClearance) & (1<<side - 1)
		if rows[y] != 0 {
			top = y
		}
		columns, population = columns|rows[y], population+bits.OnesCount64(rows[y])
	}
	if population != gliderCells {
		return g, false
	}
	left := bits.TrailingZeros64(columns)
	g.rows = [3]uint64{rows[top] >> left, rows[top+1] >> left, rows[top+2] >> left}
	g.at = cell.tile.origin().Add(image.Pt(cell.column+left-gliderClearance, cell.row+top-gliderClearance))
	for _, phase := range &e.phases[d] {
		if phase == g.rows {
			return g, true
		}
	}
	return g, false
}

// A mark is a cell, counted from the origin of its tile.
type mark struct {
	tile        *tile
	column, row int
}

// row returns a row of a tile, counted from its origin, with its rims.
func (t *tile) row(buffer, row int) uint64 {
	b, y := uint(row)/visit, uint(row)%visit
	return t.west.bands[buffer][b][y]>>tileWidth | t.bands[buffer][b][y] | t.east.bands[buffer][b][y]<<tileWidth
}

// foremost returns the live cell that is furthest along a diagonal, and how far that is.
// If there is none, the distance is math.MinInt.
func (f *field) foremost(heading image.Point) (best mark, distance int) {
	distance = math.MinInt
	edge, flipRows := kernel.Rim, visit-1
	if heading.X > 0 {
		edge += tileWidth - 1
	}
	if heading.Y < 0 {
		flipRows = 0
	}
	// Newer tiles tend to lie further out, and so rule out more of the others.
	for i := len(f.tiles) - 1; i >= 0; i-- {
		t := f.tiles[i]
		base := t.origin().X*heading.X + t.origin().Y*heading.Y
		for used := t.used & ownBands; used != 0; {
			b := bits.TrailingZeros64(used)
			if heading.Y > 0 {
				b = bits.Len64(used) - 1
			}
			used &^= 1 << b
			front := base + (b*visit+flipRows)*heading.Y
			if front+edge*heading.X <= distance {
				break
			}
			band := &t.bands[f.now][b]
			columns := union(band)
			if columns == 0 {
				t.used &^= 1 << b &^ t.waking
				continue
			}
			if front+furthest(columns, heading.X)*heading.X <= distance {
				continue
			}
			for y, word := range band {
				x := furthest(word, heading.X)
				if score := base + x*heading.X + (b*visit+y)*heading.Y; word != 0 && score > distance {
					best, distance = mark{t, x, b*visit + y}, score
				}
			}
		}
	}
	return best, distance
}

// furthest returns the place of a word's last bit in a direction.
func furthest(word uint64, dx int) int {
	if dx > 0 {
		return bits.Len64(word) - 1
	}
	return bits.TrailingZeros64(word)
}
