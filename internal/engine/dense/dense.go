// Package dense advances every cell of a finite grid, at one bit a cell.
//
// A row is dealt out to its K words like cards: cell x is bit x/K of word x%K. The cells west
// and east of a whole word are then simply the words beside it, and only the ends need a shift.
//
// The grid is stepped in place, a panel of rows at a time. A panel is copied to
// scratch memory, with a few extra rows above and below, and goes as many generations
// there as it has extra rows. So main memory is read and written once for
// many generations, and panels need nothing from each other meanwhile.
package dense

import (
	"math/big"
	"math/bits"
	"runtime"
	"slices"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/work"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// Engine is a finite grid as packed rows.
type Engine struct {
	rule    *kernel.Rule
	grid    rule.Grid
	account *memory.Account

	width, height int
	words         int                 // in a row
	layers        int                 // of each row: more than one only under a Generations rule
	cells         memory.Slab[uint64] // dealt rows, one after another; spare bits are zero
	parity        int                 // of the generation
	edges         edges
	layout

	workers  []*worker
	segments []segment
	team     work.Team
}

// New returns an engine for a finite grid, which must be loaded before use. The account may be nil.
func New(r *kernel.Rule, grid rule.Grid, account *memory.Account) *Engine {
	e := &Engine{rule: r, grid: grid, account: account, layers: 1 + r.Ageing.Planes()}
	e.width, e.height = grid.Size()
	e.words = (e.width + 63) / 64
	e.layout = newLayout(e.words, e.height, r.Lanes())
	return e
}

// Bytes returns the memory needed on one thread: the rows, a snapshot of them, and scratch.
func (e *Engine) Bytes() int64 {
	leaves := float64(e.words) * float64((e.height+cells.LeafSide-1)/cells.LeafSide)
	joins := 2 * 8 * float64(e.width+e.height)
	layer := 8*float64(e.words)*float64(e.height) + leaves*(cells.LeafBytes+cells.NodeBytes)
	return int64(min(float64(e.layers)*layer+joins+float64(e.workerBytes()), 1<<62))
}

// rowWords returns the words in all the layers of a row.
func (e *Engine) rowWords() int { return e.layers * e.words }

// row returns a row's layers, one after another.
func (e *Engine) row(y int) []uint64 { return e.cells.Items[y*e.rowWords():][:e.rowWords()] }

func (e *Engine) layer(row []uint64, layer int) []uint64 { return row[layer*e.words:][:e.words] }

// corner returns the position of the grid's first cell.
func (e *Engine) corner() (x, y *big.Int) {
	return big.NewInt(int64(-(e.width / 2))), big.NewInt(int64(-(e.height / 2)))
}

// Load replaces the cells, which must lie on the grid, at a generation of the given parity.
func (e *Engine) Load(t cells.Tree, parity int) error {
	if e.cells.Items == nil {
		if err := e.account.Hold(e.Bytes()); err != nil {
			return err
		}
		if err := e.cells.Resize(e.rowWords() * e.height); err != nil {
			return err
		}
		e.edges = newEdges(e.grid, e.words, e.rowWords())
	} else {
		clear(e.cells.Items)
	}
	e.parity = parity
	e.loadLayer(0, t)
	return nil
}

// loadLayer fills an empty layer.
func (e *Engine) loadLayer(layer int, t cells.Tree) {
	defer runtime.KeepAlive(e)
	x, y := e.corner()
	for top, leaves := range t.Shift(x.Neg(x), y.Neg(y)).LeafRows(cells.Everywhere) {
		for _, leaf := range leaves {
			word, shift := layer*e.words+leaf.X>>6, uint(leaf.X&63)
			for i, row := range leaf.Block {
				if low := row << shift; low != 0 {
					e.row(top + i)[word] |= low
				}
				if high := row >> (64 - shift); high != 0 {
					e.row(top + i)[word+1] |= high
				}
			}
		}
	}
	dealer := newDealer(e.words)
	for y := range e.height {
		dealer.deal(e.layer(e.row(y), layer))
	}
}

// Close gives back the engine's memory. It may be loaded again.
func (e *Engine) Close() {
	e.cells.Free()
	e.edges, e.workers, e.segments = edges{}, nil, nil
	e.account.Record(0)
}

// Population returns the number of cells that are alive or dying.
func (e *Engine) Population() *big.Int {
	defer runtime.KeepAlive(e)
	count := 0
	for row := range slices.Chunk(e.cells.Items, e.rowWords()) {
		for i, word := range row[:e.words] {
			for at := i + e.words; at < len(row); at += e.words {
				word |= row[at]
			}
			count += bits.OnesCount64(word)
		}
	}
	return big.NewInt(int64(count))
}

// Snapshot returns the live cells.
func (e *Engine) Snapshot() cells.Tree { return e.snapshotLayer(0) }

func (e *Engine) snapshotLayer(layer int) cells.Tree {
	defer runtime.KeepAlive(e)
	var b cells.Builder
	dealer := newDealer(e.words)
	for y := range e.height {
		for i, word := range dealer.gather(e.layer(e.row(y), layer)) {
			if word != 0 {
				b.Block(int64(i)*cells.LeafSide, int64(y))[y%cells.LeafSide] = word
			}
		}
	}
	return b.Tree().Shift(e.corner())
}
