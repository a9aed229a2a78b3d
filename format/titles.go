package format

import (
	"bytes"
	"math/bits"
	"slices"
	"unicode"

	"github.com/life/life/rule"
)

// isTitle reports whether a line that stands above some cells is words, and does not open another format.
func isTitle(line []byte) bool {
	if line = bytes.TrimLeft(line, padding); len(line) == 0 {
		return false
	}
	if inside, _ := findWrapper(line); inside >= 0 || findBoard(line) >= 0 || bytes.IndexByte(line, '{') >= 0 || bytes.HasSuffix(trim(line), []byte("[")) {
		return false
	}
	startsNumber := span(bytes.TrimLeft(line, "+-( "), isDigit) > 0
	return line[0] == '#' && bytes.IndexByte(line, ' ') == 1 || !startsNumber && !oneOf(line[0], "![") && bytes.ContainsFunc(line, unicode.IsLetter)
}

// isUnderline reports whether a line is one character over and over, as in "======".
func isUnderline(line []byte) bool {
	line = trim(line)
	return len(line) > 0 && !isDigit(line[0]) && bytes.Count(line, line[:1]) == len(line)
}

// looksDrawn reports whether a line is in two symbols, one of which looks dead, as ".*." is. No such line is a title.
func looksDrawn(line []byte) bool {
	var row picture
	if line = trim(line); len(line) == 0 {
		return false
	}
	_, ok := row.addRow(line)
	return ok && len(row.symbols) == 2 && slices.ContainsFunc(row.symbols, func(c rune) bool { return c != '0' && deadness(c) > 0 })
}

// titleBytes returns the length of the titles and blank lines at the start of head.
func titleBytes(head []byte) (n int) {
	titles := 0
	for line := range bytes.Lines(head) {
		if len(bytes.TrimLeft(line, padding)) > 0 {
			if titles++; titles > mostTitles || looksDrawn(line) || !isTitle(line) && (titles == 1 || !isUnderline(line)) {
				break
			}
		}
		n += len(line)
	}
	return n
}

// readTitles reads n bytes of titles. Those that are comments are kept.
func (r *reader) readTitles(n int) error {
	end := r.lineNumber() + bytes.Count(r.unread()[:n], []byte{'\n'})
	for r.lineNumber() < end {
		r.skipBlanks()
		switch c, _ := r.next(); c {
		case '#':
			if err := r.readPreambleLine(); err != nil {
				return err
			}
		case '!':
			r.addLabelledComment(r.commentLine()[1:])
		default:
			r.warnOfRule(r.lineNumber(), r.line())
		}
		r.skip(1)
	}
	return nil
}

// warnOfRule warns if words that are dropped, such as a title, name a rule other than Life.
func (r *reader) warnOfRule(line int, words []byte) {
	if named := ruleIn(words); named != (rule.Rule{}) && r.options.Rule == nil {
		r.warn(line, "the words around the cells are dropped; if %v is the rule, give it with --rule", named)
	}
}

// warnOfRuleComment warns of a comment such as "Rule: B36/S23" in a file that otherwise names none.
func (r *reader) warnOfRuleComment() {
	if r.options.Rule != nil || r.pattern.NamesRule {
		return
	}
	for _, comment := range r.pattern.Comments[:min(len(r.pattern.Comments), mostTitles)] {
		if !hasPrefixFold(trimLeft(comment), "rule") {
			continue
		}
		if named := ruleIn([]byte(comment)); named != (rule.Rule{}) {
			r.warn(0, "a comment cannot set the rule; if it is %v, give it with --rule", named)
			return
		}
	}
}

// ruleIn returns the rule that is spelled as in "B36/S23", or that follows the word "rule", or else Life.
func ruleIn(text []byte) rule.Rule {
	var previous []byte
	for word := range bytes.FieldsFuncSeq(text, func(c rune) bool { return c < 0x80 && oneOf(byte(c), "=:()"+padding) }) {
		if word[0]|0x20 == 'b' && bytes.IndexByte(word, '/') >= 0 || hasPrefixFold(previous, "rule") {
			if named, err := rule.Parse(string(word)); err == nil && named != (rule.Rule{}) {
				return named
			}
		}
		previous = word
	}
	return rule.Rule{}
}

// isCaption reports whether a line below some rows is like "Generation 2:". It has
// three different letters near its start, which no row in two symbols has.
func isCaption(line []byte) bool {
	line = trimLeft(line[:min(len(line), 40)])
	if len(line) == 0 || isDigit(line[0]) || hasPrefixFold(line, "true") || hasPrefixFold(line, "false") {
		return false
	}
	var letters uint32
	for _, c := range line {
		if isLetter(c) {
			letters |= 1 << (c & 31)
		}
	}
	return bits.OnesCount32(letters) >= 3 && !bytes.ContainsAny(line, ",;\t[")
}
