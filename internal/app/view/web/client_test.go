package web

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"image"
	"io"
	"maps"
	"net"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/life/life"
	"github.com/life/life/format"
)

// patience is how long a test waits for what must happen. It only keeps a failure from hanging.
const patience = 60 * time.Second

type cellSet = map[image.Point]struct{}

// picture returns the cells marked O, with the first row's first character at (x, y).
func picture(x, y int, rows ...string) cellSet {
	set := cellSet{}
	for dy, row := range rows {
		for dx, mark := range row {
			if mark == 'O' {
				set[image.Pt(x+dx, y+dy)] = struct{}{}
			}
		}
	}
	return set
}

func cellsOf(u *life.Universe) cellSet {
	set := cellSet{}
	for p := range u.Cells(image.Rect(-1<<20, -1<<20, 1<<20, 1<<20)) {
		set[p] = struct{}{}
	}
	return set
}

func mustRead(t testing.TB, text string) *format.Pattern {
	t.Helper()
	p, err := format.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// startServer serves on loopback until the test ends, and returns the page's address.
func startServer(t testing.TB, options Options) string {
	t.Helper()
	if options.Start == nil {
		options.Start = &format.Pattern{Universe: new(life.Universe)}
	}
	if options.MaxTabs == 0 {
		options.MaxTabs = DefaultMaxTabs
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- Serve(t.Context(), listener, options) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String() + "/"
}

// A client stands in for the page.
type client struct {
	t       *testing.T
	ctx     context.Context
	conn    *websocket.Conn
	address string // of the tab's requests
	stalled bool   // whether to leave frames unanswered

	frames int
	frameHeader
	shades []byte
	about  about
	reply  *reply
}

func dial(t *testing.T, address string) (context.Context, *websocket.Conn) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, address+"socket", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	return ctx, conn
}

// connect opens a tab with a screen of 640x480, and waits for its first frame.
func connect(t *testing.T, address string) *client {
	t.Helper()
	ctx, conn := dial(t, address)
	var greeting hello
	if err := wsjson.Read(ctx, conn, &greeting); err != nil {
		t.Fatal(err)
	}
	c := &client{t: t, ctx: ctx, conn: conn, address: address + "tabs/" + greeting.Tab + "/"}
	c.must(command{Op: "resize", Width: 640, Height: 480})
	c.until("the first frame", func() bool { return c.frames > 0 })
	return c
}

func (c *client) post(cmd command) {
	c.t.Helper()
	if err := wsjson.Write(c.ctx, c.conn, cmd); err != nil {
		c.t.Fatal(err)
	}
}

// try sends a command and returns the server's complaint.
func (c *client) try(cmd command) string {
	c.t.Helper()
	cmd.ID, c.reply = 1, nil
	c.post(cmd)
	c.until("a reply to "+cmd.Op, func() bool { return c.reply != nil })
	return c.reply.Error
}

func (c *client) must(cmds ...command) {
	c.t.Helper()
	for _, cmd := range cmds {
		if complaint := c.try(cmd); complaint != "" {
			c.t.Fatalf("%s: %s", cmd.Op, complaint)
		}
	}
}

// until reads messages until a condition holds.
func (c *client) until(what string, done func() bool) {
	c.t.Helper()
	for !done() {
		kind, data, err := c.conn.Read(c.ctx)
		if err == nil && kind == websocket.MessageBinary {
			err = c.takeFrame(data)
		} else if err == nil {
			err = c.takeText(data)
		}
		if err != nil {
			c.t.Fatalf("waiting for %s: %v\nlast frame: %+v", what, err, c.frameHeader)
		}
	}
}

func (c *client) takeFrame(frame []byte) (err error) {
	c.frames++
	if !c.stalled {
		c.post(command{Op: "drawn"})
	}
	c.frameHeader, c.shades, err = decodeFrame(frame)
	return err
}

func (c *client) takeText(data []byte) error {
	var r reply
	if err := json.Unmarshal(data, &r); err != nil || r.Type == "reply" {
		c.reply = &r
		return err
	}
	return json.Unmarshal(data, &c.about)
}

func decodeFrame(frame []byte) (header frameHeader, shades []byte, err error) {
	end := 4 + binary.LittleEndian.Uint32(frame)
	err = json.Unmarshal(frame[4:end], &header)
	return header, frame[end:], err
}

// litSquares returns the first cell of each square that a frame does not show empty.
func litSquares(v view, shades []byte) cellSet {
	left, _ := strconv.Atoi(v.Origin[0])
	top, _ := strconv.Atoi(v.Origin[1])
	lit := cellSet{}
	for i := range v.Patch.Width * v.Patch.Height {
		if v.Shrink > 0 && shades[i] != 0 || v.Shrink == 0 && shades[i/8]>>(i%8)&1 != 0 {
			square := image.Pt(v.Patch.X+i%v.Patch.Width, v.Patch.Y+i/v.Patch.Width)
			lit[square.Mul(1<<v.Shrink).Add(image.Pt(left, top))] = struct{}{}
		}
	}
	return lit
}

// shows waits for a frame of just these cells at a generation.
func (c *client) shows(generation int, want cellSet) {
	c.t.Helper()
	c.until("the cells of generation "+strconv.Itoa(generation), func() bool {
		return c.Status.Generation == strconv.Itoa(generation) && maps.Equal(litSquares(c.View, c.shades), want)
	})
}

func (c *client) request(method, path string, body io.Reader) (*http.Response, string) {
	c.t.Helper()
	return fetch(c.t, method, c.address+path, body, nil)
}

// fetch returns a response and its body. Prepare, if not nil, may change the request.
func fetch(t *testing.T, method, address string, body io.Reader, prepare func(*http.Request)) (*http.Response, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, body)
	if err != nil {
		t.Fatal(err)
	}
	if prepare != nil {
		prepare(request)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response, string(content)
}
