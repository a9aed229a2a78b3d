package memory

import (
	"errors"
	"fmt"
)

// ErrLimit is wrapped by every error about a stated limit.
var ErrLimit = errors.New("past a limit")

// ErrExhausted is wrapped by errors about the memory limit. It wraps ErrLimit.
var ErrExhausted error = &limitError{"out of memory", ErrLimit}

type limitError struct {
	text string
	kind error
}

func (e *limitError) Error() string { return e.text }
func (e *limitError) Unwrap() error { return e.kind }

// Limitf returns an error that wraps ErrLimit and has only the given text.
func Limitf(format string, args ...any) error {
	return &limitError{fmt.Sprintf(format, args...), ErrLimit}
}

// Exhausted returns the error for a pattern that needs more than limit bytes.
func Exhausted(limit int64) error {
	size, units := float64(limit), []string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for ; size >= 1024; size /= 1024 {
		units = units[1:]
	}
	return &limitError{fmt.Sprintf("the pattern does not fit in the memory limit of %.4g %s", size, units[0]), ErrExhausted}
}
