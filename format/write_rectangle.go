package format

import (
	"image"
	"math/big"

	"github.com/life/life"
	"github.com/life/life/internal/cells"
)

// A rowStyle spells a rectangle in which every cell has a character.
type rowStyle struct {
	marks                 string // dead, then alive
	commas                bool
	open, between, finish string // before the first row, between two, and after the last
	nothing               string // the text for a rectangle without cells
}

// draftRectangle drafts a board, which is its whole grid, or plaintext, which is the box of the live cells.
func (s subject) draftRectangle(f Format) draft {
	var d draft
	var style rowStyle
	box := s.box
	switch f {
	case Board:
		style, box = rowStyle{"01", true, "[[", "],[", "]]\n", "[]\n"}, s.boardBox()
	case CSV:
		style, box = rowStyle{"01", true, "", "\n", "\n", "0\n"}, s.boardBox()
	default:
		style = rowStyle{".O", false, "", "\n", "\n", ""}
		if d.header = s.words("!"+nameLabel+" ", "!"+authorLabel+" ", "!"); d.header == "" {
			style.nothing = "!\n"
		}
	}
	if box.Empty() {
		d.body, d.most = func(out *sink) { out.add(style.nothing) }, float64(len(style.nothing))
	} else {
		rowBytes := approximate(box.Width)
		if style.commas {
			rowBytes += rowBytes - 1
		}
		d.most = (rowBytes+float64(len(style.between)))*approximate(box.Height) + float64(len(style.open)+len(style.finish)-len(style.between))
		d.body = func(out *sink) {
			style.write(out, fromCorner(s.tree, box.X, box.Y), int(box.Width.Int64()), int(box.Height.Int64()))
		}
	}
	exact := d.most
	d.refine = func() (least, most float64, err error) { return exact, exact, nil }
	return d
}

// boardBox returns the grid along its finite sides, and the box of the live cells along the others.
func (s subject) boardBox() life.Box {
	box := s.box
	width, height := s.Universe.Rule().Grid().Size()
	if width > 0 {
		box.X, box.Width = big.NewInt(int64(-(width / 2))), big.NewInt(int64(width))
	}
	if height > 0 {
		box.Y, box.Height = big.NewInt(int64(-(height / 2))), big.NewInt(int64(height))
	}
	return box
}

func (style rowStyle) write(out *sink, tree cells.Tree, width, height int) {
	y := 0
	rowsUpTo := func(end, top int, leaves []cells.Placed) {
		for ; y < end && out.ready(); y++ {
			if y > 0 {
				out.add(style.between)
			}
			style.writeRow(out, leaves, y-top, width)
		}
	}
	out.add(style.open)
	for top, leaves := range tree.LeafRows(image.Rect(0, 0, width, height)) {
		rowsUpTo(top, 0, nil)
		if rowsUpTo(min(top+cells.LeafSide, height), top, leaves); out.err != nil {
			return
		}
	}
	rowsUpTo(height, 0, nil)
	out.add(style.finish)
}

// writeRow writes row i of some leaves that lie side by side.
func (style rowStyle) writeRow(out *sink, leaves []cells.Placed, i, width int) {
	for x := 0; x < width; {
		if !out.ready() {
			return
		}
		word, end := uint64(0), min(x+cells.LeafSide, width)
		if len(leaves) > 0 && leaves[0].X <= x {
			word, end = leaves[0].Block[i]>>(x-leaves[0].X), min(leaves[0].X+cells.LeafSide, width)
			leaves = leaves[1:]
		} else if len(leaves) > 0 {
			end = min(end, leaves[0].X)
		}
		text := out.text
		for ; x < end; x, word = x+1, word>>1 {
			if style.commas && x > 0 {
				text = append(text, ',')
			}
			text = append(text, style.marks[word&1])
		}
		out.text = text
	}
}
