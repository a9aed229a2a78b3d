// Package plot graphs population against generation.
//
// It lays out its own axes rather than use a plotting library, because values
// here outgrow a float64, and because such a library's start-up would be paid
// by every run of the command.
package plot

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/life/life"
)

// A Point is the exact population at one generation.
type Point struct{ Generation, Population *big.Int }

// sampleBits returns the log of about how many points to take over n
// generations. Past 2^64 each point is dear, as the quadtree is so deep.
func sampleBits(n *big.Int) int {
	if n.BitLen() > 64 {
		return 7
	}
	return 11
}

// Sample advances u by n generations, and returns points from both ends and
// between them: every generation of a short run, and up to a few thousand of a
// long one, spread evenly over a linear or a logarithmic axis.
func Sample(ctx context.Context, u *life.Universe, n *big.Int, logX bool) ([]Point, error) {
	points := []Point{{u.Generation(), u.Population()}}
	// Steps are powers of two, which HashLife takes in one go.
	evenLevel := max(n.BitLen()-sampleBits(n)-1, 0)
	bitsPerOctave := max(sampleBits(n)-bits.Len(uint(n.BitLen())), 0)
	skippedOctaves := n.BitLen() >> (sampleBits(n) + 1)
	for done := new(big.Int); done.Cmp(n) < 0; {
		level := evenLevel
		if logX {
			level = max(done.BitLen()-1-bitsPerOctave+skippedOctaves, 0)
		}
		step := new(big.Int).Lsh(big.NewInt(1), uint(level))
		if rest := new(big.Int).Sub(n, done); rest.Cmp(step) < 0 {
			step = rest
		}
		if err := u.AdvanceBig(ctx, step); err != nil {
			return nil, err
		}
		done.Add(done, step)
		points = append(points, Point{u.Generation(), u.Population()})
	}
	return points, nil
}
