package family

import (
	"fmt"
	"strings"
)

// LargestFile is the most bytes that a rule file may have.
const LargestFile = 32 << 20

// FileName returns the name of a rule's file, without its extension. It has no folder in it.
func FileName(rule string) string { return strings.NewReplacer("/", "_", `\`, "_").Replace(rule) }

// A FileError is a fault in a rule file.
type FileError struct {
	File string
	Line int
	Err  error
}

func (e *FileError) Error() string { return fmt.Sprintf("%s line %d: %v", e.File, e.Line, e.Err) }
func (e *FileError) Unwrap() error { return e.Err }
