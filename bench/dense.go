package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/life/life"
	"github.com/life/life/format"
)

//go:embed testdata/yardstick.c
var yardstickSource []byte

// dense counts cell updates a second inside Advance, turn about with the yardstick.
func (b *bench) dense() ([]figure, error) {
	source, yardstick := filepath.Join(b.dir, "yardstick.c"), filepath.Join(b.dir, "yardstick.exe")
	if err := os.WriteFile(source, yardstickSource, 0o644); err != nil {
		return nil, err
	}
	if _, err := execute(0, "gcc", "-O3", "-march=native", "-o", yardstick, source); err != nil {
		return nil, err
	}
	var base sample
	cases := []struct {
		side, generations, threads, repeats int
		rates                               sample
	}{{2048, 4096, 1, 5, nil}, {16384, 512, 1, 1, nil}, {16384, 512, 2, 1, nil}}
	for range b.rounds {
		t, err := execute(0, yardstick)
		if err != nil {
			return nil, err
		}
		rate, err := strconv.ParseFloat(strings.TrimSpace(string(t.output)), 64)
		if err != nil {
			return nil, err
		}
		base = append(base, rate)
		for i, c := range cases {
			for range c.repeats {
				if rate, err = b.torusRate("B3/S23", c.side, c.generations, c.threads); err != nil {
					return nil, err
				}
				cases[i].rates = append(cases[i].rates, rate)
			}
		}
	}
	yard, small, large, both := base.median(), cases[0].rates.median(), cases[1].rates.median(), cases[2].rates.median()
	return []figure{
		{"Yardstick", fmt.Sprintf("%.3g cells a second", yard)},
		{"Dense 2048x2048 torus, 1 core", fmt.Sprintf("%.3g; %.2f of the yardstick", small, small/yard)},
		{"Dense 16384x16384 torus, 1 core", fmt.Sprintf("%.3g; %.2f of the small torus, %.2f of the yardstick", large, large/small, large/yard)},
		{"The same, 2 cores", fmt.Sprintf("%.3g; %.2f times one", both, both/large)},
	}, nil
}

func (b *bench) torusRate(rule string, side, generations, threads int) (float64, error) {
	name, err := b.fill(side, fmt.Sprintf("%s:T%d,%[2]d", rule, side))
	if err != nil {
		return 0, err
	}
	file, err := os.Open(name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	p, err := format.Read(file)
	if err != nil {
		return 0, err
	}
	u := p.Universe
	defer u.Release()
	u.Settings = life.Settings{Engine: life.Dense, Threads: threads}
	start := time.Now()
	err = u.Advance(context.Background(), int64(generations))
	return float64(side) * float64(side) * float64(generations) / time.Since(start).Seconds(), err
}
