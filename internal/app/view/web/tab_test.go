package web

import (
	"encoding/json"
	"image"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/access"
	"github.com/life/life/internal/app/view/player"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/check/reference"
	"github.com/life/life/internal/fill"
	"github.com/life/life/rule"
)

const gliderRLE = "#CXRLE Pos=0,0\n#N glider\nx = 3, y = 3\nbo$2bo$3o!"

func glider(generation int) cellSet {
	return reference.Advance(rule.Rule{}, picture(0, 0, ".O.", "..O", "OOO"), 0, generation)
}

func openGlider(t *testing.T) *client {
	t.Helper()
	return connect(t, startServer(t, Options{Start: mustRead(t, gliderRLE)}))
}

func stroke(brush string, continues bool, cells ...[2]int16) command {
	return command{Op: "paint", Brush: brush, Continues: continues, Origin: [2]string{"0", "0"}, Cells: cells}
}

func TestTime(t *testing.T) {
	c := openGlider(t)
	c.must(command{Op: "step"})
	c.shows(1, glider(1))
	c.must(command{Op: "goto", Text: "2^4"})
	c.shows(16, glider(16))
	c.must(command{Op: "goto", Text: "6"})
	c.shows(6, glider(6))
	c.must(command{Op: "reset"})
	c.shows(0, glider(0))
}

func TestEachTabHasItsOwnUniverse(t *testing.T) {
	address := startServer(t, Options{Start: mustRead(t, gliderRLE)})
	first, second := connect(t, address), connect(t, address)
	first.must(command{Op: "goto", Text: "9"})
	first.shows(9, glider(9))
	first.must(command{Op: "clear"})
	second.must(command{Op: "step"})
	second.shows(1, glider(1))
	connect(t, address).shows(0, glider(0))
}

func TestUndoTakesBackWholeStrokes(t *testing.T) {
	c := connect(t, startServer(t, Options{}))
	c.must(stroke("draw", false, [2]int16{-1, 0}), stroke("draw", true, [2]int16{0, 0}, [2]int16{1, 0}))
	c.must(stroke("erase", false, [2]int16{0, 0}, [2]int16{5, 5}), stroke("flip", false, [2]int16{1, 0}, [2]int16{2, 0}))
	versions := []cellSet{{}, picture(-1, 0, "OOO"), picture(-1, 0, "O.O"), picture(-1, 0, "O..O")}
	for i := 3; i >= 0; i-- {
		c.shows(0, versions[i])
		c.must(command{Op: "undo"})
	}
	for _, want := range versions[1:] {
		c.must(command{Op: "redo"})
		c.shows(0, want)
	}
	c.must(command{Op: "undo"}, stroke("draw", false, [2]int16{0, 1}))
	c.shows(0, picture(-1, 0, "O.O", ".O"))
	if c.Status.CanRedo {
		t.Error("redo outlived a new stroke")
	}
}

func TestUndoingALoadBringsBackTheNameAndTheStart(t *testing.T) {
	c := openGlider(t)
	c.must(command{Op: "goto", Text: "7"})
	c.shows(7, glider(7))
	c.must(command{Op: "builtin", Text: "acorn"})
	c.until("the acorn", func() bool { return c.about.Name == "acorn" && c.Status.Population == "7" })
	c.must(command{Op: "undo"})
	c.shows(7, glider(7))
	if c.about.Name != "glider" {
		t.Errorf("the name is %q", c.about.Name)
	}
	c.must(command{Op: "reset"})
	c.shows(0, glider(0))
}

func TestHistoryIsBounded(t *testing.T) {
	distinct := func(seed uint64) version {
		u := new(life.Universe)
		if err := access.SetCells(u, fill.Random(64, 64, 0.5, seed)); err != nil {
			t.Fatal(err)
		}
		return version{start: new(life.Universe), shown: u}
	}
	a, b, c := distinct(1), distinct(2), distinct(3)
	if got := trim([]version{a, b, c, b, c}, 2*cells.LeafBytes+cells.LeafBytes/2); len(got) != 4 || got[0] != b {
		t.Errorf("room for two leaves kept %d versions, want the last 4, which share two", len(got))
	}
	if got := trim([]version{a, b}, 1); len(got) != 1 || got[0] != b {
		t.Errorf("no room kept %d versions, want the nearest", len(got))
	}
	var h history
	for range maxUndoSteps + 5 {
		h.record(a)
	}
	if len(h.past) != maxUndoSteps {
		t.Errorf("kept %d steps", len(h.past))
	}
}

func TestRuleChange(t *testing.T) {
	c := openGlider(t)
	c.must(command{Op: "rule", Text: " b2/s "}, command{Op: "step"})
	seeds, err := rule.Parse("B2/S")
	if err != nil {
		t.Fatal(err)
	}
	c.shows(1, reference.Advance(seeds, glider(0), 0, 1))
}

func TestEditsStayOnABoundedGrid(t *testing.T) {
	c := connect(t, startServer(t, Options{}))
	c.must(command{Op: "rule", Text: "B3/S23:P3,2"}, stroke("draw", false, [2]int16{0, 0}, [2]int16{1, 0}, [2]int16{2, 0}))
	c.shows(0, picture(0, 0, "OO"))
	c.must(command{Op: "fill", Width: 100, Height: 100, Density: 1})
	c.shows(0, picture(-1, -1, "OOO", "OOO"))
	if g := c.View.Grid; g == nil || g.Width != 3*c.View.SquareSize || g.Height != 2*c.View.SquareSize {
		t.Errorf("the grid is %+v at %d pixels a cell", g, c.View.SquareSize)
	}
}

func TestRefusedCommandsChangeNothing(t *testing.T) {
	start := mustRead(t, gliderRLE)
	start.Universe.Settings.Memory = life.NewBudget(16 << 20)
	c := connect(t, startServer(t, Options{Start: start}))
	for _, test := range []struct {
		command command
		want    string
	}{
		{command{Op: "explode"}, "unknown command"},
		{command{Op: "goto", Text: "soon"}, "number"},
		{command{Op: "goto", Text: "2^5000"}, "2^4096"},
		{command{Op: "rule", Text: "B9/S"}, "9"},
		{command{Op: "rule", Text: "B3/S23:T2,2"}, "grid"},
		{command{Op: "builtin", Text: "server.go"}, "no built-in pattern"},
		{command{Op: "fill", Width: 0, Height: 5}, "from 1 to 16,384"},
		{command{Op: "fill", Width: 5, Height: maxFillSide + 1}, "from 1 to 16,384"},
		{command{Op: "fill", Width: 5, Height: 5, Density: 1.5}, "density"},
		{command{Op: "fill", Width: maxFillSide, Height: maxFillSide}, "16 MiB"},
		{command{Op: "paint", Brush: "draw", Origin: [2]string{"1", "x"}}, "origin"},
		{command{Op: "paint", Brush: "draw", Origin: [2]string{strings.Repeat("9", 2000), "0"}, Cells: [][2]int16{{}}}, "2^4096"},
	} {
		if got := c.try(test.command); !strings.Contains(got, test.want) {
			t.Errorf("%.80v: got %q, want a complaint with %q", test.command, got, test.want)
		}
	}
	c.must(command{Op: "step"})
	c.shows(1, glider(1))
	if c.Status.CanUndo || c.Status.Rule != "B3/S23" {
		t.Errorf("status is %+v", c.Status)
	}
}

func TestFollowKeepsASpaceshipInSight(t *testing.T) {
	c := openGlider(t)
	c.must(command{Op: "follow"}, command{Op: "goto", Text: "2000"})
	c.shows(2000, glider(2000))
	c.must(command{Op: "pan", X: 5000})
	c.shows(2000, cellSet{})
	c.must(command{Op: "fit"})
	c.shows(2000, glider(2000))
}

func TestZoomingIntoAPatternStopsFollowingIt(t *testing.T) {
	c := connect(t, startServer(t, Options{}))
	c.must(command{Op: "builtin", Text: "gosper-gun"}, command{Op: "follow"})
	c.until("following", func() bool { return c.Status.Following })
	c.must(command{Op: "zoom", Steps: 20})
	c.until("the zoom", func() bool { return c.View.Scale == "64:1" && !c.Status.Following })
}

func TestSlowClientMissesFrames(t *testing.T) {
	c := openGlider(t)
	c.stalled = true
	before := c.frames
	for range 40 {
		c.must(command{Op: "step"})
	}
	for saved := ""; !strings.Contains(saved, "Gen=40"); {
		_, saved = c.request("GET", "pattern", nil)
	}
	c.must(command{Op: "pause"})
	if sent := c.frames - before; sent > framesInFlight {
		t.Fatalf("%d frames came although none was drawn", sent)
	}
	c.post(command{Op: "drawn"})
	c.shows(40, glider(40)) // in one frame, since it is the only one allowed
}

func TestControlsAnswerDuringALongStep(t *testing.T) {
	c := connect(t, startServer(t, Options{}))
	c.must(command{Op: "fill", Width: 512, Height: 512, Density: 0.5, Text: "1"}, command{Op: "rule", Text: "B34/S34"})
	c.must(command{Op: "goto", Text: "1e18"})
	c.until("progress", func() bool { return c.Status.Reached != "" })
	scale := c.View.Scale
	c.must(command{Op: "zoom", Steps: 1})
	c.until("the zoom", func() bool { return c.View.Scale != scale && c.Status.Target == "1000000000000000000" })
	c.must(command{Op: "pause"})
	c.until("the stop", func() bool { return c.Status.Target == "" })
}

// A frame must hold every cell on the screen, and little beside, wherever the camera is.
func TestFramesHoldTheVisibleWindow(t *testing.T) {
	u := new(life.Universe)
	if err := access.SetCells(u, fill.Random(300, 200, 0.02, 1)); err != nil {
		t.Fatal(err)
	}
	live := cellsOf(u)
	random := rand.New(rand.NewPCG(1, 2))
	var encoder frameEncoder
	for range 300 {
		camera := player.Camera{Width: 1 + random.IntN(200), Height: 1 + random.IntN(200)}
		camera.Pan(random.IntN(400)-50, random.IntN(300)-50)
		camera.Zoom(random.IntN(14)-6, random.IntN(200), random.IntN(200))
		frame, err := encoder.encode(scene{State: player.State{Universe: u}, bounds: u.Bounds(), camera: camera})
		if err != nil {
			t.Fatal(err)
		}
		header, shades, err := decodeFrame(frame)
		if err != nil {
			t.Fatal(err)
		}
		window := camera.Window()
		side := 1 << window.View.Shrink
		origin := image.Pt(int(window.View.X.Int64()), int(window.View.Y.Int64()))
		visible := image.Rect(0, 0, window.Columns*side, window.Rows*side).Add(origin)
		want := cellSet{}
		for p := range live {
			if p.In(visible) {
				want[p.Sub(origin).Div(side).Mul(side).Add(origin)] = struct{}{}
			}
		}
		got := litSquares(header.View, shades)
		maps.DeleteFunc(got, func(p image.Point, _ struct{}) bool { return !p.In(visible) })
		if !maps.Equal(got, want) || len(shades) > (window.Columns+7)*window.Rows {
			t.Fatalf("%+v: %d squares in %d bytes, want %d", header.View, len(got), len(shades), len(want))
		}
	}
}

// No command, however odd, may crash a tab or keep it from drawing.
func FuzzCommand(f *testing.F) {
	for _, seed := range []string{
		`{"op":"resize","width":-1,"height":99999999999}`,
		`{"op":"zoom","steps":-9223372036854775808,"x":9223372036854775807}`,
		`{"op":"pan","x":-9223372036854775808}`,
		`{"op":"paint","brush":"flip","origin":["-99999999999999999999999","5"],"cells":[[-32768,32767],[0,0]]}`,
		`{"op":"fill","width":9,"height":9,"density":0.5}`,
		`{"op":"rule","text":"B0/S:T0,9"}`,
		`{"op":"goto","text":"1e9"}`,
		`{"op":"undo"}`,
	} {
		f.Add([]byte(seed))
	}
	start := &format.Pattern{Universe: mustRead(f, gliderRLE).Universe}
	start.Universe.Settings.Memory = life.NewBudget(16 << 20)
	f.Fuzz(func(t *testing.T, message []byte) {
		var c command
		if json.Unmarshal(message, &c) != nil {
			return
		}
		tab := newTab(t.Context(), start)
		defer tab.player.Close()
		tab.resize(100, 100)
		_ = tab.do(c)
		if _, err := new(frameEncoder).encode(tab.scene()); err != nil {
			t.Fatal(err)
		}
	})
}
