package cluster

// All of this runs inside a workflow, and so uses only integers: floats may round
// differently on the machine that replays it.

const (
	// A batch's history holds at most maxBatchShards results of largeInline bytes.
	minBatchShards, maxBatchShards = 4, 64
	minBatches, maxBatches         = 4, 64

	// trialShardSoups is the size of a shard until a batch has been timed.
	trialShardSoups = 200
	// A shard should last usualShardSeconds, or longer if that keeps a search to
	// shardsPerSecond, however many workers it has.
	usualShardSeconds = 30
	shardsPerSecond   = 5
	// Towards the end a batch takes only one part in tailParts of what is left, so
	// that workers finish together. Shards shrink with it, down to a second's work.
	tailParts = 2 * minBatches
)

// A pace sizes shards and batches from what the latest batches took.
type pace struct {
	// ShardSoups is the user's choice of size, or 0.
	ShardSoups int64 `json:"shard_soups"`
	// Rate is the soups that one worker counts in a second, or 0 if that is not known yet.
	Rate int64 `json:"rate"`
	// Recent holds the workers of each of the latest batches.
	Recent [][]uint32 `json:"recent"`
}

func (p *pace) learn(soups int64, e effort) {
	p.Rate = max(1, soups*1000/max(1, e.Millis))
	keep := min(len(p.Recent), p.batchesInFlight())
	p.Recent = append(p.Recent[len(p.Recent)-keep:], e.Workers)
}

func (p *pace) workers() int64 { return int64(len(distinct(p.Recent...))) }

// batchesInFlight leaves a shard waiting for every one that is being counted.
// New workers take those, and so come to be known.
func (p *pace) batchesInFlight() int {
	return int(min(minBatches+2*p.workers()/maxBatchShards, maxBatches))
}

// nextBatch returns the soups in each shard of the next batch, and the number of shards.
func (p *pace) nextBatch(soupsLeft int64) (shardSoups, shards int64) {
	if p.ShardSoups > 0 {
		return p.ShardSoups, maxBatchShards
	}
	if p.Rate == 0 {
		return trialShardSoups, minBatchShards
	}
	workers := p.workers()
	shards = min(max(workers, minBatchShards), maxBatchShards)
	usual := p.Rate * max(usualShardSeconds, workers/shardsPerSecond)
	return max(p.Rate, min(usual, soupsLeft/tailParts/max(shards, workers))), shards
}
