package format

import (
	"bytes"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/life/life/internal/memory"
)

// endOfDOSFile is Ctrl-Z, which old editors put after the last line.
const endOfDOSFile = 0x1a

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' || c == endOfDOSFile }
func isSpace(c byte) bool  { return c == '\n' || isBlank(c) }

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// span returns the length of the longest prefix whose bytes all pass the test.
func span[T string | []byte](text T, test func(byte) bool) (n int) {
	for n < len(text) && test(text[n]) {
		n++
	}
	return n
}

func trimLeft[T string | []byte](text T) T { return text[span(text, isSpace):] }

func trim[T string | []byte](text T) T {
	for len(text) > 0 && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return trimLeft(text)
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func hasPrefixFold[T string | []byte](text T, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(string(text[:len(prefix)]), prefix)
}

func firstLine(text []byte) []byte {
	line, _, _ := bytes.Cut(text, []byte{'\n'})
	return line
}

// cutWord splits text at its first blanks.
func cutWord[T string | []byte](text T) (word, rest T) {
	n := span(text, func(c byte) bool { return !isSpace(c) })
	return text[:n], trimLeft(text[n:])
}

// quote makes a piece of input safe and short enough for a one-line message.
func quote[T string | []byte](text T) string {
	const longest = 40
	if len(text) > longest {
		return strconv.Quote(string(text[:longest])) + "..."
	}
	return strconv.Quote(string(text))
}

func isInteger[T string | []byte](text T) bool {
	if len(text) > 0 && oneOf(text[0], "+-") {
		text = text[1:]
	}
	return len(text) > 0 && span(text, isDigit) == len(text)
}

// parseBig reads a position or a generation, refusing a long one before the conversion can take long.
func parseBig(what, text string) (*big.Int, error) {
	if !isInteger(text) {
		return nil, fmt.Errorf("the %s %s is not a whole number", what, quote(text))
	}
	if len(text) > maxDigits {
		return nil, memory.Limitf("the %s %s is past the limit of 2^4096", what, quote(text))
	}
	n, _ := new(big.Int).SetString(text, 10)
	return n, nil
}

func errTooFar(what, text string) error {
	return memory.Limitf("the %s %s is past the limit of 4e18 for this format; macrocell goes further", what, quote(text))
}

// quoteCharacter quotes the first character of text.
func quoteCharacter(text []byte) string {
	_, size := utf8.DecodeRune(text)
	return quote(text[:size])
}
