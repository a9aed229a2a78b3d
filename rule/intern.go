package rule

import (
	"crypto/sha256"
	"fmt"
	"runtime"
	"sync"
	"weak"

	"github.com/life/life/internal/family"
)

// Rules are compared with ==, so equal descriptions must be one pointer. described finds
// those that are in use, and lets the others go: a rule file's tree can take megabytes.
var described = struct {
	sync.Mutex
	byDigest map[digest]weak.Pointer[family.Description]
}{byDigest: map[digest]weak.Pointer[family.Description]{}}

type digest [sha256.Size]byte

// intern returns the one description that equals d. definition is the text of d's table or tree, if its name does not spell it out.
func intern(d family.Description, definition string) *family.Description {
	if d.Names == nil {
		d.Names = make([]string, d.States)
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %v %q %d %s%s", d.Name, d.Colors, d.Names, len(definition), definition, d.Source)
	key := digest(hash.Sum(nil))

	described.Lock()
	defer described.Unlock()
	if known := described.byDigest[key].Value(); known != nil {
		return known
	}
	described.byDigest[key] = weak.Make(&d)
	runtime.AddCleanup(&d, forget, key)
	return &d
}

func forget(key digest) {
	described.Lock()
	defer described.Unlock()
	if described.byDigest[key].Value() == nil { // it may have been described again meanwhile
		delete(described.byDigest, key)
	}
}
