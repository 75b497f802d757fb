// Package profiler has the Profiler panel, which shows what each frame and game step cost, and why.
package profiler

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx/opengl"
	"tilewright/gfx/profile"
	"tilewright/gfx/render"
	"tilewright/ui"
	"tilewright/world/play"
)

// The actions that the panel has buttons for.
const (
	ContinuousAction = "Redraw Continuously"
	BypassAction     = "Bypass Caches"
	OverdrawAction   = "Show Overdraw"
	ChunksAction     = "Show Chunks"
	NextAction       = "Next Batch"
	PreviousAction   = "Previous Batch"
	RecordAction     = "Record Profile"
	TraceAction      = "Save Chrome Trace…"
	PprofAction      = "Save pprof…"
)

// Profiler is the panel. It also draws the scene, so that it can time the GPU and add its overlays.
type Profiler struct {
	// Continuous draws frames even when nothing changes, and Bypass turns off the renderer's page cache.
	Continuous, Bypass bool
	// Overdraw and Chunks turn on overlays in the Scene view.
	Overdraw, Chunks bool

	renderer  *render.Renderer
	device    *opengl.Device
	recording *profile.Recording
	gpu       opengl.Timer
	shown     bool
	playing   bool
	// highlighted is the batch that drawing stops after, or -1. scrollToBatch says that the table has yet to scroll to
	// it.
	highlighted   int
	scrollToBatch bool
	showSystems   bool
	samples       [180]profile.Frame
	count         int
	// steps holds the game's steps of the last second.
	steps []play.StepProfile
	// reused and drawn count pages since the editor started.
	reused, drawn int
	overlays
}

// New makes the panel for a renderer.
func New(renderer *render.Renderer, device *opengl.Device, recording *profile.Recording) *Profiler {
	return &Profiler{highlighted: -1, renderer: renderer, device: device, recording: recording}
}

// BeginFrame must be called before each frame. It has the game time its steps only while the panel is shown or a
// recording is being made.
func (p *Profiler) BeginFrame(game *play.Game, shown bool) {
	p.shown, game.OnProfile = shown, nil
	if shown || p.recording.On() {
		game.OnProfile = p.noteStep
	}
	hidden, justStarted := !shown && !p.scrollToBatch, game.Playing() && !p.playing
	if hidden || justStarted {
		p.highlighted = -1
	}
	p.playing = game.Playing()
	if !p.playing {
		p.steps = nil
	}
}

func (p *Profiler) noteStep(step play.StepProfile) {
	p.recording.AddStep(step)
	p.steps = append(slices.Delete(p.steps, 0, len(p.steps)/play.StepsPerSecond), step)
}

// EndFrame records a frame that has been drawn.
func (p *Profiler) EndFrame(frame profile.Frame) {
	stats, list := &p.renderer.Stats, &p.renderer.List
	frame.Scene, frame.GPU, frame.Batches, frame.Quads = stats.Took, p.gpu.Last, len(list.Batches), len(list.Quads)
	p.recording.AddFrame(frame)
	p.samples[p.count%len(p.samples)] = frame
	p.count++
	p.reused, p.drawn = p.reused+stats.PagesReused, p.drawn+stats.PagesDrawn
}

// Last returns the times of the latest frame.
func (p *Profiler) Last() profile.Frame { return p.samples[(p.count+len(p.samples)-1)%len(p.samples)] }

// WantsFrames says whether the window must go on drawing.
func (p *Profiler) WantsFrames() bool { return p.Continuous || len(p.flashes) > 0 }

// StepBatch moves the highlight to a later or earlier batch. Past either end, the whole frame is shown again.
func (p *Profiler) StepBatch(by int) {
	stops := len(p.renderer.List.Batches) + 1
	p.highlighted, p.scrollToBatch, p.showSystems = ((p.highlighted+1+by)%stops+stops)%stops-1, true, false
}

// Draw implements ui.Panel.
func (p *Profiler) Draw(c *ui.Context) {
	p.drawToolbar(c)
	room, gap, statsWidth := imgui.ContentRegionAvail(), ui.Px(10), ui.Px(226)
	graphWidth, advice := max(room.X*.15, ui.Px(120)), ""
	part := func(id string, width float32, draw func()) {
		if imgui.BeginChildStrV(id, ui.V(width, 0), 0, 0) {
			draw()
		}
		imgui.EndChild()
		imgui.SameLineV(0, gap)
	}
	if !p.showSystems {
		advice = profile.Advice(&p.renderer.List)
	}
	if advice != "" && room.Y < ui.Px(170) { // Above the table, the advice would leave no room for rows.
		part("advice", graphWidth+gap+statsWidth, func() { ui.Notice(ui.Caution, advice) })
		advice = ""
	} else {
		part("graph", graphWidth, p.drawGraph)
		part("figures", statsWidth, p.drawStats)
	}
	if p.showSystems {
		part("table", 0, p.drawSystems)
	} else {
		part("table", 0, func() { p.drawBatches(advice) })
	}
}

const leftIcon ui.Icon = "l 10 4 6 8 10 12"

func (p *Profiler) drawToolbar(c *ui.Context) {
	chip := func(name, text string, gap float32) {
		c.ActionChip(name, text)
		imgui.SameLineV(0, ui.Px(gap))
	}
	chip(ContinuousAction, "Continuous", 4)
	chip(BypassAction, "No caches", 4)
	chip(OverdrawAction, "Overdraw", 4)
	chip(ChunksAction, "Chunks", 18)
	chip(RecordAction, "Record", 4)
	chip(TraceAction, "Trace…", 4)
	chip(PprofAction, "pprof…", 18)
	for i, tab := range []struct{ name, help string }{
		{"Batches", "The frame's draw calls, and why each was needed."},
		{"Systems", "The time that each part of the game takes in a step."},
	} {
		if ui.Chip(tab.name, tab.name, p.showSystems == (i == 1), tab.help) {
			p.showSystems, p.highlighted = i == 1, -1
		}
		imgui.SameLineV(0, ui.Px(4))
	}
	c.ActionButton(PreviousAction, leftIcon)
	imgui.SameLineV(0, 0)
	c.ActionButton(NextAction, ui.RightIcon)
	imgui.SameLineV(0, ui.Px(8))
	if p.highlighted < 0 {
		ui.Dim(ui.Shortened(p.device.Name, imgui.ContentRegionAvail().X))
		return
	}
	if ui.Chip("whole", fmt.Sprintf("Stopped at %d of %d  ×", p.highlighted+1, len(p.renderer.List.Batches)), true, "") {
		p.highlighted = -1
	}
	ui.Observe("whole frame")
	ui.Tooltip("The scene is drawn only as far as this batch. Click to draw it all.", "")
}
