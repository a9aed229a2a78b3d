package cells

import (
	"errors"
	"image"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/life/life/internal/memory"
)

type set = map[image.Point]bool

// randomPattern returns a few clumps of cells, and a tree for them that lies askew to the leaves.
func randomPattern(random *rand.Rand) (set, Tree) {
	near := func() int { return random.IntN(300) - 150 }
	dx, dy := near(), near()
	live := set{}
	var b Builder
	for range random.IntN(30) {
		x, y, row := near(), near(), random.Uint64()&random.Uint64()
		b.Or(int64(x-dx), int64(y-dy), row)
		for i := range 64 {
			if row>>i&1 != 0 {
				live[image.Pt(x+i, y)] = true
			}
		}
	}
	return live, b.Tree().Shift(whole(dx), whole(dy))
}

func expect(t *testing.T, what string, tree Tree, want set) {
	got := set{}
	for p := range tree.Points(Everywhere) {
		got[p] = true
	}
	if !maps.Equal(got, want) || tree.Population().Int64() != int64(len(want)) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func mapped(live set, f func(image.Point) (image.Point, bool)) set {
	out := set{}
	for p := range live {
		if q, keep := f(p); keep {
			out[q] = true
		}
	}
	return out
}

func TestOperationsAgreeWithSets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		a, first := randomPattern(random)
		b, second := randomPattern(random)
		expect(t, "build", first, a)
		expect(t, "Trim", first.Trim(), a)
		expect(t, "FlipX", first.FlipX(), mapped(a, func(p image.Point) (image.Point, bool) { return image.Pt(-p.X, p.Y), true }))
		expect(t, "Transpose", first.Transpose(), mapped(a, func(p image.Point) (image.Point, bool) { return image.Pt(p.Y, p.X), true }))

		either := maps.Clone(a)
		maps.Copy(either, b)
		for op, keep := range map[Op]func(a, b bool) bool{
			Or: func(a, b bool) bool { return a || b }, Xor: func(a, b bool) bool { return a != b },
			And: func(a, b bool) bool { return a && b }, AndNot: func(a, b bool) bool { return a && !b },
		} {
			expect(t, "Combine", first.Combine(op, second), mapped(either, func(p image.Point) (image.Point, bool) { return p, keep(a[p], b[p]) }))
		}
		if first.Equal(second) != maps.Equal(a, b) || !first.Combine(Or, second).Equal(second.Combine(Or, first)) || len(a) > 0 && first.Equal(first.Shift(whole(0), whole(1))) {
			t.Fatal("Equal is wrong")
		}

		corner, level := image.Pt(random.IntN(500)-300, random.IntN(500)-300), random.IntN(4)+6
		x, y := whole(corner.X), whole(corner.Y)
		within := func(r image.Rectangle) set {
			return mapped(a, func(p image.Point) (image.Point, bool) { return p, p.In(r) })
		}
		expect(t, "Window", NewTree(first.Window(x, y, level), x, y), within(image.Rect(0, 0, 1<<level, 1<<level).Add(corner)))
		area := image.Rect(0, 0, 20*level+1, 170).Add(corner)
		expect(t, "Crop", first.Crop(Box{x, y, whole(area.Dx()), whole(area.Dy())}), within(area))
		points := slices.Collect(first.Points(area))
		if len(points) != len(within(area)) || !slices.IsSortedFunc(points, func(p, q image.Point) int { return (p.Y-q.Y)*1000 + p.X - q.X }) {
			t.Fatalf("Points gave %v", points)
		}

		var bounds image.Rectangle
		for p := range a {
			bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		}
		if box := first.Bounds(); image.Rect(0, 0, int(box.Width.Int64()), int(box.Height.Int64())).Add(image.Pt(int(box.X.Int64()), int(box.Y.Int64()))) != bounds {
			t.Fatalf("Bounds is %v, want %v", box, bounds)
		}

		draft := NewDraft(first)
		for range 2 {
			for p := range either {
				if draft.Alive(p.X, p.Y) != a[p] {
					t.Fatalf("Alive is wrong at %v", p)
				}
				if random.IntN(2) == 0 {
					draft.Set(p.X, p.Y)
					a[p] = true
				} else {
					draft.Kill(p.X, p.Y)
					delete(a, p)
				}
			}
		}
		expect(t, "Draft", draft.Tree(), a)
	}
}

func TestHugeTreesAreNeverExpanded(t *testing.T) {
	n := NewLeaf(&Block{3: 1 << 5})
	for n.Level() < 200 {
		n = Join(n, n, n, n)
	}
	lattice := NewTree(n, scaled(-1, 199), scaled(-1, 199))
	if lattice.Population().Cmp(scaled(1, 2*(200-6))) != 0 || n.Density() != 1.0/4096 {
		t.Errorf("population %v, density %v", lattice.Population(), n.Density())
	}
	if got, want := slices.Collect(lattice.Points(image.Rect(-64, 0, 64, 64))), []image.Point{{-59, 3}, {5, 3}}; !slices.Equal(got, want) {
		t.Errorf("the middle holds %v, want %v", got, want)
	}
	// Moved by a whole period, it differs only in its first and last columns.
	if differ := lattice.Combine(Xor, lattice.Shift(whole(64), whole(0))); differ.Population().Cmp(scaled(2, 200-6)) != 0 {
		t.Errorf("%v cells differ", differ.Population())
	}
	if !lattice.FlipX().Transpose().Transpose().FlipX().Equal(lattice) || lattice.Bounds().Width.Cmp(sub(scaled(1, 200), whole(63))) != 0 {
		t.Error("turning or measuring it went wrong")
	}
}

func TestPointsAtTheEndsOfInt(t *testing.T) {
	edge := NewDraft(NewTree(NewLeaf(&Block{0b1111}), whole(math.MaxInt-2), new(big.Int)))
	if edge.Alive(math.MinInt, 0) {
		t.Error("a cell past the last int is seen at the first")
	}
	edge.Set(math.MinInt, 1)
	if got, want := slices.Collect(edge.Tree().Points(Everywhere)), []image.Point{{math.MaxInt - 2, 0}, {math.MaxInt - 1, 0}, {math.MinInt, 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBuilderHoldsMoreLeavesThanItsCache(t *testing.T) {
	const side = 2 * mostStride * LeafSide
	random, want := rand.New(rand.NewPCG(7, 7)), map[image.Point]bool{}
	var b Builder
	for range 20_000 {
		p := image.Pt(random.IntN(side)-side/2, random.IntN(side)-side/2)
		if b.has(p.X, p.Y) != want[p] {
			t.Fatalf("has is wrong at %v", p)
		}
		b.Set(p.X, p.Y)
		want[p] = true
	}
	expect(t, "Builder", b.Tree(), want)
}

func TestBuilderStopsAtItsLimit(t *testing.T) {
	b := Builder{Limit: 1 << 20}
	if b.Run(-70, 5, 200); b.Err() != nil || b.Tree().Population().Int64() != 200 {
		t.Error("a short run went wrong")
	}
	if b.Run(0, 0, 1e15); !errors.Is(b.Err(), memory.ErrExhausted) {
		t.Errorf("a huge run gave %v", b.Err())
	}
}
