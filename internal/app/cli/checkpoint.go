package cli

import (
	"context"
	"errors"
	"math/big"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/life/life/format"
	"github.com/life/life/internal/app/atomicfile"
	"github.com/life/life/internal/app/command"
)

// A checkpoint is a macrocell file that follows a long run.
type checkpoint struct {
	path     string // "" for none
	interval time.Duration

	due   time.Time
	saved *big.Int // the generation that this run last saved; nil before that
}

func (c *checkpoint) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.path, "checkpoint", "", "keep a macrocell `FILE` from which --until carries on")
	cmd.Flags().DurationVar(&c.interval, "checkpoint-every", time.Minute, "`TIME` between checkpoints, such as 30s or 1h")
	command.Suggest(cmd, "checkpoint-every")
}

func (c *checkpoint) prepare(cmd *cobra.Command) error {
	switch {
	case c.path == standardStream, c.path == "" && cmd.Flags().Changed("checkpoint"):
		return command.Usagef("--checkpoint needs a file name")
	case c.path == "" && cmd.Flags().Changed("checkpoint-every"):
		return command.Usagef("--checkpoint-every needs --checkpoint FILE")
	case c.path == "":
		return nil
	case c.interval <= 0:
		return command.Usagef("--checkpoint-every must be more than 0")
	}
	return atomicfile.Check(c.path)
}

// start makes a new checkpoint due at once, so that there is always something to
// carry on from. One that exists may be further on, and gets a full interval.
func (c *checkpoint) start() {
	c.due = time.Now()
	if _, err := os.Stat(c.path); !errors.Is(err, os.ErrNotExist) {
		c.due = c.due.Add(c.interval)
	}
}

// untilDue returns a context that ends when the next checkpoint is due, but no sooner than least.
func (c *checkpoint) untilDue(ctx context.Context, least time.Duration) (context.Context, context.CancelFunc) {
	if c.path == "" {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, max(least, time.Until(c.due)))
}

func (c *checkpoint) isDue() bool {
	return c.path != "" && !time.Now().Before(c.due)
}

// save brings the file up to date, even after an interrupt, and restarts the clock.
func (c *checkpoint) save(p *format.Pattern) error {
	defer func() { c.due = time.Now().Add(c.interval) }()
	generation := p.Universe.Generation()
	if c.path == "" || c.saved != nil && c.saved.Cmp(generation) == 0 {
		return nil
	}
	err := writeMacrocell(context.Background(), c.path, p)
	if err == nil {
		c.saved = generation
	}
	return err
}
