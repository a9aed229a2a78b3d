package format

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"
)

// deadLooking has the symbols that people use for dead cells, the deadest first.
var deadLooking = []rune(".-_0·□⬜ ")

// deadness is 0 for a symbol that does not look dead, and greater the deader it looks.
func deadness(symbol rune) int {
	if i := slices.Index(deadLooking, symbol); i >= 0 {
		return len(deadLooking) - i
	}
	return 0
}

// cutSymbol splits text, which is not empty, after the character that is one cell.
// A byte that is not UTF-8 is taken as Latin-1, which has the middle dot.
func cutSymbol(text []byte) (symbol rune, rest []byte) {
	symbol, size := utf8.DecodeRune(text)
	if size == 1 {
		symbol = rune(text[0])
	}
	rest = text[size:]
	if hasPrefix(rest, "\ufe0f") || hasPrefix(rest, "\ufe0e") { // these only choose between an emoji and a glyph
		rest = rest[len("\ufe0f"):]
	}
	return symbol, rest
}

func countSymbols(text []byte) (n int) {
	for ; len(text) > 0; n++ {
		_, text = cutSymbol(text)
	}
	return n
}

func errWhichAlive(a, b string) error {
	return fmt.Errorf("cannot tell whether %s or %s is alive; say which with --alive", quote(a), quote(b))
}

// A palette tells the states of a board's cells where they are not 0 and 1, as they arrive.
type palette struct {
	alive, dead string // empty until known
	given       bool   // the options named the live one
}

// givenPalette returns nil unless the options say which value is alive.
func (r *reader) givenPalette() *palette {
	if r.usedAlive = true; r.options.Alive == "" {
		return nil
	}
	return &palette{alive: spelling([]byte(r.options.Alive)), given: true}
}

// spelling is the same for values that are the same, such as 1, 1.0 and true.
func spelling(value []byte) string {
	if number, ok := parseValue(value); ok {
		return spellNumber(number)
	}
	return cmp.Or(string(value), " ")
}

func spellNumber(v float64) string {
	if v == 0 {
		return "0" // and not -0
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

func (p *palette) state(value string) (uint64, error) {
	looksDead := func(value string) int {
		symbol, _ := cutSymbol([]byte(value))
		return deadness(symbol)
	}
	switch {
	case value == p.alive:
		return 1, nil
	case value == p.dead:
		return 0, nil
	case p.alive != "" && p.dead != "":
		return 0, fmt.Errorf("%s is a third value, where %s is alive and %s is dead", quote(value), quote(p.alive), quote(p.dead))
	case p.alive != "" || p.dead == "" && looksDead(value) > 0:
		p.dead = value
	default:
		p.alive = value
	}
	if !p.given && p.alive != "" && p.dead != "" && looksDead(p.dead) <= looksDead(p.alive) {
		return 0, errWhichAlive(p.alive, p.dead)
	}
	return p.state(value)
}
