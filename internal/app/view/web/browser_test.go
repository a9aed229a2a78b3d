package web

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"os"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/life/life/internal/app/view/tab/tabtest"
	"github.com/life/life/internal/check/testenv"
)

// startChromium returns a context from which tabs can be made.
func startChromium(t testing.TB) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: -short starts no browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Need(t, "chromium")),
		chromedp.WSURLReadTimeout(tabtest.Patience),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // It will not start as root otherwise.
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// A browserTab is the page, open in Chromium.
type browserTab struct {
	t   testing.TB
	ctx context.Context
}

// openTab waits for the first frame. The test fails if a script throws or the content policy is broken.
func openTab(chromium context.Context, t testing.TB, address string, screen chromedp.Action[chromedp.Void]) browserTab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium)
	messages, drained := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(drained)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Source == "security" {
				t.Errorf("the page's console: %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-drained
	})
	b := browserTab{t, ctx}
	// While it watches the network, the debugger copies every frame to the test, as text.
	b.do(send(network.Disable, cdp.Empty{}), screen, chromedp.Navigate(address))
	b.waitFor(`document.getElementById("generation").textContent !== ""`)
	return b
}

func (b browserTab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, tabtest.Patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// evaluate runs a JavaScript function on some arguments.
func evaluate[T any](b browserTab, function string, arguments ...any) T {
	b.t.Helper()
	list, err := json.Marshal(append([]any{}, arguments...))
	if err != nil {
		b.t.Fatal(err)
	}
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf("(%s)(...%s)", function, list), chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// eventually retries a check until it returns no complaint.
func (b browserTab) eventually(check func() string) {
	b.t.Helper()
	deadline := time.Now().Add(tabtest.Patience)
	for complaint := check(); complaint != ""; complaint = check() {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s (the toast says %q)", complaint, b.text("toast-text"))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (b browserTab) waitFor(condition string) {
	b.t.Helper()
	b.eventually(func() string {
		if evaluate[bool](b, "() => Boolean("+condition+")") {
			return ""
		}
		return "never true: " + condition
	})
}

func (b browserTab) text(id string) string {
	b.t.Helper()
	return evaluate[string](b, `(id) => document.getElementById(id).textContent`, id)
}

func (b browserTab) reads(id, want string) {
	b.t.Helper()
	b.eventually(func() string {
		if got := b.text(id); got != want {
			return fmt.Sprintf("#%s reads %q, want %q", id, got, want)
		}
		return ""
	})
}

func (b browserTab) click(action string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(`button[data-action="` + action + `"]`)))
}

// readCanvas finds the pixels in the colour of live cells, and groups them into cells by the zoom on show.
const readCanvas = `() => {
	const board = document.getElementById("board");
	const probe = document.body.appendChild(document.createElement("i"));
	probe.style.color = "var(--alive)";
	const [r, g, b] = getComputedStyle(probe).color.match(/\d+/g).map(Number);
	probe.remove();
	const { data, width } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
	const lit = [];
	let [left, top] = [Infinity, Infinity];
	for (let i = 0; i < data.length / 4; i++) {
		if (data[4 * i] !== r || data[4 * i + 1] !== g || data[4 * i + 2] !== b) continue;
		const [x, y] = [i % width, Math.floor(i / width)];
		[left, top] = [Math.min(left, x), Math.min(top, y)];
		lit.push([x, y]);
	}
	const size = Number(document.getElementById("scale").textContent.match(/\d+/)[0]) * devicePixelRatio;
	const cells = new Set(lit.map(([x, y]) => JSON.stringify([Math.floor((x - left) / size), Math.floor((y - top) / size)])));
	return [...cells].map((cell) => JSON.parse(cell));
}`

func (b browserTab) canvas() tabtest.CellSet {
	b.t.Helper()
	set := tabtest.CellSet{}
	for _, cell := range evaluate[[][2]int](b, readCanvas) {
		set[image.Pt(cell[0], cell[1])] = struct{}{}
	}
	return set
}

// shows waits until the canvas has just these cells, wherever they lie.
func (b browserTab) shows(want tabtest.CellSet) {
	b.t.Helper()
	b.eventually(func() string {
		if got := b.canvas(); !maps.Equal(got, tabtest.AtOrigin(want)) {
			return fmt.Sprintf("the canvas shows %v, want %v", got, tabtest.AtOrigin(want))
		}
		return ""
	})
}
