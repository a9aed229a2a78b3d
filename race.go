package life

import (
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/life/life/internal/cells"
	"github.com/life/life/rule"
)

// Auto chooses by trial. Now and then another engine gets a copy of the cells and a
// little time. If it goes faster it carries on, and if not its work is thrown away.
// Each trial is twice as long as the last, and together they stay within a share of the run.
const (
	// trialShare is that share, of the time spent so far.
	trialShare = 0.03
	// With far to go, HashLife may instead have this share of the time that lies
	// ahead at the present rate, up to as much again as has been spent.
	aheadShare = 0.01

	// Once all but quietBelow of a pattern sleeps, what is left is ash and spaceships,
	// where HashLife mostly wins. Then it may have quietShare of the time spent, if as much lies ahead.
	// That took a 2048x2048 fill to generation 2^16 in 0.48 s instead of 0.71 s.
	quietBelow = 0.1
	quietShare = 0.25

	shortestTrial = time.Millisecond
	// trialPerCell is the least trial worth holding, for each live cell. On the ash of
	// a 2048x2048 fill, HashLife needed about 190 ns a cell for its first 8192 generations.
	trialPerCell = 80 * time.Nanosecond
	// Great populations may be very regular, so that estimate stops at longestCold. The cost of copying does not.
	longestCold     = 25 * time.Millisecond
	copyTimePerTile = 2 * time.Microsecond
	// trialFromBits is the length, in bits, of the least number of generations that gives a trial room.
	trialFromBits = 5
	// winningMargin keeps two engines of about the same speed from trading places.
	winningMargin = 1.2

	// bestLeafTime is less than any CPU needs, in seconds, for a generation of 64x64 cells on one core.
	bestLeafTime = 5e-9
	// leafLoadTime is what loading such a square into tiles takes, in seconds.
	leafLoadTime = 1e-6
)

// race is what has been measured since the active engine took over.
type race struct {
	elapsed   time.Duration // in the active engine
	rate      float64       // its generations a second, in the last shift
	lap       lap           // its work since the last trial
	wasted    time.Duration // on trials
	nextTrial time.Duration // the least length of the next one
	exhausted []Engine      // these ran out of memory
}

type lap struct{ generations, seconds float64 }

// challenge holds a trial, if one is due. n counts down as in travel.
func (p *pilot) challenge(n *big.Int, grid rule.Grid) {
	rival, rate := p.rival(grid), p.race.rate
	if p.active == HashLife {
		// Its generations come in steps, small and large, that pay no heed to shifts.
		rate = (p.race.lap.generations + p.hashlife.InHand()) / p.race.lap.seconds
	}
	if rival == "" || slices.Contains(p.race.exhausted, rival) {
		return
	}
	elapsed, ahead := p.race.elapsed.Seconds(), approximate(n)/rate
	share := trialShare * elapsed
	if rival == HashLife {
		share = max(share, min(aheadShare*ahead, elapsed+shortestTrial.Seconds()))
		if p.tiles.Busy() < quietBelow && ahead > quietShare*elapsed {
			share = max(share, quietShare*elapsed)
		}
	}
	length := time.Duration(share*float64(time.Second)) - p.race.wasted
	if length < max(p.race.nextTrial, shortestTrial) {
		return
	}
	if p.active == Tiles {
		cold := min(time.Duration(p.population().Int64())*trialPerCell, longestCold)
		if least := max(cold, time.Duration(p.tiles.Count())*copyTimePerTile); length < least {
			p.race.nextTrial = min(least, 2*length) // the population may yet fall
			return
		}
	}
	if p.hugeGrid() && approximate(p.population()) > gridLeaves(grid) {
		p.race.nextTrial = 2 * length // tiles would take several times the memory
		return
	}
	p.race.nextTrial, p.race.lap = 2*length, lap{}
	if rival == HashLife {
		p.tryHashLife(n, length, rate)
	} else {
		p.tryStepper(rival, n, length, rate, grid)
	}
}

// rival returns the other engine that can run on a grid, if there is one.
func (p *pilot) rival(grid rule.Grid) Engine {
	switch width, height := grid.Size(); {
	case p.active != Tiles:
		return Tiles
	case width == 0 && height == 0:
		return HashLife
	case width > 0 && height > 0:
		return Dense
	}
	return ""
}

// tryStepper lets dense or tiles run for a while, and compares rates.
func (p *pilot) tryStepper(rival Engine, n *big.Int, length time.Duration, rate float64, grid rule.Grid) {
	start := time.Now()
	if p.hopeful(rival, p.snapshot(), length, rate, grid) && p.load(rival, p.snapshot()) == nil {
		left := new(big.Int).Set(n)
		// The first steps wake everything, so only the second half is measured.
		took, err := p.work(rival, left, min(length, longestShift)/2)
		if err == nil && left.Sign() > 0 {
			took, err = p.work(rival, left, min(length, longestShift)/2)
		}
		if err == nil && approximate(&p.went)/took.Seconds() > winningMargin*rate {
			p.promote(rival, n, left.Sub(n, left))
			return
		}
		p.retire(rival)
	}
	p.race.wasted += time.Since(start)
}

// hopeful reports whether dense or tiles could win at all, and be loaded in time.
func (p *pilot) hopeful(rival Engine, t cells.Tree, length time.Duration, rate float64, grid rule.Grid) bool {
	leaves := gridLeaves(grid)
	if rival == Tiles {
		leaves = t.Size().Leaves
	}
	if leaves*leafLoadTime > length.Seconds() {
		return false
	}
	return p.active == Dense || leaves*bestLeafTime*rate < float64(p.threads)
}

// tryHashLife asks HashLife for one step that would take the active engine as long as the trial may last.
func (p *pilot) tryHashLife(n *big.Int, length time.Duration, rate float64) {
	jump := max(min(math.Ilogb(rate*length.Seconds())+1, n.BitLen()-1), 0)
	step := new(big.Int).Lsh(whole(1), uint(jump))
	// The odd generations would cost HashLife a pass over the pattern for each bit, so they go first.
	odd := new(big.Int).Mod(n, step)
	for n.Sub(n, odd); odd.Sign() > 0; p.report() {
		if err := p.runShift(odd); err != nil || p.ctx.Err() != nil {
			n.Add(n, odd)
			return // travel meets the same error
		}
	}

	start := time.Now()
	if p.load(HashLife, p.snapshot()) == nil {
		p.hashlife.Aim(jump)
		limit := min(length, time.Duration(approximate(step)/rate*float64(time.Second)))
		left := new(big.Int).Set(step)
		for ; limit > 0 && left.Sign() > 0 && p.ctx.Err() == nil; p.report() {
			took, err := p.work(HashLife, left, min(limit, longestShift))
			if limit -= took; err != nil {
				break
			}
		}
		if left.Sign() == 0 {
			p.promote(HashLife, n, step)
			return
		}
		p.retire(HashLife)
	}
	p.race.wasted += time.Since(start)
}

// promote makes the winner of a trial the active engine, at the generation it has reached.
func (p *pilot) promote(winner Engine, n, went *big.Int) {
	p.retire(p.active)
	p.active, p.last, p.race = winner, winner, race{exhausted: p.race.exhausted}
	p.credit(went)
	n.Sub(n, went)
}
