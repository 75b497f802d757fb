// Package profiling gives scripts and agents the Profiler global, and holds the recording that it shares with the Profiler panel.
package profiling

import (
	"context"
	"fmt"
	"image"

	"tilewright/gfx"
	"tilewright/gfx/profile"
	"tilewright/gfx/render"
	"tilewright/world/art"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/stage"
)

// Current is the only recording, since Go samples the CPU of a whole process at once.
var Current profile.Recording

// Profiler lets scripts and agents do what the Profiler panel does.
type Profiler struct{ editor *editor.Editor }

var _ = field.Declare[Profiler]("Profiler", "Where the time of steps and frames goes.",
	field.Method("Start()", "Starts a new recording of the open scene's steps, the window's frames and the CPU. It ends after ten minutes' worth."),
	field.Method("Stop()", "Ends the recording."),
	field.Method("Save(path)", "Ends the recording and writes it: a .json file is a Chrome trace, and a .pprof file is for go tool pprof."),
	field.Method("Systems()", "What each system and kind of component cost in the recording, the slowest first: its Name, Milliseconds and Calls in a mean step, and WorstMilliseconds."),
	field.Method("Scripts()", "What each function of each script cost in the recording, the slowest first: its File and Function, Milliseconds and Calls in a mean step, WorstMilliseconds, and the five Entities on which it took longest, each with its Name and Milliseconds."),
	field.Method("Frame(width=1280, height=720)", "How the camera's view would be drawn in a window: its Batches (each with Texture, Quads, From, To and Why), Overdraw and Advice."),
)

// Of returns the Profiler global of an editor.
func Of(ed *editor.Editor) Profiler { return Profiler{ed} }

// Start starts a new recording.
func (p Profiler) Start() error {
	p.editor.Game.OnProfile = Current.AddStep
	return Current.Start()
}

// Stop ends the recording.
func (p Profiler) Stop() {
	p.editor.Game.OnProfile = nil
	Current.Stop()
}

// Save ends the recording and writes it.
func (p Profiler) Save(path field.Path) error {
	p.Stop()
	if err := p.editor.CheckOutput(string(path)); err != nil {
		return err
	}
	return Current.Save(context.Background(), path)
}

// Systems sums up the recorded steps.
func (Profiler) Systems() []profile.System { return Current.Systems() }

// Scripts sums up the scripts of the recorded steps.
func (Profiler) Scripts() []profile.Script { return Current.Scripts() }

// Drawing describes how a frame is drawn.
type Drawing struct {
	Batches []Batch
	// Overdraw is how many times a pixel is drawn, on average.
	Overdraw float64
	Advice   string
}

// Batch is one draw call.
type Batch struct {
	Texture       string
	Quads         int
	From, To, Why string
}

// Frame describes how the camera's view would be drawn in a window of the given size.
func (p Profiler) Frame(width, height int) (Drawing, error) {
	const largest = 8192
	if min(width, height) < 1 || max(width, height) > largest {
		return Drawing{}, fmt.Errorf("a frame is from 1 to %d pixels a side, not %d×%d", largest, width, height)
	}
	list := render.New(discardStore{}).Build(p.editor.Scene, stage.WindowViewport(p.editor.Scene, image.Pt(width, height)).View, render.Options{})
	var overdraw profile.Overdraw
	overdraw.Measure(list)
	drawing := Drawing{Overdraw: overdraw.Mean, Advice: profile.Advice(list)}
	for i, b := range list.Batches {
		drawing.Batches = append(drawing.Batches, Batch{b.Texture.Name, b.Count, b.From, b.To, profile.BreakReason(list, i)})
	}
	return drawing, nil
}

// discardStore is a gfx.Store that keeps nothing, for a list that is examined but never drawn.
type discardStore struct{}

func (discardStore) Upload(gfx.Location, *art.Picture) {}
func (discardStore) Free(*gfx.Texture)                 {}
