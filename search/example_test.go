package search_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"

	"github.com/life/life"
	"github.com/life/life/identify"
	"github.com/life/life/search"
)

func ExamplePredecessor() {
	ctx := context.Background()
	block, _ := life.FromBoard([][]int{{1, 1}, {1, 1}})
	before, err := search.Predecessor(ctx, block, search.Past{Smallest: true}, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(before.Population(), "cells are enough")
	// Output: 3 cells are enough
}

func ExampleNoneError() {
	corner, _ := life.FromBoard([][]int{{1, 0}, {0, 0}})
	_, err := search.Predecessor(context.Background(), corner, search.Past{}, search.Options{})
	if none, ok := errors.AsType[*search.NoneError](err); ok {
		fmt.Println(none)
		fmt.Println("Garden of Eden:", none.GardenOfEden)
	}
	// Output:
	// no pattern on the grid P2,2 becomes it in 1 generation; nothing is proved beyond those bounds
	// Garden of Eden: false
}

func ExampleObjects() {
	ctx := context.Background()
	goal := search.Goal{Size: image.Pt(4, 4), Period: 4, Move: image.Pt(1, 1)}
	for ship, err := range search.Objects(ctx, goal, search.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		result, _ := identify.Identify(ctx, ship, identify.Options{})
		fmt.Println(result.Name)
	}
	fmt.Println("and no other")
	// Output:
	// glider
	// and no other
}

func ExampleGoal_Box() {
	fmt.Println(search.Goal{Picture: "OO??/O???/????"}.Box())
	// Output: (0,0)-(4,3) <nil>
}
