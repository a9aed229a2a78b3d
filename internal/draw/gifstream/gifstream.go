// Package gifstream writes a looping GIF one frame at a time, which image/gif
// cannot: it wants every frame in memory at once.
package gifstream

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"image/color"
	"io"
	"math/bits"
)

// MaxSide is the most pixels that a GIF can have on a side.
const MaxSide = 1<<16 - 1

// A Writer stores of each frame only what differs from the one before.
type Writer struct {
	out       *bufio.Writer // keeps the first error
	depth     int           // bits a pixel
	unchanged uint8
	last      []uint8 // the pixels on show; nil before the first frame
}

// NewWriter starts a GIF. The palette has at most 256 colours, and frames must
// not use the index unchanged, which is made transparent.
func NewWriter(w io.Writer, size image.Point, palette color.Palette, unchanged uint8) *Writer {
	g := &Writer{out: bufio.NewWriter(w), depth: max(bits.Len(uint(len(palette)-1)), 2), unchanged: unchanged}
	const hasPalette, eightBitColour = 0x80, 0x70
	header := appendPoint([]byte("GIF89a"), size)
	header = append(header, hasPalette|eightBitColour|byte(g.depth-1), 0, 0)
	for i := range 1 << g.depth {
		red, green, blue, _ := palette[min(i, len(palette)-1)].RGBA()
		header = append(header, byte(red>>8), byte(green>>8), byte(blue>>8))
	}
	const loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	g.write(append(header, loopForever...))
	return g
}

// Frame adds an image of the GIF's size, with its corner at (0,0), to be shown
// for some hundredths of a second.
func (g *Writer) Frame(img *image.Paletted, centiseconds int) error {
	const keepPixels, hasTransparency = 1 << 2, 1
	first, area, flags := g.last == nil, img.Rect, byte(keepPixels)
	if !first {
		area, flags = g.changedArea(img), keepPixels|hasTransparency
	}
	header := binary.LittleEndian.AppendUint16([]byte{0x21, 0xf9, 4, flags}, uint16(centiseconds))
	header = append(header, g.unchanged, 0, 0x2c)
	header = appendPoint(appendPoint(header, area.Min), area.Size())
	g.write(append(header, 0, byte(g.depth)))

	blocks := blockWriter{out: g.out}
	compressor := lzw.NewWriter(&blocks, lzw.LSB, g.depth)
	row := make([]uint8, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		at := img.PixOffset(area.Min.X, y)
		for x := range row {
			if row[x] = img.Pix[at+x]; !first && row[x] == g.last[at+x] {
				row[x] = g.unchanged
			}
		}
		if _, err := compressor.Write(row); err != nil {
			return err
		}
	}
	if err := compressor.Close(); err != nil {
		return err
	}
	g.last = append(g.last[:0], img.Pix...)
	return blocks.close()
}

// changedArea returns the box of the pixels that differ from the last frame,
// or one pixel if none does, since a frame cannot be empty.
func (g *Writer) changedArea(img *image.Paletted) image.Rectangle {
	var area image.Rectangle
	for y := range img.Rect.Dy() {
		now, before := img.Pix[y*img.Stride:][:img.Rect.Dx()], g.last[y*img.Stride:][:img.Rect.Dx()]
		if bytes.Equal(now, before) {
			continue
		}
		left, right := 0, len(now)
		for now[left] == before[left] {
			left++
		}
		for now[right-1] == before[right-1] {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	if area.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return area
}

// Close ends the GIF, and leaves the underlying writer open.
func (g *Writer) Close() error {
	g.write([]byte{0x3b})
	return g.out.Flush()
}

// write leaves an error for the next checked write to find.
func (g *Writer) write(p []byte) { _, _ = g.out.Write(p) }

func appendPoint(b []byte, p image.Point) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(b, uint16(p.X)), uint16(p.Y))
}

// A blockWriter cuts data into blocks of up to 255 bytes, each after its length.
type blockWriter struct {
	out   io.Writer
	block [256]byte // the length, then the data
}

func (b *blockWriter) Write(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		copied := copy(b.block[1+int(b.block[0]):], p[n:])
		n += copied
		if b.block[0] += byte(copied); b.block[0] == 255 {
			err = b.flush()
		}
	}
	return n, err
}

func (b *blockWriter) flush() error {
	_, err := b.out.Write(b.block[:1+int(b.block[0])])
	b.block[0] = 0
	return err
}

// close writes what is left, and the empty block that ends the data.
func (b *blockWriter) close() error {
	if b.block[0] > 0 {
		if err := b.flush(); err != nil {
			return err
		}
	}
	return b.flush()
}
