package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/internal/app/command"
)

const stateSamples = "../../../testdata/states"

// TestStateSamples checks each row of expected.tsv.
func TestStateSamples(t *testing.T) {
	table, err := os.ReadFile(filepath.Join(stateSamples, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		want := strings.Split(row, "\t") // file, generations, population, width, height, states, note
		t.Run(want[0], func(t *testing.T) {
			var out bytes.Buffer
			root := newRootCommand()
			root.SetOut(&out)
			root.SetErr(&out)
			root.SetArgs([]string{"run", filepath.Join(stateSamples, want[0]), "--states", "-g", want[1], "--json"})
			status := command.Execute(t.Context(), root)
			if want[2] == "error" {
				if place, _, _ := strings.Cut(want[6], ":"); status == command.StatusDone || !strings.Contains(out.String(), place) {
					t.Fatalf("status %d and %q, want an error at %s", status, &out, place)
				}
				return
			}
			var got summaryJSON
			if err := json.Unmarshal(out.Bytes(), &got); err != nil {
				t.Fatalf("%v: %s", err, &out)
			}
			if got.States == nil {
				got.States = map[uint8]string{1: got.Population}
			}
			var states []string
			for _, state := range slices.Sorted(maps.Keys(got.States)) {
				states = append(states, fmt.Sprintf("%d:%s", state, got.States[state]))
			}
			if figures := []string{got.Population, got.Bounds.Width, got.Bounds.Height, strings.Join(states, " ")}; !slices.Equal(figures, want[2:6]) {
				t.Errorf("got %q, want %q", figures, want[2:6])
			}
		})
	}
}
