// Package tab holds the state of one browser tab: its universe, its camera and what can be undone.
// Commands go in and frames come out. Carrying them is left to package web.
package tab

import (
	"context"
	"fmt"
	"sync"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/app/view/player"
	"github.com/life/life/internal/count"
	"github.com/life/life/internal/draw/framing"
)

// Limits, which docs/viewers.md states.
const (
	MaxFillSide   = 16384
	MaxScreenSide = 4096
)

// A Tab is one page's universe, and its camera. Any goroutine may call its methods.
type Tab struct {
	settings life.Settings
	player   *player.Player
	changed  chan struct{} // signals what the player does not know of

	mu        sync.Mutex
	source    *format.Pattern // the name and comments; its Universe is nil
	camera    player.Camera   // has no size until the page has told its own
	following bool
	history   history
	loads     int
	edits     int
}

// New returns a tab that starts as a copy of a pattern, with the settings of its universe.
func New(start *format.Pattern) *Tab {
	return &Tab{
		settings: start.Universe.Settings,
		player:   player.New(start.Universe.Clone()),
		changed:  make(chan struct{}, 1),
		source:   withUniverse(start, nil),
	}
}

// Close stops the tab and frees its engine.
func (t *Tab) Close() { t.player.Close() }

// Load replaces the pattern, and takes p's universe over.
func (t *Tab) Load(p *format.Pattern) error {
	return t.update(func() error { return t.load(p) })
}

func withUniverse(p *format.Pattern, u *life.Universe) *format.Pattern {
	copied := *p
	copied.Universe = u
	return &copied
}

// update makes a change under the lock, so that no frame shows half of it, and asks for a frame.
func (t *Tab) update(change func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	select {
	case t.changed <- struct{}{}:
	default:
	}
	return change()
}

// Do carries out a command, or returns why not.
func (t *Tab) Do(c Command) error {
	return t.update(func() error {
		switch c.Op {
		case "toggle":
			t.player.Toggle()
		case "pause":
			t.player.Pause()
		case "step":
			t.player.Step()
		case "faster":
			t.player.Faster()
		case "slower":
			t.player.Slower()
		case "reset":
			t.player.Reset()
			if t.following { // which never zooms in by itself
				t.fit(t.player.State().Start)
			}
		case "goto":
			return t.goTo(c.Text)
		case "resize":
			t.resize(c.Width, c.Height)
		case "pan":
			t.following = false
			t.camera.Pan(withinScreens(c.X), withinScreens(c.Y))
		case "zoom":
			t.zoom(c.Steps, withinScreens(c.X), withinScreens(c.Y))
		case "fit":
			t.fit(t.player.State().Universe)
		case "follow":
			t.following = !t.following
		case "paint":
			return t.paint(c)
		case "rule":
			return t.setRule(c.Text)
		case "clear":
			return t.load(&format.Pattern{Universe: life.New(t.player.State().Universe.Rule())})
		case "fill":
			return t.fill(c.Width, c.Height, c.Density, c.Text)
		case "builtin":
			return t.loadBuiltIn(c.Text)
		case "undo":
			return t.restore(t.history.undo)
		case "redo":
			return t.restore(t.history.redo)
		default:
			return fmt.Errorf("unknown command %q", c.Op)
		}
		return nil
	})
}

// withinScreens keeps a number of pixels far from overflowing the camera's arithmetic.
func withinScreens(pixels int) int { return min(max(pixels, -8*MaxScreenSide), 8*MaxScreenSide) }

func (t *Tab) goTo(typed string) error {
	generation, err := count.Parse(typed)
	if err != nil {
		return err
	}
	return t.player.GoTo(generation)
}

// zoom stops following if that would zoom straight out again.
func (t *Tab) zoom(steps, x, y int) {
	t.camera.Zoom(steps, x, y)
	if t.following {
		followed := t.camera
		followed.Follow(t.player.State().Universe.Bounds())
		t.following = followed.Scale() == t.camera.Scale()
	}
}

func (t *Tab) resize(width, height int) {
	first := t.camera.Width == 0
	t.camera.Width, t.camera.Height = min(max(width, 1), MaxScreenSide), min(max(height, 1), MaxScreenSide)
	if first {
		t.fit(t.player.State().Universe)
	}
}

func (t *Tab) fit(u *life.Universe) {
	// A pattern on the plane gets room to grow, and a board none.
	const planeCellSize, boardCellSize = 16, 48
	cellSize := planeCellSize
	if _, bounded := framing.GridBox(u.Rule().Grid()); bounded {
		cellSize = boardCellSize
	}
	// The page's toolbars lie over the margins.
	width, height := t.camera.Width, t.camera.Height
	t.camera.Width, t.camera.Height = width-width/10, height-min(height/4, 100)
	t.camera.Fit(framing.Subject(u.Bounds(), u.Rule().Grid()), cellSize)
	t.camera.Width, t.camera.Height = width, height
}

// Pattern returns the generation on show, with its name and comments.
func (t *Tab) Pattern() *format.Pattern {
	t.mu.Lock()
	defer t.mu.Unlock()
	return withUniverse(t.source, t.player.State().Universe)
}

// A Scene is all that a frame shows. Nothing in it changes.
type Scene struct {
	player.State
	bounds                      life.Box
	source                      *format.Pattern
	camera                      player.Camera
	following, canUndo, canRedo bool
	loads, edits                int
}

// Source returns the pattern's name and comments. It is the same pointer until they change.
func (s Scene) Source() *format.Pattern { return s.source }

// NextScene waits until there is a screen, and something has changed since the last call.
func (t *Tab) NextScene(ctx context.Context) (Scene, error) {
	for {
		select {
		case <-t.changed:
		case <-t.player.Changed():
		case <-ctx.Done():
			return Scene{}, ctx.Err()
		}
		if s := t.scene(); s.camera.Width > 0 {
			return s, nil
		}
	}
}

func (t *Tab) scene() Scene {
	t.mu.Lock()
	defer t.mu.Unlock()
	// A command often signals both ways, and this scene answers both.
	select {
	case <-t.changed:
	default:
	}
	select {
	case <-t.player.Changed():
	default:
	}
	state := t.player.State()
	bounds := state.Universe.Bounds()
	if t.following {
		t.camera.Follow(bounds)
	}
	return Scene{
		State: state, bounds: bounds, source: t.source, camera: t.camera, following: t.following,
		canUndo: len(t.history.past) > 0, canRedo: len(t.history.future) > 0, loads: t.loads, edits: t.edits,
	}
}
