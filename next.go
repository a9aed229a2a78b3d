package life

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"
)

// Integer is the types that a board's cells may have.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Next replaces board with its next generation under B3/S23. Cells outside it are dead.
//
// Every cell must be 0 or 1, all rows must be equally long, and no two may share
// storage. Otherwise Next leaves the board untouched, and its error names the place,
// counting from 0. Extra memory is three packed rows and at most a word per row.
func Next[T Integer](board [][]T) error {
	if len(board) == 0 {
		return nil
	}
	width := len(board[0])
	for y, row := range board {
		if len(row) != width {
			return fmt.Errorf("board[%d] has %d cells, but board[0] has %d", y, len(row), width)
		}
	}
	if width == 0 {
		return nil
	}
	if err := checkStorage(board); err != nil {
		return err
	}
	if width <= 64 && len(board) <= smallRows {
		return nextSmall(board)
	}
	return nextLarge(board)
}

// smallRows is how many words Next keeps on the stack.
const smallRows = 64

// nextSmall packs each row into a word, checking as it goes, so that every cell is read once.
func nextSmall[T Integer](board [][]T) error {
	var rows [smallRows + 2]uint64
	for y, row := range board {
		var valid bool
		if rows[y+1], valid = pack(row); !valid {
			return badCell(row, y)
		}
	}
	above, own := line{}, newLine(0, rows[1], 0)
	for y, row := range board {
		below := newLine(0, rows[y+2], 0)
		unpack(row, nextWord(above, own, below))
		above, own = own, below
	}
	return nil
}

// nextLarge checks the whole board, and then slides a window of three packed rows down it.
func nextLarge[T Integer](board [][]T) error {
	for y, row := range board {
		var all T
		for _, cell := range row {
			all |= cell
		}
		if all&^1 != 0 {
			return badCell(row, y)
		}
	}
	width := len(board[0])
	pitch := (width+63)/64 + 2 // a dead word at each end
	window := make([]uint64, 3*pitch)
	above, own, below := window[:pitch], window[pitch:2*pitch], window[2*pitch:]
	for y := -1; y < len(board); y++ {
		clear(below)
		for i, x := 1, 0; x < width && y+1 < len(board); i, x = i+1, x+64 {
			below[i], _ = pack(board[y+1][x:min(x+64, width)])
		}
		for i, x := 1, 0; x < width && y >= 0; i, x = i+1, x+64 {
			unpack(board[y][x:min(x+64, width)], nextWord(
				newLine(above[i-1], above[i], above[i+1]),
				newLine(own[i-1], own[i], own[i+1]),
				newLine(below[i-1], below[i], below[i+1])))
		}
		above, own, below = own, below, above
	}
	return nil
}

// pack returns up to 64 cells as bits, the first lowest, and whether all were 0 or 1.
func pack[T Integer](row []T) (word uint64, valid bool) {
	var all T
	x := len(row)
	for ; x%8 != 0; x-- {
		all |= row[x-1]
		word = word<<1 | uint64(row[x-1])
	}
	for ; x >= 8; x -= 8 {
		c := (*[8]T)(row[x-8 : x])
		all |= c[0] | c[1] | c[2] | c[3] | c[4] | c[5] | c[6] | c[7]
		word = word<<8 | uint64(c[0]+2*c[1]+4*(c[2]+2*c[3])) + 16*uint64(c[4]+2*c[5]+4*(c[6]+2*c[7]))
	}
	return word, all&^1 == 0
}

// unpack is the reverse of pack.
func unpack[T Integer](row []T, word uint64) {
	for ; len(row) >= 8; row, word = row[8:], word>>8 {
		c := (*[8]T)(row)
		if unsafe.Sizeof(c[0]) == 8 { // int, above all: two wide copies, not eight stores
			halves := (*[2][4]uint64)(unsafe.Pointer(c))
			halves[0] = bitsOfNibble[word&15]
			halves[1] = bitsOfNibble[word>>4&15]
			continue
		}
		c[0], c[1], c[2], c[3] = T(word&1), T(word>>1&1), T(word>>2&1), T(word>>3&1)
		c[4], c[5], c[6], c[7] = T(word>>4&1), T(word>>5&1), T(word>>6&1), T(word>>7&1)
	}
	for x := range row {
		row[x], word = T(word&1), word>>1
	}
}

var bitsOfNibble = [16][4]uint64{
	{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
	{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1}, {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1},
}

func badCell[T Integer](row []T, y int) error {
	x := slices.IndexFunc(row, func(cell T) bool { return cell&^1 != 0 })
	return fmt.Errorf("board[%d][%d] is %d, but a cell must be 0 or 1", y, x, row[x])
}

// checkStorage returns an error if two rows, all of one length and not empty, overlap in memory.
func checkStorage[T Integer](board [][]T) error {
	// The distance between rows is taken in one expression, because a stack may move between two.
	distance := func(a, b int) int {
		return int(uintptr(unsafe.Pointer(&board[b][0])) - uintptr(unsafe.Pointer(&board[a][0])))
	}
	size := len(board[0]) * int(unsafe.Sizeof(board[0][0]))
	ascending := true
	for y := 1; y < len(board) && ascending; y++ {
		ascending = distance(y-1, y) >= size
	}
	if ascending {
		return nil
	}
	var small [smallRows]int
	order := small[:0]
	if len(board) > smallRows {
		order = make([]int, 0, len(board))
	}
	for y := range board {
		order = append(order, y)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(distance(b, a), a-b) })
	for i := 1; i < len(order); i++ {
		if a, b := order[i-1], order[i]; distance(a, b) < size {
			return fmt.Errorf("board[%d] and board[%d] share their storage, so one cannot change without the other", min(a, b), max(a, b))
		}
	}
	return nil
}
