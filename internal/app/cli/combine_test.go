package cli

import (
	"fmt"
	"testing"
)

func FuzzPlaced(f *testing.F) {
	for _, seed := range []string{"glider", "glider@1,2", "a@b@-1e9,+2^70,flip-x,+4", "@0,0,+1", "x@1,2,,", "x@1,2,+"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arg string) {
		p, err := parsePlaced(arg)
		if err != nil || p.x == nil {
			return
		}
		spelled := fmt.Sprintf("%s@%v,%v,%s", p.pattern, p.x, p.y, p.orientation)
		if p.generations != nil {
			spelled += fmt.Sprint(",+", p.generations)
		}
		again, err := parsePlaced(spelled)
		if err != nil || fmt.Sprint(again.pattern, again.x, again.y, again.orientation, again.generations) != fmt.Sprint(p.pattern, p.x, p.y, p.orientation, p.generations) {
			t.Errorf("%q, spelled out as %q, reads back as %v, %v", arg, spelled, again, err)
		}
	})
}
