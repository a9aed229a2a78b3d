package web

import (
	"context"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/sync/errgroup"

	"github.com/life/life/format"
	"github.com/life/life/internal/app/view/tab"
)

const (
	// framesInFlight is how many frames may be sent that the page has not yet drawn. With two,
	// the server prepares one while the page draws the other; more would only add delay.
	framesInFlight = 2
	// beatInterval is the longest silence on a working socket. It lets the page notice a dead one.
	beatInterval = 3 * time.Second
)

// page/protocol.js describes the fields of these messages.

type hello struct {
	Type        string `json:"type"`
	Tab         string `json:"tab"`
	UploadBytes int    `json:"uploadBytes"`
	FillSide    int    `json:"fillSide"`
	ScreenSide  int    `json:"screenSide"`
	Resumed     bool   `json:"resumed"`
	LastDone    int    `json:"lastDone"`
	KeepMinutes int    `json:"keepMinutes"`
	BeatSeconds int    `json:"beatSeconds"`
}

type reply struct {
	Type  string `json:"type"`
	ID    int    `json:"id"`
	Error string `json:"error,omitempty"`
	Note  string `json:"note,omitempty"`
}

// A conversation is what passes over one socket.
type conversation struct {
	*visit
	conn *websocket.Conn
	// reconnects says that the page will come back if it is cut off, and so wants beats and backups.
	reconnects bool
}

// run serves the socket until either side ends it.
func (c conversation) run() {
	c.conn.SetReadLimit(maxCommandBytes)
	greeting := hello{
		Type: "hello", Tab: c.tab.id, UploadBytes: maxUploadBytes, FillSide: tab.MaxFillSide, ScreenSide: tab.MaxScreenSide,
		Resumed: c.resumed, LastDone: c.tab.lastDone, BeatSeconds: int(beatInterval.Seconds()),
	}
	if c.tab.owner != "" {
		greeting.KeepMinutes = int(usualKeepTime.Minutes())
	}
	if wsjson.Write(c.ctx, c.conn, greeting) != nil {
		return
	}
	c.tab.Refresh()
	undrawn := make(chan struct{}, framesInFlight)
	group, ctx := errgroup.WithContext(c.ctx)
	group.Go(func() error { return c.obey(ctx, undrawn) })
	group.Go(func() error { return c.sendFrames(ctx, undrawn) })
	if c.reconnects {
		group.Go(func() error { return c.beat(ctx) })
	}
	_ = group.Wait() // Every error means that the page is gone.
}

func (c conversation) obey(ctx context.Context, undrawn <-chan struct{}) error {
	for {
		var command tab.Command
		if err := wsjson.Read(ctx, c.conn, &command); err != nil {
			return err
		}
		if command.Op == "drawn" {
			select {
			case <-undrawn:
			default:
			}
			continue
		}
		note, refused := c.tab.Do(ctx, command)
		if command.ID == 0 {
			continue
		}
		c.tab.lastDone = command.ID
		if err := wsjson.Write(ctx, c.conn, reply{"reply", command.ID, tab.Describe(refused), note}); err != nil {
			return err
		}
	}
}

// sendFrames sends the latest scene whenever it has changed and the page is ready for it.
// Nothing is queued: the scenes that a slow page misses are never drawn.
func (c conversation) sendFrames(ctx context.Context, undrawn chan<- struct{}) error {
	var encoder tab.FrameEncoder
	var described *format.Pattern
	backups := backupSchedule{refresh: c.tab.Refresh}
	for {
		select {
		case undrawn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		s, err := c.tab.NextScene(ctx)
		if err != nil {
			return err
		}
		if s.Source != described {
			described = s.Source
			if err := wsjson.Write(ctx, c.conn, tab.AboutPattern(described)); err != nil {
				return err
			}
		}
		// The backup goes first, so that an edit is safe by the time it is on the screen.
		if c.reconnects && backups.due(s) {
			if err := wsjson.Write(ctx, c.conn, backups.take(s)); err != nil {
				return err
			}
		}
		frame, err := encoder.Encode(s)
		if err != nil {
			return err
		}
		if err := c.conn.Write(ctx, websocket.MessageBinary, frame); err != nil {
			return err
		}
	}
}

func (c conversation) beat(ctx context.Context) error {
	for {
		select {
		case <-time.After(beatInterval):
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := wsjson.Write(ctx, c.conn, map[string]string{"type": "beat"}); err != nil {
			return err
		}
	}
}
