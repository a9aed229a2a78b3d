package format

import (
	"bytes"
	"fmt"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/objects/apgcode"
)

// open gets ready to read the first pattern of an input.
func (r *reader) open(in *input, start []byte) error {
	if r.options.From == NPY || r.options.From == "" && hasPrefix(start, npyMagic) {
		r.from, r.binary = in, true
		return r.openArray()
	}
	r.from, r.more = in.text(start), (*reader).readAny
	return nil
}

// readAny tells the format from the start of the text, and reads it.
func (r *reader) readAny() (cells.Tree, error) {
	if !r.skipBlankLines() {
		return cells.Tree{}, &SyntaxError{Err: fmt.Errorf("%w: the input is empty", ErrUnrecognized)}
	}
	switch start := trimLeft(r.peek(chunkBytes)); {
	case hasPrefix(start, "[M2]"):
		return r.readMacrocell()
	case hasPrefixFold(start, "#Life 1.05"):
		r.commentLine()
		return r.readLife(Life105)
	case hasPrefixFold(start, "#Life 1.06"):
		r.commentLine()
		return r.readLife(Life106)
	case hasPrefixFold(start, "#MCell"):
		return r.readMCell()
	}
	for isHashComment(trimLeft(r.peek(chunkBytes))) {
		if err := r.readPreambleLine(); err != nil {
			return cells.Tree{}, err
		}
		if !r.skipBlankLines() {
			return cells.Tree{}, fmt.Errorf("%w: there are only comments", ErrUnrecognized)
		}
	}
	return r.readAfterPreamble()
}

func (r *reader) readAfterPreamble() (cells.Tree, error) {
	head := r.peek(chunkBytes)
	whole := len(head) < chunkBytes
	head = head[:min(len(head), chunkBytes)]
	start := trimLeft(head)
	if err := refuseForeign(start); err != nil {
		return cells.Tree{}, err
	}
	board := findBoard(head)
	wrapper, closers := findWrapper(head)
	_, isApgcode := apgcode.Body(string(start[:min(len(start), 100)]))

	switch size, isHeader := cutRLEHeaderStart(start); {
	case isHeader && (board < 0 || span(size, isDigit) > 0):
		return r.readRLE(true)
	case r.blockLine != "" && oneOf(start[0], ".*O"):
		return r.readLife(Life105)
	case start[0] == '!':
		return r.readPlaintext()
	case isApgcode:
		return r.readApgcode()
	case looksLikeRuns(head, whole):
		return r.readRLE(false)
	case looksLikeRows(head):
		return r.readPlaintext()
	case wrapper >= 0 && r.closers == nil && (board < 0 || wrapper <= board):
		r.skip(wrapper)
		r.stopAt(closers...)
		r.pattern, r.commentBytes = Pattern{}, 0 // what stood outside was not the file's
		return r.readAny()
	case board >= 0:
		return r.readBrackets(board)
	case looksDelimited(head):
		return r.readDelimited()
	}
	return cells.Tree{}, fmt.Errorf("%w in any known format: it starts with %s", ErrUnrecognized, quote(firstLine(start)))
}

// isHashComment reports whether text starts with a # that is not a spreadsheet's error value.
func isHashComment(text []byte) bool {
	return hasPrefix(text, "#") && !isMissingValue(text[:span(text, func(c byte) bool { return !oneOf(c, ",;\t\n ") })])
}

// refuseForeign names the kinds of input that people are likely to try, and that hold no cells for us.
func refuseForeign(start []byte) error {
	for _, kind := range [...]struct{ prefix, name string }{
		{"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as CSV"},
		{"\x89PNG", "a PNG picture"},
		{"GIF89a", "a GIF picture"},
		{"GIF87a", "a GIF picture"},
		{"\xff\xd8\xff", "a JPEG picture"},
		{"\x1f\x8b", "gzip inside gzip; unpack it once"},
		{"@RULE", "a Golly rule table"},
	} {
		if hasPrefix(start, kind.prefix) {
			return unsupportedf("unsupported format: this is %s", kind.name)
		}
	}
	word, _ := cutWord(start)
	if hasPrefix(word, "ov_") || hasPrefix(word, "zz_") || string(word) == "PATHOLOGICAL" ||
		hasPrefix(word, "yl") && span(word[2:], isDigit) > 0 {
		return unsupportedf("unsupported apgcode %s: only codes that start with xs, xp or xq hold cells", quote(word))
	}
	if hasPrefix(start, "--") && bytes.Contains(start, []byte("golly()")) || hasPrefix(start, "local ") {
		return unsupportedf("unsupported format: this is a Lua script; run it in Golly and save the pattern")
	}
	return nil
}

// cutRLEHeaderStart returns what follows "x =".
func cutRLEHeaderStart(start []byte) (rest []byte, ok bool) {
	if !hasPrefixFold(start, "x") {
		return nil, false
	}
	rest, ok = bytes.CutPrefix(trimLeft(firstLine(start[1:])), []byte("="))
	return trimLeft(rest), ok
}

// looksLikeRuns reports whether head is an RLE body. If it is not the whole text, a count may be yet to come.
func looksLikeRuns(head []byte, whole bool) bool {
	var tagged, counted bool
	for line := range bytes.Lines(head) {
		if hasPrefix(trimLeft(line), "#") {
			continue
		}
		for _, c := range line {
			switch {
			case c == '!':
				return tagged
			case c == '$':
				tagged, counted = true, true
			case c == 'b' || c == 'o':
				tagged, counted = true, counted || c == 'b' && !whole
			case isDigit(c):
				counted = true
			case !isSpace(c):
				return false
			}
		}
	}
	return tagged && counted
}

// looksLikeRows reports whether head is plaintext that does not start with a comment.
func looksLikeRows(head []byte) bool {
	drawn := len(head) == chunkBytes
	for line := range bytes.Lines(head) {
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

// findWrapper returns where the text inside the first [code] tag or Markdown fence starts, or -1, and what ends it.
func findWrapper(head []byte) (inside int, closers []string) {
	for line := range bytes.Lines(head) {
		indent := span(line, isBlank)
		if text := line[indent:]; hasPrefix(text, "```") || hasPrefix(text, "~~~") {
			fence := span(text, func(c byte) bool { return c == text[0] })
			// A word after the fence names a language; anything else is the pattern, as chat programs allow.
			if info := trim(text[fence:]); len(info) > 0 && isLetter(info[0]) && !bytes.ContainsAny(info, "$=!_[`") {
				fence += len(firstLine(text[fence:]))
			}
			return inside + indent + fence, []string{string(text[:3])}
		}
		for i, c := range line {
			if c == '[' && (hasPrefixFold(line[i:], "[code]") || hasPrefixFold(line[i:], "[code=")) {
				if end := bytes.IndexByte(line[i:], ']'); end >= 0 {
					return inside + i + end + 1, []string{"[/code]", "[/CODE]", "[/Code]"}
				}
			}
		}
		inside += len(line)
	}
	return -1, nil
}
