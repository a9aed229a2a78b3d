package ash

import (
	_ "embed"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/life/life/internal/objects/apgcode"
	"github.com/life/life/rule"
)

// nameTable has a line for each well-known object of Life: its apgcode, a space and its name.
//
//go:embed names.txt
var nameTable string

// CommonNames yields the apgcode and the name of each well-known object of Life.
func CommonNames() iter.Seq2[string, string] {
	return func(yield func(code, name string) bool) {
		for line := range strings.Lines(nameTable) {
			if code, name, _ := strings.Cut(strings.TrimSpace(line), " "); !yield(code, name) {
				return
			}
		}
	}
}

var commonNames = sync.OnceValue(func() map[string]string { return maps.Collect(CommonNames()) })

var lifePhysics = sync.OnceValue(func() *Physics { return NewPhysics(rule.Rule{}) })

// CommonName returns what people call an object, or "". The names are Life's,
// and hold under another rule if the object goes through the same phases there.
func (p *Physics) CommonName(code string) string {
	name := commonNames()[code]
	if name == "" || p.life {
		return name
	}
	cells, err := apgcode.Decode(code)
	if err != nil { // A name of growth tells nothing of the cells.
		return ""
	}
	inLife, _ := lifePhysics().Recur(NewShape(cells), math.MaxInt, math.MaxInt)
	here, _ := p.Recur(inLife.Phases[0], len(inLife.Phases), math.MaxInt)
	if here.Shift != inLife.Shift || !slices.EqualFunc(here.Phases, inLife.Phases, slices.Equal) {
		return ""
	}
	return name
}
