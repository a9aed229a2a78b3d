package format

import (
	"fmt"
	"strconv"

	"github.com/life/life/internal/cells"
)

// The first lines of the two formats.
const (
	life105Mark = "#Life 1.05"
	life106Mark = "#Life 1.06"
)

func followsBlockLine(p probe) bool { return p.blockLine != "" && oneOf(p.start()[0], ".*O") }

func (r *reader) readLife105() (cells.Tree, error) { return r.readLife(Life105, life105Mark) }
func (r *reader) readLife106() (cells.Tree, error) { return r.readLife(Life106, life106Mark) }

// skipMark reads past the line that names a format, unless it is missing.
func (r *reader) skipMark(mark string) {
	if r.nextLine(); hasPrefixFold(r.peek(len(mark)), mark) {
		r.commentLine()
	}
}

// endsAtMark reports whether the line that names a format comes again, which starts another pattern.
func (r *reader) endsAtMark(mark string, again readFunc) bool {
	if hasPrefixFold(r.peek(len(mark)), mark) {
		r.more, r.several = again, severalf("another file starts here")
	}
	return r.more != nil
}

// readLife reads Life 1.05 and 1.06, which differ only in how they give their cells.
func (r *reader) readLife(f Format, mark string) (cells.Tree, error) {
	r.pattern.Format = f
	r.skipMark(mark)
	if r.blockLine != "" {
		if err := r.startBlock(r.blockLine, false); err != nil {
			return cells.Tree{}, err
		}
	}
	drawn := false
	for c, ok := r.nextLine(); ok; c, ok = r.nextLine() {
		var err error
		switch {
		case c == '#' && (r.endsAtMark(life105Mark, (*reader).readLife105) || r.endsAtMark(life106Mark, (*reader).readLife106)):
			return r.drawn(), r.settleRule()
		case c == '#':
			err = r.takeLifeLine(r.commentLine(), drawn)
			r.skipDroppedComments('#', "LNPRr")
		case isDigit(c) || c == '-' || c == '+':
			r.hashLines = 0
			var x, y int64
			if x, y, err = parsePoint(r.line()); err == nil {
				r.pen.builder.Or(x, y, 1)
			}
		default:
			r.hashLines = 0
			r.readMarks()
			err, drawn = r.endRowOfMarks(), true
			r.pen.newRow()
		}
		if err != nil {
			return cells.Tree{}, err
		}
	}
	return r.drawn(), r.settleRule()
}

func (r *reader) takeLifeLine(line string, drawn bool) error {
	switch tag, text := cutTag(line); {
	case isBlockLine(line):
		return r.startBlock(line, drawn)
	case tag == "#N":
		if r.nameRule(""); text != "" {
			r.addComment(text)
		}
	case tag == "#D" || tag == "#C":
		r.addLabelledComment(text)
	case r.takeRuleLine(line):
	default:
		r.addHashComment(line)
	}
	return nil
}

// isBlockLine tells "#P", "#P 3 4" and "#P-3 4" from a comment such as "#Period 2".
func isBlockLine(line string) bool {
	return len(line) >= 2 && line[:2] == "#P" && (len(line) == 2 || !isLetter(line[2]))
}

func (r *reader) startBlock(line string, drawn bool) error {
	position := trim(line[len("#P"):])
	if position == "" && !drawn {
		position = "0 0"
	}
	x, y, err := parsePoint([]byte(position))
	if err == nil {
		r.pen.startAt(x, y)
	}
	return err
}

// parsePoint reads a column and a row.
func parsePoint(line []byte) (x, y int64, err error) {
	column, row := cutWord(trim(line))
	if !isInteger(column) || !isInteger(row) {
		return 0, 0, fmt.Errorf("expected a column and a row, not %s", quote(line))
	}
	if x, err = parseCoordinate(column); err == nil {
		y, err = parseCoordinate(row)
	}
	return x, y, err
}

func parseCoordinate(text []byte) (int64, error) {
	v, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || v < -maxExtent || v > maxExtent {
		return 0, errTooFar("coordinate", string(text))
	}
	return v, nil
}
