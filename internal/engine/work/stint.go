// Package work tells engines how long to run, and spreads their jobs over cores.
package work

import (
	"context"
	"time"
)

// Stint is the terms of one call to an engine. The zero value is one thread, for as long as it takes.
type Stint struct {
	Context context.Context // may be nil
	Until   time.Time       // zero for no deadline
	Threads int
}

// Over reports whether the engine should return as soon as it can.
func (s Stint) Over() bool {
	return s.Cancelled() || !s.Until.IsZero() && time.Until(s.Until) <= 0
}

// Cancelled reports whether the context has ended. It costs far less than Over.
func (s Stint) Cancelled() bool { return s.Context != nil && s.Context.Err() != nil }
