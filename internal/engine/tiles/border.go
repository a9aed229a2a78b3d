package tiles

import (
	"iter"
	"math/big"
	"math/bits"

	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/rule"
)

// coast is the edge of a bounded grid, whose first cell is the engine's (0, 0).
//
// While no tile near the edge has a live cell, the grid is as good as a plane.
// Otherwise the engine goes one generation at a time: it fills the ring of cells just
// outside the grid with those they are joined to, steps, and wipes all that is outside.
type coast struct {
	grid          rule.Grid
	width, height int64 // 0 is infinite
	tiles         []id  // the coastal ones
	ghosts        []point
}

type point struct{ x, y int64 }

func newCoast(grid rule.Grid) *coast {
	columns, rows := grid.Size()
	if columns == 0 && rows == 0 {
		return nil
	}
	return &coast{grid: grid, width: int64(columns), height: int64(rows)}
}

// align moves the engine's origin to the grid's first cell, along each side that is finite.
func (c *coast) align(x, y *big.Int) {
	if c != nil && c.width > 0 {
		x.SetInt64(-(c.width / 2))
	}
	if c != nil && c.height > 0 {
		y.SetInt64(-(c.height / 2))
	}
}

func inside(v, side int64) bool { return side == 0 || 0 <= v && v < side }

func (c *coast) holds(p point) bool { return inside(p.x, c.width) && inside(p.y, c.height) }

func (c *coast) touches(at place) bool {
	x, y := at.x*width, at.y*height
	return c != nil && (!c.holds(point{x - rim, y - rim}) || !c.holds(point{x + width + rim, y + height + rim}))
}

// columns returns the bits of a tile's word that are at least margin cells inside the grid.
func (c *coast) columns(t *tile, margin int64) uint64 {
	if c.width == 0 {
		return kernel.TileMask
	}
	below := func(x int64) uint64 { return 1<<min(max(x-t.x*width+rim, 0), 63) - 1 }
	return below(c.width-margin) &^ below(margin) & kernel.TileMask
}

// outer yields each row of a tile's state that has cells less than margin inside the grid: its y, and those cells.
func (c *coast) outer(t *tile, state int, margin int64) iter.Seq2[int64, uint64] {
	return func(yield func(int64, uint64) bool) {
		inner := c.columns(t, margin)
		for top, band := range t.liveBands(state) {
			if union(band)&^inner == 0 && inside(top-margin, c.height) && inside(top+rim+margin, c.height) {
				continue
			}
			for r, row := range band {
				y := top + int64(r)
				if inside(y-margin, c.height) && inside(y+margin, c.height) {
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
func (c *coast) occupied(e *Engine) bool {
	if c == nil {
		return false
	}
	for _, i := range c.tiles {
		for range c.outer(&e.tiles.Items[i], e.now, rim) {
			return true
		}
	}
	return false
}

// fill sets the cells outside the grid that are joined to a live one.
func (c *coast) fill(e *Engine) error {
	c.ghosts = c.ghosts[:0]
	for _, i := range c.tiles {
		t := &e.tiles.Items[i]
		for y, row := range c.outer(t, e.now, 1) {
			for ; row != 0; row &= row - 1 {
				c.findGhosts(point{t.x*width + int64(bits.TrailingZeros64(row)) - rim, y})
			}
		}
	}
	for _, p := range c.ghosts {
		if err := e.orRows(p.x, p.y, []uint64{1}); err != nil {
			return err
		}
	}
	return nil
}

// findGhosts lists the cells outside the grid that read p. Seeing across a
// join is mutual, so each of them lies next to a cell that p sees across one.
func (c *coast) findGhosts(p point) {
	start := len(c.ghosts)
	for _, d := range directions {
		seen, ok := c.across(point{p.x + d.x, p.y + d.y})
		if !ok {
			continue
		}
	candidates:
		for _, d := range directions {
			ghost := point{seen.x + d.x, seen.y + d.y}
			for _, known := range c.ghosts[start:] {
				if known == ghost {
					continue candidates
				}
			}
			if source, ok := c.across(ghost); ok && source == p {
				c.ghosts = append(c.ghosts, ghost)
			}
		}
	}
}

// across returns the cell that p reads, if p is outside the grid and joined to one.
func (c *coast) across(p point) (point, bool) {
	if c.holds(p) {
		return p, false
	}
	x, y, ok := c.grid.Wrap(p.x, p.y)
	return point{x, y}, ok
}

// clip wipes the cells outside the grid, from the present state and the one before.
func (c *coast) clip(e *Engine) {
	for _, i := range c.tiles {
		t := &e.tiles.Items[i]
		for _, state := range [2]int{e.now, (e.now + e.ring.length - 1) % e.ring.length} {
			var changes [bands]uint64
			for y, outside := range c.outer(t, state, 0) {
				row := y - t.y*height
				changes[row/rim] |= outside
				t.rows[state][row/rim][row%rim] ^= outside
			}
			e.workers[0].spread(i, summarise(changes[:], 0), state)
		}
	}
}
