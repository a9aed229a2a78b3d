package life

import (
	"image"
	"iter"
	"sync"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine"
)

// edits is a run of calls of Set. Alive looks into it, and whatever else needs the cells commits it.
type edits struct {
	draft      *cells.Draft    // plane 0
	higher     []*cells.Draft  // the other planes, if the rule has more than two states
	grid       image.Rectangle // cells that need no further check
	plainWidth uint            // that of grid, or 0 if Set must see to higher planes
	committed  sync.Once       // several readers may come at once
}

// Set makes the cell (x, y) alive or dead. A run of calls of Set and [Universe.Alive] takes a few nanoseconds a cell.
func (u *Universe) Set(x, y int, alive bool) error {
	// The last row is on the grid, though its ends may not be.
	if e := u.edits.Load(); e != nil && alive && uint(x-e.grid.Min.X) < e.plainWidth && e.draft.SetInLastRow(x, y) {
		return nil
	}
	return u.set(x, y, alive)
}

// set is the rest of Set. It stands apart so that the common case saves no registers.
func (u *Universe) set(x, y int, alive bool) error {
	e := u.edits.Load()
	if e == nil {
		e = u.startEdits()
	}
	if !alive {
		e.draft.Kill(x, y)
		e.setHigher(x, y, 0)
		return nil
	}
	if !image.Pt(x, y).In(e.grid) {
		if err := engine.CheckCell(x, y, u.Rule().Grid()); err != nil {
			return err
		}
	}
	e.draft.Set(x, y)
	if len(e.higher) > 0 {
		e.setHigher(x, y, 0)
	}
	return nil
}

// setHigher sets all but the lowest bit of a cell's state.
func (e *edits) setHigher(x, y int, state uint8) {
	for i, draft := range e.higher {
		if state>>(i+1)&1 != 0 {
			draft.Set(x, y)
		} else {
			draft.Kill(x, y)
		}
	}
}

func (e *edits) state(x, y int) (state uint8) {
	if e.draft.Alive(x, y) {
		state = 1
	}
	for i, draft := range e.higher {
		if draft.Alive(x, y) {
			state |= 2 << i
		}
	}
	return state
}

func (u *Universe) startEdits() *edits {
	planes := u.write().Planes()
	e := &edits{draft: cells.NewDraft(planes.Plane(0)), grid: cells.Everywhere}
	for i := 1; 1<<i < u.Rule().States(); i++ {
		e.higher = append(e.higher, cells.NewDraft(planes.Plane(i)))
	}
	width, height := u.Rule().Grid().Size()
	if width > 0 {
		e.grid.Min.X, e.grid.Max.X = -(width / 2), width-width/2
	}
	if height > 0 {
		e.grid.Min.Y, e.grid.Max.Y = -(height / 2), height-height/2
	}
	if len(e.higher) == 0 {
		e.plainWidth = uint(e.grid.Dx())
	}
	u.edits.Store(e)
	return e
}

func (u *Universe) commitEdits() {
	if e := u.edits.Load(); e != nil {
		e.committed.Do(func() {
			trees := []cells.Tree{e.draft.Tree()}
			for _, draft := range e.higher {
				trees = append(trees, draft.Tree())
			}
			u.state.ReplacePlanes(cells.PlanesOf(trees...))
			u.edits.Store(nil)
		})
	}
}

// SetCells makes many cells alive or dead at once. They may come in any order, more than once, and from u itself.
func (u *Universe) SetCells(cells iter.Seq[image.Point], alive bool) error {
	t, err := u.collect(cells)
	if err != nil {
		return err
	}
	if alive {
		return u.setPlanes(u.planes().Paint(t, 1))
	}
	u.remove(t)
	return nil
}

// collect makes a tree of points, unless that needs more than u's memory.
func (u *Universe) collect(points iter.Seq[image.Point]) (cells.Tree, error) {
	b := cells.Builder{Limit: u.Settings.Memory.Limit()}
	if b.SetAll(points); b.Err() != nil {
		return cells.Tree{}, b.Err()
	}
	return b.Tree(), nil
}

// Paste brings to life every cell that is alive in v, in the state that it has there.
func (u *Universe) Paste(v *Universe) error { return u.setPlanes(u.combined(cells.Or, v)) }

// Subtract kills every cell that is alive in v, in the same state.
func (u *Universe) Subtract(v *Universe) { u.write().ReplacePlanes(u.combined(cells.AndNot, v)) }

// Intersect kills every cell that is dead in v, or has another state there.
func (u *Universe) Intersect(v *Universe) { u.write().ReplacePlanes(u.combined(cells.And, v)) }

// Xor changes every cell that is alive in v: it dies if it has the same state in both, and otherwise takes v's.
func (u *Universe) Xor(v *Universe) error { return u.setPlanes(u.combined(cells.Xor, v)) }

func (u *Universe) combined(op cells.Op, v *Universe) cells.Planes {
	return u.planes().Combine(op, v.planes())
}

// Crop kills every cell outside a box. Its cost follows the box's edges, not its area.
func (u *Universe) Crop(box Box) { u.write().ReplacePlanes(u.inside(box)) }

// Clear kills every cell inside a box.
func (u *Universe) Clear(box Box) { u.remove(u.inside(box).Occupied()) }

func (u *Universe) inside(box Box) cells.Planes {
	if box.Empty() {
		return cells.Planes{}
	}
	return u.planes().Crop(cells.Box{X: orZero(box.X), Y: orZero(box.Y), Width: box.Width, Height: box.Height})
}

func (u *Universe) remove(t cells.Tree) { u.write().ReplacePlanes(u.planes().Paint(t, 0)) }
