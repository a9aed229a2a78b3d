package census

import (
	"github.com/life/life"
	"github.com/life/life/internal/access"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/objects/soup"
)

// Soup returns Catagolue's soup for a seed, under Life. The symmetry is one of
// [Symmetries], and the empty string means C1.
func Soup(seed, symmetry string) (*life.Universe, error) {
	s, err := soup.ParseSymmetry(symmetry)
	if err != nil {
		return nil, err
	}
	var b cells.Builder
	s.Sow([]byte(seed), func(x, y int, row uint64) { b.Or(int64(x), int64(y), row) })
	u := new(life.Universe)
	if err := access.SetCells(u, b.Tree()); err != nil {
		return nil, err
	}
	return u, nil
}
