package census_test

import (
	"flag"
	"image"
	"slices"
	"testing"

	"github.com/life/life"
	"github.com/life/life/census"
)

// The default takes in soup 6540, where a glider hits something after 230 quiet generations.
var (
	firstChecked = flag.Int64("first", 6400, "the first soup that TestGlidersAgainstLongRuns checks")
	checkedSoups = flag.Int64("soups", 200, "how many it checks")
)

// The expected counts owe nothing to the census's engine, its verdicts or its cutting.
// Each soup runs for 2^17 generations in a Universe. By then a glider is thousands of
// cells from the ash, and is known by its five cells that are one further on after four more.
func TestGlidersAgainstLongRuns(t *testing.T) {
	runner, err := census.NewRunner(someroot)
	if err != nil {
		t.Fatal(err)
	}
	var gliders, growing int64
	for index := *firstChecked; index < *firstChecked+*checkedSoups; index++ {
		r, err := runner.Run(t.Context(), census.Range{Start: index, End: index + 1}, census.Options{})
		if err != nil {
			t.Fatal(err)
		}
		objects, got := r.Objects(), int64(0)
		if i := slices.IndexFunc(objects, func(o census.Object) bool { return o.Apgcode == "xq4_153" }); i >= 0 {
			got = objects[i].Count
		}
		u, err := census.Soup(someroot.Seed(index), "C1")
		if err != nil {
			t.Fatal(err)
		}
		switch want, grows := glidersAfterLongRun(t, u); {
		case grows: // What a switch engine has made depends on when it is stopped.
			growing++
		case got != want:
			t.Errorf("soup %d: the census has %d gliders, and a long run %d", index, got, want)
		default:
			gliders += want
		}
	}
	t.Logf("%d gliders agree; %d soups grow, and were left out", gliders, growing)
	if gliders < *checkedSoups {
		t.Error("there should be about two gliders to a soup")
	}
}

func glidersAfterLongRun(t *testing.T, u *life.Universe) (gliders int64, grows bool) {
	defer u.Release()
	u.Settings.Threads = 1
	if err := u.Advance(t.Context(), 1<<17); err != nil {
		t.Fatal(err)
	}
	later := u.Clone()
	defer later.Release()
	if err := later.Advance(t.Context(), 4); err != nil {
		t.Fatal(err)
	}
	window, _ := u.Bounds().Rect()
	cells := int64(0)
	for c := range u.Cells(window) {
		// The other common spaceships fly along an axis, and so stay near it.
		const far = 5000
		if heading := image.Pt(max(-1, min(1, c.X/far)), max(-1, min(1, c.Y/far))); heading.X != 0 && heading.Y != 0 {
			if !later.Alive(c.X+heading.X, c.Y+heading.Y) {
				return 0, true
			}
			cells++
		}
	}
	return cells / 5, false
}
