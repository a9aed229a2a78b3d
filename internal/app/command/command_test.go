package command

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestExecute(t *testing.T) {
	for _, c := range []struct {
		name, args  string
		result      error
		interrupted bool
		status      int
		stderr      string
	}{
		{name: "done", args: "go -n 1e3"},
		{name: "done despite an interrupt", args: "go", interrupted: true},
		{name: "failed", args: "go", result: errors.New("a\nb\x1b"), status: 1, stderr: "tool: a b\ufffd\n"},
		{name: "usage", args: "go", result: Usagef("no %d", 7), status: 2, stderr: "tool: no 7\n"},
		{name: "silent", args: "go", result: WithStatus(1, nil), status: 1},
		{
			name: "interrupted", args: "go", result: fmt.Errorf("a.rle: %w", context.Canceled), interrupted: true,
			status: 130, stderr: "tool: a.rle: interrupted\n",
		},
		{
			name: "flag out of range", args: "go -n 2^10", status: 2,
			stderr: `tool: invalid argument "2^10" for "-n, --number" flag: must be at most 1,000 (see 'tool go --help')` + "\n",
		},
		{
			name: "mistyped command", args: "og", status: 2,
			stderr: `tool: unknown command "og" for "tool" Did you mean this? go (see 'tool --help')` + "\n",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			child := &cobra.Command{Use: "go", RunE: func(*cobra.Command, []string) error {
				if c.interrupted {
					cancel()
				}
				return c.result
			}}
			child.Flags().VarP(Between(new(int), 1, 1000), "number", "n", "")
			root := &cobra.Command{Use: "tool"}
			root.AddCommand(child)
			root.SetArgs(strings.Fields(c.args))
			var stderr strings.Builder
			root.SetErr(&stderr)
			if status := Execute(ctx, root); status != c.status || stderr.String() != c.stderr {
				t.Errorf("got %d, %q; want %d, %q", status, &stderr, c.status, c.stderr)
			}
		})
	}
}

func TestInterruptiblyLeavesBlockedWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Interruptibly(ctx, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 0, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}
