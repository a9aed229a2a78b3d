package cells_test

import (
	"image"
	"maps"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/cells"
)

// scatterStates gives each state a patch of its own, so that the planes start with different roots.
func scatterStates(seed uint64) (map[image.Point]uint8, cells.Planes) {
	random := rand.New(rand.NewPCG(seed, 0))
	want := map[image.Point]uint8{}
	for range 6 {
		state, corner := uint8(1+random.IntN(255)), image.Pt(random.IntN(600)-300, random.IntN(600)-300)
		for range 80 {
			want[corner.Add(image.Pt(random.IntN(90), random.IntN(90)))] = state
		}
	}
	var b cells.PlanesBuilder
	for p, state := range want {
		b.Set(p.X, p.Y, state)
	}
	return want, b.Planes()
}

func TestPlanesKeepStates(t *testing.T) {
	for seed := range uint64(20) {
		want, p := scatterStates(seed)
		check := func(what string, got cells.Planes) {
			t.Helper()
			if !maps.Equal(maps.Collect(got.Points(cells.Everywhere)), want) || !got.Equal(p) {
				t.Fatalf("seed %d: the cells differ after %s", seed, what)
			}
		}
		check("building", p)
		check("flipping twice", p.Map(cells.Tree.FlipX).Map(cells.Tree.FlipX))

		var painted cells.Planes
		for state, tree := range p.ByState() {
			if painted.Equal(p) {
				t.Fatalf("seed %d: equal without state %d", seed, state)
			}
			painted = painted.Paint(tree, 255).Paint(tree, state)
		}
		check("painting each state", painted)

		joiner := cells.StackJoiner{}
		var rebuild func(s cells.Stack, level int) cells.Stack
		rebuild = func(s cells.Stack, level int) cells.Stack {
			if level == cells.LeafLevel {
				var states cells.LeafStates
				s.Unpack(&states)
				return states.Pack()
			}
			q := s.Children()
			for i := range q {
				q[i] = rebuild(q[i], level-1)
			}
			return joiner.Join(q)
		}
		x, y := p.Origin()
		check("unpacking and packing", cells.NewPlanes(rebuild(p.Roots(), p.Roots().Level()), x, y))
	}
}

func TestLeafStatesAreInReadingOrder(t *testing.T) {
	var states cells.LeafStates
	states[3*cells.LeafSide+10] = 0b101
	p := cells.NewPlanes(states.Pack(), new(big.Int), new(big.Int))
	if got := maps.Collect(p.Points(cells.Everywhere)); !maps.Equal(got, map[image.Point]uint8{{10, 3}: 5}) {
		t.Errorf("got %v", got)
	}
}
