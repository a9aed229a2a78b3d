package rule

import (
	"errors"
	"fmt"
	"strings"
)

// parseLargerThanLife reads both "r1,c0,m0,s2..3,b3..3,nm" and "r1,c2,s2-3,b3,6".
func parseLargerThanLife(s string) (table, error) {
	fields, err := keyedFields(s)
	if err != nil {
		return table{}, err
	}
	switch reach, ok := number(fields['r']); {
	case !ok || reach == 0:
		return table{}, errors.New("the range R must be 1 or more")
	case reach > 1:
		return table{}, unsupported("its range is greater than 1")
	}
	switch states, ok := number(fields['c']); {
	case !ok:
		return table{}, errors.New("it needs a number of states after C")
	case states > 2:
		return table{}, unsupported("it has more than two states")
	}
	var counted neighbourhood
	switch fields['n'] {
	case "", "m":
		counted = moore
	case "n":
		counted = vonNeumann
	default:
		return table{}, unsupported("its neighbourhood is neither Moore (NM) nor von Neumann (NN)")
	}
	switch fields['m'] {
	case "", "0":
	case "1":
		counted |= centre
	default:
		return table{}, errors.New("the value of M must be 0 or 1")
	}
	var lists [2]uint // birth, survival
	for i, key := range []byte{'b', 's'} {
		list, ok := fields[key]
		if !ok {
			return table{}, errors.New("it needs both S and B")
		}
		if lists[i], err = parseCounts(list, counted.size()); err != nil {
			return table{}, err
		}
	}
	return tabulate(func(block int) bool {
		return lists[block/centre&1]>>counted.count(block)&1 != 0
	}), nil
}

// keyedFields splits at the commas that a letter follows, and files each part under that letter.
func keyedFields(s string) (map[byte]string, error) {
	fields := map[byte]string{}
	for s != "" {
		key, end := s[0], 1
		for end < len(s) && (s[end-1] != ',' || isDigit(s[end])) {
			end++
		}
		if _, again := fields[key]; again || strings.IndexByte("rcmsbn", key) < 0 {
			return nil, fmt.Errorf("unexpected %s", quote(s[:end]))
		}
		fields[key], s = strings.TrimSuffix(s[1:end], ","), s[end:]
	}
	return fields, nil
}

// parseCounts turns a list such as "2-3,6" into a set of bits.
func parseCounts(list string, most int) (set uint, err error) {
	if list == "" {
		return 0, nil
	}
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(strings.Replace(item, "..", "-", 1), "-")
		if !isRange {
			to = from
		}
		low, lowOK := number(from)
		high, highOK := number(to)
		if !lowOK || !highOK || low > high || high > most {
			return 0, fmt.Errorf("%s is not a count or a range within 0..%d", quote(item), most)
		}
		set |= 2<<high - 1<<low
	}
	return set, nil
}
