package format

import (
	"bytes"

	"github.com/life/life/internal/cells"
)

// A rowLayout is a format with a row on each line, where a gap may part one board from the next:
//
//	0 1 0
//	0 1 0
//	                 a gap is blank lines, captions, or the size line again
//	Generation 1:
//	0 0 0
//	1 1 1
//
// The first gap decides. It ends a board if it has two rows or more above it, and as many below it.
type rowLayout struct {
	// read takes the row, or the blank line, at the start of the unread text, but not its newline.
	read func() error
	// again reads the next board of a stream.
	again readFunc
	// blanksAreCells is true if only a line with nothing at all on it is blank.
	blanksAreCells bool
	// hasFields is true if a line of empty fields, as a spreadsheet saves an empty row, is blank too.
	hasFields bool
	// expectsGaps, if not nil, reports whether the rows so far would spell a dead row as a blank line.
	expectsGaps func() bool

	size sizeLine // set by readRows
}

func (l *rowLayout) isBlankLine(line []byte) bool {
	return len(line) == 0 || !l.blanksAreCells && len(trimLeft(line)) == 0 || l.hasFields && len(bytes.TrimLeft(line, padding)) == 0
}

func (l *rowLayout) isGap(line []byte) bool {
	return l.isBlankLine(line) || isCaption(line) || l.size.isRepeatedBy(line)
}

// readRows reads up to the end of the text, or up to the first row of the next board.
func (r *reader) readRows(l *rowLayout) error {
	l.size = r.size
	first, decided := r.lineNumber(), false
	for len(r.peek(1)) > 0 {
		if !decided && l.isGap(r.peekLine(0)) {
			if decided = true; r.endBoardAtGap(l, r.lineNumber()-first) {
				return nil
			}
		}
		if err := l.read(); err != nil {
			return err
		}
		if _, ok := r.next(); ok {
			r.skip(1)
		}
	}
	return nil
}

// endBoardAtGap reports whether the gap below so many rows ends a board, and if so reads past it.
func (r *reader) endBoardAtGap(l *rowLayout, height int) bool {
	gap, parts := r.peekGap(l, 0)
	if !parts || height < 2 && !r.inStream {
		return false
	}
	if !r.inStream {
		below, end := r.peekRows(l, gap, height+1)
		equal := below == height
		for equal && end < chunkBytes && len(r.peek(end+1)) > end {
			if end, parts = r.peekGap(l, end); !parts {
				break
			}
			var next int
			next, end = r.peekRows(l, end, height+1)
			equal = next == height
		}
		odd := l.expectsGaps == nil || !l.expectsGaps()
		if equal != odd && below > 1 {
			r.warn(r.lineNumber(), "the rows above and below this gap are read as one pattern; if they are several, give each a file")
		}
		if !equal || !odd {
			return false
		}
	}
	r.skip(gap)
	r.more = func(r *reader) (cells.Tree, error) {
		r.size = l.size
		return l.again(r)
	}
	r.several = severalf("another board of %d rows starts here; if it is all one board, remove the gaps or fill them with dead cells", height)
	return true
}

// peekGap returns where the gap at an offset of the unread text ends, and whether it could part two boards.
// Rows must follow it, and a remark between rows is not enough: it needs a blank line or a number.
func (r *reader) peekGap(l *rowLayout, offset int) (end int, parts bool) {
	for range mostTitles {
		if len(r.peek(offset+1)) <= offset {
			break
		}
		line := r.peekLine(offset)
		if !l.isGap(line) {
			return offset, parts
		}
		parts = parts || l.isBlankLine(line) || bytes.ContainsAny(line, "0123456789")
		offset += len(line) + 1
	}
	return offset, false
}

// peekRows counts the rows from an offset of the unread text to the next gap, up to a most.
func (r *reader) peekRows(l *rowLayout, offset, most int) (rows, end int) {
	for ; rows < most && len(r.peek(offset+1)) > offset; rows++ {
		line := r.peekLine(offset)
		if l.isGap(line) {
			break
		}
		offset += len(line) + 1
	}
	return rows, offset
}
