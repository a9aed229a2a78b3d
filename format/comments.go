package format

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// commentLine reads the rest of a line, as far as it could be kept.
func (r *reader) commentLine() string {
	line := trim(r.clippedLine(maxCommentBytes + len("#C ")))
	if strings.HasPrefix(line, "#") {
		r.hashLines++
	}
	return line
}

// mostHashLines bounds the lines such as "#P 0 0" and "#R 23/3", which cannot be skipped at
// the speed of reading. It is twice as many as the comments that can be kept.
const mostHashLines = 2 * maxCommentBytes

// checkLimits is asked before more text is read.
func (r *reader) checkLimits() error {
	if r.hashLines > mostHashLines {
		return memory.Limitf("the lines that could give a rule or a position are past the limit of 2^21")
	}
	return r.checkMemory()
}

// skipDroppedComments is skipComments once no more comments are being kept.
func (r *reader) skipDroppedComments(marker byte, tags string) (blankLines int64) {
	if r.commentBytes <= maxCommentBytes {
		return 0
	}
	return r.skipComments(marker, tags)
}

// keep returns text as UTF-8, unless the limit on comments has been reached.
func (r *reader) keep(text string) (string, bool) {
	if r.commentBytes > maxCommentBytes {
		return "", false
	}
	if r.commentBytes += len(text) + 1; r.commentBytes > maxCommentBytes {
		r.warn(r.lineNumber(), "comments from here on are dropped: the limit is 1 MiB")
		return "", false
	}
	if !utf8.ValidString(text) {
		// Every byte has a meaning in this, the commonest 8-bit encoding, so there is no error.
		text, _ = charmap.Windows1252.NewDecoder().String(text)
	}
	return text, true
}

func (r *reader) addComment(text string) {
	if text, ok := r.keep(text); ok {
		r.pattern.Comments = append(r.pattern.Comments, text)
	}
}

// setOnce fills in the name or the author. A second one is a comment.
func (r *reader) setOnce(field *string, text string) {
	if *field != "" {
		r.addComment(text)
	} else if text, ok := r.keep(trim(text)); ok {
		*field = text
	}
}

// The labels that mark a name and an author in formats that only have comments.
const (
	nameLabel   = "Name:"
	authorLabel = "Author:"
)

func (r *reader) addLabelledComment(text string) {
	switch {
	case hasPrefixFold(text, nameLabel) && r.pattern.Name == "":
		r.setOnce(&r.pattern.Name, text[len(nameLabel):])
	case hasPrefixFold(text, authorLabel) && r.pattern.Author == "":
		r.setOnce(&r.pattern.Author, text[len(authorLabel):])
	default:
		r.addComment(strings.TrimPrefix(text, " "))
	}
}

// cutTag splits a line such as "#C text" after its first word and one blank, which leaves a comment its indentation.
func cutTag(line string) (tag, text string) {
	tag, _ = cutWord(line)
	return tag, line[min(len(tag)+1, len(line)):]
}

// addHashComment takes a # line that has no effect on the cells, as RLE and macrocell spell them.
func (r *reader) addHashComment(line string) {
	switch tag, text := cutTag(line); tag {
	case "#N":
		r.setOnce(&r.pattern.Name, text)
	case "#O":
		r.setOnce(&r.pattern.Author, text)
	case "#", "#C", "#c", "#D":
		r.addComment(text)
	default:
		r.addComment(line[1:])
	}
}

// takeRuleLine reports whether a line is a #R or #r, and takes the rule if it names one.
func (r *reader) takeRuleLine(line string) bool {
	if !hasPrefixFold(line, "#R") {
		return false
	}
	text := trim(line[len("#R"):])
	if tag, _ := cutTag(line); len(tag) > len("#R") {
		// Without a blank, "#R23/36" is a rule and "#Ratio 1/2" a comment.
		if _, err := rule.Parse(text); err != nil && !isDigit(text[0]) && !strings.Contains(tag, "/") {
			return false
		}
	}
	if x, y := cutWord(text); text != "" && (!isInteger(x) || !isInteger(y)) {
		r.nameRule(text)
	}
	return true
}

// isHashComment reports whether text starts with a # that is not a spreadsheet's error value.
func isHashComment(text []byte) bool {
	return hasPrefix(text, "#") && !isMissingValue(text[:span(text, func(c byte) bool { return !oneOf(c, ",;\t\n ") })])
}

// missingValueTags are the letters that follow the # of those values.
const missingValueTags = "DNRVdnrv"

func hasPreamble(p probe) bool { return isHashComment(p.start()) && !isHashPicture(p) }

// readPreamble reads the # lines that many formats may start with.
func (r *reader) readPreamble() (cells.Tree, error) {
	for isHashComment(trimLeft(r.peek(chunkBytes))) {
		if err := r.readPreambleLine(); err != nil {
			return cells.Tree{}, err
		}
		if r.skipDroppedComments('#', "PRr"); !r.skipBlankLines() {
			return cells.Tree{}, fmt.Errorf("%w: there are only comments", ErrUnrecognized)
		}
	}
	return r.readAny()
}

// readPreambleLine reads a # line that stands before the format is known.
func (r *reader) readPreambleLine() error {
	line := r.commentLine()
	r.lastComment = line
	switch tag, text := cutTag(line); {
	case tag == "#CXRLE":
		return r.takeExtendedRLE(text)
	case isBlockLine(line):
		r.blockLine = line
	case r.takeRuleLine(line):
	default:
		r.addHashComment(line)
	}
	return nil
}

// takeExtendedRLE reads "Pos=x,y Gen=n".
func (r *reader) takeExtendedRLE(text string) (err error) {
	for key, value := range keyedValues(text) {
		switch key {
		case "pos":
			x, y, _ := strings.Cut(value, ",")
			if r.x, err = parseBig("position", trim(x)); err == nil {
				r.y, err = parseBig("position", trim(y))
			}
		case "gen":
			err = r.setGeneration(value)
		case "":
			err = fmt.Errorf("expected Pos= or Gen= after #CXRLE, not %s", quote(value))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
