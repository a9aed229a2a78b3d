// Package tiles advances only the places where something is changing.
//
// The plane is cut into tiles of 48x48 cells. A row of a tile sits in the middle
// of a word, which leaves room for a rim of 8 cells from each neighbour:
//
//	+----+------------------+----+
//	| nw |        n         | ne |   8 rows
//	+----+------------------+----+
//	| w  |  6 bands of 8    | e  |  48 rows
//	+----+------------------+----+
//	| sw |        s         | se |   8 rows
//	+----+------------------+----+
//
// With its rim a tile goes 8 generations on its own, inside the kernel. A band
// that comes out as it went in, with nothing changed within 8 cells of it, would
// do the same again, so it sleeps: that covers periods 1, 2, 4 and 8.
//
// Each tile has two copies of its rows, and steps read one and write the other.
// A band that changes always wakes itself, so both copies of a sleeping band are
// equal, and sleepers need no attention when the copies change roles.
package tiles

import (
	"iter"
	"math/big"
	"math/bits"
	"runtime"
	"unsafe"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/memory"
	"github.com/life/life/internal/work"
	"github.com/life/life/rule"
)

// Side is the width and height of a tile.
const Side = kernel.TileWidth

const (
	rim   = kernel.Rim
	bands = Side / rim
)

// Rows is a tile's cells. Column x is bit x+kernel.Rim.
type Rows [Side]uint64

func (r *Rows) band(i int) *kernel.Band { return (*kernel.Band)(r[i*rim:]) }

// id is a tile's index. Tile 0 is always empty, and stands in for every missing neighbour.
type id int32

// place is a tile's column and row.
type place struct{ x, y int64 }

// tile is a whole number of cache lines, and has no pointers.
type tile struct {
	rows [2]Rows
	near [8]id // row by row from the north-west, so that 7-d is opposite to d
	place
	wake    [2]uint32 // the bands to compute from each copy
	count   int32     // the population, if counted
	counted bool
	used    bool
	coastal bool // within a rim of the grid's edge, or beyond it
}

// TileBytes is the cost of a tile: itself, its entries in the map and the lists, and its part of a snapshot.
const TileBytes = int64(unsafe.Sizeof(tile{})) + 80 + cells.LeafBytes

// Engine is a pattern in tiles.
type Engine struct {
	rule    *kernel.Rule
	account *memory.Account
	coast   *coast // nil on the infinite plane

	x, y   big.Int // the position of the engine's cell (0, 0)
	tiles  memory.Slab[tile]
	high   id // tiles from here on have not been used
	free   []id
	index  map[place]id
	sweep  int // look for empty tiles when there are this many
	copy   int // which copy of the rows is current
	parity int // of the generation
	stride int // the generations in the last step, for which sleepers are known to repeat

	awake   []id
	workers []*worker
	crew    work.Crew
}

// New returns an empty engine. The account may be nil.
func New(r *kernel.Rule, grid rule.Grid, account *memory.Account) *Engine {
	e := &Engine{rule: r, account: account, coast: newCoast(grid), index: map[place]id{}}
	e.hire(1)
	e.Reset(0)
	return e
}

// Reset empties the engine and keeps its memory. The engine's coordinates become the plane's.
func (e *Engine) Reset(parity int) {
	clear(e.index)
	e.x.SetInt64(0)
	e.y.SetInt64(0)
	e.high, e.free, e.sweep, e.parity, e.stride = 1, e.free[:0], firstSweep, parity, rim
	for _, w := range e.workers {
		w.woken, w.wanted = w.woken[:0], w.wanted[:0]
	}
	if e.coast != nil {
		e.coast.tiles = e.coast.tiles[:0]
	}
}

// Close gives back the engine's memory. It may be loaded again.
func (e *Engine) Close() {
	e.Reset(0)
	e.tiles.Free()
	e.index = map[place]id{}
	e.account.Record(0)
}

// maxSpanBits leaves room in an int64 for any distance that a pattern could travel step by step.
const maxSpanBits = 61

// Load replaces the cells, at a generation of the given parity.
func (e *Engine) Load(t cells.Tree, parity int) error {
	e.Reset(parity)
	box := t.Bounds()
	if max(box.Width.BitLen(), box.Height.BitLen()) > maxSpanBits {
		return memory.Limitf("the tiles engine holds patterns up to 2^%d cells across", maxSpanBits)
	}
	if t.Size().Leaves*float64(TileBytes) > float64(e.account.Available()) && !e.account.Reclaim() {
		return e.account.Exhausted()
	}
	e.x.Set(box.X)
	e.y.Set(box.Y)
	e.coast.align(&e.x, &e.y)
	for top, band := range t.Shift(new(big.Int).Neg(&e.x), new(big.Int).Neg(&e.y)).Bands(cells.Everywhere) {
		for _, leaf := range band {
			if err := e.orRows(int64(leaf.X), int64(top), leaf.Block[:]); err != nil {
				return err
			}
		}
	}
	return nil
}

// Or brings to life the cell (x+i, y) for each bit i that is set.
func (e *Engine) Or(x, y int64, row uint64) error { return e.orRows(x, y, []uint64{row}) }

func (e *Engine) orRows(x, y int64, rows []uint64) error {
	return e.edit(x, y, rows, func(old, mask uint64) uint64 { return old | mask })
}

// Clear kills the cell (x+i, y) for each bit i that is set. Each must be alive, or in a tile that exists.
func (e *Engine) Clear(x, y int64, row uint64) error {
	return e.edit(x, y, []uint64{row}, func(old, mask uint64) uint64 { return old &^ mask })
}

// edit applies rows of 64 cells, from (x, y) downward, to the tiles that they overlap.
func (e *Engine) edit(x, y int64, rows []uint64, apply func(old, mask uint64) uint64) error {
	for len(rows) > 0 {
		tileY, top := locate(y)
		part := rows[:min(len(rows), Side-top)]
		var used uint64
		for _, row := range part {
			used |= row
		}
		tileX, left := locate(x)
		for shift := rim + left; shift > rim-64; shift, tileX = shift-Side, tileX+1 {
			if moved(used, shift) == 0 {
				continue
			}
			i, err := e.need(place{tileX, tileY})
			if err != nil {
				return err
			}
			var changes [bands]uint64
			target := e.tiles.Items[i].rows[e.copy][top:]
			for r, row := range part {
				edited := apply(target[r], moved(row, shift))
				changes[(top+r)/rim] |= edited ^ target[r]
				target[r] = edited
			}
			e.workers[0].spread(i, changes[:], 0, e.copy)
		}
		rows, y = rows[len(part):], y+int64(len(part))
	}
	return nil
}

// moved shifts a row left or right into a tile's word.
func moved(row uint64, shift int) uint64 {
	if shift < 0 {
		return row >> -shift & kernel.TileMask
	}
	return row << shift & kernel.TileMask
}

// locate splits a coordinate into a tile and an offset.
func locate(v int64) (int64, int) {
	q, r := v/Side, v%Side
	if r < 0 {
		q, r = q-1, r+Side
	}
	return q, int(r)
}

// Tile is a view of a tile, good until the engine next changes.
type Tile struct {
	X, Y  int64 // its first cell
	Rows  *Rows
	Awake bool
}

// Tiles yields the tiles that have live cells, in no particular order.
func (e *Engine) Tiles() iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		defer runtime.KeepAlive(e)
		for i := id(1); i < e.high; i++ {
			if t := &e.tiles.Items[i]; t.used && t.population(e.copy) > 0 {
				if !yield(Tile{t.x * Side, t.y * Side, &t.rows[e.copy], t.wake[e.copy] != 0}) {
					return
				}
			}
		}
	}
}

func (t *tile) population(current int) int32 {
	if !t.counted {
		count := 0
		for _, row := range &t.rows[current] {
			count += bits.OnesCount64(row)
		}
		t.count, t.counted = int32(count), true
	}
	return t.count
}

// Count returns the number of live cells.
func (e *Engine) Count() (count int64) {
	defer runtime.KeepAlive(e)
	for i := id(1); i < e.high; i++ {
		count += int64(e.tiles.Items[i].population(e.copy))
	}
	return count
}

// Population returns the number of live cells.
func (e *Engine) Population() *big.Int { return big.NewInt(e.Count()) }

// Awake returns how many tiles the next step will visit.
func (e *Engine) Awake() (count int) {
	for _, w := range e.workers {
		count += len(w.woken) + len(w.wanted)
	}
	return count
}

// Snapshot returns the cells.
func (e *Engine) Snapshot() cells.Tree {
	var b cells.Builder
	for t := range e.Tiles() {
		for y, row := range t.Rows {
			if row != 0 {
				b.Or(t.X, t.Y+int64(y), row>>rim)
			}
		}
	}
	return b.Tree().Shift(&e.x, &e.y)
}
