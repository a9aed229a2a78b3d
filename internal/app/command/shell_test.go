package command

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/life/life/internal/check/testenv"
)

func TestAShellReadsBackAShellWord(t *testing.T) {
	shell := testenv.Need(t, "sh")
	for _, word := range []string{
		"", "plain-1", "it's $HOME", "naïve 生命", "a\u200fb", "\u200b", "-\u00a0%s\\n'\"7", "a\tb\nc", "\xff", "\ufeffa", "a\u3164", "a\ufe0f",
	} {
		quoted := ShellWord(word)
		got, err := exec.Command(shell, "-c", "printf '[%s]' "+quoted).Output()
		if err != nil || string(got) != "["+word+"]" || strings.ContainsAny(quoted, "\u200f\u200b\u00a0\t\n\ufeff\u3164\ufe0f") {
			t.Errorf("%q is written %s, and read as %q (%v)", word, quoted, got, err)
		}
	}
}
