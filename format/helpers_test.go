package format_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"image"
	"io"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/cells"
	"github.com/life/life/rule"
)

var writable = []format.Format{format.Board, format.CSV, format.RLE, format.Cells, format.Life105, format.Life106, format.Coords, format.NPY, format.PBM, format.Macrocell}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, text string) *format.Pattern {
	t.Helper()
	p, err := format.Read(strings.NewReader(text))
	if err != nil {
		t.Fatalf("reading %.300q: %v", text, err)
	}
	return p
}

func write(t testing.TB, p *format.Pattern, f format.Format) string {
	t.Helper()
	var text strings.Builder
	check(t, format.Write(&text, p, f))
	return text.String()
}

func parseRule(t testing.TB, s string) rule.Rule {
	t.Helper()
	r, err := rule.Parse(s)
	check(t, err)
	return r
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

func points(u *life.Universe) []image.Point { return slices.Collect(u.Cells(cells.Everywhere)) }

// drawing returns the box of the live cells as rows such as ".O/O.".
func drawing(u *life.Universe) string {
	box, _ := u.Bounds().Rect()
	rows := make([]string, box.Dy())
	for y := range rows {
		row := bytes.Repeat([]byte("."), box.Dx())
		for p := range u.Cells(image.Rect(box.Min.X, box.Min.Y+y, box.Max.X, box.Min.Y+y+1)) {
			row[p.X-box.Min.X] = 'O'
		}
		rows[y] = string(row)
	}
	return strings.Join(rows, "/")
}

// atOrigin returns the same cells on the plane, with their box at (0, 0).
func atOrigin(t testing.TB, u *life.Universe) *life.Universe {
	t.Helper()
	moved, box := life.New(onPlane(u.Rule())), u.Bounds()
	check(t, moved.Paste(u))
	check(t, moved.ShiftBig(new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y)))
	return moved
}

// scatter brings to life a share of the cells of a box.
func scatter(t testing.TB, u *life.Universe, random *rand.Rand, box image.Rectangle, density float64) {
	t.Helper()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if random.Float64() < density {
				check(t, u.Set(x, y, true))
			}
		}
	}
}

// readAll returns every pattern of a stream.
func readAll(t testing.TB, d format.Decoder, text string) (patterns []*format.Pattern) {
	t.Helper()
	s, err := d.NewStream(strings.NewReader(text))
	for err == nil {
		var p *format.Pattern
		if p, err = s.Next(); err == nil {
			patterns = append(patterns, p)
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatalf("reading %.300q, after %d patterns: %v", text, len(patterns), err)
	}
	return patterns
}
