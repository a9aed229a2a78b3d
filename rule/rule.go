// Package rule reads and writes the rules of two-state cellular automata of
// range 1, and the bounded grids that they may run on.
//
// However it is spelled, a rule is a table of 512 next states, one for each
// 3x3 block of cells. A block's index is the sum of the weights of its live cells:
//
//	NW 256   N 128   NE 64
//	W   32   C  16   E   8
//	SW   4   S   2   SE  1
package rule

import (
	"errors"
	"fmt"
	"strings"

	"github.com/life/life/internal/family"
)

// A Rule is a table of next states and the grid that it runs on.
// The zero Rule is Conway's Life, B3/S23, on the infinite plane.
// Rules with the same table and grid are equal under ==, however they were spelled.
type Rule struct {
	unlikeLife table // set where the next state is not Life's, so that the zero value is Life
	grid       Grid
	family     *family.Description // nil if the table says everything; equal descriptions are one pointer
}

func init() {
	family.Of = func(r any) *family.Description { return r.(Rule).family }
}

// Parse reads a rule with an optional grid suffix, as in "B36/S23:T30,20".
// It knows B/S notation in either order, names such as "Day & Night", hexagonal
// and von Neumann neighbourhoods, isotropic letters, MAP strings, Wolfram numbers,
// two-state Generations and Larger than Life at range 1. The endings History,
// Super and Investigator name the two-state rule beneath them.
//
// For a rule with more states, a wider range or another lattice, and for a name
// that it does not know, the error wraps [errors.ErrUnsupported].
func Parse(s string) (Rule, error) {
	body, suffix, _ := strings.Cut(s, ":")
	t, err := parseTable(strings.TrimSpace(body))
	if errors.Is(err, errors.ErrUnsupported) {
		return Rule{}, fmt.Errorf("unsupported rule %s: %w", quote(s), err)
	}
	if err != nil {
		return Rule{}, fmt.Errorf("invalid rule %s: %w", quote(s), err)
	}
	grid, err := ParseGrid(suffix)
	if err != nil {
		return Rule{}, err
	}
	return Rule{unlikeLife: t.xor(lifeTable()), grid: grid}, nil
}

// String returns the plainest spelling of the rule, with its grid suffix.
// The spelling depends only on the table: a MAP string for Life gives "B3/S23".
func (r Rule) String() string {
	name := "B3/S23"
	if r.unlikeLife != (table{}) {
		name = spell(r.unlikeLife.xor(lifeTable()))
	}
	if r.grid == (Grid{}) {
		return name
	}
	return name + ":" + r.grid.String()
}

// MarshalText returns [Rule.String], so that a rule survives JSON and the like.
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText is [Parse]. It leaves r as it was if there is an error.
func (r *Rule) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*r = parsed
	}
	return err
}

// Next reports whether the centre of a 3x3 block is alive one generation later.
// Only the low nine bits of block count. This is the rule's own table, even
// when it brings the empty block to life (B0).
func (r Rule) Next(block int) bool {
	block &= blocks - 1
	return lifeNext(block) != r.unlikeLife.at(block)
}

// States returns the number of states that a cell can have, from 2 to 256. State 0 is empty.
func (r Rule) States() int {
	if r.family == nil {
		return 2
	}
	return r.family.States
}

// Base returns the two-state rule of range 1 that [Rule.Next] describes, on the same grid:
// Life for LifeHistory, and B2/S for Brian's Brain. It equals r only if r is such a rule.
func (r Rule) Base() Rule {
	r.family = nil
	return r
}

// Grid returns the grid that the rule runs on.
func (r Rule) Grid() Grid { return r.grid }

// WithGrid returns the same rule on another grid.
func (r Rule) WithGrid(g Grid) Rule {
	r.grid = g
	return r
}

// parseTable hands a rule without its suffix to the parser of its family.
func parseTable(s string) (table, error) {
	s = trimAnnotation(s)
	if named, ok := lookUpName(s); ok {
		s = named
	}
	if len(s) >= len("MAP")+shortestMap && strings.EqualFold(s[:len("MAP")], "MAP") {
		return parseMap(s[len("MAP"):])
	}
	s = fold(s)
	if s == "" {
		return table{}, errors.New("it is empty")
	}
	numbered := len(s) > 1 && isDigit(s[1])
	switch {
	case s[0] == 'w' && allDigits(s[1:]):
		return parseWolfram(s[1:])
	case s[0] == 'r' && numbered && strings.Contains(s, ","):
		return parseLargerThanLife(s)
	case s[0] == 'm' && strings.Contains(s, ","):
		return table{}, unsupported("it is a block rule")
	case s[0] == 'g' && numbered:
		states, rest := cutDigits(s[1:])
		return parseBirthSurvival(rest + "/" + states)
	case looksLikeBirthSurvival(s):
		return parseBirthSurvival(s)
	}
	return table{}, unsupported("it is not the name of a two-state rule that we know; spell the rule out, as in B3/S23")
}

// spell tries each notation, from the plainest to the one that holds any table.
func spell(t table) string {
	for _, n := range []neighbourhood{moore, vonNeumann, hexagonal} {
		if s, ok := spellBirthSurvival(t, n, false); ok {
			return s
		}
	}
	if s, ok := spellWolfram(t); ok {
		return s
	}
	for _, n := range []neighbourhood{moore, hexagonal} {
		if s, ok := spellBirthSurvival(t, n, true); ok {
			return s
		}
	}
	return spellMap(t)
}

// unsupported is the reason why a well-formed rule cannot be run.
type unsupported string

func (u unsupported) Error() string { return string(u) }
func (unsupported) Unwrap() error   { return errors.ErrUnsupported }
