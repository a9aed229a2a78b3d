package format

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
)

// An array is a NumPy file that is being read, a board at a time.
type array struct {
	npyHeader
	palette *palette // nil unless the options say which value is alive
	states  int      // that the rule in the options allows
	taken   int      // values read from the file
	given   int      // boards handed out

	// transposed has every cell of an array in Fortran order, where no board is whole before the file ends.
	transposed []uint8
	piece      []uint8   // room for part of a row
	board      [][]uint8 // the rows of bare, which NextBoard hands out
	bare       []uint8
}

// openArray reads up to the first board.
func (r *reader) openArray() error {
	header, err := r.readNPYHeader()
	if err != nil {
		return err
	}
	r.array, r.more = &array{npyHeader: header, palette: r.givenPalette(), states: r.givenStates()}, nil
	if _, ok := parseValue([]byte(r.options.Alive)); !ok && r.options.Alive != "" {
		return fmt.Errorf("an array holds numbers, so --alive cannot be %s", quote(r.options.Alive))
	}
	if header.boards > 0 {
		r.more = (*reader).readArrayBoard
	}
	if header.fortranOrder {
		return r.loadTransposed()
	}
	return nil
}

// loadTransposed takes memory as the values arrive, since a header can claim any number.
func (r *reader) loadTransposed() error {
	a := r.array
	total := a.boards * a.rows * a.columns
	if int64(total) > r.budget/4 {
		return memory.Exhausted(r.budget)
	}
	for n := 0; n < total; n = len(a.transposed) {
		a.transposed = append(a.transposed, make([]uint8, min(total-n, chunkBytes))...)
		if err := r.readValues(a.transposed[n:]); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readArrayBoard() (cells.Tree, error) {
	a := r.array
	r.pattern.Format, r.usedAlive = NPY, true
	if a.piece == nil {
		a.piece = make([]uint8, min(a.columns, chunkBytes))
	}
	for y := range a.rows {
		for x := 0; x < a.columns; x += len(a.piece) {
			piece := a.piece[:min(len(a.piece), a.columns-x)]
			if err := r.readCells(piece, y*a.columns+x); err != nil {
				return cells.Tree{}, err
			}
			r.pen.states(piece)
		}
		r.pen.newRow()
	}
	if err := r.endArrayBoard(); err != nil {
		return cells.Tree{}, err
	}
	if r.more != nil {
		r.several = severalf("the array has %d boards", a.boards)
	}
	return r.finishBoard(int64(a.columns), int64(a.rows))
}

func (r *reader) readBareBoard() ([][]uint8, error) {
	a := r.array
	if a.board == nil {
		const sliceBytes = 24
		if int64(a.rows)*int64(a.columns+sliceBytes) > r.budget/2 {
			return nil, memory.Exhausted(r.budget)
		}
		a.board, a.bare = make([][]uint8, a.rows), make([]uint8, a.rows*a.columns)
		for y := range a.board {
			a.board[y] = a.bare[y*a.columns:][:a.columns:a.columns]
		}
	}
	if err := r.readCells(a.bare, 0); err != nil {
		return nil, err
	}
	return a.board, r.endArrayBoard()
}

func (r *reader) endArrayBoard() error {
	if r.array.given++; r.array.given < r.array.boards {
		r.more = (*reader).readArrayBoard
		return nil
	}
	r.more = nil
	if _, more := r.next(); more {
		return errors.New("the file goes on after the array; to save several boards, stack them in one array")
	}
	return nil
}

// readCells fills states with the cells of the present board, row by row from the one at an offset.
func (r *reader) readCells(states []uint8, offset int) error {
	a := r.array
	if !a.fortranOrder {
		return r.readValues(states)
	}
	for i := range states {
		y, x := (offset+i)/a.columns, (offset+i)%a.columns
		states[i] = a.transposed[a.given+a.boards*(y+a.rows*x)]
	}
	return nil
}

// readValues fills states from the next values of the file.
func (r *reader) readValues(states []uint8) error {
	a := r.array
	for len(states) > 0 {
		data := r.peek(min(len(states)*a.item.size, chunkBytes))
		n := min(len(states), len(data)/a.item.size)
		if n == 0 {
			return fmt.Errorf("the array is cut short: it ends before %s", a.place(a.taken))
		}
		if data = data[:n*a.item.size]; a.palette != nil || !a.item.convert(states[:n], data) {
			if err := a.convertSlowly(states[:n], data); err != nil {
				return err
			}
		}
		r.skip(len(data))
		a.taken, states = a.taken+n, states[n:]
	}
	return nil
}

func (a *array) convertSlowly(states []uint8, data []byte) error {
	for i := range states {
		value := a.item.value(data[i*a.item.size:][:a.item.size])
		var state uint64
		var err error
		switch {
		case a.palette != nil:
			state, err = a.palette.state(spellNumber(value))
		case isState(value, a.states):
			state = uint64(value)
		case a.states > 2:
			err = fmt.Errorf("%s is not a state from 0 to %d", spellNumber(value), a.states-1)
		default:
			err = fmt.Errorf("%s is neither 0 nor 1; if it is alive, say so with --alive", spellNumber(value))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", a.place(a.taken+i), err)
		}
		states[i] = uint8(state)
	}
	return nil
}

// place names the cell that is so far into the file's values, counting from 1.
func (a *array) place(i int) string {
	board, row, column := i/a.columns/a.rows, i/a.columns%a.rows, i%a.columns
	if a.fortranOrder {
		board, row, column = i%a.boards, i/a.boards%a.rows, i/a.boards/a.rows
	}
	place := fmt.Sprintf("row %d, column %d", row+1, column+1)
	if a.boards > 1 {
		return fmt.Sprintf("board %d, %s", board+1, place)
	}
	return place
}

// convert reads values that are bit for bit 0 or 1, and reports whether all were.
func (t npyType) convert(states []uint8, data []byte) bool {
	var wrong uint64
	take := func(i int, bits uint64) {
		var state uint64
		if bits != 0 {
			state = 1
		}
		states[i], wrong = uint8(state), wrong|(bits^t.one&-state)
	}
	switch t.size {
	case 1:
		copy(states, data)
		return areStates(states)
	case 2:
		for i := range states {
			take(i, uint64(binary.LittleEndian.Uint16(data[2*i:2*i+2])))
		}
	case 4:
		for i := range states {
			take(i, uint64(binary.LittleEndian.Uint32(data[4*i:4*i+4])))
		}
	default:
		for i := range states {
			take(i, binary.LittleEndian.Uint64(data[8*i:8*i+8]))
		}
	}
	return wrong == 0
}

// areStates reports whether every byte is 0 or 1.
func areStates(states []uint8) bool {
	var all uint64
	for ; len(states) >= 8; states = states[8:] {
		all |= binary.LittleEndian.Uint64(states)
	}
	for _, state := range states {
		all |= uint64(state)
	}
	return all&^0x0101010101010101 == 0
}
