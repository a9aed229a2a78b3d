package sat

import (
	"bytes"
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/life/life/internal/check/testenv"
)

func newSolver(t *testing.T, name string, args ...string) *Solver {
	t.Helper()
	if name != BuiltIn {
		testenv.Need(t, name)
	}
	s, err := New(name, args...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// pigeons cannot be solved, as there is a hole too few. With 14 of them, no solver finds that out.
func pigeons(n int) *Formula {
	f := new(Formula)
	holes := make([][]Lit, n-1)
	for range n {
		var somewhere []Lit
		for i := range holes {
			here := f.Variable()
			for _, other := range holes[i] {
				f.Add(-here, -other)
			}
			holes[i], somewhere = append(holes[i], here), append(somewhere, here)
		}
		f.Add(somewhere...)
	}
	return f
}

func modelOf(bits, variables int) Model {
	m := make(Model, variables+1)
	for v := range variables {
		m[v+1] = bits>>v&1 == 1
	}
	return m
}

func TestSolversAgreeWithBruteForce(t *testing.T) {
	const variables = 6
	for name, formulas := range map[string]int{BuiltIn: 2000, "cadical": 40} {
		t.Run(name, func(t *testing.T) {
			s, random := newSolver(t, name), rand.New(rand.NewPCG(1, 2))
			choices := []Lit{True, 1, 2, 3, 4, 5, 6}
			for seed := range uint64(formulas) {
				f := &Formula{variables: variables}
				clauses := make([][]Lit, random.IntN(30))
				for i := range clauses {
					for range 1 + random.IntN(3) + random.IntN(2) {
						clauses[i] = append(clauses[i], choices[random.IntN(len(choices))].Is(random.IntN(2) == 0))
					}
					f.Add(clauses[i]...)
				}
				solves := func(m Model) bool {
					return !slices.ContainsFunc(clauses, func(c []Lit) bool { return !slices.ContainsFunc(c, m.Holds) })
				}
				solvable := false
				for bits := range 1 << variables {
					solvable = solvable || solves(modelOf(bits, variables))
				}
				if m, err := s.SolveSeeded(t.Context(), f, seed%3); err != nil || (m != nil) != solvable || m != nil && !solves(m) {
					t.Fatalf("%v: got %v, %v; solvable is %v", clauses, m, err, solvable)
				}
			}
		})
	}
}

func TestAtMost(t *testing.T) {
	const variables = 7
	s := newSolver(t, BuiltIn)
	for limit := range variables + 2 {
		for set := range 1 << variables {
			f := &Formula{variables: variables}
			if err := f.AtMost(t.Context(), []Lit{1, 2, 3, True, 4, 5, False, 6, 7}, limit); err != nil {
				t.Fatal(err)
			}
			for v := Lit(1); v <= variables; v++ {
				f.Add(v.Is(modelOf(set, variables).Holds(v)))
			}
			if m, err := s.Solve(t.Context(), f); err != nil || (m != nil) != (bits.OnesCount(uint(set))+1 <= limit) {
				t.Fatalf("%07b and one more, at most %d: got %v, %v", set, limit, m, err)
			}
		}
	}
}

func TestBuiltInOnSeveralGoroutines(t *testing.T) {
	s := newSolver(t, BuiltIn)
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if m, err := s.Solve(t.Context(), pigeons(7)); m != nil || err != nil {
				t.Errorf("got %v, %v", m, err)
			}
		})
	}
	all.Wait()
}

func TestRaceStopsAndLeavesNothing(t *testing.T) {
	for _, name := range []string{BuiltIn, "cadical"} {
		t.Run(name, func(t *testing.T) {
			s, before := newSolver(t, name), runtime.NumGoroutine()
			ctx, stop := context.WithTimeout(t.Context(), headStart+100*time.Millisecond)
			defer stop()
			m, err := s.Race(ctx, 2, func(ctx context.Context, runner int) (Model, error) {
				return s.SolveSeeded(ctx, pigeons(14), uint64(runner))
			})
			if m != nil || !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %v, %v", m, err)
			}
			eventually(t, "the goroutines end", func() bool { return runtime.NumGoroutine() <= before })
		})
	}
}

func TestAnyRunnerCanWin(t *testing.T) {
	s, easy := newSolver(t, "cadical"), &Formula{variables: 1}
	easy.Add(1)
	m, err := s.Race(t.Context(), 2, func(ctx context.Context, runner int) (Model, error) {
		return s.Solve(ctx, []*Formula{pigeons(14), easy}[runner])
	})
	if err != nil || len(m) != 2 || !m[1] {
		t.Errorf("got %v, %v", m, err)
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

func FuzzReadAnswer(f *testing.F) {
	f.Add("c hello\ns SATISFIABLE\nv 1 -2\nv 3 0\n")
	f.Add("s UNSATISFIABLE\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := readAnswer(strings.NewReader(text), 3)
		if err != nil {
			return
		}
		var written bytes.Buffer
		if err := writeAnswer(&written, m); err != nil {
			t.Fatal(err)
		}
		if again, err := readAnswer(&written, 3); err != nil || (m == nil) != (again == nil) || m != nil && !slices.Equal(m[1:], again[1:]) {
			t.Errorf("%v came back as %v, %v", m, again, err)
		}
	})
}

func FuzzReadDIMACS(f *testing.F) {
	f.Add("c hello\np cnf 3 3\n1 -2 0\n3 3 0\n0\n")
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := readDIMACS(strings.NewReader(text))
		if err != nil {
			return
		}
		var written bytes.Buffer
		if err := formula.WriteDIMACS(&written); err != nil {
			t.Fatal(err)
		}
		if again, err := readDIMACS(&written); err != nil || again.variables != formula.variables || !slices.Equal(again.lits, formula.lits) {
			t.Errorf("%v came back as %v, %v", formula, again, err)
		}
	})
}
