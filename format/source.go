package format

import (
	"bytes"
	"errors"
	"io"

	"github.com/life/life/internal/memory"
)

// chunkBytes is how much text is handled at a time, and looked at to tell the format.
const chunkBytes = 64 << 10

// A source hands out text in pieces that stay valid until more is asked for.
// After a failure it seems to have ended, so readers need not check each step.
type source struct {
	from    io.Reader
	binary  bool         // there are no lines
	budget  int64        // bytes of memory for the whole job
	healthy func() error // asked before each read, to stop early

	buffer     []byte
	start, end int // buffer[start:end] is unread; what follows may be the beginning of a closer
	closers    []string
	ended      bool
	failure    error

	counted, newlines int // there are so many newlines before buffer[counted]
	tabbedLines       int // blank lines with a tab that skipBlankLines last read past
	indent            int // blanks of the present line that skipBlankLines could not leave unread
}

func (s *source) unread() []byte { return s.buffer[s.start:s.end] }
func (s *source) skip(n int)     { s.start += n }

// peek returns the unread text, which is at least n bytes unless the text ends.
func (s *source) peek(n int) []byte {
	for s.end-s.start < n && !s.ended {
		s.fill()
	}
	return s.unread()
}

// next returns the next byte without reading it, or false at the end.
func (s *source) next() (byte, bool) {
	if s.start == s.end && len(s.peek(1)) == 0 {
		return 0, false
	}
	return s.buffer[s.start], true
}

// lineNumber is that of the first unread byte, or 0 in a binary file.
func (s *source) lineNumber() int {
	if s.binary {
		return 0
	}
	s.newlines += bytes.Count(s.buffer[s.counted:s.start], []byte{'\n'})
	s.counted = s.start
	return s.newlines + 1
}

func (s *source) fill() {
	err := s.healthy()
	if err == nil && cap(s.buffer)-len(s.buffer) < len(noBreakSpace) {
		err = s.makeRoom()
	}
	if err == nil {
		var n int
		n, err = s.from.Read(s.buffer[len(s.buffer):cap(s.buffer)])
		s.buffer = s.buffer[:len(s.buffer)+n]
	}
	if s.ended = err != nil; s.ended && !errors.Is(err, io.EOF) {
		s.failure = err
	}
	s.release()
}

// makeRoom drops what has been read, and doubles the buffer if that leaves it over half full.
func (s *source) makeRoom() error {
	s.lineNumber()
	kept, room := s.buffer[s.start:], s.buffer[:0]
	if 2*len(kept) >= cap(room) {
		size := max(2*cap(room), 4<<10)
		if size > 4*chunkBytes && int64(size) > s.budget/4 {
			return atLine(s.lineNumber(), memory.Exhausted(s.budget))
		}
		room = make([]byte, 0, size)
	}
	s.buffer = room[:len(kept)]
	copy(s.buffer, kept)
	s.start, s.end, s.counted = 0, s.end-s.start, 0
	return nil
}

// stopAt ends the text at the first of the closers, which are all of one length.
func (s *source) stopAt(closers ...string) {
	s.closers, s.end = closers, s.start
	s.release()
}

// release makes unread all of the buffer that is known to lie before a closer.
func (s *source) release() {
	held := 0
	for _, closer := range s.closers {
		held = len(closer) - 1
		if i := bytes.Index(s.buffer[s.end:], []byte(closer)); i >= 0 {
			s.buffer, s.ended = s.buffer[:s.end+i], true
		}
	}
	if s.ended {
		held = 0
	}
	s.end = max(s.end, len(s.buffer)-held)
}

// peekLine returns the unread text from an offset up to the next newline.
func (s *source) peekLine(offset int) []byte {
	for searched := offset; ; {
		text := s.peek(searched + 1)
		if len(text) <= searched {
			return text[min(offset, len(text)):]
		}
		if i := bytes.IndexByte(text[searched:], '\n'); i >= 0 {
			return text[offset : searched+i]
		}
		searched = len(text)
	}
}

// line reads the rest of the line, but not its newline, so that errors are still placed on it.
func (s *source) line() []byte {
	line := s.peekLine(0)
	s.skip(len(line))
	return line
}

// clippedLine is like line, but keeps no more than n bytes, and so takes a line of any length.
func (s *source) clippedLine(n int) string {
	var kept []byte
	for {
		piece, _, whole := bytes.Cut(s.peek(1), []byte{'\n'})
		s.skip(len(piece))
		kept = append(kept, piece[:min(len(piece), n-len(kept))]...)
		if whole || len(piece) == 0 {
			return string(kept)
		}
	}
}

// skipBlankLines goes to the start of the next line with something on it, if there is one.
func (s *source) skipBlankLines() bool {
	s.indent, s.tabbedLines = 0, 0
	for blanks := 0; ; {
		text := s.peek(blanks + 1)
		if len(text) == blanks {
			return false
		}
		lineStart := 0
		for ; blanks < len(text) && isSpace(text[blanks]); blanks++ {
			if text[blanks] == '\n' {
				if blanks > lineStart && bytes.IndexByte(text[lineStart:blanks], '\t') >= 0 {
					s.tabbedLines++
				}
				lineStart, s.indent = blanks+1, 0
			}
		}
		found := blanks < len(text)
		if blanks-lineStart > chunkBytes/2 {
			lineStart, s.indent = blanks, s.indent+blanks-lineStart
		}
		s.skip(lineStart)
		if blanks -= lineStart; found {
			return true
		}
	}
}

// skipBlanks reads past spaces and tabs, and returns how many there were.
func (s *source) skipBlanks() (n int) {
	for c, ok := s.next(); ok && isBlank(c); c, ok = s.next() {
		s.skip(1)
		n++
	}
	return n
}

// nextLine goes to the first byte of the next line that has more than blanks, and returns that byte.
func (s *source) nextLine() (byte, bool) {
	if !s.skipBlankLines() {
		return 0, false
	}
	s.skipBlanks()
	return s.next()
}
