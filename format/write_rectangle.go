package format

import (
	"fmt"
	"image"
	"math"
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
	wrap                  bool   // a row goes on to a new line after every wrapCells
}

// wrapCells keeps the lines of a plain PBM within its 70 characters.
const wrapCells = 64

var arrayStyle = rowStyle{marks: "\x00\x01"}

// largestPicture is the most cells of a grid that plaintext spells out, as of 5792x5792.
// A pattern on a larger one is there for the sake of its edges, and is written as its box.
const largestPicture = 1 << 25

// draftRectangle drafts a format that spells out every cell.
func (s subject) draftRectangle(f Format) draft {
	var d draft
	var style rowStyle
	box := s.boardBox()
	switch f {
	case Board:
		style = rowStyle{marks: "01", commas: true, open: "[[", between: "],[", finish: "]]\n", nothing: "[]\n"}
	case CSV:
		style = rowStyle{marks: "01", commas: true, between: "\n", finish: "\n", nothing: "0\n"}
	case NPY:
		style, d.header = arrayStyle, npyHeaderFor(int(box.Height.Int64()), int(box.Width.Int64()))
	case PBM:
		style = rowStyle{marks: "01", between: "\n", finish: "\n", nothing: "P1\n1 1\n0\n", wrap: true}
		if !box.Empty() {
			d.header = fmt.Sprintf("P1\n%v %v\n", box.Width, box.Height)
		}
	default:
		style = rowStyle{marks: ".O", between: "\n", finish: "\n", nothing: ".\n"}
		if d.header = s.words("!"+nameLabel+" ", "!"+authorLabel+" ", "!"); d.header == "" {
			style.nothing = "!\n"
		}
		if s.window.Empty() && (!s.hasRectangle() || approximate(box.Width)*approximate(box.Height) > largestPicture) {
			box = s.box
		}
	}
	d.body = func(out *sink) { style.writeBox(out, s.planes, box) }
	exact := style.length(box)
	if states := s.Universe.Rule().States(); style.commas && states > 10 {
		d.most = 2 * exact // A state may take three digits.
		d.refine = func() (least, most float64, err error) { return exact, 2 * exact, nil }
		return d
	}
	d.most, d.refine = exact, func() (least, most float64, err error) { return exact, exact, nil }
	return d
}

// length returns the number of bytes that writeBox writes.
func (style rowStyle) length(box life.Box) float64 {
	if box.Empty() {
		return float64(len(style.nothing))
	}
	rowBytes := approximate(box.Width)
	switch {
	case style.commas:
		rowBytes += rowBytes - 1
	case style.wrap:
		rowBytes += math.Floor((rowBytes - 1) / wrapCells)
	}
	return (rowBytes+float64(len(style.between)))*approximate(box.Height) + float64(len(style.open)+len(style.finish)-len(style.between))
}

// hasRectangle reports whether boardBox is the same whatever cells are alive.
func (s subject) hasRectangle() bool {
	width, height := s.Universe.Rule().Grid().Size()
	return !s.window.Empty() || width > 0 && height > 0
}

// boardBox returns the window if there is one, and otherwise the whole pattern.
func (s subject) boardBox() life.Box {
	if s.window.Empty() {
		return s.Universe.Extent()
	}
	return life.BoxOf(s.window)
}

func (style rowStyle) writeBox(out *sink, planes cells.Planes, box life.Box) {
	if box.Empty() {
		out.add(style.nothing)
		return
	}
	width, height := int(box.Width.Int64()), int(box.Height.Int64())
	if planes.Depth() > 1 {
		style.writeStates(out, planes.Shift(new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y)), width, height)
		return
	}
	tree := fromCorner(planes.Plane(0), box.X, box.Y)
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
			} else if style.wrap && x > 0 && x%wrapCells == 0 {
				text = append(text, '\n')
			}
			text = append(text, style.marks[word&1])
		}
		out.text = text
	}
}
