// Package memory keeps count of what patterns and engines hold, against a limit that several may share.
package memory

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// ErrLimit is wrapped by every error about a stated limit.
var ErrLimit = errors.New("past a limit")

// ErrExhausted is wrapped by errors about the memory limit. It wraps ErrLimit.
var ErrExhausted error = &limitError{"out of memory", ErrLimit}

type limitError struct {
	text string
	kind error
}

func (e *limitError) Error() string { return e.text }
func (e *limitError) Unwrap() error { return e.kind }

// Limitf returns an error that wraps ErrLimit and has only the given text.
func Limitf(format string, args ...any) error {
	return &limitError{fmt.Sprintf(format, args...), ErrLimit}
}

// Exhausted returns the error for a pattern that needs more than limit bytes.
func Exhausted(limit int64) error {
	size, units := float64(limit), []string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	for ; size >= 1024; size /= 1024 {
		units = units[1:]
	}
	return &limitError{fmt.Sprintf("the pattern does not fit in the memory limit of %.4g %s", size, units[0]), ErrExhausted}
}

// Budget is a number of bytes that accounts draw on. It is safe for concurrent use.
type Budget struct {
	limit    int64
	used     atomic.Int64
	accounts atomic.Int64 // how many hold anything
}

// NewBudget returns a budget of so many bytes.
func NewBudget(limit int64) *Budget { return &Budget{limit: limit} }

// Default returns the process's own budget: half of what the machine, its container or a ulimit allows.
var Default = sync.OnceValue(func() *Budget {
	total, err := memlimit.FromSystem()
	if err != nil || total == 0 {
		total = 4 << 30 // the system does not say
	}
	if container, err := memlimit.FromCgroup(); err == nil && container > 0 {
		total = min(total, container)
	}
	return NewBudget(int64(min(total, processLimit()) / 2))
})

// Limit returns the size of the budget.
func (b *Budget) Limit() int64 { return b.limit }

// SetAside takes bytes out of the budget for good.
func (b *Budget) SetAside(bytes int64) { b.used.Add(bytes) }

// Account is one holder's share of a budget. It is for one goroutine at a time,
// and gives its share back when it is collected. A nil account has no limit.
type Account struct {
	share *share
}

type share struct {
	budget *Budget
	held   int64
}

// Open returns a new account that holds nothing.
func (b *Budget) Open() *Account {
	a := &Account{&share{budget: b}}
	runtime.AddCleanup(a, func(s *share) { s.set(0) }, a.share)
	return a
}

// set changes the share, and returns by how much the budget is then overdrawn.
func (s *share) set(bytes int64) int64 {
	s.budget.accounts.Add(min(bytes, 1) - min(s.held, 1))
	used := s.budget.used.Add(bytes - s.held)
	s.held = bytes
	return used - s.budget.limit
}

// Available returns the most that the account could hold now.
func (a *Account) Available() int64 {
	if a == nil {
		return 1 << 62
	}
	defer runtime.KeepAlive(a)
	return a.share.budget.limit - a.share.budget.used.Load() + a.share.held
}

// Hold sets the share to so many bytes, or leaves it alone and returns an error if they are not to be had.
func (a *Account) Hold(bytes int64) error {
	if a == nil || a.try(bytes) {
		return nil
	}
	if bytes <= a.share.budget.limit && a.Reclaim() && a.try(bytes) {
		return nil
	}
	return a.Exhausted()
}

func (a *Account) try(bytes int64) bool {
	defer runtime.KeepAlive(a)
	before := a.share.held
	if a.share.set(bytes) > 0 && bytes > before {
		a.share.set(before)
		return false
	}
	return true
}

// Reclaim gets back the shares of holders that the program has dropped, and reports whether there were any.
func (a *Account) Reclaim() bool {
	if a == nil || a.share.budget.accounts.Load() <= min(a.share.held, 1) {
		return false
	}
	before := a.Available()
	runtime.GC()
	time.Sleep(time.Millisecond) // cleanups run on a goroutine of their own
	return a.Available() > before
}

// Record sets the share to bytes that are in use already, whether or not they fit.
func (a *Account) Record(bytes int64) {
	if a != nil {
		a.share.set(bytes)
		runtime.KeepAlive(a)
	}
}

// Exhausted returns the error for a pattern that does not fit the account's budget.
func (a *Account) Exhausted() error {
	if a == nil {
		return ErrExhausted
	}
	return Exhausted(a.share.budget.limit)
}
