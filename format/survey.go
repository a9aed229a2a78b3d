package format

import (
	"math/big"
	"math/bits"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
)

// A survey counts what a tree would hold if its sharing were undone. Counts may be infinite.
type survey struct {
	leaves float64
	rows   float64 // rows of leaves that have a live cell
	edges  float64 // changes between dead and alive along those rows, inside the leaves
	widest float64 // at least the leaves that lie side by side
}

// surveyOf takes time that follows the distinct nodes.
func surveyOf(t cells.Tree) survey {
	known := map[*cells.Node]survey{nil: {}}
	var visit func(n *cells.Node) survey
	visit = func(n *cells.Node) survey {
		s, ok := known[n]
		if ok {
			return s
		}
		if n.Level() == cells.LeafLevel {
			s = surveyBlock(n.Block())
		} else {
			var halves [2]float64
			for i, child := range n.Children() {
				c := visit(child)
				s.leaves, s.rows, s.edges = s.leaves+c.leaves, s.rows+c.rows, s.edges+c.edges
				halves[i/2] += c.widest
			}
			s.widest = max(halves[0], halves[1])
		}
		known[n] = s
		return s
	}
	return visit(t.Root())
}

func surveyBlock(b *cells.Block) survey {
	rows, edges := 0, 0
	for _, row := range b {
		if row != 0 {
			rows++
			edges += bits.OnesCount64((row ^ row<<1) &^ 1)
		}
	}
	return survey{leaves: 1, rows: float64(rows), edges: float64(edges), widest: 1}
}

// Solid lines and squares can have a short text and still be far too large to
// visit. These bounds keep a visit to seconds, and the list of a row of leaves small.
const (
	mostLeaves    = 1 << 27
	widestLeafRow = 1 << 21
)

// walkable returns an error if the leaves are too many to visit.
func (s survey) walkable() error {
	if s.leaves > mostLeaves || s.widest > widestLeafRow {
		return memory.Limitf("it is past the limit of 2^27 occupied squares of 64x64, or 2^21 in a row")
	}
	return nil
}

// withinExtent reports whether every value is at most maxExtent either way.
func withinExtent(values ...*big.Int) bool {
	for _, v := range values {
		if v.CmpAbs(big.NewInt(maxExtent)) > 0 {
			return false
		}
	}
	return true
}

func approximate(v *big.Int) float64 {
	f, _ := v.Float64()
	return f
}

// fromCorner returns the cells with (x, y) moved to (0, 0).
func fromCorner(t cells.Tree, x, y *big.Int) cells.Tree {
	return t.Shift(new(big.Int).Neg(x), new(big.Int).Neg(y))
}
