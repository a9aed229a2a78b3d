package format

import "fmt"

// A palette tells the states of cells that are spelled in two ways, of which the live one is known.
// Whichever other spelling comes first is the dead one.
type palette struct{ alive, dead string }

func (p *palette) state(symbol []byte) (uint64, error) {
	switch {
	case string(symbol) == p.alive:
		return 1, nil
	case p.dead == "":
		p.dead = string(symbol)
	case string(symbol) != p.dead:
		return 0, fmt.Errorf("%s is alive and %s is dead", quote(p.alive), quote(p.dead))
	}
	return 0, nil
}
