package census_test

import (
	"context"
	"fmt"
	"log"

	"github.com/life/life"
	"github.com/life/life/census"
)

func ExampleRun() {
	r, err := census.Run(context.Background(), census.Search{Root: "someroot"}, census.Range{End: 2000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Total(), "objects")
	for _, o := range r.Objects()[:3] {
		fmt.Println(o.Count, o.Apgcode, o.Name)
	}
	// Output:
	// 43950 objects
	// 13504 xs4_33 block
	// 12472 xp2_7 blinker
	// 7431 xs6_696 beehive
}

func ExampleResult_Merge() {
	var sum census.Result
	for _, soups := range []census.Range{{Start: 60, End: 100}, {Start: 0, End: 60}} {
		part, err := census.Run(context.Background(), census.Search{Root: "someroot"}, soups)
		if err == nil {
			err = sum.Merge(part)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(sum.Total(), "objects in soups", sum.Ranges())
	// Output: 1895 objects in soups [0-99]
}

func ExampleSoup() {
	u, err := census.Soup("someroot0", "D8_1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Population(), "cells")
	// Output: 501 cells
}

func ExampleRunner_RunGiven() {
	runner, err := census.NewRunner(census.Search{Root: "rows", Symmetry: census.Given})
	if err != nil {
		log.Fatal(err)
	}
	rows := func(yield func(int64, *life.Universe) bool) {
		row := new(life.Universe)
		for x := range 10 {
			if row.Set(x, 0, true) != nil || !yield(int64(x+1), row) {
				return
			}
		}
	}
	r, err := runner.RunGiven(context.Background(), rows, census.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range r.Objects() {
		if o.Name == "pentadecathlon" {
			row, _ := r.Soup(o.Samples[0])
			fmt.Println("a row of", row.Population(), "cells becomes a", o.Name)
		}
	}
	// Output: a row of 10 cells becomes a pentadecathlon
}
