// Package access lets this module's packages reach the cells of a life.Universe,
// so that no exported signature has to name a node.
package access

import (
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/memory"
)

// Package life sets these. Their argument is a *life.Universe or a *life.Budget, which cannot be named from here.
var (
	// Cells returns the live cells: those whose state is not 0.
	Cells func(universe any) cells.Tree
	// SetCells replaces them, unless one is off the grid or past the limit on coordinates.
	SetCells func(universe any, t cells.Tree) error
	// Planes and SetPlanes are Cells and SetCells with states.
	Planes    func(universe any) cells.Planes
	SetPlanes func(universe any, p cells.Planes) error
	// Budget returns what keeps count for a budget.
	Budget func(budget any) *memory.Budget
)
