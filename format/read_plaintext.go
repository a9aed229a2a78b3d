package format

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/life/life/internal/cells"
)

// isPlaintext reports whether the text starts with a comment, or is all rows of plaintext's marks.
func isPlaintext(p probe) bool {
	if hasPrefix(p.start(), "!") {
		return true
	}
	drawn := !p.whole
	for line := range bytes.Lines(p.head) {
		if line = trimLeft(line); hasPrefix(line, "!") {
			continue
		}
		for _, c := range line {
			if !isSpace(c) && c != '.' && !isLiveMark(c) {
				return false
			}
			drawn = drawn || isLiveMark(c)
		}
	}
	return drawn
}

// readPlaintext reads .cells and dbLife, which is the same with counts.
func (r *reader) readPlaintext() (cells.Tree, error) {
	r.pattern.Format = Cells
	margin := 0 // a pattern pasted into a message is indented as far as its first comment
	var width, height int64
	for first := true; ; first = false {
		indent := r.indent + r.skipBlanks()
		r.indent = 0
		switch c, ok := r.next(); {
		case !ok || c == '!' && height > 0 && r.pattern.Name != "" && r.endsAtMark("!"+nameLabel, (*reader).readPlaintext):
			return r.finishPlaintext(width, height)
		case c == '!':
			if first {
				margin = indent
			}
			r.addLabelledComment(r.commentLine()[1:])
			r.pen.startAt(0, r.pen.y+r.skipDroppedComments('!', ""))
		case c == '\n':
			r.pen.newRow()
		default:
			if err := r.pen.run(int64(max(indent-margin, 0)), 0); err != nil {
				return cells.Tree{}, err
			}
			if err := r.readPlaintextRow(); err != nil {
				return cells.Tree{}, err
			}
			width, height = max(width, r.pen.x), r.pen.y+1
			r.pen.newRow()
		}
		if _, ok := r.next(); ok {
			r.skip(1)
		}
	}
}

func (r *reader) finishPlaintext(width, height int64) (cells.Tree, error) {
	// A bare "!" is how the empty pattern is written.
	if height == 0 && r.commentBytes > len("\n") {
		r.warn(0, "the pattern is empty: a line that starts with ! is a comment, and there is no other")
	}
	r.claimSize(width, height)
	if r.size.numbers != nil {
		return r.finishBoard(width, height)
	}
	return r.finishDrawing()
}

func (r *reader) readPlaintextRow() error {
	start := r.peek(100)
	if n := span(start, func(c byte) bool { return isDigit(c) || oneOf(c, "hjkl") }); hasPrefix(start[n:], "@") {
		r.pattern.Format = DBLife
		r.clippedLine(0) // a cursor command, which stands for an empty row
		return nil
	}
	for {
		r.readMarks()
		if c, _ := r.next(); !isDigit(c) {
			return r.endRowOfMarks()
		}
		r.pattern.Format = DBLife
		if err := r.readCountedMark(); err != nil {
			return err
		}
	}
}

// markKinds has markIsCell for each byte that draws a cell, and the low bit set if that cell is alive.
var markKinds = [256]uint8{'.': markIsCell, ' ': markIsCell, 'O': liveMark, 'o': liveMark, '*': liveMark, 'X': liveMark}

const (
	markIsCell = 2
	liveMark   = markIsCell | 1
)

func isLiveMark(c byte) bool { return markKinds[c] == liveMark }

// readMarks draws cells, a character each, up to the first character that is not one.
func (r *reader) readMarks() {
	for {
		n := r.pen.marks(r.peek(1), &markKinds)
		if n == 0 {
			return
		}
		r.skip(n)
	}
}

func (r *reader) readCountedMark() error {
	text := r.peek(100)
	n := span(text, isDigit)
	count, err := strconv.ParseInt(string(text[:n]), 10, 64)
	switch {
	case err != nil:
		return errTooFar("count", string(text[:n]))
	case n == len(text) || text[n] == ' ' || markKinds[text[n]] == 0:
		return fmt.Errorf("the count %s is not followed by . or O", text[:n])
	case count == 0:
		return errZeroCount
	}
	r.skip(n + 1)
	return r.pen.run(count, uint64(markKinds[text[n]]&1))
}

// endRowOfMarks checks that only blanks are left of the line.
func (r *reader) endRowOfMarks() error {
	r.skipBlanks()
	switch c, ok := r.next(); {
	case !ok || c == '\n':
		return nil
	case markKinds[c] != 0:
		return errors.New("a tab cannot stand inside a row; write . for a dead cell")
	}
	return fmt.Errorf("%s is not a cell; write . for a dead one, and O or * for a live one", quoteCharacter(r.peek(4)))
}
