package census

import (
	"slices"
	"testing"
)

func TestOnlyTheBestTenOfEachKindAreKept(t *testing.T) {
	r, want := newResult(Search{}), []Notable{}
	for soup := range int64(30) {
		r.note(Notable{Methuselah, soup, 20_000 + soup/2})
	}
	r.note(Notable{Megasized, 3, 4000}, Notable{Messless, 40, 600})
	for _, soup := range []int64{28, 29, 26, 27, 24, 25, 22, 23, 20, 21} {
		want = append(want, Notable{Methuselah, soup, 20_000 + soup/2})
	}
	want = append(want, Notable{Messless, 40, 600}, Notable{Megasized, 3, 4000})
	if !slices.Equal(r.Notables(), want) {
		t.Errorf("got %v", r.Notables())
	}
}
