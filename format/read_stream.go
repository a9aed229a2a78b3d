package format

import (
	"cmp"
	"errors"
	"io"
)

// A StreamReader reads the patterns of one input, in order: the boards of a
// three-dimensional array, JSON Lines, RLEs one after another, equal boards with
// blank lines between them, or the files of a zip. An input with one pattern is a stream of one.
type StreamReader struct {
	archive *archive // if not nil, it does all the reading
	in      *input
	reader  reader
	err     error // ends the stream
}

// NewStream starts to read the patterns of an input.
func (d Decoder) NewStream(from io.Reader) (*StreamReader, error) { return d.newStream(from, nil) }

// newStream is given the zip that the input is in, or else nil.
func (d Decoder) newStream(from io.Reader, within *archive) (*StreamReader, error) {
	in, err := openInput(from)
	if err != nil {
		return nil, err
	}
	start, err := in.start()
	if err != nil {
		return nil, err
	}
	var ruleFiles map[string]string
	if within != nil {
		ruleFiles, in.consumed, within.latest = within.ruleFiles, within.latest.consumed, in
	} else if hasPrefix(start, zipMagic) {
		archive, err := d.openArchive(in)
		if err != nil {
			return nil, err
		}
		return &StreamReader{archive: archive}, nil
	}
	s := &StreamReader{in: in, reader: reader{options: d, ruleFiles: ruleFiles}}
	r := &s.reader
	r.source = source{budget: d.Memory.Limit(), healthy: r.checkLimits}
	// A heap that is live right up to the budget leaves the collector running without pause.
	r.pen.start(r.budget - r.budget/8)
	if err := s.check(r.open(in, start)); err != nil {
		return nil, err
	}
	return s, nil
}

// Next returns the next pattern, or [io.EOF] after the last. Any error ends the stream.
func (s *StreamReader) Next() (*Pattern, error) {
	if s.archive != nil {
		return s.archive.next()
	}
	r := &s.reader
	if err := s.checkMore(); err != nil {
		return nil, err
	}
	read := r.more
	r.file, r.more = file{}, nil
	tree, err := read(r)
	if err := s.check(err); err != nil {
		return nil, err
	}
	p, err := r.finish(tree)
	s.err, r.inStream = err, true
	return p, err
}

// Shape returns the size of the input if it is a NumPy array. One of two dimensions has one board.
func (s *StreamReader) Shape() (boards, rows, columns int, isArray bool) {
	if a := s.reader.array; a != nil {
		return a.boards, a.rows, a.columns, true
	}
	return 0, 0, 0, false
}

// NextBoard is [StreamReader.Next] for a NumPy array, without the cost of a universe.
// It returns rows of states, which the caller may change, and which the next call overwrites.
func (s *StreamReader) NextBoard() ([][]uint8, error) {
	if s.reader.array == nil {
		return nil, unsupportedf("only a NumPy array can be read as bare boards")
	}
	if err := s.checkMore(); err != nil {
		return nil, err
	}
	board, err := s.reader.readBareBoard()
	if err := s.check(err); err != nil {
		return nil, err
	}
	return board, nil
}

func (s *StreamReader) checkMore() error {
	if s.err == nil && s.reader.more == nil {
		return io.EOF
	}
	return s.err
}

// check takes what a reader returned, and returns the error that ends the stream, if any.
func (s *StreamReader) check(err error) error {
	r := &s.reader
	if err != nil {
		err = atLine(r.lineNumber(), err)
	}
	// A reader that met a failure saw only the end of the text, so its own complaint comes last.
	if s.err = cmp.Or(r.failure, r.checkMemory(), err); s.err == nil && r.more == nil {
		s.err = s.in.verify()
	}
	return s.err
}

// only returns the pattern of a stream that should hold just one.
func (s *StreamReader) only() (*Pattern, error) {
	if s.archive != nil {
		return s.archive.first()
	}
	r := &s.reader
	p, err := s.Next()
	switch {
	case errors.Is(err, io.EOF):
		return nil, &SyntaxError{Err: errors.New("the array holds no board")}
	case err != nil || r.more == nil:
		return p, err
	case r.several != nil:
		return nil, atLine(r.lineNumber(), r.several)
	}
	r.warn(r.lineNumber(), "another pattern follows, and only the first is read; run --batch reads them all")
	if p.Warnings, err = r.pattern.Warnings, s.in.verify(); err != nil {
		return nil, err
	}
	return p, nil
}
