package plot

import (
	"bufio"
	"fmt"
	"image/color"
	"io"

	"github.com/life/life/internal/draw/svg"
	"github.com/life/life/internal/draw/theme"
)

// SVG writes the graph as shapes and text.
func (g Graph) SVG(w io.Writer) error {
	f, err := newFonts()
	if err != nil {
		return err
	}
	out := markup{bufio.NewWriter(w)}
	svg.Open(out, g.Size, g.Title, `font-family="Go, Helvetica, Arial, sans-serif" stroke-linejoin="round" stroke-linecap="round"`)
	g.draw(out, f)
	svg.Close(out)
	return out.Flush()
}

// markup relies on its bufio.Writer to keep the first error until Flush.
type markup struct{ *bufio.Writer }

func (m markup) polygon(corners []point, c color.RGBA) {
	fmt.Fprintf(m, "<polygon fill=\"%s\" points=\"%s\"/>\n", theme.Hex(c), coordinates(corners))
}

func (m markup) line(points []point, width float64, c color.RGBA) {
	if len(points) == 1 {
		points = []point{points[0], points[0]} // shows as a dot
	}
	fmt.Fprintf(m, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"%.2f\" points=\"%s\"/>\n", theme.Hex(c), width, coordinates(points))
}

func (m markup) text(l label) {
	anchor := [...]string{"start", "middle", "end"}[int(2*l.align)]
	fmt.Fprintf(m, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.1f\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n",
		l.at.x, l.at.y, l.size, anchor, theme.Hex(l.colour), svg.Escape(l.text))
}

func coordinates(points []point) []byte {
	var b []byte
	for i, p := range points {
		if i > 0 {
			b = append(b, ' ')
		}
		b = fmt.Appendf(b, "%.1f,%.1f", p.x, p.y)
	}
	return b
}
