package reference

import (
	"image"
	"strings"
)

// Drawn returns the cells marked o in rows that are separated by slashes.
func Drawn(picture string) Set {
	live := Set{}
	for y, row := range strings.Split(picture, "/") {
		for x, cell := range row {
			if cell == 'o' {
				live[image.Pt(x, y)] = struct{}{}
			}
		}
	}
	return live
}
