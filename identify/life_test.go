package identify_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/identify"
	"github.com/life/life/internal/check/testenv"
)

// The expected values in this file come from Golly and apgsearch.

const gosperGun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"

func parse(t testing.TB, pattern string) *life.Universe {
	t.Helper()
	p, err := format.Read(strings.NewReader(pattern))
	if err != nil {
		t.Fatal(err)
	}
	return p.Universe
}

func golly(t testing.TB, name string) *life.Universe {
	t.Helper()
	file, err := os.ReadFile(filepath.Join(testenv.GollyPatterns(t), name))
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, string(file))
}

func verdict(t testing.TB, u *life.Universe, generations int) *identify.Result {
	t.Helper()
	r, err := identify.Identify(t.Context(), u, identify.Options{Generations: generations})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// objects lists what is left, in order of apgcode.
func objects(r *identify.Result) string {
	sorted := slices.SortedFunc(slices.Values(r.Objects), func(a, b identify.Object) int { return strings.Compare(a.Apgcode, b.Apgcode) })
	var parts []string
	for _, o := range sorted {
		parts = append(parts, fmt.Sprint(o.Count, " ", o.Apgcode))
	}
	return strings.Join(parts, ", ")
}

func TestObjects(t *testing.T) {
	kinds := map[byte]identify.Kind{'s': identify.StillLife, 'p': identify.Oscillator, 'q': identify.Spaceship}
	for _, c := range []struct {
		name, rle, apgcode string
		cells, period      int
		displacement       image.Point
	}{
		{"block", "2o$2o!", "xs4_33", 4, 1, image.Pt(0, 0)},
		{"beehive", "b2o$o2bo$b2o!", "xs6_696", 6, 1, image.Pt(0, 0)},
		{"loaf", "b2o$o2bo$bobo$2bo!", "xs7_2596", 7, 1, image.Pt(0, 0)},
		{"boat", "2o$obo$bo!", "xs5_253", 5, 1, image.Pt(0, 0)},
		{"ship", "2o$obo$b2o!", "xs6_356", 6, 1, image.Pt(0, 0)},
		{"tub", "bo$obo$bo!", "xs4_252", 4, 1, image.Pt(0, 0)},
		{"pond", "b2o$o2bo$o2bo$b2o!", "xs8_6996", 8, 1, image.Pt(0, 0)},
		{"long boat", "2o$obo$bobo$2bo!", "xs7_25ac", 7, 1, image.Pt(0, 0)},
		{"eater 1", "2o$obo$2bo$2b2o!", "xs7_178c", 7, 1, image.Pt(0, 0)},
		{"snake", "2obo$ob2o!", "xs6_bd", 6, 1, image.Pt(0, 0)},
		{"aircraft carrier", "2o$o2bo$2b2o!", "xs6_39c", 6, 1, image.Pt(0, 0)},
		{"ship-tie", "2o$obo$b2o$3b2o$3bobo$4b2o!", "xs12_g8o653z11", 12, 1, image.Pt(0, 0)},
		{"blinker", "3o!", "xp2_7", 3, 2, image.Pt(0, 0)},
		{"toad", "b3o$3o!", "xp2_7e", 6, 2, image.Pt(0, 0)},
		{"beacon", "2o$2o$2b2o$2b2o!", "xp2_318c", 8, 2, image.Pt(0, 0)},
		{"clock", "2bo$obo$bobo$bo!", "xp2_2a54", 6, 2, image.Pt(0, 0)},
		{"pulsar", "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 48, 3, image.Pt(0, 0)},
		{"figure eight", "3o$3o$3o$3b3o$3b3o$3b3o!", "xp8_gk2gb3z11", 18, 8, image.Pt(0, 0)},
		{"pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!", "xp15_4r4z4r4", 12, 15, image.Pt(0, 0)},
		{"queen bee shuttle", "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!", "xp30_w33z8kqrqk8zzzw33", 20, 30, image.Pt(0, 0)},
		{"glider", "bo$2bo$3o!", "xq4_153", 5, 4, image.Pt(1, 1)},
		{"LWSS", "bo2bo$o$o3bo$4o!", "xq4_6frc", 9, 4, image.Pt(-2, 0)},
		{"MWSS", "3bo$bo3bo$o$o4bo$5o!", "xq4_27dee6", 11, 4, image.Pt(-2, 0)},
		{"HWSS", "3b2o$bo4bo$o$o5bo$6o!", "xq4_27deee6", 13, 4, image.Pt(-2, 0)},
		{"loafer", "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!", "xq7_3nw17862z6952", 20, 7, image.Pt(-1, 0)},
		{"copperhead", "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!", "xq10_o5995ozes88sezw33", 28, 10, image.Pt(0, -1)},
	} {
		r := verdict(t, parse(t, c.rle), 0)
		if r.Kind != kinds[c.apgcode[1]] || r.Name != c.name || r.Apgcode != c.apgcode || r.Period != c.period ||
			r.Displacement != c.displacement || c.cells < r.MinPopulation || c.cells > r.MaxPopulation {
			t.Errorf("%s: %+v", c.name, r)
		}
	}
}

func TestHeatAndSpeed(t *testing.T) {
	for _, c := range []struct {
		pattern     string
		least, most int
		heat        float64
		speed       string
	}{
		{"xs4_33", 4, 4, 0, ""},
		{"xp2_7", 3, 3, 4, ""},
		{"xp15_4r4z4r4", 12, 40, 22.4, ""},
		{"xq4_153", 5, 5, 4, "c/4 diagonal"},
		{"xq4_6frc", 9, 12, 11, "c/2 orthogonal"},
		{"x = 2, y = 4, rule = B2/S\no$bo$bo$o!", 4, 4, 8, "c orthogonal"},
	} {
		r := verdict(t, parse(t, c.pattern), 0)
		if r.MinPopulation != c.least || r.MaxPopulation != c.most || r.Heat != c.heat || r.Speed != c.speed {
			t.Errorf("%s: %+v", c.pattern, r)
		}
	}
}

func TestMethuselahs(t *testing.T) {
	for _, c := range []struct {
		name, rle                             string
		lifespan, final, peak, peakGeneration int
		box                                   image.Point
		objects                               string
	}{
		{"diehard", "6bo$2o$bo3b3o!", 130, 0, 40, 94, image.Pt(0, 0),
			""},
		{"R-pentomino", "b2o$2o$bo!", 1103, 116, 319, 821, image.Pt(501, 525),
			"4 xp2_7, 6 xq4_153, 8 xs4_33, 1 xs5_253, 1 xs6_356, 4 xs6_696, 1 xs7_2596"},
		{"acorn", "bo$3bo$2o2b3o!", 5206, 633, 1057, 4408, image.Pt(2325, 2497),
			"41 xp2_7, 13 xq4_153, 34 xs4_33, 8 xs5_253, 2 xs6_25a4, 3 xs6_356, 30 xs6_696, 5 xs7_2596, 2 xs8_6996, 1 xs8_69ic"},
		{"rabbits", "o3b3o$3o2bo$bo!", 17331, 1744, 2117, 12916, image.Pt(8594, 8338),
			"136 xp2_7, 2 xp2_7e, 40 xq4_153, 4 xs4_252, 109 xs4_33, 18 xs5_253, 7 xs6_356, 65 xs6_696, 18 xs7_2596, 3 xs8_6996"},
		{"Lidka", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055, 1625, 2495, 24153, image.Pt(14322, 14342),
			"1 xp2_318c, 135 xp2_7, 1 xp2_7e, 28 xq4_153, 2 xs12_g8o653z11, 2 xs4_252, 102 xs4_33, 15 xs5_253, 6 xs6_356, 57 xs6_696, 18 xs7_2596, 1 xs7_25ac, 5 xs8_6996"},
	} {
		u := parse(t, c.rle)
		r, kind := verdict(t, u, 0), identify.Settles
		if c.final == 0 {
			kind = identify.Dies
		}
		if r.Kind != kind || r.Lifespan != c.lifespan || r.FinalPopulation != c.final ||
			r.PeakPopulation != c.peak || r.PeakGeneration != c.peakGeneration || objects(r) != c.objects {
			t.Errorf("%s: %+v", c.name, r)
		}
		err := u.Advance(t.Context(), int64(r.Lifespan))
		if box, _ := u.Bounds().Rect(); err != nil || box.Size() != c.box {
			t.Errorf("%s ends in a box of %v (%v)", c.name, box.Size(), err)
		}
	}
}

// In each of these the population is periodic a little sooner than the cells.
func TestLifespanIsThatOfTheCells(t *testing.T) {
	for rle, want := range map[string]int{"3o2$bo$bo$bo!": 243, "4bo$4b2o$2ob2o$o!": 7468, "o10bo$b4o6bo$2b2o7bo$10bo$8bobo!": 23314} {
		if r := verdict(t, parse(t, rle), 0); r.Lifespan != want {
			t.Errorf("%s lasts %d generations, want %d", rle, r.Lifespan, want)
		}
	}
}

func TestGrowth(t *testing.T) {
	for _, c := range []struct {
		rle, apgcode string
		period       int
		growth       float64
		emits        identify.Emission
	}{
		{gosperGun, "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03", 30, 5, identify.Emission{Apgcode: "xq4_153", Name: "glider", Count: 1, Period: 4, Displacement: image.Pt(1, 1)}},
		// Its population repeats after 144 generations, but by then it is its own mirror image.
		{"6bo$4bob2o$4bobo$4bo$2bo$obo!", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac", 288, 32, identify.Emission{Apgcode: "xs4_33", Name: "block", Count: 8, Period: 1}},
	} {
		if r := verdict(t, parse(t, c.rle), 0); r.Kind != identify.Grows || r.Apgcode != c.apgcode || r.Period != c.period || r.Growth != c.growth ||
			!slices.Equal(r.Emits, []identify.Emission{c.emits}) {
			t.Errorf("%s: %+v", c.rle, r)
		}
	}
}

func TestGosperGunPopulations(t *testing.T) {
	u := parse(t, gosperGun)
	first := []int64{36, 39, 43, 48, 51, 44, 51, 48, 61, 42, 48, 50, 54, 55, 56, 42, 44, 47, 53, 54, 54, 54, 49, 60, 43, 50, 47, 47, 50, 48}
	check := func(generation, want int64) {
		err := u.Advance(t.Context(), generation-u.Generation().Int64())
		if err != nil || u.Population().Int64() != want {
			t.Fatalf("generation %d has %v cells, want %d (%v)", generation, u.Population(), want, err)
		}
	}
	for generation := range int64(90) {
		check(generation, first[generation%30]+generation/30*5)
	}
	for _, c := range [][2]int64{{1000, 213}, {1e6, 166713}, {1e9, 166666713}, {1e12, 166666666713}, {1e18, 166666666666666713}} {
		check(c[0], c[1])
	}
}

func TestGollyPatterns(t *testing.T) {
	for name, want := range map[string]identify.Result{
		"Life/Oscillators/p138.rle":          {Kind: identify.Settles, Lifespan: 136, Period: 138},
		"Life/Guns/period-52-glider-gun.rle": {Kind: identify.Grows, Period: 52, Growth: 5},
		"Life/Puffers/puffer-train.rle":      {Kind: identify.Grows, Period: 140, Growth: 440},
		// Its population repeats only after 2,080 generations, when the ships are in phase again.
		"Life/Guns/2c5-spaceship-gun-p416.rle": {Kind: identify.Grows, Period: 416, Growth: 334.0 / 5},
	} {
		if r := verdict(t, golly(t, name), 0); r.Kind != want.Kind || r.Lifespan != want.Lifespan || r.Period != want.Period || r.Growth != want.Growth {
			t.Errorf("%s: %+v", name, r)
		}
	}
}
