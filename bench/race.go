package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"
)

const gollyPatterns = "/usr/share/golly/Patterns"

// race is a random fill, or one of Golly's patterns, run for 2^log2 generations.
type race struct {
	name       string
	log2       int
	quick      bool
	side       int
	rule       string
	file       string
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
}

func (r race) group() string {
	if r.file == "" {
		return "chaos"
	}
	return "structure"
}

// result holds the best timings of a race.
type result struct {
	race
	algorithm       string // bgolly's faster one
	bgolly          timing
	one, two        timing // life, by threads
	tiles, hashlife timing // zero if not timed, or far slower than auto
}

func (r result) ratio(t timing) float64 { return r.bgolly.took.Seconds() / t.took.Seconds() }

func (b *bench) race(r race) (out result, err error) {
	out.race = r
	file, algorithms := filepath.Join(gollyPatterns, r.file), []string{"HashLife", "QuickLife"}
	if r.file == "" {
		if file, err = b.fill(r.side, r.rule); err != nil {
			return out, err
		}
		algorithms = []string{"QuickLife", "HashLife"}
	} else if filepath.Ext(r.file) != ".rle" {
		algorithms = algorithms[:1] // only HashLife reads macrocell
	}

	// enter times one program, which may be stopped for being too slow, and checks its population.
	enter := func(best *timing, limit time.Duration, population func([]byte) string, program string, args []string) error {
		t, err := execute(limit, program, args...)
		if errors.Is(err, errTooSlow) {
			return nil
		} else if err != nil {
			return err
		}
		if r.population == "" {
			r.population = population(t.output)
		}
		if got := population(t.output); got != r.population {
			return fmt.Errorf("%s %v gives a population of %s, not %s", filepath.Base(program), args, got, r.population)
		}
		best.keepBest(t)
		return nil
	}
	generations := fmt.Sprint("2^", r.log2)
	rounds := b.rounds
	if r.file == "" && rounds > 1 {
		rounds *= 3 // these take a fraction of a second, which one hiccup of the machine can spoil
	}
	for round := 0; round < rounds && err == nil; round++ {
		for i, algorithm := range algorithms {
			before := out.bgolly.took
			err = errors.Join(err, enter(&out.bgolly, time.Duration(i)*before, bgollyPopulation, "bgolly", bgollyArgs(file, algorithm, r.log2)))
			if out.bgolly.took != before {
				out.algorithm = algorithm
			}
		}
		algorithms = []string{out.algorithm}
		err = errors.Join(err,
			enter(&out.one, 0, lifePopulation, b.life, runArgs(file, generations, 1)),
			enter(&out.two, 0, lifePopulation, b.life, runArgs(file, generations, 2)))
		for engine, best := range map[string]*timing{"tiles": &out.tiles, "hashlife": &out.hashlife} {
			if b.engines && (round == 0 || best.took > 0) {
				err = errors.Join(err, enter(best, 2*out.one.took, lifePopulation, b.life, runArgs(file, generations, 1, "--engine", engine)))
			}
		}
	}
	return out, err
}
