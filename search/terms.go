package search

import (
	"math/bits"
	"slices"
)

// blocks is the number of 3x3 blocks, which are numbered as [rule.Rule.Next] takes them.
const blocks = 512

// A blockSet is a set of 3x3 blocks.
type blockSet [blocks / 64]uint64

func blocksWhere(is func(block int) bool) (s blockSet) {
	for block := range blocks {
		if is(block) {
			s[block/64] |= 1 << (block % 64)
		}
	}
	return s
}

func (s blockSet) has(block int) bool { return s[block/64]>>(block%64)&1 == 1 }

func (s blockSet) and(t blockSet) blockSet {
	for i := range s {
		s[i] &= t[i]
	}
	return s
}

func (s blockSet) without(t blockSet) blockSet {
	for i := range s {
		s[i] &^= t[i]
	}
	return s
}

func (s blockSet) holds(t blockSet) bool { return s.and(t) == t }

func (s blockSet) size() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// A group is some places in a block, numbered from 0 to 8 as one reads.
type group []int

func (g group) count(block int) (n int) {
	for _, place := range g {
		n += block >> (8 - place) & 1
	}
	return n
}

// A span is the least and the most live cells that a group may have.
type span struct{ least, most int }

// A term is a span for each group, and the blocks that keep to them all.
type term struct {
	spans  []span
	blocks blockSet
}

// widestTerms returns every term that lies inside a set of blocks, and in no other such term.
func widestTerms(groups []group, inside blockSet) []term {
	terms := []term{{blocks: blocksWhere(func(int) bool { return true })}}
	for _, g := range groups {
		var narrower []term
		for least := range len(g) + 1 {
			for most := len(g); most >= least; most-- {
				within := blocksWhere(func(block int) bool { return least <= g.count(block) && g.count(block) <= most })
				for _, t := range terms {
					if s := t.blocks.and(within); s.and(inside) != (blockSet{}) {
						narrower = append(narrower, term{append(slices.Clip(t.spans), span{least, most}), s})
					}
				}
			}
		}
		terms = narrower
	}
	terms = slices.DeleteFunc(terms, func(t term) bool { return !inside.holds(t.blocks) })
	slices.SortStableFunc(terms, func(a, b term) int { return b.blocks.size() - a.blocks.size() })
	var widest []term
	for _, t := range terms {
		if !slices.ContainsFunc(widest, func(w term) bool { return w.blocks.holds(t.blocks) }) {
			widest = append(widest, t)
		}
	}
	return widest
}

// cover picks few terms that between them hold a set of blocks. It reports false if even all of them do not.
func cover(terms []term, s blockSet) (picked []term, ok bool) {
	for s != (blockSet{}) {
		best, most := term{}, 0
		for _, t := range terms {
			if n := t.blocks.and(s).size(); n > most {
				best, most = t, n
			}
		}
		if most == 0 {
			return nil, false
		}
		picked, s = append(picked, best), s.without(best.blocks)
	}
	return picked, true
}
