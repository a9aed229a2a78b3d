package tab

import (
	"strings"

	"github.com/life/life/format"
	"github.com/life/life/internal/text"
)

// AboutPattern returns a pattern's words, made printable and cut to length.
func AboutPattern(p *format.Pattern) About {
	const maxName, maxComments = 200, 20_000
	var comments strings.Builder
	for _, warning := range p.Warnings {
		comments.WriteString("Warning: " + text.Printable(warning) + "\n")
	}
	if p.Author != "" {
		comments.WriteString("By " + text.Printable(p.Author) + "\n")
	}
	for _, line := range p.Comments {
		comments.WriteString(text.Printable(line) + "\n")
	}
	return About{
		Type:     "about",
		Name:     text.Truncate(text.Printable(p.Name), maxName),
		Comments: text.Truncate(strings.TrimSpace(comments.String()), maxComments),
	}
}

// warningNote says what was doubtful in reading p, such as that it may be cut short.
func warningNote(p *format.Pattern) string {
	if len(p.Warnings) == 0 {
		return ""
	}
	return "Warning: " + asMessage(strings.Join(p.Warnings, "; ")) + "."
}
