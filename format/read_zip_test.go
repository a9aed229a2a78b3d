package format

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/life/life"
)

func TestMembersOfAZipShareTheLimitOnText(t *testing.T) {
	const text = "x = 3, y = 1\n3o!\n"
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range []string{"a.rle", "b.rle"} {
		member, err := w.Create(name)
		if err == nil {
			_, err = member.Write([]byte(text + strings.Repeat("\n", 100)))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	a, err := Decoder{}.openArchive(&packed)
	if err != nil {
		t.Fatal(err)
	}
	a.latest.consumed = maxTextBytes - 200 // as if earlier members had left room for one more
	if _, err := a.next(); err != nil {
		t.Fatal(err)
	}
	if _, err := a.next(); !errors.Is(err, life.ErrLimit) {
		t.Errorf("the second member gave %v", err)
	}
}
