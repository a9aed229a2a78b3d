//go:build unix

package sat

import (
	"os/exec"
	"syscall"
)

// runWithChildren runs cmd in a process group of its own, and ends the whole group,
// so that a script which wraps a solver leaves nothing behind.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	endWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	defer cmd.Cancel() //nolint:errcheck // It fails when the group is empty, as it should be by then.
	return cmd.Wait()
}
