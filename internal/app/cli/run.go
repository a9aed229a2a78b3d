package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/app/command"
)

// A run is one use of 'life run': its flags, and then its state.
type run struct {
	in         inputFlags
	span       spanFlags
	out        outputFlags
	asJSON     bool
	every      command.Count
	checkpoint checkpoint

	cmd       *cobra.Command
	pattern   *format.Pattern
	target    *big.Int
	meter     *meter
	summaries *summaryWriter
	saveError error // of the latest checkpoint
}

func newRunCommand() *cobra.Command {
	r := new(run)
	r.cmd = &cobra.Command{
		Use:   "run [PATTERN]",
		Short: "Advance a pattern, and print or save the result",
		Long: `Advance a pattern, and print or save the result. A board keeps its size; other
patterns run on the infinite plane, or on the grid that their rule names.

` + patternHelp,
		Example: `  life run '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]'
  life run gosper-gun -g 1e18 --json
  life run acorn -g 5000 --every 1000
  life run breeder.rle --until 2^40 --checkpoint breeder.mc -o end.mc.gz`,
		Args: atMostOnePattern,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := r.prepare(args); err != nil {
				return err
			}
			if err := r.travel(); err != nil {
				return r.salvage(err)
			}
			return r.finish()
		},
	}
	r.span.register(r.cmd, 1)
	r.out.register(r.cmd)
	r.cmd.Flags().BoolVar(&r.asJSON, "json", false, "print a summary as JSON instead of the pattern")
	r.cmd.Flags().Var(&r.every, "every", "print a summary at the start, every N generations, and at the end")
	command.Suggest(r.cmd, "every")
	r.in.register(r.cmd)
	r.in.registerEngine(r.cmd)
	r.checkpoint.register(r.cmd)
	return r.cmd
}

func (r *run) prepare(args []string) (err error) {
	if r.every.Int != nil && r.every.Int.Sign() == 0 {
		return command.Usagef("--every must be at least 1")
	}
	if err := r.out.prepare(r.cmd); err != nil {
		return err
	}
	if err := r.checkpoint.prepare(r.cmd); err != nil {
		return err
	}
	if r.pattern, err = r.in.load(r.cmd, args); err != nil {
		return err
	}
	n, err := r.span.remaining(r.pattern.Universe)
	if err != nil {
		return err
	}
	r.target = new(big.Int).Add(r.pattern.Universe.Generation(), n)
	r.summaries = newSummaryWriter(r.cmd.OutOrStdout(), r.asJSON, r.target)
	return nil
}

// travel advances to the target, with every summary but the last.
func (r *run) travel() error {
	u := r.pattern.Universe
	r.meter = startMeter(r.cmd, u, r.target)
	defer r.meter.stop()
	r.checkpoint.start()
	for at := u.Generation(); at.Cmp(r.target) < 0; {
		if r.every.Int == nil {
			return r.advanceTo(r.target)
		}
		summary := summarise(u)
		// Steps this short may end before the engine has reported.
		r.meter.report(life.Progress{Generation: at, Engine: summary.Engine})
		var err error
		if r.meter.Aside(func() { err = r.summaries.write(summary) }); err != nil {
			return err
		}
		if at.Add(at, r.every.Int).Cmp(r.target) > 0 {
			at.Set(r.target)
		}
		if err := r.advanceTo(at); err != nil {
			return err
		}
	}
	return nil
}

// advanceTo reaches a generation, pausing for each checkpoint on the way.
func (r *run) advanceTo(generation *big.Int) error {
	u := r.pattern.Universe
	for grace := time.Millisecond; ; {
		if r.checkpoint.isDue() {
			r.saveOnTheWay()
		}
		before := u.Generation()
		ctx, cancel := r.checkpoint.untilDue(r.cmd.Context(), grace)
		err := u.AdvanceBig(ctx, new(big.Int).Sub(generation, before))
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			if err != nil {
				return stoppedAt(u, err)
			}
			return nil
		}
		// Checkpoints must not come so thick that no generation fits between them.
		if u.Generation().Cmp(before) == 0 {
			grace *= 2
		}
	}
}

// saveOnTheWay only warns of a failure, and once: a full disk may be emptied
// long before the run ends.
func (r *run) saveOnTheWay() {
	warned := r.saveError != nil
	if r.saveError = r.checkpoint.save(r.pattern); r.saveError != nil && !warned {
		r.meter.Aside(func() { command.Note(r.cmd, "%v; any earlier checkpoint stands, and the run goes on", r.saveError) })
	}
}

// finish hands over the result in every way asked for, even if one of them fails.
func (r *run) finish() error {
	summary := summarise(r.pattern.Universe)
	r.pattern.Universe.Release() // Writing needs memory of its own.
	errs := []error{r.checkpoint.save(r.pattern)}
	summarising := r.asJSON || r.every.Int != nil
	if r.out.path != "" || !summarising {
		errs = append(errs, r.out.write(r.cmd, r.pattern))
	}
	if summarising {
		errs = append(errs, r.summaries.write(summary))
	}
	return joinErrors(errs...)
}

// salvage keeps what it can of a run that stopped short, and says how to carry on.
func (r *run) salvage(cause error) error {
	// Release copies the cells out of the engine, which can take seconds, so it waits until they are wanted.
	target := r.out.path
	if r.checkpoint.path != "" {
		r.pattern.Universe.Release()
		err := r.checkpoint.save(r.pattern)
		if err == nil {
			return fmt.Errorf("%w; saved, to carry on with: %s", cause, r.resumption(cause))
		}
		cause, target = joinErrors(cause, err), cmp.Or(target, r.checkpoint.path)
	}
	if target == "" || r.cmd.Context().Err() != nil {
		return cause
	}
	r.pattern.Universe.Release()
	return rescue(r.cmd.Context(), r.pattern, target, cause)
}

// resumption is the command that finishes this run from its checkpoint.
func (r *run) resumption(cause error) string {
	words := []string{"life run", command.ShellWord(r.checkpoint.path), "--until", r.target.String()}
	kept := []string{"checkpoint", "checkpoint-every", "output", "to", "every", "threads"}
	if !errors.Is(cause, life.ErrMemory) { // or the same limit would stop it again
		kept = append(kept, "memory", "engine")
	}
	for _, name := range kept {
		if flag := r.cmd.Flag(name); flag.Changed {
			words = append(words, "--"+name, command.ShellWord(flag.Value.String()))
		}
	}
	if r.asJSON {
		words = append(words, "--json")
	}
	return strings.Join(words, " ")
}

// joinErrors is errors.Join on one line.
func joinErrors(errs ...error) (joined error) {
	for _, err := range errs {
		if joined == nil {
			joined = err
		} else if err != nil {
			joined = fmt.Errorf("%w; %w", joined, err)
		}
	}
	return joined
}
