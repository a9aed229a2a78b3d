package cli

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/life/life"
	"github.com/life/life/identify"
	"github.com/life/life/internal/app/command"
	"github.com/life/life/internal/count"
)

// maxIdentifyGenerations keeps the record of populations under a gigabyte.
const maxIdentifyGenerations = 100_000_000

func newIdentifyCommand() *cobra.Command {
	var in inputFlags
	var asJSON bool
	options := identify.Options{Generations: identify.DefaultGenerations}
	cmd := &cobra.Command{
		Use:   "identify [PATTERN]",
		Short: "Say what a pattern is, or what becomes of it",
		Long: `Say what a pattern is, or what becomes of it.

A pattern that recurs just as given is a still-life, an oscillator or a
spaceship. Any other dies, settles or grows. If a budget runs out before one of
these is shown, the answer is unknown.

` + patternHelp,
		Example: `  life identify 'bo$2bo$3o!'
  life identify r-pentomino --json
  life soup --seed someroot0 | life identify`,
		Args: atMostOnePattern,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := in.load(cmd, args)
			if err != nil {
				return err
			}
			r, err := identifyWithProgress(cmd, p.Universe, options)
			if err != nil {
				return err
			}
			if asJSON {
				return command.PrintJSON(cmd.OutOrStdout(), newIdentity(p.Universe, r))
			}
			return printIdentity(cmd.OutOrStdout(), p.Universe, r)
		},
	}
	cmd.Flags().VarP(command.Between(&options.Generations, 1, maxIdentifyGenerations), "generations", "g", "how far to look")
	cmd.Flags().Var(command.Between(&options.Cells, 1, identify.MaxCells), "cells", "the greatest population to follow (default: twice the pattern's, plus 100,000)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	in.register(cmd)
	in.registerEngine(cmd)
	return cmd
}

func identifyWithProgress(cmd *cobra.Command, u *life.Universe, o identify.Options) (*identify.Result, error) {
	progress := command.StartProgress(cmd.ErrOrStderr())
	defer progress.Stop()
	if progress.Visible() {
		o.Progress = func(generation int) { progress.Set("identifying: generation %s", count.FormatInt(generation)) }
	}
	r, err := identify.Identify(cmd.Context(), u, o)
	return r, withWayOut(err)
}

// identity is a verdict as JSON. The parts that do not apply are left out.
type identity struct {
	Kind    identify.Kind `json:"kind"`
	Name    string        `json:"name,omitempty"`
	Apgcode string        `json:"apgcode,omitempty"`
	*endingJSON
	Period int `json:"period,omitempty"`
	*cycleJSON
	Growth      float64 `json:"growth,omitempty"`
	Reason      string  `json:"reason,omitempty"`
	Generations string  `json:"generations"`
	Rule        string  `json:"rule"`
}

type cycleJSON struct {
	Displacement struct {
		DX int `json:"dx"`
		DY int `json:"dy"`
	} `json:"displacement"`
	Speed         string  `json:"speed,omitempty"`
	MinPopulation int     `json:"min_population,string"`
	MaxPopulation int     `json:"max_population,string"`
	Heat          float64 `json:"heat"`
}

type endingJSON struct {
	Lifespan        int               `json:"lifespan"`
	FinalPopulation int               `json:"final_population,string"`
	Objects         []identify.Object `json:"objects"`
	PeakPopulation  int               `json:"peak_population,string"`
	PeakGeneration  int               `json:"peak_generation,string"`
}

func newIdentity(u *life.Universe, r *identify.Result) identity {
	id := identity{
		Kind: r.Kind, Name: r.Name, Apgcode: r.Apgcode, Period: r.Period, Growth: r.Growth,
		Reason: r.Reason, Generations: strconv.Itoa(r.Generations), Rule: u.Rule().String(),
	}
	switch {
	case r.Kind.Recurs():
		id.cycleJSON = &cycleJSON{Speed: r.Speed, MinPopulation: r.MinPopulation, MaxPopulation: r.MaxPopulation, Heat: r.Heat}
		id.Displacement.DX, id.Displacement.DY = r.Displacement.X, r.Displacement.Y
	case r.Kind == identify.Settles || r.Kind == identify.Dies:
		id.endingJSON = &endingJSON{r.Lifespan, r.FinalPopulation, append([]identify.Object{}, r.Objects...), r.PeakPopulation, r.PeakGeneration}
	}
	return id
}

func printIdentity(w io.Writer, u *life.Universe, r *identify.Result) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, thumbnail(u))
	line := func(label, format string, args ...any) {
		for i, arg := range args {
			if n, ok := arg.(int); ok {
				args[i] = count.FormatInt(n)
			}
		}
		if len(args) == 0 || args[0] != "" {
			fmt.Fprintf(out, "%-12s%s\n", label, fmt.Sprintf(format, args...))
		}
	}
	line("kind", "%s", r.Kind)
	line("name", "%s", r.Name)
	line("apgcode", "%s", r.Apgcode)
	line("rule", "%v", u.Rule())
	if r.Period > 0 {
		line("period", "%v", r.Period)
	}
	switch r.Kind {
	case identify.StillLife, identify.Oscillator, identify.Spaceship:
		line("speed", "%s, by (%v, %v) each period", r.Speed, r.Displacement.X, r.Displacement.Y)
		if r.MinPopulation == r.MaxPopulation {
			line("population", "%v", r.MinPopulation)
		} else {
			line("population", "%v to %v", r.MinPopulation, r.MaxPopulation)
		}
		line("heat", "%v", math.Round(100*r.Heat)/100)
	case identify.Settles, identify.Dies:
		line("lifespan", "%v", r.Lifespan)
		line("population", "%v at the end; its peak is %v, in generation %v", r.FinalPopulation, r.PeakPopulation, r.PeakGeneration)
		printObjects(out, r.Objects)
	case identify.Grows:
		line("growth", "%v cells each period", math.Round(100*r.Growth)/100)
	case identify.Unknown:
		line("looked", "as far as generation %v", r.Generations)
		line("reason", "%s; see --generations and --cells", r.Reason)
	}
	return out.Flush()
}

func printObjects(w io.Writer, objects []identify.Object) {
	table, label := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), "objects"
	for _, o := range objects {
		fmt.Fprintf(table, "%-12s%*s  %s", label, len(count.FormatInt(objects[0].Count)), count.FormatInt(o.Count), o.Apgcode)
		if label = ""; o.Name != "" {
			fmt.Fprint(table, "\t", o.Name)
		}
		fmt.Fprintln(table)
	}
	table.Flush()
}
