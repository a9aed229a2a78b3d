package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/life/life"
	"github.com/life/life/internal/cells"
)

// A StreamWriter writes patterns one after another, in a way that a [StreamReader] reads back:
// a [Board] to a line, [CSV] and [Cells] with blank lines between them, and [NPY] as one array of
// shape (patterns, rows, columns).
//
// An array's boards must all be of one size. Patterns on the plane are given one: the
// encoder's Window, or else the smallest box that holds them all.
type StreamWriter struct {
	encoder        Encoder
	format         Format
	out            sink
	count, written int

	// The rest is for an array.
	rows, columns int
	onPlane       bool
	frames        []cells.Planes // of patterns on the plane, which wait until their box is known
	box           life.Box       // around the frames
	held          bytes.Buffer   // boards that wait until their number is known
	to            io.Writer
}

// NewStream starts to write count patterns, or any number if count is 0. An array's
// header gives their number, so without a count all of it waits in memory for Close.
func (e Encoder) NewStream(w io.Writer, f Format, count int) *StreamWriter {
	s := &StreamWriter{encoder: e, format: f, out: sink{to: w}, count: count, to: w}
	if f == NPY && count <= 0 {
		s.out.to = &s.held
	}
	return s
}

// Write adds a pattern, which the caller may then change. Any format but an array is written at once.
func (s *StreamWriter) Write(p *Pattern) error {
	if s.format == NPY {
		return s.writeToArray(p)
	}
	subject, err := s.encoder.subjectOf(p)
	if err != nil {
		return err
	}
	if s.format == Cells && p.Name == "" && (!subject.hasRectangle() || p.Author != "" || len(p.Comments) > 0) {
		// In plaintext a blank line is a dead row, so only names can part what is not bare, equal rectangles.
		subject.Pattern = &Pattern{Universe: p.Universe, Name: "generation " + p.Universe.Generation().String(), Author: p.Author, Comments: p.Comments}
	}
	d, err := s.encoder.draft(subject, s.format)
	if err != nil {
		return err
	}
	if s.written++; s.written > 1 && (s.format == Cells || s.format == CSV) {
		s.out.add("\n")
	}
	d.addTo(&s.out)
	return s.out.err
}

// WriteBoard adds rows of 0 and 1, as a pattern under B3/S23 with walls at its edges.
// To an array, it costs little more than a copy. It takes no notice of the encoder's Window there.
func (s *StreamWriter) WriteBoard(board [][]uint8) error {
	if s.format != NPY {
		u, err := life.FromBoard(board)
		if err != nil {
			return err
		}
		return s.Write(&Pattern{Universe: u})
	}
	columns := 0
	for y, row := range board {
		if columns = len(board[0]); len(row) != columns {
			return fmt.Errorf("board[%d] has %d cells, but board[0] has %d", y, len(row), columns)
		}
	}
	if err := s.addBoard(len(board), columns, false); err != nil {
		return err
	}
	text := s.out.text
	for _, row := range board {
		text = append(text, row...)
	}
	if !areStates(text[len(s.out.text):]) {
		s.out.err = errors.New("a cell of the board is neither 0 nor 1")
	}
	s.out.text = text
	s.out.ready()
	return s.out.err
}

func (s *StreamWriter) writeToArray(p *Pattern) error {
	subject, err := s.encoder.subjectOf(p)
	if err != nil {
		return err
	}
	box, onPlane := subject.boardBox(), !subject.hasRectangle()
	if onPlane && len(s.frames) > 0 {
		box = life.Box(cells.Box(s.box).Union(cells.Box(box)))
	}
	if err := s.checkArray(approximate(box.Height), approximate(box.Width)); err != nil {
		return err
	}
	if err := s.addBoard(int(box.Height.Int64()), int(box.Width.Int64()), onPlane); err != nil {
		return err
	}
	if onPlane {
		s.frames, s.box = append(s.frames, subject.planes), box
		return nil
	}
	arrayStyle.writeBox(&s.out, subject.planes, box)
	return s.out.err
}

// checkArray returns an error if boards of a size would make the array too large.
func (s *StreamWriter) checkArray(rows, columns float64) error {
	const frameBytes = 1 << 10 // about what the tree of the smallest pattern takes while it waits
	waiting := float64(len(s.frames)) * frameBytes
	if limit := s.encoder.limit(); max(rows*columns*float64(max(s.count, s.written+1)), waiting) > float64(limit) {
		return errTooLarge(NPY, errTooLong(limit))
	}
	return nil
}

// addBoard counts one more board of the array, and writes the header as soon as it can.
func (s *StreamWriter) addBoard(rows, columns int, onPlane bool) error {
	switch {
	case s.written == 0:
	case onPlane != s.onPlane:
		return errors.New("an array cannot hold both boards and patterns on the plane")
	case !onPlane && (rows != s.rows || columns != s.columns):
		return fmt.Errorf("the board has %d rows and %d columns, but the array's boards have %d and %d", rows, columns, s.rows, s.columns)
	}
	if err := s.checkArray(float64(rows), float64(columns)); err != nil {
		return err
	}
	s.rows, s.columns, s.onPlane = rows, columns, onPlane
	if s.written++; s.written == 1 && s.count > 0 && !onPlane {
		s.out.add(npyHeaderFor(s.count, rows, columns))
	}
	return nil
}

// Close writes what is left. It does not close the underlying writer.
func (s *StreamWriter) Close() error {
	if s.out.err == nil && s.count > 0 && s.written != s.count {
		return fmt.Errorf("the stream has %d patterns, but was to have %d", s.written, s.count)
	}
	if s.out.flush(); s.format == NPY && (s.count <= 0 || s.onPlane) {
		s.out.to = s.to
		s.out.add(npyHeaderFor(s.written, s.rows, s.columns))
		s.out.flush()
		s.out.text = s.held.Bytes()
		for _, frame := range s.frames {
			arrayStyle.writeBox(&s.out, frame, s.box)
		}
		s.out.flush()
	}
	return s.out.err
}
