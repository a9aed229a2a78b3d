package format

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/life/life/internal/cells"
)

// isPicture leaves to plaintext what starts with its comments and means the same there.
func isPicture(p probe) bool {
	pic, _ := surveyPicture(p, noSeparator)
	if pic == nil || !pic.comments || !hasPrefix(p.start(), "!") {
		return pic != nil
	}
	hasCounts := strings.ContainsAny(string(pic.symbols), highDigits)
	return !hasCounts && (!pic.isPlain() || p.options.Alive != "" || p.size.numbers != nil)
}

// isHashPicture reports whether the lines that start with # are rows, and not comments.
func isHashPicture(p probe) bool {
	pic := findPicture(p)
	// A long run of lines such as "#" or "#C" may yet be followed by a pattern.
	const narrow = 8
	return pic != nil && (pic.alive == '#' || pic.dead == '#') && (p.whole || !pic.allHash || pic.width > narrow)
}

// findPicture returns a picture of either kind, or nil.
func findPicture(p probe) *picture {
	if pic, _ := surveyPicture(p, noSeparator); pic != nil {
		return pic
	}
	return findMarkedSheet(p)
}

func findMarkedSheet(p probe) *picture {
	for _, s := range []separator{',', ';', '\t'} {
		if bytes.IndexByte(p.head, byte(s)) < 0 {
			continue
		}
		pic, _ := surveyPicture(p, s)
		if pic == nil {
			continue
		}
		// A tab may only indent a row, and a comma may only be in a title.
		if row := firstLine(p.head[pic.titleBytes:]); bytes.IndexByte(row, byte(s)) >= 0 && (s != '\t' || pic.unlike || pic.width > 1 || pic.endsInTab || pic.blankRow) {
			return pic
		}
	}
	return nil
}

func isMarkedSheet(p probe) bool { return findMarkedSheet(p) != nil }

func (r *reader) readMarkedSheet() (cells.Tree, error) {
	return r.startPicture(findMarkedSheet(r.probe()))
}

func (r *reader) readPicture() (cells.Tree, error) {
	pic, _ := surveyPicture(r.probe(), noSeparator)
	return r.startPicture(pic)
}

// A painter draws the pictures of a stream.
type painter struct {
	*picture
	marks  [256]uint8 // as markKinds, for the symbols that are one byte
	indent int        // the blanks before every row that are not cells

	width, height int64 // up to the last row that has more than blanks
	rows          int64
	uneven        bool // the rows differ in length
	padded        bool // a row ends in a dead cell
}

func (r *reader) startPicture(pic *picture) (cells.Tree, error) {
	// Blank rows at the top have been skipped, but a board must keep them.
	top := 0
	switch {
	case pic.titleBytes > 0:
	case pic.separator == '\t':
		top = r.tabbedLines
	case pic.dead == ' ' && pic.separator == noSeparator && r.size.numbers != nil:
		top = r.lineNumber() - r.size.line - 1
	}
	r.pen.startAt(0, int64(top))
	titles := trim(r.unread()[:pic.titleBytes])
	underTitle := pic.separator != noSeparator && shapeOf(titles[bytes.LastIndexByte(titles, '\n')+1:], pic.separator).fields == 1
	if err := r.readTitles(pic.titleBytes); err != nil {
		return cells.Tree{}, err
	}
	if underTitle && r.size.numbers == nil && len(bytes.TrimLeft(r.peekLine(0), padding)) == 0 {
		r.warn(r.lineNumber(), "this blank row is read as dead cells; remove it if it only sets off the title")
	}
	if pic.doubt != nil {
		return cells.Tree{}, pic.doubt
	}
	p := painter{picture: pic}
	plain := pic.isPlain() && r.options.Alive == ""
	if plain {
		p.marks = markKinds
	} else if pic.separator == noSeparator && !pic.spaced {
		for symbol, mark := range map[rune]uint8{pic.dead: markIsCell, pic.alive: liveMark} {
			if symbol != 0 && symbol < 0x80 {
				p.marks[symbol] = mark
			}
		}
	}
	if pic.dead != ' ' && (!plain || r.size.numbers != nil) {
		p.indent = pic.margin
	}
	return p.read(r)
}

// read works on a copy, so that the next picture starts afresh.
func (p painter) read(r *reader) (cells.Tree, error) {
	r.pattern.Format, r.usedAlive = Cells, true
	err := r.readRows(&rowLayout{
		read:           func() error { return p.readRow(r) },
		again:          p.read,
		blanksAreCells: p.dead == ' ' && p.separator != ',' && p.separator != ';',
		expectsGaps:    func() bool { return p.separator == noSeparator && (p.uneven || !p.padded) },
	})
	if err != nil {
		return cells.Tree{}, err
	}
	if p.separator != noSeparator {
		r.pattern.Format = CSV
		return r.finishBoard(p.width, p.height)
	}
	if r.size.numbers != nil {
		r.pattern.Format = CSV
		return r.finishBoard(p.sizeUnder(r.size, r.pen.y))
	}
	if p.padded && !p.uneven && p.rows > 2 && p.height == 2*p.rows-1 {
		r.warn(0, "each empty line is read as a row of dead cells; remove them if they only space the rows")
	}
	r.claimSize(p.width, p.height)
	return r.finishDrawing()
}

// sizeUnder returns the size of the picture, which the size line settles if rows stop early or are blank.
func (p *painter) sizeUnder(size sizeLine, lines int64) (width, height int64) {
	if !p.uneven && p.dead != ' ' {
		return p.width, p.height
	}
	a, b := size.sides()
	hasHeight := func(height int64) bool { return p.height <= height && height <= lines }
	for _, exactWidth := range []bool{true, false} {
		switch {
		case hasHeight(b) && (p.width == a || !exactWidth && p.width < a && (a == b || !hasHeight(a) || p.width > b)):
			return a, b
		case hasHeight(a) && (p.width == b || !exactWidth && p.width < b && (!hasHeight(b) || p.width > a)):
			return b, a
		}
	}
	return p.width, p.height
}

func (p *painter) readRow(r *reader) error {
	line, pen := r.peekLine(0), &r.pen
	if p.isComment(line) {
		r.addLabelledComment(r.commentLine()[1:])
		pen.startAt(0, pen.y+r.skipDroppedComments('!', ""))
		return nil
	}
	r.skip(len(line))
	row := p.trimRow(line)
	if len(trimLeft(row)) == 0 && (p.separator != '\t' || bytes.IndexByte(row, '\t') < 0) {
		if p.separator == noSeparator {
			pen.newRow()
		}
		return nil
	}
	if p.separator == noSeparator && !p.spaced {
		blanks := span(row, isBlank)
		if err := pen.run(int64(max(blanks+r.indent-p.indent, 0)), 0); err != nil {
			return err
		}
		row, r.indent = row[blanks:], 0
	}
	if err := p.drawCells(pen, row); err != nil {
		return err
	}
	if p.dead == ' ' && p.separator != noSeparator && row[len(row)-1] == byte(p.separator) {
		pen.put(0, 1) // the blank field after the last separator
	}
	p.uneven = p.uneven || p.rows > 0 && pen.x != p.width
	p.width, p.height, p.rows = max(p.width, pen.x), pen.y+1, p.rows+1
	pen.newRow()
	return nil
}

// trimRow removes what is not a cell from the end of a line.
func (p *painter) trimRow(line []byte) []byte {
	switch {
	case p.dead != ' ':
		return bytes.TrimRight(line, " \t\x1a"+string(rune(p.separator)))
	case p.separator == '\t':
		return bytes.TrimRight(line, "\x1a")
	}
	return bytes.TrimRight(line, "\t\x1a")
}

func (p *painter) drawCells(pen *pen, row []byte) error {
	var state uint64
	for len(row) > 0 {
		// The last cell goes the slow way, which notes its state.
		if n := pen.marks(row[:len(row)-1], &p.marks); n > 0 {
			if row = row[n:]; hasPrefix(row, "\ufe0f") {
				row = row[len("\ufe0f"):]
				continue
			}
		}
		var symbol rune
		switch symbol, row = p.cutCell(row); {
		case p.spaced && (symbol == ' ' || symbol == '\t'):
			continue
		case symbol == p.alive && symbol != 0:
			state = 1
		case symbol == p.dead || symbol == ' ' && p.separator != noSeparator:
			state = 0
		case 0 <= symbol && symbol < 0x80 && p.marks[symbol] != 0:
			state = uint64(p.marks[symbol] & 1)
		case p.alive == 0 && canBeSymbol(symbol) && deadness(symbol) < deadness(p.dead) && symbol != ' ':
			p.alive, state = symbol, 1
		case symbol == notASymbol:
			return fmt.Errorf("column %d holds more than one mark", pen.x+1)
		default:
			return fmt.Errorf("%s does not belong in a picture drawn in %s", quote(string(symbol)), quote(string(p.symbols)))
		}
		pen.put(state, 1)
	}
	p.padded = p.padded || state == 0
	return nil
}
