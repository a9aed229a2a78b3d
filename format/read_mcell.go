package format

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/internal/cells"
	"github.com/life/life/rule"
)

const mcellMark = "#MCell"

// mcellHeader is what the lines of an MCell file say about its rule and board.
type mcellHeader struct {
	game      string
	gameLine  int
	fromGolly bool // a #GOLLY line named the rule
	board     string
	boardLine int
	wrap      bool
}

func (r *reader) readMCell() (cells.Tree, error) {
	r.pattern.Format = MCell
	r.skipMark(mcellMark)
	var header mcellHeader
	runs := runScanner{pen: &r.pen, mcell: true}
	for c, ok := r.nextLine(); ok && !r.endsAtMark(mcellMark, (*reader).readMCell); c, ok = r.nextLine() {
		var err error
		switch start := r.peek(len("#L ")); {
		case c != '#':
			err = fmt.Errorf("a line of an MCell file must start with #, not %s", quote(firstLine(start)))
		case hasPrefix(start, "#L") && (len(start) == 2 || !isLetter(start[2]) || start[2] == 'A'):
			err = r.readMCellBody(&runs)
		default:
			r.takeMCellLine(&header, r.commentLine())
			r.skipDroppedComments('#', "BGLMRWbgmrw")
		}
		if err != nil {
			return cells.Tree{}, err
		}
	}
	if err := runs.end(); err != nil {
		return cells.Tree{}, err
	}
	if err := r.settleMCellRule(header); err != nil {
		return cells.Tree{}, err
	}
	tree := r.hold(fitStates(r.pen.cells(), r.states.count))
	box := tree.Bounds()
	width, height := r.gridSize()
	return tree.Shift(mcellStart(width, box.Width), mcellStart(height, box.Height)), nil
}

// fitStates gives state 1 to every cell whose state the rule lacks, as Golly does.
func fitStates(p cells.Planes, states int) cells.Planes {
	if states == 2 {
		return cells.PlanesOf(p.Occupied())
	}
	for state, tree := range p.ByState() {
		if int(state) >= states {
			p = p.Paint(tree, 1)
		}
	}
	return p
}

// mcellStart returns where the body starts along a side of the board, given the span of its live cells.
func mcellStart(side int64, live *big.Int) *big.Int {
	if side == 0 {
		return new(big.Int)
	}
	return big.NewInt(-(side / 2) + (side+1-live.Int64())>>1)
}

func (r *reader) readMCellBody(runs *runScanner) error {
	line := r.line()[len("#L"):]
	n, err := runs.scan(line)
	if err == nil && n < len(line) && string(trim(line[n:])) != "!" {
		return fmt.Errorf("%s cannot stand among the cells of an MCell pattern", quoteCharacter(line[n:]))
	}
	return err
}

func (r *reader) takeMCellLine(h *mcellHeader, line string) {
	switch tag, text := cutTag(line); strings.ToUpper(tag) {
	case "#GAME":
		h.game, h.gameLine = trim(text), r.lineNumber()
	case "#GOLLY":
		r.nameRule(trim(text))
		h.fromGolly = true
	case "#RULE":
		if r.ruleText == "" {
			r.nameRule(trim(text))
		}
	case "#BOARD":
		h.board, h.boardLine = trim(text), r.lineNumber()
	case "#WRAP":
		h.wrap = trim(text) == "1"
	case "#D":
		r.addComment(text)
	default:
		r.keep(line) // It counts towards the limit, past which such lines are skipped unread.
	}
}

func (r *reader) settleMCellRule(h mcellHeader) (err error) {
	if h.board != "" {
		shape := "P"
		if h.wrap {
			shape = "T"
		}
		width, height, _ := strings.Cut(strings.ToLower(h.board), "x")
		if r.ownGrid, err = rule.ParseGrid(shape + width + "," + height); err != nil {
			return atLine(h.boardLine, fmt.Errorf("#BOARD needs a size such as 60x40, not %s", quote(h.board)))
		}
	}
	err = r.settleRule()
	// Other games have notations of their own, which are not broken just because we cannot read them.
	otherGame := h.game != "" && !strings.EqualFold(h.game, "Life") && !h.fromGolly && r.options.Rule == nil
	if otherGame && (r.ruleText == "" || errors.As(err, new(*SyntaxError))) {
		return atLine(h.gameLine, unsupportedf("unsupported rule %s of the MCell game %s", quote(r.ruleText), quote(h.game)))
	}
	return err
}
