package identify

import "testing"

func TestBlocksAreSkippedOnlyOnceAllHaveBeenSeen(t *testing.T) {
	for _, missing := range []int{0b101_010_101, 0b101_000_101} {
		var n needs
		for block := range allBlocks {
			n.seen[0].Blocks[block] = block == classOf()[block] && block != missing
		}
		if s, live := n.sighting(0, 1000), missing&centreCell != 0; s.SkipDead != live || s.SkipLive == live {
			t.Errorf("without %09b, dead cells are skipped: %v, and live ones: %v", missing, s.SkipDead, s.SkipLive)
		}
	}
}
