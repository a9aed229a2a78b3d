package sat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"
)

// The exit statuses with which solvers repeat their verdicts. Some give 0 for both.
const (
	statusSatisfiable   = 10
	statusUnsatisfiable = 20
)

// pipeGrace is how long to wait for the end of a solver's output, once the solver itself has gone.
const pipeGrace = 200 * time.Millisecond

// solveByProgram runs a command, with the name of a file that holds f as its last argument.
// The model is nil if there is none.
func solveByProgram(ctx context.Context, command []string, f *Formula) (Model, error) {
	path, err := saveTemporary(ctx, f)
	if err != nil {
		return nil, fmt.Errorf("could not be given the problem: %w", err)
	}
	defer os.Remove(path)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := exec.CommandContext(ctx, command[0], slices.Concat(command[1:], []string{path})...)
	output, outputEnd := io.Pipe()
	var stderr opening
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = outputEnd, &stderr, pipeGrace
	ended := make(chan error)
	go func() {
		// Linux ends the child with the thread that started it, so that thread must outlive it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := runWithChildren(cmd)
		outputEnd.Close()
		ended <- err
	}()

	m, err := readAnswer(output, f.variables)
	if err != nil && !errors.Is(err, errNoVerdict) {
		stop()
		output.Close()
		<-ended
		return nil, err
	}
	failure, status := <-ended, statusSatisfiable
	if m == nil {
		status = statusUnsatisfiable
	}
	switch {
	case failure == nil || errors.Is(failure, exec.ErrWaitDelay) || err == nil && cmd.ProcessState.ExitCode() == status:
		return m, err
	case len(stderr) > 0:
		line, _, _ := strings.Cut(strings.TrimSpace(string(stderr)), "\n")
		return nil, fmt.Errorf("failed (%w): %q", failure, line)
	}
	return nil, fmt.Errorf("failed (%w)", failure)
}

func saveTemporary(ctx context.Context, f *Formula) (path string, err error) {
	file, err := os.CreateTemp("", "life-*.cnf")
	if err != nil {
		return "", err
	}
	defer context.AfterFunc(ctx, func() { file.Close() })() // which fails the next write
	if err := errors.Join(f.WriteDIMACS(file), file.Close()); err != nil {
		os.Remove(file.Name())
		return "", err
	}
	return file.Name(), nil
}

// An opening keeps enough of what is written to it to quote in an error.
type opening []byte

func (o *opening) Write(p []byte) (int, error) {
	*o = append(*o, p[:min(len(p), 200-len(*o))]...)
	return len(p), nil
}
