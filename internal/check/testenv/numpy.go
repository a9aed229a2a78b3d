package testenv

import (
	"os/exec"
	"testing"
)

// NumPy returns the path of a Python that has NumPy, such as Debian's with python3-numpy.
func NumPy(t testing.TB) string {
	t.Helper()
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if exec.CommandContext(t.Context(), python, "-c", "import numpy").Run() == nil {
			return python
		}
	}
	missing(t, "NumPy")
	return ""
}
