package rule

import (
	"image/color"
	"strings"
)

// The colours that Golly gives to a rule that has none of its own.
var (
	darkGrey = color.RGBA{0x30, 0x30, 0x30, 0xff}
	red      = color.RGBA{0xff, 0, 0, 0xff}
	yellow   = color.RGBA{0xff, 0xff, 0, 0xff}
)

func defaultColors(states int, first, last color.RGBA) []color.RGBA {
	colors := make([]color.RGBA, states)
	colors[0] = darkGrey
	fillGradient(colors[1:], first, last)
	return colors
}

func fillGradient(colors []color.RGBA, first, last color.RGBA) {
	steps := max(len(colors)-1, 1)
	for i := range colors {
		mix := func(from, to uint8) uint8 { return uint8((int(from)*(steps-i) + int(to)*i + steps/2) / steps) }
		colors[i] = color.RGBA{mix(first.R, last.R), mix(first.G, last.G), mix(first.B, last.B), 0xff}
	}
}

// readColors changes the colours that a @COLORS section gives. It ignores the lines that it cannot use.
func readColors(s section, colors []color.RGBA) {
	for _, line := range s.lines() {
		var n []uint8 // the numbers that start the line
		for field := range strings.FieldsSeq(line) {
			digits, rest := cutDigits(field)
			value, ok := number(digits)
			if ok && value <= 255 {
				n = append(n, uint8(value))
			}
			if !ok || value > 255 || rest != "" {
				break
			}
		}
		switch {
		case len(n) >= 6:
			fillGradient(colors[1:], color.RGBA{n[0], n[1], n[2], 0xff}, color.RGBA{n[3], n[4], n[5], 0xff})
		case len(n) >= 4 && int(n[0]) < len(colors):
			colors[n[0]] = color.RGBA{n[1], n[2], n[3], 0xff}
		}
	}
}

// readNames changes the names that a @NAMES section gives.
func readNames(s section, names []string) {
	for _, line := range s.lines() {
		digits, name := cutDigits(line)
		if state, ok := number(digits); ok && state < len(names) {
			names[state] = strings.Clone(strings.TrimSpace(name))
		}
	}
}
