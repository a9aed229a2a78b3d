package tiles

import (
	"iter"
	"math/big"
	"math/bits"

	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/rule"
)

// border is the edge of a bounded grid, whose first cell is the engine's (0, 0).
//
// While no tile near the edge has a live cell, the grid is as good as a plane.
// Otherwise the engine goes one generation at a time: it fills the cells just
// outside the grid with those they are joined to, steps, and wipes all that is outside.
type border struct {
	grid          rule.Grid
	width, height int64 // 0 is infinite
	tiles         []id  // those that are nearEdge
	ghosts        []point
}

type point struct{ x, y int64 }

func newBorder(grid rule.Grid) *border {
	columns, rows := grid.Size()
	if columns == 0 && rows == 0 {
		return nil
	}
	return &border{grid: grid, width: int64(columns), height: int64(rows)}
}

// align moves the engine's origin to the grid's first cell, along each side that is finite.
func (b *border) align(x, y *big.Int) {
	if b != nil && b.width > 0 {
		x.SetInt64(-(b.width / 2))
	}
	if b != nil && b.height > 0 {
		y.SetInt64(-(b.height / 2))
	}
}

func inside(v, side int64) bool { return side == 0 || 0 <= v && v < side }

func (b *border) holds(p point) bool { return inside(p.x, b.width) && inside(p.y, b.height) }

func (b *border) touches(at place) bool {
	x, y := at.x*width, at.y*height
	return b != nil && (!b.holds(point{x - rim, y - rim}) || !b.holds(point{x + width + rim, y + height + rim}))
}

// columns returns the bits of a tile's word that are at least margin cells inside the grid.
func (b *border) columns(t *tile, margin int64) uint64 {
	if b.width == 0 {
		return kernel.TileMask
	}
	below := func(x int64) uint64 { return 1<<min(max(x-t.x*width+rim, 0), 63) - 1 }
	return below(b.width-margin) &^ below(margin) & kernel.TileMask
}

// outer yields each row of a tile's state that has cells less than margin inside the grid: its y, and those cells.
func (b *border) outer(t *tile, state int, margin int64) iter.Seq2[int64, uint64] {
	return func(yield func(int64, uint64) bool) {
		inner := b.columns(t, margin)
		for top, band := range t.liveBands(state) {
			if union(band)&^inner == 0 && inside(top-margin, b.height) && inside(top+rim+margin, b.height) {
				continue
			}
			for r, row := range band {
				y := top + int64(r)
				if inside(y-margin, b.height) && inside(y+margin, b.height) {
					row &^= inner
				}
				if row != 0 && !yield(y, row) {
					return
				}
			}
		}
	}
}

// occupied reports whether any live cell could meet the edge within a step.
func (b *border) occupied(e *Engine) bool {
	if b == nil {
		return false
	}
	for _, i := range b.tiles {
		for range b.outer(&e.tiles.Items[i], e.now, rim) {
			return true
		}
	}
	return false
}

// fill sets the cells outside the grid that are joined to a live one.
func (b *border) fill(e *Engine) error {
	b.ghosts = b.ghosts[:0]
	for _, i := range b.tiles {
		t := &e.tiles.Items[i]
		for y, row := range b.outer(t, e.now, 1) {
			for ; row != 0; row &= row - 1 {
				b.findGhosts(point{t.x*width + int64(bits.TrailingZeros64(row)) - rim, y})
			}
		}
	}
	for _, p := range b.ghosts {
		if err := e.Toggle(p.x, p.y, []uint64{1}); err != nil {
			return err
		}
	}
	return nil
}

// findGhosts lists the cells outside the grid that read p. Seeing across a
// join is mutual, so each of them lies next to a cell that p sees across one.
func (b *border) findGhosts(p point) {
	start := len(b.ghosts)
	for _, d := range directions {
		seen, ok := b.across(point{p.x + d.x, p.y + d.y})
		if !ok {
			continue
		}
	candidates:
		for _, d := range directions {
			ghost := point{seen.x + d.x, seen.y + d.y}
			for _, known := range b.ghosts[start:] {
				if known == ghost {
					continue candidates
				}
			}
			if source, ok := b.across(ghost); ok && source == p {
				b.ghosts = append(b.ghosts, ghost)
			}
		}
	}
}

// across returns the cell that p reads, if p is outside the grid and joined to one.
func (b *border) across(p point) (point, bool) {
	if b.holds(p) {
		return p, false
	}
	x, y, ok := b.grid.Wrap(p.x, p.y)
	return point{x, y}, ok
}

// clip wipes the cells outside the grid, from the present state and the one before.
func (b *border) clip(e *Engine) {
	for _, i := range b.tiles {
		for _, state := range [2]int{e.now, e.previous()} {
			var changes [bands]uint64
			for layer := range e.layers {
				t := &e.tiles.Items[i+layer]
				for y, outside := range b.outer(t, state, 0) {
					row := y - t.y*height
					changes[row/rim] |= outside
					t.rows[state][row/rim][row%rim] ^= outside
				}
			}
			e.workers[0].spread(i, summarise(changes[:], 0), state)
		}
	}
}
