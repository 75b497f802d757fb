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

	// An IP address may try maxWrongCodes wrong codes at once, and then one more in each wrongCodeInterval.
	maxWrongCodes     = 5
	wrongCodeInterval = 5 * time.Second
	// handshakeTimeout is how long a guest has to prove that it knows the code, and then again to send its hello.
	handshakeTimeout = 20 * time.Second
	// These limit the connections that have not yet proved the code: from one IP address, and in all.
	maxUnauthenticatedPerIP, maxUnauthenticated = 16, 256
)

// server is the host's listener. It accepts guests who know the code and run the same build, and passes them to the game's
// goroutine through joinRequests.
type server struct {
	code         code
	files        manifest
	listener     net.Listener
	http         *http.Server
	joinRequests chan joinRequest
	wake         signal
	ctx          context.Context
	cancel       context.CancelFunc

	// mutex guards the fields below it, which the HTTP goroutines use.
	mutex sync.Mutex
	// tickets holds, for each player, the secret with which a guest who reconnects gets the same player number.
	tickets [play.MaxPlayers]string
	// wrongCodes limits the attempts at the code, by IP address.
	wrongCodes map[string]*rate.Limiter
	// unauthenticated gives the IP address of each connection that has not yet become a WebSocket.
	unauthenticated map[net.Conn]string
}

// joinRequest is a guest who knows the code and waits for the host's answer. If filesErr is set, the guest's files differ
// from the host's.
type joinRequest struct {
	conn     *connection[fromGuest]
	ticket   string
	player   int
	filesErr error
}

func newServer(address string, files manifest, wake signal) (*server, error) {
	// TLS needs a certificate, but nobody checks this one. Each end proves instead that it knows the code.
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
		return nil, fmt.Errorf("cannot host on %s: %w", address, rootCause(err))
	}
	s := &server{
		code: newCode(), files: files, wake: wake, joinRequests: make(chan joinRequest),
		wrongCodes: map[string]*rate.Limiter{}, unauthenticated: map[net.Conn]string{},
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.http = &http.Server{Handler: s, ConnState: s.limitConnections, ReadTimeout: handshakeTimeout, WriteTimeout: handshakeTimeout, MaxHeaderBytes: 4 << 10, ErrorLog: log.New(io.Discard, "", 0)}
	s.http.SetKeepAlivesEnabled(false)
	config := &tls.Config{MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}}}
	s.listener = tls.NewListener(listener, config)
	return s, nil
}

func (s *server) open() { go func() { _ = s.http.Serve(s.listener) }() }

func (s *server) close() {
	s.cancel()
	_ = s.listener.Close()
	_ = s.http.Close()
}

func withoutPort(address string) string {
	ip, _, _ := net.SplitHostPort(address)
	return ip
}

// limitConnections is the http.Server.ConnState hook. It closes a new connection if too many are still unauthenticated.
func (s *server) limitConnections(conn net.Conn, state http.ConnState) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch state {
	case http.StateNew:
		ip, same := withoutPort(conn.RemoteAddr().String()), 0
		for _, other := range s.unauthenticated {
			if other == ip {
				same++
			}
		}
		if same >= maxUnauthenticatedPerIP || len(s.unauthenticated) >= maxUnauthenticated {
			_ = conn.Close()
			return
		}
		s.unauthenticated[conn] = ip
	case http.StateClosed, http.StateHijacked:
		delete(s.unauthenticated, conn)
	}
}

// playerWithTicket returns the number of the player who was given a ticket, or 0.
func (s *server) playerWithTicket(ticket string) int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if ticket == "" {
		return 0
	}
	return slices.Index(s.tickets[:], ticket) + 1
}

func (s *server) issueTicket(player int) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.tickets[player-1] = rand.Text()
	return s.tickets[player-1]
}

// authenticate checks a request's proof of the code, and returns the HTTP status to answer with. A guest with a valid ticket
// is not locked out by wrong codes from the same address.
func (s *server) authenticate(r *http.Request) int {
	const maxAddresses = 4096
	known, ip := s.playerWithTicket(r.Header.Get(ticketHeader)) != 0, withoutPort(r.RemoteAddr)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	attempts := s.wrongCodes[ip]
	switch {
	case !known && attempts != nil && attempts.Tokens() < 1:
		return http.StatusTooManyRequests
	case s.code.provenBy(r.Header.Get(proofHeader), r.TLS, "guest"):
		return http.StatusOK
	case attempts == nil:
		if len(s.wrongCodes) >= maxAddresses {
			maps.DeleteFunc(s.wrongCodes, func(string, *rate.Limiter) bool { return len(s.wrongCodes) > maxAddresses/2 })
		}
		attempts = rate.NewLimiter(rate.Every(wrongCodeInterval), maxWrongCodes)
		s.wrongCodes[ip] = attempts
	}
	attempts.Allow()
	return http.StatusForbidden
}

// ServeHTTP authenticates a guest, upgrades the request to a WebSocket, reads the guest's hello and queues a joinRequest.
func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if status := s.authenticate(r); status != http.StatusOK {
		w.WriteHeader(status)
		return
	}
	w.Header().Set(proofHeader, s.code.proof(r.TLS, "host"))
	w.Header().Set(versionHeader, version())
	if r.Header.Get(versionHeader) != version() {
		w.WriteHeader(http.StatusConflict)
		return
	}
	conn := newConnection[fromGuest]()
	var err error
	conn.socket, err = websocket.Accept(w, r, &websocket.AcceptOptions{OnPingReceived: conn.onPing, OnPongReceived: conn.onPong})
	if err != nil {
		return
	}
	greeting, err := s.readHello(conn)
	if err != nil {
		_ = conn.socket.CloseNow()
		return
	}
	conn.serve(maxGuestMessage, s.wake)
	s.wake.notify()
	select {
	case s.joinRequests <- joinRequest{conn, r.Header.Get(ticketHeader), greeting.player, s.files.compare(greeting.files)}:
	case <-conn.ctx.Done():
	case <-s.ctx.Done():
		conn.end(errDisconnected)
	}
}

func (s *server) readHello(conn *connection[fromGuest]) (hello, error) {
	ctx, cancel := context.WithTimeout(s.ctx, handshakeTimeout)
	defer cancel()
	data, err := conn.readMessage(ctx, maxHello)
	if err != nil {
		return hello{}, err
	}
	return decode[hello](data)
}
