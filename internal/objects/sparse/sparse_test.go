package sparse

import (
	"cmp"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/internal/check/reference"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/rule"
)

func sorted(set reference.Set) []image.Point {
	return slices.SortedFunc(maps.Keys(set), func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
}

func patternOf(set reference.Set) Pattern {
	p, _ := New(slices.Values(sorted(set)), math.MaxInt)
	return p
}

// scatter returns blots of random cells, on both sides of the origin and of several columns' edges.
func scatter(random *rand.Rand, blots int) reference.Set {
	set := reference.Set{}
	for range blots {
		corner := image.Pt(random.IntN(200)-100, random.IntN(200)-100)
		for range 30 {
			set[corner.Add(image.Pt(random.IntN(12), random.IntN(7)))] = struct{}{}
		}
	}
	return set
}

func blocksOf(set reference.Set) (blocks [512]bool) {
	around := map[image.Point]int{}
	for c := range set {
		for i := range 9 {
			around[c.Sub(image.Pt(i%3-1, 1-i/3))] |= 1 << i
		}
	}
	for _, block := range around {
		blocks[block] = true
	}
	return blocks
}

func TestStepAgreesWithReference(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, k := range kernel.Available() {
		for _, name := range []string{"B3/S23", "B1/S1", "B2-a/S12", "B2/S34H", "B01245/S0125", "B0123478/S01234678"} {
			r, err := rule.Parse(name)
			if err != nil {
				t.Fatal(err)
			}
			stepper := NewStepper(k.Compile(r))
			for _, blots := range []int{0, 1, 25} {
				set := scatter(random, blots)
				p := patternOf(set)
				generation := 0
				for _, step := range []Step{
					{Generations: 1, Seen: new(Sighting)}, {Generations: 3}, {Generations: 1}, {Generations: 1, Seen: new(Sighting)},
					{Generations: 4, Populations: make([]int, 3)}, {Generations: 2, Populations: make([]int, 1)},
				} {
					var got Pattern
					step.Parity = generation
					stepper.Step(&got, p, step)
					before, right := set, true
					for t := range step.Generations {
						set, generation = reference.Advance(r, set, generation, 1), generation+1
						right = right && (t >= len(step.Populations) || step.Populations[t] == len(set))
					}
					if kept := p.Intersection(patternOf(set)).Population(); step.Seen != nil {
						right = step.Seen.Changes == len(before)+len(set)-2*kept && step.Seen.Blocks == blocksOf(before)
					}
					if p = got; !right || !slices.Equal(p.Cells(), sorted(set)) || p.Population() != len(set) {
						t.Fatalf("%s, %s: %d blots go wrong by generation %d", k.Name, name, blots, generation)
					}
				}
			}
		}
	}
}

func TestSetOperations(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 10 {
		a, b := scatter(random, 30), scatter(random, 30)
		union, both, moved := maps.Clone(a), reference.Set{}, reference.Set{}
		move := func(c image.Point) image.Point { return image.Pt(c.Y+7, -c.X) }
		var box image.Rectangle
		for c := range b {
			if _, ok := a[c]; ok {
				both[c] = struct{}{}
			}
			union[c], moved[move(c)] = struct{}{}, struct{}{}
			box = box.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1))
		}
		p, q := patternOf(a), patternOf(b)
		if !slices.Equal(p.Union(q).Cells(), sorted(union)) || !p.Intersection(q).Equal(patternOf(both)) || q.Bounds() != box {
			t.Fatal("a union, an intersection or a box is wrong")
		}
		if !q.MapsTo(patternOf(moved), move) || q.MapsTo(q, move) {
			t.Fatal("a turned copy is mistaken")
		}
		if _, ok := New(slices.Values(sorted(a)), p.Rows()-1); ok {
			t.Fatal("the limit on rows is ignored")
		}
	}
}
