package life

import (
	"context"
	"errors"
	"math"
	"math/big"
	"runtime"
	"slices"
	"time"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/hashlife"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/tiles"
	"github.com/life/life/internal/engine/work"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// Engines run in shifts, between which the pilot reports progress and thinks again.
const (
	shortestShift = 500 * time.Microsecond
	longestShift  = 100 * time.Millisecond
)

// hugeTreeCells is the population from which a tree is worth collecting as soon as an engine has loaded it.
const hugeTreeCells = 1 << 26

// pilot runs a universe's engines, and moves the cells between them.
type pilot struct {
	universe *Universe
	rule     *kernel.Rule
	budget   *memory.Budget
	engines  map[Engine]engine
	hashlife *hashlife.Engine // these two are also among engines, once made
	tiles    *tiles.Engine

	active Engine // has the cells; "" if only the universe's tree does
	last   Engine
	fresh  bool // the universe's tree shows the active engine's cells
	remote bool // the cells were loaded near the limit on coordinates
	race   race

	// These belong to one call to advance, and are fields so that their memory is reused.
	ctx        context.Context
	threads    int
	reported   time.Time
	left, went big.Int
}

func newPilot(u *Universe, r *kernel.Rule, budget *memory.Budget) *pilot {
	return &pilot{universe: u, rule: r, budget: budget, engines: map[Engine]engine{}}
}

func (p *pilot) loaded() bool { return p != nil && p.active != "" }
func (p *pilot) unload()      { p.active = "" }

func (p *pilot) population() *big.Int {
	if !p.loaded() || p.fresh {
		return p.universe.tree.Population()
	}
	return p.engines[p.active].Population()
}

func (p *pilot) snapshot() cells.Tree {
	if p.loaded() && !p.fresh {
		p.universe.tree, p.fresh = p.engines[p.active].Snapshot(), true
	}
	return p.universe.tree
}

// hugeGrid reports whether the cells are in a dense grid so large that a spare copy of them matters.
func (p *pilot) hugeGrid() bool {
	return p.active == Dense && gridLeaves(p.universe.rule.Grid())*cells.LeafSide*cells.LeafSide > 4*hugeTreeCells
}

func (p *pilot) close() {
	for _, e := range p.engines {
		e.Close()
	}
}

func (p *pilot) auto() bool {
	return p.universe.Settings.Engine == "" || p.universe.Settings.Engine == Auto
}

func (p *pilot) advance(ctx context.Context, n *big.Int) error {
	u := p.universe
	if pastLimit(p.went.Add(&u.generation, n)) {
		return errGenerationLimit()
	}
	p.ctx, p.reported, p.threads = ctx, time.Now(), u.Settings.Threads
	if p.threads <= 0 || p.threads > runtime.GOMAXPROCS(0) {
		p.threads = runtime.GOMAXPROCS(0)
	}
	p.left.Set(n)
	// Cells move at most one place a generation, so only two great numbers can add up to the limit.
	const great = limitBits - 4
	if !p.loaded() {
		x, y := u.tree.Origin()
		p.remote = max(x.BitLen(), y.BitLen(), u.tree.Root().Level()) >= great
	}
	if !p.remote && p.went.BitLen() < great {
		return p.depart()
	}
	before := u.Clone()
	err := p.depart()
	if tooFar := checkCells(p.snapshot(), u.rule.Grid()); tooFar != nil {
		u.replace(before.tree)
		u.generation.Set(&before.generation)
		return tooFar
	}
	return err
}

func (p *pilot) depart() error {
	grid := p.universe.rule.Grid()
	if p.auto() && grid != (rule.Grid{}) {
		return p.travelBounded(&p.left)
	}
	return p.travel(&p.left, grid)
}

// travel advances until n has counted down to zero, with the engines that suit a grid.
func (p *pilot) travel(n *big.Int, grid rule.Grid) error {
	for n.Sign() > 0 {
		if err := p.ctx.Err(); err != nil {
			return err
		}
		if err := p.board(grid); err != nil {
			return err
		}
		if p.auto() && p.race.lap.seconds > 0 && n.BitLen() >= trialFromBits {
			if p.challenge(n, grid); n.Sign() == 0 {
				break
			}
		}
		err := p.runShift(n)
		if errors.Is(err, ErrMemory) && p.auto() && p.economise(grid) {
			continue
		}
		if err != nil {
			return err
		}
		p.report()
	}
	return nil
}

// board makes sure that the cells are in an engine that the settings and the grid allow.
func (p *pilot) board(grid rule.Grid) (err error) {
	if !p.auto() {
		if forced := p.universe.Settings.Engine; forced != p.active {
			return p.change(forced)
		}
		return nil
	}
	if p.loaded() && (p.active != HashLife || grid == rule.Grid{}) {
		return nil
	}
	choices := preferences(p.snapshot(), grid)
	if p.last == HashLife && slices.Contains(choices, HashLife) { // after an edit, what it remembers still counts
		choices = []Engine{HashLife, Tiles}
	}
	for _, name := range choices {
		if err = p.change(name); err == nil {
			break
		}
	}
	return err
}

// change moves the cells to another engine. If that fails, the universe's tree has them.
func (p *pilot) change(name Engine) error {
	t := p.snapshot()
	p.unload()
	if p.last != name {
		p.retire(p.last)
	}
	if err := p.load(name, t); err != nil {
		return err
	}
	p.active, p.last, p.race = name, name, race{}
	if t.Population().Cmp(big.NewInt(hugeTreeCells)) > 0 && name != HashLife {
		p.universe.tree, p.fresh = cells.Tree{}, false
		runtime.GC() // or the next snapshot would be made beside this one
	}
	return nil
}

func (p *pilot) load(name Engine, t cells.Tree) error {
	p.fresh = true
	err := p.engine(name).Load(t, int(p.universe.generation.Bit(0)))
	if err != nil {
		p.engine(name).Close()
	}
	return err
}

// idleMemoShare is the part of the budget, at most, that HashLife keeps while another engine runs.
const idleMemoShare = 16

// retire frees an engine that is not active, but for a memo that is cheap to keep.
func (p *pilot) retire(name Engine) {
	if e := p.engines[name]; e != nil && (name != HashLife || p.hashlife.Bytes() > p.budget.Limit()/idleMemoShare) {
		e.Close()
	}
}

// HashLife takes over a pattern that has outgrown its memory only if it then needs at most a
// compressedShare of the budget. Chaos needs more, and would crawl from one collection to the next.
const compressedShare = 10

// economise is called when the active engine is out of memory, and reports whether there is more to try.
func (p *pilot) economise(grid rule.Grid) bool {
	if p.active != HashLife && p.hashlife != nil && p.hashlife.Bytes() > 0 {
		p.hashlife.Close()
		return true
	}
	tried := append([]Engine{p.active}, p.race.exhausted...)
	for _, name := range preferences(p.snapshot(), grid) {
		if !slices.Contains(tried, name) {
			p.unload()
			p.close()
			changed := p.change(name) == nil
			p.race.exhausted = tried
			return changed && (name != HashLife || p.hashlife.UsedBytes() < p.budget.Limit()/compressedShare)
		}
	}
	return false
}

// runShift gives the active engine one shift, and measures it.
func (p *pilot) runShift(n *big.Int) error {
	length := longestShift
	if p.auto() {
		length = min(max(p.race.elapsed/4, shortestShift), longestShift)
	}
	took, err := p.work(p.active, n, length)
	p.race.elapsed += took
	p.race.rate = approximate(&p.went) / took.Seconds()
	p.race.lap = lap{p.race.lap.generations + approximate(&p.went), p.race.lap.seconds + took.Seconds()}
	p.credit(&p.went)
	return err
}

// work runs an engine for about so long, and leaves in p.went how far it came.
func (p *pilot) work(name Engine, n *big.Int, length time.Duration) (time.Duration, error) {
	start := time.Now()
	p.went.Set(n)
	err := p.engines[name].Advance(work.Stint{Context: p.ctx, Until: start.Add(length), Threads: p.threads}, n)
	p.went.Sub(&p.went, n)
	return max(time.Since(start), 1), err
}

// credit counts generations that the active engine has gone.
func (p *pilot) credit(generations *big.Int) {
	if generations.Sign() > 0 {
		p.universe.generation.Add(&p.universe.generation, generations)
		p.universe.tree, p.fresh = cells.Tree{}, false
	}
}

func (p *pilot) report() {
	if progress := p.universe.Settings.Progress; progress != nil && time.Since(p.reported) >= longestShift*9/10 {
		p.reported = time.Now()
		progress(Progress{p.universe.Generation(), p.active})
	}
}

// approximate returns n, or for a huge n something huge and finite.
func approximate(n *big.Int) float64 {
	if n.IsInt64() {
		return float64(n.Int64())
	}
	return math.Ldexp(1, min(n.BitLen(), 900))
}
