package network

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/coder/websocket"
)

// joinTimeout is how long a guest has to download a snapshot and catch up with the host.
const joinTimeout = 2 * time.Minute

// permanentError is a failure to join that trying again would not fix.
type permanentError struct{ error }

func permanentErrorf(format string, args ...any) error {
	return permanentError{fmt.Errorf(format, args...)}
}

// client holds what a guest needs to reach a host and be let in.
type client struct {
	address string
	code    code
	ticket  string
	hello   hello
}

// joinResult is the outcome of an attempt to join: an open connection with the host's welcome and snapshot, or an error.
type joinResult struct {
	conn     *connection[fromHost]
	welcome  *welcome
	snapshot []byte
	err      error
}

// rootCause strips the wrappers of the net package from an error, leaving a short text such as "connection refused".
func rootCause(err error) error {
	if system, ok := errors.AsType[*os.SyscallError](err); ok {
		return system.Err
	}
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		return operation.Err
	}
	return err
}

// Tests replace listen and dial with a network in memory.
var (
	listen = net.Listen
	dial   = new(net.Dialer).DialContext
)

func dialTLS(ctx context.Context, address string) (*tls.Conn, error) {
	plain, err := dial(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	// The host's certificate is self-signed, so it is not verified. The host's proof of the code authenticates it instead.
	conn := tls.Client(plain, &tls.Config{MinVersion: tls.VersionTLS13, InsecureSkipVerify: true})
	if err := conn.HandshakeContext(ctx); err != nil {
		_ = plain.Close()
		return nil, err
	}
	return conn, nil
}

// connect opens a connection on which each end has proved that it knows the code.
func (c client) connect(ctx context.Context) (*connection[fromHost], error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	conn, err := dialTLS(ctx, c.address)
	if err != nil {
		return nil, fmt.Errorf("no game answers at %s: %w", c.address, rootCause(err))
	}
	state := conn.ConnectionState()
	opened := newConnection[fromHost]()
	httpClient := &http.Client{
		Transport:     &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }, MaxResponseHeaderBytes: 4 << 10},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	var response *http.Response
	opened.socket, response, err = websocket.Dial(ctx, "ws://tilewright/", &websocket.DialOptions{
		HTTPClient: httpClient, OnPingReceived: opened.onPing, OnPongReceived: opened.onPong,
		HTTPHeader: http.Header{proofHeader: {c.code.proof(&state, "guest")}, ticketHeader: {c.ticket}, versionHeader: {version()}},
	})
	switch {
	case response == nil:
		err = fmt.Errorf("no game answers at %s", c.address)
	case response.StatusCode == http.StatusForbidden:
		err = permanentErrorf("that is not the code of the game at %s", c.address)
	case response.StatusCode == http.StatusTooManyRequests:
		err = permanentErrorf("too many wrong codes were tried; wait %v and try again", wrongCodeInterval)
	case !c.code.provenBy(response.Header.Get(proofHeader), &state, "host"):
		err = permanentErrorf("what answers at %s does not know the code", c.address)
	case response.StatusCode == http.StatusConflict:
		err = permanentErrorf("the host runs Tilewright %s, and this is %s", sanitize(response.Header.Get(versionHeader)), version())
	}
	if err != nil {
		if opened.socket != nil {
			_ = opened.socket.CloseNow()
		}
		_ = conn.Close()
		return nil, err
	}
	return opened, nil
}

// join connects once, and downloads the host's welcome and snapshot.
func (c client) join(ctx context.Context) (result joinResult) {
	if result.conn, result.err = c.connect(ctx); result.err != nil {
		return result
	}
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	if result.err = c.handshake(ctx, &result); result.err != nil {
		_ = result.conn.socket.CloseNow()
	}
	return result
}

// handshake sends the hello, and reads the welcome and the snapshot into the result.
func (c client) handshake(ctx context.Context, result *joinResult) error {
	if result.conn.socket.Write(ctx, websocket.MessageBinary, encode(c.hello)) != nil {
		return hostError(errDisconnected)
	}
	data, err := result.conn.readMessage(ctx, maxQueuedBytes)
	if err != nil {
		return hostError(err)
	}
	first, err := decode[fromHost](data)
	switch {
	case err == nil && first.goodbye != nil:
		return permanentErrorf("%s", sanitize(first.goodbye.reason))
	case err != nil || first.welcome == nil:
		return hostError(errMalformed)
	}
	if data, err = result.conn.readMessage(ctx, maxWelcome); err != nil {
		return hostError(err)
	}
	result.welcome = first.welcome
	if result.snapshot, err = decompress(data); err != nil {
		return permanentError{err}
	}
	return nil
}

// hostError words the end of a connection for a guest's user. The error is permanent unless the connection was merely lost.
func hostError(err error) error {
	if errors.Is(err, errDisconnected) || errors.Is(err, errNotReading) {
		return errors.New("the connection to the host was lost")
	}
	return permanentErrorf("the host %w", err)
}

// joinWithRetries tries to join, with growing pauses, until it succeeds, fails permanently or runs out of time.
func (c client) joinWithRetries(ctx context.Context, timeout time.Duration) joinResult {
	deadline := time.Now().Add(timeout)
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		result := c.join(ctx)
		if _, permanent := errors.AsType[permanentError](result.err); result.err == nil || permanent || time.Now().After(deadline) {
			return result
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return result
		}
	}
}
