package format

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/internal/memory"
)

// A .npy file is npyMagic, two bytes of version, the length of the header, the header, and the values.
// The header is a Python dictionary:
//
//	{'descr': '<i8', 'fortran_order': False, 'shape': (6, 8), }
const npyMagic = "\x93NUMPY"

type npyHeader struct {
	item                  npyType
	fortranOrder          bool // the first index changes fastest
	boards, rows, columns int
}

func (r *reader) readNPYHeader() (h npyHeader, err error) {
	start := r.peek(len(npyMagic) + 6)
	if !hasPrefix(start, npyMagic) {
		return h, errors.New("this is not a NumPy file, as numpy.save writes one")
	}
	errShort := errors.New("the array is cut short in its header")
	if start = start[len(npyMagic):]; len(start) < 6 {
		return h, errShort
	}
	var length int64
	switch version := start[0]; version {
	case 1:
		length = int64(binary.LittleEndian.Uint16(start[2:]))
		r.skip(len(npyMagic) + 4)
	case 2, 3:
		length = int64(binary.LittleEndian.Uint32(start[2:]))
		r.skip(len(npyMagic) + 6)
	default:
		return h, unsupportedf("unsupported NumPy file of version %d; versions 1 to 3 are read", version)
	}
	if length > chunkBytes {
		return h, memory.Limitf("the array's header is longer than the limit of 64 KiB")
	}
	text := r.peek(int(length))
	if len(text) < int(length) {
		return h, errShort
	}
	r.skip(int(length))
	return parseNPYHeader(string(text[:length]))
}

func parseNPYHeader(text string) (h npyHeader, err error) {
	dictionary := strings.NewReplacer(" ", "", `"`, "'").Replace(text)
	field := func(key, opener, closers string) string {
		_, value, _ := strings.Cut(dictionary, "'"+key+"':"+opener)
		end := strings.IndexAny(value, closers)
		if end < 0 {
			err = fmt.Errorf("the array's header gives no %s", key)
		}
		return value[:max(end, 0)]
	}
	if strings.Contains(dictionary, "'descr':[") {
		return h, unsupportedf("unsupported array of records; save booleans, integers or floats")
	}
	descr, order, shape := field("descr", "'", "'"), field("fortran_order", "", ",}"), field("shape", "(", ")")
	if err != nil {
		return h, err
	}
	if h.fortranOrder = order == "True"; !h.fortranOrder && order != "False" {
		return h, fmt.Errorf("the array's header gives fortran_order as %s", quote(order))
	}
	if h.item, err = parseNPYType(descr); err != nil {
		return h, err
	}
	return h, h.setShape(shape)
}

const mostEmptyBoards = 100_000

// setShape takes "6,8" or "100,6,8".
func (h *npyHeader) setShape(shape string) error {
	sides, size := []int{1}, float64(h.item.size)
	for text := range strings.FieldsFuncSeq(shape, func(c rune) bool { return c == ',' }) {
		text = strings.TrimSuffix(text, "L") // Python 2's long integers
		side, err := strconv.ParseUint(text, 10, 31)
		if errors.Is(err, strconv.ErrSyntax) {
			return fmt.Errorf("the array's header gives the shape %s", quote(shape))
		}
		sides, size = append(sides, int(side)), size*float64(max(side, 1))
	}
	switch dimensions := len(sides) - 1; {
	case dimensions != 2 && dimensions != 3:
		return fmt.Errorf("the array has the shape %s, but a board is (rows, columns), and several are (boards, rows, columns)", quote(shape))
	case size > maxTextBytes:
		return memory.Limitf("an array of the shape %s is past the limit of 1 GiB", quote(shape))
	}
	sides = sides[len(sides)-3:]
	if h.boards, h.rows, h.columns = sides[0], sides[1], sides[2]; h.rows == 0 || h.columns == 0 {
		// No bytes back such a claim, so a tiny file could keep a reader busy for minutes.
		if h.rows, h.columns = 0, 0; h.boards > mostEmptyBoards {
			return memory.Limitf("an array of the shape %s is past the limit of %d boards without cells", quote(shape), mostEmptyBoards)
		}
	}
	return nil
}

// An npyType is the type of an array's values.
type npyType struct {
	kind      byte // b, i, u or f
	size      int
	bigEndian bool
	one       uint64 // the bytes of the value 1, read as a little-endian number
}

// parseNPYType reads a byte order, a kind and a size, such as "<i8".
func parseNPYType(descr string) (npyType, error) {
	name := strings.TrimLeft(descr, "<>|=")
	if strings.HasPrefix(name, "O") {
		return npyType{}, unsupportedf("unsupported array of pickled objects; save booleans, integers or floats")
	}
	if !slices.Contains(strings.Fields("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8"), name) {
		return npyType{}, unsupportedf("unsupported array of the type %s; save booleans, or integers or floats of up to 64 bits", quote(descr))
	}
	t := npyType{kind: name[0], size: int(name[1] - '0'), bigEndian: descr[0] == '>', one: 1}
	switch name {
	case "f2":
		t.one = 0x3c00
	case "f4":
		t.one = uint64(math.Float32bits(1))
	case "f8":
		t.one = math.Float64bits(1)
	}
	if t.bigEndian {
		t.one = t.reverse(t.one)
	}
	return t, nil
}

func (t npyType) reverse(word uint64) uint64 { return bits.ReverseBytes64(word) >> (64 - 8*t.size) }

// value reads any value.
func (t npyType) value(item []byte) float64 {
	var padded [8]byte
	copy(padded[:], item)
	word := binary.LittleEndian.Uint64(padded[:])
	if t.bigEndian {
		word = t.reverse(word)
	}
	switch spare := 64 - 8*t.size; {
	case t.kind == 'i':
		return float64(int64(word<<spare) >> spare)
	case t.kind != 'f':
		return float64(word)
	case t.size == 8:
		return math.Float64frombits(word)
	case t.size == 4:
		return float64(math.Float32frombits(uint32(word)))
	}
	// A half float, put in the place of a single one, is 2^112 times too small.
	return float64(math.Float32frombits(uint32(word&0x8000<<16|word&0x7fff<<13))) * 0x1p112
}

// npyHeaderFor returns the start of a file of bytes, padded as NumPy pads it.
func npyHeaderFor(shape ...int) string {
	sides := make([]string, len(shape))
	for i, side := range shape {
		sides[i] = strconv.Itoa(side)
	}
	const headerBytes = 128 - len(npyMagic) - 4 // room for three sides of 15 digits
	dictionary := "{'descr': '|u1', 'fortran_order': False, 'shape': (" + strings.Join(sides, ", ") + "), }"
	return fmt.Sprintf("%s\x01\x00%c\x00%-*s\n", npyMagic, headerBytes, headerBytes-1, dictionary)
}
