package engine

import (
	"math/big"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/engine/work"
)

// bitEngine is a narrow engine that takes and gives only the cells of state 1.
type bitEngine interface {
	Load(alive cells.Tree, parity int) error
	Snapshot() cells.Tree
	Population() *big.Int
	Close()
	Advance(stint work.Stint, n int64) (done int64, err error)
}

// twoStates makes a narrow engine of a bit engine, under a rule that has no other state.
type twoStates struct{ bitEngine }

func (e twoStates) Load(p cells.Planes, parity int) error {
	return e.bitEngine.Load(p.Plane(0), parity)
}
func (e twoStates) Snapshot() cells.Planes { return cells.PlanesOf(e.bitEngine.Snapshot()) }

// ageingEngine is a bit engine that also keeps each dying cell's age, which is its state less one.
type ageingEngine interface {
	bitEngine
	LoadAges(planes []cells.Tree) error
	Ages() []cells.Tree
}

// withAges is twoStates for a Generations rule. It subtracts and adds the one as on paper, a plane at a time.
type withAges struct{ ageingEngine }

func (e withAges) Load(p cells.Planes, parity int) error {
	alive, borrow := p.Plane(0), p.Occupied()
	var ages []cells.Tree
	for plane := range p.Depth() {
		bit := p.Plane(plane)
		if plane > 0 {
			alive = alive.Combine(cells.AndNot, bit)
		}
		ages, borrow = append(ages, borrow.Combine(cells.Xor, bit)), borrow.Combine(cells.AndNot, bit)
	}
	if err := e.ageingEngine.Load(alive, parity); err != nil {
		return err
	}
	return e.LoadAges(ages[:cells.PlanesOf(ages...).Depth()])
}

func (e withAges) Snapshot() cells.Planes {
	ages := e.Ages()
	carry := e.ageingEngine.Snapshot()
	for _, bit := range ages {
		carry = carry.Combine(cells.Or, bit)
	}
	var planes []cells.Tree
	for _, bit := range ages {
		planes, carry = append(planes, carry.Combine(cells.Xor, bit)), carry.Combine(cells.And, bit)
	}
	if carry.Root() != nil {
		planes = append(planes, carry)
	}
	return cells.PlanesOf(planes...)
}
