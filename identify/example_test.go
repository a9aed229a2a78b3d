package identify_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/life/life/format"
	"github.com/life/life/identify"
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
