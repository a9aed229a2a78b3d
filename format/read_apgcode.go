package format

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/objects/apgcode"
)

func (r *reader) readApgcode() (cells.Tree, error) {
	r.pattern.Format = Apgcode
	if !isApgcode(r.probe()) {
		return cells.Tree{}, errors.New("an apgcode starts with xs, xp or xq, a number and an underscore")
	}
	r.skip(bytes.IndexByte(r.unread(), '_') + 1)
	if c, ok := r.next(); !ok || isSpace(c) {
		return cells.Tree{}, errors.New("the apgcode has nothing after its underscore")
	}
	var decoder apgcode.Decoder
	draw := func(x, y int) { r.pen.builder.Or(int64(x), int64(y), 1) }
	for c, ok := r.next(); ok && !isSpace(c); c, ok = r.next() {
		if err := decoder.Next(c, draw); err != nil {
			return cells.Tree{}, err
		}
		r.skip(1)
	}
	if err := decoder.End(); err != nil {
		return cells.Tree{}, err
	}
	if _, more := r.nextLine(); more && isApgcode(r.probe()) {
		r.more, r.several = (*reader).readApgcode, severalf("another apgcode follows; give one code")
	} else if more {
		return cells.Tree{}, fmt.Errorf("%s follows the apgcode; give one code, unbroken", quote(firstLine(r.peek(100))))
	}
	return r.finishDrawing()
}
