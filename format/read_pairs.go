package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/life/life/internal/cells"
)

// A pairText is where a list of coordinates starts, and what stands above it.
type pairText struct {
	titleBytes, labelBytes int // a label is on the line of the first pair, as in "cells = ["
	header                 pairHeader
	ofBoard                bool // the header marks a column of labels
	damaged                bool // the line above the pairs is one with a slip in it
	above                  []byte
}

func findPairs(p probe) (t pairText) {
	t.titleBytes, t.above = titleBytes(p.head), []byte(p.lastComment)
	offset, order := 0, noAxis // the order may be given further up than the last line
	for _, comment := range p.pattern.Comments[max(len(p.pattern.Comments)-mostTitles, 0):] {
		order = cmp.Or(parsePairHeader([]byte("# "+comment)).first, order)
	}
	for line := range bytes.Lines(p.head) {
		if i := listAfterLabel(line); i >= 0 {
			t.titleBytes, t.labelBytes = offset, i
		} else if offset < t.titleBytes && startsWordyPairs(p.head[offset:]) {
			t.titleBytes = offset
		}
		if offset >= t.titleBytes {
			break
		}
		if offset += len(line); isTitle(line) {
			t.above = bytes.TrimRight(line, "\n")
			order = cmp.Or(parsePairHeader(t.above).first, order)
		}
	}
	if t.header = parsePairHeader(t.above); t.header.first == noAxis && !isHashComment(t.above) {
		s := separatorOf(t.above)
		shape := shapeOf(t.above, s)
		t.damaged = shape.fields == 2 && shape.numbers > 0 && (s != ' ' || isMissingValue([]byte(shape.first)))
		t.ofBoard = shape.fields == 2 && shape.namesLabels() || shape.fields == 1 && shape.empty == 1
	}
	t.header.first = cmp.Or(t.header.first, order)
	return t
}

// startsWordyPairs reports whether text starts with two lines that are pairs with the same words,
// such as "Point(3, 4)" or "x: 3, y: 4". One such line alone may be a title that gives a size.
func startsWordyPairs(text []byte) bool {
	first := firstLine(text)
	second := firstLine(trimLeft(text[len(first):]))
	isPair := func(line []byte) bool {
		s := scanText(line)
		return s.scan() == nil && s.pairs > 0
	}
	word := func(line []byte) []byte { return trimLeft(line)[:span(trimLeft(line), isLetter)] }
	return bytes.Equal(word(first), word(second)) && isPair(first) && isPair(second)
}

// listAfterLabel returns where a list opens on a line such as "cells = [" or "array([[", or -1.
func listAfterLabel(line []byte) int {
	for i, c := range line[:min(len(line), 200)] {
		label := trim(line[:i])
		switch {
		case len(label) == 0 && (oneOf(c, "([{!") || isDigit(c)):
			return -1
		case !oneOf(c, "([{"):
		case oneOf(label[len(label)-1], "=:("):
			if rest := trimLeft(line[i+1:]); len(rest) == 0 || !isLetter(rest[0]) || bytes.ContainsAny(rest, "0123456789") {
				return i
			}
		case c == '{':
			return -1
		}
	}
	return -1
}

// A pairTally sums up the pairs after the first, which waits until it is known not to be a size.
type pairTally struct {
	first      [2]int64
	firstLine  int
	pairs      int64
	most       [2]int64
	least      int64
	small      uint32 // a bit for each pair of numbers from -1 to 3 that has been seen
	repeats    bool
	notACell   error // names the first number that a board could not hold
	restIsBits bool
}

func newPairTally() *pairTally {
	return &pairTally{most: [2]int64{math.MinInt64, math.MinInt64}, least: math.MaxInt64, restIsBits: true}
}

func (t *pairTally) add(s *source, x, y int64) {
	if t.pairs++; t.pairs == 1 {
		t.first, t.firstLine = [2]int64{x, y}, s.lineNumber()
	} else {
		t.most, t.restIsBits = [2]int64{max(t.most[0], x), max(t.most[1], y)}, t.restIsBits && (x|y)&^1 == 0
	}
	t.least = min(t.least, x, y)
	if -1 <= min(x, y) && max(x, y) <= 3 {
		bit := uint32(1) << (5*(x+1) + y + 1)
		t.small, t.repeats = t.small|bit, t.repeats || t.small&bit != 0
	}
	for column, number := range [2]int64{x, y} {
		if t.notACell == nil && number&^1 != 0 {
			t.notACell = atLine(s.lineNumber(), fmt.Errorf(
				`row %d, column %d holds "%d", but a cell is 0 or 1; if the rows are coordinates, say so with --from coords`, t.pairs, column+1, number))
		}
	}
}

// couldBeBoard reports whether every number is one that an in-place solution of the puzzle may leave in a board.
func (t *pairTally) couldBeBoard() bool {
	return t.least >= -1 && max(t.first[0], t.first[1], t.most[0], t.most[1]) <= 3
}

// areOffsets reports whether the pairs could be those that a program lists to reach a cell's neighbours.
func (t *pairTally) areOffsets() bool {
	return t.least == -1 && max(t.first[0], t.first[1], t.most[0], t.most[1]) == 1
}

// startsWithSizeOfBoard reports whether the first pair stands above a board of two columns: it is
// the size of that board, or the rows repeat too often for cells.
func (t *pairTally) startsWithSizeOfBoard() bool {
	rows := t.pairs - 1
	return t.restIsBits && (rows > 1 && (t.first == [2]int64{2, rows} || t.first == [2]int64{rows, 2}) || rows > 4)
}

// isPairs tries the head as coordinates.
func isPairs(p probe) bool {
	text := findPairs(p)
	s, tally := scanText(p.head[text.titleBytes+text.labelBytes:]), newPairTally()
	s.header, s.take = text.header, func(x, y int64) { tally.add(s.source, x, y) }
	// A fault far down a list is best reported as a fault in the list.
	const convincing = 3
	err := s.scan()
	certain := s.named || text.header.certain
	switch {
	case text.ofBoard || s.commented && s.pairs == 1 && !certain: // which may be a size above a damaged picture in #
		return false
	case s.listed && s.tuples && tally.areOffsets() && findBoard(s.unread()) >= 0:
		return false
	case err != nil && s.pairs == 0 && bytes.ContainsAny(text.above, `#(:/\`): // "# x, y" or "Board (x, y):" may stand above a board too
		return false
	case err != nil && text.header.certain && !hasSizeLine(p):
		return true
	case err != nil && (s.pairs < convincing || tally.notACell == nil && !certain):
		return false
	case s.pairs == 0:
		return certain && !s.bracketed && s.count == 0
	case certain || p.options.From == Coords:
		return true
	case !s.bracketed && s.count == 0 && tally.startsWithSizeOfBoard():
		return false
	}
	return tally.notACell != nil || s.tuples && !tally.repeats
}

func (r *reader) readPairs() (tree cells.Tree, err error) {
	r.pattern.Format = Coords
	text := findPairs(r.probe())
	if text.damaged {
		return tree, fmt.Errorf("cannot tell whether %s is a title or a damaged pair; correct or remove it", quote(text.above))
	}
	if text.header.third != "" {
		return tree, fmt.Errorf("the header names coordinates and a third column, %s; keep just the coordinates of the live cells, or read a board with --from csv", quote(text.header.third))
	}
	if err := r.readTitles(text.titleBytes); err != nil {
		return tree, err
	}
	r.skip(text.labelBytes)
	tally := newPairTally()
	s := &pairScanner{source: &r.source, header: text.header, take: func(x, y int64) {
		if tally.add(&r.source, x, y); tally.pairs > 1 {
			r.pen.builder.Or(x, y, 1)
		}
	}}
	if err = s.scan(); err == nil {
		err = r.judgePairs(s, tally)
	}
	if err != nil {
		return tree, err
	}
	if s.listed {
		err = r.endList(text.labelBytes > 0, s.pairs, (*reader).readPairs)
	} else if _, more := r.next(); more {
		r.more, r.several = (*reader).readPairs, severalf("another list of coordinates starts here")
	}
	switch {
	case err != nil:
		return tree, err
	case tally.least < 0:
		return r.drawn(), r.settleRule()
	}
	return r.finishDrawing()
}

// judgePairs settles what the first lines were, and whether the whole could be a board.
func (r *reader) judgePairs(s *pairScanner, t *pairTally) error {
	certain := s.named || s.header.certain || r.inStream
	greatest := t.pairs > 1 && t.first[0] > max(t.most[0], 0) && t.first[1] > max(t.most[1], 0)
	isSize := false
	switch {
	case s.count == 0:
		if isSize = greatest && !certain && !s.bracketed && r.size.numbers == nil; isSize {
			r.warn(t.firstLine, "the first pair is greater than all the others, and is read as a size; if it is a cell, put the header x,y above it")
		}
	case s.count == t.pairs-1 && (s.afterSize || greatest):
		isSize = true
	case s.count != t.pairs || s.afterSize:
		return atLine(s.countLine, fmt.Errorf("this line has the one number %d, which does not count the %d pairs", s.count, t.pairs))
	}
	if !isSize && t.pairs > 0 {
		r.pen.builder.Or(t.first[0], t.first[1], 1)
	}
	switch {
	case certain || r.options.From == Coords || s.count > 0:
	case r.givenStates() > 2 && !s.tuples && t.least >= 0 && max(t.first[0], t.first[1], t.most[0], t.most[1]) < int64(r.givenStates()):
		return atLine(t.firstLine, errors.New("cannot tell coordinates from a board with two columns of states; --from coords or --from board says which"))
	case !t.couldBeBoard():
	case t.notACell != nil && (t.pairs < 3 || t.repeats):
		return t.notACell
	default:
		r.warn(t.firstLine, "the rows are read as coordinates, though they could be a board of two columns; --from coords or --from board says which")
	}
	return nil
}
