package hashlife

import (
	"math/bits"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/kernel"
)

// Under a rule of two states a patch has a bit for each cell, and four patches are a leaf.
const bitPatchLevel = cells.LeafLevel - 1

// loadBits returns the square with the cells of a leaf.
func (w *worker) loadBits(leaf *cells.Node) ref {
	var q quad
	for i := range q {
		patch, rows, shift := &w.scratch[0], leaf.Block()[i/2*kernel.PatchSide:], i%2*kernel.PatchSide
		for y := range patch {
			patch[y] = uint64(uint32(rows[y]>>shift)) | rows[y+len(patch)]>>shift<<kernel.PatchSide
		}
		q[i] = w.internPatch(patch)
	}
	return w.join(q)
}

// snapshotBits returns the root as a tree.
func (e *Engine) snapshotBits() *cells.Node {
	return fold(e, cells.LeafLevel, func(r ref) *cells.Node {
		s, q := e.workers[0].stepper, &e.node(r).quad
		s.Spread(e.patch(q[0]), e.patch(q[1]), e.patch(q[2]), e.patch(q[3]))
		return cells.NewLeaf(new(cells.Block(s.In[:cells.LeafSide])))
	}, func(c [4]*cells.Node) *cells.Node { return cells.Join(c[0], c[1], c[2], c[3]) })
}

func bitPopulation(p *kernel.Patch) (count uint64) {
	for _, word := range p {
		count += uint64(bits.OnesCount64(word))
	}
	return count
}
