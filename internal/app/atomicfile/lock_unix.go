//go:build unix && !aix && !solaris

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// lock reports whether it got the file's lock, which lasts until the file is closed or the process dies.
func lock(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

func inUse(path string, _ fs.FileInfo) bool {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return true
	}
	defer file.Close()
	return !lock(file)
}

// closeAs renames the file first, so that it is locked for as long as it has its temporary name.
func closeAs(file *os.File, target string) error {
	if err := os.Rename(file.Name(), target); err != nil {
		return err
	}
	return file.Close()
}
