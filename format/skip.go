package format

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// skipComments goes from the end of a line to the end of the last of the comments that
// follow, at the speed of reading. It stops before one whose marker is followed by any of
// the tags, and if there are tags, before #CXRLE. It returns the number of blank lines among the comments.
func (s *source) skipComments(marker byte, tags string) (blankLines int64) {
	allowed := tagsBut(tags)
	for {
		text := s.peek(chunkBytes)
		end, newlines := 0, int64(0)
		for i := 0; i < len(text); {
			if c := text[i]; c != marker {
				if c == '\n' {
					newlines++
				} else if !isBlank(c) {
					break
				}
				i++
				continue
			}
			tag := text[i+1:]
			if newlines == 0 || len(tag) == 0 || !allowed[tag[0]] || tags != "" && hasPrefix(tag, "CX") {
				break
			}
			line := len(firstLine(tag))
			if line == len(tag) {
				break
			}
			i += 1 + line
			i += likeComments(text[i:], marker, tag[0], &allowed)
			end, blankLines, newlines = i, blankLines+newlines-1, 0
		}
		if s.skip(end); end == 0 {
			return blankLines
		}
	}
}

// skipListComments is skipComments among the rows of a board or a list, where # may also
// start a spreadsheet's error value. In code, // starts a comment too.
func (s *source) skipListComments(inCode bool) {
	for {
		s.skipComments('#', missingValueTags)
		text, end := s.peek(chunkBytes), 0
		for hasPrefix(text[end:], "\n#") || inCode && hasPrefix(text[end:], "\n//") {
			line := firstLine(text[end+1:])
			if end+1+len(line) == len(text) || line[0] == '#' && len(line) >= len("#N/A") && !isHashComment(line) {
				break
			}
			if end += 1 + len(line); line[0] == '/' {
				end += likeComments(text[end:], '/', '/', &onlySlash)
			}
		}
		if s.skip(end); end == 0 {
			return
		}
	}
}

// A tagSet holds bytes that may follow the marker of a comment.
type tagSet [256]bool

func tagsBut(excluded string) (set tagSet) {
	set = everyTag
	for _, tag := range []byte(excluded) {
		set[tag] = false
	}
	return set
}

var (
	everyTag  = tagSet(slices.Repeat([]bool{true}, len(tagSet{})))
	onlySlash = tagSet{'/': true}
)

// likeComments takes text from a newline, and returns how far it is known to be whole lines that start with the
// marker and the usual tag, or another that is allowed. It looks at eight places at once, whatever the lines' length.
func likeComments(text []byte, marker, usual byte, allowed *tagSet) int {
	const ones, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	// differs has the top bit of each byte set where the eight bytes at i are not c.
	differs := func(i int, c byte) uint64 {
		x := binary.LittleEndian.Uint64(text[i:i+8]) ^ ones*uint64(c)
		return x&low + low | x
	}
	n := 0
	for ; n+11 <= len(text); n += 8 {
		newlines := ^differs(n, '\n') &^ low
		others := newlines & differs(n+2, usual)
		for others != 0 && allowed[text[n+2+bits.TrailingZeros64(others)/8]] {
			others &= others - 1
		}
		if others|newlines&(differs(n+1, marker)|^differs(n+3, 'X')) != 0 {
			break
		}
	}
	return max(bytes.LastIndexByte(text[:n], '\n'), 0)
}
