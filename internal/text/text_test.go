package text

import "testing"

func TestPrintable(t *testing.T) {
	for input, want := range map[string]string{
		"Gösper's 銃":        "Gösper's 銃",
		"two\nlines\tapart": "two lines apart",
		"\x1b[2Jclear":      "\ufffd[2Jclear",
		"\u009b31m":         "\ufffd31m",
		"caf\xe9":           "caf\ufffd",
		"a\u202eb":          "a\ufffdb",
	} {
		if got := Printable(input); got != want {
			t.Errorf("Printable(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestTruncate(t *testing.T) {
	for n, want := range []string{"", "…", "é…", "ét…", "étés", "étés"} {
		if got := Truncate("étés", n); got != want {
			t.Errorf("Truncate to %d = %q, want %q", n, got, want)
		}
	}
}
