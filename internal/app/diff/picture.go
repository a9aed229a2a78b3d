package diff

import (
	"math/big"

	"github.com/life/life/internal/cells"
)

const (
	pictureWidth  = cells.LeafSide
	pictureHeight = 20
	pictureMargin = 3 // cells of context around the differences, in a large pattern
)

// Picture draws patterns that differ: whole if they are small, and otherwise
// around the first difference. A cell is '.' if dead, 'o' if the same in both, '*' if alive
// in both with different states, and 'A' or 'B' if alive in that one alone. The top-left cell is (x, y).
// If board is not nil, the whole is that, with its dead margins.
func (r Result) Picture(board *cells.Box) (x, y *big.Int, rows []string) {
	all, differing := r.A.Bounds().Union(r.B.Bounds()), r.Differing.Bounds()
	if board != nil {
		all = *board
	}
	firstX, firstY := r.First()
	x, width := frame(spanOf(all.X, all.Width), spanOf(differing.X, differing.Width), firstX, pictureWidth)
	y, height := frame(spanOf(all.Y, all.Height), spanOf(differing.Y, differing.Height), firstY, pictureHeight)

	block := func(t cells.Tree) *cells.Block { return t.Window(x, y, cells.LeafLevel).Block() }
	inA, inB, differ := block(r.A.Occupied()), block(r.B.Occupied()), block(r.Differing)
	for j := range height {
		row := make([]byte, width)
		for i := range row {
			row[i] = "...o.AB*"[inA[j]>>i&1|inB[j]>>i&1<<1|differ[j]>>i&1<<2]
		}
		rows = append(rows, string(row))
	}
	return x, y, rows
}

// frame chooses at most so many columns, or rows, to show.
func frame(all, differing span, first *big.Int, most int64) (start *big.Int, length int) {
	shown := all
	if !shown.fits(most) {
		shown = differing.widen(pictureMargin).clip(all)
	}
	if !shown.fits(most) {
		shown = span{first, first}.widen(most / 4).clip(shown)
		shown = spanOf(shown.start, big.NewInt(most)).clip(all)
	}
	return shown.start, int(shown.length().Int64())
}

// A span is a half-open range along one axis.
type span struct{ start, end *big.Int }

func spanOf(start, length *big.Int) span { return span{start, new(big.Int).Add(start, length)} }

func (s span) length() *big.Int  { return new(big.Int).Sub(s.end, s.start) }
func (s span) fits(n int64) bool { return s.length().Cmp(big.NewInt(n)) <= 0 }
func (s span) clip(t span) span  { return span{greater(s.start, t.start), lesser(s.end, t.end)} }

func (s span) widen(n int64) span {
	return span{new(big.Int).Sub(s.start, big.NewInt(n)), new(big.Int).Add(s.end, big.NewInt(n))}
}

func lesser(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

func greater(a, b *big.Int) *big.Int {
	if a.Cmp(b) > 0 {
		return a
	}
	return b
}
