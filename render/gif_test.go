package render_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"math"
	"math/big"
	"testing"

	"github.com/life/life"
	"github.com/life/life/internal/check/reference"
	"github.com/life/life/internal/draw/theme"
	"github.com/life/life/render"
)

func TestGIFShowsTheCells(t *testing.T) {
	u := read(t, rPentomino)
	for _, changes := range []bool{false, true} {
		o := render.Options{CellSize: 7, Window: window(image.Rect(-30, -15, 15, 15)), Changes: changes}
		frames, file := drawGIF(t, u, o, render.Animation{Frames: 30, Step: big.NewInt(3), FramesPerSecond: 30})
		total := 0
		for i, frame := range frames {
			var before reference.Set
			if changes && i > 0 {
				before = cellsAfter(u, 3*i-3)
			}
			wantPixels(t, frame, colours(o, cellsAfter(u, 3*i), before))
			total += file.Delay[i]
		}
		if len(frames) != 30 || total != 100 || file.LoopCount != 0 {
			t.Errorf("%d frames in %d hundredths of a second, loop count %d", len(frames), total, file.LoopCount)
		}
	}
	if u.Generation().Sign() != 0 || !u.Equal(read(t, rPentomino)) {
		t.Error("the universe has changed")
	}
}

func TestGIFLoopsOnThePeriod(t *testing.T) {
	const pentadecathlon = "x = 10, y = 3\n2bo4bo$2ob4ob2o$2bo4bo!"
	for _, c := range []struct {
		name, pattern string
		step          int64
		frames        int
	}{
		{"block", "x = 2, y = 2\n2o$2o!", 1, 1},
		{"nothing", "x = 0, y = 0\n!", 1, 1},
		{"blinker", blinker, 1, 2},
		{"pentadecathlon", pentadecathlon, 1, 15},
		{"pentadecathlon in sixes", pentadecathlon, 6, 5},
		{"glider", glider, 1, 4},
		{"glider once round a torus", "x = 3, y = 3, rule = B3/S23:T8,14\nbo$2bo$3o!", 1, 4 * 56},
		{"nothing under B0, whose generations alternate", "x = 0, y = 0, rule = B0/S\n!", 1, 2},
		{"R-pentomino, which does not recur", rPentomino, 1, 200},
	} {
		frames, _ := drawGIF(t, read(t, c.pattern), render.Options{CellSize: 1}, render.Animation{Step: big.NewInt(c.step)})
		if len(frames) != c.frames {
			t.Errorf("%s: %d frames, want %d", c.name, len(frames), c.frames)
		}
	}
}

func TestGIFFollowsASpaceshipWithoutAJump(t *testing.T) {
	const size = 8
	for pattern, perFrame := range map[string]image.Point{glider: {2, 2}, lightweight: {-4, 0}} {
		u := read(t, pattern)
		frames, _ := drawGIF(t, u, render.Options{CellSize: size, NoGrid: true}, render.Animation{Frames: 9})
		_, first := pixelsOf(frames[0], theme.Dark().Cell)
		for i, frame := range frames {
			origin, live := first.Min.Sub(perFrame.Mul(i)), cellsAfter(u, i)
			for cell := range live {
				if p := origin.Add(cell.Mul(size)); frame.RGBAAt(p.X, p.Y) != theme.Dark().Cell || frame.RGBAAt(p.X+size-1, p.Y+size-1) != theme.Dark().Cell {
					t.Fatalf("frame %d: cell %v is not at %v", i, cell, p)
				}
			}
			if n, _ := pixelsOf(frame, theme.Dark().Cell); n != len(live)*size*size {
				t.Fatalf("frame %d: %d live pixels for %d cells", i, n, len(live))
			}
		}
		// The grid and the colours of changes come round as well.
		frames, _ = drawGIF(t, u, render.Options{CellSize: 7, Changes: true}, render.Animation{Frames: 9})
		for i := range 5 {
			if !bytes.Equal(frames[i].Pix, frames[i+4].Pix) {
				t.Errorf("frame %d differs from frame %d", i+4, i)
			}
		}
	}
}

func TestGIFFramesAllThatHappens(t *testing.T) {
	u := read(t, rPentomino)
	frames, _ := drawGIF(t, u, render.Options{CellSize: 1}, render.Animation{Frames: 12, Step: big.NewInt(25)})
	for i, frame := range frames {
		if n, _ := pixelsOf(frame, theme.Dark().Cell); n != len(cellsAfter(u, 25*i)) {
			t.Errorf("frame %d shows %d cells of %d", i, n, len(cellsAfter(u, 25*i)))
		}
	}
}

// A tripwire is a writer that calls itself at each write.
type tripwire func()

func (trip tripwire) Write(p []byte) (int, error) {
	trip()
	return len(p), nil
}

func TestGIFWritesAsItGoesAndCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// Were frames held back until the end, the first write would come too late to cancel anything.
	err := render.GIF(ctx, tripwire(cancel), read(t, glider), render.Options{}, render.Animation{Frames: render.MaxFrames})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestBadAnimationsAreRefused(t *testing.T) {
	bad := []render.Animation{
		{Frames: render.MaxFrames + 1}, {Frames: -1}, {Step: new(big.Int)},
		{FramesPerSecond: 51}, {FramesPerSecond: -1}, {FramesPerSecond: math.NaN()},
	}
	for i, a := range bad {
		err := render.GIF(t.Context(), io.Discard, read(t, glider), render.Options{}, a)
		if err == nil || errors.Is(err, life.ErrLimit) != (i == 0) {
			t.Errorf("%+v: %v", a, err)
		}
	}
	wide := render.Options{CellSize: 1, Window: window(image.Rect(0, 0, 1<<16, 1))}
	if err := render.GIF(t.Context(), io.Discard, read(t, glider), wide, render.Animation{}); !errors.Is(err, life.ErrLimit) {
		t.Errorf("too wide for a GIF: %v", err)
	}
}
