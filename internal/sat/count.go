package sat

// AtMost requires that no more than limit of the literals be true. It adds up to about
// len(lits) * limit clauses, and works best when neighbours in the list have to do with each other.
func (f *Formula) AtMost(lits []Lit, limit int) {
	if limit < len(lits) {
		f.Add(-f.tally(lits, limit+1)[limit+1])
	}
}

// tally is Bailleux and Boufkhad's totalizer. Entry k of its result, up to highest, must be true
// if k of the literals are. It tallies each half of the list, and adds the two.
func (f *Formula) tally(lits []Lit, highest int) []Lit {
	if len(lits) == 1 {
		return []Lit{True, lits[0]}
	}
	left, right := f.tally(lits[:len(lits)/2], highest), f.tally(lits[len(lits)/2:], highest)
	sum := []Lit{True}
	for range min(len(lits), highest) {
		sum = append(sum, f.Variable())
	}
	for i, a := range left {
		for j, b := range right[:min(len(right), len(sum)-i)] {
			f.Add(-a, -b, sum[i+j])
		}
	}
	return sum
}
