package format

import (
	"bytes"
	"errors"
	"fmt"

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
	return -1
}

// findList is findBoard, but also takes a list at the start of the text: an empty board,
// a list of strings or tuples, or a faulty board that deserves a better message than "unknown format".
func findList(head []byte) int {
	board := findBoard(head)
	if list, ok := bytes.CutPrefix(trimLeft(head), []byte("[")); ok {
		if inner := trimLeft(list); len(inner) == 0 || isDigit(inner[0]) && board < 0 || oneOf(inner[0], `]{("'`) {
			return len(head) - len(list) - 1
		}
	}
	if board >= 0 {
		return board
	}
	if i := listAfterLabel(firstLine(head)); i >= 0 && head[i] == '[' && bytes.IndexAny(trimLeft(head[i+1:]), `("'`) == 0 {
		return i
	}
	return -1
}

func isBrackets(p probe) bool { return findList(p.head) >= 0 }

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func closerOf(opener byte) byte {
	if opener == '(' {
		return ')'
	}
	return opener + 2 // true of both [] and {}
}

// cutQuoted splits text after a string that it starts with, and which ends on the same line.
func cutQuoted(text []byte) (inside, rest []byte, ok bool) {
	if len(text) == 0 || !isQuote(text[0]) {
		return nil, text, false
	}
	inside, rest, ok = bytes.Cut(text[1:], text[:1])
	return inside, rest, ok && bytes.IndexByte(inside, '\n') < 0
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
			if !hasPrefix(r.unread(), "/*") {
				r.clippedLine(0)
				r.skipListComments(true)
				continue
			}
			end := []byte("*/")
			for r.skip(1); len(r.peek(2)) > 0 && !bytes.HasPrefix(r.unread(), end); {
				r.skip(1)
			}
			r.skip(min(len(end), len(r.unread())))
		default:
			return r.next()
		}
	}
}

// readBrackets reads a list of rows, or the first board in a list of boards.
func (r *reader) readBrackets() (cells.Tree, error) {
	head := r.probe().head
	labelBytes := max(findList(head), 0)
	labelled := len(trim(skipCodeSpace(head[:labelBytes]))) > 0
	end := func(rows int64) error { return r.endList(labelled, rows, (*reader).readBrackets) }
	r.warnOfRule(0, head[:labelBytes])
	r.skip(labelBytes)
	opener := head[labelBytes]
	if inner := skipCodeSpace(head[labelBytes+1:]); len(inner) > 0 && inner[0] == opener && findBoard(inner) == 0 {
		r.skip(1)
		return boardList{closerOf(opener), end}.read(r)
	}
	return r.readListOfRows(end)
}

// A boardList is an array of three dimensions, as JSON or NumPy prints it.
type boardList struct {
	closer byte
	end    func(rows int64) error // reads what follows the list
}

func (l boardList) read(r *reader) (cells.Tree, error) {
	return r.readListOfRows(func(rows int64) error {
		switch c, ok := r.nextStatement(); {
		case !ok:
			return errors.New("unbalanced brackets: the list of boards is not closed")
		case c == l.closer:
			r.skip(1)
			return l.end(rows)
		}
		r.more, r.several = l.read, severalf("the list has more than one board")
		return nil
	})
}

// readListOfRows reads a board from its opening bracket, and calls end to read what follows it.
func (r *reader) readListOfRows(end func(rows int64) error) (cells.Tree, error) {
	r.pattern.Format = Board
	b := r.newBoardPen()
	opener, _ := r.nextToken()
	if !oneOf(opener, "[{") {
		return cells.Tree{}, fmt.Errorf("expected [ to open a board, not %s", quote(firstLine(r.peek(100))))
	}
	r.skip(1)
	for {
		var err error
		switch c, ok := r.nextToken(); {
		case !ok:
			err = fmt.Errorf("unbalanced brackets: the board is not closed after row %d", b.y)
		case c == closerOf(opener):
			r.skip(1)
			if err := end(b.y); err != nil {
				return cells.Tree{}, err
			}
			return r.finishBoard(b.width, b.y)
		case hasPrefix(r.peek(3), "..."):
			b.palette = nil
			err = b.cell([]byte("..."))
		case isQuote(c):
			err = r.readQuotedRow(b)
		case c == opener || c == '(':
			r.skip(1)
			if err = r.readBracketedRow(b, string(closerOf(c))); err == nil {
				r.skip(1)
			}
		default:
			err = fmt.Errorf("expected %c to open row %d, not %s; a board is a list of rows, as in [[0,1],[1,1]]",
				opener, b.row(), quote(firstLine(r.peek(100))))
		}
		if err != nil {
			return cells.Tree{}, err
		}
		if c, _ := r.nextToken(); c == ',' {
			r.skip(1)
		}
	}
}

// readQuotedRow reads a row that is a string, such as ".#.".
func (r *reader) readQuotedRow(b *boardPen) error {
	text := r.peek(chunkBytes)
	row, rest, ok := cutQuoted(text[:min(len(text), chunkBytes)])
	if !ok {
		return fmt.Errorf("row %d has no closing quote on its line, or within 64 KiB", b.row())
	}
	for len(row) > 0 {
		var symbol rune
		symbol, row = cutSymbol(row)
		if err := b.symbol([]byte(string(symbol))); err != nil {
			return err
		}
	}
	r.skip(min(len(text), chunkBytes) - len(rest))
	return b.endRow()
}

// readBracketedRow reads from after a row's opening bracket up to one of its closers.
func (r *reader) readBracketedRow(b *boardPen, closers string) error {
	for separator := byte(','); ; {
		text := r.unread()
		r.skip(len(text) - len(b.digits(text, separator)))
		switch c, ok := r.nextToken(); {
		case !ok:
			return fmt.Errorf("unbalanced brackets: row %d is not closed", b.row())
		case oneOf(c, closers):
			return b.endRow()
		case c == ',' && separator == ' ':
			r.skip(1) // "0 ,1": the fast path took the cell before it
			separator = ','
			continue
		case oneOf(c, "[{") && b.x == 0:
			return fmt.Errorf("row %d: brackets are nested past a board's limit of two levels", b.row())
		case oneOf(c, "[]{}"):
			return fmt.Errorf("unbalanced brackets: row %d has %c where %c should close it", b.row(), c, closers[0])
		}
		if err := r.readValue(b, closers); err != nil {
			return err
		}
		if c, _ := r.nextToken(); c == ',' {
			r.skip(1)
			separator = ','
		} else {
			separator = ' '
		}
	}
}

func (r *reader) readValue(b *boardPen, closers string) error {
	text := r.peek(longestValue)
	text = text[:min(len(text), longestValue)]
	if inside, rest, ok := cutQuoted(text); ok {
		r.skip(len(text) - len(rest))
		return b.symbol(trim(inside))
	}
	n := span(text, func(c byte) bool { return !isSpace(c) && !oneOf(c, ",[]{}") && !oneOf(c, closers) })
	for i := 1; i < n; i++ {
		if startsCodeComment(text[i:]) {
			n = i
		}
	}
	switch n {
	case longestValue:
		return errors.New("a value is far too long to be a cell")
	case 0:
		b.palette = nil // A missing value is no symbol.
	}
	r.skip(n)
	return b.cell(unquote(text[:n]))
}

const longestValue = 1000

// nextStatement is nextToken, but also reads past the punctuation that may end a list.
func (r *reader) nextStatement() (byte, bool) {
	c, ok := r.nextToken()
	for ; c == ',' || c == ';'; c, ok = r.nextToken() {
		r.skip(1)
	}
	return c, ok
}

// endList reads what follows a list of so many rows. Another list is the next pattern, for again
// to read. A statement or a puzzle page, which has a label, may go on, but not with more rows.
func (r *reader) endList(labelled bool, rows int64, again readFunc) error {
	if r.afterList != nil {
		return r.afterList()
	}
	c, ok := r.nextStatement()
	if !ok {
		return nil
	}
	rest := r.probe().head
	switch inner := skipCodeSpace(rest[1:]); {
	case hasPrefixFold(rest, "Output"):
	case oneOf(c, "[{") && len(inner) > 0 && oneOf(inner[0], `[{(]"'`):
		r.more, r.several = again, severalf("another list starts here")
	case c == ']' || c == '}' && !labelled:
		return fmt.Errorf("unbalanced brackets: one %c too many after row %d", c, rows)
	case !labelled || isDigit(c) || oneOf(c, "[{"):
		return fmt.Errorf("the board's brackets close after row %d, but %s follows", rows, quote(firstLine(rest)))
	case findList(rest) >= 0:
		r.more = again
	default:
		r.warnOfRule(0, rest)
	}
	return nil
}
