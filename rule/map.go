package rule

import (
	"fmt"
	"strings"
)

// A MAP string is the table itself, six entries to a base64 character, entry 0
// in the highest bit of the first. Its length tells the neighbourhood.

const (
	base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	shortestMap  = 6
)

// A mapLayout lists the cells that index a MAP table, highest bit first.
type mapLayout []int

// mapLayouts returns the layouts, shortest first. The hexagonal order is the
// one that Golly's QuickLife and HashLife use.
func mapLayouts() []mapLayout {
	return []mapLayout{
		{north, west, centre, east, south},
		{south, se, west, centre, east, nw, north},
		{nw, north, ne, west, centre, east, sw, south, se},
	}
}

func (l mapLayout) characters() int { return (1<<len(l) + 5) / 6 }

func (l mapLayout) table(sextets []byte) table {
	return tabulate(func(block int) bool {
		entry := gather(block, l)
		return sextets[entry/6]>>(5-entry%6)&1 != 0
	})
}

func parseMap(s string) (table, error) {
	for _, l := range mapLayouts() {
		if len(s) < l.characters() {
			break
		}
		data, rest := s[:l.characters()], strings.TrimPrefix(s[l.characters():], "==")
		if states, ok := strings.CutPrefix(rest, "/"); ok && allDigits(states) && len(states) <= 3 {
			if err := checkStates(states); err != nil {
				return table{}, err
			}
		} else if rest != "" {
			continue
		}
		sextets := make([]byte, len(data))
		for i := range sextets {
			value := strings.IndexByte(base64Digits, data[i])
			if value < 0 {
				return table{}, fmt.Errorf("%q is not a base64 character", data[i:i+1])
			}
			sextets[i] = byte(value)
		}
		return l.table(sextets), nil
	}
	return table{}, fmt.Errorf("MAP needs 86, 22 or 6 characters, not %d", len(strings.TrimRight(s, "=")))
}

// spellMap uses the smallest neighbourhood that can express t. The last one always can.
func spellMap(t table) string {
	var sextets []byte
	for _, l := range mapLayouts() {
		sextets = make([]byte, l.characters())
		for block := range blocks {
			if entry := gather(block, l); t.at(block) {
				sextets[entry/6] |= 1 << (5 - entry%6)
			}
		}
		if l.table(sextets) == t {
			break
		}
	}
	for i, value := range sextets {
		sextets[i] = base64Digits[value]
	}
	return "MAP" + string(sextets)
}
