// Package testenv decides which tests can run here. A test that needs a missing
// program is skipped, except in CI, where it fails. The longest run only when asked for.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Need returns the path of a program.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		missing(t, program)
	}
	return path
}

// GollyPatterns returns the folder of patterns in Debian's golly package.
func GollyPatterns(t testing.TB) string {
	t.Helper()
	const dir = "/usr/share/golly/Patterns"
	if _, err := os.Stat(dir); err != nil {
		missing(t, dir)
	}
	return dir
}

// LongTests reports whether the longest tests were asked for, as they are by .ci/run.
func LongTests() bool { return os.Getenv("LIFE_LONG_TESTS") == "1" && !testing.Short() }

// Long skips a test unless the longest were asked for.
func Long(t testing.TB) {
	t.Helper()
	if !LongTests() {
		t.Skip("skipped: it is long, and runs only with LIFE_LONG_TESTS=1 and without -short")
	}
}

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and CI needs it", what)
	}
	t.Skipf("skipped: %s is not installed", what)
}
