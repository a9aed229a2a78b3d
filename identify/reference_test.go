package identify_test

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life"
	"github.com/life/life/identify"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/check/reference"
	"github.com/life/life/rule"
)

func parseRule(t testing.TB, name string) rule.Rule {
	t.Helper()
	r, err := rule.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func setOf(u *life.Universe) reference.Set {
	set := reference.Set{}
	for c := range u.Cells(cells.Everywhere) {
		set[c] = struct{}{}
	}
	return set
}

func moved(set reference.Set, d image.Point) reference.Set {
	result := reference.Set{}
	for c := range set {
		result[c.Add(d)] = struct{}{}
	}
	return result
}

// smallPatterns yields seeded random ones under rules and on grids of every sort.
func smallPatterns(t *testing.T, each int) iter.Seq[*life.Universe] {
	return func(yield func(*life.Universe) bool) {
		random := rand.New(rand.NewPCG(6, 6))
		for _, name := range []string{
			"B3/S23", "B36/S23", "B2-a/S12", "B2/S34H", "B01245/S0125", "B2n3/S23-q", "B3/S23:P0,9", "B3/S23:T9,0",
			"B3/S23:P9,7", "B3/S23:T9,8", "B3/S23:K9*,8", "B3/S23:C8,9", "B3/S23:S8", "B01245/S0125:T7+2,9",
		} {
			for range each {
				u := life.New(parseRule(t, name))
				for range 14 {
					if err := u.Set(random.IntN(5)-2, random.IntN(5)-2, true); err != nil {
						t.Fatal(err)
					}
				}
				if !yield(u) {
					return
				}
			}
		}
	}
}

// Whatever is said of a small random pattern must still hold, by the definition, long afterwards.
func TestVerdictsAgreeWithReference(t *testing.T) {
	decided := 0
	for u := range smallPatterns(t, 12) {
		got := verdict(t, u, 200)
		if got.Kind == identify.Unknown || got.Kind == identify.Grows {
			continue
		}
		decided++
		if err := checkVerdict(t, u.Rule(), setOf(u), got); err != nil {
			t.Errorf("%v: %v: %s", u, err, describe(got))
		}
	}
	if decided < 120 {
		t.Errorf("only %d patterns were decided", decided)
	}
}

func checkVerdict(t *testing.T, r rule.Rule, live reference.Set, got *identify.Result) error {
	var history []reference.Set
	peak, period := 0, max(1, got.Period)
	for generation := range got.Lifespan + period + 100 {
		history, peak = append(history, live), max(peak, len(live))
		live = reference.Advance(r, live, generation, 1)
		if earlier := generation - period; earlier >= got.Lifespan && len(history[earlier]) != len(history[generation]) {
			return fmt.Errorf("the population is not periodic at %d", generation)
		}
	}
	if peak != max(got.PeakPopulation, got.MaxPopulation) {
		return fmt.Errorf("the peak is %d", peak)
	}
	if got.Kind != identify.Settles {
		return nil
	}
	if err := checkPartition(t, got.Places, history[got.Lifespan]); err != nil {
		return err
	}
	ships := slices.ContainsFunc(got.Places, func(p identify.Part) bool { return p.Kind == identify.Spaceship })
	if r.Grid() != (rule.Grid{}) && ships { // They wrap round, which afterPlaces cannot follow.
		return nil
	}
	for g := max(0, got.Lifespan-1); g < len(history); g += 1 + (g-got.Lifespan+1)/2 {
		if agree := maps.Equal(history[g], afterPlaces(r, got, g)); agree != (g >= got.Lifespan) {
			return fmt.Errorf("in generation %d, that the cells are those of the objects is %v", g, agree)
		}
	}
	return nil
}

// afterPlaces returns the cells that the objects of a verdict, each alone, have in a generation.
func afterPlaces(r rule.Rule, got *identify.Result, generation int) reference.Set {
	all := reference.Set{}
	for _, p := range got.Places {
		period := max(1, p.Period)
		steps := ((generation-got.Lifespan)%period + period) % period
		phase := reference.Advance(r, setOf(p.Universe()), got.Lifespan, steps)
		maps.Copy(all, moved(phase, p.Displacement.Mul((generation-got.Lifespan-steps)/period)))
	}
	return all
}

// checkPartition checks that each live cell is in exactly one part, and that the parts' boxes and RLE fit their cells.
func checkPartition(t *testing.T, parts []identify.Part, live reference.Set) error {
	all, n := reference.Set{}, 0
	for _, p := range parts {
		own := setOf(p.Universe())
		box, _ := p.Bounds.Rect()
		if fmt.Sprint(p.Universe().Bounds()) != fmt.Sprint(p.Bounds) || !maps.Equal(moved(setOf(parse(t, p.RLE())), box.Min), own) {
			return fmt.Errorf("the box %v or the RLE %s is wrong", p.Bounds, p.RLE())
		}
		maps.Copy(all, own)
		n += len(own)
	}
	if n != len(live) || !maps.Equal(all, live) {
		return errors.New("the parts are not the pattern")
	}
	return nil
}

// describe spells out everything in a verdict.
func describe(r *identify.Result) string {
	least, greatest, _ := r.Rules()
	text := fmt.Sprintln(r.Kind, r.Apgcode, r.Name, r.Period, r.Displacement, r.Speed, r.MinPopulation, r.MaxPopulation, r.Heat, r.Bounds,
		r.Rotor, r.Stator, r.Symmetry, r.Mod, least, greatest, r.Lifespan, r.PeakPopulation, r.FinalPopulation, r.Objects, r.Emits, r.Generations)
	for _, p := range r.Places {
		text += fmt.Sprintln(p.Apgcode, p.Displacement, p.Bounds, p.RLE())
	}
	return text
}

// Naming an engine keeps a pattern from being followed as sparse rows.
func TestVerdictsAreTheSameInAnEngine(t *testing.T) {
	all := slices.Collect(smallPatterns(t, 5))
	for _, pattern := range []string{glider, gosperGun, "xp15_4r4z4r4", "xp30_w33z8kqrqk8zzzw33", "xs4_33", "x = 0, y = 0\n!"} {
		all = append(all, with(t, new(life.Universe), pattern, -1000, 70))
	}
	// These are large enough to be a ship that is not spelled, and to be handed over once they are mostly asleep.
	fleet, field := new(life.Universe), parse(t, "3o2$bo$bo$bo!")
	for i := range 1300 {
		with(t, fleet, glider, 8*(i%40), 8*(i/40))
		with(t, field, "2o$2o!", 100+60*(i%2), 6*(i/2))
	}
	for _, u := range append(all, fleet, field) {
		want := describe(verdict(t, u, 300))
		u.Settings.Engine = life.Tiles
		if got := describe(verdict(t, u, 300)); got != want {
			t.Errorf("%v:\n%s, and by itself\n%s", u, got, want)
		}
	}
}

// Whatever the pattern, its parts are its cells, and each object recurs alone just as it is said to.
func TestPartsAgreeWithReference(t *testing.T) {
	kinds, generation := map[identify.Kind]int{}, 0
	for u := range smallPatterns(t, 8) {
		generation = (generation + 17) % 60
		if err := u.Advance(t.Context(), int64(generation)); err != nil {
			t.Fatal(err)
		}
		parts := partsOf(t, u, identify.Options{Generations: 64})
		if err := checkPartition(t, parts, setOf(u)); err != nil {
			t.Errorf("%v: %v", u, err)
		}
		for _, p := range parts {
			if kinds[p.Kind]++; p.Kind == identify.Unknown || p.Kind == identify.Spaceship && u.Rule().Grid() != (rule.Grid{}) {
				continue
			}
			own := setOf(p.Universe())
			if !maps.Equal(reference.Advance(u.Rule(), own, generation, p.Period), moved(own, p.Displacement)) {
				t.Errorf("%v: %s at %v does not recur", u, p.Apgcode, p.Bounds)
			}
		}
	}
	if len(kinds) != 4 {
		t.Errorf("the parts were only %v", kinds)
	}
}
