package hashlife

import "github.com/life/life/internal/cells"

// frame returns the smallest square around the same centre whose middle
// is sure to hold the pattern after 2^jump generations, and its level.
func (w *worker) frame(root ref, level, jump int) (ref, int) {
	least := max(jump+2, cells.LeafLevel+1)
	for level < least {
		root, level = w.surround(root), level+1
	}
	for level > least && w.centred(root) {
		inner := w.join(w.inner(&w.node(root).quad))
		if !w.centred(inner) {
			break
		}
		root, level = inner, level-1
	}
	if !w.centred(root) {
		root, level = w.surround(root), level+1
	}
	return w.surround(root), level + 1
}

// surround returns the square with r in its middle.
func (w *worker) surround(r ref) ref {
	q := w.node(r).quad
	return w.join(quad{w.join(quad{3: q[0]}), w.join(quad{2: q[1]}), w.join(quad{1: q[2]}), w.join(quad{0: q[3]})})
}

// centred reports whether all live cells of a square are in its middle.
func (w *worker) centred(r ref) bool {
	for i, child := range w.node(r).quad {
		q := w.node(child).quad
		if q[3-i] = 0; !q.empty() {
			return false
		}
	}
	return true
}

// inner returns the middle four grandchildren of a square.
func (w *worker) inner(q *quad) quad {
	return quad{w.node(q[0]).quad[3], w.node(q[1]).quad[2], w.node(q[2]).quad[1], w.node(q[3]).quad[0]}
}

// frameRoom is the most that frame can add to the table.
func frameRoom(level, jump int) amount {
	return amount{nodes: 5*(max(level-jump, jump-level)+8) + batch}
}
