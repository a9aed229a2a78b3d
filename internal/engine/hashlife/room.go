package hashlife

import (
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/work"
	"github.com/life/life/internal/memory"
)

// firstCapacity is small enough to cost nothing when a run is short.
var firstCapacity = amount{nodes: 4096, patches: 1024}

// allowance returns the most that the table may take. The rest is for a snapshot, for
// the one before it until that is collected, and for a pattern that has grown meanwhile.
func (e *Engine) allowance() int64 {
	return (e.account.Available()-2*e.patternBytes)/8*7 - e.taskBytes()
}

// allow has idle neighbours give way, as far as they can, until the allowance is so many bytes.
func (e *Engine) allow(bytes int64) {
	e.account.MakeRoom((bytes+e.taskBytes()+7)/7*8 + 2*e.patternBytes)
}

// hold takes the memory for a table of some capacity, unless a neighbour has taken it since allowance was asked.
func (e *Engine) hold(capacity amount) bool {
	return e.account.TryHold(capacity.bytes() + e.taskBytes())
}

// A pattern fits only while a snapshot of it takes at most a snapshotShare of the budget.
const snapshotShare = 3

// snapshotBytes returns about what Snapshot would allocate.
func (e *Engine) snapshotBytes() (bytes int64) {
	const mapEntry = 32
	seen := newSet(e.nodes.used())
	var visit func(r ref, level int)
	visit = func(r ref, level int) {
		switch {
		case !seen.add(uint32(r)):
		case level == cells.LeafLevel:
			bytes += e.planes * (cells.LeafBytes + mapEntry)
		default:
			bytes += e.planes * (cells.NodeBytes + cells.PopulationBytes(level) + mapEntry)
			for _, child := range e.node(r).quad {
				visit(child, level-1)
			}
		}
	}
	visit(e.root, e.level)
	return bytes
}

// makeRoom grows the table, or else collects it, so that at least so much more fits.
func (e *Engine) makeRoom(stint work.Stint, need amount) error {
	if cells.PopulationBytes(e.level) > 0 { // Its snapshot can outweigh the table, which must not grow into that room.
		e.patternBytes = e.snapshotBytes()
	}
	if grown, err := e.grow(stint, need); grown || err != nil {
		return err
	}
	if e.patternBytes = e.snapshotBytes(); !e.account.MakeRoom(snapshotShare * e.patternBytes) {
		if err := e.shrinkForSnapshot(stint, need); err != nil {
			return err
		}
		return e.account.Exhausted()
	}
	before := e.used()
	kept, err := e.collect(stint, e.allowance())
	if err != nil {
		e.putOff = true
		return err
	}
	spare := e.allowance() - kept.bytes() - need.bytes()
	if spare < kept.bytes()/16 || max(kept.nodes, kept.patches) > maxItems/16*15 {
		if err := e.resize(stint, e.capacity(), true); err != nil {
			return err
		}
		if spare >= kept.bytes()/16 {
			return memory.Limitf("the pattern is past HashLife's limit of %d squares", maxItems)
		}
		return e.account.Exhausted()
	}
	// Share the room as it was used since the last time.
	garbage := amount{before.nodes - kept.nodes + 1, before.patches - kept.patches + 1}
	want := kept.plus(need).plus(garbage.scaled(spare))
	if !e.hold(want) {
		want = e.capacity()
	}
	if err := e.resize(stint, want, true); err != nil || e.fits(need) {
		return err
	}
	return e.account.Exhausted()
}

// shrinkForSnapshot cuts the table down to the pattern if huge populations have outgrown the room left for them,
// so that the caller can still take a snapshot within the budget.
func (e *Engine) shrinkForSnapshot(stint work.Stint, need amount) error {
	if cells.PopulationBytes(e.level) == 0 || e.capacity().bytes() <= e.allowance() {
		return nil
	}
	kept, err := e.collect(stint, 0)
	if err != nil {
		e.putOff = true
		return err
	}
	want := kept.plus(need).plus(amount{1, 1})
	if !e.hold(want) {
		want = e.capacity()
	}
	return e.resize(stint, want, true)
}

// grow enlarges the table if the budget allows. No reference changes.
func (e *Engine) grow(stint work.Stint, need amount) (bool, error) {
	least, have := e.used().plus(need).plus(amount{1, 1}), e.capacity()
	want := amount{grown(least.nodes, have.nodes, firstCapacity.nodes), grown(least.patches, have.patches, firstCapacity.patches)}
	if e.allow(want.bytes()); want.bytes() > e.allowance() {
		spare := e.allowance() - least.bytes()
		if spare <= least.bytes()/8 {
			return false, nil
		}
		want = least.plus(least.scaled(spare))
	}
	if max(least.nodes, least.patches) >= maxItems || !e.hold(want) {
		return false, nil
	}
	return true, e.resize(stint, want, false)
}

// grown returns a capacity of at least so many items. Small tables grow faster, to be indexed fewer times.
func grown(least, capacity, first int) int {
	for capacity < least {
		if capacity < 1<<18 {
			capacity = max(2*capacity, first/2)
		}
		capacity = min(2*capacity, maxItems)
	}
	return capacity
}

func (a amount) plus(b amount) amount {
	return amount{min(a.nodes+b.nodes, maxItems), min(a.patches+b.patches, maxItems)}
}

// scaled returns the amount in the same proportion that takes so many bytes.
func (a amount) scaled(bytes int64) amount {
	factor := float64(bytes) / float64(a.bytes())
	return amount{int(min(float64(a.nodes)*factor, maxItems)), int(min(float64(a.patches)*factor, maxItems))}
}

// resize sets the capacities, whose memory must be held.
// moved says that references have changed, so that both tables need indexing.
func (e *Engine) resize(stint work.Stint, want amount, moved bool) error {
	each := func(jobs int, run func(job int, shared bool)) {
		threads := min(stint.Threads, jobs)
		e.team.Do(threads, jobs, func(_, job int) {
			if e.cancelled(stint) == nil {
				run(job, threads > 1)
			}
		})
	}
	have := e.capacity()
	if moved || want.patches != have.patches {
		if e.broken = e.patches.resize(want.patches, hashPatch, each); e.broken != nil {
			return e.broken
		}
	}
	if moved || want.nodes != have.nodes {
		if e.broken = e.nodes.resize(want.nodes, hashNode, each); e.broken != nil {
			return e.broken
		}
	}
	e.node(0).state = known
	err := e.cancelled(stint)
	e.unindexed, e.putOff = err != nil, err != nil
	return err
}

// hugeTable is the number of nodes from which indexing or collecting takes long enough to heed a cancellation.
var hugeTable = 1 << 24

// cancelled returns the error that cuts such work short. A second try runs to its end,
// or a caller whose deadlines are all too short would never get past it.
func (e *Engine) cancelled(stint work.Stint) error {
	if stint.Context == nil || e.putOff || e.nodes.used() < hugeTable {
		return nil
	}
	return stint.Context.Err()
}

// reindex makes up for indexing that was cancelled.
func (e *Engine) reindex(stint work.Stint) error {
	if !e.unindexed {
		return nil
	}
	return e.resize(stint, e.capacity(), true)
}

// collect drops what is least likely to be needed again, and returns how much is left.
// It aims to free half of the allowance. The tables must be indexed afterwards.
func (e *Engine) collect(stint work.Stint, allowance int64) (amount, error) {
	// The pattern and the squares in hand must stay. Their results are
	// likely to be wanted again, and so is whatever is newest.
	marked := func(results bool) *marks {
		m := e.newMarks(func() error { return e.cancelled(stint) })
		for r := range e.roots() {
			m.mark(*r, results)
		}
		return m
	}
	for _, newest := range []int{e.nodes.used() / 4, e.nodes.used() / 16, 0} {
		m := marked(true)
		for i := e.nodes.used() - newest; i < e.nodes.used() && m.err == nil && m.count.bytes() <= allowance/2; i++ {
			m.mark(ref(i), true)
		}
		if m.err != nil || m.count.bytes() <= allowance/2 && max(m.count.nodes, m.count.patches) <= maxItems/2 {
			return e.compact(m)
		}
	}
	return e.compact(marked(false))
}
