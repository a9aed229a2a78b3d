package cli

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/life/life"
	"github.com/life/life/internal/app/command"
)

// addChoiceFlag adds a flag that takes one of a few words, in any case.
func addChoiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, choices ...T) {
	flag := choiceFlag[T]{value: value, name: strings.ToUpper(name)}
	for _, choice := range choices {
		flag.choices = append(flag.choices, string(choice))
	}
	cmd.Flags().Var(flag, name, usage+": "+strings.Join(flag.choices, ", "))
	command.Suggest(cmd, name, flag.choices...)
}

type choiceFlag[T ~string] struct {
	value   *T
	name    string
	choices []string
}

func (f choiceFlag[T]) Set(s string) error {
	s = strings.ToLower(s)
	if !slices.Contains(f.choices, s) {
		return errors.New("must be one of " + strings.Join(f.choices, ", "))
	}
	*f.value = T(s)
	return nil
}

func (f choiceFlag[T]) Type() string   { return f.name }
func (f choiceFlag[T]) String() string { return string(*f.value) }

// noteNoEffect warns that a flag, if it was given, does nothing in this case.
func noteNoEffect(cmd *cobra.Command, flag, why string, args ...any) {
	if cmd.Flags().Changed(flag) {
		command.Note(cmd, "--%s has no effect %s", flag, fmt.Sprintf(why, args...))
	}
}

func addThreadsFlag(cmd *cobra.Command, threads *int) {
	cmd.Flags().Var(command.Between(threads, 0, 4096), "threads", "the most cores to use (default all)")
	command.Suggest(cmd, "threads")
}

// spanFlags are -g and --until.
type spanFlags struct {
	generations, until command.Count
}

func (f *spanFlags) register(cmd *cobra.Command, defaultGenerations int64) {
	f.generations.Int = big.NewInt(defaultGenerations)
	cmd.Flags().VarP(&f.generations, "generations", "g", "go N generations further: 1000, 1,000, 1e18, 10^18 or 2^60")
	cmd.Flags().Var(&f.until, "until", "go to generation N instead")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if cmd.Flags().Changed("generations") && f.until.Int != nil {
			return errors.New("give -g or --until, not both")
		}
		return nil
	}
	command.Suggest(cmd, "generations")
	command.Suggest(cmd, "until")
}

// remaining returns how many generations u has still to go.
func (f *spanFlags) remaining(u *life.Universe) (*big.Int, error) {
	if f.until.Int == nil {
		end := new(big.Int).Add(u.Generation(), f.generations.Int)
		return f.generations.Int, new(life.Universe).SetGeneration(end) // which knows the limit
	}
	n := new(big.Int).Sub(f.until.Int, u.Generation())
	if n.Sign() < 0 {
		return nil, fmt.Errorf("the pattern is at generation %v, past --until %v; use -g to go further", u.Generation(), f.until.Int)
	}
	return n, nil
}
