package ash

import (
	"context"
	"image"
	"iter"
	"slices"
)

// A pattern that has not settled has no one right envelope. Over many generations a
// glider joins the block that it will hit, and over few a shuttle loses the blocks
// that it needs. So Apart starts with a long envelope, and keeps each cluster that
// recurs alone. It cuts each of the others by an envelope a quarter as long, and so
// on down to the cells as they stand.

// looseSpan is the envelope by which the cells that do not recur are grouped. It is
// long enough for the two queen bees of a Gosper gun to meet.
const looseSpan = 32

// Apart cuts any pattern, at a generation of the given parity, into the objects that
// recur alone within maxPeriod generations, and groups of the cells that are left.
// The objects may be about to collide.
func (c *Cutter) Apart(ctx context.Context, s Shape, parity, maxPeriod int) (objects []Placed, loose []Shape, err error) {
	// Objects are named on a dead background, so they may have to be found a generation on, and run back.
	ahead, later := parity%c.stride, s
	if ahead > 0 {
		later = c.Step(s, parity)
	}
	a := parting{Cutter: c, maxPeriod: maxPeriod}
	settled, err := a.takeIfSettled(ctx, later)
	if err == nil && !settled {
		err = a.divide(ctx, later, max(looseSpan, maxPeriod))
	}
	if err != nil {
		return nil, nil, err
	}
	for _, piece := range a.pieces {
		objects = slices.AppendSeq(objects, piece.Place(-ahead))
	}
	if ahead == 0 {
		return objects, a.loose, nil
	}
	objects, rest := keepPresent(objects, s)
	loose, _, err = c.Clusters(ctx, rest, 1)
	return objects, loose, err
}

// keepPresent returns the objects that are made of cells of s, and the cells that none of them has.
func keepPresent(objects []Placed, s Shape) (present []Placed, rest Shape) {
	free := map[image.Point]bool{}
	for _, cell := range s {
		free[cell] = true
	}
	taken := func(cell image.Point) bool { return !free[cell] }
	for _, object := range objects {
		if !slices.ContainsFunc(object.Cells, taken) {
			present = append(present, object)
			for _, cell := range object.Cells {
				delete(free, cell)
			}
		}
	}
	return present, slices.DeleteFunc(slices.Clone(s), taken)
}

// A parting is one call of Apart, and what it has found so far.
type parting struct {
	*Cutter
	maxPeriod int
	pieces    []Piece
	loose     []Shape
}

// takeIfSettled takes all of s if it is ordinary ash, which a short envelope shows.
func (a *parting) takeIfSettled(ctx context.Context, s Shape) (bool, error) {
	cut, err := a.Cut(ctx, s, shortSpan, min(4*shortSpan, a.maxPeriod))
	if err != nil {
		return false, err
	}
	settled, err := cut.Holds(ctx)
	if settled {
		a.pieces = append(a.pieces, cut.Pieces...)
	}
	return settled, err
}

// divide judges each cluster of the envelope of s over span generations.
func (a *parting) divide(ctx context.Context, s Shape, span int) error {
	clusters, peak, err := a.Clusters(ctx, s, span)
	if err != nil {
		return err
	}
	for _, cluster := range clusters {
		before := len(a.loose)
		if err := a.judge(ctx, cluster, span, 2*peak+64); err != nil {
			return err
		}
		if span <= looseSpan && len(a.loose) > before+1 {
			a.loose = append(a.loose[:before], NewShape(slices.Concat(a.loose[before:]...)))
		}
	}
	return nil
}

// judge takes a cluster whole if it recurs without passing maxCells, and otherwise divides it further.
func (a *parting) judge(ctx context.Context, s Shape, span, maxCells int) error {
	// A long envelope joins a whole stream of ships, which would be slow to split again.
	if span > shortSpan {
		if settled, err := a.takeIfSettled(ctx, s); settled || err != nil {
			return err
		}
	}
	if found := a.cluster(s, min(a.maxPeriod, 4*max(span, shortSpan)), maxCells); found != nil {
		a.pieces = append(a.pieces, Piece{found, s[0]})
	} else if span > 1 {
		return a.divide(ctx, s, max(1, span/4))
	} else {
		a.loose = append(a.loose, s)
	}
	return ctx.Err()
}

// Batches takes the cells of an envelope row by row, and yields them as whole
// clusters, about size cells at a time, so that they need never be listed all at once.
func (p *Physics) Batches(envelope iter.Seq[image.Point], size int) iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		var open Shape
		due := size
		for cell := range envelope {
			if len(open) >= due && cell.Y != open[len(open)-1].Y {
				var closed Shape
				if closed, open = p.closedAbove(open, cell.Y); len(closed) > 0 && !yield(closed) {
					return
				}
				due = size + 2*len(open)
			}
			open = append(open, cell)
		}
		yield(open)
	}
}

// closedAbove divides an envelope into the clusters that no cell from row y on can join, and the rest.
func (p *Physics) closedAbove(envelope Shape, y int) (closed, open Shape) {
	labels, n := envelope.components(p.reach)
	bottom := make([]int, n)
	for i, cell := range envelope {
		bottom[labels[i]] = cell.Y
	}
	for i, cell := range envelope {
		if y-bottom[labels[i]] >= len(p.reach) {
			closed = append(closed, cell)
		} else {
			open = append(open, cell)
		}
	}
	return closed, open
}
