package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/render"
)

func withStates(rule, body string) *life.Universe {
	p, err := format.Read(strings.NewReader("x = 1, y = 1, rule = " + rule + "\n" + body))
	if err != nil {
		panic(err)
	}
	return p.Universe
}

func ExampleDrawStates() {
	picture := image.NewPaletted(image.Rect(0, 0, 5, 1), nil)
	render.DrawStates(picture, withStates("WireWorld", "CBAC!"), render.View{})
	fmt.Printf("%d %v\n", picture.Pix, picture.At(2, 0))
	// Output: [3 2 1 3 0] {0 128 255 255}
}

func TestZoomedOutPixelsTakeTheCommonestState(t *testing.T) {
	picture := image.NewPaletted(image.Rect(0, 0, 8, 2), nil)
	render.DrawStates(picture, withStates("345/2/4", "A3CA$2CCA!"), render.View{Shrink: 1, CellSize: 2})
	yellow, background := color.RGBA{255, 255, 0, 255}, color.RGBA{0x30, 0x30, 0x30, 255}
	lone := picture.At(5, 1).(color.RGBA)
	if picture.At(0, 0) != yellow || picture.At(3, 1) != yellow || picture.At(6, 0) != background || lone.R == 255 || lone.R < 2*lone.G {
		t.Errorf("got the pixels %v of %v", picture.Pix, picture.Palette)
	}
}

func TestPicturesHaveTheRulesColours(t *testing.T) {
	for _, c := range []struct {
		rule, body string
		want       []uint32
	}{
		{"345/2/4", "ABC!", []uint32{0xff0000, 0xff8000, 0xffff00, 0x303030}},
		{"Bugs", "o!", []uint32{0xffff00, 0x303030}},
		{"23/3/256", "AtHyO!", []uint32{0xff0000, 0xff8000, 0xfff900, 0x303030}}, // States past 249 share its ink.
	} {
		u, window := withStates(c.rule, c.body), life.BoxOf(image.Rect(0, 0, len(c.want), 1))
		o := render.Options{Window: &window, CellSize: 1}
		var raster, shapes bytes.Buffer
		if render.PNG(&raster, u, o) != nil || render.SVG(&shapes, u, o) != nil {
			t.Fatal("no picture")
		}
		picture, err := png.Decode(&raster)
		if err != nil {
			t.Fatal(err)
		}
		for x, want := range c.want {
			if r, g, b, _ := picture.At(x, 0).RGBA(); r>>8<<16|g>>8<<8|b>>8 != want || !strings.Contains(shapes.String(), fmt.Sprintf("#%06x", want)) {
				t.Errorf("%s: cell %d is %v, want %06x there and in the SVG", c.rule, x, picture.At(x, 0), want)
			}
		}
	}
}

func TestLoopsAreOfStates(t *testing.T) {
	var out bytes.Buffer
	if err := render.GIF(t.Context(), &out, withStates("WireWorld", ".BA$C2.C$.2C!"), render.Options{}, render.Animation{}); err != nil {
		t.Fatal(err)
	}
	if g, err := gif.DecodeAll(&out); err != nil || len(g.Image) != 6 {
		t.Errorf("want the 6 frames of an electron's round; error %v", err)
	}
}
