// Package svg writes the parts that all our SVG files share. It leaves errors
// to the writer, which should keep them as a bufio.Writer does.
package svg

import (
	"fmt"
	"html"
	"image"
	"io"
	"strings"

	"github.com/life/life/internal/text"
)

// Open starts a picture. The title may be any text, and attributes is markup
// for the root element.
func Open(w io.Writer, size image.Point, title, attributes string) {
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" %s>`+"\n",
		size.X, size.Y, attributes)
	if title != "" {
		fmt.Fprintf(w, "<title>%s</title>\n", Escape(title))
	}
}

// Close ends a picture.
func Close(w io.Writer) { fmt.Fprintln(w, "</svg>") }

// Escape returns markup that shows s as one line of text.
func Escape(s string) string {
	// XML forbids these two besides the control characters.
	forbidden := strings.NewReplacer("\ufffe", "\ufffd", "\uffff", "\ufffd")
	return html.EscapeString(forbidden.Replace(text.Printable(s)))
}
