package format

import (
	"bytes"

	"github.com/life/life/internal/cells"
)

// isWrapped reports whether a forum's [code] tag or a Markdown fence opens before any board does.
func isWrapped(p probe) bool {
	inside, _ := findWrapper(p.head)
	if inside < 0 || p.wrapped {
		return false
	}
	board := findBoard(p.head)
	return board < 0 || inside <= board
}

func (r *reader) readWrapped() (cells.Tree, error) {
	head := r.probe().head
	inside, closers := findWrapper(head)
	r.file = file{} // what stood outside was not the file's
	for _, closer := range closers {
		if _, after, closed := bytes.Cut(head[inside:], []byte(closer)); closed {
			if next, _ := findWrapper(bytes.TrimLeft(after, "`~")); next >= 0 {
				r.warn(0, "the text has several blocks of code, and only the first is read")
				break
			}
		}
	}
	r.skip(inside)
	r.stopAt(closers...)
	return r.readAny()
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
