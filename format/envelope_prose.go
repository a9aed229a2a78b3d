package format

import (
	"bytes"

	"github.com/life/life/internal/cells"
)

// unquoteLine returns a line of a message without the marks of a reply, or the words that a forum puts before code.
func unquoteLine(line []byte) []byte {
	line = line[span(line, func(c byte) bool { return isBlank(c) || c == '>' }):]
	for _, words := range []string{"Code:", "Select all"} {
		if hasPrefixFold(line, words) {
			line = line[len(words):]
			line = line[span(line, isBlank):]
		}
	}
	return line
}

// findRLE returns where the first RLE with a header starts in a message, with the # lines just above it, or -1.
func findRLE(text []byte) int {
	offset, comments := 0, -1
	for line := range bytes.Lines(text) {
		switch inner := unquoteLine(line); {
		case hasPrefix(inner, "#"):
			if comments < 0 {
				comments = offset
			}
		case isWholeHeader(inner) && !startsWords(text[offset+len(line):]):
			if comments >= 0 {
				return comments
			}
			return offset
		case len(trim(inner)) > 0:
			comments = -1
		}
		offset += len(line)
	}
	return -1
}

// isWholeHeader reports whether a line starts with "x = 3, y =".
func isWholeHeader(line []byte) bool {
	size, ok := cutRLEHeaderStart(line)
	digits := span(size, isDigit)
	rest := bytes.TrimLeft(size[digits:], ", \t")
	return ok && digits > 0 && hasPrefixFold(rest, "y") && hasPrefix(trimLeft(rest[1:]), "=")
}

// startsWords reports whether the line after what looks like a header is rather more of a program or a message.
func startsWords(text []byte) bool {
	line := unquoteLine(firstLine(text))
	line, _, _ = bytes.Cut(line, []byte("!"))
	return !hasPrefix(line, "#") && bytes.ContainsAny(line, "=,:[(")
}

// hasRLEInProse leaves a message to its [code] tag or fence, if that opens first.
func hasRLEInProse(p probe) bool {
	start := findRLE(p.head)
	if start < 0 {
		return false
	}
	inside, _ := findWrapper(p.head[:start])
	return inside < 0 || p.wrapped
}

func (r *reader) readRLEInProse() (cells.Tree, error) {
	r.skip(findRLE(r.probe().head))
	return r.readQuotedRLE()
}

// readQuotedRLE reads an RLE from its first # line, whatever marks of a reply its lines start with.
func (r *reader) readQuotedRLE() (cells.Tree, error) {
	for r.skipBlankLines() {
		start := r.peek(200)
		marks := start[:len(start)-len(unquoteLine(start))]
		r.quoted = r.quoted || bytes.IndexByte(marks, '>') >= 0
		r.skip(len(marks))
		switch c, _ := r.next(); c {
		case '\n':
		case '#':
			if err := r.readPreambleLine(); err != nil {
				return cells.Tree{}, err
			}
		default:
			return r.readRLE()
		}
	}
	return r.readRLE()
}

// findNextRLE looks for another pattern in what follows an RLE's "!".
func (r *reader) findNextRLE() {
	p := r.probe()
	start := 0
	if runs, closed := looksLikeRuns(p.head, true); !runs || !closed {
		start = findRLE(p.head)
	}
	if start >= 0 {
		r.skip(start)
		r.skipBlankLines()
		r.more = (*reader).readQuotedRLE
	}
}
