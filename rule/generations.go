package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/life/life/internal/family"
)

// cutStates removes the number of states that ends a Generations rule. A rule without one has 2.
func cutStates(s string) (rest string, states int, err error) {
	last := strings.LastIndexByte(s, '/')
	if last < 0 {
		return s, 2, nil
	}
	front, back := s[:last], s[last+1:]
	bothHalves := strings.Contains(front, "/") || strings.Contains(front, "b") && strings.Contains(front, "s")
	if !bothHalves {
		return s, 2, nil
	}
	digits, suffix := cutDigits(strings.TrimLeft(back, "cg"))
	if states, err = parseStates(digits); err != nil {
		return "", 0, err
	}
	if suffix != "" && !strings.ContainsAny(suffix[:1], "hvl") {
		return "", 0, fmt.Errorf("%s follows the number of states", quote(suffix))
	}
	return front + suffix, states, nil
}

func parseStates(digits string) (int, error) {
	states, ok := number(digits)
	if !ok || states < 2 || states > family.MaxStates {
		return 0, errors.New("its third part must be a number of states, from 2 to 256")
	}
	return states, nil
}

func describeGenerations(t table, states int) *family.Description {
	return intern(family.Description{
		Kind: family.Generations, Name: spellGenerations(t, states), States: states, Colors: defaultColors(states, red, yellow),
	}, "")
}

// spellGenerations uses only the notations that Golly reads, so it has letters only for the Moore neighbourhood.
func spellGenerations(t table, states int) string {
	count := "/" + strconv.Itoa(states)
	for _, n := range []neighbourhood{moore, vonNeumann, hexagonal} {
		if birth, survival, ok := spellHalves(t, n, false); ok {
			return survival + "/" + birth + count + n.suffix()
		}
	}
	if birth, survival, ok := spellHalves(t, moore, true); ok {
		return survival + "/" + birth + count
	}
	return spellMap(t, mapLayouts(true)) + count
}
