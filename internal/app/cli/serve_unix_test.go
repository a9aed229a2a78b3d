//go:build unix

package cli

import (
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
)

func TestServePrintsItsAddressAndStopsOnInterrupt(t *testing.T) {
	s := newShell(t)
	for _, line := range []string{"exec life serve --listen 0", "exec life serve glider --listen 127.0.0.1:0"} {
		p := s.start(line)
		printed, err := p.stdout.ReadString('\n')
		s.check(err)
		address, err := url.Parse(strings.TrimSpace(printed))
		s.check(err)
		if address.Hostname() != "127.0.0.1" || address.Path != "/" {
			t.Fatalf("%s printed %q", line, printed)
		}
		response, err := http.Get(address.String())
		s.check(err)
		response.Body.Close()
		if kind := response.Header.Get("Content-Type"); !strings.HasPrefix(kind, "text/html") {
			t.Errorf("the page is %s: %s", kind, response.Status)
		}
		if complaint := s.run("life serve glider --listen "+address.Host, 1); !strings.Contains(complaint, "--listen") {
			t.Errorf("a port in use gives %q", complaint)
		}
		s.check(p.Process.Signal(os.Interrupt))
		if complaint := s.expect(p, 130); complaint != "" {
			t.Errorf("stopping printed %q", complaint)
		}
	}
}
