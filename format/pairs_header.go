package format

import (
	"bytes"
	"slices"
)

// A pairHeader is what the line above the pairs says about them.
type pairHeader struct {
	first    axis   // of each pair, if the line names both
	certain  bool   // it says nothing else
	labelled bool   // a column of labels comes before the two
	third    string // the name of a column after the two, as in "x,y,alive"
}

func parsePairHeader(line []byte) (h pairHeader) {
	line = bytes.TrimRight(line, padding)
	s, words := separatorOf(line), wordsOf(line)
	shape := shapeOf(line, s)
	// Column names are short, as in "pos_x,pos_y", which tells them from a sentence with a comma in it.
	namesColumns := !isHashComment(line) && s != ' ' && len(words) <= 2*shape.fields
	named := namedAxes(words, namesColumns)
	numbers := len(bytes.FieldsFunc(line, func(c rune) bool { return c < '0' || c > '9' }))
	// "rows columns" may as well stand above the size of a board.
	plural := bytes.Contains(bytes.ToLower(line), []byte("rows"))
	// "9 rows, 9 columns" is a size, and "row,col1" is a label and the first column of a board.
	if len(named) != 2 || plural && numbers > 0 || namesColumns && numbers == 1 && isDigit(line[len(line)-1]) {
		return h
	}
	h.first, h.labelled = named[0], shape.empty == 1 && shape.fields == 2 || shape.fields == 3 && shape.namesLabels() && axisOf(words[0]) == noAxis
	if shape.fields == 3 && len(words) == 3 && numbers == 0 && !isHashComment(line) &&
		axisOf(words[0]) != noAxis && axisOf(words[1]) != noAxis && len(words[2]) > 1 { // not "x,y,z"
		h.third = string(words[2])
	}
	h.certain = (h.labelled || h.third != "" || len(words) == 2 || namesColumns && shape.fields == 2) && !plural && !hasLoneNumber(line)
	return h
}

// hasLoneNumber tells "x: 3, y: 4" and "x/y,0,1" from names with numbers in them, such as "x1,y1".
func hasLoneNumber(line []byte) bool {
	for word := range bytes.FieldsFuncSeq(line, func(c rune) bool { return c >= 0x80 || c != '.' && !isNameByte(byte(c)) }) {
		if isDigit(word[0]) {
			return true
		}
	}
	return false
}

// wordsOf returns the runs of letters in a line. A capital starts another, as in "rowIndex".
func wordsOf(line []byte) (words [][]byte) {
	for word := range bytes.FieldsFuncSeq(line, func(c rune) bool { return c >= 0x80 || !isLetter(byte(c)) }) {
		start := 0
		for i := 1; i < len(word); i++ {
			if word[i-1] >= 'a' && word[i] <= 'Z' {
				words, start = append(words, word[start:i]), i
			}
		}
		words = append(words, word[start:])
	}
	return words
}

// namedAxes returns the axes in the order in which the words name them.
// In a sentence, a letter such as the I or the c of "I found a c/4 ship" counts only beside another name.
func namedAxes(words [][]byte, namesColumns bool) (named []axis) {
	isAxis := func(i int) bool { return 0 <= i && i < len(words) && axisOf(words[i]) != noAxis }
	for i, word := range words {
		switch {
		case namesColumns && axisOfColumn(word) != noAxis:
			named = append(named, axisOfColumn(word))
		case isAxis(i) && (len(word) > 1 || oneOf(word[0], "xyXY") || isAxis(i-1) || isAxis(i+1)):
			named = append(named, axisOf(word))
		}
	}
	return slices.Compact(named) // "row i, column j"
}

// axisOfColumn is axisOf for the name of a column, which may also be such as "ypos", "rownum" or "line".
func axisOfColumn(word []byte) axis {
	name := bytes.ToLower(word)
	if string(name) == "line" {
		return down
	}
	for _, affix := range [...]string{"pos", "coord", "cell", "num", "index", "idx"} {
		name = bytes.TrimSuffix(bytes.TrimPrefix(name, []byte(affix)), []byte(affix))
	}
	return axisOf(name)
}
