package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
)

// A replacement stands in for renameio, which has no Windows build because
// Windows does not promise that a rename is atomic on every file system.
type replacement struct {
	*os.File
	target string
	done   bool
}

func newReplacement(target string) (pending, error) {
	file, err := os.CreateTemp(filepath.Dir(target), "."+filepath.Base(target))
	return &replacement{File: file, target: target}, err
}

func (r *replacement) CloseAtomicallyReplace() error {
	if err := errors.Join(r.Sync(), r.Close()); err != nil {
		return err
	}
	err := os.Rename(r.Name(), r.target)
	r.done = err == nil
	return err
}

func (r *replacement) Cleanup() error {
	if r.done {
		return nil
	}
	r.Close() // It may be closed already; an open file cannot be removed.
	return os.Remove(r.Name())
}
