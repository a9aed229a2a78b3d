package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/life/life/internal/app/view/tab/tabtest"
	"github.com/life/life/internal/check/browsers"
)

// TestFirefox loads the page in a second browser, and draws, pastes and saves.
func TestFirefox(t *testing.T) {
	downloads := t.TempDir()
	f := startFirefox(t, downloads)
	address := startServer(t, Options{})
	f.must("browsingContext.navigate", object{"url": address, "wait": "complete"})
	f.loaded()

	const x, y, cell = 300, 200, openingCellSize
	f.mouse(moveTo(x, y), object{"type": "pointerDown", "button": 0}, moveTo(x+2*cell, y), object{"type": "pointerUp", "button": 0})
	f.shows(tabtest.Picture(0, 0, "OOO"))

	// The page's own Copy fills the clipboard, and the paste is Firefox's.
	f.control("c")
	f.says("toast", "Copied as RLE")
	f.control("v")
	f.middleOf(button("place"))
	f.clickAt(x+cell, y+2*cell)
	both := tabtest.Picture(0, 0, "OOO", "", "OOO")
	f.shows(both)

	f.must("browsingContext.reload", object{"wait": "complete"})
	f.loaded()
	f.shows(both)
	f.clickAt(f.middleOf(button("save")))
	f.clickAt(f.middleOf("#save-form .primary"))
	f.finds(filepath.Join(downloads, "pattern-gen0.rle"), both)
	f.clickAt(f.middleOf(button("undo")))
	f.shows(tabtest.Picture(0, 0, "OOO"))
}

type object = map[string]any

// A firefox is one tab, driven over WebDriver BiDi.
type firefox struct {
	reader
	conn *websocket.Conn
	tab  string
}

// firefoxPreferences turn off what would use the network, beyond what remote control turns off itself.
const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.download.alwaysOpenPanel", false);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
`

func startFirefox(t *testing.T, downloads string) *firefox {
	t.Helper()
	program, profile := browsers.Need(t, "firefox-esr"), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxPreferences, downloads), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*tabtest.Patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_, _ = io.Copy(io.Discard, log) // It ends once the helper processes, which use the profile, have gone too.
		_ = cmd.Wait()                  // It was killed.
	})

	f := &firefox{}
	f.reader = reader{t, f.evaluate}
	for lines := bufio.NewScanner(log); f.conn == nil && lines.Scan(); {
		if address, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			if f.conn, _, err = websocket.Dial(ctx, address+"/session", nil); err != nil {
				t.Fatal(err)
			}
		}
	}
	if f.conn == nil {
		t.Fatal("Firefox ended before it listened")
	}
	t.Cleanup(func() { _ = f.conn.CloseNow() })
	f.must("session.new", object{"capabilities": object{}})
	var tree struct{ Contexts []struct{ Context string } }
	if err := f.call("browsingContext.getTree", object{}, &tree); err != nil {
		t.Fatal(err)
	}
	f.tab = tree.Contexts[0].Context
	return f
}

// call waits for a command's result. No events are subscribed to, so that is the next message.
func (f *firefox) call(method string, parameters object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), tabtest.Patience)
	defer cancel()
	if err := wsjson.Write(ctx, f.conn, object{"id": 1, "method": method, "params": parameters}); err != nil {
		return err
	}
	var answer struct {
		Error, Message string
		Result         json.RawMessage
	}
	if err := wsjson.Read(ctx, f.conn, &answer); err != nil {
		return err
	}
	if answer.Error != "" {
		return fmt.Errorf("%s: %s: %s", method, answer.Error, answer.Message)
	}
	return json.Unmarshal(answer.Result, result)
}

// must gives a command to the tab.
func (f *firefox) must(method string, parameters object) {
	f.t.Helper()
	parameters["context"] = f.tab
	if err := f.call(method, parameters, new(any)); err != nil {
		f.t.Fatal(err)
	}
}

func (f *firefox) evaluate(expression string) (string, error) {
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.tab}, "awaitPromise": true}, &outcome)
	if err == nil && outcome.ExceptionDetails != nil {
		err = fmt.Errorf("the script threw %s", outcome.ExceptionDetails.Text)
	}
	return outcome.Result.Value, err
}

func moveTo(x, y float64) object { return object{"type": "pointerMove", "x": int(x), "y": int(y)} }

func (f *firefox) mouse(actions ...object) {
	f.t.Helper()
	f.must("input.performActions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": actions}}})
}

func (f *firefox) clickAt(x, y float64) {
	f.t.Helper()
	f.mouse(moveTo(x, y), object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// control presses a letter with Ctrl held.
func (f *firefox) control(letter string) {
	f.t.Helper()
	const ctrl = "\ue009"
	actions := []object{{"type": "keyDown", "value": ctrl}, {"type": "keyDown", "value": letter}, {"type": "keyUp", "value": letter}, {"type": "keyUp", "value": ctrl}}
	f.must("input.performActions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}})
}
