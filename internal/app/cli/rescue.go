package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life/format"
	"github.com/life/life/internal/app/atomicfile"
	"github.com/life/life/internal/text"
)

// rescue saves a result that cause kept from its target, which is "" for
// standard output. It tries beside the target and then the working directory,
// and returns cause with word of where the result is.
func rescue(ctx context.Context, p *format.Pattern, target string, cause error) error {
	stem := "life-result"
	if target != "" && !atomicfile.IsStream(target) {
		stem, _ = cutGzip(target)
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	generation := p.Universe.Generation().String()
	var err error
	for _, stem := range slices.Compact([]string{stem, filepath.Base(stem)}) {
		path := unusedName(stem, ".mc", target)
		if err = writeMacrocell(ctx, path, p); err == nil {
			return fmt.Errorf("%w; generation %s is saved as macrocell in %s", cause, text.Truncate(generation, 40), path)
		}
	}
	return fmt.Errorf("%w; nor could it be saved as macrocell: %w", cause, err)
}

// unusedName numbers a file name until it is neither a file that exists nor the one to avoid.
func unusedName(stem, extension, avoid string) string {
	path := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil && path != avoid {
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}
