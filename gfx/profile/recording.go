// Package profile finds where a frame's and a step's time goes, with or without a window.
package profile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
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
	switch r.Stop(); {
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
