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

// loading is how long a guest has to fetch a snapshot and catch up.
const loading = 2 * time.Minute

// refusal is a failure to join that trying again will not mend.
type refusal struct{ error }

func refused(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// call is what a guest needs to reach a host.
type call struct {
	address string
	code    code
	ticket  string
	hello   hello
}

// entry is the outcome of a call.
type entry struct {
	line     *line[fromHost]
	welcome  *welcome
	snapshot []byte
	err      error
}

// cause is an error without the layers of the net package round it.
func cause(err error) error {
	if system, ok := errors.AsType[*os.SyscallError](err); ok {
		return system.Err
	}
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		return operation.Err
	}
	return err
}

// Tests put a network in memory in place of these.
var (
	listen = net.Listen
	dial   = new(net.Dialer).DialContext
)

func dialSecurely(ctx context.Context, address string) (*tls.Conn, error) {
	plain, err := dial(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	// No authority vouches for a host. Its proof of the code does that.
	conn := tls.Client(plain, &tls.Config{MinVersion: tls.VersionTLS13, InsecureSkipVerify: true})
	if err := conn.HandshakeContext(ctx); err != nil {
		_ = plain.Close()
		return nil, err
	}
	return conn, nil
}

// connect opens a line on which each end has proved that it knows the code.
func (c call) connect(ctx context.Context) (*line[fromHost], error) {
	ctx, cancel := context.WithTimeout(ctx, greeting)
	defer cancel()
	conn, err := dialSecurely(ctx, c.address)
	if err != nil {
		return nil, fmt.Errorf("no game answers at %s: %w", c.address, cause(err))
	}
	state, l := conn.ConnectionState(), newLine[fromHost]()
	client := &http.Client{
		Transport:     &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }, MaxResponseHeaderBytes: 4 << 10},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	var response *http.Response
	l.conn, response, err = websocket.Dial(ctx, "ws://tilewright/", &websocket.DialOptions{
		HTTPClient: client, OnPingReceived: l.onPing, OnPongReceived: l.onPong,
		HTTPHeader: http.Header{proofHeader: {c.code.proof(&state, "guest")}, ticketHeader: {c.ticket}, versionHeader: {version()}},
	})
	switch {
	case response == nil:
		err = fmt.Errorf("no game answers at %s", c.address)
	case response.StatusCode == http.StatusForbidden:
		err = refused("that is not the code of the game at %s", c.address)
	case response.StatusCode == http.StatusTooManyRequests:
		err = refused("too many wrong codes were tried; wait %v and try again", guessEvery)
	case !c.code.provenBy(response.Header.Get(proofHeader), &state, "host"):
		err = refused("what answers at %s does not know the code", c.address)
	case response.StatusCode == http.StatusConflict:
		err = refused("the host runs Tilewright %s, and this is %s", tame(response.Header.Get(versionHeader)), version())
	}
	if err != nil {
		if l.conn != nil {
			_ = l.conn.CloseNow()
		}
		_ = conn.Close()
		return nil, err
	}
	return l, nil
}

// enter connects, and fetches the welcome and the snapshot.
func (c call) enter(ctx context.Context) (e entry) {
	if e.line, e.err = c.connect(ctx); e.err != nil {
		return e
	}
	ctx, cancel := context.WithTimeout(ctx, loading)
	defer cancel()
	if e.err = c.greet(ctx, &e); e.err != nil {
		_ = e.line.conn.CloseNow()
	}
	return e
}

func (c call) greet(ctx context.Context, e *entry) error {
	if e.line.conn.Write(ctx, websocket.MessageBinary, encode(c.hello)) != nil {
		return blameHost(errCut)
	}
	data, err := e.line.readOne(ctx, mostQueuedBytes)
	if err != nil {
		return blameHost(err)
	}
	first, err := decode[fromHost](data)
	switch {
	case err == nil && first.bye != nil:
		return refused("%s", tame(first.bye.reason))
	case err != nil || first.welcome == nil:
		return blameHost(errMalformed)
	}
	if data, err = e.line.readOne(ctx, maxWelcome); err != nil {
		return blameHost(err)
	}
	e.welcome = first.welcome
	if e.snapshot, err = decompress(data); err != nil {
		return refusal{err}
	}
	return nil
}

// blameHost words why a line ended for a guest. Only a cut is worth another try.
func blameHost(err error) error {
	if errors.Is(err, errCut) || errors.Is(err, errDeaf) {
		return errors.New("the connection to the host was lost")
	}
	return refused("the host %w", err)
}

// persist calls until it gets in, is refused, or has tried for so long.
func (c call) persist(ctx context.Context, longest time.Duration) entry {
	deadline := time.Now().Add(longest)
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		e := c.enter(ctx)
		if _, final := errors.AsType[refusal](e.err); e.err == nil || final || time.Now().After(deadline) {
			return e
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return e
		}
	}
}
