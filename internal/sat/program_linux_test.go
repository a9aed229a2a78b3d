package sat

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMisbehavingPrograms(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	f := &Formula{variables: 2}
	f.Add(1)
	f.Add(-2)
	for script, want := range map[string]string{
		`echo s SATISFIABLE; echo v 1 -2 0; exit 10`:       "",
		`printf 'c hi\r\nv 1\r\nv 0\r\ns SATISFIABLE\r\n'`: "",
		`sleep 600 & echo s SATISFIABLE; echo v 1 -2 0`:    "",
		`echo s SATISFIABLE; echo v 1 2 0`:                 "lied: its solution",
		`echo s UNSATISFIABLE; exit 20`:                    "lied: it denied",
		`echo s SATISFIABLE`:                               "gave none",
		`echo s UNSATISFIABLE; echo v 1 0`:                 "and gave one",
		`echo s SATISFIABLE; echo v 1 -3 0`:                `"-3" is not one of the 2 variables`,
		`echo s SATISFIABLE; echo s UNSATISFIABLE`:         "on line 2",
		`echo s SATISFIABLE; yes v 1`:                      "not part of an answer",
		`echo s UNKNOWN`:                                   `"s UNKNOWN" on line 1`,
		`yes rubbish`:                                      `printed "rubbish" on line 1`,
		`true`:                                             "gave no verdict",
		`echo out of cheese >&2; exit 3`:                   `failed (exit status 3): "out of cheese"`,
		`echo s SATISFIABLE; echo v 1 -2 0; exit 20`:       "exit status 20",
		`echo s SATISFIABLE; echo v 1 -2 0; kill -KILL $$`: "signal: killed",
	} {
		m, err := newSolver(t, "sh", "-c", script).Solve(t.Context(), f)
		if want == "" && (m == nil || err != nil) || want != "" && (m != nil || err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, %v; want %q", script, m, err, want)
		}
	}
	if left, _ := os.ReadDir(os.TempDir()); len(left) > 0 {
		t.Errorf("%v were left behind", left)
	}
}

func TestStoppingEndsTheChildrenOfAWrapper(t *testing.T) {
	pidFile := filepath.Join(t.TempDir(), "pid")
	s := newSolver(t, "sh", "-c", `sleep 600 & echo $! > "$0"; wait`, pidFile)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	result := make(chan error, 1)
	go func() {
		_, err := s.Solve(ctx, pigeons(3))
		result <- err
	}()
	var pid []byte
	eventually(t, "the child starts", func() bool { pid, _ = os.ReadFile(pidFile); return len(pid) > 0 })
	if stop(); !errors.Is(<-result, context.Canceled) {
		t.Error("it was not the context that stopped the solver")
	}
	eventually(t, "the child ends", func() bool {
		stat, err := os.ReadFile("/proc/" + strings.TrimSpace(string(pid)) + "/stat")
		return err != nil || strings.Contains(string(stat), ") Z ")
	})
}
