package cli

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the test binary on the PATH as life, so tests run whole processes.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"life": func() { os.Exit(Main()) }, "weighed-life": weighedMain})
}

// weighedMain is life, and then adds Linux's account of the process to standard error. The peak of
// memory that a parent is told would not do, since it starts from the parent's own.
func weighedMain() {
	status := Main()
	account, _ := os.ReadFile("/proc/self/status")
	os.Stderr.Write(account)
	os.Exit(status)
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": scriptStatus},
	})
}

// scriptStatus is 'status N PROGRAM ARGS...': like exec, but expecting exit status N.
func scriptStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
