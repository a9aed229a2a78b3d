// Package format reads and writes pattern files.
//
// [Read] tells the formats apart by their content, and sees through gzip, zip,
// UTF-16, any line ends, a forum's [code] tags and a Markdown fence. Beside the formats
// of Life programs, it reads pictures in any two symbols, boards, coordinates, NumPy
// arrays and images. [Decoder.NewStream] and [Encoder.NewStream] are for several patterns.
// An error from it is of one of these kinds, or comes from the io.Reader:
//
//   - a [*SyntaxError], for broken input;
//   - [errors.ErrUnsupported], for a rule or a kind of file that is not ours;
//   - [life.ErrLimit], for input past a stated limit;
//   - [life.ErrOffGrid], for a live cell outside a bounded grid.
package format

import (
	"errors"
	"fmt"
	"image"

	"github.com/life/life"
)

// A Format is a way of writing a pattern down.
type Format string

// The formats that are read and written.
const (
	Board     Format = "board"   // nested brackets, written as JSON
	CSV       Format = "csv"     // a delimited board, written with commas
	RLE       Format = "rle"     // run lengths, with Golly's position and generation
	Cells     Format = "cells"   // plaintext
	Life105   Format = "life105" // blocks of rows
	Life106   Format = "life106" // a list of coordinates
	Macrocell Format = "mc"      // a quadtree with sharing, which holds any pattern
	Coords    Format = "coords"  // pairs of numbers, written under the header x,y
	NPY       Format = "npy"     // a NumPy array, written as bytes
	PBM       Format = "pbm"     // a portable bitmap, written as plain text
)

// The formats that are only read.
const (
	DBLife  Format = "dblife"  // plaintext with run counts
	MCell   Format = "mcell"   // Mirek's Cellebration
	Apgcode Format = "apgcode" // the name of an object on Catagolue
	Image   Format = "image"   // PNG, GIF or BMP, with a pixel to a cell
)

// A Pattern is a universe and the words that came with it.
type Pattern struct {
	Universe *life.Universe
	Name     string
	Author   string
	Comments []string // a line each

	// Format is the format that was read. Writing ignores it.
	Format Format
	// NamesRule reports whether the input named a rule. Writing ignores it.
	NamesRule bool
	// Rect is the rectangle that the input drew or declared, dead margins included: a board,
	// a picture, or the size in an RLE's header. It is empty if there was none. Writing ignores it.
	Rect image.Rectangle
	// Warnings tell a user where the input could have been meant another way,
	// or was not all kept. Writing ignores them.
	Warnings []string
}

// ErrUnrecognized is wrapped by the [SyntaxError] for input that is in none of the formats.
var ErrUnrecognized = errors.New("not a pattern")

// ErrSeveral is wrapped by the [SyntaxError] for input that holds several patterns
// where one was asked for. [Decoder.NewStream] reads them all.
var ErrSeveral = errors.New("several patterns where one is wanted")

func severalf(format string, args ...any) error {
	return fmt.Errorf("%w (run --batch reads them all): %s", ErrSeveral, fmt.Sprintf(format, args...))
}

// A SyntaxError reports broken input.
type SyntaxError struct {
	Line int // from 1, or 0 if the fault is not on a line, as with a broken gzip stream
	Err  error
}

func (e *SyntaxError) Error() string {
	if e.Line == 0 {
		return e.Err.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Err)
}

func (e *SyntaxError) Unwrap() error { return e.Err }

// The limits of the package, beside the memory budget.
const (
	maxTextBytes    = 1 << 30 // read after gzip, or written cell by cell
	maxCommentBytes = 1 << 20
	maxLevel        = 4100 // of a macrocell node: enough for coordinates up to 2^4096
	maxDigits       = 1240 // of a position or a generation: a few more than 2^4096 has
	// maxExtent bounds the counts and coordinates of the formats that spell out
	// every cell. It leaves room below the 2^62 of cells.Builder for a file's worth of single steps.
	maxExtent = 4_000_000_000_000_000_000
)

// unsupportedError is errors.ErrUnsupported in words of our own.
type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }
func (unsupportedError) Unwrap() error   { return errors.ErrUnsupported }

func unsupportedf(format string, args ...any) error {
	return unsupportedError(fmt.Sprintf(format, args...))
}

// atLine gives an error a line, unless it has one. Whatever is not of another kind is broken input.
func atLine(line int, err error) error {
	switch {
	case err == nil || errors.As(err, new(*SyntaxError)) || errors.As(err, new(*lineError)):
		return err
	case errors.Is(err, errors.ErrUnsupported) || errors.Is(err, life.ErrLimit):
		return &lineError{line, err}
	}
	return &SyntaxError{line, err}
}

// A lineError places an error that is not about syntax.
type lineError SyntaxError

func (e *lineError) Error() string { return (*SyntaxError)(e).Error() }
func (e *lineError) Unwrap() error { return e.Err }
