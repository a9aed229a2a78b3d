//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/life/life/internal/check/testenv"
)

// A terminal is a private tmux server that runs one shell command.
type terminal struct {
	t         *testing.T
	tmux, dir string
}

// openTerminal runs a command, and afterwards prints its exit status and
// whether the terminal's modes are as they were.
func openTerminal(t *testing.T, commandLine string) terminal {
	term := terminal{t, testenv.Need(t, "tmux"), t.TempDir()}
	script := `export TERM=xterm-256color; before=$(stty -g); echo earlier output; ` + commandLine +
		`; status=$?; [ "$before" = "$(stty -g)" ] && echo "status $status, restored"; read line`
	term.do("-u", "-f", os.DevNull, "new-session", "-d", "-x", "100", "-y", "20", "sh", "-c", script)
	t.Cleanup(func() { term.do("kill-server") })
	return term
}

func (term terminal) do(args ...string) string {
	term.t.Helper()
	// The socket's path is relative because a full one may be too long.
	cmd := exec.Command(term.tmux, append([]string{"-S", "tmux.socket"}, args...)...)
	cmd.Dir, cmd.Env = term.dir, append(os.Environ(), "NO_COLOR=", "PWD="+term.dir)
	out, err := cmd.CombinedOutput()
	if err != nil {
		term.t.Fatalf("tmux %v: %v: %s", args, err, out)
	}
	return string(out)
}

func (term terminal) press(keys ...string) { term.do(append([]string{"send-keys"}, keys...)...) }

// await returns once the screen matches a regular expression.
func (term terminal) await(pattern string) {
	term.t.Helper()
	wanted := regexp.MustCompile(pattern)
	for giveUp := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		screen := term.do("capture-pane", "-p")
		if wanted.MatchString(screen) {
			return
		}
		if time.Now().After(giveUp) {
			term.t.Fatalf("no %s in:\n%s", pattern, screen)
		}
	}
}

func (term terminal) awaitRestored(status string) {
	term.t.Helper()
	term.await(`(?s)earlier output.*status ` + status + `, restored`)
	if modes := term.do("display-message", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"); modes != "0 0 1\n" {
		term.t.Errorf("alternate screen, mouse and cursor are left as %s", modes)
	}
}

func (term terminal) file(name string) string {
	term.t.Helper()
	content, err := os.ReadFile(filepath.Join(term.dir, name))
	if err != nil {
		term.t.Fatal(err)
	}
	return string(content)
}

func TestWatchStepsResizesAndSaves(t *testing.T) {
	t.Parallel()
	term := openTerminal(t, `printf '#N <b>\033[2J\nx = 3, y = 1\n3o!' | life watch --paused`)
	term.await(`(?s) ██████\n.*paused +gen 0 +pop 3 .*<b>�\[2J`)
	term.press("n")
	term.await(`(?s)( +██\n){3}.*gen 1 `)
	term.do("resize-window", "-x", "40", "-y", "7")
	term.await(`^\n( {19}██\n){3}\n paused +gen 1 .*\n\? help.*\n$`)
	term.press("s", "b.rle", "Enter")
	term.await("Saved generation 1 as b.rle")
	if saved := term.file("b.rle"); !strings.Contains(saved, "Gen=1") || !strings.Contains(saved, "o$o$o!") {
		t.Errorf("saved:\n%s", saved)
	}
	term.press("Space")
	term.await(`playing +gen \d\d`)
	term.do("resize-window", "-x", "100", "-y", "20")
	term.press("q")
	term.awaitRestored("0")
}

func TestWatchAnswersDuringALongStep(t *testing.T) {
	t.Parallel()
	term := openTerminal(t, `life watch gosper-gun --paused --engine tiles`)
	term.await("paused")
	term.press("g", "1e15", "Enter")
	term.await("At generation .* of 1e15")
	term.press("+")
	term.await("working .* zoom 3:1")
	term.press("Space")
	term.await(`paused +gen [1-9]`)
	term.press("g", "1e15", "Enter")
	term.await("working")
	term.press("C-c")
	term.awaitRestored("130")
}

func TestWatchRestoresTheTerminalOnASignal(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		term := openTerminal(t, `sh -c 'echo $$ >pid; exec life watch glider'`)
		term.await("playing")
		pid, err := strconv.Atoi(strings.TrimSpace(term.file("pid")))
		if err != nil {
			t.Fatal(err)
		}
		if err := syscall.Kill(pid, signal); err != nil {
			t.Fatal(err)
		}
		term.awaitRestored("130")
	}
}

func TestWatchHonoursNoColor(t *testing.T) {
	t.Parallel()
	colour := regexp.MustCompile(`\x1b\[(\d+;)*([349][0-8]|10[0-7])[;m]`)
	for setting, want := range map[string]bool{"": true, "yes please": false} {
		term := openTerminal(t, `life soup --size 300x300 --seed 1 | NO_COLOR='`+setting+`' life watch --paused`)
		term.await("zoom 1:16")
		if screen := term.do("capture-pane", "-p", "-e"); colour.MatchString(screen) != want {
			t.Errorf("NO_COLOR=%s gives %q", setting, screen)
		}
	}
}

func TestPrintedCommentsStayTextInATerminal(t *testing.T) {
	t.Parallel()
	term := openTerminal(t, `printf '#N a\033[2J\n#O b\033[2J\n#C c\033[2J\n3o!' | life convert`)
	term.await(`(?s)earlier output.*#N a�\[2J\n#O b�\[2J\n#C c�\[2J\n`)
}
