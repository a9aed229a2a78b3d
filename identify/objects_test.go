package identify_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/identify"
)

func partsOf(t testing.TB, u *life.Universe, o identify.Options) []identify.Part {
	t.Helper()
	parts, err := identify.Objects(t.Context(), u, o)
	if err != nil {
		t.Fatal(err)
	}
	return parts
}

func after(t testing.TB, u *life.Universe, generations int64) *life.Universe {
	t.Helper()
	if err := u.Advance(t.Context(), generations); err != nil {
		t.Fatal(err)
	}
	return u
}

// sorts counts parts by name, in alphabetical order.
func sorts(parts []identify.Part) string {
	counts := map[string]int{}
	for _, p := range parts {
		counts[cmp.Or(p.Name, p.Apgcode, "unknown")]++
	}
	var words []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		words = append(words, fmt.Sprint(counts[name], " ", name))
	}
	return strings.Join(words, ", ")
}

func TestRPentominoComesApart(t *testing.T) {
	const want = "4 beehive, 4 blinker, 8 block, 1 boat, 6 glider, 1 loaf, 1 ship"
	u := after(t, parse(t, "b2o$2o$bo!"), 1103)
	for _, parts := range [][]identify.Part{partsOf(t, u, identify.Options{}), verdict(t, parse(t, "b2o$2o$bo!"), 0).Places} {
		if err := checkPartition(t, parts, setOf(u)); err != nil || sorts(parts) != want {
			t.Errorf("%s (%v)", sorts(parts), err)
		}
		for _, p := range parts {
			outward := p.Displacement.X == p.Bounds.X.Sign() && p.Displacement.Y == p.Bounds.Y.Sign()
			if p.Name == "glider" && !outward || p.Universe().Generation().Int64() != 1103 {
				t.Errorf("the %s at %v moves by %v, in generation %v", p.Name, p.Bounds, p.Displacement, p.Universe().Generation())
			}
		}
	}
	// By now its gliders are further apart than any int can say.
	for range 100 {
		after(t, u, 1e18)
	}
	parts, whole := partsOf(t, u, identify.Options{}), new(life.Universe)
	for _, p := range parts {
		if err := whole.Paste(p.Universe()); err != nil {
			t.Fatal(err)
		}
	}
	if sorts(parts) != want || !whole.Equal(u) {
		t.Errorf("in generation 10^20: %s", sorts(parts))
	}
}

func TestEachObjectIsJudgedAlone(t *testing.T) {
	const shuttle, board = "xp30_w33z8kqrqk8zzzw33", "[[1,1,0,0,0,0,0],[1,1,0,0,0,1,0],[0,0,0,0,0,1,0],[0,0,0,0,0,1,0]]"
	for _, c := range []struct {
		u    *life.Universe
		want string
	}{
		{new(life.Universe), ""},
		{parse(t, "2ob2o$2ob2o!"), "2 block"},
		{parse(t, "2o$2o2$4o$o2bo!"), "1 block on table"},
		{with(t, parse(t, glider), "2o$2o!", 5, 5), "1 block, 1 glider"},
		{with(t, parse(t, shuttle), "b2o$2o$bo!", 150, 0), "1 queen bee shuttle, 1 unknown"},
		{with(t, parse(t, shuttle), glider, -30, -20), "1 glider, 1 queen bee shuttle"},
		{after(t, parse(t, gosperGun), 300), "2 block, 10 glider, 1 unknown"},
		{parse(t, board), "1 blinker, 1 block"},
		{parse(t, "[[1,1,1],[0,0,0]]"), "1 unknown"},
		{parse(t, "[[1,1,1,1],[1,0,0,1],[0,0,0,0]]"), "1 xs6_9f"},
		{parse(t, "x = 8, y = 8, rule = B3/S23:T8,8\no6bo2$3b2o$2bo2bo$2bo2bo$3b2o2$o6bo!"), "1 block, 1 pond"},
		{after(t, under(t, "B01245/S0125", "2o5b2o$2o5b2o!"), 1), "2 xp2_33"},
	} {
		if got := sorts(partsOf(t, c.u, identify.Options{})); got != c.want {
			t.Errorf("%v: %q, want %q", c.u, got, c.want)
		}
	}
	if got := sorts(partsOf(t, parse(t, shuttle), identify.Options{Generations: 29})); got != "2 block, 1 unknown" {
		t.Errorf("a shuttle with too short a period allowed is %s", got)
	}
}

func TestCollectionsComeApart(t *testing.T) {
	// random.rle has 29 islands, but all save one block hold each other still, and so are one object.
	for name, least := range map[string]int{"Life/Oscillators/low-period.rle": 150, "Life/Still-Lifes/random.rle": 2} {
		u := golly(t, name)
		parts := partsOf(t, u, identify.Options{})
		if err := checkPartition(t, parts, setOf(u)); err != nil || len(parts) < least || strings.Contains(sorts(parts), "unknown") {
			t.Errorf("%s has %d parts (%v)", name, len(parts), err)
		}
	}
}

func TestObjectsWithinLimits(t *testing.T) {
	if _, err := identify.Objects(t.Context(), after(t, parse(t, gosperGun), 1e18), identify.Options{}); !errors.Is(err, life.ErrLimit) {
		t.Errorf("too many cells give %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := identify.Objects(ctx, parse(t, gosperGun), identify.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}
