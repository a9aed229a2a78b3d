// Package life computes Conway's Game of Life and its relatives, exactly and fast.
//
// [Next] advances a board in place and [NextSet] a set of cells, by one generation.
// A [Universe] holds a pattern of any size under any rule, on the infinite plane or
// a bounded grid, and goes to any generation; it chooses its own algorithm.
//
// [FromBoard] and [Universe.SetCells] put cells in, and [Board] and [Universe.Cells] take them out.
// Cropping, turning, combining and [Universe.Find] work on a pattern without expanding it.
//
// Throughout, x grows to the right and y downward.
package life
