package format

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A pairScanner reads whole numbers two at a time, in any of these styles:
//
//	3,4        (3, 4), (5, 6)        [[3, 4], [5, 6]]        [{"x": 3, "y": 4}]        x: 3, y: 4
type pairScanner struct {
	*source
	header pairHeader
	take   func(x, y int64)

	pairs     int64
	count     int64 // from a line with one number, or 0
	countLine int
	afterSize bool // that line is below the first pair
	bracketed bool
	listed    bool // the pairs were in an outer list, which has closed
	named     bool // their fields have names
	tuples    bool // they are in round brackets
	commented bool // a comment follows a pair

	closers []byte
	numbers [3]int64
	axes    [3]axis // as named by the field
	n       int
	key     axis
}

type axis int8

const (
	noAxis axis = iota
	across
	down
)

func axisOf(word []byte) axis {
	if len(word) <= len("columns") {
		switch strings.ToLower(string(word)) {
		case "x", "c", "j", "col", "cols", "column", "columns":
			return across
		case "y", "r", "i", "row", "rows":
			return down
		}
	}
	return noAxis
}

// scanText returns a scanner over text that is all in memory.
func scanText(text []byte) *pairScanner {
	return &pairScanner{source: &source{buffer: text, end: len(text), ended: true}, take: func(_, _ int64) {}}
}

// scan reads to the end of the text, to the end of the outer list, or up to another header.
func (s *pairScanner) scan() error {
	const longestToken = 100
	for {
		text := s.peek(longestToken)
		if len(text) == 0 {
			if len(s.closers) > 0 {
				return fmt.Errorf("unbalanced brackets: the list is not closed after pair %d", s.pairs)
			}
			return s.endPair()
		}
		var err error
		n := 1
		switch c := text[0]; {
		case isDigit(c) || c == '-' || c == '+':
			n = span(text[:min(len(text), longestToken)], func(c byte) bool { return isDigit(c) || isLetter(c) || c == '.' || c == '-' || c == '+' })
			err = s.addNumber(text[:n])
		case c == '\n':
			if len(s.closers) == 0 {
				err = s.endPair()
			}
		case oneOf(c, ",; \t\"':=\x1a"):
		case oneOf(c, "([{"):
			err = s.open(c)
		case oneOf(c, ")]}"):
			if err = s.close(c); err == nil && s.listed {
				s.skip(1)
				return nil
			}
		case startsCodeComment(text) && !hasPrefix(text, "/*"):
			s.commented = s.commented || s.pairs > 0 && text[0] == '#'
			s.clippedLine(0)
			if n = 0; s.n == 0 {
				s.skipListComments(true)
			}
		case isLetter(c):
			if s.n == 0 && len(s.closers) == 0 && s.pairs > 0 && parsePairHeader(firstLine(text[:min(len(text), longestToken)])).certain {
				return nil
			}
			n, err = s.addWord(text[:min(len(text), longestToken)])
		default:
			err = fmt.Errorf("expected a pair of whole numbers, not %s", quoteCharacter(text))
		}
		if err != nil {
			return err
		}
		s.skip(n)
	}
}

func errNotPairs(text []byte) error {
	return fmt.Errorf("expected a pair of whole numbers, not %s", quote(text))
}

// addWord takes the name of a field, or of a type as in "Point(3, 4)".
func (s *pairScanner) addWord(text []byte) (int, error) {
	n := span(text, isLetter)
	after := bytes.TrimLeft(text[n:], "\"' ")
	switch {
	case len(after) > 0 && after[0] == '(':
	case len(after) > 0 && oneOf(after[0], ":=") && axisOf(text[:n]) != noAxis:
		s.key = axisOf(text[:n])
	default:
		return 0, errNotPairs(text[:n])
	}
	return n, nil
}

func (s *pairScanner) addNumber(text []byte) error {
	number, err := strconv.ParseInt(string(text), 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		// Past 2^53 a float may have lost its last digits.
		value, ok := parseValue(text)
		if !ok || value != math.Trunc(value) || math.Abs(value) > 1<<53 {
			return errNotPairs(text)
		}
		number = int64(value)
	}
	if number < -maxExtent || number > maxExtent {
		return errTooFar("coordinate", string(text))
	}
	if s.n == len(s.numbers) {
		return errors.New("expected a pair of whole numbers, but there are more")
	}
	s.numbers[s.n], s.axes[s.n], s.key = number, s.key, noAxis
	s.n++
	return nil
}

func (s *pairScanner) open(c byte) error {
	if s.n > 0 || s.key != noAxis || len(s.closers) == 2 {
		return fmt.Errorf("expected a pair of whole numbers, not another %c", c)
	}
	s.closers, s.bracketed = append(s.closers, closerOf(c)), true
	return nil
}

func (s *pairScanner) close(c byte) error {
	depth := len(s.closers)
	if depth == 0 || s.closers[depth-1] != c {
		return fmt.Errorf("unbalanced brackets: %c after pair %d", c, s.pairs)
	}
	if s.n == 0 && depth == 2 {
		return errors.New("expected a pair of whole numbers, not empty brackets")
	}
	s.listed, s.tuples = s.n == 0, s.tuples || s.n > 0 && c == ')'
	err := s.endPair()
	s.closers = s.closers[:depth-1]
	return err
}

func (s *pairScanner) endPair() error {
	numbers, first := s.numbers[:s.n], s.header.first
	if s.n = 0; s.header.labelled && len(numbers) == 3 {
		numbers = numbers[1:]
	}
	switch {
	case len(numbers) == 0:
		return nil
	case len(numbers) == 1 && !s.bracketed && s.pairs <= 1 && s.count == 0 && numbers[0] > 0:
		s.count, s.countLine, s.afterSize = numbers[0], s.lineNumber(), s.pairs == 1
		return nil
	case len(numbers) != 2:
		return fmt.Errorf("expected a pair of whole numbers, not %d", len(numbers))
	case s.axes[0] != noAxis || s.axes[1] != noAxis:
		if s.axes[0]+s.axes[1] != across+down {
			return errors.New("a pair with names needs x and y, or row and column")
		}
		first, s.named = s.axes[0], true
	}
	if s.pairs++; first == down {
		s.take(numbers[1], numbers[0])
	} else {
		s.take(numbers[0], numbers[1])
	}
	return nil
}
