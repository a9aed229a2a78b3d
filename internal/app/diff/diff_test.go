package diff

import (
	"image"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/internal/cells"
)

type set map[image.Point]bool

func randomSet(random *rand.Rand, side int) set {
	s := set{}
	for range random.IntN(40) {
		s[image.Pt(random.IntN(side)-side/2, random.IntN(side)-side/2)] = true
	}
	return s
}

func (s set) planes() cells.Planes {
	var b cells.Builder
	for p := range s {
		b.Or(int64(p.X), int64(p.Y), 1)
	}
	return cells.PlanesOf(b.Tree())
}

// moved turns s as the orientation's name says, and then shifts it.
func (s set) moved(o cells.Orientation, by image.Point) set {
	result := set{}
	for p := range s {
		result[map[string]image.Point{
			"identity": p, "rotate-90": {-p.Y, p.X}, "rotate-180": {-p.X, -p.Y}, "rotate-270": {p.Y, -p.X},
			"flip-x": {-p.X, p.Y}, "flip-y": {p.X, -p.Y}, "flip-diagonal": {p.Y, p.X}, "flip-antidiagonal": {-p.Y, -p.X},
		}[o.String()].Add(by)] = true
	}
	return result
}

func point(x, y *big.Int) image.Point { return image.Pt(int(x.Int64()), int(y.Int64())) }

// verify checks a result cell by cell, under the move that it reports.
func verify(t *testing.T, r Result, a, b set) {
	t.Helper()
	b = b.moved(r.Orientation, point(r.DX, r.DY))
	mark := func(p image.Point) byte {
		return map[[2]bool]byte{{false, false}: '.', {true, false}: 'A', {false, true}: 'B', {true, true}: 'o'}[[2]bool{a[p], b[p]}]
	}
	counts, first := map[byte]int64{}, image.Pt(1e9, 1e9)
	for _, s := range []set{a, b} {
		for p := range s {
			counts[mark(p)]++
			if mark(p) != 'o' && (p.Y < first.Y || p.Y == first.Y && p.X < first.X) {
				first = p
			}
		}
	}
	got := [3]int64{r.OnlyA.Int64(), r.OnlyB.Int64(), r.Both.Int64()}
	if want := [3]int64{counts['A'], counts['B'], counts['o'] / 2}; got != want || r.Same() != (want[0]+want[1] == 0) {
		t.Fatalf("counts %v and same %v; want %v", got, r.Same(), want)
	}
	if r.Same() {
		return
	}
	if got := point(r.First()); got != first {
		t.Errorf("first difference %v, want %v", got, first)
	}
	x, y, rows := r.Picture(nil)
	corner := point(x, y)
	if !first.Sub(corner).In(image.Rect(0, 0, len(rows[0]), len(rows))) {
		t.Errorf("the picture from %v misses %v", corner, first)
	}
	for j, row := range rows {
		for i := range len(row) {
			if row[i] != mark(corner.Add(image.Pt(i, j))) {
				t.Fatalf("column %d of row %d is wrong in\n%s", i, j, strings.Join(rows, "\n"))
			}
		}
	}
}

func TestCompareAgreesWithSets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		side := []int{2, 8, 70, 500}[random.IntN(4)]
		a, b := randomSet(random, side), randomSet(random, side)
		for _, options := range []Options{{}, {IgnorePosition: true}, {IgnoreOrientation: true}} {
			verify(t, Compare(a.planes(), b.planes(), options), a, b)
		}
	}
}

func TestCompareFindsEveryOrientation(t *testing.T) {
	a := set{{0, 0}: true, {1, 0}: true, {90, 0}: true, {0, 7}: true}
	for o := range cells.FlipDiagonal + 1 {
		b := a.moved(o, image.Pt(1000, -77))
		for options, want := range map[Options]bool{{}: false, {IgnorePosition: true}: o == cells.Identity, {IgnoreOrientation: true}: true} {
			r := Compare(a.planes(), b.planes(), options)
			if verify(t, r, a, b); r.Same() != want {
				t.Errorf("%v with %+v: same is %v", o, options, r.Same())
			}
		}
	}
}

func TestCompareKeepsSharing(t *testing.T) {
	root := cells.NewLeaf(&cells.Block{0b11, 0b01})
	for range 200 {
		root = cells.Join(root, root, root, root)
	}
	a := cells.NewTree(root, new(big.Int), new(big.Int))
	far := new(big.Int).Lsh(big.NewInt(1), 150)
	b := a.Combine(cells.AndNot, cells.NewTree(cells.NewLeaf(&cells.Block{1}), far, far)).FlipX().Shift(big.NewInt(3), big.NewInt(5))
	r := Compare(cells.PlanesOf(a), cells.PlanesOf(b), Options{IgnoreOrientation: true})
	if x, y := r.First(); r.OnlyA.Int64() != 1 || r.OnlyB.Sign() != 0 || x.Cmp(far) != 0 || y.Cmp(far) != 0 {
		t.Errorf("%v only in A and %v only in B, first at (%v, %v)", r.OnlyA, r.OnlyB, x, y)
	}
}
