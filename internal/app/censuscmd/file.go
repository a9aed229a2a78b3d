package censuscmd

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/life/life/census"
	"github.com/life/life/internal/app/atomicfile"
)

// wantedLine is in the header of an unfinished run, so that --resume knows where
// to stop. A finished run has none, so its file does not depend on its history.
const wantedLine = "\n@WANTED "

var wantedValue = regexp.MustCompile(`[\r\n]\s*@WANTED[ \t]+(\S*)`)

func save(path string, r *census.Result, wanted census.Range) error {
	var file bytes.Buffer
	if _, err := r.WriteTo(&file); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		header, rest, _ := bytes.Cut(file.Bytes(), []byte("\n\n"))
		extra := ""
		if len(r.Missing(wanted)) > 0 {
			extra = wantedLine + wanted.String()
		}
		_, err := fmt.Fprintf(w, "%s%s\n\n%s", header, extra, rest)
		return err
	})
}

// Load reads a saved result.
func Load(path string) (*census.Result, error) {
	r, _, err := load(path)
	return r, err
}

// load also returns the soups that the run was to count: those that it says it
// wanted, or else all from its first to its last.
func load(path string) (r *census.Result, wanted census.Range, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, wanted, err
	}
	defer file.Close()
	var seen bytes.Buffer
	const headerBytes = 1 << 20
	if r, err = census.Read(io.MultiReader(io.TeeReader(io.LimitReader(file, headerBytes), &seen), file)); err != nil {
		return nil, wanted, fmt.Errorf("%s: %w", path, err)
	}
	header, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), seen.Bytes()) // Read has decoded it without error.
	if match := wantedValue.FindSubmatch(header); match != nil {
		var first, last int64
		if _, err := fmt.Fscanf(bytes.NewReader(match[1]), "%d-%d", &first, &last); err != nil || first < 0 || last < first || last > 2*maxIndex {
			return nil, wanted, fmt.Errorf("%s: @WANTED needs a first and a last soup, such as 0-999", path)
		}
		wanted = census.Range{Start: first, End: last + 1}
	} else if counted := r.Ranges(); len(counted) > 0 {
		wanted = census.Range{Start: counted[0].Start, End: counted[len(counted)-1].End}
	}
	return r, wanted, nil
}
