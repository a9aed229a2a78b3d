package web

import (
	"context"
	"fmt"
	"image"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/life/life/internal/app/view/tab/tabtest"
	"github.com/life/life/internal/check/reference"
	"github.com/life/life/internal/count"
	"github.com/life/life/rule"
)

// TestPage uses the page in Chromium as a person would, with real mouse, key, touch and clipboard events.
func TestPage(t *testing.T) {
	chromium, address := startChromium(t), startServer(t, Options{})
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		_, err := chromedp.CallBrowser(chromium, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted,
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	desktop := chromedp.EmulateViewport(1000, 640)
	phone := chromedp.EmulateViewport(360, 700, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)
	for _, test := range []struct {
		name   string
		screen chromedp.Action[chromedp.Void]
		run    func(browserTab)
	}{
		{"draw a blinker and step", desktop, drawBlinker},
		{"paste an RLE and rubbish", desktop, pasteRLEAndRubbish},
		{"Gosper gun at 10^18", desktop, gosperGunFarAhead},
		{"names stay text", desktop, namesStayText},
		{"keyboard alone", desktop, keyboardAlone},
		{"drag and wheel", desktop, dragAndWheel},
		{"drop, copy and download", desktop, dropCopyDownload},
		{"fill and play", desktop, fillAndPlay},
		{"light and dark", desktop, lightAndDark},
		{"tap and pinch", phone, tapAndPinch},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(openTab(chromium, t, address, test.screen)) })
	}
}

// An empty universe opens with the pencil in hand, at 16 pixels a cell.
const openingCellSize = 16

func drawBlinker(b browserTab) {
	row, column := tabtest.Picture(0, 0, "OOO"), tabtest.Picture(0, 0, "O", "O", "O")
	b.do(drag(300, 300, 300+2*openingCellSize, 300), mouseAway())
	b.shows(row)
	b.click("step")
	b.reads("generation", "1")
	b.shows(column)
	b.click("step")
	b.reads("generation", "2")
	b.shows(row)

	b.click("erase")
	b.do(chromedp.MouseClickXY(300+openingCellSize, 300), mouseAway())
	b.shows(tabtest.Picture(0, 0, "O.O"))
	b.click("undo")
	b.shows(row)
	b.click("undo")
	b.shows(tabtest.CellSet{})
}

func pasteRLEAndRubbish(b browserTab) {
	b.paste(tabtest.GliderRLE)
	b.shows(tabtest.Glider(0))
	b.reads("name", "glider")
	b.click("identify")
	b.waitFor(`/spaceship/i.test(document.getElementById("findings").textContent)`)

	b.paste("Dear diary, today I pasted the wrong thing.")
	b.waitFor(`document.querySelector("#toast.failed")?.checkVisibility()`)
	if complaint := b.text("toast-text"); !strings.Contains(complaint, "pasted text") {
		b.t.Errorf("the complaint is %q", complaint)
	}
	b.click("step")
	b.reads("generation", "1")
	b.shows(tabtest.Glider(1))
	b.reads("name", "glider")
}

func gosperGunFarAhead(b browserTab) {
	b.click("patterns")
	b.do(chromedp.Click(chromedp.CSS(`#library button[value="gosper-gun"]`)))
	b.reads("population", "36")
	gun := b.canvas()
	b.do(chromedp.SendKeys(chromedp.ID("goto"), "10^18"+kb.Enter))
	b.reads("generation", "1,000,000,000,000,000,000")

	// The gun repeats every 30 generations, with five more cells each time, and 10^18 - 220 is a multiple of 30.
	const early = 220
	want := reference.Advance(rule.Rule{}, gun, 0, early)
	b.reads("population", count.Format(big.NewInt(int64(len(want))+(1e18-early)/30*5)))
	// The gun is still on the screen, with the first of its gliders.
	nearGun := func(set tabtest.CellSet) tabtest.CellSet {
		set = tabtest.AtOrigin(set)
		maps.DeleteFunc(set, func(p image.Point, _ struct{}) bool { return !p.In(image.Rect(0, 0, 36, 20)) })
		return set
	}
	if got := nearGun(b.canvas()); !maps.Equal(got, nearGun(want)) {
		b.t.Errorf("the canvas shows %v, want %v", got, nearGun(want))
	}
}

func namesStayText(b browserTab) {
	const name, comment = `<script>throw 1</script>`, `<img src=x onerror="throw 2">`
	b.paste("#N " + name + "\n#C " + comment + "\x1b[31m\nx = 2, y = 2\n2o$2o!")
	b.reads("name", name)
	b.reads("comments", comment+"\ufffd[31m")
	b.do(shortcut("u"), chromedp.KeyEvent("<b>1</b>"+kb.Enter))
	b.waitFor(`document.getElementById("rule-error").textContent.includes("<b>1</b>")`)
	b.waitFor(`!document.querySelector("#name *, #comments *, #rule-error *")`)
}

func keyboardAlone(b browserTab) {
	b.do(chromedp.KeyEvent(kb.Enter + kb.ArrowRight + kb.Enter + kb.ArrowDown + kb.ArrowDown + kb.Enter + "m"))
	drawn := tabtest.Picture(0, 0, "OO", "..", ".O")
	b.shows(drawn)
	b.do(shortcut("u"), chromedp.KeyEvent("B2/S"+kb.Enter))
	b.waitFor(`document.activeElement.id === "board"`)
	b.do(chromedp.KeyEvent("n+"))
	b.reads("scale", "Zoom 24:1")
	seeds, err := rule.Parse("B2/S")
	if err != nil {
		b.t.Fatal(err)
	}
	b.shows(reference.Advance(seeds, drawn, 0, 1))
	b.do(chromedp.KeyEvent("r"))
	b.shows(drawn)
}

func dragAndWheel(b browserTab) {
	cellAt := func(x, y float64) (column, row int) {
		b.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
		if _, err := fmt.Sscanf(b.text("position"), "x %d · y %d", &column, &row); err != nil {
			b.t.Fatal(err)
		}
		return column, row
	}
	column, row := cellAt(300, 300)
	heldAt := func(x, y float64) {
		b.eventually(func() string {
			if c, r := cellAt(x, y); c != column || r != row {
				return fmt.Sprintf("the pointer is over (%d, %d), want (%d, %d)", c, r, column, row)
			}
			return ""
		})
	}
	b.click("move")
	b.do(drag(300, 300, 500, 200))
	heldAt(500, 200)
	b.do(send(input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: chromedp.MouseWheel, X: 500, Y: 200, DeltaX: 1, DeltaY: -120}))
	b.reads("scale", "Zoom 24:1")
	heldAt(500, 200)
	b.reads("population", "0")
}

func dropCopyDownload(b browserTab) {
	dir := b.t.TempDir()
	dropped, saved := filepath.Join(dir, "ship.cells"), filepath.Join(dir, "ship-gen0.rle")
	if err := os.WriteFile(dropped, []byte(".O.\r\n..O\r\nOOO\r\n"), 0o600); err != nil {
		b.t.Fatal(err)
	}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{dropped}, DragOperationsMask: 1}
		b.do(send(input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 300, Y: 300, Data: data}))
	}
	b.reads("name", "ship.cells")
	b.shows(tabtest.Glider(0))

	b.click("copy")
	b.reads("toast-text", "Copied as RLE.")
	copied := evaluate[string](b, `() => navigator.clipboard.readText()`)
	if !strings.Contains(copied, "bo$2bo$3o!") {
		b.t.Errorf("copied %q", copied)
	}

	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	if err != nil {
		b.t.Fatal(err)
	}
	b.click("save")
	b.do(chromedp.Click(chromedp.CSS("#save-form button")))
	b.eventually(func() string {
		if content, err := os.ReadFile(saved); string(content) != copied {
			return fmt.Sprintf("downloaded %q, %v", content, err)
		}
		return ""
	})
}

func fillAndPlay(b browserTab) {
	const graphColumns = `(() => {
		const graph = document.getElementById("graph");
		const { width, height } = graph;
		const { data } = graph.getContext("2d").getImageData(0, height - 19, width, 1);
		return data.filter((value, i) => i % 4 === 3 && value > 0).length / width;
	})()`
	b.click("random")
	b.do(chromedp.SetValue(chromedp.ID("fill-density"), "100"), chromedp.Click(chromedp.CSS("#random-form button")))
	b.reads("population", "65,536")
	b.waitFor(graphColumns + ` === 0`)
	b.do(chromedp.KeyEvent("] "))
	b.reads("speed", "30 gen/s")
	b.waitFor(`Number(document.getElementById("generation").title) > 10`)
	b.waitFor(graphColumns + ` > 0.9`)
}

func lightAndDark(b browserTab) {
	const corner = `document.getElementById("board").getContext("2d").getImageData(5, 5, 1, 1).data[0]`
	b.paste(tabtest.GliderRLE)
	b.shows(tabtest.Glider(0))
	b.waitFor(corner + ` > 200`)
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	b.do(send(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark}))
	b.waitFor(corner + ` < 50`)
	b.shows(tabtest.Glider(0))
	b.click("theme")
	b.waitFor(corner + ` > 200`)
	b.click("theme")
	b.waitFor(corner + ` < 50`)
}

func tapAndPinch(b browserTab) {
	b.waitFor(`document.documentElement.scrollWidth <= 360`)
	touch := func(kind input.DispatchTouchEventType, xs ...float64) {
		points := []*input.TouchPoint{}
		for i, x := range xs {
			points = append(points, &input.TouchPoint{X: x, Y: 350, ID: new(float64(i))})
		}
		b.do(send(input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))
	}
	for _, x := range []float64{170, 170 + 2*openingCellSize} {
		touch("touchStart", x)
		touch("touchEnd")
	}
	b.shows(tabtest.Picture(0, 0, "O.O"))
	touch("touchStart", 140, 220)
	touch("touchMove", 125, 235)
	touch("touchEnd")
	b.reads("scale", "Zoom 24:1")
	b.shows(tabtest.Picture(0, 0, "O.O"))
}

// paste puts text on the clipboard and presses Ctrl+V.
func (b browserTab) paste(text string) {
	b.t.Helper()
	evaluate[chromedp.Void](b, `(text) => navigator.clipboard.writeText(text)`, text)
	b.do(send(input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "v", Modifiers: 2, Commands: []string{"paste"}}))
}

// shortcut presses a key as a keyboard does. KeyEvent would type it even after the page has taken it.
func shortcut(key string) chromedp.Action[chromedp.Void] {
	return send(input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Text: key})
}

func drag(fromX, fromY, toX, toY float64) chromedp.Action[chromedp.Void] {
	return chromedp.DragAndDropXY(fromX, fromY, toX, toY, 1)
}

// mouseAway takes the cursor off the canvas.
func mouseAway() chromedp.Action[chromedp.Void] {
	return chromedp.MouseEvent(chromedp.MouseMoved, 1, 1)
}

func send[P, R any](command cdp.Command[P, R], parameters P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, command, parameters)
		return err
	})
}
