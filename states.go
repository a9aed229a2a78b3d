package life

import (
	"fmt"
	"image"
	"iter"
	"math/big"
)

// State returns the state of the cell (x, y). It is 0 for an empty cell, and under a two-state rule 1 for a live one.
func (u *Universe) State(x, y int) uint8 {
	if e := u.edits.Load(); e != nil {
		return e.state(x, y)
	}
	return u.unedited().Planes().At(x, y)
}

// SetState is [Universe.Set] for any state that the rule has.
func (u *Universe) SetState(x, y int, state uint8) error {
	if r := u.Rule(); int(state) >= r.States() {
		return fmt.Errorf("there is no state %d: %v has the states 0 to %d", state, r, r.States()-1)
	}
	if err := u.Set(x, y, state != 0); err != nil || state <= 1 {
		return err
	}
	e := u.edits.Load()
	if e.setHigher(x, y, state); state%2 == 0 {
		e.draft.Kill(x, y)
	}
	return nil
}

// States is [Universe.Cells] with the state of each cell.
func (u *Universe) States(window image.Rectangle) iter.Seq2[image.Point, uint8] {
	return u.planes().Points(window)
}

// Populations returns the number of cells in each state that occurs, but for state 0.
func (u *Universe) Populations() map[uint8]*big.Int {
	populations := map[uint8]*big.Int{}
	for state, t := range u.planes().ByState() {
		populations[state] = t.Population()
	}
	return populations
}
