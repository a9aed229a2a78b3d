package main

import (
	"fmt"
	"slices"
	"time"
)

// sample is one figure from each round.
type sample []float64

func (s sample) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[len(s)/2] + sorted[(len(s)-1)/2]) / 2
}

// over divides round by round, so that a slow spell of the machine cancels out.
func (s sample) over(other sample) sample {
	ratios := make(sample, len(s))
	for i := range s {
		ratios[i] = s[i] / other[i]
	}
	return ratios
}

// String gives the median, and then the least and the greatest.
func (s sample) String() string {
	return fmt.Sprintf("%#.3g (%#.3g to %#.3g)", s.median(), slices.Min(s), slices.Max(s))
}

// timings is one command, run once in each round.
type timings struct {
	seconds sample
	peak    int64  // the greatest resident bytes
	output  []byte // of the last round
}

func (t *timings) add(round timing) {
	t.seconds, t.peak, t.output = append(t.seconds, round.took.Seconds()), max(t.peak, round.peak), round.output
}

func (t timings) median() time.Duration {
	return time.Duration(t.seconds.median() * float64(time.Second))
}

// turnAbout runs each command, which is a program and its arguments, once in each round.
func turnAbout(rounds int, commands ...[]string) ([]timings, error) {
	all := make([]timings, len(commands))
	for range rounds {
		for i, command := range commands {
			t, err := execute(0, command[0], command[1:]...)
			if err != nil {
				return nil, err
			}
			all[i].add(t)
		}
	}
	return all, nil
}
