package kernel

import (
	"runtime"
	"unsafe"
)

// A tile's row is TileWidth cells in the middle of a word. The Rim bits at each
// side are zero, until Gather fills them from the tiles beside it.
const (
	TileWidth = 48
	Rim       = 8
	TileMask  = (1<<TileWidth - 1) << Rim
)

// TileHeight is the most rows that can be stepped at once with a rim above and below.
const TileHeight = ColumnWords - 2*Rim

// Band is the rows of a tile that wake and sleep together.
type Band [Rim]uint64

var (
	tileMask = [8]uint64{TileMask, TileMask, TileMask, TileMask, TileMask, TileMask, TileMask, TileMask}
	halfMask = [8]uint64{lowHalf, lowHalf, lowHalf, lowHalf, lowHalf, lowHalf, lowHalf, lowHalf}
)

// Gather puts bands of a tile into In, from band number at, with the rims from its neighbours.
// Each pointer is the first of so many bands in a row.
func (s *Stepper) Gather(at int, west, middle, east *Band, bands int) {
	to := s.In[at*Rim : (at+bands)*Rim]
	s.rule.gatherTile(unsafe.Pointer(&to[0]), unsafe.Pointer(west), unsafe.Pointer(middle), unsafe.Pointer(east), 8*len(to))
}

// Settle stores rows as bands of a tile, without their rims, and
// sets for each band the columns in which it differs from old, which may be to itself.
func (s *Stepper) Settle(to, old *Band, rows, changes []uint64) {
	rows = rows[:len(changes)*Rim]
	s.rule.settleTile(unsafe.Pointer(to), unsafe.Pointer(&rows[0]), unsafe.Pointer(old), unsafe.Pointer(&tileMask), unsafe.Pointer(&changes[0]), 8*len(rows))
}

// Prefetches says whether [Stepper.Prefetch] can have any effect: only the x86 kernels act on it.
const Prefetches = runtime.GOARCH == "amd64"

// Prefetch hints that so many bands will soon be given to Gather and Settle.
func (s *Stepper) Prefetch(west, middle, east, old *Band, bands int) {
	s.rule.prefetchTile(unsafe.Pointer(west), unsafe.Pointer(middle), unsafe.Pointer(east), unsafe.Pointer(old), 8*Rim*bands)
}

// PatchSide is the side of a Patch.
const PatchSide = 32

const lowHalf = 1<<32 - 1

// Patch is a square of cells. Word y has row y in its low half and row y+16 in its
// high half, so that joining and splitting patches never moves data between words.
type Patch [PatchSide / 2]uint64

// Spread puts the 64 rows of four patches into In.
func (s *Stepper) Spread(nw, ne, sw, se *Patch) {
	s.rule.spreadPatches(unsafe.Pointer(&s.In[0]), unsafe.Pointer(nw), unsafe.Pointer(ne), unsafe.Pointer(&halfMask))
	s.rule.spreadPatches(unsafe.Pointer(&s.In[PatchSide]), unsafe.Pointer(sw), unsafe.Pointer(se), unsafe.Pointer(&halfMask))
}

// Centre advances the 64 rows in In by 0 to 16 generations, and stores their middle in out.
func (s *Stepper) Centre(out *Patch, generations, parity int) {
	rows := s.In
	skip := PatchSide/2 - generations
	if generations > 0 {
		if skip > 0 {
			copy(s.In[:], s.In[skip:2*PatchSide-skip])
		}
		rows, skip = s.Column(PatchSide+2*generations, generations, parity), 0
	}
	s.rule.centrePatch(unsafe.Pointer(out), unsafe.Pointer(&rows[skip]), unsafe.Pointer(&halfMask))
}
