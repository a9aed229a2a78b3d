package format_test

import (
	"errors"
	"fmt"
	"image"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
)

func TestWrittenText(t *testing.T) {
	p := read(t, "#CXRLE Pos=-1,2 Gen=4\n#N Glider\n#C small\nx = 0, y = 0, rule = HighLife\nbo$2bo$3o!")
	empty := &format.Pattern{Universe: new(life.Universe)}
	for f, want := range map[format.Format][2]string{
		format.Board:   {"[[0,1,0],[0,0,1],[1,1,1]]\n", "[]\n"},
		format.CSV:     {"0,1,0\n0,0,1\n1,1,1\n", "0\n"},
		format.RLE:     {"#CXRLE Pos=-1,2 Gen=4\n#N Glider\n#C small\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n", "x = 0, y = 0, rule = B3/S23\n!\n"},
		format.Cells:   {"!Name: Glider\n!small\n.O.\n..O\nOOO\n", "!\n"},
		format.Life105: {"#Life 1.05\n#D Name: Glider\n#D small\n#R B36/S23\n#P -1 2\n.*\n..*\n***\n", "#Life 1.05\n#N\n"},
		format.Life106: {"#Life 1.06\n#D Name: Glider\n#D small\n#R B36/S23\n0 2\n1 3\n-1 4\n0 4\n1 4\n", "#Life 1.06\n"},
		format.Coords:  {"x,y\n0,2\n1,3\n-1,4\n0,4\n1,4\n", "x,y\n"},
		format.PBM:     {"P1\n3 3\n010\n001\n111\n", "P1\n1 1\n0\n"},
		format.Macrocell: {
			"[M2] (life)\n#R B36/S23\n#G 4\n#N Glider\n#C small\n$$$.......*$\n4 0 1 0 0\n5 0 2 0 0\n$*$.*$**$\n4 4 0 0 0\n5 5 0 0 0\n6 0 0 3 6\n",
			"[M2] (life)\n#R B3/S23\n",
		},
	} {
		if got := [2]string{write(t, p, f), write(t, empty, f)}; got != want {
			t.Errorf("%s:\n got %q\nwant %q", f, got, want)
		}
		if again := read(t, want[1]); again.Universe.Population().Sign() != 0 {
			t.Errorf("%s: the empty pattern came back with cells", f)
		}
	}
}

func TestPlaintextKeepsDeadRows(t *testing.T) {
	for text, want := range map[string]string{"[[0,0,0],[0,1,0],[0,0,0]]": "...\n.O.\n...\n", "[[0,0]]": "..\n", "#r Life:T100000,100000\n2o!": "OO\n"} {
		if got := write(t, read(t, text), format.Cells); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestNoPosition(t *testing.T) {
	var text strings.Builder
	check(t, format.Encoder{NoPosition: true}.Encode(&text, read(t, "5$2b3o!"), format.RLE))
	if want := "x = 3, y = 1, rule = B3/S23\n3o!\n"; text.String() != want {
		t.Errorf("got %q, want %q", &text, want)
	}
}

// randomPattern has clumps of every density, with gaps and edges at any offset from a word's.
func randomPattern(t testing.TB, random *rand.Rand) *format.Pattern {
	u := life.New(parseRule(t, []string{"Life", "B36/S23:T401,400", "B2-a/S12:P0,401", "B0/S6H"}[random.IntN(4)]))
	for range 1 + random.IntN(4) {
		corner := image.Pt(random.IntN(250)-200, random.IntN(300)-200)
		size := image.Pt(1+random.IntN(150), 1+random.IntN(12))
		scatter(t, u, random, image.Rectangle{corner, corner.Add(size)}, []float64{0.03, 0.37, 0.9, 1}[random.IntN(4)])
	}
	check(t, u.SetGeneration(big.NewInt(random.Int64N(3))))
	return &format.Pattern{Universe: u, Name: "Zoë's", Author: "A. N.", Comments: []string{"Name: not it", "", "  x = 3", "#P 1 1"}}
}

func TestRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		p := randomPattern(t, random)
		u := p.Universe
		width, _ := u.Rule().Grid().Size()
		for _, f := range writable {
			again := read(t, write(t, p, f))
			v := again.Universe
			isBoard := f == format.Board || f == format.CSV || f == format.NPY || f == format.PBM
			placed := !isBoard && f != format.Cells
			switch {
			case again.Format != f || !atOrigin(t, v).Equal(atOrigin(t, u)):
				t.Fatalf("%s came back as %s with the cells\n%s\nnot\n%s", f, again.Format, drawing(v), drawing(u))
			case (placed || isBoard && width > 0) && !v.Equal(u):
				t.Fatalf("%s moved the cells from %v to %v", f, u.Bounds(), v.Bounds())
			case f == format.Coords:
			case placed && v.Rule() != u.Rule():
				t.Fatalf("%s changed the rule from %v to %v", f, u.Rule(), v.Rule())
			case !isBoard && (again.Name != p.Name || again.Author != p.Author || !slices.Equal(again.Comments, p.Comments)):
				t.Fatalf("%s changed the words to %q, %q, %q", f, again.Name, again.Author, again.Comments)
			case f == format.RLE || f == format.Macrocell:
				checkSame(t, v, u)
			}
		}
	}
}

// plainRLE writes a body from a drawing, an item at a time.
func plainRLE(u *life.Universe) string {
	rows := strings.Split(drawing(u), "/")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], ".")
	}
	tags := strings.NewReplacer(".", "b", "O", "o").Replace(strings.Join(rows, "$")) + "!"
	lines := []string{""}
	for tags != "" {
		item, rest := tags[:1], strings.TrimLeft(tags, tags[:1])
		if n := len(tags) - len(rest); n > 1 {
			item = fmt.Sprint(n, item)
		}
		if len(lines[len(lines)-1]+item) > 70 {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += item
		tags = rest
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestRLEAgreesWithAPlainWriter(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		p := randomPattern(t, random)
		if got, want := write(t, p, format.RLE), plainRLE(p.Universe); !strings.HasSuffix(got, "\n"+want) {
			t.Fatalf("got\n%s\nwant the body\n%s", got, want)
		}
	}
}

func TestWordsCannotBecomeCells(t *testing.T) {
	p := read(t, "3o!")
	p.Name, p.Comments = "a\nOOOO", []string{"b\r#R 1/1\r\n0 0", strings.Repeat("é", 9000) + "OO"}
	for _, f := range writable {
		again := read(t, write(t, p, f))
		if drawing(again.Universe) != "OOO" || !strings.HasPrefix(again.Universe.Rule().String(), "B3/S23") {
			t.Errorf("%s gives %s", f, describe(again))
		}
	}
}

func TestMaxBytesIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 10 {
		p := randomPattern(t, random)
		for _, f := range writable[:len(writable)-1] {
			size := int64(len(write(t, p, f)))
			check(t, format.Encoder{MaxBytes: size}.Check(p, f))
			var text strings.Builder
			if err := (format.Encoder{MaxBytes: size - 1}).Encode(&text, p, f); !errors.Is(err, life.ErrLimit) || text.Len() > 0 {
				t.Fatalf("%s: one byte short of %d gives %v, with %d bytes written", f, size, err, text.Len())
			}
		}
	}
}

func TestAstronomicalPatterns(t *testing.T) {
	for _, levels := range []int{40, 61, 4096} {
		p := read(t, deepMacrocell(levels))
		check(t, p.Universe.Shift(3, -5))
		if want := new(big.Int).Lsh(big.NewInt(1), uint(levels)); p.Universe.Population().Cmp(want) != 0 {
			t.Fatalf("the population is not 2^%d", levels)
		}
		for _, f := range writable[:len(writable)-1] {
			if err := (format.Encoder{}).Check(p, f); !errors.Is(err, life.ErrLimit) {
				t.Errorf("2^%d cells as %s: %v", levels, f, err)
			}
		}
		text := write(t, p, format.Macrocell)
		if lines := strings.Count(text, "\n"); lines > 10*levels {
			t.Errorf("%d levels take %d lines", levels, lines)
		}
		checkSame(t, read(t, text).Universe, p.Universe)
	}
}

func TestFarPatterns(t *testing.T) {
	limit := new(big.Int).Lsh(big.NewInt(1), 4096)
	for _, text := range []string{
		"#CXRLE Pos=250000000000000000,250000000000000000 Gen=1000000000000000000\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
		fmt.Sprintf("#CXRLE Pos=%v,-%[1]v Gen=%[1]v\nx = 1, y = 1, rule = B3/S23\no!\n", limit),
		"x = 1000000000000000002, y = 1000000000000000001, rule = B3/S23\no1000000000000000000bo1000000000000000000$o!\n",
	} {
		if got := write(t, read(t, write(t, read(t, text), format.Macrocell)), format.RLE); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
}

// A checkpoint must be readable under the budget of the run that saved it.
func TestMacrocellOfChaosIsLean(t *testing.T) {
	const side = 1024
	p := randomFill(t, side, side)
	budget := life.NewBudget(side * side / 8 * 9 / 4)
	p.Universe.Settings.Memory = budget
	again, err := format.Decoder{Memory: budget}.Decode(strings.NewReader(write(t, p, format.Macrocell)))
	check(t, err)
	checkSame(t, again.Universe, p.Universe)
}

type fullDisk struct{ writes int }

var errFull = errors.New("the disk is full")

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errFull
}

func TestWriterFailureIsPassedOn(t *testing.T) {
	p := randomFill(t, 512, 512)
	for _, f := range writable {
		var disk fullDisk
		if err := format.Write(&disk, p, f); !errors.Is(err, errFull) || disk.writes != 1 {
			t.Errorf("%s: %v after %d writes", f, err, disk.writes)
		}
	}
	if err := format.Write(new(fullDisk), p, format.MCell); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("MCell: %v", err)
	}
}
