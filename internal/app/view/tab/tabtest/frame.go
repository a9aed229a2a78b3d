package tabtest

import (
	"encoding/binary"
	"encoding/json"
	"image"
	"maps"
	"strconv"

	"github.com/life/life/internal/app/view/tab"
)

// A Frame is what the page makes of a frame's bytes.
type Frame struct {
	tab.FrameHeader
	Shades []byte
}

// Decode reads a frame, and keeps part of data.
func Decode(data []byte) (Frame, error) {
	end := 4 + binary.LittleEndian.Uint32(data)
	f := Frame{Shades: data[end:]}
	err := json.Unmarshal(data[4:end], &f.FrameHeader)
	return f, err
}

// Origin returns the first cell of the top-left square.
func (f Frame) Origin() image.Point {
	left, _ := strconv.Atoi(f.View.Origin[0])
	top, _ := strconv.Atoi(f.View.Origin[1])
	return image.Pt(left, top)
}

// Lit returns the first cell of each square that is not shown empty.
func (f Frame) Lit() CellSet {
	v, lit := f.View, CellSet{}
	for i := range v.Patch.Width * v.Patch.Height {
		if v.Shrink > 0 && f.Shades[i] != 0 || v.Shrink == 0 && f.Shades[i/8]>>(i%8)&1 != 0 {
			square := image.Pt(v.Patch.X+i%v.Patch.Width, v.Patch.Y+i/v.Patch.Width)
			lit[square.Mul(1<<v.Shrink).Add(f.Origin())] = struct{}{}
		}
	}
	return lit
}

// Shows reports whether the frame is of just these cells at a generation.
func (f Frame) Shows(generation int, want CellSet) bool {
	return f.Status.Generation == strconv.Itoa(generation) && maps.Equal(f.Lit(), want)
}
