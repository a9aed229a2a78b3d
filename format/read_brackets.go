package format

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/life/life/internal/cells"
)

// findBoard returns where the brackets of a board open, or -1. Whatever stands before them is a label.
func findBoard(head []byte) int {
	for i := 0; i < len(head); i++ {
		switch c := head[i]; {
		case c == '[' || c == '{':
			if inner := skipCodeSpace(head[i+1:]); len(inner) > 0 && inner[0] == c && !isTypeName(inner[1:]) {
				return i
			}
		case startsCodeComment(head[i:]) && (i == 0 || isSpace(head[i-1])):
			i = len(head) - len(skipCodeSpace(head[i:])) - 1
		}
	}
	// An empty board, or a faulty one that deserves a better message than "unknown format".
	if list, ok := bytes.CutPrefix(trimLeft(head), []byte("[")); ok {
		if inner := trimLeft(list); len(inner) == 0 || isDigit(inner[0]) || oneOf(inner[0], `]{("`) {
			return len(head) - len(list) - 1
		}
	}
	return -1
}

// isTypeName reports whether the text after two brackets is the rest of a declaration, as in "b: [[Int]] = ".
func isTypeName(text []byte) bool {
	declared, _, ok := bytes.Cut(firstLine(text[:min(len(text), 40)]), []byte("="))
	return ok && span(declared, isLetter) > 0 && !bytes.ContainsAny(declared, ",[")
}

func startsCodeComment(text []byte) bool {
	return hasPrefix(text, "//") || hasPrefix(text, "/*") || isHashComment(text[:min(len(text), 10)])
}

// skipCodeSpace returns text after its leading white space and comments.
func skipCodeSpace(text []byte) []byte {
	for text = trimLeft(text); startsCodeComment(text); text = trimLeft(text) {
		_, text, _ = bytes.Cut(text[1:], []byte(commentEnd(text)))
	}
	return text
}

func commentEnd(comment []byte) string {
	if hasPrefix(comment, "/*") {
		return "*/"
	}
	return "\n"
}

// nextToken reads past white space and comments, and returns the byte after them.
func (r *reader) nextToken() (byte, bool) {
	for {
		text := r.peek(1)
		n := span(text, isSpace)
		r.skip(n)
		switch {
		case len(text) == 0:
			return 0, false
		case n == len(text):
		case (text[n] == '/' || text[n] == '#') && startsCodeComment(r.peek(10)):
			end := []byte(commentEnd(r.unread()))
			for r.skip(1); len(r.peek(2)) > 0 && !bytes.HasPrefix(r.unread(), end); {
				r.skip(1)
			}
			r.skip(min(len(end), len(r.unread())))
		default:
			return r.next()
		}
	}
}

// readBrackets reads the board that opens after a label of so many bytes.
func (r *reader) readBrackets(labelBytes int) (cells.Tree, error) {
	r.pattern.Format = Board
	label := string(trim(skipCodeSpace(r.unread()[:labelBytes])))
	r.skip(labelBytes)
	b := &boardPen{pen: &r.pen}
	opener, _ := r.next()
	closer := opener + 2 // true of both [] and {}
	r.skip(1)
	for {
		c, ok := r.nextToken()
		switch {
		case !ok:
			return cells.Tree{}, fmt.Errorf("unbalanced brackets: the board is not closed after row %d", b.y)
		case c == closer:
			r.skip(1)
			if err := r.checkAfterBoard(label, b.y); err != nil {
				return cells.Tree{}, err
			}
			return r.finishBoard(b.width, b.y)
		case hasPrefix(r.peek(3), "..."):
			return cells.Tree{}, b.cell([]byte("..."))
		case c != opener:
			return cells.Tree{}, fmt.Errorf("expected %c to open row %d, not %s; a board is a list of rows, as in [[0,1],[1,1]]",
				opener, b.row(), quote(firstLine(r.unread())))
		}
		r.skip(1)
		if err := r.readBracketedRow(b, closer); err != nil {
			return cells.Tree{}, err
		}
		if c, _ := r.nextToken(); c == ',' {
			r.skip(1)
		}
	}
}

func (r *reader) readBracketedRow(b *boardPen, closer byte) error {
	for separator := byte(','); ; {
		text := r.unread()
		r.skip(len(text) - len(b.digits(text, separator)))
		switch c, ok := r.nextToken(); {
		case !ok:
			return fmt.Errorf("unbalanced brackets: row %d is not closed", b.row())
		case c == closer:
			r.skip(1)
			return b.endRow()
		case c == ',' && separator == ' ':
			r.skip(1) // "0 ,1": the fast path took the cell before it
			separator = ','
			continue
		case oneOf(c, "[{") && b.x == 0:
			return fmt.Errorf("row %d: brackets are nested past a board's limit of two levels", b.row())
		case oneOf(c, "[]{}"):
			return fmt.Errorf("unbalanced brackets: row %d has %c where %c should close it", b.row(), c, closer)
		}
		text = r.peek(longestValue)
		n := span(text[:min(len(text), longestValue)], func(c byte) bool { return !isSpace(c) && !oneOf(c, ",[]{}") })
		for i := 1; i < n; i++ {
			if startsCodeComment(text[i:]) {
				n = i
			}
		}
		if n == longestValue {
			return errors.New("a value is far too long to be a cell")
		}
		if err := b.cell(unquote(text[:n])); err != nil {
			return err
		}
		r.skip(n)
		if c, _ := r.nextToken(); c == ',' {
			r.skip(1)
			separator = ','
		} else {
			separator = ' '
		}
	}
}

const longestValue = 1000

// checkAfterBoard lets a statement or a puzzle page go on after its board, but not more rows.
func (r *reader) checkAfterBoard(label string, rows int64) error {
	c, ok := r.nextToken()
	for ; c == ',' || c == ';'; c, ok = r.nextToken() {
		r.skip(1)
	}
	rest := r.peek(100)
	switch {
	case !ok || hasPrefixFold(rest, "Output"):
		return nil
	case c == ']' || c == '}' && !strings.Contains(label, "{"):
		return fmt.Errorf("unbalanced brackets: one %c too many after row %d", c, rows)
	case label == "" || isDigit(c) || oneOf(c, "[{"):
		return fmt.Errorf("the board's brackets close after row %d, but %s follows", rows, quote(firstLine(rest)))
	}
	return nil
}
