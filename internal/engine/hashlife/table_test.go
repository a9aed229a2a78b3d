package hashlife

import (
	"image"
	"maps"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/check/enginetest"
	"github.com/life/life/internal/check/reference"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/work"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// checkTable checks, between steps, that equal squares are one item, that each can be found, and that no task is left over.
func checkTable(t *testing.T, e *Engine) {
	t.Helper()
	w := e.workers[0]
	w.shared = false
	for i := 1; i < e.nodes.used(); i++ {
		if n := e.node(ref(i)); !n.empty() && (w.join(n.quad) != ref(i) || n.state != unknown && n.state < known) {
			t.Fatalf("node %d is not the one that its children find, or is still waited for", i)
		}
	}
	for i := 1; i < e.patches.used(); i++ {
		if r := ref(i) | patchFlag; *e.patch(r) != (kernel.Patch{}) && w.internPatch(e.patch(r)) != r {
			t.Fatalf("patch %d is not the one that its cells find", i)
		}
	}
	if free := len(e.free.ids); free != len(e.tasks.Items)-1 {
		t.Fatalf("%d tasks of %d are free", free, len(e.tasks.Items)-1)
	}
}

// cellsOf returns the cells of a square, from its corner, and its level.
func cellsOf(e *Engine, r ref) (reference.Set, int) {
	live, level := reference.Set{}, bitPatchLevel
	if r&patchFlag != 0 {
		for i := range kernel.PatchSide * kernel.PatchSide {
			if x, y := i%32, i/32; e.patch(r)[y%16]>>(x+y/16*32)&1 != 0 {
				live[image.Pt(x, y)] = struct{}{}
			}
		}
		return live, level
	}
	for i, child := range e.node(r).quad {
		if child != 0 {
			var part reference.Set
			part, level = cellsOf(e, child)
			for p := range part {
				live[p.Add(image.Pt(i&1, i>>1).Mul(1<<level))] = struct{}{}
			}
		}
	}
	return live, level + 1
}

// checkResults compares some of the remembered results with the definition.
func checkResults(t *testing.T, e *Engine, random *rand.Rand) {
	t.Helper()
	checked := 0
	for _, i := range random.Perm(e.nodes.used()) {
		n := e.node(ref(i))
		if n.empty() || n.state < known || n.quad[1] == shortStep {
			continue
		}
		live, level := cellsOf(e, ref(i))
		if level > cells.LeafLevel+1 {
			continue
		}
		quarter, want := 1<<(level-2), reference.Set{}
		for p := range reference.Advance(rule.Rule{}, live, 0, quarter) {
			if p = p.Sub(image.Pt(quarter, quarter)); p.In(image.Rect(0, 0, 2*quarter, 2*quarter)) {
				want[p] = struct{}{}
			}
		}
		if got, _ := cellsOf(e, ref(n.state-known)); !maps.Equal(got, want) {
			t.Fatalf("node %d remembers the wrong result", i)
		}
		if checked++; checked == 10 {
			return
		}
	}
	t.Fatalf("only %d results to check", checked)
}

func TestTableStaysSoundAsItGrowsAndIsCollected(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	_, life := enginetest.Compile(t, "B3/S23")
	for _, c := range []struct {
		threads   int
		bytes     int64
		collected bool
	}{{1, 1 << 30, false}, {4, 1 << 30, false}, {1, 700 << 10, true}} {
		budget := memory.NewBudget(c.bytes)
		e, shrank := New(life, rule.Grid{}, budget.Open(nil)), false
		if err := e.Load(cells.PlanesOf(reference.TreeOf(enginetest.Soup(random, 150, 150))), 0); err != nil {
			t.Fatal(err)
		}
		for range 6 {
			before := e.used()
			if err := e.Advance(work.Stint{Threads: c.threads}, big.NewInt(256)); err != nil {
				t.Fatal(err)
			}
			shrank = shrank || e.used().patches < before.patches
			checkTable(t, e)
			if held := c.bytes - budget.Open(nil).Available(); held != e.Bytes() {
				t.Fatalf("the account holds %d bytes, for a table of %d", held, e.Bytes())
			}
		}
		if checkResults(t, e, random); shrank != c.collected {
			t.Errorf("in %d bytes, collected is %v", c.bytes, shrank)
		}
		e.Close()
	}
}
