// Package profiler is the panel that shows what each frame cost, and why.
package profiler

import (
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx"
	"tilewright/gfx/render"
	"tilewright/ui"
)

// Sample is one frame's times.
type Sample struct {
	// CPU is all of the frame's work before the swap; Game and Scene are parts of it.
	CPU, Game, Scene, GPU time.Duration
}

// Profiler is a panel.
type Profiler struct {
	// Continuous redraws without being asked, and Bypass uses no cached page.
	Continuous, Bypass bool
	// Lit is the batch to pick out in the Scene view, or -1.
	Lit int

	renderer *render.Renderer
	driver   string
	samples  [180]Sample
	count    int
	// reused and drawn count pages since the start.
	reused, drawn int
}

// New makes the panel for a renderer.
func New(renderer *render.Renderer, driver string) *Profiler {
	return &Profiler{Lit: -1, renderer: renderer, driver: driver}
}

// Record notes a frame that has been drawn.
func (p *Profiler) Record(sample Sample) {
	p.samples[p.count%len(p.samples)] = sample
	p.count++
	p.reused, p.drawn = p.reused+p.renderer.Stats.PagesReused, p.drawn+p.renderer.Stats.PagesDrawn
}

// Last is the latest frame.
func (p *Profiler) Last() Sample { return p.samples[(p.count+len(p.samples)-1)%len(p.samples)] }

// Milliseconds writes a time.
func Milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func bytes(n int) string {
	if n < 1<<20 {
		return fmt.Sprintf("%d KB", (n+1023)>>10)
	}
	return fmt.Sprintf("%.1f MB", float64(n)/(1<<20))
}

// Draw implements ui.Panel.
func (p *Profiler) Draw(*ui.Context) {
	imgui.Checkbox("Redraw continuously", &p.Continuous)
	ui.Observe("Redraw continuously")
	ui.Tooltip("Draws frame after frame. Otherwise the editor draws only when something changes.", "")
	imgui.SameLineV(0, ui.Px(14))
	imgui.Checkbox("Bypass caches", &p.Bypass)
	ui.Observe("Bypass caches")
	ui.Tooltip("Draws a quad for each tile, to show what the cached pages save. Past a million tiles, it draws every page anew instead.", "")
	imgui.SameLineV(0, ui.Px(14))
	ui.Dim(ui.Shortened(p.driver, imgui.ContentRegionAvail().X))
	width := imgui.ContentRegionAvail().X
	for i, part := range []struct {
		width float32
		draw  func()
	}{{max(width*.2, ui.Px(120)), p.graph}, {ui.Px(250), p.figures}, {0, p.batches}} {
		if imgui.BeginChildStrV(fmt.Sprint(i), ui.V(part.width, 0), 0, 0) {
			part.draw()
		}
		imgui.EndChild()
		imgui.SameLineV(0, ui.Px(10))
	}
}

func (p *Profiler) graph() {
	imgui.Dummy(imgui.ContentRegionAvail())
	list, low, high := imgui.WindowDrawList(), imgui.ItemRectMin(), imgui.ItemRectMax()
	list.AddRectFilledV(low, high, ui.Sunken.U32(), ui.Px(4), 0)
	const budget = time.Second / 60
	top := budget * 5 / 4
	for _, sample := range p.samples {
		top = min(max(top, sample.CPU, sample.GPU), 4*budget) // One hitch must not flatten the rest.
	}
	y := func(d time.Duration) float32 { return high.Y - (high.Y-low.Y)*float32(min(d, top))/float32(top) }
	step, cpu, gpu := (high.X-low.X)/float32(len(p.samples)), ui.Accent.U32(), ui.Caution.U32()
	for i := range p.samples {
		sample, x := p.samples[(p.count+i)%len(p.samples)], low.X+step*float32(i)
		list.AddRectFilled(ui.V(x, y(sample.CPU)), ui.V(x+step, high.Y), cpu)
		if sample.GPU > 0 {
			list.AddRectFilled(ui.V(x, y(sample.GPU)-ui.Px(1)), ui.V(x+step, y(sample.GPU)+ui.Px(1)), gpu)
		}
	}
	list.AddLine(ui.V(low.X, y(budget)), ui.V(high.X, y(budget)), ui.DimInk.Alpha(.5).U32())
	ui.DrawText(ui.V(low.X+ui.Px(4), min(y(budget)+ui.Px(10), high.Y-ui.Px(10))), ui.DimInk, "16.7 ms")
	ui.Tooltip("The last frames: CPU time in blue, GPU time in yellow. The line is a sixtieth of a second.", "")
}

func (p *Profiler) figures() {
	last, stats := p.Last(), p.renderer.Stats
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	for _, row := range []struct {
		color             ui.Color
		name, value, help string
	}{
		{ui.Accent, "CPU", fmt.Sprintf("%s, scene %s", Milliseconds(last.CPU), Milliseconds(last.Scene)), "All of the frame's work, and the part spent on the draw list. The game took " + Milliseconds(last.Game) + "."},
		{ui.Caution, "GPU", Milliseconds(last.GPU), "The time that the driver spent drawing the scene."},
		{ui.DimInk, "Pages", fmt.Sprintf("%d cached, %d drawn", stats.PagesReused, stats.PagesDrawn), "Squares of map in this frame: those that were ready, and those that had to be drawn."},
		{ui.DimInk, "Cache hits", fmt.Sprintf("%.1f%%, %s sent", 100*float64(p.reused)/float64(max(p.reused+p.drawn, 1)), bytes(stats.UploadedBytes)), "The share of pages that were ready since the editor started, and what this frame uploaded."},
		{
			ui.DimInk, "Memory", bytes(int(heap[0].Value.Uint64())) + " + " + bytes(stats.TextureBytes),
			fmt.Sprintf("The scene, its images and its history; then its textures, which hold %d pages and the atlas.", stats.PagesKept),
		},
	} {
		imgui.BeginGroup()
		ui.ColoredText(row.color, row.name)
		imgui.SameLineV(ui.Px(78), 0)
		ui.Text(row.value)
		imgui.EndGroup()
		ui.Tooltip(row.help, "")
	}
}

func (p *Profiler) batches() {
	list := &p.renderer.List
	if !imgui.BeginTableV("batches", 5, imgui.TableFlagsRowBg|imgui.TableFlagsScrollY|imgui.TableFlagsSizingStretchProp, imgui.Vec2{}, 0) {
		return
	}
	defer imgui.EndTable()
	imgui.TableSetupScrollFreeze(0, 1)
	for i, name := range []string{"#", "Texture", "Quads", "Draws", "Broke because"} {
		imgui.TableSetupColumnV(name, 0, []float32{1, 4, 2, 5, 5}[i], 0)
	}
	imgui.PushStyleColorVec4(imgui.ColText, ui.DimInk.Vec())
	imgui.TableHeadersRow()
	imgui.PopStyleColor()
	ui.Clipped(len(list.Batches), -1, func(i int) {
		batch := list.Batches[i]
		imgui.TableNextRow()
		imgui.TableNextColumn()
		if imgui.SelectableBoolV(fmt.Sprint(i+1), p.Lit == i, imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{}) {
			p.toggle(i)
		}
		ui.Observe(fmt.Sprint("batch ", i+1))
		ui.Tooltip("Click to light what this batch drew, and again to show all.", "")
		for _, text := range []string{batch.Texture.Name, fmt.Sprint(batch.Count), contents(batch), batch.Break.String()} {
			imgui.TableNextColumn()
			ui.Text(text)
		}
	})
}

func (p *Profiler) toggle(batch int) {
	if p.Lit == batch {
		batch = -1
	}
	p.Lit = batch
}

func contents(batch gfx.Batch) string {
	if batch.From == batch.To {
		return batch.From
	}
	return batch.From + " … " + batch.To
}
