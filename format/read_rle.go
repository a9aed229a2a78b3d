package format

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/life/life/internal/cells"
)

func (r *reader) readRLE(hasHeader bool) (tree cells.Tree, err error) {
	r.pattern.Format = RLE
	var width, height int64
	if hasHeader {
		if width, height, err = r.readRLEHeader(); err != nil {
			return tree, err
		}
	}
	if err := r.settleRule(); err != nil {
		return tree, err
	}
	if err := r.readRLEBody(); err != nil {
		return tree, err
	}
	if tree = r.pen.tree(); r.x != nil {
		r.claimSize(width, height)
		return r.shift(tree, r.x, r.y), nil
	}
	return r.centre(tree, width, height), nil
}

// readRLEHeader returns the size that the header claims, which only serves to place the pattern.
func (r *reader) readRLEHeader() (width, height int64, err error) {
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

func (r *reader) readRLEBody() error {
	runs := runScanner{pen: &r.pen, states: r.states, pairs: pairTable()}
	for previous := byte('\n'); ; {
		text := r.peek(1)
		n, err := runs.scan(text)
		if r.skip(n); n > 0 {
			previous = text[n-1]
		}
		switch {
		case err != nil:
			return err
		case len(text) == 0:
			return runs.end()
		case n == len(text):
		case text[n] == '!':
			return runs.end()
		case text[n] == '#' && isSpace(previous):
			r.clippedLine(0)
		default:
			return fmt.Errorf("%s cannot stand among the cells of an RLE pattern", quoteCharacter(text[n:]))
		}
	}
}
