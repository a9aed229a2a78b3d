package life

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/life/life/internal/engine/kernel"
)

// chooseKernel is a variable so that tests can try every kernel.
var chooseKernel = kernel.Chosen

// Kernel names the instruction set that the engines use: "avx512", "avx2", "neon" or "portable".
// The environment variable LIFE_KERNEL forces one; naming one that this CPU cannot run is an error, here and in Advance.
func Kernel() (string, error) {
	k, err := chooseKernel()
	if err != nil {
		return "", err
	}
	return k.Name, nil
}

// Advance goes exactly n generations further.
//
// If ctx ends first, or the pattern outgrows its memory, Advance returns the error and
// leaves the universe whole at an earlier generation, which [Universe.Generation] reports.
// The work done beyond that generation is kept, so calling again loses nothing.
func (u *Universe) Advance(ctx context.Context, n int64) error {
	return u.AdvanceBig(ctx, u.count.SetInt64(n))
}

// AdvanceBig is [Universe.Advance] for any number of generations, up to a total of 2^4096.
func (u *Universe) AdvanceBig(ctx context.Context, n *big.Int) error {
	if n.Sign() < 0 {
		return errors.New("cannot advance by a negative number of generations")
	}
	if err := u.checkEngine(); err != nil {
		return err
	}
	k, err := chooseKernel()
	if err != nil || n.Sign() == 0 {
		return err
	}
	if budget := u.Settings.Memory.resolve(); u.pilot == nil || u.pilot.budget != budget {
		u.Release()
		u.pilot = newPilot(u, k.Compile(u.rule), budget)
	}
	return u.pilot.advance(ctx, n)
}

// Engine returns the engine that last advanced the universe, or else the one that would start.
func (u *Universe) Engine() Engine {
	switch {
	case u.pilot != nil && u.pilot.last != "":
		return u.pilot.last
	case u.Settings.Engine != "" && u.Settings.Engine != Auto:
		return u.Settings.Engine
	}
	return preferences(u.tree, u.rule.Grid())[0]
}

func (u *Universe) checkEngine() error {
	grid := u.rule.Grid()
	width, height := grid.Size()
	switch engine := u.Settings.Engine; engine {
	case "", Auto, Tiles:
	case Dense:
		if width == 0 || height == 0 {
			return fmt.Errorf("%w: dense needs a finite grid", ErrEngine)
		}
	case HashLife:
		if width != 0 || height != 0 {
			return fmt.Errorf("%w: hashlife needs the infinite plane, not the grid %v", ErrEngine, grid)
		}
	default:
		return fmt.Errorf("%w: %q is not auto, dense, tiles or hashlife", ErrEngine, engine)
	}
	return nil
}
