// Package testenv finds the outside programs that some tests need.
// Without one a test is skipped, except in CI, where it fails.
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

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and CI needs it", what)
	}
	t.Skipf("skipped: %s is not installed", what)
}
