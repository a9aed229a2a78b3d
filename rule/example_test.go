package rule_test

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/life/life/rule"
)

func ExampleParse() {
	r, _ := rule.Parse("Day & Night:t64")
	fmt.Println(r)
	fmt.Println(r.Grid().Size())

	_, err := rule.Parse("B45/S34L")
	fmt.Println(errors.Is(err, errors.ErrUnsupported), err)
	// Output:
	// B3678/S34678:T64,64
	// 64 64
	// true unsupported rule "B45/S34L": it is for a triangular grid
}

func ExampleRule_UnmarshalText() {
	var settings struct{ Rule rule.Rule }
	fmt.Println(json.Unmarshal([]byte(`{"Rule": "HighLife:T64"}`), &settings))
	fmt.Println(json.Unmarshal([]byte(`{"Rule": "B9/S"}`), &settings))
	saved, _ := json.Marshal(settings)
	fmt.Println(string(saved))
	// Output:
	// <nil>
	// invalid rule "B9/S": a cell has 8 neighbours, so 9 cannot be alive
	// {"Rule":"B36/S23:T64,64"}
}

func ExampleRule_Next() {
	var life rule.Rule
	fmt.Println(life.Next(0b111_000_000), life.Next(0b111_010_100))
	// Output: true false
}

func ExampleGrid_Wrap() {
	bottle, _ := rule.ParseGrid("K10*,6")
	fmt.Println(bottle.Wrap(2, -1))
	// Output: 7 5 true
}

func ExampleLoader() {
	// Under this table a lone cell blinks between two states.
	const table = "@RULE Blink\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n2,0,0,1\n"
	l := rule.Loader{Files: map[string]string{"Blink.rule": table}, Marks: true}
	blink, _ := l.Parse("Blink:T10,10")
	history, _ := l.Parse("LifeHistory")
	fmt.Println(blink, blink.States())
	fmt.Println(history, history.States(), history.Base())
	// Output:
	// Blink:T10,10 3
	// LifeHistory 7 B3/S23
}
