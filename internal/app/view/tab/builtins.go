package tab

import (
	"fmt"
	"image"
	"strings"

	"github.com/life/life/format"
	"github.com/life/life/patterns"
	"github.com/life/life/render"
)

func readBuiltIn(name string) (*format.Pattern, error) {
	entry, ok := patterns.Lookup(name)
	if !ok {
		return nil, fmt.Errorf("no built-in pattern is called %q", name)
	}
	p, err := format.Read(strings.NewReader(entry.RLE))
	if err != nil {
		return nil, err
	}
	p.Name, p.Comments = entry.Name, []string{entry.Summary}
	return p, nil
}

// BuiltIns lists the built-in patterns.
func BuiltIns() ([]BuiltIn, error) {
	var list []BuiltIn
	for _, entry := range patterns.All() {
		p, err := readBuiltIn(entry.Name)
		if err != nil {
			return nil, err
		}
		box := p.Universe.Bounds()
		width, height := int(box.Width.Int64()), int(box.Height.Int64())
		picture := image.NewGray(image.Rect(0, 0, width, height))
		render.Draw(picture, p.Universe, render.View{X: box.X, Y: box.Y})
		list = append(list, BuiltIn{entry.Name, entry.Summary, width, height, picture.Pix})
	}
	return list, nil
}
