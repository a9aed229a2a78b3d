package identify_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/life/life/internal/check/testenv"
)

// Every common name that has a diagram in Golly's copy of the Life Lexicon must be given to that diagram.
func TestNamesAgreeWithLexicon(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(testenv.GollyPatterns(t), "..", "Help", "Lexicon", "lex_?.htm"))
	entry := regexp.MustCompile(`(?s)<b>(.*?)</b>.*?lexpatt:">\s*(.*?)</a>`)
	plain := func(name string) string { return strings.ToLower(strings.NewReplacer(" ", "", "-", "").Replace(name)) }
	diagrams := map[string]string{}
	for _, page := range pages {
		html, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for text := range strings.SplitSeq(string(html), "<p><a name=") {
			if m := entry.FindStringSubmatch(text); m != nil {
				diagrams[plain(m[1])] = m[2]
			}
		}
	}
	delete(diagrams, "queenbeeshuttle") // The Lexicon's has an eater in place of one block.
	table, err := os.ReadFile("../internal/objects/ash/names.txt")
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(table)) {
		_, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if diagram, ok := diagrams[plain(name)]; ok {
			if r := verdict(t, parse(t, diagram), 0); r.Name != name {
				t.Errorf("the Lexicon's %s is %s, which we call %q", name, r.Apgcode, r.Name)
			}
			checked++
		}
	}
	if t.Logf("checked %d names", checked); checked < 100 {
		t.Errorf("only %d names were found in the Lexicon", checked)
	}
}
