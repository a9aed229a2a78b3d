package web

import (
	"context"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/sync/errgroup"

	"github.com/life/life/format"
	"github.com/life/life/internal/app/view/tab"
)

// framesInFlight is how many frames may be sent that the page has not yet drawn. With two,
// the server prepares one while the page draws the other; more would only add delay.
const framesInFlight = 2

type hello struct {
	Type        string `json:"type"`
	Tab         string `json:"tab"`
	UploadBytes int    `json:"uploadBytes"`
	FillSide    int    `json:"fillSide"`
	ScreenSide  int    `json:"screenSide"`
}

type reply struct {
	Type  string `json:"type"`
	ID    int    `json:"id"`
	Error string `json:"error,omitempty"`
}

// converse serves a tab's socket until either side ends it.
func converse(ctx context.Context, conn *websocket.Conn, id string, t *tab.Tab) {
	conn.SetReadLimit(maxCommandBytes)
	if wsjson.Write(ctx, conn, hello{"hello", id, maxUploadBytes, tab.MaxFillSide, tab.MaxScreenSide}) != nil {
		return
	}
	undrawn := make(chan struct{}, framesInFlight)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return obey(ctx, conn, t, undrawn) })
	group.Go(func() error { return sendFrames(ctx, conn, t, undrawn) })
	_ = group.Wait() // Every error means that the page is gone.
}

func obey(ctx context.Context, conn *websocket.Conn, t *tab.Tab, undrawn <-chan struct{}) error {
	for {
		var c tab.Command
		if err := wsjson.Read(ctx, conn, &c); err != nil {
			return err
		}
		if c.Op == "drawn" {
			select {
			case <-undrawn:
			default:
			}
			continue
		}
		refusal := t.Do(c)
		if c.ID == 0 {
			continue
		}
		if err := wsjson.Write(ctx, conn, reply{"reply", c.ID, tab.Describe(refusal)}); err != nil {
			return err
		}
	}
}

// sendFrames sends the latest scene whenever it has changed and the page is ready for it.
// Nothing is queued: the scenes that a slow page misses are never drawn.
func sendFrames(ctx context.Context, conn *websocket.Conn, t *tab.Tab, undrawn chan<- struct{}) error {
	var encoder tab.FrameEncoder
	var described *format.Pattern
	for {
		select {
		case undrawn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		s, err := t.NextScene(ctx)
		if err != nil {
			return err
		}
		if s.Source() != described {
			described = s.Source()
			if err := wsjson.Write(ctx, conn, tab.AboutPattern(described)); err != nil {
				return err
			}
		}
		frame, err := encoder.Encode(s)
		if err != nil {
			return err
		}
		if err := conn.Write(ctx, websocket.MessageBinary, frame); err != nil {
			return err
		}
	}
}
