package tui

import (
	"math/big"
	"strings"
	"testing"
)

func TestStepsAreDroppedDuringASlowOne(t *testing.T) {
	v := newViewer(t, glider, Options{Paused: true})
	v.state.Reached = new(big.Int) // as when the engine has reported on a step in hand
	v.control("n")
	// Steps are taken in order, so if that one had been kept, this one would end at 257.
	v.typeKeys(strings.Repeat("]", 10) + "n")
	v.await("gen 256 ")
}
