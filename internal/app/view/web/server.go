// Package web is the browser viewer: an embedded page, and a server that runs a universe for each open tab.
//
// A tab lasts as long as its WebSocket, which carries commands up and frames down (see package tab).
// Whatever is large or slow, such as a file or an identification, is an HTTP request of its own
// under /tabs/ID/, so that it can be streamed and cancelled without holding up the controls.
package web

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/semaphore"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/app/view/tab"
)

// Limits, which docs/viewers.md states.
const (
	// DefaultMaxTabs is the usual Options.MaxTabs.
	DefaultMaxTabs = 16

	maxUploadBytes   = 64 << 20
	maxDownloadBytes = 64 << 20
	maxCommandBytes  = 64 << 10
)

//go:embed page
var page embed.FS

// Options describe a viewer.
type Options struct {
	// Start is what each tab opens with. All tabs share its universe's Settings, and so its memory budget.
	Start *format.Pattern
	// Hosts are the names to answer to, besides localhost and IP addresses.
	Hosts []string
	// MaxTabs is how many tabs may be open at once.
	MaxTabs int
}

// Serve runs the viewer until ctx ends, and returns once every tab has given its memory back.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := newServer(options)
	httpServer := &http.Server{
		Handler:           guard(options.Hosts, s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
	}
	context.AfterFunc(ctx, func() { httpServer.Close() })
	err := httpServer.Serve(listener)
	cancel()
	s.drain()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

type server struct {
	start  *format.Pattern // its universe is a clone, which any goroutine may read
	places chan struct{}   // holds a value for each open tab

	mu   sync.Mutex
	tabs map[string]*servedTab
}

// A servedTab is a tab, and what its requests need.
type servedTab struct {
	*tab.Tab
	lifetime context.Context
	memory   *life.Budget
	// One of each at a time, which bounds the memory that a tab's requests hold.
	transferring, identifying *semaphore.Weighted
}

func newServedTab(lifetime context.Context, start *format.Pattern) *servedTab {
	return &servedTab{
		Tab:          tab.New(start),
		lifetime:     lifetime,
		memory:       start.Universe.Settings.Memory,
		transferring: semaphore.NewWeighted(1),
		identifying:  semaphore.NewWeighted(1),
	}
}

func newServer(options Options) *server {
	start := *options.Start
	start.Universe = start.Universe.Clone()
	return &server{
		start:  &start,
		places: make(chan struct{}, options.MaxTabs),
		tabs:   map[string]*servedTab{},
	}
}

// drain waits for the open tabs to end, and leaves no place for another.
func (s *server) drain() {
	for range cap(s.places) {
		s.places <- struct{}{}
	}
}

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", servePageFile)
	mux.HandleFunc("GET /{file}", servePageFile)
	mux.HandleFunc("GET /patterns", serveBuiltIns)
	mux.HandleFunc("GET /socket", s.serveSocket)
	mux.Handle("PUT /tabs/{tab}/pattern", s.forTab((*servedTab).upload))
	mux.Handle("GET /tabs/{tab}/pattern", s.forTab((*servedTab).download))
	mux.Handle("POST /tabs/{tab}/identify", s.forTab((*servedTab).identify))
	return mux
}

func servePageFile(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	if name == "" {
		name = "index.html"
	}
	content, err := page.ReadFile("page/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaType(name))
	_, _ = w.Write(content) // It fails only when the page has gone.
}

func serveBuiltIns(w http.ResponseWriter, _ *http.Request) {
	list, err := tab.BuiltIns()
	if err != nil {
		http.Error(w, tab.Describe(err), http.StatusInternalServerError)
		return
	}
	_ = writeJSON(w, list) // It fails only when the page has gone.
}

// mediaType does without package mime, which takes its answers from the system: some
// call a script plain text, and a browser then refuses to run it.
func mediaType(name string) string {
	switch path.Ext(name) {
	case ".html":
		return "text/html; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	}
	return "application/octet-stream"
}

func (s *server) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	select {
	case s.places <- struct{}{}:
		defer func() { <-s.places }()
	default:
		// A page can read the reason for a close, but not the status of a refused handshake.
		conn.Close(websocket.StatusTryAgainLater,
			fmt.Sprintf("The limit on open tabs (%d) is reached. Close one, or raise --max-tabs.", cap(s.places)))
		return
	}

	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	id, t := rand.Text(), newServedTab(ctx, s.start)
	s.mu.Lock()
	s.tabs[id] = t
	s.mu.Unlock()

	converse(ctx, conn, id, t.Tab)

	s.mu.Lock()
	delete(s.tabs, id)
	s.mu.Unlock()
	cancel()
	t.Close()
}

// forTab adapts a handler that needs a tab. The request ends if the tab does, and an error is the answer.
func (s *server) forTab(handle func(*servedTab, http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		t := s.tabs[r.PathValue("tab")]
		s.mu.Unlock()
		if t == nil {
			http.Error(w, "this tab is closed; reload the page", http.StatusNotFound)
			return
		}
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(t.lifetime, cancel)()

		err := handle(t, w, r.WithContext(ctx))
		if errors.Is(err, life.ErrLimit) {
			http.Error(w, tab.Describe(err), http.StatusRequestEntityTooLarge)
		} else if err != nil {
			http.Error(w, tab.Describe(err), http.StatusUnprocessableEntity)
		}
	})
}

func writeJSON(w http.ResponseWriter, v any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(v)
}
