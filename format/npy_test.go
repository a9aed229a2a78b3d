package format_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/check/testenv"
)

// numpy runs a script in a folder, with NumPy as np, and returns what it prints.
func numpy(t *testing.T, dir, script string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.NumPy(t), "-c", "import numpy as np\n"+script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

// npyFile returns a file of version 1 with any header.
func npyFile(descr, order, shape, values string) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", descr, order, shape)
	return fmt.Sprintf("\x93NUMPY\x01\x00%c\x00%s%s", len(header), header, values)
}

// boardOf returns the cells of a pattern's own rectangle.
func boardOf(p *format.Pattern) [][]uint8 {
	board := make([][]uint8, p.Rect.Dy())
	for y := range board {
		board[y] = make([]uint8, p.Rect.Dx())
	}
	for cell := range p.Universe.Cells(p.Rect) {
		board[cell.Y-p.Rect.Min.Y][cell.X-p.Rect.Min.X] = 1
	}
	return board
}

// formulaBoard is board k of an array that the script below also makes.
func formulaBoard(k int) [][]uint8 {
	board := make([][]uint8, 5)
	for y := range board {
		for x := range 70 {
			board[y] = append(board[y], uint8((x*x+3*y+5*k+x*y)%7/4))
		}
	}
	return board
}

const formulaScript = "k, y, x = np.indices((3, 5, 70)); a = (x*x + 3*y + 5*k + x*y) % 7 // 4\n"

func TestReadsWhatNumPyWrites(t *testing.T) {
	dir := t.TempDir()
	numpy(t, dir, formulaScript+`
for kind in 'b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8'.split():
  for end, name in ('<', 'little'), ('>', 'big'):
    for order in 'CF':
      for version in 1, 2, 3:
        for boards in a[0], a:
          values = np.array(boards, dtype=end + kind, order=order)
          if kind[0] == 'f' and version == 2:
            values[values == 0] = -0.0
          with open(f'{kind}-{name}-{order}-{version}-{values.ndim}.npy', 'wb') as f:
            np.lib.format.write_array(f, values, version=(version, 0))
`)
	files, err := os.ReadDir(dir)
	if check(t, err); len(files) != 12*2*2*3*2 {
		t.Fatalf("NumPy wrote %d files", len(files))
	}
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file.Name()))
		check(t, err)
		want := 3
		if strings.HasSuffix(file.Name(), "-2.npy") {
			want = 1
		}
		patterns := readAll(t, format.Decoder{}, string(data))
		bare, err := format.Decoder{}.NewStream(bytes.NewReader(data))
		check(t, err)
		if boards, rows, columns, _ := bare.Shape(); len(patterns) != want || boards != want || rows != 5 || columns != 70 {
			t.Fatalf("%s: %d patterns, and the shape (%d, %d, %d)", file.Name(), len(patterns), boards, rows, columns)
		}
		for k, p := range patterns {
			board, err := bare.NextBoard()
			if check(t, err); !reflect.DeepEqual(board, formulaBoard(k)) || !reflect.DeepEqual(boardOf(p), board) {
				t.Fatalf("%s: board %d has other cells", file.Name(), k)
			}
		}
		if _, err := bare.NextBoard(); !errors.Is(err, io.EOF) {
			t.Fatalf("%s: after the last board: %v", file.Name(), err)
		}
	}
}

func TestNumPyReadsWhatIsWritten(t *testing.T) {
	dir := t.TempDir()
	save := func(name string, e format.Encoder, count int, add func(w *format.StreamWriter, k int) error) {
		var out bytes.Buffer
		w := e.NewStream(&out, format.NPY, count)
		for k := range 3 {
			check(t, add(w, k))
		}
		check(t, w.Close())
		check(t, os.WriteFile(filepath.Join(dir, name), out.Bytes(), 0o600))
	}
	board := func(k int) *format.Pattern { return read(t, fmt.Sprint(formulaBoard(k))) }
	moving := func(w *format.StreamWriter, k int) error {
		return w.Write(read(t, fmt.Sprintf("#CXRLE Pos=%d,%d\n2o!", -k, k)))
	}
	for _, count := range []int{0, 3} {
		save(fmt.Sprint("bare", count), format.Encoder{}, count, func(w *format.StreamWriter, k int) error { return w.WriteBoard(formulaBoard(k)) })
		save(fmt.Sprint("boards", count), format.Encoder{}, count, func(w *format.StreamWriter, k int) error { return w.Write(board(k)) })
		save(fmt.Sprint("plane", count), format.Encoder{}, count, moving)
	}
	save("window", format.Encoder{Window: image.Rect(-1, 1, 2, 2)}, 3, moving)
	check(t, os.WriteFile(filepath.Join(dir, "one"), []byte(write(t, board(1), format.NPY)), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "none"), []byte(write(t, read(t, "b!"), format.NPY)), 0o600))

	got := numpy(t, dir, formulaScript+`
print([np.array_equal(np.load(f), a) for f in ('bare0', 'bare3', 'boards0', 'boards3')], np.array_equal(np.load('one'), a[1]))
for f in 'plane0', 'plane3', 'window', 'none':
  print(np.load(f).shape, np.argwhere(np.load(f)).tolist())
`)
	const plane = "(3, 3, 4) [[0, 0, 2], [0, 0, 3], [1, 1, 1], [1, 1, 2], [2, 2, 0], [2, 2, 1]]\n"
	if want := "[True, True, True, True] True\n" + plane + plane + "(3, 1, 3) [[1, 0, 0], [1, 0, 1]]\n(0, 0) []\n"; got != want {
		t.Errorf("NumPy prints\n%s\nnot\n%s", got, want)
	}
}

// BenchmarkBareBoards copies an array of 25x25 boards, and reports the time for each.
func BenchmarkBareBoards(b *testing.B) {
	const boards = 10_000
	for descr, cell := range map[string]string{"|u1": "\x01", "<i8": "\x01\x00\x00\x00\x00\x00\x00\x00"} {
		file := npyFile(descr, "False", fmt.Sprint(boards, ", 25, 25"), strings.Repeat(cell, boards*25*25))
		b.Run(descr[1:], func(b *testing.B) {
			for b.Loop() {
				in, err := format.Decoder{Memory: life.NewBudget(1 << 20)}.NewStream(strings.NewReader(file))
				check(b, err)
				out := format.Encoder{}.NewStream(io.Discard, format.NPY, boards)
				for board, err := in.NextBoard(); err == nil; board, err = in.NextBoard() {
					_ = out.WriteBoard(board) // Close counts the boards
				}
				check(b, out.Close())
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*boards), "ns/board")
		})
	}
}
