package web

import (
	"context"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/sync/errgroup"

	"github.com/life/life/format"
	"github.com/life/life/internal/text"
)

// framesInFlight is how many frames may be sent that the page has not yet drawn. With two,
// the server prepares one while the page draws the other; more would only add delay.
const framesInFlight = 2

// converse serves a tab's socket until either side ends it.
func converse(ctx context.Context, conn *websocket.Conn, id string, t *tab) {
	conn.SetReadLimit(maxCommandBytes)
	if wsjson.Write(ctx, conn, hello{"hello", id, maxUploadBytes, maxFillSide, maxScreenSide}) != nil {
		return
	}
	undrawn := make(chan struct{}, framesInFlight)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return obey(ctx, conn, t, undrawn) })
	group.Go(func() error { return sendFrames(ctx, conn, t, undrawn) })
	_ = group.Wait() // Every error means that the page is gone.
}

func obey(ctx context.Context, conn *websocket.Conn, t *tab, undrawn <-chan struct{}) error {
	for {
		var c command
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
		refusal := t.do(c)
		if c.ID == 0 {
			continue
		}
		if err := wsjson.Write(ctx, conn, reply{"reply", c.ID, describe(refusal)}); err != nil {
			return err
		}
	}
}

// sendFrames sends the latest scene whenever it has changed and the page is ready for it.
// Nothing is queued: the scenes that a slow page misses are never drawn.
func sendFrames(ctx context.Context, conn *websocket.Conn, t *tab, undrawn chan<- struct{}) error {
	var encoder frameEncoder
	var described *format.Pattern
	for {
		select {
		case undrawn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		s, err := t.nextScene(ctx)
		if err != nil {
			return err
		}
		if s.source != described {
			described = s.source
			if err := wsjson.Write(ctx, conn, aboutPattern(described)); err != nil {
				return err
			}
		}
		frame, err := encoder.encode(s)
		if err != nil {
			return err
		}
		if err := conn.Write(ctx, websocket.MessageBinary, frame); err != nil {
			return err
		}
	}
}

func aboutPattern(p *format.Pattern) about {
	const maxName, maxComments = 200, 20_000
	var comments strings.Builder
	for _, warning := range p.Warnings {
		comments.WriteString("Warning: " + text.Printable(warning) + "\n")
	}
	if p.Author != "" {
		comments.WriteString("By " + text.Printable(p.Author) + "\n")
	}
	for _, line := range p.Comments {
		comments.WriteString(text.Printable(line) + "\n")
	}
	return about{
		Type:     "about",
		Name:     text.Truncate(text.Printable(p.Name), maxName),
		Comments: text.Truncate(strings.TrimSpace(comments.String()), maxComments),
	}
}
