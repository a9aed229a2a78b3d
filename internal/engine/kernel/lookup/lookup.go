// Package lookup steps cells of a byte each through a rule's decision tree.
//
// A cell's way down the tree is a chain of loads, each of which waits for the one before. So a run of
// cells goes down together, two levels at a time, and the loads of different cells overlap.
package lookup

import (
	"image"

	"github.com/life/life/internal/family"
)

// runCells go down the tree together. Their places in it stay in the first-level cache.
const runCells = 512

// Rule is a rule of range 1. It never changes, so goroutines may share it.
type Rule struct{ tree *family.Tree }

// New returns the rule that a tree describes.
func New(tree *family.Tree) *Rule { return &Rule{tree} }

// Reach returns how far a cell looks, across and down.
func (r *Rule) Reach() image.Point { return image.Pt(1, 1) }

// StepBytes returns the memory that NewStep takes.
func (r *Rule) StepBytes(int) int64 { return 4 * runCells }

// NewStep returns a function for one goroutine, which advances an area of any size by a generation. Rows are
// pitch cells apart. The area starts at the start of to, and a row and a column into from. Between its rows goes rubbish.
func (r *Rule) NewStep(int) func(to, from []byte, pitch int, area image.Rectangle, parity int) {
	nodes := make([]uint32, runCells)
	return func(to, from []byte, pitch int, area image.Rectangle, _ int) {
		for at, end := 0, (area.Dy()-1)*pitch+area.Dx(); at < end; at += runCells {
			r.stepRun(to[at:min(at+runCells, end)], from[at:], pitch, nodes)
		}
	}
}

func (r *Rule) stepRun(to, from []byte, pitch int, nodes []uint32) {
	inputs, branches := r.tree.Inputs, r.tree.Branches
	input := func(level int) []byte { return from[(inputs[level].Y+1)*pitch+inputs[level].X+1:] }
	nodes = nodes[:len(to)]
	begin(nodes, branches, r.tree.Root, input(0), input(1))
	for level := 2; level+1 < len(inputs); level += 2 {
		descend(nodes, branches, input(level), input(level+1))
	}
	finish(to, nodes, branches, input(len(inputs)-1))
}

// These three loops are functions of their own so that each has all the registers.

//go:noinline
func begin(nodes, branches []uint32, root uint32, first, second []byte) {
	first, second = first[:len(nodes)], second[:len(nodes)]
	for i := range nodes {
		nodes[i] = branches[branches[root+uint32(first[i])]+uint32(second[i])]
	}
}

//go:noinline
func descend(nodes, branches []uint32, first, second []byte) {
	first, second = first[:len(nodes)], second[:len(nodes)]
	for i, node := range nodes {
		nodes[i] = branches[branches[node+uint32(first[i])]+uint32(second[i])]
	}
}

//go:noinline
func finish(to []byte, nodes, branches []uint32, last []byte) {
	to, last = to[:len(nodes)], last[:len(nodes)]
	for i, node := range nodes {
		to[i] = byte(branches[node+uint32(last[i])])
	}
}
