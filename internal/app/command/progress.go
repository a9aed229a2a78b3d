package command

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/life/life/internal/text"
)

const (
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
)

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// A Progress keeps one line of status on a terminal, once work has lasted a
// second. Anywhere else it shows nothing. It is safe for concurrent use.
type Progress struct {
	terminal *os.File // nil if there is none

	mu     sync.Mutex
	status string
	shown  int         // characters on the screen
	timer  *time.Timer // nil once stopped
}

// StartProgress starts the clock for a line on w. The caller must call Stop.
func StartProgress(w io.Writer) *Progress {
	p := new(Progress)
	if IsTerminal(w) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.terminal = w.(*os.File)
		p.timer = time.AfterFunc(progressDelay, p.tick)
	}
	return p
}

// Visible reports whether there is a terminal, and so any use in working out a status.
func (p *Progress) Visible() bool { return p.terminal != nil }

// Set changes the status. The screen follows a few times a second.
func (p *Progress) Set(format string, args ...any) {
	if !p.Visible() {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.status = fmt.Sprintf(format, args...)
}

// Aside takes the line off the screen while write, which must not use p, runs.
func (p *Progress) Aside(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	write()
}

// Stop erases the line for good. It may be called again.
func (p *Progress) Stop() {
	p.Aside(func() {
		if p.timer != nil {
			p.timer.Stop()
			p.timer = nil
		}
	})
}

func (p *Progress) tick() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	line := text.Truncate(text.Printable(p.status), p.columns())
	length := utf8.RuneCountInString(line)
	fmt.Fprint(p.terminal, "\r", line, strings.Repeat(" ", max(0, min(p.shown, p.columns())-length)))
	p.shown = length
	p.timer.Reset(progressInterval)
}

// erase uses spaces, which every terminal understands. Two more cover the ^C
// that an interrupt leaves behind.
func (p *Progress) erase() {
	if p.shown > 0 {
		fmt.Fprint(p.terminal, "\r", strings.Repeat(" ", min(p.shown+2, p.columns()+2)), "\r")
		p.shown = 0
	}
}

// columns is the longest status that, with a ^C after it, will not wrap.
func (p *Progress) columns() int {
	width, _, err := term.GetSize(int(p.terminal.Fd()))
	if err != nil || width < 4 {
		width = 80
	}
	return width - 3
}
