package patterns_test

import (
	"context"
	"fmt"
	"log"

	"github.com/life/life/patterns"
)

func ExampleNew() {
	u, err := patterns.New("R-pentomino")
	if err != nil {
		log.Fatal(err)
	}
	if err := u.Advance(context.Background(), 1103); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Population())
	// Output: 116
}

func ExampleLookup() {
	entry, _ := patterns.Lookup("Long Barge")
	fmt.Printf("%s (%s): %s\n", entry.Name, entry.Summary, entry.RLE)
	// Output: long-barge (still life): bo$obo$bobo$2bobo$3bo!
}

func ExampleAll() {
	for _, entry := range patterns.All()[:2] {
		fmt.Println(entry.Name, entry.RLE)
	}
	// Output:
	// block 2o$2o!
	// beehive b2o$o2bo$b2o!
}
