package format

import (
	"bytes"
	"iter"

	"github.com/life/life/internal/cells"
)

// A separator is the byte between the cells of a row. A space stands for any run of blanks.
type separator byte

// noSeparator is for bare digits, where each character is a cell.
const noSeparator separator = 0

// padding is what may stand around a row without being a cell.
const padding = ",;\"' \t\n\x1a"

// separatorOf returns the separator that a line seems to use.
func separatorOf(line []byte) separator {
	inner := bytes.Trim(line, padding)
	for _, c := range []byte(";,\t ") {
		if bytes.IndexByte(inner, c) >= 0 {
			return separator(c)
		}
	}
	switch {
	case bytes.IndexByte(line, ';') >= 0:
		return ';'
	case len(inner) > 1 && span(inner, isDigit) == len(inner) && bytes.IndexByte(line, ',') < 0:
		return noSeparator
	}
	return ','
}

// trim removes the empty fields at the end of a line, and any indentation that cannot be a field.
func (s separator) trim(line []byte) []byte {
	if line = bytes.TrimRight(line, padding); s == ' ' || s == noSeparator {
		return bytes.TrimLeft(line, "\"' \t")
	}
	return line
}

// cut splits a trimmed line after its first field.
func (s separator) cut(line []byte) (field, rest []byte) {
	switch s {
	case noSeparator:
		n := min(len(line), 1)
		return line[:n], line[n:]
	case ' ':
		field, rest = cutWord(trimLeft(line))
	default:
		field, rest, _ = bytes.Cut(line, []byte{byte(s)})
	}
	return unquote(field), rest
}

func (s separator) fields(line []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := s.trim(line); len(rest) > 0; {
			var field []byte
			if field, rest = s.cut(rest); !yield(field) {
				return
			}
		}
	}
}

// isFiller reports whether a line has neither cells nor words.
func isFiller(line []byte) bool {
	return len(bytes.TrimLeft(line, padding)) == 0 || isHashComment(trimLeft(line))
}

func (r *reader) readDelimited() (cells.Tree, error) {
	sheet, err := r.surveySheet()
	if err != nil {
		return cells.Tree{}, err
	}
	return sheet.read(r)
}

func (s sheet) read(r *reader) (cells.Tree, error) {
	r.pattern.Format = CSV
	b := r.newBoardPen()
	readRow := func() error {
		line := r.line()
		if !isFiller(line) {
			return s.drawRow(b, line)
		}
		if len(line) > 0 {
			r.skipListComments(false)
		}
		return nil
	}
	if err := r.readRows(&rowLayout{read: readRow, again: s.read, hasFields: true}); err != nil {
		return cells.Tree{}, err
	}
	return r.finishBoard(b.width, b.y)
}

func (s sheet) drawRow(b *boardPen, line []byte) error {
	line = s.separator.trim(line)
	for range s.margin {
		field, rest := s.separator.cut(line)
		if len(field) > 0 {
			return b.cell(nil) // so the rows above began with an empty cell
		}
		line = rest
	}
	if s.labelled {
		_, line = s.separator.cut(line)
	}
	for len(line) > 0 {
		if s.separator != noSeparator {
			line = b.digits(line, byte(s.separator))
		}
		var field []byte
		field, line = s.separator.cut(line)
		if err := b.cell(field); err != nil {
			return err
		}
	}
	return b.endRow()
}
