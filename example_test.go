package life_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math/big"
	"strings"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/rule"
)

func ExampleNext() {
	for _, board := range [][][]int{
		{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {0, 0, 0}},
		{{1, 1}, {1, 0}},
		{{1, 1}, {1, 2}},
	} {
		err := life.Next(board)
		fmt.Println(board, err)
	}
	// Output:
	// [[0 0 0] [1 0 1] [0 1 1] [0 1 0]] <nil>
	// [[1 1] [1 1]] <nil>
	// [[1 1] [1 2]] board[1][1] is 2, but a cell must be 0 or 1
}

func ExampleNextSet() {
	blinker := map[image.Point]struct{}{{-1, 0}: {}, {0, 0}: {}, {1, 0}: {}}
	fmt.Println(life.NextSet(blinker))
	// Output: map[(0,-1):{} (0,0):{} (0,1):{}]
}

func ExampleUniverse() {
	var u life.Universe
	for _, p := range []image.Point{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		if err := u.Set(p.X, p.Y, true); err != nil {
			log.Fatal(err)
		}
	}
	if err := u.Advance(context.Background(), 400); err != nil {
		log.Fatal(err)
	}
	window, _ := u.Bounds().Rect()
	for p := range u.Cells(window) {
		fmt.Print(p)
	}
	// Output: (101,100)(102,101)(100,102)(101,102)(102,102)
}

func ExampleUniverse_AdvanceBig() {
	rPentomino, err := format.Read(strings.NewReader("b2o$2o$bo!"))
	if err != nil {
		log.Fatal(err)
	}
	u := rPentomino.Universe
	googol := new(big.Int).Exp(big.NewInt(10), big.NewInt(100), nil)
	if err := u.AdvanceBig(context.Background(), googol); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Population())
	// Output: 116
}

func ExampleNew() {
	torus, err := rule.Parse("HighLife:T30,20")
	if err != nil {
		log.Fatal(err)
	}
	u := life.New(torus)
	u.Settings = life.Settings{Threads: 1, Memory: life.NewBudget(64 << 20)}
	fmt.Println(u.Rule())
	fmt.Println(u.Set(15, 0, true))
	// Output:
	// B36/S23:T30,20
	// the live cell (15, 0) is off the grid T30,20
}
