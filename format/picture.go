package format

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A picture is cells drawn in two symbols, as the head of its text shows it:
//
//	Glider      titles
//	.#.         a character to a cell,
//	. . #       or with spaces between the cells,
//	X,X,X       or in the fields of a spreadsheet, where a dead one may be blank
type picture struct {
	separator  separator
	titleBytes int
	comments   bool // a line that starts with ! is one
	spaced     bool

	symbols     []rune // up to two, and never the space
	dead, alive rune   // alive is 0 if the head has no live cell
	doubt       error  // if it cannot be told which is which

	rows, width       int  // the width is that of the first row, in symbols
	ragged, unlike    bool // the rows differ in their number of symbols; in anything
	margin, deepest   int  // the least and the greatest number of blank cells before a row's first symbol
	gapped, touching  bool // somewhere two symbols have blank cells between them; have none
	wideGaps, allHash bool // somewhere they have several; every row starts with #
	blankRow          bool // a row of blank fields has a mark below it
	endsInTab         bool // some row does
}

// A flaw is what keeps a text that starts like a picture from being one.
type flaw struct {
	offset int
	why    string // empty if the text is nothing like a picture
}

// notASymbol stands for a field with more than a character in it.
const notASymbol rune = -1

// cutCell splits a line, which is not empty, after its first cell. A blank cell is a space.
func (pic *picture) cutCell(line []byte) (symbol rune, rest []byte) {
	if pic.separator == noSeparator {
		return cutSymbol(line)
	}
	field, rest := pic.separator.cut(line)
	if len(field) == 0 {
		return ' ', rest
	}
	if symbol, field = cutSymbol(field); len(field) > 0 {
		return notASymbol, rest
	}
	return symbol, rest
}

// canBeSymbol rules out the punctuation of the other formats.
func canBeSymbol(c rune) bool {
	return c != notASymbol && !strings.ContainsRune(",;\"'`[]{}", c) && !unicode.IsControl(c)
}

func (pic *picture) isComment(line []byte) bool {
	return pic.comments && hasPrefix(trimLeft(line), "!")
}

// surveyPicture returns the picture that the head is, or nil.
func surveyPicture(p probe, s separator) (*picture, flaw) {
	if bytes.IndexByte(p.head, '!') >= 0 {
		if pic, _ := surveyBelowTitles(p, picture{separator: s}); pic != nil && pic.alive == '!' && pic.rows > 1 && pic.width > 1 && !pic.ragged {
			return pic, flaw{}
		}
	}
	return surveyBelowTitles(p, picture{separator: s, comments: true})
}

// surveyBelowTitles takes as few lines for titles as it can.
func surveyBelowTitles(p probe, start picture) (_ *picture, first flaw) {
	for titles := 0; titles <= mostTitles && start.titleBytes < len(p.head); {
		line := firstLine(p.head[start.titleBytes:])
		if !start.isComment(line) && (len(trim(line)) > 0 || start.separator == '\t' && len(line) > 0) {
			pic, found := surveyFrom(p, start)
			if first.why == "" {
				first = found
			}
			if pic != nil {
				return pic, flaw{}
			}
			if titles++; found.offset < 0 || !isTitle(line) && !isUnderline(line) && !isHashComment(trimLeft(line)) {
				break
			}
		}
		start.titleBytes += len(line) + 1
	}
	return nil, first
}

// surveyFrom tries the lines after pic's titles as its rows.
// The flaw has a negative offset if they are rows, but those of something else.
func surveyFrom(p probe, pic picture) (*picture, flaw) {
	body := p.head[pic.titleBytes:]
	if !p.whole { // the last character may be cut
		body = bytes.TrimRightFunc(body, func(c rune) bool { return c == unicode.ReplacementChar })
	}
	var firstRow []byte
	var afterBlankRow bool
	offset, caption := pic.titleBytes, -1
	for line := range bytes.Lines(body) {
		if len(bytes.TrimLeft(line, padding)) > 0 {
			pic.blankRow = afterBlankRow
		} else if pic.separator != noSeparator && bytes.IndexByte(line, byte(pic.separator)) >= 0 {
			afterBlankRow = true
		}
		switch row := bytes.TrimRight(line, " \t\n\x1a"); {
		case len(row) == 0 || pic.isComment(row):
		case pic.rows > 1 && (isCaption(row) || p.size.isRepeatedBy(row)):
			caption = offset
		default:
			if wrong, ok := pic.addRow(row); !ok {
				return nil, pic.flawAt(offset, wrong)
			}
			if caption = -1; firstRow == nil {
				firstRow = row
			}
			pic.endsInTab = pic.endsInTab || bytes.IndexByte(line[len(row):], '\t') >= 0
			pic.unlike = pic.unlike || !bytes.Equal(row, firstRow) && len(bytes.TrimLeft(row, padding)) > 0
			if len(pic.symbols) == 2 && pic.inDigits() {
				return nil, flaw{offset: -1}
			}
		}
		offset += len(line)
	}
	if caption >= 0 && p.whole {
		return nil, pic.flawAt(caption, firstLine(p.head[caption:]))
	}
	if !pic.settle(p) {
		return nil, flaw{offset: -1}
	}
	return pic.checkTitles(p)
}

func (pic *picture) flawAt(offset int, wrong []byte) flaw {
	if pic.rows == 0 {
		return flaw{}
	}
	return flaw{offset, fmt.Sprintf("%s does not belong in a picture drawn in %s", quote(wrong), quote(string(pic.symbols)))}
}

// addRow takes a row without blanks at its end, or returns the part of it that does not belong.
func (pic *picture) addRow(row []byte) (wrong []byte, ok bool) {
	if pic.rows == 0 && pic.separator != noSeparator && pic.titleBytes == 0 && bytes.IndexByte(row, byte(pic.separator)) < 0 && pic.separator != '\t' {
		return row, false
	}
	width, blanks, indent := 0, 0, -1
	for rest := row; len(rest) > 0; {
		if width > 0 && blanks == 0 && pic.touching {
			n := max(pic.knownRun(rest), 0)
			width, rest = width+n, rest[n:]
		}
		symbol, after := pic.cutCell(rest)
		switch known := slices.Contains(pic.symbols, symbol); {
		case symbol == ' ' || symbol == '\t' && width == 0:
			blanks, rest = blanks+1, after
			continue
		case known:
		case len(pic.symbols) == 2 || !canBeSymbol(symbol):
			return rest[:len(rest)-len(after)], false
		default:
			pic.symbols = append(pic.symbols, symbol)
		}
		if width == 0 {
			indent = blanks
		} else {
			pic.gapped, pic.touching, pic.wideGaps = pic.gapped || blanks > 0, pic.touching || blanks == 0, pic.wideGaps || blanks > 1
		}
		width, blanks, rest = width+1, 0, after
	}
	if pic.rows++; pic.rows == 1 {
		pic.width, pic.margin, pic.allHash = width, indent, true
	}
	pic.ragged, pic.allHash = pic.ragged || width != pic.width, pic.allHash && trimLeft(row)[0] == '#'
	pic.margin, pic.deepest = min(pic.margin, indent), max(pic.deepest, indent)
	return nil, true
}

// knownRun returns how many cells at the start of text are the picture's symbols and one byte long,
// short of the last, which the bytes that make an emoji may follow.
func (pic *picture) knownRun(text []byte) int {
	var known [0x100]bool
	for _, symbol := range pic.symbols {
		if symbol < 0x80 && pic.separator == noSeparator {
			known[symbol] = true
		}
	}
	return span(text, func(c byte) bool { return known[c] }) - 1
}

func (pic *picture) inDigits() bool {
	return len(pic.symbols) > 0 && !slices.ContainsFunc(pic.symbols, func(c rune) bool { return c < '0' || c > '9' })
}

// isPlain reports whether the picture means what it does as plaintext.
func (pic *picture) isPlain() bool {
	isMark := func(c rune) bool { return c < 0x80 && markKinds[c] != 0 }
	return pic.doubt == nil && pic.separator == noSeparator && !pic.spaced && isMark(pic.dead) && !isLiveMark(byte(pic.dead)) &&
		(pic.alive == 0 || isMark(pic.alive) && isLiveMark(byte(pic.alive)))
}

// settle decides what the symbols and the spaces mean, and reports whether the text is a picture at all.
func (pic *picture) settle(p probe) bool {
	sheet := pic.separator != noSeparator
	hasBlanks := pic.gapped || pic.deepest > pic.margin || sheet && pic.deepest > 0
	// Rows of one digit are a board, unless their blanks can only be cells.
	blanksAreCells := hasBlanks && pic.unlike || sheet && (hasBlanks || pic.unlike || pic.blankRow) && !slices.Contains(pic.symbols, '0')
	if pic.rows == 0 || pic.inDigits() && !blanksAreCells {
		return false
	}
	slices.SortStableFunc(pic.symbols, func(a, b rune) int { return deadness(b) - deadness(a) })
	if given := []byte(p.options.Alive); len(given) > 0 {
		pic.takeAlive(given)
	} else {
		pic.guessAlive()
	}
	if pic.dead == 0 {
		pic.dead = ' '
	}
	visible := pic.dead != ' '
	pic.spaced = visible && !sheet && pic.gapped && !pic.touching && (!pic.ragged || !pic.wideGaps && pic.deepest == pic.margin)
	switch {
	case !visible || !hasBlanks || pic.spaced:
	case len(pic.symbols) == 1 && pic.doubt == nil && (pic.gapped || pic.ragged || sheet):
		pic.doubt = fmt.Errorf("both %s and a blank look dead; if the first is alive, say so with --alive", quote(string(pic.dead)))
	case !sheet && (pic.gapped || pic.doubt != nil):
		return false // the space is a third symbol
	}
	return p.options.Alive != "" || p.options.From != "" || p.size.numbers != nil || pic.convinces()
}

// guessAlive needs the deader symbol first.
func (pic *picture) guessAlive() {
	switch n := len(pic.symbols); {
	case n == 2:
		if pic.dead, pic.alive = pic.symbols[0], pic.symbols[1]; deadness(pic.dead) == 0 {
			pic.doubt = errWhichAlive(string(pic.dead), string(pic.alive))
		}
	case n == 1 && deadness(pic.symbols[0]) > 0:
		pic.dead = pic.symbols[0]
	case n == 1:
		pic.alive = pic.symbols[0]
	}
}

func (pic *picture) takeAlive(given []byte) {
	var rest []byte
	pic.alive, rest = cutSymbol(given)
	others := slices.DeleteFunc(slices.Clone(pic.symbols), func(c rune) bool { return c == pic.alive })
	if len(others) > 0 {
		pic.dead = others[0]
	}
	absent := len(others) == len(pic.symbols)
	if len(rest) > 0 || pic.alive == ' ' || absent && (len(others) == 2 || len(others) == 1 && deadness(pic.dead) == 0) {
		pic.doubt = fmt.Errorf("--alive gives %s, but the picture is drawn in %s", quote(given), quote(string(pic.symbols)))
	}
}

// convinces reports whether the text is too regular to be a word or two.
func (pic *picture) convinces() bool {
	usual := func(c rune) bool { return strings.ContainsRune("Oo*X#@█■", c) }
	switch {
	case len(pic.symbols) == 2 && pic.doubt != nil:
		return pic.rows > 1 && pic.width > 1 && !pic.ragged || isLiveMark(byte(min(pic.dead, 0xff))) && isLiveMark(byte(min(pic.alive, 0xff)))
	case pic.rows > 1 || pic.separator != noSeparator && pic.width > 1:
		return true
	}
	return usual(pic.alive) || pic.alive == 0 && pic.dead == '.' && pic.titleBytes == 0
}

// checkTitles makes sure that no line above the first row is a row with a slip in it.
func (pic *picture) checkTitles(p probe) (*picture, flaw) {
	inHashes := pic.alive == '#' || pic.alive == 0
	isRow := func(line []byte) bool {
		return (inHashes || !hasPrefix(line, "#")) && pic.couldBeRow(line) || pic.isRowWithSlip(line)
	}
	if pic.titleBytes == 0 && isRow([]byte(p.lastComment)) {
		return nil, flaw{0, fmt.Sprintf("the line %s above this one could be a comment or a row", quote(p.lastComment))}
	}
	offset := 0
	for line := range bytes.Lines(p.head[:pic.titleBytes]) {
		if title := trim(line); !pic.isComment(title) && isRow(title) {
			return nil, flaw{offset, fmt.Sprintf("%s could be a title or a row of the picture below", quote(title))}
		}
		offset += len(line)
	}
	// Below a comment, a line of nothing but # may as well be its frame.
	top := trim(firstLine(p.head[pic.titleBytes:]))
	if hasPrefix(trimLeft(p.head), "#") && pic.titleBytes > 0 && hasPrefix(top, "#") && isUnderline(top) && pic.ragged && pic.dead != ' ' {
		return nil, flaw{offset, fmt.Sprintf("%s could be a comment or a row", quote(top))}
	}
	title := trim(p.head[:pic.titleBytes])
	title = trim(title[bytes.LastIndexByte(title, '\n')+1:])
	if isTitle(title) && isUnderline(top) && len(top) == countSymbols(title) && strings.ContainsRune("*#=~+", pic.alive) && rune(top[0]) == pic.alive && pic.ragged {
		return nil, flaw{offset, fmt.Sprintf("%s could be a row or the underline of the title", quote(top))}
	}
	return pic, flaw{}
}

// isRowWithSlip reports whether a line such as "#.x" is one word as wide as the picture, with a dead cell in it.
// A name such as "R-pentomino" has too many letters for that.
func (pic *picture) isRowWithSlip(line []byte) bool {
	dead := string(pic.dead)
	if pic.dead == ' ' {
		dead = ".-_"
	}
	return pic.separator == noSeparator && countSymbols(line) == pic.width && !bytes.ContainsAny(line, " \t") && bytes.ContainsAny(line, dead) && !isCaption(line)
}

// couldBeRow reports whether half of a line is the picture's symbols, or it is a row in two others.
func (pic *picture) couldBeRow(line []byte) bool {
	var others []rune
	width, own := 0, 0
	for rest := line; len(rest) > 0; {
		var symbol rune
		if symbol, rest = pic.cutCell(rest); symbol == ' ' {
			continue
		}
		if width++; slices.Contains(pic.symbols, symbol) {
			own++
		} else if len(others) < 3 && !slices.Contains(others, symbol) {
			others = append(others, symbol)
		}
	}
	if width == 0 || string(line) == "#" || slices.Contains(others, notASymbol) && own == 0 {
		return false
	}
	return 2*own >= width || width == pic.width && len(others) <= 2 && pic.dead != ' '
}
