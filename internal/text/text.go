// Package text makes other people's words safe to show.
package text

import (
	"strings"
	"unicode"
)

// Printable returns s as one line that a terminal will only display. Tabs and
// line ends become spaces. Other control characters, those that reorder text,
// and bytes that are not UTF-8 become U+FFFD.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t', r == '\n', r == '\r', r == '\u2028', r == '\u2029':
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Truncate cuts s to at most n characters, ending in an ellipsis if it was longer.
func Truncate(s string, n int) string {
	if n <= 0 {
		return ""
	}
	seen, last := 0, 0
	for i := range s {
		if seen == n {
			return s[:last] + "…"
		}
		seen, last = seen+1, i
	}
	return s
}
