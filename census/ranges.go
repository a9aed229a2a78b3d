package census

import (
	"cmp"
	"fmt"
	"slices"
)

// A Range is the soups with indices from Start up to, but not including, End.
type Range struct {
	Start, End int64
}

// String returns the first and the last index, as in "0-1999".
func (r Range) String() string { return fmt.Sprintf("%d-%d", r.Start, r.End-1) }

// ranges is a set of indices, as ascending ranges with gaps between them.
type ranges []Range

// union returns the indices of both sets, or an error if they have any in common.
func (a ranges) union(b ranges) (ranges, error) {
	all := slices.Concat(a, b)
	slices.SortFunc(all, func(p, q Range) int { return cmp.Compare(p.Start, q.Start) })
	joined := all[:0]
	for _, r := range all {
		last := len(joined) - 1
		switch {
		case last < 0 || joined[last].End < r.Start:
			joined = append(joined, r)
		case joined[last].End == r.Start:
			joined[last].End = r.End
		default:
			return nil, fmt.Errorf("soups %v overlap, and would be counted twice", Range{r.Start, min(r.End, joined[last].End)})
		}
	}
	return joined, nil
}

func (a ranges) size() (n int64) {
	for _, r := range a {
		n += r.End - r.Start
	}
	return n
}

func (a ranges) contains(index int64) bool {
	after, _ := slices.BinarySearchFunc(a, index, func(r Range, i int64) int { return cmp.Compare(r.End-1, i) })
	return after < len(a) && a[after].Start <= index
}

// gaps returns the parts of want that are not in the set.
func (a ranges) gaps(want Range) []Range {
	var gaps []Range
	for _, r := range a {
		if end := min(r.Start, want.End); want.Start < end {
			gaps = append(gaps, Range{want.Start, end})
		}
		want.Start = max(want.Start, r.End)
	}
	if want.Start < want.End {
		gaps = append(gaps, want)
	}
	return gaps
}
