package format

import (
	"bytes"
	"fmt"

	"github.com/life/life/internal/cells"
)

// startsValue reports whether text starts as a cell in a list does.
func startsValue(text []byte) bool {
	text = trimLeft(text)
	return len(text) > 0 && (isDigit(text[0]) || isQuote(text[0]) || text[0] == '-' || hasPrefixFold(text, "true") || hasPrefixFold(text, "false"))
}

// findMatrix returns where a MATLAB matrix such as "A = [0 1; 1 1]" opens, or -1.
func findMatrix(head []byte) int {
	label, list, ok := bytes.Cut(head, []byte("["))
	list, _, _ = bytes.Cut(list, []byte("]"))
	if trimmed := trim(label); !ok || len(trimmed) > 0 && !oneOf(trimmed[len(trimmed)-1], "=(") ||
		!startsValue(list) || bytes.IndexByte(list, ';') < 0 || bytes.IndexByte(list, '[') >= 0 {
		return -1
	}
	return len(label)
}

func isMatrix(p probe) bool { return findMatrix(p.head) >= 0 }

func (r *reader) readMatrix() (cells.Tree, error) {
	r.pattern.Format = Board
	head := r.probe().head
	labelBytes := findMatrix(head)
	labelled := len(trim(head[:labelBytes])) > 0
	r.skip(labelBytes + 1)
	b := r.newBoardPen()
	for c, _ := r.nextToken(); c != ']'; c, _ = r.nextToken() {
		if err := r.readBracketedRow(b, "];"); err != nil {
			return cells.Tree{}, err
		}
		if c, _ := r.next(); c == ';' {
			r.skip(1)
		}
	}
	r.skip(1)
	if findMatrix(bytes.TrimLeft(r.probe().head, ";")) >= 0 {
		r.nextStatement()
		r.more, r.several = (*reader).readMatrix, severalf("another matrix follows")
	} else if err := r.endList(labelled, b.y, (*reader).readBrackets); err != nil {
		return cells.Tree{}, err
	}
	return r.finishBoard(b.width, b.y)
}

// isBracketedRows reports whether two lines running are rows in brackets, as a loop prints them.
func isBracketedRows(p probe) bool {
	first := trimLeft(p.head[titleBytes(p.head):])
	if len(first) == 0 || !oneOf(first[0], "[(") || !startsValue(first[1:]) {
		return false
	}
	row, second, closed := bytes.Cut(first[1:], []byte{closerOf(first[0])})
	second = bytes.TrimLeft(second, ", \t")
	return bytes.IndexByte(row, first[0]) < 0 && (closed && hasPrefix(second, "\n") && bytes.HasPrefix(trimLeft(second), first[:1]) || !closed && !p.whole)
}

func (r *reader) readBracketedRows() (cells.Tree, error) {
	if err := r.readTitles(titleBytes(r.probe().head)); err != nil {
		return cells.Tree{}, err
	}
	return r.readRowsInBrackets()
}

func (r *reader) readRowsInBrackets() (cells.Tree, error) {
	r.pattern.Format = Board
	b := r.newBoardPen()
	readRow := func() error {
		r.skipBlanks()
		if c, _ := r.next(); oneOf(c, "[(") {
			r.skip(1)
			if err := r.readBracketedRow(b, string(closerOf(c))); err != nil {
				return err
			}
			r.skip(1)
		}
		if rest := r.line(); !isFiller(rest) {
			return fmt.Errorf("expected one row in brackets on each line, not %s", quote(rest))
		}
		r.skipListComments(false)
		return nil
	}
	if err := r.readRows(&rowLayout{read: readRow, again: (*reader).readRowsInBrackets}); err != nil {
		return cells.Tree{}, err
	}
	return r.finishBoard(b.width, b.y)
}
