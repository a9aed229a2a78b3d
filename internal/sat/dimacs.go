package sat

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
)

// WriteDIMACS writes the formula as solvers read it.
func (f *Formula) WriteDIMACS(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "p cnf %d %d\n", f.variables, f.clauses)
	for _, l := range f.lits {
		gap := byte(' ')
		if l == 0 {
			gap = '\n'
		}
		if _, err := out.Write(append(strconv.AppendInt(out.AvailableBuffer(), int64(l), 10), gap)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// maxVariables is far above what any problem of ours has, and keeps a header from claiming all memory.
const maxVariables = 1 << 22

// Serve is the built-in solver as a program: it solves the formula in a file, and prints the answer.
func Serve(ctx context.Context, path string, w io.Writer) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	f, err := readDIMACS(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	m, err := solveBuiltIn(ctx, f)
	if err != nil {
		return err
	}
	return writeAnswer(w, m)
}

// readDIMACS reads a formula with a clause on each line, as [Formula.WriteDIMACS] writes it.
func readDIMACS(r io.Reader) (*Formula, error) {
	var f *Formula
	var clause []Lit
	err := eachLine(r, func(line string) (err error) {
		if f == nil {
			f = new(Formula)
			if _, err := fmt.Sscanf(line, "p cnf %d", &f.variables); err != nil || f.variables < 0 || f.variables > maxVariables {
				return errors.New("not a header such as \"p cnf 3 2\"")
			}
			return nil
		}
		if clause, err = appendLits(clause[:0], line, f.variables); err != nil {
			return err
		}
		if len(clause) == 0 || slices.Index(clause, 0) != len(clause)-1 {
			return errors.New("not one clause with 0 at its end")
		}
		f.Add(clause[:len(clause)-1]...)
		return nil
	})
	if err == nil && f == nil {
		err = errors.New("no header")
	}
	return f, err
}

// The lines with which a solver gives its verdict.
const (
	satisfiable   = "s SATISFIABLE"
	unsatisfiable = "s UNSATISFIABLE"
)

// writeAnswer writes a model, or for nil that there is none, as a solver does.
func writeAnswer(w io.Writer, m Model) error {
	out := bufio.NewWriter(w)
	if m == nil {
		fmt.Fprintln(out, unsatisfiable)
		return out.Flush()
	}
	fmt.Fprint(out, satisfiable, "\nv")
	for v := 1; v < len(m); v++ {
		fmt.Fprint(out, " ", Lit(v).Is(m[v]))
	}
	fmt.Fprintln(out, " 0")
	return out.Flush()
}

var errNoVerdict = errors.New("gave no verdict")

// readAnswer reads the output of a solver, in the form of the SAT Competition.
// The model is nil if there is none, and false for any variable that it leaves out.
func readAnswer(r io.Reader, variables int) (Model, error) {
	var verdict string
	var values []Lit
	err := eachLine(r, func(line string) (err error) {
		switch rest, isValues := strings.CutPrefix(line, "v"); {
		case verdict == "" && (line == satisfiable || line == unsatisfiable):
			verdict = line
		case isValues && len(values) <= variables:
			values, err = appendLits(values, rest, variables)
		default:
			err = errors.New("not part of an answer")
		}
		return err
	})
	switch {
	case err != nil:
		return nil, fmt.Errorf("printed %w", err)
	case verdict == "":
		return nil, errNoVerdict
	case verdict == unsatisfiable && len(values) == 0:
		return nil, nil
	case verdict == unsatisfiable:
		return nil, errors.New("said that there is no solution, and gave one")
	case len(values) == 0:
		return nil, errors.New("said that there is a solution, but gave none")
	}
	m := make(Model, variables+1)
	for _, l := range values {
		m[l.variable()] = l > 0
	}
	return m, nil
}

// maxLineBytes has room for every variable on one line.
const maxLineBytes = 10 * maxVariables

// eachLine visits the lines that are neither blank nor comments, and names the one that fails.
func eachLine(r io.Reader, visit func(line string) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	for number := 1; lines.Scan(); number++ {
		if line := strings.TrimSpace(lines.Text()); line != "" && line[0] != 'c' {
			if err := visit(line); err != nil {
				return fmt.Errorf("%.40q on line %d: %w", line, number, err)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("text that cannot be read: %w", err)
	}
	return nil
}

func appendLits(lits []Lit, text string, variables int) ([]Lit, error) {
	for word := range strings.FieldsSeq(text) {
		n, err := strconv.Atoi(word)
		if err != nil || n > variables || n < -variables {
			return nil, fmt.Errorf("%.20q is not one of the %d variables", word, variables)
		}
		lits = append(lits, Lit(n))
	}
	return lits, nil
}
