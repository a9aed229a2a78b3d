package format

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
)

// isPBM returns the test for a plain bitmap, "P1", or a raw one, "P4". A size must
// follow, since the same words may be the title of an oscillator.
func isPBM(digit byte) func(probe) bool {
	return func(p probe) bool {
		rest, ok := strings.CutPrefix(string(p.head[:min(len(p.head), magicBytes)]), "P"+string(digit))
		size := strings.TrimLeft(rest, pbmSpace)
		sized := len(size) < len(rest) && size != "" && '1' <= size[0] && size[0] <= '9'
		return ok && (hasPrefixFold(size, "#") && !hasPrefixFold(size, "#.") || sized && !isTitledBoard(p))
	}
}

// isTitledBoard reports whether all that follows a first line of two characters is equal rows of 0 and 1.
func isTitledBoard(p probe) bool {
	var rows [][]byte
	for line := range bytes.FieldsFuncSeq(p.head, func(c rune) bool { return c == '\n' || c == '\r' }) {
		if row := trim(line); len(row) > 0 {
			rows = append(rows, row)
		}
	}
	if len(rows) < 2 || len(rows[0]) != 2 || len(rows[1]) < 2 {
		return false
	}
	whole := p.whole || len(p.head) < magicBytes
	for i, row := range rows[1:] {
		cutShort := !whole && i == len(rows)-2 && len(row) < len(rows[1])
		if len(bytes.Trim(row, "01 ,;\t")) > 0 || len(row) != len(rows[1]) && !cutShort {
			return false
		}
	}
	return len(rows) > 2 || !whole
}

const pbmSpace = " \t\n\r\v\f\x1a"

// nextInPBM reads past white space and comments, and returns the byte after them.
func (r *reader) nextInPBM() (byte, bool) {
	for {
		c, ok := r.next()
		switch {
		case ok && c == '#':
			for ; ok && c != '\n' && c != '\r'; c, ok = r.next() {
				r.skip(1)
			}
			r.skipComments('#', "")
		case ok && oneOf(c, pbmSpace):
			r.skip(1)
		default:
			return c, ok
		}
	}
}

func (r *reader) readPBM() (tree cells.Tree, err error) {
	r.pattern.Format, r.usedAlive = PBM, true
	var flip uint64
	switch strings.ToLower(r.options.Alive) {
	case "", "1", "black":
	case "0", "white":
		flip = 0xff
	default:
		return tree, fmt.Errorf("a bitmap has only 1 (black) and 0 (white), so --alive cannot be %s", quote(r.options.Alive))
	}
	raw, width, height, err := r.readPBMHeader()
	if err != nil {
		return tree, err
	}
	readRow := r.readPlainPBMRow
	if raw {
		readRow = r.readRawPBMRow
	}
	for range height {
		if err := readRow(width, flip); err != nil {
			return tree, err
		}
		if r.pen.x < width {
			return tree, fmt.Errorf("the bitmap is cut short in row %d of %d", r.pen.y+1, height)
		}
		r.pen.newRow()
	}
	switch c, more := r.nextInPBM(); {
	case c == 'P':
		r.more, r.several = (*reader).readPBM, severalf("another bitmap follows")
	case more:
		return tree, fmt.Errorf("the bitmap goes on after its %d rows of %d columns", height, width)
	}
	return r.finishBoard(width, height)
}

func (r *reader) readPBMHeader() (raw bool, width, height int64, err error) {
	r.nextInPBM()
	if raw = r.binary && hasPrefix(r.peek(2), "P4"); !raw && !hasPrefix(r.peek(2), "P1") {
		return raw, 0, 0, errors.New("a PBM bitmap starts with P1 or P4")
	}
	r.skip(2)
	for _, side := range []*int64{&width, &height} {
		r.nextInPBM()
		text := r.peek(100)
		digits := text[:span(text[:min(len(text), 100)], isDigit)]
		if *side, _ = strconv.ParseInt(string(digits), 10, 64); *side == 0 { // the nearest value will do
			return raw, 0, 0, fmt.Errorf("expected the bitmap's width and height, not %s", quote(firstLine(text)))
		}
		r.skip(len(digits))
	}
	rowBytes := width
	if raw {
		if c, _ := r.next(); !oneOf(c, pbmSpace) {
			return raw, 0, 0, errors.New("one blank must part the bitmap's height from its pixels")
		}
		r.skip(1)
		rowBytes = (width-1)/8 + 1
	}
	if rowBytes > maxTextBytes/height {
		err = memory.Limitf("a bitmap of %d by %d is past the limit of 1 GiB", width, height)
	}
	return raw, width, height, err
}

func (r *reader) readPlainPBMRow(width int64, flip uint64) error {
	for r.pen.x < width {
		c, ok := r.nextInPBM()
		if !ok {
			break
		}
		if c|1 != '1' {
			return fmt.Errorf("row %d, column %d holds %s, but a pixel is 0 or 1", r.pen.y+1, r.pen.x+1, quoteCharacter(r.peek(4)))
		}
		r.pen.put((uint64(c)^flip)&1, 1)
		r.skip(1)
	}
	return nil
}

// readRawPBMRow reads eight pixels from each byte, the highest bit first.
func (r *reader) readRawPBMRow(width int64, flip uint64) error {
	for c, ok := r.next(); ok && r.pen.x < width; c, ok = r.next() {
		n := uint(min(width-r.pen.x, 8))
		r.pen.put((uint64(bits.Reverse8(c))^flip)&(1<<n-1), n)
		r.skip(1)
	}
	return nil
}
