package format

import (
	"encoding/binary"
	"image"
	"strconv"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
)

// In RLE the states from 1 are A to X, and then the same letters after p, after q, and so on.
const (
	stateLetters = 24
	firstPrefix  = 'p'
)

// mostStateCells keeps the writing of states, which goes cell by cell, to seconds.
const mostStateCells = 1 << 28

// draftStateRuns drafts an RLE under a rule with more than two states.
func (s subject) draftStateRuns(header string) draft {
	population := approximate(s.tree.Population())
	// A cell can have before it a gap, the end of a row, and a newline.
	longItem := float64(max(len(s.box.Width.String()), len(s.box.Height.String())) + 2)
	most := population*(2*longItem+3) + float64(len(s.ruleFile)) + 2
	return draft{
		header: header,
		body: func(out *sink) {
			writeStateRuns(out, s.planes.AtOrigin())
			out.add(s.ruleFile)
		},
		most: most,
		refine: func() (least, _ float64, err error) {
			for i := range s.planes.Depth() {
				least = max(least, surveyOf(s.planes.Plane(i)).edges)
			}
			if population > mostStateCells {
				err = memory.Limitf("it is past the limit of 2^28 cells with states")
			}
			return least, most, err
		},
	}
}

// writeStateRuns writes cells that lie right of and below (0, 0).
func writeStateRuns(out *sink, p cells.Planes) {
	w := runWriter{out: out}
	var end image.Point // just after the open run
	var state uint8
	for at, next := range p.Points(cells.Everywhere) {
		if at != end || next != state {
			w.closeStateRun(state)
			if at.Y > end.Y {
				w.items, end.X = appendItem(w.items, at.Y-end.Y, '$'), 0
			}
			if at.X > end.X {
				w.items = appendItem(w.items, at.X-end.X, '.')
			}
			if len(w.items) >= chunkBytes/4 && !w.breakLines() {
				return
			}
		}
		w.count, state, end = w.count+1, next, image.Pt(at.X+1, at.Y)
	}
	w.closeStateRun(state)
	w.end()
}

func (w *runWriter) closeStateRun(state uint8) {
	switch prefix, letter := (state-1)/stateLetters, 'A'+(state-1)%stateLetters; {
	case w.count == 0:
	case prefix == 0:
		w.items = appendItem(w.items, w.count, letter)
	default:
		w.items = append(appendItem(w.items, w.count, firstPrefix+prefix-1), letter)
	}
	w.count = 0
}

// writeStates is writeBox for a box at (0, 0), in a style that has numbers or bytes for its cells.
func (style rowStyle) writeStates(out *sink, p cells.Planes, width, height int) {
	var next image.Point
	put := func(state uint8) {
		if next.X == 0 && next.Y > 0 {
			out.add(style.between)
		}
		switch {
		case !style.commas:
			out.text = append(out.text, state)
		case next.X == 0:
			out.text = strconv.AppendUint(out.text, uint64(state), 10)
		default:
			out.text = strconv.AppendUint(append(out.text, ','), uint64(state), 10)
		}
		if next.X++; next.X == width {
			next = image.Pt(0, next.Y+1)
		}
	}
	skipTo := func(at image.Point) bool {
		for next != at && out.ready() {
			put(0)
		}
		return out.ready()
	}
	out.add(style.open)
	for at, state := range p.Points(image.Rect(0, 0, width, height)) {
		if !skipTo(at) {
			return
		}
		put(state)
	}
	skipTo(image.Pt(0, height))
	out.add(style.finish)
}

// stateLeaf writes a leaf as squares of 2x2 states, and the nodes above them.
func (w *lineWriter) stateLeaf(around [4]cells.Stack) uint32 {
	var leaf cells.Stack
	for plane := range leaf {
		if nodes := [4]*cells.Node{around[0][plane], around[1][plane], around[2][plane], around[3][plane]}; nodes != [4]*cells.Node{} {
			leaf[plane] = cells.NewLeaf(new(w.cut(nodes)))
		}
	}
	var states cells.LeafStates
	leaf.Unpack(&states)
	w.forgetIfFull()
	return w.stateSquare(states[:], cells.LeafLevel)
}

// stateSquare writes the part of a leaf that starts at the first of states.
func (w *lineWriter) stateSquare(states []uint8, level int) uint32 {
	var children [4]uint32
	if level > 1 {
		for i := range children {
			children[i] = w.stateSquare(states[(i&1+i>>1*cells.LeafSide)<<(level-1):], level-1)
		}
		return w.quad(level, children)
	}
	patch := uint64(binary.LittleEndian.Uint16(states)) | uint64(binary.LittleEndian.Uint16(states[cells.LeafSide:]))<<16
	if patch != 0 && w.patches[patch] == 0 {
		for i := range children {
			children[i] = uint32(uint8(patch >> (8 * i)))
		}
		w.patches[patch] = w.nodeLine(1, children)
	}
	return w.patches[patch]
}
