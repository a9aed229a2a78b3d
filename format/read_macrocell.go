package format

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/family"
	"github.com/life/life/internal/memory"
)

// A macrocell file's leaves are 8x8 "patches": cell (x, y) is bit 8y+x of a word.
const (
	patchLevel = 3
	patchSide  = 1 << patchLevel
)

const macrocellMark = "[M2]"

// macrocellCorner returns the top-left cell of a root. Golly's y axis points up, which puts it a row lower than expected.
func macrocellCorner(level int) (x, y *big.Int) {
	x = new(big.Int).Lsh(big.NewInt(-1), uint(level-1))
	return x, new(big.Int).Add(x, big.NewInt(1))
}

func (r *reader) readMacrocell() (cells.Tree, error) {
	r.pattern.Format = Macrocell
	r.skipMark(macrocellMark)
	var t planeTables
	var ruleFile strings.Builder
	for c, ok := r.nextLine(); ok && (c != '[' || !r.endsAtMark(macrocellMark, (*reader).readMacrocell)); c, ok = r.nextLine() {
		var err error
		if c != '#' && t == nil {
			r.carry(ruleFile.String())
			err = r.settleRule()
			t = make(planeTables, bits.Len(uint(r.states.count-1)))
		}
		switch {
		case err != nil:
		case c == '#' && hasPrefix(r.peek(len(ruleLineMark)), ruleLineMark):
			err = addRuleLine(&ruleFile, r.clippedLine(family.LargestFile)[len(ruleLineMark):])
		case c == '#':
			err = r.takeMacrocellLine(r.commentLine())
			r.skipDroppedComments('#', "GRr@")
		case isDigit(c):
			err = t.addNode(r.line(), r.states)
		default:
			err = t.addLeaf(r.line())
		}
		if err == nil && t.bytes() > r.budget {
			err = memory.Exhausted(r.budget)
		}
		if err != nil {
			return cells.Tree{}, err
		}
	}
	r.carry(ruleFile.String())
	trees := make([]cells.Tree, len(t))
	for i := range t {
		trees[i] = t[i].tree()
	}
	return r.hold(cells.PlanesOf(trees...)), r.settleRule()
}

// planeTables has the file's nodes once for each bit of a state.
type planeTables []nodeTable

func (t planeTables) bytes() (sum int64) {
	for i := range t {
		sum += t[i].bytes
	}
	return sum
}

func (r *reader) takeMacrocellLine(line string) error {
	switch tag, text := cutTag(line); {
	case tag == "#G":
		return r.setGeneration(trim(text))
	case tag == "#FRAMES" || tag == "#FRAME":
	case r.takeRuleLine(line):
	default:
		r.addHashComment(line)
	}
	return nil
}

// addLeaf reads a line such as "$.*$..*$***$".
func (t planeTables) addLeaf(line []byte) error {
	var patch uint64
	var x, y uint
	for i, c := range line {
		switch {
		case c|4 == '.': // or '*', which has that bit clear
			alive := uint64(^c>>2) & 1
			if x|y >= patchSide && alive != 0 {
				return errors.New("a live cell lies outside its leaf of 8x8")
			}
			patch |= alive << ((patchSide*y + x) % 64)
			x++
		case c == '$':
			x, y = 0, y+1
		case !isBlank(c):
			return fmt.Errorf("%s cannot stand in a macrocell leaf", quoteCharacter(line[i:]))
		}
	}
	for i := range t {
		t[i].addPatch(patchLevel, patch)
		patch = 0
	}
	return nil
}

// parseNode reads the five numbers of a line. Larger ones than any file can use all come back as one.
func parseNode(line []byte) (level int, children [4]uint32, err error) {
	const tooLarge = 1<<31 - 1
	var numbers [5]uint32
	rest := line
	for i := range numbers {
		var value uint64
		n := 0
		for ; n < len(rest) && isDigit(rest[n]); n++ {
			value = min(10*value+uint64(rest[n]-'0'), tooLarge)
		}
		numbers[i], rest = uint32(value), trimLeft(rest[n:])
		if n == 0 || i == len(numbers)-1 && len(rest) > 0 {
			return 0, children, fmt.Errorf("a macrocell node is a level and four numbers, not %s", quote(line))
		}
	}
	return int(numbers[0]), [4]uint32(numbers[1:]), nil
}

// addNode reads a line such as "4 0 1 0 2".
func (t planeTables) addNode(line []byte, allowed states) error {
	level, children, err := parseNode(line)
	switch {
	case err != nil:
		return err
	case level == 0:
		return errors.New("a macrocell node cannot have level 0")
	case level > maxLevel:
		return memory.Limitf("a node of level %d is past the limit of %d levels (coordinates up to 2^4096)", level, maxLevel)
	case level == 1:
		return t.addStates(children, allowed)
	}
	for _, child := range children {
		if child > t[0].count {
			return fmt.Errorf("this line refers to node %d, which is not yet defined", child)
		}
		if child != 0 && t[0].level(child) != level-1 {
			return fmt.Errorf("node %d has level %d, so it cannot be a quarter of a node of level %d", child, t[0].level(child), level)
		}
	}
	for i := range t {
		t[i].addQuad(level, children)
	}
	return nil
}

func (t planeTables) addStates(four [4]uint32, allowed states) error {
	if err := allowed.check(int(slices.Max(four[:]))); err != nil {
		return err
	}
	for plane := range t {
		var patch uint64
		for i, state := range four {
			patch |= uint64(state>>plane&1) << (i&1 + i>>1*patchSide)
		}
		t[plane].addPatch(1, patch)
	}
	return nil
}
