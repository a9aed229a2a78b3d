//go:build unix

package cluster

import (
	"syscall"
	"testing"

	"github.com/life/life/internal/check/testenv"
)

func TestWorkerLeavesAFrozenServer(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	s := newSite(t)
	id := s.detach([]string{"--root", "frozen", "--soups", "1e9", "--shard-soups", "1e8"})
	worker := s.worker()
	s.awaitMidShard(id, worker)
	must(t, s.temporal.cmd.Process.Signal(syscall.SIGSTOP))
	must(t, worker.cmd.Process.Signal(syscall.SIGTERM))
	worker.exits(0)
	worker.says(errOverdue.Error())
}
