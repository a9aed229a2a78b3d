package format

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/life/life/internal/family"
	"github.com/life/life/internal/memory"
)

const zipMagic = "PK\x03\x04"

// A zip's directory is at its end, so all of it is held in memory. Nothing from it is written anywhere.
const (
	maxZipBytes   = 256 << 20
	maxZipMembers = 10_000
)

// patternExtensions are those of the members that are read. Golly's own zips have patterns with none.
var patternExtensions = []string{"", ".rle", ".mc", ".mcl", ".lif", ".life", ".cells", ".gz"}

// An archive reads the patterns of a zip in order. Its rule files serve them all, whatever folders they are in.
type archive struct {
	options   Decoder
	ruleFiles map[string]string
	waiting   []*zip.File
	member    string        // the name of the one that is open
	stream    *StreamReader // of that member, or nil
	started   bool          // a pattern has been read
	// latest is the last member to be opened. Each counts its bytes on from the one before, so that
	// members in gzip, whose sizes the directory does not give, share one limit.
	latest *input
}

func (d Decoder) openArchive(in io.Reader) (*archive, error) {
	limit := min(maxZipBytes, d.Memory.Limit()/2)
	packed, err := io.ReadAll(io.LimitReader(in, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(packed)) > limit {
		return nil, memory.Limitf("the zip is longer than the limit of 256 MiB, or half the memory allowed")
	}
	directory, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // No member's name is ever used as a path.
		return nil, brokenZip(err)
	}
	if len(directory.File) > maxZipMembers {
		return nil, memory.Limitf("the zip has more files than the limit of %d", maxZipMembers)
	}
	a := &archive{options: d, ruleFiles: map[string]string{}, latest: new(input)}
	// Package zip refuses a member that unpacks to more than its directory says.
	var patternBytes, ruleBytes float64
	for _, member := range directory.File {
		switch name := path.Base(member.Name); {
		case member.FileInfo().IsDir(), strings.HasPrefix(name, "."), strings.Contains(member.Name, "__MACOSX/"):
		case name == "[Content_Types].xml":
			return nil, foreignError([]byte(zipMagic))
		case path.Ext(name) == ".rule":
			if ruleBytes += float64(member.UncompressedSize64); ruleBytes > family.LargestFile {
				return nil, errRuleFileTooLong
			}
			if err := a.addRuleFile(name, member); err != nil {
				return nil, err
			}
		case slices.Contains(patternExtensions, strings.ToLower(path.Ext(name))):
			if patternBytes += float64(member.UncompressedSize64); patternBytes > maxTextBytes {
				return nil, memory.Limitf("the zip's patterns unpack to more than the limit of 1 GiB")
			}
			a.waiting = append(a.waiting, member)
		}
	}
	return a, nil
}

func (a *archive) addRuleFile(name string, member *zip.File) error {
	text, err := unpack(member)
	if err != nil {
		return brokenZip(err)
	}
	if earlier, again := a.ruleFiles[name]; again && earlier != text {
		return unsupportedf("unsupported format: the zip has two different rule files named %s; unpack it", quote(name))
	}
	a.ruleFiles[name] = text
	return nil
}

func brokenZip(err error) error { return &SyntaxError{Err: fmt.Errorf("the zip is damaged (%w)", err)} }

func unpack(member *zip.File) (string, error) {
	r, err := member.Open()
	if err != nil {
		return "", err
	}
	defer r.Close()
	text, err := io.ReadAll(r)
	return string(text), err
}

// next is [StreamReader.Next].
func (a *archive) next() (*Pattern, error) {
	for a.stream != nil || len(a.waiting) > 0 {
		p, err := a.nextInMember()
		// A file without an extension may be a README.
		if errors.Is(err, io.EOF) || errors.Is(err, ErrUnrecognized) && path.Ext(a.member) == "" {
			a.stream = nil
			continue
		}
		if err != nil {
			a.stream, a.waiting = nil, nil
			return nil, fmt.Errorf("%s in the zip: %w", quote(a.member), err)
		}
		a.started = true
		return p, nil
	}
	if !a.started {
		return nil, unsupportedf("unsupported format: this is a zip archive with no pattern file in it, such as an .rle or an .mc; unpack it")
	}
	return nil, io.EOF
}

func (a *archive) nextInMember() (*Pattern, error) {
	if a.stream == nil {
		member := a.waiting[0]
		a.member, a.waiting = member.Name, a.waiting[1:]
		r, err := member.Open() // It holds nothing that needs closing.
		if err != nil {
			return nil, brokenZip(err)
		}
		if a.stream, err = a.options.newStream(memberReader{r}, a); err != nil {
			return nil, err
		}
		a.stream.in.packed = true // so that its checksum is checked
	}
	return a.stream.Next()
}

// A memberReader tells a fault in the zip from a failure of the caller's reader.
type memberReader struct{ io.Reader }

func (m memberReader) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = brokenZip(err)
	}
	return n, err
}

// first returns the first pattern, with a warning if there may be more.
func (a *archive) first() (*Pattern, error) {
	p, err := a.next()
	if err == nil && (len(a.waiting) > 0 || a.stream.reader.more != nil) {
		p.Warnings = append(p.Warnings, fmt.Sprintf("of the patterns in the zip only the first is read, from %s; run --batch reads them all", quote(a.member)))
	}
	return p, err
}
