package reference

import "github.com/life/life/internal/cells"

// SetOf returns the live cells of a tree.
func SetOf(t cells.Tree) Set {
	live := Set{}
	for p := range t.Points(cells.Everywhere) {
		live[p] = struct{}{}
	}
	return live
}

// TreeOf is the reverse of SetOf.
func TreeOf(live Set) cells.Tree {
	var b cells.Builder
	for p := range live {
		b.Or(int64(p.X), int64(p.Y), 1)
	}
	return b.Tree()
}
