package sat

import (
	"context"
	"fmt"

	"github.com/crillab/gophersat/solver"
)

// gophersatTurn is held by the one goroutine that may use gophersat, whose
// solvers all learn their clauses in the same package-level buffer.
var gophersatTurn = make(chan struct{}, 1)

// solveBuiltIn runs gophersat on the calling goroutine. The model is nil if there is none.
func solveBuiltIn(ctx context.Context, f *Formula) (m Model, err error) {
	select {
	case gophersatTurn <- struct{}{}:
		defer func() { <-gophersatTurn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s, err := load(ctx, f)
	if err != nil {
		return nil, err
	}

	// Solve has no way to be stopped, and Optimal and Enumerate ignore their stop channels.
	// But while Certified is set, each conflict is reported on CertChan. With that channel
	// closed, the first report panics, and so unwinds the search.
	s.CertChan = make(chan string)
	close(s.CertChan)
	defer context.AfterFunc(ctx, func() { interrupt(s) })()
	defer func() {
		if cause := recover(); cause != nil {
			if m, err = nil, ctx.Err(); err == nil {
				err = fmt.Errorf("crashed: %v", cause)
			}
		}
	}()
	if s.Solve() != solver.Sat {
		return nil, nil
	}
	return append(Model{false}, s.Model()...), nil
}

// interrupt makes s panic at its next conflict. The store cannot be synchronised with gophersat's
// loads. It needs no order, being one byte that changes once and guards no other data.
//
//go:norace
func interrupt(s *solver.Solver) { s.Certified = true }

// load adds the clauses one by one, because gophersat's own parsers cannot be stopped either.
func load(ctx context.Context, f *Formula) (*solver.Solver, error) {
	s := solver.New(&solver.Problem{NbVars: f.variables, Model: make(solver.Model, f.variables)})
	store := make([]solver.Lit, 0, f.Len())
	// Units go last: adding any clause takes time for each unit before it.
	for _, units := range []bool{false, true} {
		for clause := range f.all() {
			if (len(clause) == 1) != units {
				continue
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			start := len(store)
			for _, l := range clause {
				store = append(store, solver.IntToLit(int32(l)))
			}
			s.AppendClause(solver.NewClause(store[start:len(store):len(store)]))
		}
	}
	return s, nil
}
