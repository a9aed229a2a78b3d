package render_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"log"
	"strings"

	"github.com/life/life/format"
	"github.com/life/life/render"
)

func ExamplePNG() {
	glider, err := format.Read(strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := render.PNG(&file, glider.Universe, render.Options{Width: 140, Light: true}); err != nil {
		log.Fatal(err)
	}
	picture, err := png.DecodeConfig(&file)
	fmt.Println(picture.Width, picture.Height, err)
	// Output: 140 140 <nil>
}

// With no options, the animation follows a spaceship for one period.
func ExampleGIF() {
	glider, err := format.Read(strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := render.GIF(context.Background(), &file, glider.Universe, render.Options{}, render.Animation{}); err != nil {
		log.Fatal(err)
	}
	animation, err := gif.DecodeAll(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(animation.Image), "frames")
	// Output: 4 frames
}

func ExampleDraw() {
	glider, err := format.Read(strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	screen := image.NewGray(image.Rect(0, 0, 3, 3))
	render.Draw(screen, glider.Universe, render.View{})
	for y := range 3 {
		fmt.Printf("%d\n", screen.Pix[y*screen.Stride:][:3])
	}
	// Output:
	// [0 255 0]
	// [0 0 255]
	// [255 255 255]
}
