package network

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"tilewright/world/panics"
	"tilewright/world/play"
)

// These errors say why a connection ended. Each is worded to follow a player's name, as in "Player 2 sent too much".
var (
	errMalformed    = errors.New("sent a malformed message")
	errOversized    = errors.New("sent a message that is too large")
	errFlooding     = errors.New("sent too much")
	errNotReading   = errors.New("does not take what is sent")
	errDisconnected = errors.New("lost the connection")
)

const (
	pingInterval = 500 * time.Millisecond
	// pingTimeout is how long the other end may leave a ping unanswered.
	pingTimeout = 15 * time.Second
	// maxQueuedMessages and maxQueuedBytes limit the queue of a connection in each direction.
	maxQueuedMessages = 1 << 13
	maxQueuedBytes    = 32 << 20
)

// connection is a WebSocket with a queue and a goroutine for each direction, so that reading and writing never block the
// game. In is the type of the messages that it receives.
type connection[In any] struct {
	socket *websocket.Conn
	// ctx is cancelled when the connection ends, with the reason as its cause. Calling end cancels it.
	ctx context.Context
	end context.CancelCauseFunc
	// closed is closed once the socket is, whether or not all queued messages were sent.
	closed chan struct{}

	in  chan received[In]
	out chan outgoing
	// incomingBytes and outgoingBytes count the bytes that wait in the two queues.
	incomingBytes, outgoingBytes *semaphore.Weighted
	// ping is the smoothed round-trip time, in nanoseconds.
	ping atomic.Int64
	// pingLimit limits how many pings and pongs the other end may send.
	pingLimit *rate.Limiter
}

// received is a decoded message, with its time of arrival and its encoded size.
type received[In any] struct {
	message In
	at      time.Time
	bytes   int64
}

// outgoing is a message that waits to be sent. Nil data closes the connection. A snapshot is compressed by the writing
// goroutine, and does not count against maxQueuedBytes.
type outgoing struct {
	data     []byte
	snapshot bool
}

func newConnection[In any]() *connection[In] {
	const pingsPerSecond, pingBurst = 50, 500
	c := &connection[In]{
		closed: make(chan struct{}), in: make(chan received[In], maxQueuedMessages), out: make(chan outgoing, maxQueuedMessages),
		incomingBytes: semaphore.NewWeighted(maxQueuedBytes), outgoingBytes: semaphore.NewWeighted(maxQueuedBytes),
		pingLimit: rate.NewLimiter(pingsPerSecond, pingBurst),
	}
	c.ctx, c.end = context.WithCancelCause(context.Background())
	return c
}

func (c *connection[In]) onPing(context.Context, []byte) bool {
	if !c.pingLimit.Allow() {
		c.end(errFlooding)
	}
	return true
}

func (c *connection[In]) onPong(ctx context.Context, data []byte) { c.onPing(ctx, data) }

// readMessage waits for the next message and returns its bytes. After an error no more can be read.
func (c *connection[In]) readMessage(ctx context.Context, limit int64) ([]byte, error) {
	c.socket.SetReadLimit(-1) // The library's own limit closes the socket, which the writer would report as a lost connection.
	_, message, err := c.socket.Reader(ctx)
	if err != nil {
		return nil, errDisconnected
	}
	data, err := io.ReadAll(io.LimitReader(message, limit+1))
	switch {
	case int64(len(data)) > limit:
		return nil, errOversized
	case err != nil:
		return nil, errDisconnected
	}
	return data, nil
}

// serve starts the goroutines that read and write. They notify wake when a message arrives or the connection ends.
func (c *connection[In]) serve(limit int64, wake signal) {
	go func() {
		c.end(panics.Catch(func() error { return c.read(limit, wake) }))
		wake.notify()
	}()
	go func() {
		defer close(c.closed)
		c.end(panics.Catch(c.write))
		_ = c.socket.CloseNow()
	}()
}

func (c *connection[In]) read(limit int64, wake signal) error {
	for {
		data, err := c.readMessage(c.ctx, limit)
		if err != nil {
			return err
		}
		message, err := decode[In](data)
		if err == nil {
			err = c.incomingBytes.Acquire(c.ctx, int64(len(data)))
		}
		if err != nil {
			return err
		}
		select {
		case c.in <- received[In]{message, time.Now(), int64(len(data))}:
			wake.notify()
		case <-c.ctx.Done():
			return errDisconnected
		}
	}
}

func (c *connection[In]) write() error {
	for {
		var next outgoing
		select {
		case next = <-c.out:
		case <-c.ctx.Done():
			return errDisconnected
		}
		switch {
		case next.data == nil:
			_ = c.socket.Close(websocket.StatusNormalClosure, "")
			return errDisconnected
		case next.snapshot:
			next.data = compress(next.data)
		default:
			c.outgoingBytes.Release(int64(len(next.data)))
		}
		if c.socket.Write(c.ctx, websocket.MessageBinary, next.data) != nil {
			return errDisconnected
		}
	}
}

// keepAlive pings the other end to measure the round trip, and ends the connection if a ping is not answered in time.
func (c *connection[In]) keepAlive(timeout time.Duration) {
	for c.ctx.Err() == nil {
		ctx, cancel := context.WithTimeout(c.ctx, timeout)
		began := time.Now()
		err := c.socket.Ping(ctx)
		cancel()
		if err != nil {
			if errors.Is(ctx.Err(), context.DeadlineExceeded) {
				c.end(errDisconnected)
			}
			return
		}
		took := int64(time.Since(began))
		if last := c.ping.Load(); last > 0 {
			took = (3*last + took) / 4
		}
		c.ping.Store(took)
		select {
		case <-time.After(pingInterval):
		case <-c.ctx.Done():
		}
	}
}

func (c *connection[In]) roundTrip() time.Duration { return time.Duration(c.ping.Load()) }

// queue adds a message to the outgoing queue. If the queue is full, the other end has stopped reading, and the connection
// ends.
func (c *connection[In]) queue(next outgoing) {
	if !next.snapshot && !c.outgoingBytes.TryAcquire(int64(len(next.data))) {
		c.end(errNotReading)
		return
	}
	select {
	case c.out <- next:
	default:
		c.end(errNotReading)
	}
}

func (c *connection[In]) send(data []byte) { c.queue(outgoing{data: data}) }

// sendAndClose sends a last message and closes the connection, even if the other end never reads that message.
func (c *connection[In]) sendAndClose(data []byte) {
	c.send(data)
	c.send(nil)
	time.AfterFunc(pingTimeout, func() { c.end(errDisconnected) })
}

// receive returns the next queued message without waiting. Once the queue is empty, err says why the connection ended, if it
// has.
func (c *connection[In]) receive() (next received[In], found bool, err error) {
	err = context.Cause(c.ctx) // Read before the queue, so that no message that arrived before the end is missed.
	select {
	case next = <-c.in:
		c.incomingBytes.Release(next.bytes)
		return next, true, nil
	default:
		return next, false, err
	}
}

// signal wakes a goroutine that waits on it. Notifying never blocks.
type signal chan struct{}

func (s signal) notify() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func compress(snapshot []byte) []byte {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1)) // These options are valid.
	return encoder.EncodeAll(snapshot, nil)
}

func decompress(data []byte) ([]byte, error) {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(play.MaxSnapshotBytes), zstd.WithDecoderConcurrency(1)) // These options are valid.
	defer decoder.Close()
	snapshot, err := decoder.DecodeAll(data, nil)
	if err != nil {
		return nil, fmt.Errorf("the host's snapshot cannot be read: %w", err)
	}
	return snapshot, nil
}

// waitForClose gives connections a moment to send their last messages, since the program may be about to exit.
func waitForClose(closed ...chan struct{}) {
	timeout := time.After(time.Second / 2)
	for _, one := range closed {
		select {
		case <-one:
		case <-timeout:
			return
		}
	}
}
