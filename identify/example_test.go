package identify_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"strings"

	"github.com/life/life/format"
	"github.com/life/life/identify"
	"github.com/life/life/patterns"
)

func ExampleIdentify() {
	for _, rle := range []string{"bo$2bo$3o!", "b2o$2o$bo!"} {
		p, err := format.Read(strings.NewReader(rle))
		if err != nil {
			log.Fatal(err)
		}
		r, err := identify.Identify(context.Background(), p.Universe, identify.Options{})
		if err != nil {
			log.Fatal(err)
		}
		if r.Kind.Recurs() {
			fmt.Println(r.Kind, r.Name, r.Apgcode, r.Speed)
		} else {
			fmt.Println(r.Kind, "after", r.Lifespan, "generations, leaving", r.Objects[0].Count, "of", r.Objects[0].Name)
		}
	}
	// Output:
	// spaceship glider xq4_153 c/4 diagonal
	// settles after 1103 generations, leaving 8 of block
}

func ExampleObjects() {
	u, err := patterns.New("r-pentomino")
	if err == nil {
		err = u.Advance(context.Background(), 1103)
	}
	if err != nil {
		log.Fatal(err)
	}
	parts, err := identify.Objects(context.Background(), u, identify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	top := parts[0]
	fmt.Println(len(parts), "objects")
	fmt.Println(top.Name, "at", top.Bounds.X, top.Bounds.Y, "moves by", top.Displacement, "and has", top.Universe().Population(), "cells")
	// Output:
	// 25 objects
	// glider at 238 -258 moves by (1,-1) and has 5 cells
}

func ExamplePeriod() {
	u, err := patterns.New("weekender")
	if err != nil {
		log.Fatal(err)
	}
	cycle, err := identify.Period(context.Background(), u, big.NewInt(7e12))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cycle.Kind, cycle.Period, cycle.Speed)
	// Output: spaceship 7 2c/7 orthogonal
}

func ExampleResult_Rules() {
	u, err := patterns.New("block")
	if err != nil {
		log.Fatal(err)
	}
	r, err := identify.Identify(context.Background(), u, identify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	least, greatest, _ := r.Rules()
	fmt.Println(r.Symmetry, least, greatest)
	// Output: D8_4 B/S3a B1e2-a345678/S012345678
}
