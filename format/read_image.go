package format

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/colornames"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
)

// An imageCodec is chosen here, and not by image.Decode, so that what a program has registered makes no difference.
type imageCodec struct {
	name   string
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

func codecOf(start []byte) *imageCodec {
	switch {
	case hasPrefix(start, "\x89PNG"):
		return &imageCodec{"PNG", png.DecodeConfig, png.Decode}
	case hasPrefix(start, "GIF87a") || hasPrefix(start, "GIF89a"):
		return &imageCodec{"GIF", gif.DecodeConfig, gif.Decode}
	case hasPrefix(start, "BM") && len(start) >= 18 && hasPrefix(start[15:], "\x00\x00\x00"): // the high bytes of a short length, which no text has
		return &imageCodec{"BMP", bmp.DecodeConfig, bmp.Decode}
	}
	return nil
}

func isImage(p probe) bool { return codecOf(p.head) != nil }

func (r *reader) readImage() (cells.Tree, error) {
	r.pattern.Format, r.usedAlive = Image, true
	picture, err := r.decodeImage()
	if err != nil {
		return cells.Tree{}, err
	}
	colourAt, box := colourReader(picture), picture.Bounds()
	alive, err := liveColour(countColours(box, colourAt), r.options.Alive)
	if err != nil {
		return cells.Tree{}, err
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			var state uint64
			if colourAt(x, y) == alive {
				state = 1
			}
			r.pen.put(state, 1)
		}
		r.pen.newRow()
	}
	return r.finishBoard(int64(box.Dx()), int64(box.Dy()))
}

// decodeImage looks at the size first, because the codecs allocate whatever a header claims.
func (r *reader) decodeImage() (image.Image, error) {
	codec := codecOf(r.peek(magicBytes))
	if codec == nil {
		return nil, errors.New("this is not a PNG, GIF or BMP image")
	}
	explain := func(err error) error {
		if errors.Is(err, bmp.ErrUnsupported) || errors.As(err, new(png.UnsupportedError)) {
			return unsupportedf("unsupported %s image: %s", codec.name, quote(err.Error()))
		}
		return fmt.Errorf("the %s image is broken: %s", codec.name, quote(err.Error()))
	}
	data := r.peek(math.MaxInt)
	config, err := codec.config(bytes.NewReader(data))
	if err != nil {
		return nil, explain(err)
	}
	// The most that a pixel takes while it is decoded: 16-bit colour, and as much again if it is interlaced.
	pixels, pixelBytes := float64(max(config.Width, 1))*float64(max(config.Height, 1)), 16.0
	if _, paletted := config.ColorModel.(color.Palette); paletted {
		pixelBytes = 2
	}
	switch {
	case pixels > mostPixels:
		return nil, memory.Limitf("an image of %d by %d is past the limit of 2^28 pixels", config.Width, config.Height)
	case pixels*pixelBytes > float64(r.budget):
		return nil, memory.Exhausted(r.budget)
	}
	rest := bytes.NewReader(data)
	picture, err := codec.decode(rest)
	if err != nil {
		return nil, explain(err)
	}
	const gifTrailer = ';'
	if c, err := rest.ReadByte(); codec.name == "GIF" && err == nil && c != gifTrailer {
		r.warn(0, "the GIF goes on after its first frame, and only that is read")
	}
	if codec.name == "GIF" && picture.Bounds() != image.Rect(0, 0, config.Width, config.Height) {
		r.warn(0, "the GIF's first frame is smaller than its screen, and is read as the whole board")
	}
	return picture, nil
}

const mostPixels = 1 << 28

// A colour is premultiplied, so that all that are wholly transparent are the same.
type colour = color.RGBA64

func colourOf(c color.Color) colour { return color.RGBA64Model.Convert(c).(colour) }

func colourReader(picture image.Image) func(x, y int) colour {
	if direct, ok := picture.(image.RGBA64Image); ok {
		return direct.RGBA64At
	}
	return func(x, y int) colour { return colourOf(picture.At(x, y)) }
}

// mostColours is as far as colours are counted.
const mostColours = 1 << 16

func countColours(box image.Rectangle, colourAt func(x, y int) colour) map[colour]int {
	counts := map[colour]int{}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X && len(counts) <= mostColours; {
			c, start := colourAt(x, y), x
			for x++; x < box.Max.X && colourAt(x, y) == c; {
				x++
			}
			counts[c] += x - start
		}
	}
	return counts
}

// liveColour returns the colour that is named, or else the rarer one.
func liveColour(counts map[colour]int, name string) (colour, error) {
	if len(counts) > 2 {
		count := fmt.Sprint(len(counts))
		if len(counts) > mostColours {
			count = fmt.Sprint("over ", mostColours)
		}
		return colour{}, fmt.Errorf("the image has %s colours, but a board has two, with a pixel to a cell", count)
	}
	noColour := colour{R: 1} // redder than it is opaque, so no pixel has it
	common, rare := noColour, noColour
	for c, n := range counts {
		if rare = c; n > counts[common] || n == counts[common] && spellColour(c) < spellColour(common) {
			common, rare = c, common
		}
	}
	if name == "" {
		if len(counts) == 2 && counts[common] == counts[rare] {
			return rare, errWhichAlive(spellColour(common), spellColour(rare))
		}
		return rare, nil
	}
	spelled, ok := parseColour(name)
	switch {
	case !ok:
		return rare, fmt.Errorf("--alive needs a colour for an image, such as black or #ff8800, not %s", quote(name))
	case len(counts) == 2 && spellColour(rare) == spelled || len(counts) < 2 && spellColour(common) != spelled:
		return rare, nil
	case spellColour(common) == spelled:
		return common, nil
	}
	return rare, fmt.Errorf("--alive gives %s, but the image's colours are %s and %s", quote(name), spellColour(common), spellColour(rare))
}

// spellColour returns "#rrggbb", with two more digits unless the colour is opaque.
func spellColour(c color.Color) string {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	if n.A == 0xff {
		return "#" + hex.EncodeToString([]byte{n.R, n.G, n.B})
	}
	return "#" + hex.EncodeToString([]byte{n.R, n.G, n.B, n.A})
}

// parseColour takes a name from SVG, or three, six or eight hexadecimal digits, and returns what spellColour would.
func parseColour(name string) (string, bool) {
	name = strings.ToLower(name)
	if c, ok := colornames.Map[name]; ok {
		return spellColour(c), true
	}
	if name == "transparent" {
		return spellColour(color.Transparent), true
	}
	digits := strings.TrimPrefix(name, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 8 {
		digits = strings.TrimSuffix(digits, "ff")
	}
	_, err := hex.DecodeString(digits)
	return "#" + digits, err == nil && (len(digits) == 6 || len(digits) == 8)
}
