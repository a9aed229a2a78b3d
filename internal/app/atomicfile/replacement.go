package atomicfile

import (
	"cmp"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

// A replacement is a temporary file beside its target. It is locked while it is
// open, so one that is not locked was left by a program that was killed.
type replacement struct {
	*os.File
	target string

	unsynced int        // bytes written since the last early sync began
	syncing  chan error // gives the result of that sync; nil if none is pending
}

// temporaryName matches what newReplacement makes, and nothing that a person would.
var temporaryName = regexp.MustCompile(`^\.life-[A-Z2-7]{26}\.tmp$`)

var (
	unfinished sync.Map // the replacements of this process, as keys
	swept      sync.Map // the directories that it has cleared of stale ones
)

func newReplacement(target string) (pending, error) {
	dir := filepath.Dir(target)
	if _, done := swept.LoadOrStore(dir, nil); !done {
		sweep(dir)
	}
	mode, existing := fs.FileMode(0o666), false
	if info, err := os.Stat(target); err == nil {
		mode, existing = info.Mode().Perm(), true
	}
	file, err := os.OpenFile(filepath.Join(dir, ".life-"+rand.Text()[:26]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	lock(file) // Where the file system has no locks, sweep gets none either, and removes nothing.
	if existing {
		_ = file.Chmod(mode) // This undoes the umask, on those file systems that have permissions.
	}
	r := &replacement{File: file, target: target}
	unfinished.Store(r, nil)
	return r, nil
}

// syncBytes is how much is written before the disk is set to work on it. Otherwise the disk would
// start only at commit, and a large file would take the time to make it plus the time to store it.
const syncBytes = 4 << 20

func (r *replacement) Write(p []byte) (int, error) {
	r.unsynced += len(p)
	if idle := r.syncing == nil || len(r.syncing) > 0; idle && r.unsynced >= syncBytes {
		if err := r.awaitSync(); err != nil {
			return 0, err
		}
		done := make(chan error, 1)
		go func() { done <- r.Sync() }()
		r.unsynced, r.syncing = len(p), done
	}
	return r.File.Write(p)
}

// awaitSync returns the result of an early sync. The system may report a failure only once, so none is ignored.
func (r *replacement) awaitSync() (err error) {
	if r.syncing != nil {
		err, r.syncing = <-r.syncing, nil
	}
	return err
}

func (r *replacement) commit() error {
	if err := cmp.Or(r.awaitSync(), r.Sync()); err != nil {
		return err
	}
	if err := closeAs(r.File, r.target); err != nil {
		return err
	}
	unfinished.Delete(r)
	return nil
}

func (r *replacement) discard() error {
	if _, ok := unfinished.LoadAndDelete(r); !ok {
		return nil
	}
	r.Close() // It may be closed already. Windows cannot remove an open file.
	return os.Remove(r.Name())
}

// Abandon removes the temporary files of every Write in progress, which will
// then fail. It is for a program that is about to exit without waiting for them.
func Abandon() {
	for r := range unfinished.Range {
		_ = r.(*replacement).discard() // What remains is swept later.
	}
}

// sweep removes stale temporary files. It is a courtesy, so it reports no errors.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !temporaryName.MatchString(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		// An empty file may be so new that its maker has yet to lock it.
		if info, err := entry.Info(); err == nil && (info.Size() > 0 || time.Since(info.ModTime()) > time.Minute) && !inUse(path, info) {
			_ = os.Remove(path)
		}
	}
}
