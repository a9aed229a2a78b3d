package player

import (
	"fmt"
	"math/big"
)

// A Speed is a rung on one ladder: first single generations come more and
// more often, and then the step doubles.
type Speed int

// The ends of the ladder, and where a player starts.
const (
	Slowest      Speed = 0
	DefaultSpeed Speed = 4
	Fastest            = fullRate + 4095
)

// rates holds the steps a second of the speeds up to fullRate.
var rates = [...]int{1, 2, 4, 8, 15, 30, 60}

const fullRate = Speed(len(rates) - 1)

// Rate returns the number of steps a second to aim for.
func (s Speed) Rate() int { return rates[min(s, fullRate)] }

// Step returns the number of generations in a step.
func (s Speed) Step() *big.Int {
	return new(big.Int).Lsh(big.NewInt(1), uint(max(s-fullRate, 0)))
}

// Leaps reports whether a step is more than one generation.
func (s Speed) Leaps() bool { return s > fullRate }

func (s Speed) String() string {
	switch doublings := int(s - fullRate); {
	case doublings <= 0:
		return fmt.Sprintf("%d gen/s", s.Rate())
	case doublings < 10:
		return fmt.Sprintf("step %d", 1<<doublings)
	default:
		return fmt.Sprintf("step 2^%d", doublings)
	}
}
