package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/app/command"
)

// BenchmarkBatch takes 100,000 boards of 25x25 one generation on, from one .npy file to
// another. The measure is as many calls of life.Next, on the same boards in memory.
func BenchmarkBatch(b *testing.B) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	execute := func(args ...string) {
		root := newRootCommand()
		if root.SetArgs(args); command.Execute(b.Context(), root) != command.StatusDone {
			b.FailNow()
		}
	}
	in, out := filepath.Join(b.TempDir(), "in.npy"), filepath.Join(b.TempDir(), "out.npy")
	execute("soup", "--size", "25x25", "--count", "100000", "--seed", "1", "-o", in)

	file, err := os.Open(in)
	must(err)
	defer file.Close()
	stream, err := format.Decoder{}.NewStream(file)
	must(err)
	var boards [][][]uint8
	for range 100_000 {
		p, err := stream.Next()
		must(err)
		window, _ := p.Universe.Extent().Rect()
		board, err := life.Board[uint8](p.Universe, window)
		must(err)
		boards = append(boards, board)
	}

	b.Run("Next", func(b *testing.B) {
		for b.Loop() {
			for _, board := range boards {
				must(life.Next(board))
			}
		}
	})
	boards = nil // or the collector would walk them during the runs
	b.Run("Run", func(b *testing.B) {
		for b.Loop() {
			execute("run", "--batch", in, "-o", out)
		}
	})
}
