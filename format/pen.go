package format

import (
	"encoding/binary"
	"strconv"

	"github.com/life/life/internal/cells"
)

// A pen draws rows of cells from left to right, and hands them to a builder a word at a time.
type pen struct {
	builder *cells.Builder // plane 0 of planes
	planes  cells.PlanesBuilder
	left    int64 // where rows start
	x, y    int64
	word    uint64 // the cells not yet handed over, from the multiple of 64 at or before x
}

// start gets the pen ready, with a limit in bytes, or 0 for none.
func (p *pen) start(limit int64) {
	p.planes.Limit = limit
	p.builder = p.planes.Plane(0)
}

// err reports whether the cells have passed the limit.
func (p *pen) err() error { return p.planes.Err() }

// put draws the n low bits of pattern, the lowest first. n is below 64.
func (p *pen) put(pattern uint64, n uint) {
	used := uint(p.x) % 64
	p.word |= pattern << used
	if used+n >= 64 {
		p.lift()
		p.word = pattern >> (64 - used)
	}
	p.x += int64(n)
}

// lift hands over the unfinished word.
func (p *pen) lift() {
	if p.word != 0 {
		p.builder.Block(p.x, p.y)[p.y&(cells.LeafSide-1)] |= p.word
		p.word = 0
	}
}

// run draws n cells that are all dead (0) or all alive (1).
func (p *pen) run(n int64, state uint64) error {
	if n < 64 {
		p.put(state<<n-state, uint(n))
		return nil
	}
	if n > maxExtent-p.x {
		return errTooFar("row with the count", strconv.FormatInt(n, 10))
	}
	p.lift()
	if state != 0 {
		p.builder.Run(p.x, p.y, n)
	}
	p.x += n
	return p.err()
}

// runOf is run for any state.
func (p *pen) runOf(n int64, state uint8) error {
	if state > 1 && n <= maxExtent-p.x {
		p.planes.Run(p.x, p.y, n, state&^1)
	}
	return p.run(n, uint64(state&1))
}

// down goes to the start of the row n below.
func (p *pen) down(n int64) error {
	if n > maxExtent-p.y {
		return errTooFar("height reached by the count", strconv.FormatInt(n, 10))
	}
	p.startAt(p.left, p.y+n)
	return nil
}

// newRow goes to the start of the next row.
func (p *pen) newRow() { p.startAt(p.left, p.y+1) }

// startAt begins a block of rows with its top-left cell at (x, y).
func (p *pen) startAt(x, y int64) {
	p.lift()
	p.left, p.x, p.y = x, x, y
}

// digits draws the cells at the start of text that are spelled "0" or "1" and
// followed by the separator and perhaps a space, and returns the text after them.
func (p *pen) digits(text []byte, separator byte) []byte {
	for {
		var pattern uint64
		var n uint
		for ; n < 63 && len(text) > 2 && text[0]|1 == '1' && text[1] == separator; n++ {
			pattern |= uint64(text[0]&1) << n
			if text = text[2:]; text[0] == ' ' {
				text = text[1:]
			}
		}
		if p.put(pattern, n); n < 63 {
			return text
		}
	}
}

// marks draws the cells at the start of text that have a kind in a table such as markKinds, and returns their number.
func (p *pen) marks(text []byte, kinds *[256]uint8) (drawn int) {
	for {
		var pattern uint64
		n := 0
		for ; n < min(len(text), 63) && kinds[text[n]] != 0; n++ {
			pattern |= uint64(kinds[text[n]]&1) << n
		}
		if p.put(pattern, uint(n)); n < 63 {
			return drawn + n
		}
		text, drawn = text[n:], drawn+n
	}
}

// states draws cells that are a byte each.
func (p *pen) states(states []uint8) {
	if !areStates(states) {
		for _, state := range states {
			_ = p.runOf(1, state) // which cannot fail for one cell
		}
		return
	}
	for ; len(states) >= 8; states = states[8:] {
		// The product has the low bits of the eight bytes side by side in its top byte.
		p.put(binary.LittleEndian.Uint64(states)*0x0102040810204080>>56, 8)
	}
	for _, state := range states {
		p.put(uint64(state), 1)
	}
}

// cells returns what has been drawn.
func (p *pen) cells() cells.Planes {
	p.lift()
	return p.planes.Planes()
}
