package patterns

import (
	"fmt"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
)

func after(t *testing.T, name string, generations int64) *life.Universe {
	t.Helper()
	entry, _ := Lookup(name)
	p, err := format.Read(strings.NewReader(entry.RLE))
	if err == nil {
		err = p.Universe.Advance(t.Context(), generations)
	}
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return p.Universe
}

func TestPatternsDoWhatTheyAreKnownFor(t *testing.T) {
	// Population, period, and displacement.
	recurring := map[string][4]int{
		"block": {4, 1}, "beehive": {6, 1}, "loaf": {7, 1}, "boat": {5, 1}, "ship": {6, 1}, "tub": {4, 1},
		"pond": {8, 1}, "eater": {7, 1}, "blinker": {3, 2}, "toad": {6, 2}, "beacon": {8, 2}, "clock": {6, 2},
		"pulsar": {48, 3}, "figure-eight": {18, 8}, "pentadecathlon": {12, 15}, "queen-bee-shuttle": {20, 30},
		"glider": {5, 4, 1, 1}, "lwss": {9, 4, -2}, "mwss": {11, 4, -2}, "hwss": {13, 4, -2},
		"loafer": {20, 7, -1}, "copperhead": {28, 10, 0, -1},
	}
	// A generation, and the population then.
	changing := map[string][2]int64{
		"diehard": {130, 0}, "r-pentomino": {1103, 116}, "acorn": {5206, 633},
		"rabbits": {17331, 1744}, "lidka": {29055, 1625}, "gosper-gun": {1000, 213},
	}
	for _, entry := range All() {
		if want, ok := changing[entry.Name]; ok {
			if got := after(t, entry.Name, want[0]).Population().Int64(); got != want[1] {
				t.Errorf("%s has %d cells at %d, want %d", entry.Name, got, want[0], want[1])
			}
			continue
		}
		want, start := recurring[entry.Name], after(t, entry.Name, 0)
		if err := start.Shift(want[2], want[3]); err != nil {
			t.Fatal(err)
		}
		if start.Population().Int64() != int64(want[0]) || !start.Equal(after(t, entry.Name, int64(want[1]))) {
			t.Errorf("%s does not have population, period and displacement %v", entry.Name, want)
		}
		if strings.HasPrefix(entry.Summary, "oscillator") && !strings.HasSuffix(entry.Summary, fmt.Sprint(" ", want[1])) {
			t.Errorf("%s has period %d, but is listed as %q", entry.Name, want[1], entry.Summary)
		}
	}
}

func TestLookup(t *testing.T) {
	for name, want := range map[string]string{
		"R-pentomino": "r-pentomino", "rpentomino": "r-pentomino", "Gosper glider gun": "gosper-gun",
		"figure_eight": "figure-eight", "LWSS": "lwss", "glider.rle": "", "": "",
	} {
		if entry, ok := Lookup(name); entry.Name != want || ok != (want != "") {
			t.Errorf("Lookup(%q) = %q, %v; want %q", name, entry.Name, ok, want)
		}
	}
}
