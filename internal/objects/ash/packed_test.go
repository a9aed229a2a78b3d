package ash

import (
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/objects/apgcode"
	"github.com/life/life/internal/objects/sparse"
	"github.com/life/life/rule"
)

func packingCutter(r rule.Rule) *Cutter {
	c := NewCutter(NewPhysics(r))
	c.Stepper = sparse.NewStepper(kernel.Available()[0].Compile(r))
	return c
}

func scattered(random *rand.Rand, cells, side int) Shape {
	s := make(Shape, cells)
	for i := range s {
		s[i] = image.Pt(random.IntN(side)-side/2, random.IntN(side)-side/2)
	}
	return NewShape(s)
}

func TestPackedRowsAgreeWithLists(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for _, name := range []string{"B3/S23", "B3/S2-i34q", "B2-a/S12", "B2/S34H", "B01245/S0125"} {
		packed, plain := packingCutter(parseRule(t, name)), NewCutter(NewPhysics(parseRule(t, name)))
		for span := 1; span < 40; span += 9 {
			s := scattered(random, 900, 80)
			got, _ := packed.Cut(t.Context(), s, span, 2*span)
			want, _ := plain.Cut(t.Context(), s, span, 2*span)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s over %d generations: %s and %d loose, want %s and %d", name, span, tally(got.Objects), len(got.Loose), tally(want.Objects), len(want.Loose))
			}
		}
	}
}

func TestRememberedPhasesAgreeWithFreshOnes(t *testing.T) {
	for _, rle := range []string{
		"2bo4bo$2ob4ob2o$2bo4bo!", // the pentadecathlon
		"b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!", // the copperhead
	} {
		used, s := packingCutter(rule.Rule{}), parseShape(t, rle)
		for generation := range 15 {
			got, _ := used.Cut(t.Context(), s, 16, 16)
			if want, _ := NewCutter(used.Physics).Cut(t.Context(), s, 16, 16); len(want.Objects) != 1 || !reflect.DeepEqual(got, want) {
				t.Errorf("%s in generation %d: %+v, want %+v", rle, generation, got, want)
			}
			s = used.Step(s, generation)
		}
	}
}

func TestComponentsAgreeWithPairsOfCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for cells := 0; cells < 600; cells += 10 {
		for _, r := range []reach{twoApart, roundedReach} {
			s := scattered(random, cells, 40)
			sets := newSets(len(s))
			s.eachPair(r, sets.join)
			want, _ := sets.labels()
			if got, _ := s.components(r); !slices.Equal(got, want) {
				t.Fatalf("%v with a reach of %v: %v, want %v", s, r, got, want)
			}
		}
	}
}

func TestWithoutReplicators(t *testing.T) {
	replicator := parseShape(t, "2b3o$bo2bo$o3bo$o2bo$3o!")
	bomber, err := apgcode.Decode("xq48_07z8ca7zy1e531") // a ship that is made of a replicator
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, rule string
		cells      Shape
		block      image.Point
		found      bool
	}{
		{"a replicator", "B36/S23", replicator, image.Pt(30, -30), true},
		{"a replicator with a block ahead", "B36/S23", replicator, image.Pt(500, 500), false},
		{"a bomber", "B36/S23", NewShape(bomber), image.Pt(0, 60), false},
		{"a switch engine", "B3/S23", parseShape(t, "6bo$4bob2o$4bobo$4bo$2bo$obo!"), image.Pt(60, -60), false},
	} {
		cutter, block := packingCutter(parseRule(t, c.rule)), parseShape(t, "2o$2o!").Moved(c.block)
		s := c.cells.Union(block)
		for generation := range 1200 {
			s = cutter.Step(s, generation)
		}
		rest, found, err := cutter.WithoutReplicators(t.Context(), s)
		if err != nil || found != c.found || found && !slices.Equal(rest, block) {
			t.Errorf("%s: %v, leaving %v (%v)", c.name, found, rest, err)
		}
	}
}
