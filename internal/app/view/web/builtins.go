package web

import (
	"fmt"
	"image"
	"net/http"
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

// serveBuiltIns lists the built-in patterns, each with a picture of one pixel a cell.
func serveBuiltIns(w http.ResponseWriter, _ *http.Request) {
	var list []builtIn
	for _, entry := range patterns.All() {
		p, err := readBuiltIn(entry.Name)
		if err != nil {
			http.Error(w, describe(err), http.StatusInternalServerError)
			return
		}
		box := p.Universe.Bounds()
		width, height := int(box.Width.Int64()), int(box.Height.Int64())
		picture := image.NewGray(image.Rect(0, 0, width, height))
		render.Draw(picture, p.Universe, render.View{X: box.X, Y: box.Y})
		list = append(list, builtIn{entry.Name, entry.Summary, width, height, picture.Pix})
	}
	_ = writeJSON(w, list) // It fails only when the page has gone.
}
