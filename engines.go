package life

import (
	"math/big"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/dense"
	"github.com/life/life/internal/engine/hashlife"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/engine/work"
	"github.com/life/life/rule"
)

// holder is what all engines do alike.
type holder interface {
	Load(t cells.Tree, parity int) error
	Snapshot() cells.Tree
	Population() *big.Int
	Close()
}

type engine interface {
	holder
	// Advance goes up to n generations further, and subtracts from n those that it went.
	Advance(stint work.Stint, n *big.Int) error
}

// stepper is an engine that counts generations in an int64.
type stepper interface {
	holder
	Advance(stint work.Stint, n int64) (done int64, err error)
}

// stepping makes an engine of a stepper.
type stepping struct {
	stepper
	done big.Int
}

func (s *stepping) Advance(stint work.Stint, n *big.Int) error {
	const longest = tiles.Period << 56
	count := int64(longest)
	if n.IsInt64() {
		count = n.Int64()
	}
	done, err := s.stepper.Advance(stint, count)
	n.Sub(n, s.done.SetInt64(done))
	// Only tiles that are wholly asleep can go so far, and they sleep through any multiple of it.
	if done == longest && n.Cmp(&s.done) >= 0 {
		n.Mod(n, &s.done)
	}
	return err
}

// engine returns the named engine, which it makes on first use.
func (p *pilot) engine(name Engine) engine {
	e := p.engines[name]
	if e == nil {
		switch grid, account := p.universe.rule.Grid(), p.budget.Open(); name {
		case Dense:
			e = &stepping{stepper: dense.New(p.rule, grid, account)}
		case Tiles:
			p.tiles = tiles.New(p.rule, grid, account)
			e = &stepping{stepper: p.tiles}
		default:
			p.hashlife = hashlife.New(p.rule, account)
			e = p.hashlife
		}
		p.engines[name] = e
	}
	return e
}

const (
	// Dense starts when the grid has at most so many leaf-sized squares for each that is occupied.
	denseSparsity = 8
	// HashLife starts when a pattern of at least hashLifeLeaves leaves repeats each so many times.
	hashLifeRepeats = 8
	hashLifeLeaves  = 4096
)

// preferences lists the engines that could take a pattern, the likeliest first.
// It only picks who starts: measurements decide from then on.
func preferences(t cells.Tree, grid rule.Grid) []Engine {
	size := t.Size()
	switch width, height := grid.Size(); {
	case width > 0 && height > 0:
		if gridLeaves(grid) <= denseSparsity*(size.Leaves+2) {
			return []Engine{Dense, Tiles}
		}
		return []Engine{Tiles, Dense}
	case width > 0 || height > 0:
		return []Engine{Tiles}
	case size.Leaves > max(hashLifeLeaves, hashLifeRepeats*float64(size.Bytes/cells.LeafBytes)):
		return []Engine{HashLife, Tiles}
	}
	return []Engine{Tiles, HashLife}
}

// gridLeaves returns the area of a finite grid, in leaves.
func gridLeaves(grid rule.Grid) float64 {
	width, height := grid.Size()
	return float64((width+cells.LeafSide-1)/cells.LeafSide) * float64((height+cells.LeafSide-1)/cells.LeafSide)
}
