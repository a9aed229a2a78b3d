// Package command is the frame that both programs share: exit statuses, one-line
// errors, signals, flags that take large numbers, and a progress line.
package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life/internal/text"
)

// Exit statuses.
const (
	StatusDone        = 0
	StatusFailed      = 1
	StatusUsage       = 2
	StatusInterrupted = 130
)

type statusError struct {
	status int
	err    error // nil if there is nothing to say
}

func (e statusError) Unwrap() error { return e.err }

func (e statusError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

// WithStatus returns an error that ends the program with the given status.
// If err is nil, nothing is printed.
func WithStatus(status int, err error) error {
	return statusError{status, err}
}

// Usagef is fmt.Errorf for wrong usage.
func Usagef(format string, args ...any) error {
	return WithStatus(StatusUsage, fmt.Errorf(format, args...))
}

// Execute runs root, prints any error as one line, and returns the exit status.
// An error that comes before a command's RunE is wrong usage, and one that comes
// after ctx is cancelled is an interruption.
func Execute(ctx context.Context, root *cobra.Command) int {
	root.SilenceErrors, root.SilenceUsage = true, true
	started := false
	beforeRun(root, func() { started = true })
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return StatusDone
	}

	status, message := StatusFailed, err.Error()
	if e, ok := errors.AsType[statusError](err); ok {
		status = e.status
	}
	switch {
	case !started:
		status = StatusUsage
		message = fmt.Sprintf("%s (see '%s --help')", strings.Join(strings.Fields(message), " "), cmd.CommandPath())
	case ctx.Err() != nil:
		status = StatusInterrupted
		message = strings.NewReplacer(
			context.Canceled.Error(), "interrupted",
			context.Cause(ctx).Error(), "interrupted",
		).Replace(message)
	}
	if message != "" {
		Note(cmd, "%s", message)
	}
	return status
}

func beforeRun(cmd *cobra.Command, hook func()) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			hook()
			return run(cmd, args)
		}
	}
	for _, child := range cmd.Commands() {
		beforeRun(child, hook)
	}
}

// Note prints one line on standard error, after the program's name.
func Note(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", cmd.Root().Name(), text.Printable(fmt.Sprintf(format, args...)))
}

// PrintJSON writes v as one line of JSON.
func PrintJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
