package format

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSkipCommentsAgainstPlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	comments := []string{"#", "#C", "#D", "#C some words", "##", "#aX", " #C", ""}
	others := []string{"#R 23/3", "#P", "#CXRLE", "3o!", "/"}
	for range 2000 {
		lines := []string{"first"}
		for range random.IntN(60) {
			lines = append(lines, comments[random.IntN(1+random.IntN(len(comments)))])
		}
		last, blanks := 0, int64(0)
		for i, line := range lines {
			if strings.Contains(line, "#") {
				last = i
			}
		}
		for _, line := range lines[:last] {
			if line == "" {
				blanks++
			}
		}
		text := []byte(strings.Join(slices.Concat(lines, []string{others[random.IntN(len(others))]}, comments, comments), "\n"))
		s := &source{buffer: text, start: len(lines[0]), end: len(text), ended: true}
		if got, end := s.skipComments('#', "PR"), len(strings.Join(lines[:last+1], "\n")); got != blanks || s.start != end {
			t.Fatalf("%q is skipped to %d with %d blank lines, want %d with %d", text, s.start, got, end, blanks)
		}
	}
}
