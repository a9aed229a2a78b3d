package engine

import (
	"math/big"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/engine/work"
)

// holder is how cells go into an engine and come out.
type holder interface {
	// Load replaces the cells, at a generation of the given parity.
	Load(p cells.Planes, parity int) error
	Snapshot() cells.Planes
	Population() *big.Int
	// Close gives back the engine's memory. It may be loaded again.
	Close()
}

type engine interface {
	holder
	// Advance goes up to n generations further, and subtracts from n those that it went.
	// It stops early if the stint ends or there is an error, and the cells are whole either way.
	Advance(stint work.Stint, n *big.Int) error
}

// tiled is an engine that keeps its cells in tiles, and lets the quiet ones sleep.
type tiled interface {
	Count() int    // of tiles, and of anything else that costs as much to copy
	Busy() float64 // the share of them that it has lately had to compute
}

// memo is an engine that remembers its results, and goes in leaps of a power of two.
type memo interface {
	Aim(jump int)     // makes the next leap 2^jump generations
	InHand() float64  // the length of the leap that is under way
	Bytes() int64     // of its table
	UsedBytes() int64 // of what is in the table
}

// instance is an engine, and the same again under each further interface that it has.
type instance struct {
	engine
	tiled tiled
	memo  memo
}

// narrowEngine is an engine that counts generations in an int64.
type narrowEngine interface {
	holder
	Advance(stint work.Stint, n int64) (done int64, err error)
}

// widened makes an engine of a narrow one.
type widened struct {
	narrowEngine
	done big.Int
}

func widen(e narrowEngine) engine { return &widened{narrowEngine: e} }

func (w *widened) Advance(stint work.Stint, n *big.Int) error {
	const longest = tiles.Period << 56
	count := int64(longest)
	if n.IsInt64() {
		count = n.Int64()
	}
	done, err := w.narrowEngine.Advance(stint, count)
	n.Sub(n, w.done.SetInt64(done))
	// Only tiles that are wholly asleep can go so far, and they sleep through any multiple of it.
	if done == longest && n.Cmp(&w.done) >= 0 {
		n.Mod(n, &w.done)
	}
	return err
}
