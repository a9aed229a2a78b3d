package life

import (
	"math/big"
	"math/bits"
	"time"

	"github.com/life/life/internal/cells"
	"github.com/life/life/rule"
)

// A long run on a bounded grid goes in legs, and between legs looks for two short cuts.
// If the whole state has occurred before, all whole periods are skipped. And while the
// pattern is far from every edge, the grid is as good as the plane, so HashLife may run.
const (
	// legsFromBits is the length, in bits, of the shortest run that goes in legs.
	legsFromBits = 13
	firstLeg     = 64
	// inlandMargin is the least distance from the edges that counts as far.
	inlandMargin = 1024
)

// landmark is an earlier state to compare with. It moves forward after 1, 2, 4, ...
// legs, as in Brent's method, so any cycle is found within a few times its length.
type landmark struct {
	tree       cells.Tree
	population *big.Int
	generation *big.Int // nil if the cells were not kept
}

func (p *pilot) travelBounded(n *big.Int) error {
	grid := p.universe.rule.Grid()
	if n.BitLen() < legsFromBits {
		return p.travel(n, grid)
	}
	account := p.budget.Open()
	defer account.Record(0)
	var mark landmark
	var moving time.Duration
	leg, start, left := int64(firstLeg), time.Now(), new(big.Int)
	for legs := uint64(1); n.BitLen() >= legsFromBits; legs++ {
		length, as := leg, grid
		if p.active != Dense {
			if margin := p.margin(grid); margin >= inlandMargin {
				length, as = 1<<(bits.Len64(uint64(margin))-1), rule.Grid{}
			}
		}
		if left.SetInt64(length); left.Cmp(n) > 0 {
			left.Set(n)
		}
		n.Sub(n, left)
		departed := time.Now()
		if err := p.travel(left, as); err != nil {
			return err
		}
		moving += time.Since(departed)

		population := p.population()
		if mark.generation != nil && population.Cmp(mark.population) == 0 {
			p.skipPeriods(n, mark)
		}
		if legs&(legs-1) == 0 {
			// A copy of a huge grid is worth keeping only once its population has repeated.
			worthwhile := !p.hugeGrid() || mark.population != nil && population.Cmp(mark.population) == 0
			if mark = (landmark{population: population}); worthwhile && p.roomForLandmark(grid, account.Available()) {
				mark = landmark{p.snapshot(), population, p.universe.Generation()}
				account.Record(mark.tree.Size().Bytes)
			}
			if time.Since(start) > moving*3/2 { // looking costs too much for legs so short
				leg *= 2
			}
			start, moving = time.Now(), 0
		}
	}
	return p.travel(n, grid)
}

// skipPeriods counts n down by whole periods, if the cells are those of the landmark, or on a strip have only moved along it.
func (p *pilot) skipPeriods(n *big.Int, mark landmark) {
	u, now := p.universe, p.snapshot()
	dx, dy := new(big.Int), new(big.Int)
	if width, height := u.rule.Grid().Size(); width == 0 {
		dx.Sub(now.Bounds().X, mark.tree.Bounds().X)
	} else if height == 0 {
		dy.Sub(now.Bounds().Y, mark.tree.Bounds().Y)
	}
	if !now.Equal(mark.tree.Shift(dx, dy)) {
		return
	}
	// Legs are even, so the period is too, and a rule that alternates is in step.
	period := new(big.Int).Sub(&u.generation, mark.generation)
	periods := new(big.Int).Div(n, period)
	skipped := period.Mul(period, periods)
	u.generation.Add(&u.generation, skipped)
	n.Sub(n, skipped)
	if dx.Sign() != 0 || dy.Sign() != 0 {
		u.replace(now.Shift(dx.Mul(dx, periods), dy.Mul(dy, periods)))
	}
}

// roomForLandmark reports whether a snapshot could be kept, beside the one that each engine allows for.
func (p *pilot) roomForLandmark(grid rule.Grid, available int64) bool {
	return min(gridLeaves(grid), approximate(p.population()))*(cells.LeafBytes+cells.NodeBytes) < float64(available) ||
		p.snapshot().Size().Bytes < available
}

// margin returns how many generations can pass before a live cell could reach an edge.
func (p *pilot) margin(grid rule.Grid) int64 {
	box := p.snapshot().Bounds()
	width, height := grid.Size()
	margin := int64(1 << 62)
	for axis, extent := range [2][2]*big.Int{{box.X, box.Width}, {box.Y, box.Height}} {
		if side := int64([2]int{width, height}[axis]); side > 0 {
			before := extent[0].Int64() + side/2
			margin = min(margin, before, side-before-extent[1].Int64())
		}
	}
	return margin
}
