package cluster

import (
	"context"
	"math/rand/v2"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
	"golang.org/x/sync/errgroup"

	"github.com/life/life/census"
)

const (
	// choreSlots bounds the tallies that a worker holds in memory.
	choreSlots = 4
	// cachedWorkflows bounds the histories that it does. The SDK's default is 10,000.
	cachedWorkflows = 128
	// stopTimeout is the time that a stopping worker has to hand back its shard.
	stopTimeout = 3 * time.Second
	// deadlockTimeout allows for a machine whose every core is busy with soups.
	deadlockTimeout = 8 * time.Second
)

func registerWorkflows(r interface {
	RegisterWorkflowWithOptions(any, workflow.RegisterOptions)
}) {
	r.RegisterWorkflowWithOptions(searchWorkflow, workflow.RegisterOptions{Name: searchType})
	r.RegisterWorkflowWithOptions(batchWorkflow, workflow.RegisterOptions{Name: batchType})
	r.RegisterWorkflowWithOptions(pageWorkflow, workflow.RegisterOptions{Name: pageType})
}

// work serves the depot's task queue until ctx ends.
func work(ctx context.Context, d depot, threads int) error {
	group, ctx := errgroup.WithContext(ctx)
	a := &activities{depot: d, threads: threads, number: rand.Uint32(), leaving: ctx}

	worker.SetStickyWorkflowCacheSize(cachedWorkflows)
	workflows := worker.New(d.client, d.queue, worker.Options{LocalActivityWorkerOnly: true, DeadlockDetectionTimeout: deadlockTimeout})
	registerWorkflows(workflows)
	workflows.RegisterActivityWithOptions(d.isRunning, activity.RegisterOptions{Name: isRunningType})

	// One shard at a time: it uses every core, and a second would only be kept from an idle worker.
	shards := activityWorker(d, shardQueue, 1)
	shards.RegisterActivityWithOptions(a.shard, activity.RegisterOptions{Name: shardType})

	chores := activityWorker(d, choreQueue, choreSlots)
	chores.RegisterActivityWithOptions(a.gather, activity.RegisterOptions{Name: gatherType})
	chores.RegisterActivityWithOptions(a.merge, activity.RegisterOptions{Name: mergeType})
	chores.RegisterActivityWithOptions(a.release, activity.RegisterOptions{Name: releaseType})

	stop := make(chan any)
	context.AfterFunc(ctx, func() { close(stop) })
	for _, w := range []worker.Worker{workflows, shards, chores} {
		group.Go(func() error { return w.Run(stop) })
	}
	return group.Wait()
}

func activityWorker(d depot, queue func(string, int) string, slots int) worker.Worker {
	return worker.New(d.client, queue(d.queue, census.Method), worker.Options{
		DisableWorkflowWorker:              true,
		MaxConcurrentActivityExecutionSize: slots,
		MaxConcurrentActivityTaskPollers:   1,
		MaxHeartbeatThrottleInterval:       heartbeatInterval,
		WorkerStopTimeout:                  stopTimeout,
	})
}
