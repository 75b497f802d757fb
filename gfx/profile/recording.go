// Package profile finds where the time of frames and game steps goes, with or without a window. A Recording collects
// times and saves them, Overdraw counts how often each pixel is drawn, and BreakReason and Advice explain a list's
// batches.
package profile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/pprof"
	"time"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/play"
)

// The endings of the files that a recording is saved as.
const (
	TraceExtension = ".json"
	PprofExtension = ".pprof"
)

// maxSamples is how many frames, and how many steps, a recording holds: ten minutes' worth.
const maxSamples = play.HistorySteps

// Frame holds the times of one frame. The game runs first, then the interface, and then the scene is drawn.
type Frame struct {
	Began                  time.Time
	Game, Interface, Scene time.Duration
	// CPU is the time of all of the frame's work before the buffers are swapped.
	CPU, GPU       time.Duration
	Batches, Quads int
}

// Recording collects the times of frames and steps, and a CPU profile.
type Recording struct {
	on     bool
	began  time.Time
	frames []Frame
	steps  []play.StepProfile
	cpu    bytes.Buffer
}

// Start discards what was recorded, and begins a new recording.
func (r *Recording) Start() error {
	r.Stop()
	*r = Recording{began: time.Now()}
	err := pprof.StartCPUProfile(&r.cpu)
	r.on = err == nil
	return err
}

// Stop ends the recording, if one is being made.
func (r *Recording) Stop() {
	if r.on {
		r.on = false
		pprof.StopCPUProfile()
	}
}

// On reports whether a recording is being made.
func (r *Recording) On() bool { return r.on }

// Exists reports whether there is something to save.
func (r *Recording) Exists() bool { return !r.began.IsZero() }

// AddFrame notes a frame while the recording is on.
func (r *Recording) AddFrame(frame Frame) { r.frames = appendIfOn(r, r.frames, frame) }

// AddStep notes a step while the recording is on.
func (r *Recording) AddStep(step play.StepProfile) { r.steps = appendIfOn(r, r.steps, step) }

// Systems sums up the recorded steps.
func (r *Recording) Systems() []System { return Systems(r.steps) }

// Scripts sums up the scripts of the recorded steps.
func (r *Recording) Scripts() []Script { return Scripts(r.steps) }

// appendIfOn appends a sample while the recording is on, and stops the recording once it is full.
func appendIfOn[T any](r *Recording, all []T, next T) []T {
	if len(all) == maxSamples {
		r.Stop()
	}
	if !r.on {
		return all
	}
	return append(all, next)
}

// Save stops the recording, and writes it as a Chrome trace or for pprof, by the name's ending.
func (r *Recording) Save(ctx context.Context, path field.Path) error {
	if !r.Exists() {
		return errors.New("nothing has been recorded; start the Profiler first")
	}
	r.Stop()
	switch {
	case path.Is(PprofExtension):
		return disk.TransactContext(ctx, func(tx *disk.Transaction) error { return tx.WriteBytes(string(path), r.cpu.Bytes()) })
	case path.Is(TraceExtension):
		return disk.WriteContext(ctx, string(path), r.writeTrace)
	}
	return fmt.Errorf("%s: a recording's name ends in %s for a Chrome trace, or in %s", path, TraceExtension, PprofExtension)
}

// event is an entry in Chrome's Trace Event Format. Times are in microseconds.
type event struct {
	Name     string             `json:"name"`
	Phase    string             `json:"ph"`
	At       float64            `json:"ts"`
	Duration float64            `json:"dur"`
	Process  int                `json:"pid"`
	Thread   int                `json:"tid"`
	Args     map[string]float64 `json:"args,omitempty"`
}

// The phases of events: a span of time, and a value on a graph.
const complete, counter = "X", "C"

func (r *Recording) writeTrace(w io.Writer) error {
	events := []event{}
	micro := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
	// span adds an event and returns the time at which it ends, so that parts can be laid end to end.
	span := func(name string, at time.Time, took time.Duration, args map[string]float64) time.Time {
		events = append(events, event{name, complete, micro(at.Sub(r.began)), micro(took), 1, 1, args})
		return at.Add(took)
	}
	for _, f := range r.frames {
		span("Frame", f.Began, f.CPU, nil)
		at := span("Game", f.Began, f.Game, nil)
		span("Draw list", span("Interface", at, f.Interface, nil), f.Scene, nil)
		for name, value := range map[string]float64{"Batches": float64(f.Batches), "Quads": float64(f.Quads), "GPU ms": milliseconds(f.GPU)} {
			events = append(events, event{name, counter, micro(f.Began.Sub(r.began)), 0, 1, 1, map[string]float64{"value": value}})
		}
	}
	for _, step := range r.steps {
		name, at := "Step", step.Began
		if step.Replay {
			name = "Replayed step"
		}
		span(name, at, step.Took(), map[string]float64{"step": float64(step.Step)})
		for _, part := range step.Parts {
			at = span(part.Name, at, part.Took, map[string]float64{"calls": float64(part.Calls)})
		}
	}
	return json.NewEncoder(w).Encode(map[string][]event{"traceEvents": events})
}
