// Package theme holds the colours that pictures, plots and the terminal viewer share.
package theme

import (
	"fmt"
	"image/color"
)

// A Theme is a set of opaque colours.
type Theme struct {
	Background, Grid color.RGBA
	// Outside lies beyond the Edge of a board or window.
	Outside, Edge color.RGBA
	// Cell also serves for text, and Muted for lesser text.
	Cell, Muted color.RGBA
	// Accent is the colour of a plotted line, and of the lowest density.
	Accent color.RGBA
	// Died is much closer to the background than Born, so that the two differ
	// for those who cannot tell red from green.
	Born, Died color.RGBA
}

// Dark returns the colours for a dark background.
func Dark() Theme {
	return Theme{
		Background: rgb(0x0f141c), Grid: rgb(0x232c3a),
		Outside: rgb(0x070a0f), Edge: rgb(0x5b6b82),
		Cell: rgb(0xe8eef7), Muted: rgb(0x8d9bb0), Accent: rgb(0x4c9be8),
		Born: rgb(0x4ade80), Died: rgb(0x7a2f3b),
	}
}

// Light returns the colours for a light background.
func Light() Theme {
	return Theme{
		Background: rgb(0xffffff), Grid: rgb(0xe4e8ee),
		Outside: rgb(0xeef1f5), Edge: rgb(0x7c899c),
		Cell: rgb(0x18202c), Muted: rgb(0x5b6878), Accent: rgb(0x2b74c9),
		Born: rgb(0x16a34a), Died: rgb(0xf8b9bb),
	}
}

// On returns the theme with another background, and grid lines to suit it.
func (t Theme) On(background color.RGBA) Theme {
	t.Background, t.Grid = background, Mix(background, rgb(0x808080), 0.2)
	return t
}

// Shade returns the colour of a shade from render.Draw.
func (t Theme) Shade(shade uint8) color.RGBA {
	// A lone cell has this shade, and the accent's contrast with the background is above 4.5 to 1.
	const accentAt = 64
	if shade < accentAt {
		return Mix(t.Background, t.Accent, float64(shade)/accentAt)
	}
	return Mix(t.Accent, t.Cell, float64(shade-accentAt)/(255-accentAt))
}

// Mix returns the colour that lies a fraction of the way from a to b.
func Mix(a, b color.RGBA, fraction float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*fraction + 0.5) }
	return color.RGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 255}
}

// Hex writes a colour as #rrggbb.
func Hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

func rgb(v uint32) color.RGBA {
	return color.RGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255}
}
