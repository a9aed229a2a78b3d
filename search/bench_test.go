package search

import (
	"context"
	"errors"
	"image"
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/life/life"
	"github.com/life/life/internal/check/testenv"
	"github.com/life/life/internal/sat"
)

// agedSoup returns a square board that was half alive, at random, three generations ago.
func agedSoup(t testing.TB, side int, seed uint64) *life.Universe {
	random := rand.New(rand.NewPCG(seed, 0))
	board := make([][]int, side)
	for y := range board {
		for range side {
			board[y] = append(board[y], random.IntN(2))
		}
	}
	u, err := life.FromBoard(board)
	if err := errors.Join(err, u.Advance(t.Context(), 3)); err != nil {
		t.Fatal(err)
	}
	return u
}

// plainFormula asks for a board's predecessor under Life in the usual way, with 190 clauses a cell.
// It has the benefit of dropping the cells that are known.
func plainFormula(u *life.Universe) *sat.Formula {
	f := new(sat.Formula)
	window, _ := u.Extent().Rect()
	before := newLayer(window, func(image.Point) sat.Lit { return f.Variable() })
	for p := range points(window) {
		cell, next := before.at(p), sat.True.Is(u.Alive(p.X, p.Y))
		for subset := range uint(256) {
			var oneInIsDead, oneInIsAlive, oneOutIsAlive []sat.Lit
			for i, place := range []int{0, 1, 2, 3, 5, 6, 7, 8} {
				if neighbour := before.at(p.Add(image.Pt(place%3-1, place/3-1))); subset>>i&1 == 1 {
					oneInIsDead, oneInIsAlive = append(oneInIsDead, -neighbour), append(oneInIsAlive, neighbour)
				} else {
					oneOutIsAlive = append(oneOutIsAlive, neighbour)
				}
			}
			switch bits.OnesCount(subset) {
			case 2: // 28 clauses each: with exactly two neighbours a live cell lives, and with at most two a dead one stays dead.
				f.Add(append(append(oneInIsDead, oneOutIsAlive...), -cell, next)...)
				f.Add(append(oneOutIsAlive, cell, -next)...)
			case 3: // 56: with exactly three it is alive.
				f.Add(append(append(oneInIsDead, oneOutIsAlive...), next)...)
			case 4: // 70: with four or more it is dead.
				f.Add(append(oneInIsDead, -next)...)
			case 7: // 8: and so it is with at most one.
				f.Add(append(oneInIsAlive, -next)...)
			}
		}
	}
	return f
}

// BenchmarkAgainstPlain takes twenty soups of 25x25 back a generation on one core, and reports geometric means.
// Ours is the whole of Predecessor. For the plain encoding only the solving is timed.
func BenchmarkAgainstPlain(b *testing.B) {
	const (
		soups    = 20
		patience = 5 * time.Second // A soup that takes longer counts as taking this long.
	)
	for _, name := range []string{BuiltIn, "cadical"} {
		b.Run(name, func(b *testing.B) {
			if name != BuiltIn {
				testenv.Need(b, name)
			}
			solver, _ := sat.New(name)
			logSeconds, unfinished := map[string]float64{}, map[string]float64{"plain": 0, "ours": 0}
			measure := func(encoding string, solve func(context.Context) (found bool, err error)) {
				ctx, stop := context.WithTimeout(b.Context(), patience)
				defer stop()
				start := time.Now()
				if found, err := solve(ctx); errors.Is(err, context.DeadlineExceeded) {
					unfinished[encoding]++
				} else if !found {
					b.Fatalf("%s found no predecessor: %v", encoding, err)
				}
				logSeconds[encoding] += math.Log(time.Since(start).Seconds()) / soups
			}
			for seed := range uint64(soups) {
				u := agedSoup(b, 25, seed)
				plain := plainFormula(u)
				measure("plain", func(ctx context.Context) (bool, error) {
					m, err := solver.Solve(ctx, plain)
					return m != nil, err
				})
				measure("ours", func(ctx context.Context) (bool, error) {
					found, err := Predecessor(ctx, u, Past{}, Options{Solver: name, Threads: 1})
					return found != nil, err
				})
			}
			for encoding, mean := range logSeconds {
				b.ReportMetric(1000*math.Exp(mean), encoding+"-ms")
				b.ReportMetric(unfinished[encoding], encoding+"-unfinished")
			}
			b.ReportMetric(math.Exp(logSeconds["plain"]-logSeconds["ours"]), "times-faster")
		})
	}
}
