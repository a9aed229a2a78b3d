package format

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"strconv"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

const rleLineBytes = 70

func (s subject) draftRLE(withPosition bool) (draft, error) {
	box, u := s.box, s.Universe
	if !withinExtent(box.Width, box.Height) {
		return draft{}, memory.Limitf("it is past the limit of 4e18 cells across")
	}
	// Golly heeds the position and the generation only on the first line.
	var header string
	if moved := box.X.Sign() != 0 || box.Y.Sign() != 0 || u.Rule().Grid() != (rule.Grid{}); moved && withPosition && !box.Empty() {
		header += fmt.Sprintf(" Pos=%v,%v", box.X, box.Y)
	}
	if generation := u.Generation(); generation.Sign() != 0 {
		header += fmt.Sprintf(" Gen=%v", generation)
	}
	if header != "" {
		header = "#CXRLE" + header + "\n"
	}
	header += s.words("#N ", "#O ", "#C ") + fmt.Sprintf("x = %v, y = %v, rule = %v\n", box.Width, box.Height, u.Rule())

	const withNewlines = 1.02 // lines of short items are nearly full; those of long items are far below a byte a cell
	return draft{
		header: header,
		body:   func(out *sink) { writeRuns(out, fromCorner(s.tree, box.X, box.Y)) },
		most:   (approximate(box.Width)+1)*approximate(box.Height)*withNewlines + 3,
		refine: func() (least, most float64, err error) {
			count := surveyOf(s.tree)
			// An item inside a leaf has up to three bytes. A row of a leaf can also have a
			// long item at each end and end a row. Each could be followed by a newline.
			longItem := float64(max(len(box.Width.String()), len(box.Height.String())) + 2)
			return count.edges, 4*count.edges + 3*longItem*count.rows + 3, count.walkable()
		},
	}, nil
}

// A runWriter writes the items of an RLE body into lines.
type runWriter struct {
	*sink
	column int // of the line of text
}

// writeRuns writes cells that lie right of and below (0, 0).
func writeRuns(out *sink, tree cells.Tree) {
	w := runWriter{sink: out}
	y := 0
	for top, band := range tree.Bands(cells.Everywhere) {
		for i := range cells.LeafSide {
			// The present run started at column from, and the last leaf ended at column end.
			from, end, alive := 0, 0, uint64(0)
			for _, leaf := range band {
				row := leaf.Block[i]
				if row == 0 {
					continue
				}
				if !w.ready() {
					return
				}
				if y < top+i {
					w.item(top+i-y, '$')
					y = top + i
				}
				if alive != 0 && leaf.X != end {
					w.item(end-from, 'o')
					from, alive = end, 0
				}
				from = w.endRuns(row^(row<<1|alive), leaf.X, from, alive)
				end, alive = leaf.X+cells.LeafSide, row>>63
			}
			if alive != 0 {
				w.item(end-from, 'o')
			}
		}
	}
	w.item(1, '!')
	w.add("\n")
}

func (w *runWriter) item(count int, tag byte) {
	var space [24]byte
	item := space[:0]
	if count > 1 {
		item = strconv.AppendInt(item, int64(count), 10)
	}
	item = append(item, tag)
	if w.column += len(item); w.column > rleLineBytes {
		w.text, w.column = append(w.text, '\n'), len(item)
	}
	w.text = append(w.text, item...)
}

// endRuns writes the runs that end in a word of cells at column left. The bits of
// edges are the cells that differ from the one before. It returns where the last run starts.
func (w *runWriter) endRuns(edges uint64, left, from int, alive uint64) int {
	if edges == 0 {
		return from
	}
	// Only the first run can be long, or empty at the start of a row.
	at, tag := bits.TrailingZeros64(edges), "bo"[alive]
	if left+at > from {
		w.item(left+at-from, tag)
	}
	var text [2 * cells.LeafSide]byte
	n, column := 0, w.column
	for edges &= edges - 1; edges != 0; edges &= edges - 1 {
		next := bits.TrailingZeros64(edges)
		count := &shortCounts[(next-at)%cells.LeafSide]
		at, tag = next, tag^('b'^'o')
		length := int(count.length)
		if column += length + 1; column > rleLineBytes {
			text[n], n, column = '\n', n+1, length+1
		}
		binary.LittleEndian.PutUint16(text[n:], count.digits)
		text[n+length] = tag
		n += length + 1
	}
	w.text, w.column = append(w.text, text[:n]...), column
	return left + at
}

// shortCounts spells the counts below 64 without a branch: no digit for 1, and otherwise one or two.
var shortCounts = func() (table [cells.LeafSide]struct{ digits, length uint16 }) {
	for n := uint16(2); n < cells.LeafSide; n++ {
		if table[n].digits, table[n].length = '0'+n, 1; n >= 10 {
			table[n].digits, table[n].length = ('0'+n/10)|('0'+n%10)<<8, 2
		}
	}
	return table
}()
