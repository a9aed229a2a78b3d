package engine

import (
	"math"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/flight"
	"github.com/life/life/internal/family"
	"github.com/life/life/rule"
)

// rank is an engine's place in the queue to start.
type rank int

const (
	first rank = iota
	otherwise
	lastResort
)

func firstIf(suited bool) rank {
	if suited {
		return first
	}
	return lastResort
}

// guess is what can be told of a pattern before it has run.
type guess struct {
	rule        rule.Rule
	size        cells.Size
	population  float64
	generations float64 // still to go; 0 if that is not known
	remembered  bool    // a memo ran last: after an edit, what it remembers still counts
}

func guessAt(t cells.Tree, r rule.Rule) guess {
	return guess{rule: r, size: t.Size(), population: approximate(t.Population())}
}

// fillsGrid reports whether about an eighth of a finite grid's leaves have a live cell.
func (g guess) fillsGrid() bool { return gridLeaves(g.rule.Grid()) <= 8*(g.size.Leaves+2) }

// repeats reports whether a pattern is large, and has each of its leaves in eight places or more.
func (g guess) repeats() bool {
	return g.size.Leaves > max(4096, 8*float64(g.size.Bytes/cells.LeafBytes))
}

// worthLifting reports whether a pattern is large, and either looks like streams of ships or has time to give some off.
// Smaller ones lose little by waiting for a trial.
func (g guess) worthLifting() bool {
	// Each leaf is looked at wherever it occurs. Gemini's occur 17 times on average, and have 5 cells.
	streams := g.population < 12*g.size.Leaves && g.size.Leaves < 64*float64(g.size.Bytes/cells.LeafBytes)
	return g.size.Leaves >= 256 && g.generations < 1<<flight.LimitBits && (streams || g.generations >= 1024 && !g.repeats())
}

// inBits reports whether dense would keep the cells as bits. With bytes it is hardly faster than tiles, even on chaos.
func (g guess) inBits() bool { return kindOf(g.rule) == 0 || kindOf(g.rule) == family.Generations }

// longMachine reports whether a pattern has far to go on the plane under a rule file. Most of those are made for circuits and machines.
func (g guess) longMachine() bool {
	return g.generations >= 4096 && onPlane(g.rule) && kindOf(g.rule) == family.File
}

// gridLeaves returns the area of a finite grid, in leaves.
func gridLeaves(grid rule.Grid) float64 {
	width, height := grid.Size()
	return math.Ceil(float64(width)/cells.LeafSide) * math.Ceil(float64(height)/cells.LeafSide)
}
