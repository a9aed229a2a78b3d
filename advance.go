package life

import (
	"context"
	"image"
	"math/big"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/reference"
)

type pilot struct{}

func (p *pilot) loaded() bool         { return false }
func (p *pilot) population() *big.Int { return nil }
func (p *pilot) snapshot() cells.Tree { return cells.Tree{} }
func (p *pilot) unload()              {}
func (p *pilot) close()               {}

// Kernel names the instruction set in use.
func Kernel() (string, error) { return "portable", nil }

// Engine returns the engine last used.
func (u *Universe) Engine() Engine { return Tiles }

// Advance goes n generations further.
func (u *Universe) Advance(ctx context.Context, n int64) error {
	return u.AdvanceBig(ctx, big.NewInt(n))
}

// AdvanceBig goes n generations further, cell by cell.
func (u *Universe) AdvanceBig(ctx context.Context, n *big.Int) error {
	live := map[image.Point]struct{}{}
	for p := range u.Cells(cells.Everywhere) {
		live[p] = struct{}{}
	}
	for end := new(big.Int).Add(&u.generation, n); u.generation.Cmp(end) < 0 && ctx.Err() == nil; u.generation.Add(&u.generation, whole(1)) {
		live = reference.Advance(u.rule, live, int(u.generation.Bit(0)), 1)
	}
	var b cells.Builder
	for p := range live {
		b.Or(int64(p.X), int64(p.Y), 1)
	}
	u.tree = b.Tree()
	return ctx.Err()
}
