package identify

import (
	"fmt"
	"math/big"
	"testing"
)

func TestFactorise(t *testing.T) {
	for _, primes := range [][]int64{
		{}, {2}, {2, 3, 36571}, {4099}, {4099, 4111, 4127}, {3, 1000003, 1000033}, {5, 1000000007, 1<<61 - 1},
	} {
		for power := range int64(3) {
			n := big.NewInt(1)
			for i, p := range primes {
				if n.Mul(n, big.NewInt(p)); i == 0 {
					n.Exp(n, big.NewInt(1+power), nil)
				}
			}
			if got, err := factorise(t.Context(), n); err != nil || fmt.Sprint(got) != fmt.Sprint(primes) {
				t.Errorf("%v has the factors %v (%v), want %v", n, got, err, primes)
			}
		}
	}
}
