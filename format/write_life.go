package format

import (
	"math/big"
	"math/bits"
	"strconv"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// draftLife drafts Life 1.05, Life 1.06, or coordinates, which are Life 1.06 with commas and without words.
func (s subject) draftLife(f Format) (draft, error) {
	box := s.box
	corners := []*big.Int{box.X, box.Y, new(big.Int).Add(box.X, box.Width), new(big.Int).Add(box.Y, box.Height)}
	if !withinExtent(corners...) {
		return draft{}, memory.Limitf("a coordinate is past the limit of 4e18")
	}
	pointBytes := 0.0 // the most that "x y\n" takes
	for _, v := range corners {
		pointBytes = max(pointBytes, float64(2*len(v.String())+2))
	}
	header := s.words("#D "+nameLabel+" ", "#D "+authorLabel+" ", "#D ")
	if r := s.Universe.Rule(); r != (rule.Rule{}) {
		header += "#R " + r.String() + "\n"
	} else if f == Life105 {
		header += "#N\n"
	}

	population := approximate(s.tree.Population())
	d := draft{header: "#Life 1.06\n" + header, body: s.pointWriter(' '), most: population * pointBytes}
	least := population * float64(len("0 0\n"))
	switch f {
	case Coords:
		d.header, d.body = "x,y\n", s.pointWriter(',')
	case Life105:
		const blockBytes = len("#P ") + cells.LeafSide*(cells.LeafSide+1)
		d = draft{header: "#Life 1.05\n" + header, body: s.writeBlocks, most: population * (pointBytes + float64(blockBytes))}
		least = population
	}
	most := d.most
	d.refine = func() (float64, float64, error) {
		count := surveyOf(s.tree)
		if f == Life105 {
			most = count.leaves*(pointBytes+float64(len("#P ")+2*cells.LeafSide)) + count.rows*cells.LeafSide
		}
		return least, most, count.walkable()
	}
	return d, nil
}

func (s *sink) addPoint(x, y int, separator byte) {
	s.text = append(strconv.AppendInt(s.text, int64(x), 10), separator)
	s.text = append(strconv.AppendInt(s.text, int64(y), 10), '\n')
}

func (s subject) pointWriter(separator byte) func(*sink) {
	return func(out *sink) {
		for p := range s.tree.Points(cells.Everywhere) {
			if out.addPoint(p.X, p.Y, separator); !out.ready() {
				return
			}
		}
	}
}

// writeBlocks writes a block for each leaf, which keeps rows within the 80 columns that old programs read.
func (s subject) writeBlocks(out *sink) {
	tree, side := s.tree, big.NewInt(cells.LeafSide)
	if s.box.Width.Cmp(side) <= 0 && s.box.Height.Cmp(side) <= 0 { // a small pattern reads best in one piece
		tree = cells.NewTree(tree.Window(s.box.X, s.box.Y, cells.LeafLevel), s.box.X, s.box.Y)
	}
	for top, leaves := range tree.LeafRows(cells.Everywhere) {
		for _, leaf := range leaves {
			if writeBlock(out, leaf.Block[:], leaf.X, top); !out.ready() {
				return
			}
		}
	}
}

// writeBlock writes rows that hold a live cell, without their empty margins.
func writeBlock(out *sink, rows []uint64, x, y int) {
	for ; rows[0] == 0; y++ {
		rows = rows[1:]
	}
	for rows[len(rows)-1] == 0 {
		rows = rows[:len(rows)-1]
	}
	left := cells.LeafSide
	for _, row := range rows {
		left = min(left, bits.TrailingZeros64(row))
	}
	out.add("#P ")
	out.addPoint(x+left, y, ' ')
	text := out.text
	for _, row := range rows {
		row >>= left
		for range max(bits.Len64(row), 1) {
			text, row = append(text, ".*"[row&1]), row>>1
		}
		text = append(text, '\n')
	}
	out.text = text
}
