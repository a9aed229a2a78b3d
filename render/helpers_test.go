package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"math/big"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/check/reference"
	"github.com/life/life/render"
)

const (
	glider      = "x = 3, y = 3\nbo$2bo$3o!"
	blinker     = "x = 3, y = 1\n3o!"
	rPentomino  = "x = 3, y = 3\nb2o$2o$bo!"
	lightweight = "x = 5, y = 4\nbo2bo$o$o3bo$4o!"
)

func read(t testing.TB, pattern string) *life.Universe {
	t.Helper()
	p, err := format.Read(strings.NewReader(pattern))
	must(t, err)
	return p.Universe
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func window(r image.Rectangle) *life.Box {
	whole := func(n int) *big.Int { return big.NewInt(int64(n)) }
	return &life.Box{X: whole(r.Min.X), Y: whole(r.Min.Y), Width: whole(r.Dx()), Height: whole(r.Dy())}
}

// cellsAfter returns the cells n generations on, by the definition.
func cellsAfter(u *life.Universe, n int) reference.Set {
	live := reference.Set{}
	for p := range u.Cells(image.Rect(-1<<20, -1<<20, 1<<20, 1<<20)) {
		live[p] = struct{}{}
	}
	return reference.Advance(u.Rule(), live, 0, n)
}

func drawPNG(t testing.TB, u *life.Universe, o render.Options) *image.RGBA {
	t.Helper()
	var file bytes.Buffer
	must(t, render.PNG(&file, u, o))
	decoded, err := png.Decode(&file)
	must(t, err)
	img := image.NewRGBA(decoded.Bounds())
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	return img
}

// drawGIF returns the frames as a viewer shows them, and the decoded file.
func drawGIF(t testing.TB, u *life.Universe, o render.Options, a render.Animation) ([]*image.RGBA, *gif.GIF) {
	t.Helper()
	var file bytes.Buffer
	must(t, render.GIF(t.Context(), &file, u, o, a))
	decoded, err := gif.DecodeAll(&file)
	must(t, err)
	screen := image.NewRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
	var frames []*image.RGBA
	for _, frame := range decoded.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		frames = append(frames, &image.RGBA{Pix: bytes.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
	}
	return frames, decoded
}

// pixelsOf counts the pixels of a colour, and returns their box.
func pixelsOf(img *image.RGBA, c color.RGBA) (n int, box image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if img.RGBAAt(x, y) == c {
				n, box = n+1, box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return n, box
}

// wantPixels checks every pixel of img.
func wantPixels(t testing.TB, img *image.RGBA, want func(x, y int) color.RGBA) {
	t.Helper()
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if got := img.RGBAAt(x, y); got != want(x, y) {
				t.Fatalf("pixel (%d,%d) is %v, want %v", x, y, got, want(x, y))
			}
		}
	}
}
