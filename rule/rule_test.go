package rule_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/life/life/rule"
)

const lifeMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

func parse(t *testing.T, s string) rule.Rule {
	t.Helper()
	r, err := rule.Parse(s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

var spellings = map[string][]string{
	"B3/S23": {
		"b3s23", "23/3", " B 3 / S 3 2 2", "Life", "Conway's Life", "conway’s life", "23/3/2", "B3/S23/2", "B3/S23/C2", "g2b3s23",
		"R1,C0,M0,S2..3,B3..3,NM", "R1,C2,M1,S3..4,B3..3,NM", lifeMap, lifeMap + "==", "map" + lifeMap[3:], lifeMap + "/2",
		"B3/S23:", "B3/S23:T0,0", "B3/S23:T", "23B3", "3S23", "B3/S23:P0", "B3-/S23", "B3aceijknqry/S23", "LifeHistory", "LifeSuper", "StateInvestigator",
	},
	"B36/S23":            {"S23/B36", "s23b36", "23/36", "B36/23", "36/S23", "23/B36", "S23/36", "High-Life", "R1,C2,S2-3,B3,6", "B36/S23History"},
	"B3678/S34678":       {"Day & Night", "day and night"},
	"B2/S":               {"B2", "/2", "Seeds", "R1,C2,S,B2"},
	"B/S23":              {"S23", "23/"},
	"B/S":                {"/", "bs"},
	"B34/S34":            {"34 Life", "3-4 Life"},
	"B36/S125":           {"2x2"},
	"B3/S2-i34q":         {"B3_S2-i34q", "tlife", "2acekn34q/3"},
	"B4aceikny/S":        {"B4-qjrtwz"},
	"B2-a/S1c":           {"B2ceikn/S1-e", "B2ce2ikn/S1c"},
	"B2/S34H":            {"34/2h", "B2omp/S34H", "34/2/2H", "B2/S34H/C2"},
	"B2o/S2m34H":         {"b2-mps2m34h"},
	"B2/S013V":           {"013/2v", "R1,C2,S0-1,3,B2,NN"},
	"B1/S0V":             {"R1,C0,M1,S1..1,B1..1,NN"},
	"W30":                {"w30"},
	"B0123478/S01234678": {"AntiLife"},
	"MAPQAAAAA":          {"MAPQAAAAP", "MAPQAAAAA=="},
	"B3/S23:T30,30":      {"Life:t30", "B3/S23: T 30, 30", "B3/S23:T30+30,30", "LifeHistory:T30,30"},
	"B3/S23:T30,20-2":    {"B3/S23:T30,20-22"},
	"B3/S23:K30,20*":     {"B3/S23:K30,20", "B3/S23:K30,20*+20"},
	"B3/S23:K30*+1,20":   {"B3/S23:K30*-4,20"},
	"B3/S23:K31*,20":     {"B3/S23:K31*+1,20"},
	"B3/S23:S30":         {"B3/S23:s30"},
}

func TestSpellings(t *testing.T) {
	for canonical, others := range spellings {
		want := parse(t, canonical)
		for _, s := range append(others, canonical) {
			if got := parse(t, s); got != want || got.String() != canonical {
				t.Errorf("%q is %v, want %s", s, got, canonical)
			}
		}
	}
}

func TestZeroRuleIsLife(t *testing.T) {
	if parse(t, lifeMap) != (rule.Rule{}) {
		t.Error("the zero Rule is not Life's table")
	}
}

func TestRefusals(t *testing.T) {
	unsupported := []string{
		"B45/S34L", "B4X/S3LE", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Banks-I", "SDSR-Loop", "WireSuper",
	}
	invalid := []string{
		"", "23", "B9/S", "B7/SH", "B5/SV", "B1a/S", "B0c/S", "B8c/S", "B2aV", "B2aH", "B2a2-c/S", "B3/B3", "S2/S3", "B3/S23/1", "B3/S23/",
		"B3/S2!", "W31", "W256", lifeMap[:50], "MAP AAAAA", "R1,C0,M0,S2..9,B3..3,NM", "R1,C0,M2,S2..3,B3..3,NM", "R1,C0,S3..2,B3", "R1,C0,B3",
	}
	for _, s := range append(unsupported, invalid...) {
		_, err := rule.Parse(s)
		if err == nil || !strings.Contains(err.Error(), `"`+s+`"`) {
			t.Errorf("%q: error %v does not quote the rule", s, err)
		}
	}
	for want, list := range map[bool][]string{true: unsupported, false: invalid} {
		for _, s := range list {
			if _, err := rule.Parse(s); errors.Is(err, errors.ErrUnsupported) != want {
				t.Errorf("%q: %v; want unsupported = %v", s, err, want)
			}
		}
	}
}

// block reads a drawing such as "110/000/001".
func block(drawing string) (index int) {
	for _, c := range strings.ReplaceAll(drawing, "/", "") {
		index = index<<1 | int(c-'0')
	}
	return index
}

func TestBirths(t *testing.T) {
	for _, c := range []struct {
		rule, block string
		images      int // how many blocks with a dead centre give birth
	}{
		{"B1c", "001/000/000", 4}, {"B2k", "100/001/000", 8}, {"B2n", "001/000/100", 2}, {"B3y", "101/000/010", 4},
		{"B4z", "110/000/011", 4}, {"B4c", "101/000/101", 1}, {"B5j", "001/100/111", 8}, {"B7e", "101/101/111", 4},
		{"B1H", "100/000/000", 6 * 4}, {"B2pH", "100/000/001", 3 * 4}, {"B3mH", "110/000/001", 12 * 4},
		{"B4mH", "110/001/010", 6 * 4}, {"B4pH", "110/000/011", 3 * 4}, {"B4V", "010/101/010", 16},
		{"W16", "100/000/000", 32}, {"MAPQAAAAA", "000/000/010", 16}, {"MAPQAAAAAAAAAAAAAAAAAAAAA", "010/000/000", 4},
	} {
		r, births := parse(t, c.rule), 0
		for b := range 512 {
			if b&16 == 0 && r.Next(b) {
				births++
			}
		}
		if born := r.Next(block(c.block)); !born || births != c.images {
			t.Errorf("%s: birth on %s is %v, with %d births in all; want true and %d", c.rule, c.block, born, births, c.images)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, list := range []map[string][]string{spellings, familySpellings} {
		for canonical, others := range list {
			for _, s := range append(others, canonical) {
				f.Add(s, false)
				f.Add(s, true)
			}
		}
	}
	f.Fuzz(func(t *testing.T, s string, marks bool) {
		l := rule.Loader{Marks: marks}
		r, err := l.Parse(s)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\r\n") {
				t.Errorf("the error is not one line: %q", err)
			}
			return
		}
		if again := load(t, l, r.String()); again != r {
			t.Errorf("%q is written as %v, which reads as %v", s, r, again)
		}
	})
}
