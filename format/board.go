package format

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/life/life/internal/cells"
	"github.com/life/life/rule"
)

// A boardPen draws a board row by row, and checks that it is a rectangle of zeros and ones.
type boardPen struct {
	*pen
	width   int64
	states  int      // that the rule in the options allows
	palette *palette // nil while the cells are 0 and 1
}

func (r *reader) newBoardPen() *boardPen {
	return &boardPen{pen: &r.pen, palette: r.givenPalette(), states: r.givenStates()}
}

// digits is pen.digits, unless 1 may not be alive.
func (b *boardPen) digits(text []byte, separator byte) []byte {
	if b.palette != nil {
		return text
	}
	return b.pen.digits(text, separator)
}

// symbol draws a cell that stood in quotes. A board whose first cell is such a character is drawn in two symbols.
func (b *boardPen) symbol(value []byte) error {
	if b.x == 0 && b.y == 0 && b.palette == nil && countSymbols(value) <= 1 && span(value, isDigit) == 0 {
		b.palette = new(palette)
	}
	return b.cell(value)
}

func (b *boardPen) row() int64 { return b.y + 1 }

func (b *boardPen) cell(value []byte) error {
	if state, ok := cellState(value); ok && b.palette == nil {
		b.put(state, 1)
		return nil
	}
	if b.palette != nil {
		state, err := b.palette.state(spelling(value))
		if err != nil {
			return fmt.Errorf("row %d, column %d: %w", b.row(), b.x+1, err)
		}
		b.put(state, 1)
		return nil
	}
	place := fmt.Sprintf("row %d, column %d", b.row(), b.x+1)
	switch number, isNumber := parseValue(value); {
	case isNumber && number > 1 && isState(number, b.states) && value[0] != '0':
		return b.runOf(1, uint8(number))
	case isNumber && b.states > 2:
		return fmt.Errorf("%s holds %s, but a cell is a state from 0 to %d", place, quote(value), b.states-1)
	case len(value) == 0:
		return fmt.Errorf("%s is empty; write 0 for a dead cell", place)
	case string(value) == "..." || string(value) == "..":
		return fmt.Errorf("%s: the board is abbreviated with ...; save all of it, with numpy.savetxt or to_csv", place)
	}
	return fmt.Errorf("%s holds %s, but a cell is 0 or 1", place, quote(value))
}

func (b *boardPen) endRow() error {
	if b.y == 0 {
		b.width = b.x
	}
	if b.x != b.width {
		noun := "cells"
		if b.x == 1 {
			noun = "cell"
		}
		return fmt.Errorf("ragged board: row %d has %d %s, not %d", b.row(), b.x, noun, b.width)
	}
	b.newRow()
	return nil
}

// finishBoard gives the cells that were drawn a grid of their own size, unless there are none at all.
func (r *reader) finishBoard(width, height int64) (tree cells.Tree, err error) {
	if err := r.checkSize(width, height); err != nil {
		return tree, err
	}
	if width > 0 && height > 0 {
		if r.ownGrid, err = rule.ParseGrid(fmt.Sprintf("P%d,%d", width, height)); err != nil {
			return tree, err
		}
	}
	if err := r.settleRule(); err != nil {
		return tree, err
	}
	return r.centre(r.drawn(), width, height), nil
}

func unquote(value []byte) []byte {
	return bytes.Trim(value, "\"' \t\x1a")
}

// cellState reads 0 or 1 as a program or a spreadsheet may print it.
func cellState(value []byte) (state uint64, ok bool) {
	if len(value) == 1 {
		return uint64(value[0] & 1), value[0]|1 == '1'
	}
	number, ok := parseValue(value)
	if number == 1 {
		state = 1
	}
	paddedWithZeros := len(value) > 1 && value[0] == '0' && isDigit(value[1]) // "01" is two cells run together
	return state, ok && (number == 0 || number == 1) && !paddedWithZeros
}

// parseValue reads a decimal number, with a point or a comma, or true or false.
func parseValue(value []byte) (number float64, ok bool) {
	switch {
	case bytes.EqualFold(value, []byte("true")):
		return 1, true
	case bytes.EqualFold(value, []byte("false")):
		return 0, true
	case len(value) == 0 || span(value, func(c byte) bool { return isDigit(c) || oneOf(c, ".,eE+-") }) < len(value):
		return 0, false
	}
	if bytes.IndexByte(value, ',') >= 0 {
		value = bytes.Replace(value, []byte(","), []byte("."), 1)
	}
	number, err := strconv.ParseFloat(string(value), 64)
	return number, err == nil
}

// isMissingValue reports whether a program writes this where it has no number.
func isMissingValue(value []byte) bool {
	for _, word := range [...]string{
		"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "nan", "n/a", "na", "<NA>", "null", "none", "inf", "-inf", "infinity",
	} {
		if len(value) == len(word) && hasPrefixFold(value, word) {
			return true
		}
	}
	return false
}
