package render

import (
	"encoding/binary"
	"math"
	"math/bits"
	"sync"

	"github.com/life/life/internal/cells"
)

const (
	// shadeSteps is how many densities are told apart: the cells of one leaf.
	shadeSteps = cells.LeafSide * cells.LeafSide
	// faintest is the least shade of a square that holds a live cell.
	faintest = 64
)

// shadeTable maps a density, in steps of 1/shadeSteps, to a shade. Most
// patterns fill between 1% and 10% of their space, so the curve spends most of
// its range there; a straight line would leave them all nearly black.
var shadeTable = sync.OnceValue(func() *[shadeSteps + 1]uint8 {
	const midpoint = 0.04 // the density that gets about half the range
	var table [shadeSteps + 1]uint8
	for i := 1; i <= shadeSteps; i++ {
		density := float64(i) / shadeSteps
		table[i] = faintest + uint8(math.Round((255-faintest)*density*(1+midpoint)/(density+midpoint)))
	}
	return &table
})

// nodeShade is the shade of a pixel that holds n and nothing else.
func (s *shader) nodeShade(n *cells.Node) uint8 {
	density := n.Density()
	if n.Level() < s.shrink {
		density = math.Ldexp(density, 2*(n.Level()-s.shrink))
	}
	return s.shades[max(int(density*shadeSteps), 1)]
}

// leaf draws a block on cleared pixels.
func (s *shader) leaf(pix []uint8, stride int, block *cells.Block) {
	if s.shrink == 0 {
		for y, row := range block {
			for x := 0; row != 0; x, row = x+8, row>>8 {
				binary.LittleEndian.PutUint64(pix[y*stride+x:], spread(uint8(row)))
			}
		}
		return
	}
	side := 1 << s.shrink
	mask := uint64(1)<<side - 1
	weight := shadeSteps / (side * side)
	for y := range cells.LeafSide / side {
		rows := block[y*side:][:side]
		var occupied uint64
		for _, row := range rows {
			occupied |= row
		}
		for occupied != 0 {
			x := bits.TrailingZeros64(occupied) >> s.shrink
			columns := mask << (x * side)
			occupied &^= columns
			live := 0
			for _, row := range rows {
				live += bits.OnesCount64(row & columns)
			}
			pix[y*stride+x] = s.shades[live*weight]
		}
	}
}

// spread turns each bit of b into a byte of 0 or 255, lowest first.
func spread(b uint8) uint64 {
	const ones, diagonal = 0x0101010101010101, 0x8040201008040201
	ownBit := uint64(b) * ones & diagonal
	return (ownBit + 0x7f*ones) >> 7 & ones * 255
}
