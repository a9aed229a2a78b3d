package cluster

import (
	"os/exec"
	"syscall"
)

// dieWithParent keeps a test that times out, and so skips its cleanup, from leaving servers behind.
func dieWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
