package identify

import (
	"context"
	"math/big"
	"slices"
)

// factorise returns the distinct prime factors of n in ascending order. A product of
// primes that all have more than about 12 digits may be among them unbroken.
func factorise(ctx context.Context, n *big.Int) (factors []*big.Int, err error) {
	const trialLimit = 1 << 12
	rest, quotient, remainder := new(big.Int).Set(n), new(big.Int), new(big.Int)
	divideOut := func(factor *big.Int) (divides bool) {
		for quotient.QuoRem(rest, factor, remainder); remainder.Sign() == 0; quotient.QuoRem(rest, factor, remainder) {
			rest.Set(quotient)
			divides = true
		}
		return divides
	}
	for d := int64(2); d < trialLimit && clamp(rest) > 1; d++ {
		if factor := big.NewInt(d); divideOut(factor) {
			factors = append(factors, factor)
		}
	}
	for clamp(rest) > 1 {
		factor := new(big.Int).Set(rest)
		for !isPrime(factor) {
			smaller := divisorOf(ctx, factor)
			if smaller == nil {
				break
			}
			factor = smaller
		}
		divideOut(factor)
		factors = append(factors, factor)
	}
	slices.SortFunc(factors, (*big.Int).Cmp)
	return factors, ctx.Err()
}

// isPrime is exact below 2^64, and no number is known on which it errs.
func isPrime(n *big.Int) bool { return n.ProbablyPrime(0) }

// divisorOf looks for a proper divisor of a composite number by Pollard's rho method, and
// returns nil if a second or so does not find one. The walk x -> x²+c falls into a loop modulo
// a prime p after about √p steps, and two of its points then differ by a multiple of p.
func divisorOf(ctx context.Context, n *big.Int) *big.Int {
	steps := 1 << 21 / (1 + n.BitLen()/128)
	x, anchor, gap, spare, divisor := new(big.Int), new(big.Int), new(big.Int), new(big.Int), new(big.Int)
	for c := big.NewInt(1); steps > 0; c = plus(c, 1) {
		x.SetInt64(2)
		divisor.SetInt64(1)
		for i := 1; clamp(divisor) == 1; i, steps = i+1, steps-1 {
			if steps == 0 || ctx.Err() != nil {
				return nil
			}
			if i&(i-1) == 0 {
				anchor.Set(x)
			}
			spare.QuoRem(gap.Add(gap.Mul(x, x), c), n, x)
			divisor.GCD(nil, nil, gap.Sub(x, anchor), n)
		}
		if divisor.Cmp(n) != 0 {
			return divisor
		}
	}
	return nil
}
