package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

const gollyPatterns = "/usr/share/golly/Patterns"

// race is a random fill, or a pattern's file, run for 2^log2 generations.
type race struct {
	name       string
	log2       int
	quick      bool
	side       int
	rule       string
	file       string
	streams    bool   // the file is in the folder that -patterns names, and not Golly's
	population string // if it is known beforehand
}

var races = []race{
	{name: "fill-2048", log2: 11, side: 2048, rule: "B3/S23", quick: true},
	{name: "fill-2048-long", log2: 14, side: 2048, rule: "B3/S23"},
	{name: "fill-4096", log2: 11, side: 4096, rule: "B3/S23"},
	{name: "B36/S23", log2: 11, side: 2048, rule: "B36/S23", quick: true},
	{name: "B3678/S34678", log2: 11, side: 2048, rule: "B3678/S34678"},
	{name: "B3/S2-i34q", log2: 11, side: 2048, rule: "B3/S2-i34q", quick: true},
	{name: "B2-a/S12", log2: 11, side: 2048, rule: "B2-a/S12"},
	{name: "metacatacryst", log2: 32, file: "HashLife/metacatacryst.mc", population: "96610819553"},
	{name: "metapixel-gun", log2: 23, file: "HashLife/metapixel-p216-gun.mc.gz", population: "121179816"},
	{name: "linear-propagator", log2: 22, file: "HashLife/linear-propagator-p237228340.mc.gz", population: "290152", quick: true},
	{name: "demonoid", log2: 21, file: "HashLife/demonoid-c512-hashlife-friendly.mc.gz", population: "106639"},
	{name: "hexadecimal", log2: 20, file: "HashLife/hexadecimal.mc.gz", population: "3118134"},
	{name: "unlimited-novelty", log2: 20, file: "HashLife/unlimited-novelty.mc", population: "4256691"},
	{name: "twinprimes", log2: 20, file: "Life/Miscellaneous/twinprimes.rle", population: "3898612"},
	{name: "0hd-demonoid", log2: 17, file: "0hd-demonoid-p438852.mc.gz", population: "27573", streams: true},
	{name: "gemini", log2: 18, file: "gemini.mc.gz", population: "847143", streams: true},
}

func (r race) group() string {
	switch {
	case r.file == "":
		return "chaos"
	case r.streams:
		return "streams"
	}
	return "structure"
}

// fixedEngines are those that can run a race on the plane.
var fixedEngines = []string{"tiles", "flight", "hashlife"}

// result holds the timings of a race.
type result struct {
	race
	algorithm string // bgolly's faster one
	bgolly    timings
	one, two  timings            // life, by threads
	other     timings            // the build that -against names, on one thread
	fixed     map[string]timings // by engine, but for those that were far slower than auto
}

func (r *result) ratio(t timings) sample { return r.bgolly.seconds.over(t.seconds) }

// enter times a command, for at most limit if that is not zero, and checks the population that it prints.
func (r *result) enter(into *timings, limit time.Duration, population func([]byte) string, command []string) error {
	t, err := execute(limit, command[0], command[1:]...)
	if err != nil {
		return err
	}
	if r.population == "" {
		r.population = population(t.output)
	}
	if got := population(t.output); got != r.population {
		return fmt.Errorf("%s %v gives a population of %s, not %s", filepath.Base(command[0]), command[1:], got, r.population)
	}
	into.add(t)
	return nil
}

// enterBgolly times bgolly. In the first round it tries each algorithm, and keeps the fastest.
func (r *result) enterBgolly(file string) error {
	algorithms := []string{"HashLife", "QuickLife"}
	switch {
	case r.algorithm != "":
		return r.enter(&r.bgolly, 0, bgollyPopulation, bgollyCommand(file, r.algorithm, r.log2))
	case r.file == "":
		slices.Reverse(algorithms)
	case filepath.Ext(file) != ".rle":
		algorithms = algorithms[:1] // only HashLife reads macrocell
	}
	var limit time.Duration
	for _, algorithm := range algorithms {
		var t timings
		if err := r.enter(&t, limit, bgollyPopulation, bgollyCommand(file, algorithm, r.log2)); err == nil {
			r.algorithm, r.bgolly, limit = algorithm, t, t.median()
		} else if !errors.Is(err, errTooSlow) {
			return err
		}
	}
	return nil
}

func (b *bench) race(r race) (out *result, err error) {
	out = &result{race: r, fixed: map[string]timings{}}
	file, rounds := filepath.Join(gollyPatterns, r.file), b.rounds
	if r.streams {
		file = filepath.Join(b.patterns, r.file)
	} else if r.file == "" {
		if file, err = b.fill(r.side, r.rule); err != nil {
			return nil, err
		}
		if rounds > 1 {
			rounds *= 3 // these take a fraction of a second, which one hiccup of the machine can spoil
		}
	}
	life := func(into *timings, limit time.Duration, program string, threads int, more ...string) error {
		return out.enter(into, limit, lifePopulation, runCommand(program, file, fmt.Sprint("2^", r.log2), threads, more...))
	}
	for round := range rounds {
		err := errors.Join(out.enterBgolly(file), life(&out.one, 0, b.life, 1), life(&out.two, 0, b.life, 2))
		if err == nil && b.against != "" {
			err = life(&out.other, 0, b.against, 1)
		}
		if err != nil {
			return nil, err
		}
		for _, engine := range fixedEngines {
			t, limit := out.fixed[engine], time.Duration(0)
			if !b.engines || len(t.seconds) < round {
				continue
			} else if round == 0 {
				limit = out.one.median() * 3 / 2
			}
			if err := life(&t, limit, b.life, 1, "--engine", engine); err == nil {
				out.fixed[engine] = t
			} else if !errors.Is(err, errTooSlow) {
				return nil, err
			}
		}
	}
	return out, nil
}
