package command

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ShellWord quotes s, if it needs that, for a command that the user may copy into
// a POSIX shell. Characters that cannot be seen would not survive a terminal and a
// clipboard, so a word that holds one is spelled out by printf.
func ShellWord(s string) string {
	if strings.ContainsFunc(s, invisible) {
		var spelled strings.Builder
		for i, b := range []byte(s) {
			if isPlain(rune(b)) && (i > 0 || b != '-') {
				spelled.WriteByte(b)
			} else {
				fmt.Fprintf(&spelled, `\%03o`, b)
			}
		}
		return `"$(printf '` + spelled.String() + `')"`
	}
	if s != "" && strings.TrimFunc(s, isPlain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Visible returns s, or if it holds a character that cannot be seen, its ShellWord.
func Visible(s string) string {
	if strings.ContainsFunc(s, invisible) {
		return ShellWord(s)
	}
	return s
}

func isPlain(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-+./,:", r))
}

func invisible(r rune) bool {
	return !unicode.IsPrint(r) || r == utf8.RuneError ||
		unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}
