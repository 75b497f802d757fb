// Package progress lets long work, such as reading a large file, say how far it has come. A Meter rides on
// the work's context, and the same context cancels the work. With no Meter on the context, only cancelling applies.
package progress

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
)

// ErrCancelled is the error that work returns when it finds that its context has been cancelled.
var ErrCancelled = errors.New("cancelled")

// Status is how far the current stage of the work has come. If Total is 0 the end is unknown, and Done counts bytes.
type Status struct {
	Stage       string
	Done, Total int64
}

// Fraction is from 0 to 1, or -1 if the end is not known.
func (s Status) Fraction() float64 {
	if s.Total == 0 {
		return -1
	}
	return min(float64(s.Done)/float64(s.Total), 1)
}

func (s Status) String() string {
	fraction := s.Fraction()
	switch {
	case s.Stage == "" || fraction == 1: // Work that is done between stages does not report.
		return "Working"
	case fraction > 0:
		return fmt.Sprintf("%s, %d%%", s.Stage, int(100*fraction))
	case s.Done > 0:
		return fmt.Sprintf("%s, %.1f MB", s.Stage, float64(s.Done)/1e6)
	}
	return s.Stage
}

// Meter holds the Status of some work, for another goroutine to show.
type Meter struct {
	mu     sync.Mutex
	status Status
}

type meterKey struct{}

// WithMeter returns a context on which Begin and Advance report to the returned Meter.
func WithMeter(ctx context.Context) (context.Context, *Meter) {
	meter := new(Meter)
	return context.WithValue(ctx, meterKey{}, meter), meter
}

// Status is how far the work has come.
func (m *Meter) Status() Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.status
}

// Begin starts a stage with a total amount of work. A total of 0 stands for an unknown number of bytes.
func Begin(ctx context.Context, stage string, total int64) {
	if m, ok := ctx.Value(meterKey{}).(*Meter); ok {
		m.mu.Lock()
		m.status = Status{Stage: stage, Total: total}
		m.mu.Unlock()
	}
}

// Advance counts work that has been done, and returns ErrCancelled if the work should stop.
func Advance(ctx context.Context, done int) error {
	if m, ok := ctx.Value(meterKey{}).(*Meter); ok {
		m.mu.Lock()
		m.status.Done += int64(done)
		m.mu.Unlock()
	}
	return Err(ctx)
}

// Err returns ErrCancelled if the context has ended, and otherwise nil.
func Err(ctx context.Context) error {
	if ctx.Err() != nil {
		return ErrCancelled
	}
	return nil
}

// Writer returns a writer that calls Advance with the length of all that is written to it.
func Writer(ctx context.Context) io.Writer { return byteCounter{ctx} }

type byteCounter struct{ ctx context.Context }

func (c byteCounter) Write(data []byte) (int, error) { return len(data), Advance(c.ctx, len(data)) }
