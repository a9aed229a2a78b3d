package reference

import (
	"image"
	"slices"
	"strings"

	"github.com/life/life/internal/family"
	"github.com/life/life/rule"
)

// NextMark returns a cell's next state under History, Super or Investigator, given the state at each offset from it.
func NextMark(r rule.Rule, at func(offset image.Point) uint8) uint8 {
	d := family.Of(r)
	var near []uint8 // the neighbours' states, in order, each once
	for _, offset := range neighbours(d.Name) {
		near = append(near, at(offset))
	}
	slices.Sort(near)
	near = slices.Compact(near)
	cell := at(image.Point{})
	if d.Kind != family.Investigator {
		return nextSuper(cell, near, lives(r, 0, at, func(s uint8) bool { return s%2 == 1 }))
	}
	return nextInvestigator(cell, near, lives(r, 0, at, func(s uint8) bool {
		return oneOf(s, 1, 2, 4, 6, 8, 10, 12, 15, 16) || cell == 0 && oneOf(s, 17, 19) || cell == 1 && oneOf(s, 18, 20)
	}))
}

// neighbours reads the neighbourhood from the name of a rule with marks.
func neighbours(name string) []image.Point {
	all := []image.Point{{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}}
	for _, ending := range []string{"History", "Super", "Investigator"} {
		name = strings.TrimSuffix(name, ending)
	}
	switch data, isMap := strings.CutPrefix(name, "MAP"); {
	case isMap && len(data) == 6, !isMap && strings.HasSuffix(name, "V"):
		return all[:4]
	case isMap && len(data) == 22, !isMap && strings.HasSuffix(name, "H"):
		return all[:6]
	}
	return all
}

func oneOf(state uint8, states ...uint8) bool { return slices.Contains(states, state) }

func holds(near []uint8, states ...uint8) bool {
	return slices.ContainsFunc(near, func(s uint8) bool { return oneOf(s, states...) })
}

var (
	superDeaths    = map[uint8]uint8{1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}
	superRebirths  = map[uint8]uint8{4: 3, 8: 7}
	superFollowers = map[uint8]uint8{18: 22, 20: 18, 22: 20}
)

func nextSuper(cell uint8, near []uint8, lives bool) uint8 {
	odd := slices.DeleteFunc(slices.Clone(near), func(s uint8) bool { return s%2 == 0 })
	switch {
	case cell == 6:
		return 6
	case holds(near, 6) && oneOf(cell, 1, 3, 5, 9, 11):
		return superDeaths[cell]
	case holds(near, 6) && (oneOf(cell, 7, 8) || cell >= 13):
		return 0
	case cell%2 == 1 && lives:
		return cell
	case cell%2 == 1:
		return superDeaths[cell]
	case lives && oneOf(cell, 4, 8):
		return superRebirths[cell]
	case lives:
		return bornAmong(odd)
	case cell == 14:
		return 0
	case cell == 16 && (holds(near, 14) || len(odd) > 0):
		return 14
	case cell == 24 && (holds(near, 14, 18) || len(odd) > 0):
		return 18
	case oneOf(cell, 18, 20, 22) && holds(near, superFollowers[cell]):
		return superFollowers[cell]
	}
	return cell
}

func bornAmong(odd []uint8) uint8 {
	switch {
	case len(odd) == 1 && odd[0] >= 9:
		return odd[0]
	case len(odd) == 2 && (odd[0] == 3 && odd[1] >= 13 || odd[0] == 7 && oneOf(odd[1], 9, 11)):
		return odd[1]
	case len(odd) > 0 && !holds(odd, 1, 3, 5, 9, 11):
		return 13
	}
	return 1
}

func nextInvestigator(cell uint8, near []uint8, lives bool) uint8 {
	switch {
	case oneOf(cell, 6, 10, 12, 19):
		return cell + 1
	case oneOf(cell, 7, 11, 13, 20):
		return cell - 1
	case cell > 1:
		return cell
	case cell == 1 && holds(near, 2, 3, 6, 7, 14, 16):
		return 0
	case cell == 0 && holds(near, 8, 9, 12, 13, 14):
		return 1
	case cell == 0 && holds(near, 15, 16) && !holds(near, 1):
		return 0
	case lives:
		return 1
	}
	return 0
}
