package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"strconv"
	"strings"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/family"
)

// cutRLEHeaderStart returns what follows "x =".
func cutRLEHeaderStart(start []byte) (rest []byte, ok bool) {
	if !hasPrefixFold(start, "x") {
		return nil, false
	}
	rest, ok = bytes.CutPrefix(trimLeft(firstLine(start[1:])), []byte("="))
	return trimLeft(rest), ok
}

// hasRLEHeader tells "x = 3" from a variable that is given a list.
func hasRLEHeader(p probe) bool {
	size, ok := cutRLEHeaderStart(p.start())
	return ok && (span(size, isDigit) > 0 || !bytes.ContainsAny(size, "[{") && findBoard(p.head) < 0)
}

// isRLEBody does not take the size above a picture in o for a count.
func isRLEBody(p probe) bool {
	runs, closed := looksLikeRuns(p.head, p.whole)
	return runs && p.size.numbers == nil && (closed || !hasSizeAbovePicture(p))
}

// isStateRLEBody takes letters for states only if the options give a rule that has them.
// It wants a "!" straight after them, where a plaintext comment cannot start.
func isStateRLEBody(p probe) bool {
	if p.options.Rule == nil || p.options.Rule.States() == 2 {
		return false
	}
	n := span(p.head, func(c byte) bool {
		return isSpace(c) || isDigit(c) || oneOf(c, ".$") || 'A' <= c && c <= 'X' || firstPrefix <= c && c <= 'y'
	})
	return n > 0 && !isSpace(p.head[n-1]) && hasPrefix(p.head[n:], "!")
}

// looksLikeRuns reports whether head is an RLE body, and whether it has its "!".
// If it is not the whole text, a count may be yet to come.
func looksLikeRuns(head []byte, whole bool) (runs, closed bool) {
	var tagged, rows, counted bool
	for line := range bytes.Lines(head) {
		if hasPrefix(trimLeft(line), "#") {
			continue
		}
		for _, c := range line {
			switch {
			case c == '!':
				return tagged || rows && counted, true
			case c == '$':
				rows = true
			case c == 'b' || c == 'o':
				tagged, counted = true, counted || c == 'b' && !whole
			case isDigit(c):
				counted = counted || c != '0' // a picture may be drawn in o and 0
			case !isSpace(c):
				return false, false
			}
		}
	}
	return tagged && (counted || rows) || rows && counted && !whole, false
}

func (r *reader) readRLE() (tree cells.Tree, err error) {
	r.pattern.Format = RLE
	width, height := int64(unstated), int64(unstated)
	if _, hasHeader := cutRLEHeaderStart(r.probe().start()); hasHeader {
		if width, height, err = r.readRLEHeader(); err != nil {
			return tree, err
		}
	}
	ruleErr := r.settleRule()
	runs := runScanner{pen: &r.pen, states: r.states, pairs: pairTable()}
	if r.ruleMayFollow(ruleErr) {
		runs.states = states{count: family.MaxStates}
	} else if ruleErr != nil {
		return tree, ruleErr
	}
	closed, err := r.readRLEBody(&runs)
	if err == nil {
		err = runs.checkForWords(closed, width)
	}
	if err != nil {
		return tree, cmp.Or(ruleErr, err)
	}
	if closed && r.findRuleFile() {
		ruleErr = r.readRuleFile()
	}
	if ruleErr != nil {
		return tree, ruleErr
	}
	started := r.pen.x > 0 || r.pen.y > 0
	tree = r.drawn()
	if closed {
		r.findNextRLE()
	} else if !started && height == unstated {
		return tree, fmt.Errorf("%w: an RLE needs x and y in its header, or some cells", ErrUnrecognized)
	} else if w, h := reach(tree); width > 0 && height > 0 && (w != width || h != height) {
		r.warn(0, "the RLE has no ! at its end, and is %d by %d where its header says %d by %d; it may be damaged or cut short", w, h, width, height)
	}
	if r.x != nil {
		r.claimSize(width, height)
		return r.shift(tree, r.x, r.y), nil
	}
	return r.centre(tree, width, height), nil
}

// unstated stands for a side that no header gives.
const unstated = -1

// readRLEHeader returns the size that the header claims, which never clips the cells.
func (r *reader) readRLEHeader() (width, height int64, err error) {
	width, height = unstated, unstated
	for key, value := range keyedValues(string(r.line())) {
		switch {
		case key == "rule":
			if value != "" {
				r.nameRule(value)
			}
		case key == "x":
			width, err = parseClaimedSize(key, value)
		case key == "y":
			height, err = parseClaimedSize(key, value)
		case strings.ContainsAny(value, "$!"):
			err = errors.New("the cells must start on the line after the header")
		}
		if err != nil {
			return 0, 0, err
		}
	}
	return width, height, nil
}

func parseClaimedSize(key, value string) (int64, error) {
	if !isInteger(value) {
		return 0, fmt.Errorf("the header gives %s as %s, which is not a number", key, quote(value))
	}
	size, _ := strconv.ParseInt(value, 10, 64) // the nearest value will do
	return size, nil
}

// keyedValues yields the pairs of a line such as "x = 3, y = 3, rule = Day & Night",
// with keys in lower case. Text before the first key comes with an empty one.
func keyedValues(line string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		key, from := "", 0
		emit := func(to int) bool {
			value := strings.Trim(line[from:to], ", \t")
			return key == "" && value == "" || yield(key, value)
		}
		for i := 0; i < len(line); i++ {
			if !isLetter(line[i]) {
				continue
			}
			end := i + span(line[i:], isLetter)
			equals := end + span(line[end:], isBlank)
			// A rule may hold spaces and equals signs, so only a comma ends it.
			if strings.HasPrefix(line[equals:], "=") && (key != "rule" || strings.HasSuffix(trim(line[from:i]), ",")) {
				if !emit(i) {
					return
				}
				key, from = strings.ToLower(line[i:end]), equals+1
			}
			i = end
		}
		emit(len(line))
	}
}

// readRLEBody reports whether the body ended with its "!", which it reads past.
func (r *reader) readRLEBody(runs *runScanner) (closed bool, err error) {
	for previous := byte('\n'); ; {
		text := r.peek(1)
		n, err := runs.scan(text)
		if r.skip(n); n > 0 {
			previous = text[n-1]
		}
		switch {
		case err != nil:
			return false, err
		case len(text) == 0:
			return false, runs.end()
		case n == len(text):
		case text[n] == '!': // Golly ignores a count before it
			r.skip(1)
			return true, nil
		case text[n] == '#' && isSpace(previous):
			r.clippedLine(0)
			r.skipComments('#', "")
		case text[n] == '>' && r.quoted && isSpace(previous):
			r.skip(1)
		default:
			return false, fmt.Errorf("%s cannot stand among the cells of an RLE pattern", quoteCharacter(text[n:]))
		}
	}
}

// checkForWords tells words that follow a body from the letters with which some files colour their
// live cells. Words bring new letters into the last row, and as a rule make it too long.
func (s *runScanner) checkForWords(closed bool, width int64) error {
	const colours = 1<<('x'-'a') | 1<<('y'-'a') | 1<<('z'-'a')
	fresh, tooLong := s.rowLetters&^s.earlierLetters, s.pen.x > width
	if !closed && (fresh&^colours != 0 || fresh != 0 && tooLong) || tooLong && fresh&^colours != 0 && bits.OnesCount32(fresh) > 1 {
		return errors.New("words follow the cells of the RLE pattern; put a ! after the last cell")
	}
	return nil
}
