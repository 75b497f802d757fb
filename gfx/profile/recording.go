// Package profile finds where a frame's and a step's time goes, with or without a window.
package profile

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/pprof"
	"slices"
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

// mostKept is how many frames, and how many steps, a recording holds: ten minutes.
const mostKept = play.HistorySteps

// Frame is one frame's times. The game runs first, then the interface, then the scene is drawn.
type Frame struct {
	Began                  time.Time
	Game, Interface, Scene time.Duration
	// CPU is all of the frame's work before the swap.
	CPU, GPU       time.Duration
	Batches, Quads int
}

// Recording is frames, steps and samples of the CPU.
type Recording struct {
	on     bool
	began  time.Time
	frames []Frame
	steps  []play.StepProfile
	cpu    bytes.Buffer
}

// Start drops what was recorded, and begins anew.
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

// On says whether it is being made.
func (r *Recording) On() bool { return r.on }

// Exists says whether there is something to save.
func (r *Recording) Exists() bool { return !r.began.IsZero() }

// AddFrame notes a frame while the recording is on.
func (r *Recording) AddFrame(frame Frame) { r.frames = keep(r, r.frames, frame) }

// AddStep notes a step while the recording is on.
func (r *Recording) AddStep(step play.StepProfile) { r.steps = keep(r, r.steps, step) }

// Systems sums up the recorded steps.
func (r *Recording) Systems() []System { return Systems(r.steps) }

func keep[T any](r *Recording, all []T, next T) []T {
	if len(all) == mostKept {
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

// System is what a part of the game cost, over some steps.
type System struct {
	Name string
	// Milliseconds and Calls are means for a step.
	Milliseconds, Calls float64
	WorstMilliseconds   float64
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// Systems sums steps up, the dearest part first.
func Systems(steps []play.StepProfile) (all []System) {
	for _, step := range steps {
		for _, part := range step.Parts {
			i := slices.IndexFunc(all, func(s System) bool { return s.Name == part.Name })
			if i < 0 {
				i, all = len(all), append(all, System{Name: part.Name})
			}
			all[i].Milliseconds += milliseconds(part.Took) / float64(len(steps))
			all[i].Calls += float64(part.Calls)
			all[i].WorstMilliseconds = max(all[i].WorstMilliseconds, milliseconds(part.Took))
		}
	}
	for i := range all {
		all[i].Calls /= float64(len(steps))
	}
	slices.SortStableFunc(all, func(a, b System) int { return cmp.Compare(b.Milliseconds, a.Milliseconds) })
	return all
}

// event is one of Chrome's Trace Event Format. Times are in microseconds.
type event struct {
	Name     string             `json:"name"`
	Phase    string             `json:"ph"`
	At       float64            `json:"ts"`
	Duration float64            `json:"dur"`
	Process  int                `json:"pid"`
	Thread   int                `json:"tid"`
	Args     map[string]float64 `json:"args,omitempty"`
}

const complete, counter = "X", "C"

func (r *Recording) writeTrace(w io.Writer) error {
	events := []event{}
	micro := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
	// span gives where it ends, so that parts can be laid end to end.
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
