package export

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// Preview serves a Website to browsers on this machine only. The zero value is ready to use.
type Preview struct {
	url    string
	files  atomic.Pointer[map[string][]byte]
	server *http.Server
}

// Serve replaces what is served, and returns the page's address. That stays the same, so that saved games do too.
func (p *Preview) Serve(files map[string][]byte) (url string, err error) {
	p.files.Store(&files)
	if p.server != nil {
		return p.url, nil
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	// Other users of this machine, and pages from the web, can reach the port. They cannot guess this folder.
	folder := "/" + rand.Text() + "/"
	p.url = "http://" + listener.Addr().String() + folder
	p.server = &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, inside := strings.CutPrefix(r.URL.Path, folder)
		name = cmp.Or(name, IndexPage)
		if data, found := (*p.files.Load())[name]; inside && found {
			w.Header().Set("Cache-Control", "no-cache")
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		} else {
			http.NotFound(w, r)
		}
	})}
	go func() { _ = p.server.Serve(listener) }() // It returns once Close is called.
	return p.url, nil
}

// Close stops serving.
func (p *Preview) Close() {
	if p.server != nil {
		_ = p.server.Close()
		p.server = nil
	}
}
