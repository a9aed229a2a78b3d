package plot

import (
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/life/life/internal/text"
)

// fonts holds one typeface at the sizes asked for so far.
type fonts struct {
	typeface *opentype.Font
	faces    map[float64]font.Face
}

func newFonts() (*fonts, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	return &fonts{typeface, map[float64]font.Face{}}, err
}

func (f *fonts) face(size float64) font.Face {
	if f.faces[size] == nil {
		// NewFace only stores its arguments. At 72 dots an inch, a point is a pixel.
		f.faces[size], _ = opentype.NewFace(f.typeface, &opentype.FaceOptions{Size: size, DPI: 72})
	}
	return f.faces[size]
}

func (f *fonts) width(s string, size float64) float64 {
	return float64(font.MeasureString(f.face(size), s)) / 64
}

func (f *fonts) widest(ticks []tick, size float64) float64 {
	widest := 0.0
	for _, t := range ticks {
		widest = max(widest, f.width(t.label, size))
	}
	return widest
}

// shorten cuts s to fit a width.
func (f *fonts) shorten(s string, size, width float64) string {
	const longest = 200
	s = text.Truncate(s, longest)
	for n := longest; n > 1 && f.width(s, size) > width; n-- {
		s = text.Truncate(s, n)
	}
	return s
}
