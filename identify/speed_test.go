package identify

import (
	"math/big"
	"testing"
)

func TestSpeedNotation(t *testing.T) {
	for want, c := range map[string][3]int64{
		"2c/5 orthogonal": {0, -2, 5},
		"c/12 diagonal":   {-8, 8, 96},
		"(2,1)c/6":        {-1, -2, 6},
		"(23,5)c/79":      {46, 10, 158},
		"c diagonal":      {2, 2, 2},
		"":                {0, 0, 3},
	} {
		if got := speed(big.NewInt(c[0]), big.NewInt(c[1]), big.NewInt(c[2])); got != want {
			t.Errorf("%v is %q, want %q", c, got, want)
		}
	}
}
