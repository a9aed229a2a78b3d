package format

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/life/life/internal/cells"
)

// A flatTable has a whole square board on each line, as data sets for machine learning do:
//
//	id,delta,stop_0,stop_1,stop_2,stop_3
//	7,2,0,1,1,1
type flatTable struct {
	separator separator
	labels    []string // the names of the columns before the cells
	families  []string // the names of the others without their numbers; only the first two
	columns   int      // of cells
}

func parseFlatHeader(line []byte) (t flatTable, ok bool) {
	if t.separator = separatorOf(line); t.separator == noSeparator {
		return t, false
	}
	for field := range t.separator.fields(line) {
		family := bytes.TrimRight(field, "0123456789")
		switch numbered := len(family) < len(field); {
		case !numbered && (t.columns > 0 || len(t.labels) == mostTitles):
			return t, false
		case !numbered:
			t.labels = append(t.labels, strings.ToLower(string(field)))
		default:
			if t.columns++; len(t.families) < 2 && !slices.Contains(t.families, string(family)) {
				t.families = append(t.families, string(family))
			}
		}
	}
	// Any other header could be that of a board with a column of labels.
	return t, t.columns >= 4 && (slices.Contains(t.labels, "delta") || slices.Contains(t.labels, "id") && len(t.labels) > 1 ||
		hasPrefixFold(t.families[0], "start") || hasPrefixFold(t.families[0], "stop"))
}

func isFlatTable(p probe) bool {
	_, ok := parseFlatHeader(firstLine(p.head[titlesAboveTable(p):]))
	return ok
}

// titlesAboveTable returns the length of all the titles but the last, which is the header.
func titlesAboveTable(p probe) int {
	return bytes.LastIndexByte(bytes.TrimRight(p.head[:titleBytes(p.head)], padding), '\n') + 1
}

func (r *reader) readFlatTable() (cells.Tree, error) {
	if err := r.readTitles(titlesAboveTable(r.probe())); err != nil {
		return cells.Tree{}, err
	}
	t, _ := parseFlatHeader(r.line())
	switch side := t.side(); {
	case len(t.families) > 1:
		return cells.Tree{}, fmt.Errorf("each line of the table holds more than one board, in the columns %s and %s; keep the columns of one",
			quote(t.families[0]), quote(t.families[1]))
	case side*side != t.columns:
		return cells.Tree{}, fmt.Errorf("each line of the table holds a flattened board, but %d cells make no square; save it with a row on each line", t.columns)
	case !r.skipFiller():
		return cells.Tree{}, fmt.Errorf("the table has a header, and no board")
	default:
		r.warn(0, "each line of the table is read as a board of %d by %[1]d, row after row", side)
	}
	return t.read(r)
}

func (t flatTable) side() int { return int(math.Sqrt(float64(t.columns))) }

func (t flatTable) read(r *reader) (cells.Tree, error) {
	r.pattern.Format = CSV
	b, side, n := r.newBoardPen(), int64(t.side()), -len(t.labels)
	for field := range t.separator.fields(r.line()) {
		if n++; n <= 0 {
			continue
		}
		if err := b.cell(field); err != nil {
			return cells.Tree{}, err
		}
		if b.x == side {
			b.newRow()
		}
	}
	if n != t.columns {
		return cells.Tree{}, fmt.Errorf("the line has %d cells, but the header names %d", max(n, 0), t.columns)
	}
	if r.skipFiller() {
		r.more, r.several = t.read, severalf("the table has a board on each line")
	}
	return r.finishBoard(side, side)
}

// skipFiller goes to the next line with cells or words on it, if there is one.
func (r *reader) skipFiller() bool {
	for r.skipBlankLines() {
		if !isFiller(r.peekLine(0)) {
			return true
		}
		r.line()
		r.skipListComments(false)
	}
	return false
}
