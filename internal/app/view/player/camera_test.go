package player

import (
	"image"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/life/life"
)

func box(x, y, width, height int64, level uint) life.Box {
	scaled := func(n int64) *big.Int { return new(big.Int).Lsh(big.NewInt(n), level) }
	return life.Box{X: scaled(x), Y: scaled(y), Width: scaled(width), Height: scaled(height)}
}

func TestWindowCellAtAndProjectAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	c := Camera{Width: 333, Height: 200}
	for range 2000 {
		c.Pan(random.IntN(201)-100, random.IntN(201)-100)
		c.Zoom(random.IntN(5)-2, random.IntN(c.Width), random.IntN(c.Height))
		p := image.Pt(random.IntN(c.Width), random.IntN(c.Height))
		x, y := c.CellAt(p.X, p.Y)

		w := c.Window()
		at := p.Sub(w.Offset).Div(w.CellSize)
		cell := func(corner *big.Int, n int) *big.Int {
			return new(big.Int).Add(corner, new(big.Int).Lsh(big.NewInt(int64(n)), uint(w.View.Shrink)))
		}
		if !at.In(image.Rect(0, 0, w.Columns, w.Rows)) || cell(w.View.X, at.X).Cmp(x) != 0 || cell(w.View.Y, at.Y).Cmp(y) != 0 {
			t.Fatalf("pixel %v is cell (%v,%v), but %v of %+v", p, x, y, at, w)
		}
		if r := c.Project(life.Box{X: x, Y: y, Width: big.NewInt(1), Height: big.NewInt(1)}); !p.In(r) || r.Dx() > w.CellSize {
			t.Fatalf("the cell under %v lies on %v at %s", p, r, c.Scale())
		}
	}
}

func TestZoomKeepsThePointStill(t *testing.T) {
	c := Camera{Width: 800, Height: 600}
	c.Fit(box(1000, -1000, 10, 10, 0), 64)
	x, y := c.CellAt(700, 50)
	for _, steps := range []int{-3, -200, 1 << 30, -1 << 30, 4100} {
		c.Zoom(steps, 700, 50)
	}
	if nowX, nowY := c.CellAt(700, 50); nowX.Cmp(x) != 0 || nowY.Cmp(y) != 0 || c.Scale() != "6:1" {
		t.Errorf("(%v,%v) became (%v,%v) at %s", x, y, nowX, nowY, c.Scale())
	}
}

func TestFit(t *testing.T) {
	for _, c := range []struct {
		box   life.Box
		scale string
	}{
		{box(0, 0, 0, 0, 0), "16:1"},
		{box(-7, 9, 3, 3, 0), "16:1"},
		{box(5, 5, 100, 20, 0), "6:1"},
		{box(0, 0, 16, 2000, 0), "1:4"},
		{box(-900, 17, 700, 500, 4000), "1:2^4000"},
	} {
		camera := Camera{Width: 800, Height: 600}
		camera.Fit(c.box, 16)
		if r := camera.Project(c.box); camera.Scale() != c.scale || r.Min.Add(r.Max) != image.Pt(800, 600) {
			t.Errorf("%v is on %v at %s, want the middle at %s", c.box, r, camera.Scale(), c.scale)
		}
	}
}

func TestFollow(t *testing.T) {
	c := Camera{Width: 80, Height: 44}
	c.Fit(box(0, 0, 3, 1, 0), 2)
	before := c
	if c.Follow(box(1, -1, 1, 3, 0)); c != before {
		t.Error("a blinker shakes the camera")
	}
	for i := range int64(300) {
		target := box(i*i, -i, 3+i, 3, uint(i/10))
		if c.Follow(target); !c.Project(target).In(image.Rect(0, 0, c.Width, c.Height)) {
			t.Fatalf("lost %v: it is on %v", target, c.Project(target))
		}
	}
}
