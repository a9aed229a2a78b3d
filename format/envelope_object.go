package format

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/cells"
)

// findObject returns where a JSON object or a Python dictionary opens, if that is before any board, or -1.
func findObject(head []byte) int {
	i := bytes.IndexByte(head, '{')
	if i < 0 || !startsField(skipCodeSpace(head[i+1:])) || findBoard(head[:i]) >= 0 {
		return -1
	}
	// In a program, an object may close before the board is assigned.
	if board := findBoard(head); board > i && len(trim(head[:i])) > 1 && bytes.Count(head[i:board], []byte("{")) <= bytes.Count(head[i:board], []byte("}")) {
		return -1
	}
	return i
}

// startsField reports whether text starts with a name, in quotes or not, and a colon.
func startsField(text []byte) bool {
	_, rest, ok := cutQuoted(text)
	if !ok {
		rest = text[span(text, isNameByte):]
	}
	return len(rest) < len(text) && hasPrefix(trimLeft(rest), ":")
}

func isNameByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }

func isObject(p probe) bool { return findObject(p.head) >= 0 && p.afterList == nil }

// An object is walked as a run of tokens, so its board and its rule may lie at any depth.
type object struct {
	depth    int
	key      string // of the latest field, in lower case
	hasEmpty bool   // there is an empty list, which is the board if there is no other
	readList readFunc
}

func (r *reader) readObject() (cells.Tree, error) {
	r.skip(findObject(r.probe().head))
	return object{}.read(r)
}

// read works on a copy, which the next object of a stream starts from.
func (o object) read(r *reader) (tree cells.Tree, err error) {
	found, err := o.findList(r)
	switch {
	case err != nil:
		return tree, err
	case !found && !o.hasEmpty:
		return tree, errors.New("the object holds no board and no list of pairs")
	case !found:
		r.pattern.Format = Board
		o.end(r)
		return r.finishBoard(0, 0)
	}
	r.afterList = func() error {
		for warned := false; ; r.skip(1) {
			found, err := o.findList(r)
			if !found {
				o.end(r)
				return err
			}
			if !warned {
				r.warn(r.lineNumber(), "the object has another list, %s; only the first is read", quote(o.key))
			}
			warned = true
		}
	}
	if o.readList == nil {
		if o.readList, err = r.detect(); err != nil {
			return tree, err
		}
	}
	return o.readList(r)
}

// findList reads fields up to a list that could hold cells, or to the end of the object.
func (o *object) findList(r *reader) (found bool, err error) {
	for {
		c, ok := r.nextToken()
		switch {
		case !ok:
			return false, errors.New("unbalanced brackets: the object is not closed")
		case c == '{':
			o.depth++
		case c == '}':
			if o.depth--; o.depth == 0 {
				r.skip(1)
				return false, nil
			}
		case c == '[':
			if o.holdsCells(skipCodeSpace(r.peek(longestValue)[1:])) {
				return true, nil
			}
		case isQuote(c) || isNameByte(c):
			if err := o.readField(r); err != nil {
				return false, err
			}
			continue
		}
		r.skip(1)
	}
}

// holdsCells tells from its start whether a list is of rows or of pairs.
func (o *object) holdsCells(list []byte) bool {
	switch {
	case len(list) == 0:
	case list[0] == ']':
		o.hasEmpty = true
	case list[0] == '{':
		name := bytes.TrimLeft(list[1:], "\"' \t\n")
		return axisOf(name[:span(name, isNameByte)]) != noAxis
	case isQuote(list[0]):
		return slices.Contains(strings.Fields("board grid cells rows pattern field world state map"), o.key)
	}
	return len(list) > 0 && oneOf(list[0], "[(")
}

// readField reads a word, and if that names the rule, its value too.
func (o *object) readField(r *reader) error {
	word := r.readWord()
	if c, _ := r.nextToken(); c != ':' {
		return nil
	}
	r.skip(1)
	o.key = strings.ToLower(word)
	if r.options.Rule == nil && (strings.HasPrefix(o.key, "birth") || o.key == "born") {
		r.warn(r.lineNumber(), `the field %s is ignored; name the rule in a field "rule", or with --rule`, quote(word))
	}
	if !slices.Contains([]string{"rule", "rules", "rulestring", "rule_string", "ruleset", "rule_set"}, o.key) {
		return nil
	}
	c, _ := r.nextToken()
	switch text, length := spellCounts(r.peek(longestValue)); {
	case isQuote(c):
		r.nameRule(r.readWord())
	case length > 0:
		r.nameRule(text)
		r.skip(length)
	case c|0x20 != 'n' && r.options.Rule == nil: // null or None
		return fmt.Errorf(`the field %s must be text, such as "B3/S23"; or give the rule with --rule`, quote(word))
	}
	return nil
}

// spellCounts reads a rule that is written as {"birth": [3], "survival": [2, 3]}. The length is 0 if text starts otherwise.
func spellCounts(text []byte) (spelling string, length int) {
	length = bytes.IndexByte(text, '}') + 1
	var fields map[string][]int
	if json.Unmarshal(bytes.ReplaceAll(text[:length], []byte("'"), []byte(`"`)), &fields) != nil || len(fields) != 2 {
		return "", 0
	}
	counts := map[byte]string{}
	for name, list := range fields {
		name = strings.ToLower(name)
		if !slices.Contains(strings.Fields("b birth births born s survive survival survives"), name) {
			return "", 0
		}
		counts[name[0]] = ""
		for _, count := range list {
			if count < 0 || count > 8 {
				return "", 0
			}
			counts[name[0]] += strconv.Itoa(count)
		}
	}
	if len(counts) != 2 {
		return "", 0
	}
	return "B" + counts['b'] + "/S" + counts['s'], length
}

// readWord reads a name, a number or a string of any length, and returns the start of it.
func (r *reader) readWord() string {
	var word []byte
	opener, _ := r.next()
	quoted := isQuote(opener)
	if quoted {
		r.skip(1)
	}
	for escaped := false; ; r.skip(1) {
		switch c, ok := r.next(); {
		case !ok || !quoted && !isNameByte(c):
			return string(word)
		case quoted && c == opener && !escaped:
			r.skip(1)
			return string(word)
		case c == '\\' && !escaped:
			escaped = true
		default:
			if escaped = false; len(word) < longestValue {
				word = append(word, c)
			}
		}
	}
}

// end looks for another object, on the next line or in the same list.
func (o *object) end(r *reader) {
	c, _ := r.nextToken()
	if c == ',' {
		r.skip(1)
		c, _ = r.nextToken()
	}
	if c == '{' {
		r.more, r.several = object{readList: o.readList}.read, severalf("another object starts here")
	}
}
