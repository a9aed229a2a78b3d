package theme

import (
	"image/color"
	"math"
	"testing"
)

// luminance follows the definition in WCAG 2.
func luminance(c color.RGBA) float64 {
	linear := func(v uint8) float64 {
		if v <= 10 {
			return float64(v) / 255 / 12.92
		}
		return math.Pow((float64(v)/255+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func TestEveryLiveShadeIsPlainToSee(t *testing.T) {
	for name, theme := range map[string]Theme{"dark": Dark(), "light": Light()} {
		for shade := 64; shade <= 255; shade++ {
			a, b := luminance(theme.Shade(uint8(shade)))+0.05, luminance(theme.Background)+0.05
			if contrast := max(a/b, b/a); contrast < 4.5 {
				t.Fatalf("%s: shade %d has a contrast of %.1f to 1", name, shade, contrast)
			}
		}
	}
}
