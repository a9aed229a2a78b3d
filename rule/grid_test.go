package rule_test

import (
	"strings"
	"testing"

	"github.com/life/life/rule"
)

// Each case draws a grid of lettered cells inside the border that Wrap gives it.
func TestWrap(t *testing.T) {
	for name, want := range map[string]string{
		"P4,3":    "...... .abcd. .efgh. .ijkl. ......",
		"T4,3":    "lijkli dabcda hefghe lijkli dabcda",
		"T4+1,3":  "klijkl dabcda hefghe lijkli abcdab",
		"T4,3+1":  "hijkla labcde defghi hijkla labcde",
		"K4*,3":   "ilkjil dabcda hefghe lijkli adcbad",
		"K4*+1,3": "lkjilk dabcda hefghe lijkli dcbadc",
		"K4,3*":   "dijkla labcdi hefghe dijkla labcdi",
		"K3,4*+1": "ljklj iabcg fdefd cghia ljklj iabcg",
		"C4,3":    "alkjid labcdi hefghe dijkla idcbal",
		"S3":      "aadgc aabcg bdefh cghii gcfii",
	} {
		g, err := rule.ParseGrid(name)
		if err != nil {
			t.Fatal(err)
		}
		width, height := g.Size()
		var got strings.Builder
		for row := int64(-1); row <= int64(height); row++ {
			for column := int64(-1); column <= int64(width); column++ {
				if c, r, ok := g.Wrap(column, row); ok {
					got.WriteByte(byte('a' + r*int64(width) + c))
				} else {
					got.WriteByte('.')
				}
			}
			got.WriteByte(' ')
		}
		if got.String() != want+" " {
			t.Errorf("%s:\n got %s\nwant %s", name, &got, want)
		}
	}
}

func TestWrapAlongAnInfiniteSide(t *testing.T) {
	g, err := rule.ParseGrid("T0,5")
	if c, r, ok := g.Wrap(-1<<40, -1); err != nil || !ok || c != -1<<40 || r != 4 {
		t.Errorf("got (%d, %d), %v, %v", c, r, ok, err)
	}
}

func TestInvalidGrids(t *testing.T) {
	for _, s := range strings.Fields(`X3,3 P T3, T-3,3 T2000000001,1 T3+1,3+1 T3*,3 K3*,3* K4*,4+1 K4+1,4 K0,3 C0,3 S0 S3,3
		P3+1,3 C3+1,3 T0,3+1 T3,3,3 T3x3 K4*1,4`) {
		if g, err := rule.ParseGrid(s); err == nil {
			t.Errorf("%s was read as %v", s, g)
		}
	}
}
