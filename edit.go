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
	draft     *cells.Draft
	grid      image.Rectangle // cells that need no further check
	committed sync.Once       // several readers may come at once
}

// Set makes the cell (x, y) alive or dead. A run of calls of Set and [Universe.Alive] takes a few nanoseconds a cell.
func (u *Universe) Set(x, y int, alive bool) error {
	e := u.edits.Load()
	if e == nil {
		e = u.startEdits()
	}
	if !alive {
		e.draft.Kill(x, y)
		return nil
	}
	if !image.Pt(x, y).In(e.grid) {
		if err := engine.CheckCell(x, y, u.Rule().Grid()); err != nil {
			return err
		}
	}
	if !e.draft.SetInLastRow(x, y) {
		e.draft.Set(x, y)
	}
	return nil
}

func (u *Universe) startEdits() *edits {
	e := &edits{draft: cells.NewDraft(u.write().Cells()), grid: cells.Everywhere}
	width, height := u.Rule().Grid().Size()
	if width > 0 {
		e.grid.Min.X, e.grid.Max.X = -(width / 2), width-width/2
	}
	if height > 0 {
		e.grid.Min.Y, e.grid.Max.Y = -(height / 2), height-height/2
	}
	u.edits.Store(e)
	return e
}

func (u *Universe) commitEdits() {
	if e := u.edits.Load(); e != nil {
		e.committed.Do(func() {
			u.state.Replace(e.draft.Tree())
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
		return u.add(t)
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

// Paste brings to life every cell that is alive in v.
func (u *Universe) Paste(v *Universe) error { return u.add(v.cells()) }

// Subtract kills every cell that is alive in v.
func (u *Universe) Subtract(v *Universe) { u.remove(v.cells()) }

// Intersect kills every cell that is dead in v.
func (u *Universe) Intersect(v *Universe) {
	u.write().Replace(u.cells().Combine(cells.And, v.cells()))
}

// Xor changes every cell that is alive in v: it comes to life if it was dead, and dies if it was alive.
func (u *Universe) Xor(v *Universe) error {
	return u.setCells(u.cells().Combine(cells.Xor, v.cells()))
}

// Crop kills every cell outside a box. Its cost follows the box's edges, not its area.
func (u *Universe) Crop(box Box) { u.write().Replace(u.inside(box)) }

// Clear kills every cell inside a box.
func (u *Universe) Clear(box Box) { u.remove(u.inside(box)) }

func (u *Universe) inside(box Box) cells.Tree {
	if box.Empty() {
		return cells.Tree{}
	}
	return u.cells().Crop(cells.Box{X: orZero(box.X), Y: orZero(box.Y), Width: box.Width, Height: box.Height}).Trim()
}

func (u *Universe) add(t cells.Tree) error { return u.setCells(u.cells().Combine(cells.Or, t)) }
func (u *Universe) remove(t cells.Tree)    { u.write().Replace(u.cells().Combine(cells.AndNot, t)) }
