package render

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"io"

	"github.com/life/life"
	"github.com/life/life/internal/draw/svg"
	"github.com/life/life/internal/draw/theme"
)

// SVG writes the same picture as [PNG], as shapes.
func SVG(w io.Writer, u *life.Universe, o Options) error {
	return drawStill(u, o, 0, func(s *scene) error { return s.writeSVG(w) })
}

func (s *scene) writeSVG(w io.Writer) error {
	out := svgWriter{bufio.NewWriter(w), s.palette()}
	whole := image.Rectangle{Max: s.size}
	inside := s.inside.Intersect(whole)
	svg.Open(out, s.size, s.options.Title, `shape-rendering="crispEdges"`)
	if inside != whole {
		out.path(inkOutside, appendRect(nil, whole))
		out.path(inkEdge, appendRect(nil, s.edge.Intersect(s.project(s.window)).Intersect(whole)))
	}
	out.path(inkDead, appendRect(nil, inside))
	out.cells(s, inside)
	if s.hasGrid() {
		out.grid(s, inside)
	}
	svg.Close(out)
	return out.Flush()
}

// An svgWriter relies on its bufio.Writer to keep the first error until Flush.
type svgWriter struct {
	*bufio.Writer
	palette color.Palette
}

func (w svgWriter) path(ink uint8, outline []byte) {
	if len(outline) > 0 {
		fmt.Fprintf(w, "<path fill=\"%s\" d=\"%s\"/>\n", theme.Hex(w.palette[ink]), outline)
	}
}

// cells writes a rectangle for each run of like cells in a row.
func (w svgWriter) cells(s *scene, inside image.Rectangle) {
	const longestOutline = 32 << 10 // XML parsers refuse very long attributes
	outlines := make([][]byte, len(w.palette))
	for row := range s.inks.Rect.Dy() {
		inks := s.inks.Pix[row*s.inks.Stride:][:s.inks.Stride]
		for start, end := 0, 0; start < len(inks); start = end {
			ink := inks[start]
			for end < len(inks) && inks[end] == ink {
				end++
			}
			if ink == inkDead {
				continue
			}
			run := image.Rect(start*s.cellSize, row*s.cellSize, end*s.cellSize, (row+1)*s.cellSize)
			outlines[ink] = appendRect(outlines[ink], run.Add(s.anchor).Intersect(inside))
			if len(outlines[ink]) > longestOutline {
				w.path(ink, outlines[ink])
				outlines[ink] = outlines[ink][:0]
			}
		}
	}
	for ink, outline := range outlines {
		w.path(uint8(ink), outline)
	}
}

func (w svgWriter) grid(s *scene, inside image.Rectangle) {
	var lines []byte
	for x := s.anchor.X; x < s.size.X; x += s.cellSize {
		lines = appendRect(lines, image.Rect(x, 0, x+1, s.size.Y).Intersect(inside))
	}
	for y := s.anchor.Y; y < s.size.Y; y += s.cellSize {
		lines = appendRect(lines, image.Rect(0, y, s.size.X, y+1).Intersect(inside))
	}
	w.path(inkGrid, lines)
}

func appendRect(outline []byte, r image.Rectangle) []byte {
	if r.Empty() {
		return outline
	}
	return fmt.Appendf(outline, "M%d %dh%dv%dh%dz", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), -r.Dx())
}
