package family

import "image"

// A Tree is a rule of range 1 as a decision tree. Each level looks at one cell, every path
// goes through all the levels, and no two nodes of a level are alike. An empty cell among empty cells stays empty.
type Tree struct {
	// Inputs are the cells that the levels look at, from the root down, as offsets from the cell
	// that changes; y grows downward. There are 3, 5, 7 or 9, and (0, 0) is the first or the last.
	Inputs []image.Point
	// Branches holds the nodes, each a run of one entry for each state. An entry is the index
	// at which a node of the next level starts, or on the last level the new state.
	Branches []uint32
	// Root is the index at which the first level's node starts.
	Root uint32
}

// Next returns the next state of a cell, given the state at each offset from it.
func (t *Tree) Next(at func(offset image.Point) uint8) uint8 {
	node := t.Root
	for _, input := range t.Inputs {
		node = t.Branches[node+uint32(at(input))]
	}
	return uint8(node)
}
