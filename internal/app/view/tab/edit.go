package tab

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/access"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/count"
	"github.com/life/life/internal/draw/framing"
	"github.com/life/life/internal/fill"
	"github.com/life/life/internal/memory"
	"github.com/life/life/rule"
)

// The changes that can be undone. Every method here needs the tab's lock.

func (t *Tab) version() version {
	state := t.player.State()
	return version{source: t.source, start: state.Start, shown: state.Universe}
}

// edit changes the universe. One that continues an earlier edit is undone with it.
func (t *Tab) edit(continues bool, change func(*life.Universe) error) error {
	var before version
	err := t.player.Edit(func(u *life.Universe) error {
		before = t.version() // only now has the step in hand stopped
		return change(u)
	})
	if err != nil {
		return err
	}
	if !continues || len(t.history.future) > 0 {
		t.history.record(before)
	}
	t.edits++
	return nil
}

// load replaces the pattern, and takes p's universe over.
func (t *Tab) load(p *format.Pattern) error {
	t.history.record(t.version())
	t.player.Load(p.Universe)
	return t.adopt(withUniverse(p, nil))
}

// restore goes to the version that move gives in exchange for the present one, if it has any.
func (t *Tab) restore(move func(version) (version, bool)) error {
	v, ok := move(t.version())
	if !ok {
		return nil
	}
	t.player.Load(v.start.Clone())
	t.player.Replace(v.shown)
	return t.adopt(v.source)
}

// adopt waits until the player shows the universe it was last given, which came from source.
func (t *Tab) adopt(source *format.Pattern) error {
	if err := t.player.Edit(func(*life.Universe) error { return nil }); err != nil {
		return err
	}
	t.edits++
	if source != t.source {
		t.source = source
		t.loads++
		t.fit(t.player.State().Universe)
	}
	return nil
}

// paint applies a piece of a stroke. What strays off a bounded grid is left out.
func (t *Tab) paint(c Command) error {
	op, known := map[string]cells.Op{"draw": cells.Or, "erase": cells.AndNot, "flip": cells.Xor}[c.Brush]
	x, isX := new(big.Int).SetString(c.Origin[0], 10)
	y, isY := new(big.Int).SetString(c.Origin[1], 10)
	if !known || !isX || !isY {
		return errors.New("a stroke needs a brush and an origin")
	}
	var builder cells.Builder
	for _, cell := range c.Cells {
		builder.Run(int64(cell[0]), int64(cell[1]), 1)
	}
	stroke := builder.Tree().Shift(x, y)
	return t.edit(c.Continues, func(u *life.Universe) error {
		if grid, bounded := framing.GridBox(u.Rule().Grid()); bounded {
			stroke = stroke.Crop(cells.Box(grid))
		}
		return access.SetCells(u, access.Cells(u).Combine(op, stroke))
	})
}

func (t *Tab) setRule(typed string) error {
	r, err := rule.Parse(strings.TrimSpace(typed))
	if err != nil {
		return err
	}
	return t.edit(false, func(u *life.Universe) error { return u.SetRule(r) })
}

// fill loads a random rectangle around the origin, under the present rule and no larger than its grid.
func (t *Tab) fill(width, height int, density float64, seed string) error {
	if min(width, height) < 1 || max(width, height) > MaxFillSide {
		return fmt.Errorf("each side of a fill must be from 1 to %s", count.FormatInt(MaxFillSide))
	}
	if density < 0 || density > 1 {
		return errors.New("the density must be from 0 to 100%")
	}
	r := t.player.State().Universe.Rule()
	gridWidth, gridHeight := r.Grid().Size()
	if gridWidth > 0 {
		width = min(width, gridWidth)
	}
	if gridHeight > 0 {
		height = min(height, gridHeight)
	}
	if limit := t.settings.Memory.Limit(); fill.Bytes(width, height) > float64(limit) {
		return memory.Exhausted(limit)
	}
	if seed = strings.TrimSpace(seed); seed == "" {
		seed = strconv.Itoa(rand.IntN(1e6))
	}

	u := life.New(r)
	random := fill.Random(width, height, density, fill.Seed(seed))
	if err := access.SetCells(u, random.Shift(big.NewInt(int64(-width/2)), big.NewInt(int64(-height/2)))); err != nil {
		return err
	}
	return t.load(&format.Pattern{
		Universe: u,
		Name:     "Random fill",
		Comments: []string{fmt.Sprintf("%dx%d at density %.10g, seed %s", width, height, density, seed)},
	})
}

func (t *Tab) loadBuiltIn(name string) error {
	p, err := readBuiltIn(name)
	if err != nil {
		return err
	}
	return t.load(p)
}
