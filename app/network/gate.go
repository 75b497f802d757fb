package network

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"tilewright/world/play"
)

const (
	proofHeader   = "Tilewright-Proof"
	ticketHeader  = "Tilewright-Ticket"
	versionHeader = "Tilewright-Version"

	// An address gets wrongGuesses at the code, and then one more in each guessEvery.
	wrongGuesses = 5
	guessEvery   = 5 * time.Second
	// greeting is how long a caller has to prove itself, and then to say hello.
	greeting = 20 * time.Second
	// Callers who have proved nothing yet are limited from one address, and in all.
	mostCallersEach, mostCallers = 16, 256
)

// gate lets in guests who know the code, and have the same program and files.
type gate struct {
	code     code
	files    manifest
	listener net.Listener
	server   *http.Server
	arrivals chan arrival
	wake     signal
	life     context.Context
	end      context.CancelFunc

	mutex   sync.Mutex
	tickets [play.MaxPlayers]string
	guesses map[string]*rate.Limiter
	callers map[net.Conn]string
}

// arrival is a guest at the gate, or with a fault one who was turned away.
type arrival struct {
	line   *line[fromGuest]
	ticket string
	player int
	fault  error
}

func newGate(address string, files manifest, wake signal) (*gate, error) {
	// The certificate is only a vehicle for the keys: the code is what each end proves.
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	blank := new(x509.Certificate)
	certificate, err := x509.CreateCertificate(rand.Reader, blank, blank, public, private)
	if err != nil {
		return nil, err
	}
	listener, err := listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot host on %s: %w", address, cause(err))
	}
	g := &gate{
		code: newCode(), files: files, wake: wake, arrivals: make(chan arrival),
		guesses: map[string]*rate.Limiter{}, callers: map[net.Conn]string{},
	}
	g.life, g.end = context.WithCancel(context.Background())
	g.server = &http.Server{Handler: g, ConnState: g.count, ReadTimeout: greeting, WriteTimeout: greeting, MaxHeaderBytes: 4 << 10, ErrorLog: log.New(io.Discard, "", 0)}
	g.server.SetKeepAlivesEnabled(false)
	config := &tls.Config{MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}}}
	g.listener = tls.NewListener(listener, config)
	return g, nil
}

func (g *gate) open() { go func() { _ = g.server.Serve(g.listener) }() }

func (g *gate) close() {
	g.end()
	_ = g.listener.Close()
	_ = g.server.Close()
}

func machineOf(address string) string {
	machine, _, _ := net.SplitHostPort(address)
	return machine
}

func (g *gate) count(conn net.Conn, state http.ConnState) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	switch state {
	case http.StateNew:
		machine, same := machineOf(conn.RemoteAddr().String()), 0
		for _, other := range g.callers {
			if other == machine {
				same++
			}
		}
		if same >= mostCallersEach || len(g.callers) >= mostCallers {
			_ = conn.Close()
			return
		}
		g.callers[conn] = machine
	case http.StateClosed, http.StateHijacked:
		delete(g.callers, conn)
	}
}

// seatOf is the player whose ticket this is, or 0.
func (g *gate) seatOf(ticket string) int {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if ticket == "" {
		return 0
	}
	return slices.Index(g.tickets[:], ticket) + 1
}

func (g *gate) issue(player int) string {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.tickets[player-1] = rand.Text()
	return g.tickets[player-1]
}

// judge gives the HTTP status that a caller's proof earns. One with a ticket is not kept out by others' guesses.
func (g *gate) judge(r *http.Request) int {
	const mostMachines = 4096
	known, machine := g.seatOf(r.Header.Get(ticketHeader)) != 0, machineOf(r.RemoteAddr)
	g.mutex.Lock()
	defer g.mutex.Unlock()
	left := g.guesses[machine]
	switch {
	case !known && left != nil && left.Tokens() < 1:
		return http.StatusTooManyRequests
	case g.code.provenBy(r.Header.Get(proofHeader), r.TLS, "guest"):
		return http.StatusOK
	case left == nil:
		if len(g.guesses) >= mostMachines {
			maps.DeleteFunc(g.guesses, func(string, *rate.Limiter) bool { return len(g.guesses) > mostMachines/2 })
		}
		left = rate.NewLimiter(rate.Every(guessEvery), wrongGuesses)
		g.guesses[machine] = left
	}
	left.Allow()
	return http.StatusForbidden
}

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if status := g.judge(r); status != http.StatusOK {
		w.WriteHeader(status)
		return
	}
	w.Header().Set(proofHeader, g.code.proof(r.TLS, "host"))
	w.Header().Set(versionHeader, version())
	if r.Header.Get(versionHeader) != version() {
		w.WriteHeader(http.StatusConflict)
		return
	}
	l := newLine[fromGuest]()
	var err error
	if l.conn, err = websocket.Accept(w, r, &websocket.AcceptOptions{OnPingReceived: l.onPing, OnPongReceived: l.onPong}); err != nil {
		return
	}
	said, err := g.hear(l)
	if err != nil {
		_ = l.conn.CloseNow()
		return
	}
	l.serve(maxGuestMessage, g.wake)
	g.wake.raise()
	select {
	case g.arrivals <- arrival{l, r.Header.Get(ticketHeader), said.player, g.files.compare(said.files)}:
	case <-l.life.Done():
	case <-g.life.Done():
		l.end(errCut)
	}
}

func (g *gate) hear(l *line[fromGuest]) (hello, error) {
	ctx, cancel := context.WithTimeout(g.life, greeting)
	defer cancel()
	data, err := l.readOne(ctx, maxHello)
	if err != nil {
		return hello{}, err
	}
	return decode[hello](data)
}
