package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// startup times a whole process on a small board.
func (b *bench) startup() ([]figure, error) {
	board := filepath.Join(b.dir, "board.json")
	if _, err := execute(0, b.life, "soup", "--size", "25x25", "--seed", "1", "-o", board); err != nil {
		return nil, err
	}
	times := make([]time.Duration, 51)
	for i := range times {
		t, err := execute(0, b.life, "run", board)
		if err != nil {
			return nil, err
		}
		times[i] = t.took
	}
	slices.Sort(times)
	return []figure{{"`life run` on a 25x25 board, median of 51", fmt.Sprintf("%.1f ms", 1000*times[len(times)/2].Seconds())}}, nil
}

// census counts soups in a unit of time that carries over between machines: bgolly's for the first race.
func (b *bench) census() ([]figure, error) {
	const soups = 50_000
	file, err := b.fill(races[0].side, races[0].rule)
	if err != nil {
		return nil, err
	}
	args := func(threads int) []string {
		return []string{"census", "--root", "bench", "--soups", fmt.Sprint(soups), "--json", "--threads", fmt.Sprint(threads)}
	}
	var unit, one, two timing
	for range b.rounds {
		t, err := execute(0, "bgolly", bgollyArgs(file, "QuickLife", races[0].log2)...)
		if err != nil {
			return nil, err
		}
		both, err := b.bestOf(1, args(1), args(2))
		if err != nil {
			return nil, err
		}
		if !bytes.Equal(both[0].output, both[1].output) {
			return nil, errors.New("one thread and two give different results")
		}
		unit.keepBest(t)
		one.keepBest(both[0])
		two.keepBest(both[1])
	}
	rate := soups / one.took.Seconds()
	return []figure{
		{"`C1` census, 1 core", fmt.Sprintf("%.0f soups a second; %.0f in bgolly's time for %s", rate, rate*unit.took.Seconds(), races[0].name)},
		{"The same, 2 cores", fmt.Sprintf("%.2f times that", one.took.Seconds()/two.took.Seconds())},
	}, nil
}

// scaling compares jobs with ones ten times the size.
func (b *bench) scaling() ([]figure, error) {
	var files [4]string
	for i, side := range []int{2048, 6476} {
		var err error
		if files[i], err = b.fill(side, "B3/S23"); err != nil {
			return nil, err
		}
	}
	for i, count := range []int{2000, 20_000} {
		files[2+i] = filepath.Join(b.dir, fmt.Sprint("gliders", count))
		if err := os.WriteFile(files[2+i], scatteredGliders(count), 0o644); err != nil {
			return nil, err
		}
	}
	var figures []figure
	for i, what := range []string{"Ten times the area of fill-2048", "20,000 gliders against 2,000, 2^11 generations"} {
		t, err := b.bestOf(b.rounds, runArgs(files[2*i], "2^11", 1), runArgs(files[2*i+1], "2^11", 1))
		if err != nil {
			return nil, err
		}
		figures = append(figures, figure{what, fmt.Sprintf("%.1f times the time, %.1f times the memory", t[1].took.Seconds()/t[0].took.Seconds(), float64(t[1].peak)/float64(t[0].peak))})
	}
	return figures, nil
}

// scatteredGliders returns a Life 1.06 file of gliders that fly side by side, about 200 cells apart and in no pattern.
func scatteredGliders(count int) []byte {
	text, random := []byte("#Life 1.06\n"), rand.New(rand.NewPCG(1, 1))
	for i := range count {
		x, y := i%100*200+random.IntN(180), i/100*200+random.IntN(180)
		for _, cell := range [][2]int{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
			text = fmt.Appendln(text, x+cell[0], y+cell[1])
		}
	}
	return text
}

// settle runs a fill far beyond its chaos, which suits neither engine alone.
func (b *bench) settle() ([]figure, error) {
	file, err := b.fill(2048, "B3/S23")
	if err != nil {
		return nil, err
	}
	t, err := b.bestOf(b.rounds, runArgs(file, "1e9", 1), runArgs(file, "1e9", 1, "--engine", "hashlife"))
	if err != nil {
		return nil, err
	}
	if auto, fixed := lifePopulation(t[0].output), lifePopulation(t[1].output); auto != fixed {
		return nil, fmt.Errorf("auto gives a population of %s, and hashlife %s", auto, fixed)
	}
	tiles := "stopped after " + seconds(t[1].took)
	if fixed, err := execute(t[1].took, b.life, runArgs(file, "1e9", 1, "--engine", "tiles")...); err == nil {
		tiles = seconds(fixed.took)
	} else if !errors.Is(err, errTooSlow) {
		return nil, err
	}
	return []figure{{"2048x2048 fill to generation 10^9, 1 core", fmt.Sprintf("auto %s; hashlife %s; tiles %s", seconds(t[0].took), seconds(t[1].took), tiles)}}, nil
}
