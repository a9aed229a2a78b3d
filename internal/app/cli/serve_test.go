package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/spf13/cobra"
)

func TestServeNamesAPatternAfterItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my row.rle")
	for content, want := range map[string]string{"3o!": "my row.rle", "#N blinker\n3o!": "blinker"} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := new(cobra.Command)
		cmd.SetContext(t.Context())
		p, err := loadOrEmpty(cmd, new(inputFlags), []string{path})
		if err != nil || p.Name != want {
			t.Errorf("%q gave %+v, %v; want the name %q", content, p, err, want)
		}
	}
}
