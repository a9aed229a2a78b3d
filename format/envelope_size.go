package format

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/life/life/internal/cells"
)

// A sizeLine is one or two numbers that stand above a board or a picture, in either order.
type sizeLine struct {
	numbers []int64
	line    int // the last, if they are on two
}

// highDigits are those that no board has.
const highDigits = "23456789"

// parseSize reads a line such as "7", "7 9", "7,9" or "7x9".
func parseSize(line []byte) (numbers []int64) {
	const longest = 60
	if line = bytes.TrimRight(line, padding); len(line) > longest {
		return nil
	}
	for field := range bytes.FieldsFuncSeq(line, func(c rune) bool { return c == '×' || c < 0x80 && oneOf(byte(c), "x"+padding) }) {
		n, err := strconv.ParseInt(string(field), 10, 64)
		if err != nil || field[0] < '1' || len(numbers) == 2 {
			return nil
		}
		numbers = append(numbers, n)
	}
	if bytes.IndexByte(line, 'x') >= 0 && len(numbers) < 2 {
		return nil
	}
	return numbers
}

// cutSize returns the numbers of a size at the start of text, and the text from the end of their last line.
func cutSize(text []byte) (numbers []int64, rest []byte) {
	text = trimLeft(text)
	line := firstLine(text)
	numbers, rest = parseSize(line), text[len(line):]
	if len(numbers) == 1 {
		next := trimLeft(rest)
		second := firstLine(next)
		more, below := parseSize(second), next[len(second):]
		// Below a 2, even "11" is a size if 11 rows follow.
		countsRows := len(more) == 1 && bytes.ContainsAny(line, highDigits) && more[0] == int64(bytes.Count(trim(below), []byte("\n"))+1)
		if len(more) == 1 && more[0] > 1 && (countsRows || !couldBeCells(second, below, numbers[0], more[0])) {
			return append(numbers, more[0]), below
		}
	}
	if numbers == nil || couldBeCells(line, rest, numbers...) || isLikePair(line) && isLikePair(firstLine(trimLeft(rest))) {
		return nil, text
	}
	return numbers, rest
}

// isLikePair reports whether a line is two numbers that are not both cells. Two such lines running are a list or a table.
func isLikePair(line []byte) bool {
	s := separatorOf(line)
	shape := shapeOf(line, s)
	return s != noSeparator && shape.fields == 2 && shape.numbers == 2 && shape.cells < 2
}

// couldBeCells reports whether a line of numbers, such as "10" or "1 1", is rather a row of the text below it.
func couldBeCells(line, below []byte, numbers ...int64) bool {
	line, below = bytes.TrimRight(line, padding), trimLeft(below)
	next := bytes.TrimRight(firstLine(below), padding)
	twoOnLine := len(parseSize(line)) == 2
	if len(below) == 0 {
		return true
	}
	if bytes.ContainsAny(line, highDigits+"x×") || twoOnLine && bytes.IndexByte(line, '0') >= 0 {
		return false
	}
	hasZeros, hasOnes := bytes.IndexByte(below, '0') >= 0, bytes.IndexByte(below, '1') >= 0
	switch {
	case slices.Max(numbers) == 1:
		return string(line) != "1 1" || countSymbols(trim(below)) != 1
	case countSymbols(line) == countSymbols(next):
		return true
	case slices.Contains(numbers, int64(countSymbols(next))) || slices.Contains(numbers, int64(shapeOf(next, separatorOf(next)).fields)):
		return false
	case bytes.IndexByte(line, '0') < 0 && hasOnes && !hasZeros: // a picture drawn in ones
		return true
	}
	return !twoOnLine && (hasZeros || hasOnes) && separatorOf(next) == noSeparator
}

func hasSizeLine(p probe) bool {
	numbers, _ := cutSize(p.head[titleBytes(p.head):])
	return numbers != nil && p.size.numbers == nil
}

// hasSizeAbovePicture tells a size from a first pair of coordinates, with comments or digits below it.
func hasSizeAbovePicture(p probe) bool {
	if !hasSizeLine(p) {
		return false
	}
	_, p.head = cutSize(p.head[titleBytes(p.head):])
	pic := findPicture(p)
	return pic != nil && !pic.inDigits()
}

func (r *reader) readSizeLine() (cells.Tree, error) {
	if err := r.readTitles(titleBytes(r.probe().head)); err != nil {
		return cells.Tree{}, err
	}
	head := r.probe().head
	numbers, rest := cutSize(head)
	r.skip(len(head) - len(rest))
	r.size = sizeLine{numbers, r.lineNumber()}
	return r.readAny()
}

// isRepeatedBy reports whether a line gives the size again, as above each board of a stream.
func (s sizeLine) isRepeatedBy(line []byte) bool {
	return len(s.numbers) == 2 && slices.Equal(parseSize(line), s.numbers)
}

// sides returns the two numbers. One alone is the side of a square.
func (s sizeLine) sides() (a, b int64) { return s.numbers[0], s.numbers[len(s.numbers)-1] }

// checkSize compares a board with the size line above it, if there is one.
func (r *reader) checkSize(width, height int64) error {
	if r.size.numbers == nil {
		return nil
	}
	a, b := r.size.sides()
	said := fmt.Sprintf("%d by %d", a, b)
	switch {
	case a == width && b == height || a == height && b == width:
		return nil
	case len(r.size.numbers) == 2:
	case a == width || a == height:
		r.warn(r.size.line, "%d is read as the length of one side; the board has %d rows and %d columns", a, height, width)
		return nil
	default:
		said = strconv.FormatInt(a, 10)
	}
	return atLine(r.size.line, fmt.Errorf("this line gives the size %s, but what follows has %d rows and %d columns", said, height, width))
}
