package memory

import (
	"errors"
	"testing"
)

func TestAccountsShareABudget(t *testing.T) {
	budget := NewBudget(3 << 20)
	a, b := budget.Open(), budget.Open()
	if err := a.Hold(2 << 20); err != nil {
		t.Fatal(err)
	}
	err := b.Hold(2 << 20)
	if !errors.Is(err, ErrExhausted) || !errors.Is(err, ErrLimit) || err.Error() != "the pattern does not fit in the memory limit of 3 MiB" || b.Available() != 1<<20 {
		t.Errorf("got %v, with %d available", err, b.Available())
	}
	if a.Record(0); b.Hold(3<<20) != nil {
		t.Error("a share that was given back is not to be had")
	}
}

func TestDroppedAccountsGiveBack(t *testing.T) {
	budget := NewBudget(100)
	budget.Open().Record(100)
	a := budget.Open()
	for range 1000 {
		if a.Hold(100) == nil {
			return
		}
	}
	t.Error("the share never came back")
}

func TestSlabKeepsItemsAndZeroesNewOnes(t *testing.T) {
	var s Slab[uint32]
	defer s.Free()
	for _, n := range []int{10, 1000, 100_000, 3_000_000, 700_000, 900_000, 5, 2000} {
		before := len(s.Items)
		if err := s.Resize(n); err != nil || len(s.Items) != n {
			t.Fatalf("Resize(%d): %v", n, err)
		}
		for i, item := range s.Items {
			if i < before && item != uint32(i)+1 || i >= before && item != 0 {
				t.Fatalf("from %d to %d: item %d is %d", before, n, i, item)
			}
			s.Items[i] = uint32(i) + 1
		}
	}
}
