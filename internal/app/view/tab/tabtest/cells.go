// Package tabtest holds what the tests of a tab and of its server share.
package tabtest

import (
	"image"
	"maps"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/check/reference"
	"github.com/life/life/rule"
)

// Patience is how long a test waits for what must happen. It only keeps a failure from hanging.
const Patience = 60 * time.Second

// A CellSet holds live cells.
type CellSet = map[image.Point]struct{}

// Picture returns the cells marked O, with the first row's first character at (x, y).
func Picture(x, y int, rows ...string) CellSet {
	set := CellSet{}
	for dy, row := range rows {
		for dx, mark := range row {
			if mark == 'O' {
				set[image.Pt(x+dx, y+dy)] = struct{}{}
			}
		}
	}
	return set
}

// CellsOf returns the cells within 2^20 of the origin.
func CellsOf(u *life.Universe) CellSet {
	set := CellSet{}
	for p := range u.Cells(image.Rect(-1<<20, -1<<20, 1<<20, 1<<20)) {
		set[p] = struct{}{}
	}
	return set
}

// MustRead reads a pattern.
func MustRead(t testing.TB, text string) *format.Pattern {
	t.Helper()
	p, err := format.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// GliderRLE is Glider(0) as a file.
const GliderRLE = "#CXRLE Pos=0,0\n#N glider\nx = 3, y = 3\nbo$2bo$3o!"

// Glider returns a generation of the glider, from the slow reference.
func Glider(generation int) CellSet {
	return reference.Advance(rule.Rule{}, Picture(0, 0, ".O.", "..O", "OOO"), 0, generation)
}

// AtOrigin moves the corner of the cells' box to (0, 0).
func AtOrigin(set CellSet) CellSet {
	corner := image.Pt(math.MaxInt, math.MaxInt)
	for p := range set {
		corner = image.Pt(min(corner.X, p.X), min(corner.Y, p.Y))
	}
	moved := CellSet{}
	for p := range set {
		moved[p.Sub(corner)] = struct{}{}
	}
	return moved
}

// Union returns the cells that are in any of the sets.
func Union(sets ...CellSet) CellSet {
	all := CellSet{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}
