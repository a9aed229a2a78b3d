package render

import (
	"image/png"
	"io"

	"github.com/life/life"
)

// PNG writes a picture of u.
func PNG(w io.Writer, u *life.Universe, o Options) error {
	return drawStill(u, o, 1, func(s *scene) error {
		img := s.newImage()
		s.paint(img)
		return png.Encode(w, img)
	})
}
