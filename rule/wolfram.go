package rule

import (
	"errors"
	"strconv"
)

// A Wolfram rule draws a one-dimensional automaton down the plane: live cells
// stay, and the three cells above a dead one pick a bit of the rule's number.

const rowAbove = ne // dividing a block by this leaves its top row

func wolframTable(code int) table {
	return tabulate(func(block int) bool { return block&centre != 0 || code>>(block/rowAbove)&1 != 0 })
}

func parseWolfram(digits string) (table, error) {
	code, _ := number(digits)
	if code > 254 || code%2 != 0 {
		return table{}, errors.New("a Wolfram number must be even, from 0 to 254")
	}
	return wolframTable(code), nil
}

func spellWolfram(t table) (string, bool) {
	code := 0
	for above := 1; above < 8; above++ {
		if t.at(above * rowAbove) {
			code |= 1 << above
		}
	}
	return "W" + strconv.Itoa(code), wolframTable(code) == t
}
