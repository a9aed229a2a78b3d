package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life/internal/check/testenv"
)

func TestRaceFailsOnAnotherPopulation(t *testing.T) {
	testenv.Need(t, "bgolly")
	testenv.GollyPatterns(t)
	b := bench{life: filepath.Join(t.TempDir(), "life"), rounds: 1}
	lidka := race{name: "lidka", log2: 15, file: "Life/Methuselahs/lidka-predecessor.rle"}
	for population, agrees := range map[string]bool{"1623": true, "1624": false} {
		if err := os.WriteFile(b.life, []byte("#!/bin/sh\necho '{\"population\":\""+population+"\"}'\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		_, err := b.race(lidka)
		if agrees && err != nil || !agrees && (err == nil || !strings.Contains(err.Error(), "1624, not 1623")) {
			t.Errorf("a population of %s gave %v", population, err)
		}
	}
}

func TestRatiosAreTakenRoundByRound(t *testing.T) {
	if got := (sample{10, 40, 6, 8}).over(sample{5, 10, 2, 8}).String(); got != "2.50 (1.00 to 4.00)" {
		t.Error(got)
	}
}
