package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/life/life/internal/memory"
)

// An input is a file's bytes after gzip, up to the limit on text.
type input struct {
	file     fileReader
	from     io.Reader
	packed   bool
	consumed int64
}

func openInput(r io.Reader) (*input, error) {
	in := &input{file: fileReader{from: r, recording: true}}
	buffered := bufio.NewReaderSize(&in.file, 32<<10)
	in.from = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, in.explain(err)
		}
		in.from, in.packed = unpacked, true
	}
	in.file.recording = in.packed
	return in, nil
}

func (in *input) Read(p []byte) (int, error) {
	n, err := in.from.Read(p)
	in.consumed += int64(n)
	if in.consumed > maxTextBytes || in.consumed > suspectBytes && in.file.recording && in.isBomb() {
		return 0, memory.Limitf("the text is longer than the limit of 1 GiB")
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = in.explain(err)
	}
	return n, err
}

// Unpacking is ten or more times as fast as parsing. So a gzip stream that has given
// suspectBytes at suspectRatio to one is first unpacked ahead, to see if it passes the limit.
const (
	suspectBytes = 16 << 20
	suspectRatio = 64
)

func (in *input) isBomb() bool {
	unpacked, err := gzip.NewReader(bytes.NewReader(in.file.readAhead(maxTextBytes / suspectRatio)))
	if err != nil {
		return false
	}
	// Any fault in the data will be met again, in its turn.
	n, _ := io.CopyN(io.Discard, unpacked, maxTextBytes+1)
	return n > maxTextBytes
}

// explain tells a failure of the caller's reader from a fault in the gzip data.
func (in *input) explain(err error) error {
	switch {
	case in.file.failure != nil:
		return in.file.failure
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return &SyntaxError{Err: errors.New("the gzip data is truncated")}
	}
	return &SyntaxError{Err: fmt.Errorf("the gzip data is corrupt (%w)", err)}
}

// verify reads on to the checksum of a gzip stream, which lies beyond the end of the pattern.
func (in *input) verify() error {
	if !in.packed {
		return nil
	}
	_, err := io.Copy(io.Discard, in)
	return err
}

// magicBytes is enough to tell any binary format.
const magicBytes = 18

// start returns the first bytes, which are left to be read.
func (in *input) start() ([]byte, error) {
	start := make([]byte, magicBytes)
	n, err := io.ReadFull(in, start)
	if err != nil && in.file.failure != nil || errors.As(err, new(*SyntaxError)) {
		return nil, err
	}
	in.from, in.consumed = io.MultiReader(bytes.NewReader(start[:n]), in.from), 0
	return start[:n], nil
}

// text returns an input that has such a start without its byte order mark, as 8-bit text whose lines end in LF.
func (in *input) text(start []byte) io.Reader {
	const utf8Mark = "\xef\xbb\xbf"
	var all io.Reader = in
	switch {
	case hasPrefix(start, utf8Mark):
		_, _ = io.CopyN(io.Discard, in, int64(len(utf8Mark))) // it has been read once, so this cannot fail
	case hasPrefix(start, "\xff\xfe") || hasPrefix(start, "\xfe\xff"):
		all = transform.NewReader(in, unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder())
	}
	return &plainBlanks{from: all}
}

// A fileReader is the caller's reader. It remembers the first error, and asks no more after one.
type fileReader struct {
	from    io.Reader
	ended   bool
	failure error

	recording bool // record holds all that has been read
	record    []byte
	ahead     []byte // read from the file, but not yet from here
}

func (r *fileReader) Read(p []byte) (int, error) {
	switch {
	case len(r.ahead) > 0:
		n := copy(p, r.ahead)
		r.ahead = r.ahead[n:]
		return n, nil
	case r.failure != nil:
		return 0, r.failure
	case r.ended:
		return 0, io.EOF
	}
	n, err := r.from.Read(p)
	if r.ended = err != nil; r.ended && !errors.Is(err, io.EOF) {
		r.failure = err
	}
	if r.recording = r.recording && len(r.record) < suspectBytes/suspectRatio; r.recording {
		r.record = append(r.record, p[:n]...)
	}
	return n, err
}

// readAhead ends the recording, and returns it with up to n bytes more, which are left to be read.
func (r *fileReader) readAhead(n int64) []byte {
	r.recording = false
	ahead, _ := io.ReadAll(io.LimitReader(r, n)) // an error is remembered
	r.ahead = ahead
	return append(r.record, ahead...)
}

// plainBlanks turns CRLF and CR into LF, and the no-break spaces of text copied
// from a web page into spaces. It works in place, and needs room for two bytes.
type plainBlanks struct {
	from    io.Reader
	afterCR bool
	held    bool // the last byte read may start a no-break space
}

const noBreakSpace = "\u00a0"

func (t *plainBlanks) Read(p []byte) (int, error) {
	start := 0
	if t.held {
		p[0], start = noBreakSpace[0], 1
	}
	n, err := t.from.Read(p[start:])
	text := p[:start+n]
	if t.held = err == nil && len(text) > 0 && text[len(text)-1] == noBreakSpace[0]; t.held {
		text = text[:len(text)-1]
	}
	if len(text) == 0 {
		return 0, err
	}
	if t.afterCR && text[0] == '\n' {
		text = append(text[:0], text[1:]...)
	}
	t.afterCR = len(text) > 0 && text[len(text)-1] == '\r'
	if bytes.IndexByte(text, '\r') >= 0 {
		text = shorten(text, "\r\n", '\n')
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		for i, c := range text {
			if c == '\r' {
				text[i] = '\n'
			}
		}
	}
	return len(shorten(text, noBreakSpace, ' ')), err
}

// shorten replaces each old with one byte, in place.
func shorten(text []byte, old string, with byte) []byte {
	kept, rest, found := bytes.Cut(text, []byte(old))
	for found {
		var piece []byte
		piece, rest, found = bytes.Cut(rest, []byte(old))
		kept = append(append(kept, with), piece...)
	}
	return kept
}
