package cluster

import (
	"slices"
	"time"

	"go.temporal.io/sdk/workflow"
)

type batchOrder struct {
	Spec       spec  `json:"spec"`
	Soups      span  `json:"soups"`
	ShardSoups int64 `json:"shard_soups"`
	// Inline is the most bytes that a shard may return without pages.
	Inline    int           `json:"inline"`
	Heartbeat time.Duration `json:"heartbeat,omitempty"`
}

// A report is the result of a shard or a batch.
type report struct {
	Tally  parcel `json:"tally"`
	Effort effort `json:"effort"`
}

// An effort is what some soups took.
type effort struct {
	Millis int64 `json:"millis"`
	// Workers holds a number for each worker that took part.
	Workers []uint32 `json:"workers"`
}

// batchWorkflow queues all the shards of a batch at once, and adds them up.
func batchWorkflow(ctx workflow.Context, order batchOrder) (report, error) {
	var shards []workflow.Future
	options := workflow.GetActivityOptions(onQueue(ctx, shardQueue, order.Spec, order.Heartbeat))
	for rest := order.Soups; rest.size() > 0; {
		soups := span{rest.Start, rest.Start + min(order.ShardSoups, rest.size())}
		rest.Start = soups.End
		options.ActivityID = soups.String()
		shard := shardOrder{order.Spec, soups, order.Inline}
		shards = append(shards, workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), shardType, shard))
	}

	var sum report
	var parts []parcel
	for _, shard := range shards {
		var part report
		if err := shard.Get(ctx, &part); err != nil {
			return report{}, err
		}
		parts = append(parts, part.Tally)
		sum.Effort.Millis += part.Effort.Millis
		sum.Effort.Workers = distinct(sum.Effort.Workers, part.Effort.Workers)
	}

	// Together the parts may be more than a payload, so gather finds them in the history.
	ctx = onQueue(ctx, choreQueue, order.Spec, order.Heartbeat)
	if err := workflow.ExecuteActivity(ctx, gatherType).Get(ctx, &sum.Tally); err != nil {
		return report{}, err
	}
	return sum, release(ctx, parts)
}

func distinct(lists ...[]uint32) []uint32 {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}
