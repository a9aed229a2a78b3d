package format

import (
	"fmt"

	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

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

	if u.Rule().States() > 2 {
		return s.draftStateRuns(header), nil
	}
	const withNewlines = 1.02 // lines of short items are nearly full; those of long items are far below a byte a cell
	return draft{
		header: header,
		body: func(out *sink) {
			writeRuns(out, fromCorner(s.tree, box.X, box.Y))
			out.add(s.ruleFile)
		},
		most: (approximate(box.Width)+1)*approximate(box.Height)*withNewlines + 3,
		refine: func() (least, most float64, err error) {
			count := surveyOf(s.tree)
			// An item inside a leaf has up to three bytes. A row of a leaf can also have a
			// long item at each end and end a row. Each could be followed by a newline.
			longItem := float64(max(len(box.Width.String()), len(box.Height.String())) + 2)
			least = count.edges + leadingBytes(fromCorner(s.tree, box.X, box.Y))
			return least, 4*count.edges + 3*longItem*count.rows + 3, count.walkable()
		},
	}, nil
}
