package format_test

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/life/life"
	"github.com/life/life/format"
)

// fuzzReader feeds one reader, starting from the samples that match a glob.
// Whatever is read must not depend on how the bytes arrive, and must survive being written.
func fuzzReader(f *testing.F, prefix, glob string, seeds ...string) {
	names, err := filepath.Glob(filepath.Join("testdata", "*", glob))
	check(f, err)
	for _, name := range names {
		data, err := os.ReadFile(name)
		check(f, err)
		f.Add(bytes.TrimPrefix(data, []byte(prefix)))
	}
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	decoder := format.Decoder{Memory: life.NewBudget(4 << 20)}
	f.Fuzz(func(t *testing.T, data []byte) {
		text := prefix + string(data)
		p, err := decoder.Decode(strings.NewReader(text))
		trickled, trickledErr := decoder.Decode(iotest.OneByteReader(strings.NewReader(text)))
		drain(t, decoder, text)
		if (err == nil) != (trickledErr == nil) {
			t.Fatalf("at once: %v; a byte at a time: %v", err, trickledErr)
		}
		if err != nil {
			checkErrorKind(t, err)
			return
		}
		if !trickled.Universe.Equal(p.Universe) {
			t.Fatal("a byte at a time gives other cells")
		}
		for _, to := range []format.Format{format.RLE, format.Macrocell} {
			var written strings.Builder
			if err := (format.Encoder{MaxBytes: 1 << 16}).Encode(&written, p, to); errors.Is(err, life.ErrLimit) {
				continue
			}
			again, err := decoder.Decode(strings.NewReader(written.String()))
			if errors.Is(err, life.ErrMemory) {
				continue
			}
			check(t, err)
			checkSame(t, again.Universe, p.Universe)
		}
	})
}

// drain reads the first patterns of a stream, in the way that a user would after a doubt.
func drain(t *testing.T, d format.Decoder, text string) {
	d.From = []format.Format{"", "", "", format.Coords, format.Board, format.Cells, format.RLE}[len(text)%7]
	d.Alive = []string{"", "", "X", "", "0"}[len(text)%5]
	s, err := d.NewStream(strings.NewReader(text))
	for n := 0; err == nil && n < 20; n++ {
		_, err = s.Next()
	}
	if err != nil && !errors.Is(err, io.EOF) {
		checkErrorKind(t, err)
	}
}

func checkErrorKind(t *testing.T, err error) {
	t.Helper()
	known := errors.As(err, new(*format.SyntaxError)) || errors.Is(err, errors.ErrUnsupported) ||
		errors.Is(err, life.ErrLimit) || errors.Is(err, life.ErrOffGrid)
	if !known || strings.ContainsAny(err.Error(), "\r\n\x1b") {
		t.Fatalf("the error %q is of no known kind, or is not one plain line", err)
	}
}

func checkSame(t *testing.T, got, want *life.Universe) {
	t.Helper()
	if !got.Equal(want) || got.Rule() != want.Rule() || got.Generation().Cmp(want.Generation()) != 0 {
		t.Fatalf("got %v cells in %v under %v at generation %v; want other cells: %v in %v under %v at %v",
			got.Population(), got.Bounds(), got.Rule(), got.Generation(), want.Population(), want.Bounds(), want.Rule(), want.Generation())
	}
}

func FuzzRLE(f *testing.F) {
	fuzzReader(f, "", "*.rle", "#CXRLE Pos=-1,123456789012345678901 Gen=7\nx=1,y=1,rule=LifeSuper\n3pA100$70B64o!")
}

func FuzzRLEInProse(f *testing.F) {
	fuzzReader(f, "", "*after-end.rle", append(typedSeeds("rle"), "x=1,y=1\no!\nthen\n> #N two\n> x=2,y=1\n> 2o thanks")...)
}

func FuzzStates(f *testing.F) {
	fuzzReader(f, "", "generations.rle", "x=1,y=1,rule=23/3/99\n3pA2$qB!", "x=1,y=1,rule=Blink\nAB!\n"+blinkRule, "x=1,y=1,rule=LifeHistory\nAF!",
		"[M2]\n#R Blink\n#@"+strings.ReplaceAll(blinkRule, "\n", "\n#@")+"\n1 0 1 2 0\n2 1 0 0 1\n", "#MCell\n#RULE /2/30\n#L 2aA.B$")
}

func FuzzZip(f *testing.F) {
	fuzzReader(f, "", "*glider*", zipped(f, "a.rle", "x=1,y=1,rule=Blink\nB!", "Blink.rule", blinkRule), zipped(f, "README", "no", "b", "3o!"))
}

func FuzzPlaintext(f *testing.F) { fuzzReader(f, "!", "*.cells", "\n3.10O\n5k10h@\n* X\n") }

func FuzzLife105And106(f *testing.F) { fuzzReader(f, "#Life 1.05\n", "*.lif") }

func FuzzMacrocell(f *testing.F) {
	fuzzReader(f, "[M2]", "*.mc", "\n#G 5\n#R LifeHistory\n1 0 1 2 3\n2 1 0 0 1\n3 2 2 0 0\n.*$$**$\n4 3 4 0 0\n5 5 5 0 5\n6 6 0 0 6\n7 7 7 7 0\n8 0 8 8 8\n")
}

func FuzzMCell(f *testing.F) { fuzzReader(f, "#MCell", "*.mcl", "\n#GOLLY B2/S\n#L 2aA.B$\n") }

func FuzzApgcode(f *testing.F) { fuzzReader(f, "xp", "apgcode*", "2_1yzy31zzv") }

func FuzzBrackets(f *testing.F) {
	fuzzReader(f, "", "board*.txt", "int b[][] = {{true, /* on */ false}, // row\n{'1',0.0},};", "array([[1]], dtype=uint8)\nOutput: [[0]]")
}

func FuzzDelimited(f *testing.F) {
	fuzzReader(f, "", "*.csv", "sep=;\nTitle;;\n;0;1\n0;1,0;0\n1;\"0\";1\n", "   a  b\n0  1  0\n1  0  1\n", "010\n110", "id\tx\n7\t1\n")
}

func FuzzWrappings(f *testing.F) {
	fuzzReader(f, "", "*.gz", gzipped("3o!"), "\xff\xfe3\x00o\x00\r\x00", "\xef\xbb\xbfsee [code]3o$\r\u00a0o[/code]", "text\n```rle\n[M2]\n*$\n```")
}

// typedSeeds returns the texts that are read as any of the formats.
func typedSeeds(formats ...string) (seeds []string) {
	for _, description := range slices.Sorted(maps.Keys(typedReadings)) {
		if name, _, _ := strings.Cut(description, " "); slices.Contains(formats, name) {
			seeds = append(seeds, typedReadings[description]...)
		}
	}
	return seeds
}

// FuzzPicture also covers spreadsheets of marks, which share the reader, and size lines.
func FuzzPicture(f *testing.F) {
	fuzzReader(f, "", "*picture*", append(typedSeeds("cells", "csv"), ".#\n#.\n\nStep 2\n##\n..\n")...)
}

func FuzzCoords(f *testing.F) { fuzzReader(f, "", "*coordinates*", typedSeeds("coords")...) }

// FuzzOtherBoards covers rows in brackets, matrices, objects, lists of boards and flattened tables.
func FuzzOtherBoards(f *testing.F) {
	fuzzReader(f, "", "*.json", append(typedSeeds("board"), streams...)...)
}

func FuzzNPY(f *testing.F) {
	const magic = "\x93NUMPY"
	fuzzReader(f, magic, "*.npy", npyFile(">f2", "True", "2, 1, 2", "\x3c\x00\x00\x00\x80\x00\x3c\x00")[len(magic):], npyFile("|b1", "False", "1, 9", strings.Repeat("\x01", 9))[len(magic):])
}

func FuzzPBM(f *testing.F) { fuzzReader(f, "P", "*.pbm", "4 # raw\n9 2\n\xf0\x80\x0f\x00P4 1 1 \x80") }

func FuzzImage(f *testing.F) {
	fuzzReader(f, "", "*.png", slices.Sorted(maps.Values(images(f, [][]uint8{{0, 1, 0}, {0, 0, 1}})))...)
}
