package web

import (
	"io"
	"time"

	"github.com/life/life/format"
	"github.com/life/life/internal/app/view/tab"
)

// A backup is the pattern as the last edit left it, for the browser to store.
// Its text is empty if it is too large.
type backup struct {
	Type     string `json:"type"`
	Edits    int    `json:"edits"`
	Empty    bool   `json:"empty"`
	FileName string `json:"fileName"`
	Text     string `json:"text"`
}

// A backupSchedule makes a backup for every edit of a small pattern. A stroke is many edits
// a second, so a larger pattern gets fewer.
type backupSchedule struct {
	refresh func() // asks for a scene
	taken   bool
	edits   int // of the last backup
	next    time.Time
}

func (b *backupSchedule) due(s tab.Scene) bool {
	return !b.taken || s.Edits != b.edits && !time.Now().Before(b.next)
}

func (b *backupSchedule) take(s tab.Scene) backup {
	const smallBytes, largeInterval = 32 << 10, time.Second
	p := s.LastEdit()
	made := backup{Type: "backup", Edits: s.Edits, Empty: p.Universe.Bounds().Empty()}
	for _, f := range []format.Format{format.RLE, format.Macrocell} {
		var text cappedBuffer
		if (format.Encoder{MaxBytes: maxBackupBytes}).Encode(&text, p, f) == nil {
			made.FileName, made.Text = fileName(p, f), string(text)
			break
		}
	}
	b.taken, b.edits = true, s.Edits
	if made.Text == "" || len(made.Text) > smallBytes {
		b.next = time.Now().Add(largeInterval)
		time.AfterFunc(largeInterval, b.refresh)
	}
	return made
}

// A cappedBuffer stops a macrocell, which an Encoder's MaxBytes does not limit.
type cappedBuffer []byte

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if len(*b)+len(p) > maxBackupBytes {
		return 0, io.ErrShortWrite
	}
	*b = append(*b, p...)
	return len(p), nil
}
