package hashlife

import (
	"math/big"
	"runtime"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/kernel"
	"github.com/life/life/internal/engine/work"
)

// Load replaces the cells, at a generation of the given parity. Results found so far are kept.
func (e *Engine) Load(p cells.Planes, parity int) error {
	defer runtime.KeepAlive(e)
	p = p.Map(cells.Tree.Trim)
	e.abandon()
	e.root, e.parity, e.spent, e.rate = 0, parity, 0, 0
	e.patternBytes = p.Bytes()
	hadResults := e.capacity() != amount{}
	if e.broken != nil || e.reindex(work.Stint{}) != nil || !e.load(p.Roots()) {
		if e.Close(); !hadResults || !e.load(p.Roots()) {
			e.Close()
			return e.account.Exhausted()
		}
	}
	e.level = p.Roots().Level()
	x, y := p.Origin()
	e.x.Add(x, e.halfSide())
	e.y.Add(y, e.halfSide())
	return nil
}

func (e *Engine) halfSide() *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(e.level-1)) }

// load makes a square the root, and reports whether there was room.
func (e *Engine) load(root cells.Stack) bool {
	if e.addWorkers(1); e.table != nil {
		return loadRoot(e, root, e.workers[0].loadStates)
	}
	return loadRoot(e, root[0], e.workers[0].loadBits)
}

// square is a part of a tree, or of several planes. Its zero value is empty.
type square[S any] interface {
	comparable
	Level() int
	Children() [4]S
}

func loadRoot[S square[S]](e *Engine, root S, loadLeaf func(S) ref) bool {
	var empty S
	loaded, room := map[S]ref{empty: 0}, e.loadRoom(1)
	// load returns the square with the cells of s, unless the table fills first.
	var load func(s S) (ref, bool)
	load = func(s S) (ref, bool) {
		r, ok := loaded[s]
		if ok {
			return r, true
		}
		var q quad
		for i, child := range s.Children() {
			if child != empty {
				if q[i], ok = load(child); !ok {
					return 0, false
				}
			}
		}
		switch {
		case !e.fits(room):
			return 0, false
		case s.Level() == cells.LeafLevel:
			r = loadLeaf(s)
		default:
			r = e.workers[0].join(q)
		}
		loaded[s] = r
		return r, true
	}
	for {
		if r, ok := load(root); ok && e.fits(room) {
			e.root = r
			return true
		}
		if grown, err := e.grow(work.Stint{}, room); !grown || err != nil {
			return false
		}
	}
}

// loadRoom returns the most that loading so many leaves can take.
func (e *Engine) loadRoom(leaves int) amount {
	patches := leaves << (2 * (cells.LeafLevel - e.patchLevel()))
	return amount{patches/3 + batch, patches + batch}
}

// fold works out a value for each distinct square under the root, from those of the lowest level up.
func fold[T any](e *Engine, lowest int, base func(ref) T, join func([4]T) T) T {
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
		if q := &e.node(r).quad; level == lowest {
			value = base(r)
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
func (e *Engine) Snapshot() cells.Planes {
	var roots cells.Stack
	if e.table != nil {
		roots = e.snapshotStates()
	} else {
		roots[0] = e.snapshotBits()
	}
	return cells.NewPlanes(roots, new(big.Int).Sub(&e.x, e.halfSide()), new(big.Int).Sub(&e.y, e.halfSide())).Map(func(t cells.Tree) cells.Tree {
		if e.torus != nil {
			t = t.Crop(e.torus.box())
		}
		return t.Trim()
	})
}

// tally is small + large. Most squares never need the second.
type tally struct {
	small uint64
	large *big.Int
}

// Population returns the number of cells that are not in state 0.
func (e *Engine) Population() *big.Int {
	if e.torus != nil {
		return e.Snapshot().Occupied().Population()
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
	count := bitPopulation
	if e.table != nil {
		count = func(p *kernel.Patch) uint64 { return bytesOf(p).population() }
	}
	return total(fold(e, e.baseLevel, func(r ref) (t tally) {
		for _, patch := range e.node(r).quad {
			t.small += count(e.patch(patch))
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
