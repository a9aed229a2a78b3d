package sat

import "syscall"

// endWithParent has a child killed even if this process has no chance to do it.
func endWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
