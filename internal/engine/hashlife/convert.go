package hashlife

import (
	"math/big"
	"math/bits"
	"runtime"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/work"
)

// Load replaces the cells, at a generation of the given parity. Results found so far are kept.
func (e *Engine) Load(t cells.Tree, parity int) error {
	defer runtime.KeepAlive(e)
	t = t.Trim()
	e.abandon()
	e.root, e.parity, e.spent, e.rate = 0, parity, 0, 0
	e.patternBytes = t.Size().Bytes
	hadResults := e.capacity() != amount{}
	if e.broken != nil || e.reindex(work.Stint{}) != nil || !e.load(t.Root()) {
		if e.Close(); !hadResults || !e.load(t.Root()) {
			e.Close()
			return e.account.Exhausted()
		}
	}
	e.level = t.Root().Level()
	x, y := t.Origin()
	e.x.Add(x, e.halfSide())
	e.y.Add(y, e.halfSide())
	return nil
}

func (e *Engine) halfSide() *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(e.level-1)) }

// load makes a tree the root, and reports whether there was room.
func (e *Engine) load(root *cells.Node) bool {
	loaded := map[*cells.Node]ref{nil: 0}
	for e.addWorkers(1); ; {
		if r, ok := e.workers[0].load(root, loaded); ok && e.fits(loadRoom) {
			e.root = r
			return true
		}
		if grown, err := e.grow(work.Stint{}, loadRoom); !grown || err != nil {
			return false
		}
	}
}

// loadRoom is what loading one node can take.
var loadRoom = amount{batch, batch}

// load returns the square with the cells of n, unless the table fills first.
func (w *worker) load(n *cells.Node, loaded map[*cells.Node]ref) (ref, bool) {
	r, ok := loaded[n]
	if ok {
		return r, true
	}
	var q quad
	if n.Level() > baseLevel {
		for i, child := range n.Children() {
			if q[i], ok = w.load(child, loaded); !ok {
				return 0, false
			}
		}
	}
	if !w.fits(loadRoom) {
		return 0, false
	}
	for i := 0; i < len(q) && n.Level() == baseLevel; i++ {
		patch, rows, shift := &w.scratch[0], n.Block()[i/2*kernel.PatchSide:], i%2*kernel.PatchSide
		for y := range patch {
			patch[y] = uint64(uint32(rows[y]>>shift)) | rows[y+len(patch)]>>shift<<kernel.PatchSide
		}
		q[i] = w.internPatch(patch)
	}
	r = w.join(q)
	loaded[n] = r
	return r, true
}

// fold works out a value for each distinct square under the root, from the patches up.
func fold[T any](e *Engine, base func(*quad) T, join func([4]T) T) T {
	defer runtime.KeepAlive(e)
	values := map[ref]T{}
	var visit func(r ref, level int) T
	visit = func(r ref, level int) (value T) {
		if r == 0 {
			return value
		}
		value, ok := values[r]
		if ok {
			return value
		}
		if q := &e.node(r).quad; level == baseLevel {
			value = base(q)
		} else {
			level--
			value = join([4]T{visit(q[0], level), visit(q[1], level), visit(q[2], level), visit(q[3], level)})
		}
		values[r] = value
		return value
	}
	return visit(e.root, e.level)
}

// Snapshot returns the cells, with all their sharing.
func (e *Engine) Snapshot() cells.Tree {
	root := fold(e, func(q *quad) *cells.Node {
		s := e.workers[0].stepper
		s.Spread(e.patch(q[0]), e.patch(q[1]), e.patch(q[2]), e.patch(q[3]))
		return cells.NewLeaf(new(cells.Block(s.In[:cells.LeafSide])))
	}, func(c [4]*cells.Node) *cells.Node { return cells.Join(c[0], c[1], c[2], c[3]) })
	t := cells.NewTree(root, new(big.Int).Sub(&e.x, e.halfSide()), new(big.Int).Sub(&e.y, e.halfSide()))
	if e.torus != nil {
		t = t.Crop(e.torus.box())
	}
	return t.Trim()
}

// tally is small + large. Most squares never need the second.
type tally struct {
	small uint64
	large *big.Int
}

// Population returns the number of live cells.
func (e *Engine) Population() *big.Int {
	if e.torus != nil {
		return e.Snapshot().Population()
	}
	total := func(parts ...tally) *big.Int {
		sum := new(big.Int)
		for _, part := range parts {
			if sum.Add(sum, new(big.Int).SetUint64(part.small)); part.large != nil {
				sum.Add(sum, part.large)
			}
		}
		return sum
	}
	return total(fold(e, func(q *quad) (t tally) {
		for _, patch := range q {
			for _, word := range e.patch(patch) {
				t.small += uint64(bits.OnesCount64(word))
			}
		}
		return t
	}, func(parts [4]tally) (t tally) {
		for _, part := range parts {
			if part.large != nil || part.small >= 1<<62 {
				return tally{large: total(parts[:]...)}
			}
			t.small += part.small
		}
		return t
	}))
}
