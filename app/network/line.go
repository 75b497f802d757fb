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

// Why a line ends, in words that follow a player's name.
var (
	errMalformed = errors.New("sent a malformed message")
	errOversized = errors.New("sent a message that is too large")
	errFlooding  = errors.New("sent too much")
	errDeaf      = errors.New("does not take what is sent")
	errCut       = errors.New("lost the connection")
)

const (
	pingEvery = 500 * time.Millisecond
	// silence is how long a line may leave a ping unanswered.
	silence = 15 * time.Second
	// mostQueued and mostQueuedBytes bound what waits on a line, each way.
	mostQueued      = 1 << 13
	mostQueuedBytes = 32 << 20
)

// line is a connection whose reading and writing never hold up the game.
type line[In any] struct {
	conn *websocket.Conn
	// life ends, with the cause, when the line does.
	life context.Context
	end  context.CancelCauseFunc
	// closed is closed once all is sent, or never will be.
	closed chan struct{}

	in             chan received[In]
	out            chan outgoing
	unread, toSend *semaphore.Weighted
	ping           atomic.Int64
	controls       *rate.Limiter
}

type received[In any] struct {
	message In
	at      time.Time
	bytes   int64
}

// outgoing with no data closes the line.
type outgoing struct {
	data     []byte
	snapshot bool
}

func newLine[In any]() *line[In] {
	const controlsASecond, controlBurst = 50, 500
	l := &line[In]{
		closed: make(chan struct{}), in: make(chan received[In], mostQueued), out: make(chan outgoing, mostQueued),
		unread: semaphore.NewWeighted(mostQueuedBytes), toSend: semaphore.NewWeighted(mostQueuedBytes),
		controls: rate.NewLimiter(controlsASecond, controlBurst),
	}
	l.life, l.end = context.WithCancelCause(context.Background())
	return l
}

func (l *line[In]) onPing(context.Context, []byte) bool {
	if !l.controls.Allow() {
		l.end(errFlooding)
	}
	return true
}

func (l *line[In]) onPong(ctx context.Context, data []byte) { l.onPing(ctx, data) }

// readOne gives a message's bytes, or why there will be no more.
func (l *line[In]) readOne(ctx context.Context, limit int64) ([]byte, error) {
	l.conn.SetReadLimit(-1) // Its own limit closes the connection first, which the writer would take for a cut.
	_, message, err := l.conn.Reader(ctx)
	if err != nil {
		return nil, errCut
	}
	data, err := io.ReadAll(io.LimitReader(message, limit+1))
	switch {
	case int64(len(data)) > limit:
		return nil, errOversized
	case err != nil:
		return nil, errCut
	}
	return data, nil
}

// serve starts reading, writing and pinging. It signals on wake when there is something to take.
func (l *line[In]) serve(limit int64, wake signal) {
	go func() {
		l.end(panics.Catch(func() error { return l.read(limit, wake) }))
		wake.raise()
	}()
	go func() {
		defer close(l.closed)
		l.end(panics.Catch(l.write))
		_ = l.conn.CloseNow()
	}()
}

func (l *line[In]) read(limit int64, wake signal) error {
	for {
		data, err := l.readOne(l.life, limit)
		if err != nil {
			return err
		}
		message, err := decode[In](data)
		if err == nil {
			err = l.unread.Acquire(l.life, int64(len(data)))
		}
		if err != nil {
			return err
		}
		select {
		case l.in <- received[In]{message, time.Now(), int64(len(data))}:
			wake.raise()
		case <-l.life.Done():
			return errCut
		}
	}
}

func (l *line[In]) write() error {
	for {
		var next outgoing
		select {
		case next = <-l.out:
		case <-l.life.Done():
			return errCut
		}
		switch {
		case next.data == nil:
			_ = l.conn.Close(websocket.StatusNormalClosure, "")
			return errCut
		case next.snapshot:
			next.data = compress(next.data)
		default:
			l.toSend.Release(int64(len(next.data)))
		}
		if l.conn.Write(l.life, websocket.MessageBinary, next.data) != nil {
			return errCut
		}
	}
}

// watch measures the ping, and ends a line that has gone silent for so long.
func (l *line[In]) watch(longest time.Duration) {
	for l.life.Err() == nil {
		ctx, cancel := context.WithTimeout(l.life, longest)
		began := time.Now()
		err := l.conn.Ping(ctx)
		cancel()
		if err != nil {
			if errors.Is(ctx.Err(), context.DeadlineExceeded) {
				l.end(errCut)
			}
			return
		}
		took := int64(time.Since(began))
		if last := l.ping.Load(); last > 0 {
			took = (3*last + took) / 4
		}
		l.ping.Store(took)
		select {
		case <-time.After(pingEvery):
		case <-l.life.Done():
		}
	}
}

func (l *line[In]) roundTrip() time.Duration { return time.Duration(l.ping.Load()) }

func (l *line[In]) queue(next outgoing) {
	if !next.snapshot && !l.toSend.TryAcquire(int64(len(next.data))) {
		l.end(errDeaf)
		return
	}
	select {
	case l.out <- next:
	default:
		l.end(errDeaf)
	}
}

func (l *line[In]) send(data []byte) { l.queue(outgoing{data: data}) }

// finish sends a last message, and closes the line whether or not that is taken.
func (l *line[In]) finish(data []byte) {
	l.send(data)
	l.send(nil)
	time.AfterFunc(silence, func() { l.end(errCut) })
}

// take gives the next message that has come or, once there is none, why the line ended if it has.
func (l *line[In]) take() (next received[In], found bool, err error) {
	err = context.Cause(l.life) // First, so that nothing that came before the end is missed.
	select {
	case next = <-l.in:
		l.unread.Release(next.bytes)
		return next, true, nil
	default:
		return next, false, err
	}
}

// signal wakes one who waits, and never blocks.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func compress(snapshot []byte) []byte {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1)) // The options are good.
	return encoder.EncodeAll(snapshot, nil)
}

func decompress(data []byte) ([]byte, error) {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(play.MaxSnapshotBytes), zstd.WithDecoderConcurrency(1)) // The options are good.
	defer decoder.Close()
	snapshot, err := decoder.DecodeAll(data, nil)
	if err != nil {
		return nil, fmt.Errorf("the host's snapshot cannot be read: %w", err)
	}
	return snapshot, nil
}
