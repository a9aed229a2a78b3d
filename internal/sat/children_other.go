//go:build !unix

package sat

import "os/exec"

// runWithChildren runs cmd. Without process groups, only the program itself can be ended.
func runWithChildren(cmd *exec.Cmd) error { return cmd.Run() }
