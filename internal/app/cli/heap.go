package cli

import (
	"context"
	"runtime/metrics"
	"time"

	"github.com/life/life"
	"github.com/life/life/internal/app/command"
	"github.com/life/life/internal/memory"
)

// heapPoll is too short for the heap to grow by more than a few megabytes.
const heapPoll = 2 * time.Millisecond

// withinMemory is [command.Interruptibly] for work that keeps no account of its
// memory. It gives up when more of the heap is alive than the budget allows.
func withinMemory[T any](ctx context.Context, budget *life.Budget, work func() (T, error)) (T, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for ; ctx.Err() == nil; time.Sleep(heapPoll) {
			if metrics.Read(live); live[0].Value.Uint64() > uint64(budget.Limit()) {
				cancel(memory.Exhausted(budget.Limit()))
			}
		}
	}()
	value, err := command.Interruptibly(ctx, work)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return value, err
}
