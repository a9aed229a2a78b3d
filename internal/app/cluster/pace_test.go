package cluster

import (
	"encoding/base64"
	"math/rand/v2"
	"testing"
	"time"
)

func TestPaceStaysWithinLimits(t *testing.T) {
	if fullest := maxBatchShards * base64.StdEncoding.EncodedLen(largeInline); fullest > warnHistoryBytes*9/10 {
		t.Errorf("the shards of a batch may return %d bytes", fullest)
	}
	random := rand.New(rand.NewPCG(1, 2))
	upTo := func(bits int) int64 { return 1 + random.Int64N(1<<random.IntN(bits)) }
	var p pace
	for range 1000 {
		soups, shards := p.nextBatch(upTo(63))
		if soups < 1 || shards < 1 || shards > maxBatchShards || p.batchesInFlight() > maxBatches || len(p.Recent) > maxBatches+1 {
			t.Fatalf("%d batches of %d shards of %d soups, remembering %d", p.batchesInFlight(), shards, soups, len(p.Recent))
		}
		e := effort{Millis: upTo(34) - 1}
		for range shards {
			e.Workers = append(e.Workers, random.Uint32()) // Every worker is new.
		}
		p.learn(upTo(44), e)
	}
	if p.batchesInFlight() != maxBatches {
		t.Errorf("endless workers led to only %d batches in flight", p.batchesInFlight())
	}
}

// In each round of this model every worker takes a shard, if one is in flight.
func TestPaceFindsTheWorkers(t *testing.T) {
	for _, workers := range []int64{1, 2, 30, 1000} {
		const rate = 7000
		var p pace
		for range 16 {
			soups, shards := p.nextBatch(1e18)
			var worker int64
			for range p.batchesInFlight() {
				e := effort{Millis: shards * soups * 1000 / rate}
				for range shards {
					e.Workers = append(e.Workers, uint32(worker%workers))
					worker++
				}
				p.learn(shards*soups, e)
			}
		}
		soups, shards := p.nextBatch(1e18)
		if inFlight := shards * int64(p.batchesInFlight()); inFlight < 2*workers {
			t.Errorf("%d workers have only %d shards in flight", workers, inFlight)
		}
		if got, want := soups/rate, max(30, workers/5); got != want {
			t.Errorf("with %d workers a shard takes %d s, want %d", workers, got, want)
		}
		if last, _ := p.nextBatch(workers * rate); last != rate {
			t.Errorf("with %d workers the last shards have %d soups, want a second's worth", workers, last)
		}
	}
}

func TestMeterRateIsThatOfThisVisit(t *testing.T) {
	var m meter
	g, now := glance{search: search{label: label{Soups: 1_000_000}}, busy: 2}, time.Now()
	for _, step := range []struct {
		done int64
		want string
	}{
		{500_000, "500,000 of 1,000,000 soups, 2 workers"},
		{600_000, "600,000 of 1,000,000 soups, 2 workers, 10,000 a second, 40s left"},
		{550_000, "600,000 of 1,000,000 soups, 2 workers, 5,000 a second, 1m20s left"},
	} {
		g.done = step.done
		if got := m.line(g, now); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
		now = now.Add(10 * time.Second)
	}
}

// Clients of every release must agree on this, or they cannot attach.
func TestSearchIDNeverChanges(t *testing.T) {
	// printf 'someroot\nB3/S23\nC1\n1\n0 2000\n' | sha256sum
	const want = "census-117fc1a43c78f95d6e88"
	if got := searchID(spec{"someroot", "B3/S23", "C1", 1}, []span{{0, 2000}}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
