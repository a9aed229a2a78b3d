// Package enginetest has what the tests of several engines share.
package enginetest

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/check/reference"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/rule"
)

// Glider heads south-east. It is a picture for [reference.Drawn].
const Glider = ".o/..o/ooo"

// Compile returns a rule, and the same made ready for the fastest kernel.
func Compile(t testing.TB, name string) (rule.Rule, *kernel.Rule) {
	t.Helper()
	r, err := rule.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	k, err := kernel.Chosen()
	if err != nil {
		t.Fatal(err)
	}
	return r, k.Compile(r)
}

// Soup returns a random rectangle with two cells in five alive, placed as a grid of that size is.
func Soup(random *rand.Rand, width, height int) reference.Set {
	live := reference.Set{}
	for i := range width * height {
		if random.IntN(5) < 2 {
			live[image.Pt(i%width-width/2, i/width-height/2)] = struct{}{}
		}
	}
	return live
}
