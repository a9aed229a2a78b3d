package format_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/life/life"
	"github.com/life/life/format"
)

var orange = color.RGBA{0xff, 0x88, 0, 0xff}

// images returns a board in each binary format of pictures, with live cells in orange where there is colour.
func images(t testing.TB, board [][]uint8) map[string]string {
	box := image.Rect(0, 0, len(board[0]), len(board))
	paletted, full := image.NewPaletted(box, color.Palette{color.White, orange}), image.NewRGBA(box)
	raw := fmt.Appendf(nil, "P4\r# raw\r%d %d\r", box.Dx(), box.Dy())
	for y, row := range board {
		packed := make([]byte, (len(row)+7)/8)
		for x, cell := range row {
			paletted.SetColorIndex(x, y, cell)
			packed[x/8] |= cell << (7 - x%8)
		}
		raw = append(raw, packed...)
	}
	draw.Draw(full, box, paletted, image.Point{}, draw.Src)
	var out [5]strings.Builder
	check(t, errors.Join(png.Encode(&out[0], paletted), png.Encode(&out[1], full), bmp.Encode(&out[2], paletted), bmp.Encode(&out[3], full), gif.Encode(&out[4], paletted, nil)))
	return map[string]string{
		"paletted PNG": out[0].String(), "PNG": out[1].String(), "paletted BMP": out[2].String(), "BMP": out[3].String(), "GIF": out[4].String(), "raw PBM": string(raw),
	}
}

func TestImages(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for range 50 {
		board := randomBoard(random)
		live := strings.Count(drawingOf(board), "O")
		for name, file := range images(t, board) {
			var d format.Decoder
			if name != "raw PBM" && 2*live >= len(board)*len(board[0]) {
				d.Alive = pick(random, "#f80", "FF8800")
			}
			p, err := d.Decode(strings.NewReader(pick(random, file, gzipped(file))))
			if check(t, err); !reflect.DeepEqual(boardOf(p), board) || len(p.Warnings) > 0 {
				t.Fatalf("%s: got %v with the warnings %q, want %v", name, boardOf(p), p.Warnings, board)
			}
		}
	}
}

func TestImageDoubts(t *testing.T) {
	var greys, film strings.Builder
	check(t, png.Encode(&greys, &image.Gray{Pix: []uint8{0, 1, 2, 3}, Stride: 4, Rect: image.Rect(0, 0, 4, 1)}))
	half := images(t, [][]uint8{{0, 1}})["PNG"]
	for _, c := range [][3]string{
		{greys.String(), "", "has 4 colours"}, {half, "", `"#ff8800" or "#ffffff" is alive`}, {half, "black", "colours are #ff8800 and #ffffff"}, {half, "X", "needs a colour"},
	} {
		if _, err := (format.Decoder{Alive: c[1]}).Decode(strings.NewReader(c[0])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got the error %v, want %q", err, c[2])
		}
	}
	frame := image.NewPaletted(image.Rect(0, 0, 2, 2), color.Palette{color.White, orange})
	check(t, gif.EncodeAll(&film, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{1, 1}}))
	if p := read(t, film.String()); len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "first frame") || p.Universe.Population().Sign() != 0 {
		t.Errorf("a blank film gives %s, with the warnings %q", describe(p), p.Warnings)
	}
}

func TestImageHeadersCannotClaimMemory(t *testing.T) {
	files := images(t, [][]uint8{{0, 1, 0}})
	for _, side := range []uint32{10_000, 1_000_000_000} {
		p, b, g := []byte(files["paletted PNG"]), []byte(files["BMP"]), []byte(files["GIF"])
		for i := range 2 {
			binary.BigEndian.PutUint32(p[16+4*i:], side)
			binary.LittleEndian.PutUint32(b[18+4*i:], side)
			binary.LittleEndian.PutUint16(g[6+2*i:], uint16(min(side, 65535)))
		}
		binary.BigEndian.PutUint32(p[29:], crc32.ChecksumIEEE(p[12:29]))
		for _, file := range [][]byte{p, b, g} {
			if _, err := (format.Decoder{Memory: life.NewBudget(1 << 20)}).Decode(strings.NewReader(string(file))); !errors.Is(err, life.ErrLimit) {
				t.Errorf("%.4q with a side of %d: %v", file, side, err)
			}
		}
	}
}
