package cells

import (
	"image"
	"iter"
	"math"
	"math/big"

	"github.com/life/life/internal/memory"
)

// builderLeafBytes is a leaf, its share of the nodes above, and its entry in the map.
const builderLeafBytes = LeafBytes + NodeBytes/2 + 48

// Builder collects cells, in any order, at coordinates between -2^62 and 2^62.
// The zero value is ready to use.
type Builder struct {
	Limit int64 // the most bytes to use; 0 for no limit

	blocks map[place]*Block
	recent []placedBlock // a cache of blocks, which grows as that does
	stride int64         // recent has stride² slots, and a leaf's is stride on from that of the leaf above
	waste  *Block        // takes the writes once the limit is passed
}

// The cache starts at the first of these sides, and doubles up to the second. Then it takes 96 KiB, and holds
// a row of 4,096 leaves or a square of 64 by 64. Without it, cells in no order take several times as long.
const (
	leastStride = 2
	mostStride  = 64
)

// place is a column and a row, in nodes.
type place struct{ x, y int64 }

// leafOf returns the place of the leaf that holds the cell (x, y).
func leafOf(x, y int) place { return place{int64(x >> LeafLevel), int64(y >> LeafLevel)} }

type placedBlock struct {
	place
	block *Block
}

// Block returns the leaf that holds the cell (x, y), to write in. Leaves start at multiples of LeafSide.
func (b *Builder) Block(x, y int64) *Block {
	at := place{x >> LeafLevel, y >> LeafLevel}
	if block := b.cached(at); block != nil {
		return block
	}
	return b.load(at)
}

func (b *Builder) slot(at place) uint { return uint(at.x+at.y*b.stride) & uint(len(b.recent)-1) }

// cached returns the leaf at a place if the cache has it, and otherwise nil.
func (b *Builder) cached(at place) *Block {
	if i := b.slot(at); i < uint(len(b.recent)) && b.recent[i].place == at {
		return b.recent[i].block
	}
	return nil
}

// load returns the leaf at a place, and puts it in the cache.
func (b *Builder) load(at place) *Block {
	block := b.find(at)
	if b.stride < mostStride && 2*len(b.blocks) >= len(b.recent) {
		b.stride = max(leastStride, 2*b.stride)
		b.recent = make([]placedBlock, b.stride*b.stride)
	}
	b.recent[b.slot(at)] = placedBlock{at, block}
	return block
}

// Set brings to life the cell (x, y), which may be at any int.
func (b *Builder) Set(x, y int) {
	b.Block(int64(x), int64(y))[y&(LeafSide-1)] |= 1 << (x & (LeafSide - 1))
}

// SetAll brings points to life, and stops taking them once the limit is passed.
// Those that come one after another in a row of a leaf are written as one word.
func (b *Builder) SetAll(points iter.Seq[image.Point]) {
	var row struct {
		start image.Point
		cells uint64
	}
	points(func(p image.Point) bool { // called directly, since a range loop adds checks at each point
		if x := uint(p.X - row.start.X); x < LeafSide && p.Y == row.start.Y {
			row.cells |= 1 << x
			return true
		}
		b.Or(int64(row.start.X), int64(row.start.Y), row.cells)
		row.start, row.cells = image.Pt(p.X&^(LeafSide-1), p.Y), 1<<(p.X&(LeafSide-1))
		return b.waste == nil
	})
	b.Or(int64(row.start.X), int64(row.start.Y), row.cells)
}

// has reports whether the cell (x, y) has been brought to life. It changes nothing.
func (b *Builder) has(x, y int) bool {
	at := leafOf(x, y)
	block := b.cached(at)
	if block == nil {
		block = b.blocks[at]
	}
	return block != nil && block.alive(uint64(x), uint64(y))
}

func (b *Builder) find(at place) *Block {
	block := b.blocks[at]
	if block != nil {
		return block
	}
	if !b.holds(int64(len(b.blocks)) + 1) {
		return b.waste
	}
	if b.blocks == nil {
		b.blocks = map[place]*Block{}
	}
	block = new(Block)
	b.blocks[at] = block
	return block
}

// holds reports whether so many leaves are allowed. Once it says no, it always does.
func (b *Builder) holds(leaves int64) bool {
	if b.waste == nil && b.Limit > 0 && leaves > b.Limit/builderLeafBytes {
		b.waste = new(Block)
	}
	return b.waste == nil
}

// Or brings to life the cell (x+i, y) for each bit i that is set.
func (b *Builder) Or(x, y int64, bits uint64) {
	shift, row := uint(x&(LeafSide-1)), y&(LeafSide-1)
	if low := bits << shift; low != 0 {
		b.Block(x, y)[row] |= low
	}
	if high := bits >> (LeafSide - shift); high != 0 {
		b.Block(x+LeafSide, y)[row] |= high
	}
}

// Run brings to life n cells from (x, y) rightward.
func (b *Builder) Run(x, y, n int64) {
	for ; n > 0 && b.holds(n/LeafSide); x, n = x+LeafSide, n-LeafSide {
		b.Or(x, y, math.MaxUint64>>(LeafSide-min(n, LeafSide)))
	}
}

// Err reports whether the cells have passed Limit. If so, some were dropped.
func (b *Builder) Err() error {
	if b.waste != nil {
		return memory.Exhausted(b.Limit)
	}
	return nil
}

// Tree returns the cells, and empties the builder.
func (b *Builder) Tree() Tree {
	corner := place{math.MaxInt64, math.MaxInt64}
	leaves := make([]placedNode, 0, len(b.blocks))
	for at, block := range b.blocks {
		if leaf := NewLeaf(block); leaf != nil {
			leaves = append(leaves, placedNode{at, leaf})
			corner = place{min(corner.x, at.x), min(corner.y, at.y)}
		}
	}
	depth := 0
	for i := range leaves {
		at := &leaves[i].place
		at.x, at.y = at.x-corner.x, at.y-corner.y
		for (at.x|at.y)>>depth != 0 {
			depth++
		}
	}
	*b = Builder{Limit: b.Limit, waste: b.waste}
	return NewTree(assemble(leaves, depth), big.NewInt(corner.x<<LeafLevel), big.NewInt(corner.y<<LeafLevel))
}

type placedNode struct {
	place
	node *Node
}

// assemble joins leaves whose places differ only in their low depth bits.
func assemble(leaves []placedNode, depth int) *Node {
	if len(leaves) == 0 {
		return nil
	}
	if depth == 0 {
		return leaves[0].node
	}
	depth--
	north, south := partition(leaves, place{0, 1 << depth})
	nw, ne := partition(north, place{1 << depth, 0})
	sw, se := partition(south, place{1 << depth, 0})
	return Join(assemble(nw, depth), assemble(ne, depth), assemble(sw, depth), assemble(se, depth))
}

// partition reorders leaves into those whose place lacks a bit and those that have it.
func partition(leaves []placedNode, bit place) (without, with []placedNode) {
	n := 0
	for i, leaf := range leaves {
		if leaf.x&bit.x|leaf.y&bit.y == 0 {
			leaves[n], leaves[i] = leaf, leaves[n]
			n++
		}
	}
	return leaves[:n], leaves[n:]
}
