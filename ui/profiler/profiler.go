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
	// EditScript opens a script's file in the user's text editor.
	EditScript func(file string)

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
	// showTexture shows the texture of the highlighted batch in place of the scene.
	showTexture bool
	tab         tab
	samples     [keptSteps]sample
	count       int
	// opened is the frame that was clicked in the graph, or nil. The graph stands still while there is one, and while
	// the pointer is over it, so that a spike can be aimed at.
	opened       *sample
	graphHovered bool
	// steps holds the game's steps of the last three seconds, and stepsOfFrame those since the last frame.
	steps, stepsOfFrame []play.StepProfile
	last                profile.Frame
	// reused and drawn count pages since the editor started.
	reused, drawn int
	overlays
}

// keptSteps is three seconds, which the graph and the tables both cover, so that a spike in one is in the others.
const keptSteps = 3 * play.StepsPerSecond

// tab is one of the panel's tables.
type tab uint8

const (
	batchesTab tab = iota
	systemsTab
	scriptsTab
)

// sample is what is kept of a frame.
type sample struct {
	profile.Frame
	stats render.Stats
	steps []play.StepProfile
}

// New makes the panel for a renderer.
func New(renderer *render.Renderer, device *opengl.Device, recording *profile.Recording) *Profiler {
	return &Profiler{highlighted: -1, renderer: renderer, device: device, recording: recording}
}

// BeginFrame must be called before each frame. It has the game time its steps only while the panel is shown or a
// recording is being made.
func (p *Profiler) BeginFrame(game *play.Game, shown bool) {
	p.shown, p.renderer.NoteSources, game.OnProfile = shown, shown, nil
	if shown || p.recording.On() {
		game.OnProfile = p.noteStep
	}
	hidden, justStarted := !shown && !p.scrollToBatch, game.Playing() && !p.playing
	if hidden || justStarted {
		p.highlighted, p.opened = -1, nil
	}
	p.playing = game.Playing()
	if !p.playing {
		p.steps = nil
	}
}

func (p *Profiler) noteStep(step play.StepProfile) {
	p.recording.AddStep(step)
	p.stepsOfFrame = append(slices.Delete(p.stepsOfFrame, 0, len(p.stepsOfFrame)/play.StepsPerSecond), step)
	p.steps = append(slices.Delete(p.steps, 0, len(p.steps)/keptSteps), step)
}

// EndFrame records a frame that has been drawn.
func (p *Profiler) EndFrame(frame profile.Frame) {
	stats, list := &p.renderer.Stats, &p.renderer.List
	frame.Scene, frame.GPU, frame.Batches, frame.Quads = stats.Took, p.gpu.Last, len(list.Batches), len(list.Quads)
	p.recording.AddFrame(frame)
	if p.opened == nil && !p.graphHovered {
		p.samples[p.count%len(p.samples)] = sample{frame, *stats, p.stepsOfFrame}
		p.count++
	}
	p.last, p.stepsOfFrame, p.graphHovered = frame, nil, false
	p.reused, p.drawn = p.reused+stats.PagesReused, p.drawn+stats.PagesDrawn
}

// Last returns the times of the latest frame.
func (p *Profiler) Last() profile.Frame { return p.last }

// stopped reports whether the frame is drawn only as far as one of its batches.
func (p *Profiler) stopped() bool {
	return p.highlighted >= 0 && p.highlighted < len(p.renderer.List.Batches)
}

// WantsFrames says whether the window must go on drawing.
func (p *Profiler) WantsFrames() bool { return p.Continuous || len(p.flashes) > 0 }

// StepBatch moves the highlight to a later or earlier batch. Past either end, the whole frame is shown again.
func (p *Profiler) StepBatch(by int) {
	stops := len(p.renderer.List.Batches) + 1
	p.highlighted, p.scrollToBatch, p.tab = ((p.highlighted+1+by)%stops+stops)%stops-1, true, batchesTab
}

// Draw implements ui.Panel.
func (p *Profiler) Draw(c *ui.Context) {
	p.drawToolbar(c)
	room, gap, statsWidth := imgui.ContentRegionAvail(), ui.Px(10), ui.Px(226)
	graphWidth, advice := max(room.X*.15, ui.Px(120)), ""
	part := func(id string, width float32, draw func()) {
		ui.Child(id, ui.V(width, 0), draw)
		imgui.SameLineV(0, gap)
	}
	if p.tab == batchesTab {
		advice = profile.Advice(&p.renderer.List)
	}
	part("graph", graphWidth, p.drawGraph)
	if advice != "" && room.Y < ui.Px(170) { // Above the table, the advice would leave no room for rows.
		part("advice", statsWidth, func() { ui.Notice(ui.Caution, advice) })
		advice = ""
	} else {
		part("figures", statsWidth, p.drawStats)
	}
	switch p.tab {
	case batchesTab:
		part("table", 0, func() { p.drawBatches(advice) })
	case systemsTab:
		part("table", 0, p.drawSystems)
	case scriptsTab:
		part("table", 0, func() { p.drawScripts(c) })
	}
}

const leftIcon ui.Icon = "l 10 4 6 8 10 12"

func (p *Profiler) drawToolbar(c *ui.Context) {
	for i, each := range []struct{ name, help string }{
		{"Batches", "The draw calls for what is in view, and why each was needed."},
		{"Systems", "The time that each part of the game takes in a step."},
		{"Scripts", "The time that each function of each script takes in a step, and on which entities."},
	} {
		if ui.Chip(each.name, each.name, p.tab == tab(i), each.help) {
			p.tab, p.highlighted = tab(i), -1
		}
		imgui.SameLineV(0, ui.Px(4))
	}
	c.ActionButton(PreviousAction, leftIcon)
	imgui.SameLineV(0, 0)
	c.ActionButton(NextAction, ui.RightIcon)
	if p.stopped() { // The batch's buttons take the others' place, since a second line would push its row out of sight.
		p.drawBatchChips(c)
		return
	}
	p.showTexture = false
	chip := func(name, text string) {
		ui.Flow(ui.ChipWidth(text))
		c.ActionChip(name, text)
	}
	chip(ContinuousAction, "Continuous")
	chip(BypassAction, "No caches")
	chip(OverdrawAction, "Overdraw")
	chip(ChunksAction, "Chunks")
	chip(RecordAction, "Record")
	if p.recording.Exists() {
		chip(TraceAction, "Trace…")
		chip(PprofAction, "pprof…")
	}
	if p.opened != nil && flowingChip("latest frames", "One frame  ×", true, "You are looking at the frame that you clicked in the graph. Click here to go back to the latest frame.") {
		p.opened = nil
	}
	if p.opened == nil {
		imgui.SameLineV(0, ui.Px(8))
		ui.Dim(ui.Shortened(p.device.Name, imgui.ContentRegionAvail().X))
	}
}

// drawBatchChips draws the buttons for the batch that the frame is stopped at.
func (p *Profiler) drawBatchChips(c *ui.Context) {
	if flowingChip("batch texture", "Texture", p.showTexture, "Shows this batch's whole texture in place of the scene.") {
		p.showTexture = !p.showTexture
	}
	if flowingChip("batch entities", "Select", false, "Selects the entities that this batch draws.") {
		c.Editor.SetSelection(p.renderer.EntitiesOf(c.Editor.Scene, p.highlighted))
	}
	if flowingChip("alike entities", "Select Alike", false, "Selects the entities of every batch with this one's texture, smoothing and Blend mode. With the same Order, they can share a batch.") {
		c.Editor.SetSelection(p.renderer.EntitiesOf(c.Editor.Scene, profile.Alike(&p.renderer.List, p.highlighted)...))
	}
	stopped := fmt.Sprintf("Stopped at %d of %d  ×", p.highlighted+1, len(p.renderer.List.Batches))
	if flowingChip("whole frame", stopped, true, "The scene is drawn only as far as this batch. Click to draw it all.") {
		p.highlighted = -1
	}
}

// flowingChip draws a chip after the last item, or on the next line if it does not fit.
func flowingChip(id, text string, on bool, help string) bool {
	ui.Flow(ui.ChipWidth(text))
	clicked := ui.Chip(id, text, on, "")
	ui.Observe(id)
	ui.Tooltip(help, "")
	return clicked
}
