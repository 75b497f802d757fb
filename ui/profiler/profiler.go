// Package profiler has the Profiler panel, which shows what each frame and game step cost, and why.
package profiler

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx"
	"tilewright/gfx/opengl"
	"tilewright/gfx/profile"
	"tilewright/gfx/render"
	"tilewright/ui"
	"tilewright/world/art"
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
		ui.Child(id, ui.V(width, 0), draw)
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
	chip(ChunksAction, "Chunks", 10)
	chip(RecordAction, "Record", 4)
	chip(TraceAction, "Trace…", 4)
	chip(PprofAction, "pprof…", 10)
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
	if p.highlighted < 0 {
		imgui.SameLineV(0, ui.Px(8))
		ui.Dim(ui.Shortened(p.device.Name, imgui.ContentRegionAvail().X))
		return
	}
	stopped := fmt.Sprintf("Stopped at %d of %d  ×", p.highlighted+1, len(p.renderer.List.Batches))
	ui.Flow(ui.ChipWidth(stopped))
	if ui.Chip("whole", stopped, true, "") {
		p.highlighted = -1
	}
	ui.Observe("whole frame")
	ui.Tooltip("The scene is drawn only as far as this batch. Click to draw it all.", "")
}

// overlays is the state of what the Profiler draws in the Scene view.
type overlays struct {
	overdraw profile.Overdraw
	heat     *gfx.Texture
	flashes  []flash
}

// flash is a box of the view that was redrawn, and when.
type flash struct {
	box image.Rectangle
	at  time.Time
}

// DrawScene draws a frame in an area of the window, with the overlays that are turned on.
func (p *Profiler) DrawScene(list *gfx.List, area image.Rectangle) {
	if p.highlighted >= 0 && p.highlighted < len(list.Batches) {
		list.Highlight(p.highlighted)
	}
	over := imgui.BackgroundDrawList()
	over.PushClipRect(ui.At(area.Min), ui.At(area.Max))
	defer over.PopClipRect()
	p.drawPages(over, list, area.Min)
	if p.Overdraw {
		list = p.heatMapOf(list)
		p.drawLegend(over, ui.V(float32(area.Max.X), float32(area.Min.Y)))
	}
	if p.shown {
		p.gpu.Time(func() { p.device.Draw(list) })
	} else {
		p.device.Draw(list)
	}
}

// heatMapOf returns a list that shows how often each pixel of another list is drawn.
func (p *Profiler) heatMapOf(list *gfx.List) *gfx.List {
	p.overdraw.Measure(list)
	if p.heat == nil || p.heat.Size != list.Size {
		p.device.Free(p.heat)
		p.heat = &gfx.Texture{Size: list.Size, Pages: true}
	}
	p.device.Upload(gfx.Location{Texture: p.heat}, p.overdraw.Heat)
	heat := &gfx.List{Size: list.Size}
	heat.AddFullFrame(p.heat)
	return heat
}

func (p *Profiler) drawLegend(over *imgui.DrawList, topRight imgui.Vec2) {
	side, pad := ui.Px(28), ui.Px(8)
	low := topRight.Add(ui.V(-side*float32(len(profile.HeatColors))-3*pad, pad))
	over.AddRectFilledV(low, ui.V(topRight.X-pad, low.Y+ui.Px(58)), ui.Surface.U32(), ui.Px(4), 0)
	over.AddTextVec2(low.Add(ui.V(pad, ui.Px(6))), ui.Ink.U32(), fmt.Sprintf("Drawn %.2f× a pixel, %d× at most", p.overdraw.Mean, p.overdraw.Most))
	for i, pixel := range profile.HeatColors {
		at, text, ink := low.Add(ui.V(pad+side*float32(i), ui.Px(30))), fmt.Sprint(i), ui.Black
		if i < 2 {
			ink = ui.White
		} else if i == len(profile.HeatColors)-1 {
			text += "+"
		}
		over.AddRectFilled(at, at.Add(ui.V(side, ui.Px(20))), ui.ColorOf(art.Unpremultiply(pixel)).U32())
		over.AddTextVec2(at.Add(ui.V(side, ui.Px(20)).Sub(ui.TextSize(text)).Div(2)), ink.U32(), text)
	}
}

// drawPages outlines the cached pages, and flashes the parts that were redrawn.
func (p *Profiler) drawPages(over *imgui.DrawList, list *gfx.List, corner image.Point) {
	const fade, most = 600 * time.Millisecond, 2000
	now := time.Now()
	p.flashes = slices.DeleteFunc(p.flashes, func(f flash) bool { return now.Sub(f.at) > fade || !p.Chunks })
	if !p.Chunks {
		return
	}
	for _, box := range p.renderer.Stats.Redrawn {
		p.flashes = append(slices.DeleteFunc(p.flashes, func(f flash) bool { return f.box.In(box) }), flash{box, now})
	}
	for _, f := range p.flashes {
		over.AddRectFilled(ui.At(f.box.Min.Add(corner)), ui.At(f.box.Max.Add(corner)), ui.Danger.Alpha(.45*(1-float32(now.Sub(f.at))/float32(fade))).U32())
	}
	for _, batch := range list.Batches[:min(len(list.Batches), most)] {
		for i := 0; batch.Texture.Pages && !batch.Multiply && i < batch.Count; i++ {
			box := list.Quads[batch.First+i].Box().Add(corner)
			over.AddRect(ui.At(box.Min), ui.At(box.Max), ui.Success.Alpha(.8).U32())
		}
	}
}
