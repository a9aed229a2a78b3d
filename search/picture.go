package search

import (
	"errors"
	"fmt"
	"image"
	"strings"
)

// The symbols of a picture.
const (
	aliveSymbols  = "Oo*Xx#1"
	deadSymbols   = ".-_b0"
	unknownSymbol = '?'
)

// A picture is a box in which some cells are known. Those past the end of a row are dead.
type picture struct {
	size image.Point
	rows []string // of the symbols O . ?
}

// known returns the state of a cell, if the picture gives it. One without rows gives none.
func (p picture) known(cell image.Point) (alive, ok bool) {
	if p.rows == nil {
		return false, false
	}
	row := p.rows[cell.Y]
	if cell.X >= len(row) {
		return false, true
	}
	return row[cell.X] == 'O', row[cell.X] != unknownSymbol
}

func parsePicture(text string) (picture, error) {
	var p picture
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	for number, line := range strings.Split(text, "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), "!") {
			continue
		}
		var symbols strings.Builder
		for column, symbol := range []rune(line) {
			switch {
			case strings.ContainsRune(aliveSymbols, symbol):
				symbols.WriteByte('O')
			case strings.ContainsRune(deadSymbols, symbol):
				symbols.WriteByte('.')
			case symbol == unknownSymbol || symbol == '/':
				symbols.WriteRune(symbol)
			case symbol != ' ' && symbol != '\t':
				return p, fmt.Errorf("line %d, column %d of the picture: %q is not O for alive, . for dead or ? for unknown", number+1, column+1, symbol)
			}
		}
		for row := range strings.SplitSeq(symbols.String(), "/") {
			if row != "" || p.rows != nil {
				p.rows = append(p.rows, row)
			}
			if row != "" { // Blank lines count as rows only between others.
				p.size = image.Pt(max(p.size.X, len(row)), len(p.rows))
			}
		}
	}
	if p.rows == nil {
		return p, errors.New("the picture has no cells")
	}
	return p, nil
}
