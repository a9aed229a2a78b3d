//go:build !unix || aix || solaris

package atomicfile

import (
	"io/fs"
	"os"
	"time"
)

func lock(*os.File) bool { return false }

// inUse has no lock to go by, so it goes by how lately the file was written.
func inUse(_ string, info fs.FileInfo) bool { return time.Since(info.ModTime()) < time.Hour }

// closeAs closes the file first, since Windows cannot rename an open one.
func closeAs(file *os.File, target string) error {
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(file.Name(), target)
}
