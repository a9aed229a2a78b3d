package render_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math/big"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/internal/check/reference"
	"github.com/life/life/internal/draw/theme"
	"github.com/life/life/render"
)

// colours says what each pixel of a window should be. before is nil unless
// changes are coloured.
func colours(o render.Options, now, before reference.Set) func(x, y int) color.RGBA {
	t := theme.Dark()
	if o.Light {
		t = theme.Light()
	}
	if before == nil {
		before = now
	}
	area, _ := o.Window.Rect()
	return func(x, y int) color.RGBA {
		cell := image.Pt(x, y).Div(o.CellSize).Add(area.Min)
		_, is := now[cell]
		_, was := before[cell]
		switch {
		case o.CellSize >= 6 && !o.NoGrid && (x%o.CellSize == 0 || y%o.CellSize == 0):
			return t.Grid
		case is && was:
			return t.Cell
		case is:
			return t.Born
		case was:
			return t.Died
		}
		return t.Background
	}
}

func TestPNGShowsTheCells(t *testing.T) {
	start := read(t, rPentomino)
	u := start.Clone()
	must(t, u.Advance(t.Context(), 59))
	previous := u.Clone()
	must(t, u.Advance(t.Context(), 1))
	area := image.Rect(-21, -9, 8, 11)
	for _, o := range []render.Options{
		{CellSize: 1}, {CellSize: 5, Light: true}, {CellSize: 6}, {CellSize: 9, NoGrid: true},
		{CellSize: 8, Changes: true, Previous: previous},
	} {
		o.Window = window(area)
		img := drawPNG(t, u, o)
		if want := area.Size().Mul(o.CellSize); img.Rect.Size() != want {
			t.Fatalf("size %v, want %v", img.Rect.Size(), want)
		}
		var before reference.Set
		if o.Changes {
			before = cellsAfter(start, 59)
		}
		wantPixels(t, img, colours(o, cellsAfter(start, 60), before))
	}
}

func TestPNGFramesThePattern(t *testing.T) {
	u := read(t, glider)
	must(t, u.ShiftBig(new(big.Int).Lsh(big.NewInt(-3), 3000), big.NewInt(77)))
	for _, c := range []struct {
		options  render.Options
		size     image.Point
		cellSize int
	}{
		{render.Options{}, image.Pt(224, 224), 32},
		{render.Options{Width: 700}, image.Pt(700, 700), 100},
		{render.Options{Width: 500, Height: 70}, image.Pt(500, 70), 10},
		{render.Options{Width: 50, Height: 30, CellSize: 4}, image.Pt(50, 30), 4},
	} {
		c.options.NoGrid = true
		img := drawPNG(t, u, c.options)
		n, box := pixelsOf(img, theme.Dark().Cell)
		if img.Rect.Size() != c.size || n != 5*c.cellSize*c.cellSize || box.Min.Add(box.Max) != c.size {
			t.Errorf("%+v: %d live pixels in %v of %v", c.options, n, box, img.Rect)
		}
	}
}

func TestPNGShowsTheEdgeOfABoard(t *testing.T) {
	img := drawPNG(t, read(t, "[[1,0,0],[0,0,1]]"), render.Options{CellSize: 4})
	colour, board := theme.Dark(), image.Rect(16, 16, 28, 24)
	wantPixels(t, img, func(x, y int) color.RGBA {
		switch p := image.Pt(x, y); {
		case p.In(image.Rect(16, 16, 20, 20)), p.In(image.Rect(24, 20, 28, 24)):
			return colour.Cell
		case p.In(board):
			return colour.Background
		case p.In(board.Inset(-2)):
			return colour.Edge
		}
		return colour.Outside
	})
}

func TestPNGFramesASmallPatternOnAVastGrid(t *testing.T) {
	img := drawPNG(t, read(t, "x = 3, y = 3, rule = B3/S23:T1000000,1000000\nbo$2bo$3o!"), render.Options{})
	if !bytes.Equal(img.Pix, drawPNG(t, read(t, glider), render.Options{}).Pix) {
		t.Error("the picture is not that of the glider on the plane")
	}
}

func TestPNGKeepsDistantCellsInSight(t *testing.T) {
	for _, level := range []uint{11, 20, 64, 4000} {
		u, far := read(t, "x = 1, y = 1\no!"), read(t, "x = 1, y = 1\no!")
		distance := new(big.Int).Lsh(big.NewInt(3), level)
		must(t, far.ShiftBig(distance, distance))
		must(t, u.Paste(far))
		img := drawPNG(t, u, render.Options{})
		dead, _ := pixelsOf(img, theme.Dark().Background)
		if size := img.Rect.Size(); size.X*size.Y-dead != 2 || size.Y > 960 || size.Y < 480 {
			t.Errorf("2^%d apart: %d pixels lit in %v", level, size.X*size.Y-dead, size)
		}
	}
}

type svgFile struct {
	Width  int    `xml:"width,attr"`
	Height int    `xml:"height,attr"`
	Title  string `xml:"title"`
	Paths  []struct {
		Fill    string `xml:"fill,attr"`
		Outline string `xml:"d,attr"`
	} `xml:"path"`
	Others []xml.Name `xml:",any"`
}

func drawSVG(t *testing.T, u *life.Universe, o render.Options) (file svgFile) {
	var text bytes.Buffer
	must(t, render.SVG(&text, u, o))
	must(t, xml.Unmarshal(text.Bytes(), &file))
	return file
}

func TestSVGMatchesPNG(t *testing.T) {
	grown := read(t, rPentomino)
	must(t, grown.Advance(t.Context(), 300))
	for _, c := range []struct {
		u *life.Universe
		o render.Options
	}{
		{read(t, glider), render.Options{Light: true}},
		{new(life.Universe), render.Options{}},
		{read(t, "[[1,0,0],[0,1,1]]"), render.Options{Width: 201, Height: 77}},
		{grown, render.Options{Width: 40, Height: 40}},
		{grown, render.Options{Width: 300, Height: 200, Window: window(image.Rect(-9, -9, 9, 9)), Changes: true, Previous: read(t, glider)}},
	} {
		file := drawSVG(t, c.u, c.o)
		img := image.NewRGBA(image.Rect(0, 0, file.Width, file.Height))
		for _, path := range file.Paths {
			fill := color.RGBA{A: 255}
			_, err := fmt.Sscanf(path.Fill, "#%02x%02x%02x", &fill.R, &fill.G, &fill.B)
			must(t, err)
			for shape := range strings.SplitSeq(strings.TrimSuffix(path.Outline, "z"), "z") {
				var x, y, width, height int
				_, err := fmt.Sscanf(shape, "M%d %dh%dv%d", &x, &y, &width, &height)
				must(t, err)
				draw.Draw(img, image.Rect(x, y, x+width, y+height), image.NewUniform(fill), image.Point{}, draw.Src)
			}
		}
		want := drawPNG(t, c.u, c.o)
		if img.Rect != want.Rect {
			t.Fatalf("size %v, want %v", img.Rect, want.Rect)
		}
		wantPixels(t, img, want.RGBAAt)
	}
}

func TestSVGTitleStaysText(t *testing.T) {
	file := drawSVG(t, read(t, glider), render.Options{Title: "</title><script>alert('&\"')</script>\x1b[2J\xff\uffff"})
	if want := "</title><script>alert('&\"')</script>\ufffd[2J\ufffd\ufffd"; file.Title != want || len(file.Others) > 0 {
		t.Errorf("title %q and other elements %v, want only %q", file.Title, file.Others, want)
	}
}

func TestBadOptionsWriteNothing(t *testing.T) {
	u := read(t, glider)
	for _, c := range []struct {
		o     render.Options
		limit bool
	}{
		{render.Options{Width: -1}, false},
		{render.Options{Window: &life.Box{}}, false},
		{render.Options{Window: window(image.Rect(0, 0, 0, 5))}, false},
		{render.Options{Width: 10_001, Height: 10_000}, true},
		{render.Options{CellSize: 1 << 30}, true},
		{render.Options{CellSize: 1, Window: window(image.Rect(0, 0, 1<<30, 1<<30))}, true},
	} {
		var file bytes.Buffer
		for _, err := range []error{render.PNG(&file, u, c.o), render.SVG(&file, u, c.o), render.GIF(t.Context(), &file, u, c.o, render.Animation{})} {
			if err == nil || errors.Is(err, life.ErrLimit) != c.limit || file.Len() > 0 {
				t.Errorf("%+v: error %v after %d bytes", c.o, err, file.Len())
			}
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorsAreReturned(t *testing.T) {
	u, o := read(t, glider), render.Options{}
	for _, err := range []error{render.PNG(fullDisk{}, u, o), render.SVG(fullDisk{}, u, o), render.GIF(t.Context(), fullDisk{}, u, o, render.Animation{})} {
		if !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnySmallSizeCanBeDrawn(t *testing.T) {
	for _, pattern := range []string{glider, "[[1]]", "x = 0, y = 0\n!", "x = 3, y = 1, rule = B3/S23:T0,5\n3o!", "x = 900, y = 1\n900o!"} {
		for side := 1; side < 40; side += 1 + side/6 {
			for _, o := range []render.Options{{Width: side}, {Height: side}, {Width: side, Height: 41 - side, CellSize: 7}} {
				size := drawPNG(t, read(t, pattern), o).Rect.Size()
				if o.Width != 0 && size.X != o.Width || o.Height != 0 && size.Y != o.Height {
					t.Fatalf("%q with %+v: size %v", pattern, o, size)
				}
			}
		}
	}
}
