package tab

import (
	"image"

	"github.com/life/life/format"
	"github.com/life/life/patterns"
	"github.com/life/life/render"
)

// withBuiltIn gives a built-in pattern to use. Like the command's, it names no rule.
func withBuiltIn(name string, use func(*format.Pattern) error) error {
	u, err := patterns.New(name)
	if err != nil {
		return err
	}
	entry, _ := patterns.Lookup(name)
	return use(&format.Pattern{Universe: u, Name: entry.Name, Comments: []string{entry.Summary}})
}

// BuiltIns lists the built-in patterns.
func BuiltIns() ([]BuiltIn, error) {
	var list []BuiltIn
	for _, entry := range patterns.All() {
		u, err := patterns.New(entry.Name)
		if err != nil {
			return nil, err
		}
		box := u.Bounds()
		width, height := int(box.Width.Int64()), int(box.Height.Int64())
		picture := image.NewGray(image.Rect(0, 0, width, height))
		render.Draw(picture, u, render.View{X: box.X, Y: box.Y})
		list = append(list, BuiltIn{entry.Name, entry.Summary, width, height, picture.Pix})
	}
	return list, nil
}
