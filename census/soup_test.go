package census_test

import (
	"image"
	"strings"
	"testing"

	"github.com/life/life/census"
	"github.com/life/life/format"
)

// The expected values are apgsearch 4.2's, for the seed someroot0, whose soups are those of method 1.
func TestSymmetries(t *testing.T) {
	for i, c := range []struct {
		name                  string
		size                  image.Point
		cells, later, objects int64
	}{
		{"C1", image.Pt(16, 16), 136, 433, 110},
		{"C2_1", image.Pt(31, 31), 271, 218, 48},
		{"C2_2", image.Pt(32, 31), 272, 172, 36},
		{"C2_4", image.Pt(32, 32), 272, 118, 26},
		{"C4_1", image.Pt(31, 31), 529, 868, 108},
		{"C4_4", image.Pt(32, 32), 544, 72, 16},
		{"D2_+1", image.Pt(16, 31), 266, 116, 22},
		{"D2_+2", image.Pt(16, 32), 272, 80, 20},
		{"D2_x", image.Pt(16, 16), 131, 17, 3},
		{"D4_+1", image.Pt(31, 31), 515, 168, 40},
		{"D4_+2", image.Pt(32, 31), 532, 84, 18},
		{"D4_+4", image.Pt(32, 32), 544, 72, 13},
		{"D4_x1", image.Pt(31, 31), 529, 38, 8},
		{"D4_x4", image.Pt(32, 32), 544, 42, 10},
		{"D8_1", image.Pt(31, 31), 501, 112, 21},
		{"D8_4", image.Pt(32, 32), 524, 28, 4},
		{"8x32", image.Pt(32, 8), 136, 254, 54},
		{"4x64", image.Pt(64, 4), 136, 144, 34},
		{"2x128", image.Pt(128, 2), 136, 253, 47},
		{"1x256", image.Pt(256, 1), 136, 76, 19},
	} {
		r := run(t, census.Search{Root: "someroot", Symmetry: c.name, Method: 1}, 0, 1)
		u, err := r.Soup(0)
		if err != nil || census.Symmetries()[i] != c.name {
			t.Fatal(c.name, err)
		}
		if today, err := census.Soup("someroot0", c.name); err != nil || today.Equal(u) == (c.name == "C2_2") {
			t.Errorf("only C2_2 is to differ between the methods, but look at %s (%v)", c.name, err)
		}
		if box, _ := u.Bounds().Rect(); box.Size() != c.size || u.Population().Int64() != c.cells {
			t.Errorf("%s has %v cells in %v", c.name, u.Population(), box)
		}
		if err := u.Advance(t.Context(), 1000); err != nil || u.Population().Int64() != c.later {
			t.Errorf("%s has %v cells in generation 1000 (%v)", c.name, u.Population(), err)
		}
		if got := r.Total(); got != c.objects {
			t.Errorf("%s leaves %d objects, want %d", c.name, got, c.objects)
		}
	}
}

func TestSoupCells(t *testing.T) {
	for _, c := range []struct{ seed, symmetry, rle string }{
		{"someroot0", "C1", `2obo2bo3bo3bo$o2b7o2b3o$3bo2bo3b2o2bo$o2bobob2obo2bobo$o2b3obo2b2obo$
o4bo2b2ob2obo$o2bob2obobobo$4ob2o2b5o$b4ob3obobob2o$bob2ob2ob3ob2o$
b2obo3b5ob2o$bob2ob4o4bo$o2bo2b2ob2o2b3o$3o5b2ob2obo$2b3o3b2obobo$
bob4obob2o2b2o!`},
		{"someroot1", "C1", `o3bob2o2bobob2o$b3o3b2o2b2obo$5ob2obobo2b2o$2o2b2o3b2o2b3o$obo3b7obo$
3bo2bo3b3ob2o$bo2bobobo3b2obo$5obo2b4o$2b3o2bobo3bo$o2bob2ob2obobo$
2bob2o2bob3o2bo$b2o3b2o2b2o3bo$obobo2b2o$o5b7obo$2bobob4ob2obo$
2o2b2o4bo2bobo!`},
		{"someroot0", "D2_x", `2obo2bo3bo3bo$o2b7o2b3o$3bo2bo3b2o2bo$4obob2obo2bobo$bo2b2obo2b2obo$
bob3o2b2ob2obo$3o3bobobobo$bob2o4b5o$bobob2obobobob2o$bo3bobob3ob2o$
ob3ob7ob2o$2bob2obob2o3bo$bo3b4obo2b3o$bob2o2bobo2bobo$3o2bo2b6o$
3bo4bobobo2bo!`},
	} {
		want, err := format.Read(strings.NewReader(c.rle))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := census.Soup(c.seed, c.symmetry); err != nil || !got.Equal(want.Universe) {
			t.Errorf("%s in %s differs (%v)", c.seed, c.symmetry, err)
		}
	}
}

// The populations, at generations 0 and 1000, follow from lifelib's definition.
func TestHalfTurnAboutAnEdgeIsTransposed(t *testing.T) {
	for seed, want := range map[string][2]int64{"k_abc0": {276, 38}, "someroot0": {272, 450}, "l_abc0": {280, 162}} {
		u, err := census.Soup(seed, "C2_2")
		if err != nil {
			t.Fatal(err)
		}
		first := u.Population().Int64()
		if err := u.Advance(t.Context(), 1000); err != nil || [2]int64{first, u.Population().Int64()} != want {
			t.Errorf("%s has %d cells and then %v (%v)", seed, first, u.Population(), err)
		}
	}
}

func TestInflatedSoups(t *testing.T) {
	for _, name := range []string{"C1", "D8_1", "1x256", "iC1", "iiC2_2"} {
		small, errSmall := census.Soup("someroot0", name)
		large, errLarge := census.Soup("someroot0", "i"+name)
		if errSmall != nil || errLarge != nil || large.Population().Int64() != 4*small.Population().Int64() {
			t.Fatal(name, errSmall, errLarge)
		}
		window, _ := large.Bounds().Rect()
		for c := range large.Cells(window) {
			if !small.Alive(c.X>>1, c.Y>>1) {
				t.Fatalf("i%s has a cell at %v", name, c)
			}
		}
	}
}
