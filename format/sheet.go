package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// A sheet is the layout of a delimited board, as its first lines show it:
//
//	Glider,,,      titles, which are skipped
//	,0,1,2         a header: words, or the numbers of the columns
//	0,0,1,0        rows, perhaps after empty columns, perhaps with a label each
//	1,0,0,1
//
// Nothing is skipped that could be a damaged row of cells.
type sheet struct {
	separator separator
	margin    int // empty columns before every row
	labelled  bool
}

const (
	// rowsToSurvey is enough for labels to count past 3, the highest value that
	// an in-place solution leaves in a board.
	rowsToSurvey = 5
	// mostTitles keeps a long text with a number in it from passing as a board.
	mostTitles = 30
)

// A lineShape sums up the fields of a line.
type lineShape struct {
	offset, line int // in the unread text, and in the file
	indented     bool
	empty        int // fields before the first that holds something
	first        string
	fields       int // from that one on
	numbers      int
	cells        int
	dots         int  // fields that look like a picture's dead cells
	counts       bool // they are 0, 1, 2, ... or 1, 2, 3, ...
	restCounts   bool // those after the first are 0, 1, 2, ...
}

func shapeOf(line []byte, s separator) lineShape {
	shape := lineShape{indented: len(line) > 0 && line[0] == ' ', counts: s != noSeparator, restCounts: s != noSeparator}
	from := 0.0
	for field := range s.fields(line) {
		if shape.fields == 0 && len(field) == 0 {
			shape.empty++
			continue
		}
		state, isCell := cellState(field)
		value, isNumber := float64(state), isCell
		if isCell {
			shape.cells++
		} else {
			value, isNumber = parseValue(field)
		}
		if isNumber {
			shape.numbers++
		} else if len(field) == 1 && deadness(rune(field[0])) > 0 && field[0] != ' ' {
			shape.dots++
		}
		if shape.fields == 0 {
			shape.first, from = string(field), float64(state)
		}
		shape.counts = shape.counts && isNumber && value == from+float64(shape.fields)
		shape.restCounts = shape.restCounts && (shape.fields == 0 || isNumber && value == float64(shape.fields-1))
		shape.fields++
	}
	return shape
}

// namesLabels reports whether the line starts with the name of a column of row labels.
func (s lineShape) namesLabels() bool {
	if s.restCounts && s.fields > 3 && s.numbers < s.fields {
		return true
	}
	return slices.ContainsFunc([]string{"index", "id", "row", "Unnamed: 0"}, func(name string) bool {
		return len(s.first) == len(name) && hasPrefixFold(s.first, name)
	})
}

// isNumeric reports whether the line is a row, even a faulty one, or numbers the columns.
func (s lineShape) isNumeric() bool {
	return s.fields > 0 && !s.namesLabels() && (s.numbers == s.fields || 2*s.cells > s.fields)
}

// namedSeparator reads Excel's "sep=;" line.
func namedSeparator(line []byte) (separator, bool) {
	if line = unquote(line); len(line) == len("sep=;") && hasPrefixFold(line, "sep=") {
		return separator(line[len("sep=")]), true
	}
	return 0, false
}

// isDelimited reports whether one of the first lines is made of numbers.
func isDelimited(p probe) bool {
	head := p.head
	if _, ok := namedSeparator(firstLine(head)); ok {
		return true
	}
	titles := 0
	for line := range bytes.Lines(head) {
		if isFiller(line) {
			continue
		}
		if shape := shapeOf(line, separatorOf(line)); shape.isNumeric() {
			return titles == 0 || shape.cells > 0
		}
		if titles++; titles > mostTitles || looksDrawn(line) {
			break
		}
	}
	return false
}

// peekSheet returns the separator, and the shapes of the lines before the first numeric one and of a few from there on.
func (r *reader) peekSheet() (s separator, titles, rows []lineShape) {
	var named separator
	fillers := 0
	for offset, number := 0, r.lineNumber(); len(rows) <= rowsToSurvey && len(r.peek(offset+1)) > offset; number++ {
		line := r.peekLine(offset)
		if len(rows) == 0 {
			if s = separatorOf(line); named != noSeparator {
				s = named
			}
		}
		if hint, ok := namedSeparator(line); ok && offset == 0 {
			named = hint
		} else if isFiller(line) {
			fillers++
		} else {
			shape := shapeOf(line, s)
			shape.offset, shape.line = offset, number
			if len(rows) > 0 || shape.isNumeric() {
				rows = append(rows, shape)
			} else {
				titles = append(titles, shape)
			}
		}
		if offset += len(line) + 1; len(titles) > mostTitles || fillers > chunkBytes {
			break
		}
	}
	for i, title := range titles { // now that the separator is known
		r.warnOfRule(title.line, r.peekLine(title.offset))
		titles[i] = shapeOf(r.peekLine(title.offset), s)
		titles[i].line = title.line
	}
	return s, titles, rows
}

// surveySheet works out the layout, and reads up to the first row of cells.
func (r *reader) surveySheet() (sheet, error) {
	separator, titles, rows := r.peekSheet()
	if len(rows) == 0 {
		return sheet{}, errors.New("no line near the top is a row of cells between separators")
	}
	if len(rows) == 1 && separator == ';' && bytes.IndexByte(r.peekLine(rows[0].offset), ',') >= 0 {
		return sheet{}, atLine(rows[0].line, errors.New("cannot tell whether commas or semicolons part the cells; put each row on its own line"))
	}
	var header *lineShape
	if len(titles) > 0 {
		header = &titles[len(titles)-1]
	}
	if r.numbersColumns(rows, separator) {
		header, rows = &rows[0], rows[1:]
	}
	s := sheet{separator: separator}
	if len(rows) > 1 || header != nil {
		s.margin = slices.MinFunc(rows, func(a, b lineShape) int { return a.empty - b.empty }).empty
	}
	for _, title := range titles {
		if s.couldBeRow(title, rows[0]) {
			return s, atLine(title.line, fmt.Errorf(
				"cannot tell whether the line that starts with %s is a header or a row with a value other than 0 or 1; correct or remove it", quote(title.first)))
		}
	}
	var err error
	s.labelled, err = s.hasLabels(header, rows)
	r.skip(rows[0].offset)
	return s, err
}

// numbersColumns reports whether the first numeric line is a header, as pandas writes by default.
func (r *reader) numbersColumns(rows []lineShape, s separator) bool {
	if len(rows) < 2 || !rows[0].counts {
		return false
	}
	top, next := rows[0], rows[1]
	overLabels := next.fields == top.fields+1 && (top.empty == next.empty+1 || s == ' ' && top.indented)
	switch {
	case overLabels:
		return top.cells < top.fields || top.first == "0" && next.first == "0" && labelsCount(rows[1:])
	case next.fields != top.fields || top.fields < 2:
		return false
	case top.fields == 2:
		if top.first == "0" {
			r.warn(top.line, "0 and 1 are read as a row of cells; remove the line if it numbers the columns")
		}
		return false
	case top.fields == 3:
		r.warn(top.line, "this line is read as the numbers of the columns, not as cells")
	}
	return true
}

// couldBeRow reports whether a line that was taken for a title is more like a damaged row.
func (s sheet) couldBeRow(title, row lineShape) bool {
	switch {
	case title.namesLabels() || title.empty+title.fields != row.empty+row.fields:
		return false
	case s.separator == ' ' || s.separator == noSeparator:
		return 2*title.cells >= title.fields || title.cells > 0 && 2*(title.cells+title.dots) > title.fields // these split any title
	}
	return title.cells > 0 || isMissingValue([]byte(title.first))
}

// labelsCount reports whether the rows start with 0, 1, 2, ... or 1, 2, 3, ...
func labelsCount(rows []lineShape) bool {
	from, ok := cellState([]byte(rows[0].first))
	for i, row := range rows {
		value, isNumber := parseValue([]byte(row.first))
		ok = ok && isNumber && value == float64(i)+float64(from)
	}
	return ok
}

// hasLabels reports whether the first column labels the rows.
func (s sheet) hasLabels(header *lineShape, rows []lineShape) (bool, error) {
	width := rows[0].fields
	if width < 2 || s.separator == noSeparator {
		return false, nil
	}
	allCells, allWords := true, len(rows) > 1
	for _, row := range rows {
		first := []byte(row.first)
		_, isCell := cellState(first)
		_, isNumber := parseValue(first)
		allCells, allWords = allCells && isCell, allWords && !isNumber && !isMissingValue(first)
	}
	counting := labelsCount(rows)
	if header != nil {
		switch overCells := header.fields == width-1; {
		case header.fields == width && header.namesLabels():
			return true, nil
		case overCells && header.empty == s.margin+1:
			return counting || !allCells, nil
		case overCells && s.separator == ' ' && header.indented && counting:
			return true, nil
		case (overCells || header.fields == width) && counting && !allCells:
			return true, nil
		}
	}
	if counting && !allCells && len(rows) < rowsToSurvey {
		bad := slices.IndexFunc(rows, func(row lineShape) bool { return row.first == "2" })
		if bad >= 0 {
			return false, atLine(rows[bad].line, fmt.Errorf(
				`row %d, column 1 holds "2", but a cell is 0 or 1; if that column labels the rows, remove it or add a header`, bad+1))
		}
	}
	return allWords || counting && len(rows) >= rowsToSurvey, nil
}
