package engine

import (
	"math"
	"math/big"
	"time"

	"github.com/life/life/rule"
)

// The choice is made by trial. Now and then a rival engine gets a copy of the cells and a
// little time. If it goes faster it carries on, and if not its work is thrown away.
// Each trial of an engine is twice as long as its last, and together they stay within a share of the run.
const (
	// trialShare is that share, of the time spent so far.
	trialShare = 0.03
	// With far to go, a memo may instead have this share of the time that lies
	// ahead at the present rate, up to as much again as has been spent.
	aheadShare = 0.01

	// Once all but quietBelow of a pattern sleeps, what is left is ash and spaceships,
	// where a memo mostly wins. Then it may have quietShare of the time spent, if as much lies ahead.
	// That took a 2048x2048 fill to generation 2^16 in 0.48 s instead of 0.71 s.
	quietBelow = 0.1
	quietShare = 0.25

	// A gun in flight grows so cheaply that copying its cells always costs more than any of those shares.
	// So a memo also gets a trial whenever that cost has grown so many times.
	growthForTrial = 4

	shortestTrial = time.Millisecond
	// trialFromBits is the length, in bits, of the least number of generations that gives a trial room.
	trialFromBits = 5
	// mostDelay is how many times its own length a trial may wait to start. At a steady rate it waits at most twice.
	mostDelay = 4
	// winningMargin keeps two engines of about the same speed from trading places.
	winningMargin = 1.2
)

// measurements are what has been seen since the active engine took over.
type measurements struct {
	elapsed    time.Duration // in the active engine
	lastStint  progress
	sinceTrial progress
}

type progress struct{ generations, seconds float64 }

func (m *measurements) add(generations float64, took time.Duration) {
	m.elapsed += took
	m.lastStint = progress{generations, took.Seconds()}
	m.sinceTrial = progress{m.sinceTrial.generations + generations, m.sinceTrial.seconds + took.Seconds()}
}

// rate returns the active engine's generations a second.
func (s *State) rate() float64 {
	m := &s.measured
	if s.active.memo != nil {
		// Its generations come in leaps, small and large, that pay no heed to stints.
		return (m.sinceTrial.generations + s.active.memo.InHand()) / m.sinceTrial.seconds
	}
	// One stint may have been held up, so the average counts if it is better.
	return max(m.lastStint.generations/m.lastStint.seconds, m.sinceTrial.generations/m.sinceTrial.seconds)
}

// holdTrial lets a rival try, if one is due. If the rival wins, n counts down by what it went.
func (s *State) holdTrial(n *big.Int, r rule.Rule) {
	if s.measured.sinceTrial.seconds == 0 || n.BitLen() < trialFromBits {
		return
	}
	for i := range s.slots {
		rival := &s.slots[i]
		if rival == s.active || rival.exhausted || !rival.runs(r) {
			continue
		}
		length := s.allowance(rival, n)
		if length < max(rival.nextTrial, shortestTrial) {
			continue
		}
		start := s.now()
		least := rival.leastTrial(s)
		if rival.wasted += s.now().Sub(start); least > length.Seconds() {
			rival.nextTrial = duration(min(least, 2*length.Seconds())) // the estimate may yet fall
			continue
		}
		rate := s.rate()
		rival.lastCopy = s.copyTime()
		if rival.nextTrial, s.measured.sinceTrial = 2*length, (progress{}); rival.leaps {
			s.tryLeap(rival, n, length, rate)
		} else {
			s.trySteps(rival, n, length, rate)
		}
		return
	}
}

// allowance returns how long a trial of a rival could be now, with n generations to go.
func (s *State) allowance(rival *slot, n *big.Int) time.Duration {
	elapsed := s.measured.elapsed.Seconds()
	share := trialShare * elapsed
	if rival.leaps {
		ahead := approximate(n) / s.rate()
		share = max(share, min(aheadShare*ahead, elapsed+shortestTrial.Seconds()))
		if s.active.tiled != nil && s.active.tiled.Busy() < quietBelow && ahead > quietShare*elapsed {
			share = max(share, quietShare*elapsed)
		}
		if copying := s.copyTime(); copying > growthForTrial*max(rival.lastCopy, shortestTrial.Seconds()) {
			share = max(share, rival.wasted.Seconds()+2*copying)
		}
	}
	return duration(share) - rival.wasted
}

// trySteps lets a rival that goes at a steady pace run for a while, and compares rates.
func (s *State) trySteps(rival *slot, n *big.Int, length time.Duration, rate float64) {
	start := s.now()
	if s.load(rival) == nil {
		left, half := new(big.Int).Set(n), min(length, longestStint)/2
		// The first steps wake everything, so only the second half is measured.
		took, err := s.work(rival, left, half)
		if err == nil && left.Sign() > 0 {
			took, err = s.work(rival, left, half)
		}
		if err == nil && approximate(&s.went)/took.Seconds() > winningMargin*rate {
			s.handOver(rival, n, left.Sub(n, left))
			return
		}
		s.retire(rival)
	}
	rival.wasted += s.now().Sub(start)
}

// tryLeap asks a memo for one leap that would take the active engine as long as the trial may last.
func (s *State) tryLeap(rival *slot, n *big.Int, length time.Duration, rate float64) {
	jump := max(min(math.Ilogb(rate*length.Seconds())+1, n.BitLen()-1), 0)
	leap := new(big.Int).Lsh(big.NewInt(1), uint(jump))
	// The odd generations would cost the memo a pass over the pattern for each bit, so they go first.
	// A pattern that grows may slow down so much meanwhile that the leap no longer suits it.
	odd, outdated := new(big.Int).Mod(n, leap), s.now().Add(mostDelay*length)
	for n.Sub(n, odd); odd.Sign() > 0; s.report() {
		if s.runStint(odd) != nil || s.cancelled() || odd.Sign() > 0 && s.now().After(outdated) {
			n.Add(n, odd)
			return // run meets the same error, if there was one
		}
	}

	start := s.now()
	if s.load(rival) == nil {
		rival.memo.Aim(jump)
		limit := duration(min(length.Seconds(), approximate(leap)/rate))
		left := new(big.Int).Set(leap)
		for ; limit > 0 && left.Sign() > 0 && !s.cancelled(); s.report() {
			took, err := s.work(rival, left, min(limit, longestStint))
			if limit -= took; err != nil {
				break
			}
		}
		if left.Sign() == 0 {
			s.handOver(rival, n, leap)
			return
		}
		s.retire(rival)
	}
	rival.wasted += s.now().Sub(start)
}

// handOver makes the winner of a trial the active engine, at the generation it has reached.
func (s *State) handOver(winner *slot, n, went *big.Int) {
	s.retire(s.active)
	s.makeActive(winner)
	s.credit(went)
	n.Sub(n, went)
}

func duration(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }
