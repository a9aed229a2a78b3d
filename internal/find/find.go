// Package find looks for a needle in a tree, without expanding it.
//
// A shape may lie across the edge of a node, so the unit of search is a quad: a node, and its
// neighbours to the east, south and south-east. A quad answers for the shapes whose first cell
// lies in a square the size of the node, set in far enough that each of them is wholly inside the quad.
//
//	+-------+-------+
//	| +-----|-+     |
//	| |     | |     |    the square of first cells
//	+-|-----+-|-----+
//	| +-----|-+     |
//	|       |       |
//	+-------+-------+
//
// Those squares tile the plane, so each match is found once. A quad's square is those of four
// quads a level down, and its answer is theirs joined. The four nodes alone decide the answer, so
// each distinct quad is searched once, and the answers form a tree with as much sharing as the pattern has.
package find

import (
	"context"
	"image"
	"math/bits"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
)

// A quad is four nodes of one level: nw, ne, sw, se.
type quad [4]*cells.Node

// quadBytes is a quad's entry in the map, with the room to grow, and its share of the answers.
const quadBytes = 160

// stepsPerCheck is how many quads and leaves are visited between looks at the clock and the memory.
const stepsPerCheck = 64

type search struct {
	ctx    context.Context
	limit  int64
	shapes []*shape

	base   int             // the level at which cells are looked at
	firsts image.Rectangle // the square of first cells, in a quad of that level
	known  map[quad]*answer

	steps int
	bytes int64 // of the shapes and the hits
	err   error
}

// A Query says what to look for, and where.
type Query struct {
	Phases []Phase
	Turn   bool // take each phase in all eight orientations
	Torus  Torus
	Limit  int64 // the most bytes to use
}

// A Phase is a needle that has passed [CheckNeedle], some generations on.
type Phase struct {
	Cells      cells.Tree
	Generation int
}

// Search finds the places in t where a needle stands.
func Search(ctx context.Context, t cells.Tree, query Query) (Result, error) {
	s := search{ctx: ctx, limit: query.Limit, known: map[quad]*answer{}}
	s.addShapes(query)
	var reach image.Rectangle // of any shape from its first cell, dead cells included
	for _, shape := range s.shapes {
		reach = reach.Union(shape.box.Inset(-1))
	}
	s.base = max(cells.LeafLevel, bits.Len(uint(max(reach.Dx(), reach.Dy()))))
	s.firsts = image.Rect(0, 0, 1<<s.base, 1<<s.base).Sub(reach.Min)
	t = query.Torus.unroll(t, reach.Size())

	// The pattern goes in the south-east quarter of a larger square, since first cells are set in from the corner.
	level := max(t.Root().Level(), s.base) + 1
	x, y := t.Origin()
	corner := place{plus(x, -1, level-1), plus(y, -1, level-1)}
	root := s.visit(quad{t.Window(corner[0], corner[1], level)}, level)
	for axis, side := range query.Torus {
		if side > 0 {
			root = s.keepOnSide(root, corner, level, axis, side)
		}
	}
	return Result{root, corner, level, s.shapes}, s.err
}

func (s *search) visit(q quad, level int) *answer {
	if q == (quad{}) {
		return nil
	}
	a, ok := s.known[q]
	if ok || !s.step() {
		return a
	}
	if level == s.base {
		a = newAnswer(s.scanQuarters(nil, &q, q, image.Point{}, level))
	} else {
		nw, ne, sw, se := q[0].Children(), q[1].Children(), q[2].Children(), q[3].Children()
		a = joinAnswers([4]*answer{
			s.visit(nw, level-1),
			s.visit(quad{nw[1], ne[0], nw[3], ne[2]}, level-1),
			s.visit(quad{nw[2], nw[3], sw[0], sw[1]}, level-1),
			s.visit(quad{nw[3], ne[2], sw[1], se[0]}, level-1),
		})
	}
	s.known[q] = a
	return a
}

// check reports whether the search may go on.
func (s *search) check() bool {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err == nil && int64(len(s.known))*quadBytes+s.bytes > s.limit {
		s.err = memory.Exhausted(s.limit)
	}
	return s.err == nil
}

// step is check for work that comes in small pieces.
func (s *search) step() bool {
	s.steps++
	return s.err == nil && (s.steps%stepsPerCheck != 0 || s.check())
}

// scanQuarters adds the hits whose first cells lie in a square of q: four nodes of a level, with their corner at a place.
func (s *search) scanQuarters(hits []hit, q *quad, quarters [4]*cells.Node, at image.Point, level int) []hit {
	for i, n := range quarters {
		if n == nil {
			continue
		}
		corner := at.Add(image.Pt(i&1<<level, i>>1<<level))
		part := image.Rect(0, 0, 1<<level, 1<<level).Intersect(s.firsts.Sub(corner))
		switch {
		case part.Empty():
		case level > cells.LeafLevel:
			hits = s.scanQuarters(hits, q, n.Children(), corner, level-1)
		case s.step():
			hits = s.scanLeaf(hits, q, n.Block(), corner, part)
		}
	}
	return hits
}

// scanLeaf adds the hits whose first cells lie in a part of a leaf of q.
func (s *search) scanLeaf(hits []hit, q *quad, leaf *cells.Block, corner image.Point, part image.Rectangle) []hit {
	columns := (uint64(1)<<part.Dx() - 1) << part.Min.X
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row, above := leaf[y], uint64(0)
		if row&columns == 0 {
			continue
		}
		if y > 0 {
			above = leaf[y-1]
		}
		// A first cell has no live neighbour before it, in its own row or the one above.
		for firsts := row & columns &^ (row<<1 | above<<1 | above | above>>1); firsts != 0; firsts &= firsts - 1 {
			hits = s.try(hits, q, corner.Add(image.Pt(bits.TrailingZeros64(firsts), y)))
		}
	}
	return hits
}

// try adds a hit for each shape that stands in q with its first cell at a place.
func (s *search) try(hits []hit, q *quad, first image.Point) []hit {
	var glance uint64
	for y := range patch.Dy() {
		glance |= uint64(uint16(s.word(q, first.Add(image.Pt(patch.Min.X, y))))) << (y * patch.Dx())
	}
	for i, shape := range s.shapes {
		if shape.glance.passes(glance) && s.stands(q, shape, first) {
			corner := first.Add(shape.box.Min)
			hits = append(hits, hit{[2]int32{int32(corner.X), int32(corner.Y)}, int32(i)})
			s.bytes += hitBytes
		}
	}
	return hits
}

func (s *search) stands(q *quad, shape *shape, first image.Point) bool {
	for _, w := range shape.words {
		if !w.passes(s.word(q, first.Add(w.at))) {
			return false
		}
	}
	return true
}

// word returns 64 cells of q, from a place rightward. Cells outside q are dead.
func (s *search) word(q *quad, p image.Point) uint64 {
	shift := uint(p.X) % cells.LeafSide
	return s.leafRow(q, p.X, p.Y)>>shift | s.leafRow(q, p.X+cells.LeafSide, p.Y)<<(cells.LeafSide-shift)
}

// leafRow returns the row of a leaf of q that holds the cell (x, y).
func (s *search) leafRow(q *quad, x, y int) uint64 {
	level := uint(s.base) % 32
	if uint(x|y)>>level > 1 {
		return 0
	}
	n := q[(x>>level|y>>level<<1)&3]
	for ; level > cells.LeafLevel; level-- {
		n = n.Children()[x>>(level-1)&1|y>>(level-1)&1<<1]
	}
	return n.Block()[y&(cells.LeafSide-1)]
}
