package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// startup times a whole process on a small board.
func (b *bench) startup() ([]figure, error) {
	board := filepath.Join(b.dir, "board.json")
	if _, err := execute(0, b.life, "soup", "--size", "25x25", "--seed", "1", "-o", board); err != nil {
		return nil, err
	}
	t, err := turnAbout(51, []string{b.life, "run", board})
	if err != nil {
		return nil, err
	}
	return []figure{{"`life run` on a 25x25 board, median of 51", fmt.Sprintf("%.1f ms", 1000*t[0].seconds.median())}}, nil
}

// census counts soups in a unit of time that carries over between machines: bgolly's for the first race.
func (b *bench) census() ([]figure, error) {
	const soups, otherSoups = 30_000, 3000
	file, err := b.fill(races[0].side, races[0].rule)
	if err != nil {
		return nil, err
	}
	command := func(rule string, soups, threads int) []string {
		return []string{b.life, "census", "--root", "bench", "--rule", rule, "--soups", fmt.Sprint(soups), "--json", "--threads", fmt.Sprint(threads)}
	}
	t, err := turnAbout(b.rounds, races[0].bgollyCommand(file, "QuickLife"), command("B3/S23", soups, 1), command("B3/S23", soups, 2),
		command("B36/S23", otherSoups, 1), command("B3/S2-i34q", otherSoups, 1))
	if err != nil {
		return nil, err
	}
	unit, one, two := t[0], t[1], t[2]
	if !bytes.Equal(one.output, two.output) {
		return nil, errors.New("one thread and two give different results")
	}
	share := func(t timings) string {
		return fmt.Sprintf("1/%.1f of Life's rate", t.seconds.over(one.seconds).median()*soups/otherSoups)
	}
	return []figure{
		{"`C1` census, 1 core", fmt.Sprintf("%.0f soups a second; %.0f in bgolly's time for %s", soups/one.seconds.median(), soups*unit.seconds.over(one.seconds).median(), races[0].name)},
		{"The same, 2 cores", fmt.Sprint(one.seconds.over(two.seconds), " times that")},
		{"A census of HighLife, `B36/S23`", share(t[3])},
		{"A census of tlife, `B3/S2-i34q`", share(t[4])},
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
		t, err := turnAbout(b.rounds, runCommand(b.life, files[2*i], "2^11", 1), runCommand(b.life, files[2*i+1], "2^11", 1))
		if err != nil {
			return nil, err
		}
		figures = append(figures, figure{what, fmt.Sprintf("%.1f times the time, %.1f times the memory", t[1].seconds.over(t[0].seconds).median(), float64(t[1].peak)/float64(t[0].peak))})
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
	t, err := turnAbout(b.rounds, runCommand(b.life, file, "1e9", 1), runCommand(b.life, file, "1e9", 1, "--engine", "hashlife"))
	if err != nil {
		return nil, err
	}
	if auto, fixed := lifePopulation(t[0].output), lifePopulation(t[1].output); auto != fixed {
		return nil, fmt.Errorf("auto gives a population of %s, and hashlife %s", auto, fixed)
	}
	return []figure{{"2048x2048 fill to generation 10^9, 1 core", fmt.Sprintf("auto %s; hashlife %s", seconds(t[0].median()), seconds(t[1].median()))}}, nil
}

// torus runs a structured pattern on the plane, and on tori that it nearly fills.
func (b *bench) torus() (figures []figure, err error) {
	file, grids := filepath.Join(gollyPatterns, "HashLife/metapixel-galaxy.mc.gz"), []string{":T32768,32768", ":T34816,34816"}
	commands := [][]string{runCommand(b.life, file, "2^20", 1)}
	for _, grid := range grids {
		commands = append(commands, runCommand(b.life, file, "2^20", 1, "--rule", "B3/S23"+grid))
	}
	t, err := turnAbout(b.rounds, commands...)
	if err != nil {
		return nil, err
	}
	for i, grid := range grids {
		what := fmt.Sprintf("`%s` on `%s`, 2^20 generations", filepath.Base(file), grid)
		figures = append(figures, figure{what, fmt.Sprintf("%s; %v times its time on the plane", seconds(t[i+1].median()), t[i+1].seconds.over(t[0].seconds))})
	}
	return figures, nil
}
