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
	var soups, shards int
	var alone, together time.Duration
	for b.Loop() {
		// Each local run sizes the next, until one is long enough.
		var flags []string
		var want string
		for soups = 10 * soupsPerSecond(b); ; soups = int(float64(soups) * 75 / alone.Seconds()) {
			flags = []string{"--root", "race", "--soups", strconv.Itoa(soups)}
			began := time.Now()
			want = local(b, flags, "--threads", "2")
			if alone = time.Since(began); alone >= time.Minute {
				break
			}
		}

		s := newSite(b, withFile(b))
		workers := []*process{s.worker(), s.worker()}
		began := time.Now()
		got := s.census(flags).exits(0)
		together = time.Since(began)
		same(b, "the report", got, want)

		id := s.ask("status").ID
		shards = scheduled(s.runs(id), shardType)
		var result parcel
		must(b, s.client.GetWorkflow(b.Context(), id, "").Get(b.Context(), &result))
		b.ReportMetric(float64(len(result.Inline)+len(result.Pages)*pageBytes), "tally-bytes")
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
