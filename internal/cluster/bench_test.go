package cluster

import (
	"strconv"
	"testing"
	"time"
)

// BenchmarkTwoWorkers races two one-thread workers, and a server on the same
// machine, against 'life census --threads 2'. Each side runs for over a minute,
// and is timed from the start of its command to the end.
func BenchmarkTwoWorkers(b *testing.B) {
	const seconds = 65
	// Soups get quicker as a process learns their shapes, so time a longer run too.
	trial := 8 * soupsPerSecond(b)
	began := time.Now()
	local(b, []string{"--root", "trial", "--threads", "2", "--soups", strconv.Itoa(trial)})
	soups := int(float64(trial) * seconds / time.Since(began).Seconds())

	var alone, together time.Duration
	var shards int
	for b.Loop() {
		flags := []string{"--root", "race", "--soups", strconv.Itoa(soups)}
		began = time.Now()
		want := local(b, flags, "--threads", "2")
		alone = time.Since(began)

		s := newSite(b, withFile(b))
		workers := []*process{s.worker(), s.worker()}
		began = time.Now()
		got := s.census(flags).exits(0)
		together = time.Since(began)
		same(b, "the report", got, want)

		shards = scheduled(s.runs(s.ask("status").ID), shardType)
		for _, p := range append(workers, s.temporal) {
			p.kill()
		}
		b.ReportMetric(s.temporal.cpuTime().Seconds(), "server-cpu-s")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(soups), "soups")
	b.ReportMetric(float64(shards), "shards")
	b.ReportMetric(alone.Seconds(), "local-s")
	b.ReportMetric(together.Seconds(), "cluster-s")
	b.ReportMetric(100*alone.Seconds()/together.Seconds(), "%-of-local")
}

// BenchmarkShardCost measures what a shard asks of the server, with shards of one
// soup. The server's start is counted too.
func BenchmarkShardCost(b *testing.B) {
	const shards = 2048
	for b.Loop() {
		s := newSite(b, withFile(b))
		worker := s.worker()
		flags := []string{"--root", "cost", "--soups", strconv.Itoa(shards)}
		id := s.detach(flags, "--shard-soups", "1")
		s.census(flags).exits(0)
		var events, bytes int64
		for _, r := range s.runs(id) {
			events, bytes = events+int64(len(r.events)), bytes+r.bytes
		}
		worker.kill()
		s.temporal.kill()
		b.ReportMetric(s.temporal.cpuTime().Seconds()*1000/shards, "server-cpu-ms/shard")
		b.ReportMetric(worker.cpuTime().Seconds()*1000/shards, "worker-cpu-ms/shard")
		b.ReportMetric(float64(events)/shards, "events/shard")
		b.ReportMetric(float64(bytes)/shards, "history-bytes/shard")
	}
	b.ReportMetric(0, "ns/op")
}
