package life

import (
	"cmp"
	"image"
	"math/big"
)

// Box is a rectangle of any size, whose top-left cell is (X, Y). No field of a Box from this package is nil.
type Box struct{ X, Y, Width, Height *big.Int }

// BoxOf returns a rectangle as a box.
func BoxOf(r image.Rectangle) Box {
	if r.Empty() {
		r = image.Rectangle{}
	}
	x, y, right, bottom := whole(r.Min.X), whole(r.Min.Y), whole(r.Max.X), whole(r.Max.Y)
	return Box{x, y, right.Sub(right, x), bottom.Sub(bottom, y)}
}

// Empty reports whether the box holds no cells.
func (b Box) Empty() bool {
	return b.Width == nil || b.Height == nil || b.Width.Sign() <= 0 || b.Height.Sign() <= 0
}

// Rect returns the box as a rectangle, and whether its corners and sides all fit in an int.
func (b Box) Rect() (image.Rectangle, bool) {
	if b.Empty() {
		return image.Rectangle{}, true
	}
	var fields [6]int
	for i, v := range [...]*big.Int{b.X, b.Y, new(big.Int).Add(b.X, b.Width), new(big.Int).Add(b.Y, b.Height), b.Width, b.Height} {
		if fields[i] = int(v.Int64()); !v.IsInt64() || int64(fields[i]) != v.Int64() {
			return image.Rectangle{}, false
		}
	}
	return image.Rect(fields[0], fields[1], fields[2], fields[3]), true
}

// orZero reads a field that a caller's own Box has left out as 0.
func orZero(v *big.Int) *big.Int { return cmp.Or(v, new(big.Int)) }
