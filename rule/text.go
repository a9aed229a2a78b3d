package rule

import (
	"math"
	"strconv"
	"strings"
)

// fold removes what never matters in a rule: case and spaces.
func fold(s string) string {
	return strings.ToLower(strings.Join(strings.Fields(s), ""))
}

// quote makes a rule safe and short enough for a one-line message.
func quote(s string) string {
	const longest = 120
	if len(s) > longest {
		return strconv.Quote(s[:longest]) + "..."
	}
	return strconv.Quote(s)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func allDigits(s string) bool {
	digits, rest := cutDigits(s)
	return digits != "" && rest == ""
}

// cutDigits splits s after its leading digits.
func cutDigits(s string) (digits, rest string) {
	rest = strings.TrimLeft(s, "0123456789")
	return s[:len(s)-len(rest)], rest
}

// number reads a string of digits. Values too large for any use in a rule
// all come back as one, which fails the caller's range check.
func number(digits string) (n int, ok bool) {
	if !allDigits(digits) {
		return 0, false
	}
	v, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return math.MaxInt32, true
	}
	return int(v), true
}
