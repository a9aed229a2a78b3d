//go:build unix && !linux

package sat

import "syscall"

func endWithParent(*syscall.SysProcAttr) {}
