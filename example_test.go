package life_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/patterns"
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

func ExampleFromBoard() {
	u, err := life.FromBoard([][]int{{0, 0, 0}, {1, 1, 1}, {0, 0, 0}})
	if err != nil {
		log.Fatal(err)
	}
	if err := u.Advance(context.Background(), 1001); err != nil {
		log.Fatal(err)
	}
	window, _ := u.Extent().Rect()
	fmt.Println(life.Board[int](u, window))
	// Output: [[0 1 0] [0 1 0] [0 1 0]] <nil>
}

func ExampleUniverse_SetCells() {
	var u life.Universe
	if err := u.SetCells(slices.Values([]image.Point{{11, 0}, {12, 1}, {10, 2}, {11, 2}, {12, 2}}), true); err != nil {
		log.Fatal(err)
	}
	fmt.Println(&u)
	// Output:
	// B3/S23, generation 0, population 5, 3x3 from (10, 0)
	// .O.
	// ..O
	// OOO
}

// builtIn returns a built-in pattern, so many generations on.
func builtIn(name string, generations int64) *life.Universe {
	u, err := patterns.New(name)
	if err == nil {
		err = u.Advance(context.Background(), generations)
	}
	if err != nil {
		log.Fatal(err)
	}
	return u
}

func ExampleUniverse_Crop() {
	gun := builtIn("gosper-gun", 3e17)
	stream, window := gun.Clone(), life.BoxOf(image.Rect(0, 0, 36, 9))
	gun.Crop(window)
	stream.Clear(window)
	fmt.Println(gun.Population(), stream.Population())
	// Output: 36 50000000000000000
}

func ExampleUniverse_Orient() {
	u := builtIn("glider", 0)
	if err := u.Orient(life.FlipX); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u)
	// Output:
	// B3/S23, generation 0, population 5, 3x3 from (-2, 0)
	// .O.
	// O..
	// OOO
}

func ExampleUniverse_Subtract() {
	before, after := builtIn("glider", 0), builtIn("glider", 1)
	born, survived, changed := after.Clone(), after.Clone(), after.Clone()
	born.Subtract(before)
	survived.Intersect(before)
	if err := changed.Xor(before); err != nil {
		log.Fatal(err)
	}
	fmt.Println(born.Population(), survived.Population(), changed.Population())
	// Output: 2 3 4
}

func ExampleUniverse_Find() {
	ash := builtIn("r-pentomino", 1103)
	gliders, err := ash.Find(context.Background(), builtIn("glider", 0), life.FindOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for glider := range gliders.All() {
		ash.Clear(glider.Bounds)
	}
	fmt.Println(gliders.Count(), "gliders, and", ash.Population(), "other cells")
	// Output: 6 gliders, and 86 other cells
}
