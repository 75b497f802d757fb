package profiler

import (
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
)

// Milliseconds formats a duration.
func Milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func formatBytes(n int) string {
	if n < 1<<20 {
		return fmt.Sprintf("%d KB", (n+1023)>>10)
	}
	return fmt.Sprintf("%.1f MB", float64(n)/(1<<20))
}

func (p *Profiler) drawGraph() {
	imgui.Dummy(imgui.ContentRegionAvail())
	ui.Observe("frame graph")
	p.graphHovered = imgui.IsItemHovered()
	list, low, high := imgui.WindowDrawList(), imgui.ItemRectMin(), imgui.ItemRectMax()
	list.AddRectFilledV(low, high, ui.Sunken.U32(), ui.Px(4), 0)
	const budget = time.Second / 60
	top := budget * 5 / 4
	for _, sample := range p.samples {
		top = min(max(top, sample.CPU, sample.GPU), 4*budget) // One slow frame must not flatten the rest of the graph.
	}
	y := func(d time.Duration) float32 { return high.Y - (high.Y-low.Y)*float32(min(d, top))/float32(top) }
	ui.DrawText(ui.V(low.X+ui.Px(4), min(y(budget)+ui.Px(10), high.Y-ui.Px(10))), ui.DimInk, Milliseconds(budget))
	step, cpu, gpu := (high.X-low.X)/float32(len(p.samples)), ui.Accent.U32(), ui.Caution.U32()
	for i := range p.samples {
		sample, x := p.sampleAt(i), low.X+step*float32(i)
		if sample == p.opened {
			list.AddRectFilled(ui.V(x-ui.Px(1), low.Y), ui.V(x+step+ui.Px(1), high.Y), ui.Ink.Alpha(.6).U32())
		}
		list.AddRectFilled(ui.V(x, y(sample.CPU)), ui.V(x+step, high.Y), cpu)
		if sample.GPU > 0 {
			list.AddRectFilled(ui.V(x, y(sample.GPU)-ui.Px(1)), ui.V(x+step, y(sample.GPU)+ui.Px(1)), gpu)
		}
	}
	list.AddLine(ui.V(low.X, y(budget)), ui.V(high.X, y(budget)), ui.DimInk.Alpha(.5).U32())
	if p.opened == nil { // Otherwise the tooltip would cover the figures that were asked for.
		ui.Tooltip("The last frames: CPU time in blue, GPU time in yellow. The line is a sixtieth of a second. Click a spike to open its frame.", "")
	}
	if imgui.IsItemClicked() {
		p.openSlowestNear(int((imgui.MousePos().X-low.X)/step), int(ui.Px(6)/step))
	}
}

// sampleAt returns a frame of the graph, counting from its left.
func (p *Profiler) sampleAt(i int) *sample { return &p.samples[(p.count+i)%len(p.samples)] }

// openSlowestNear opens the slowest frame within reach of one in the graph, since a frame is too narrow to hit exactly.
func (p *Profiler) openSlowestNear(at, reach int) {
	p.opened = nil
	for i := max(at-reach, 0); i <= min(at+reach, len(p.samples)-1); i++ {
		if s := p.sampleAt(i); s.CPU > 0 && (p.opened == nil || max(s.CPU, s.GPU) > max(p.opened.CPU, p.opened.GPU)) {
			p.opened = s
		}
	}
	if p.opened != nil && len(p.opened.steps) > 0 && p.tab == batchesTab {
		p.tab, p.highlighted = systemsTab, -1
	}
}

// framesPerSecond is the rate of the graph's frames in its last second, or 0 if the editor was at rest.
func (p *Profiler) framesPerSecond() float64 {
	newest := len(p.samples) - 1
	oldest, end := newest, p.sampleAt(newest).Began
	for oldest > 0 && p.sampleAt(oldest-1).CPU > 0 && end.Sub(p.sampleAt(oldest-1).Began) <= time.Second {
		oldest--
	}
	if oldest == newest {
		return 0
	}
	return float64(newest-oldest) / end.Sub(p.sampleAt(oldest).Began).Seconds()
}

func (p *Profiler) drawStats() {
	last, stats := p.Last(), p.renderer.Stats
	if p.opened != nil {
		last, stats = p.opened.Frame, p.opened.stats
	}
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	hits := "no pages"
	if p.reused+p.drawn > 0 {
		hits = fmt.Sprintf("%.1f%%", 100*float64(p.reused)/float64(p.reused+p.drawn))
	}
	for _, row := range []struct {
		color             ui.Color
		name, value, help string
	}{
		{ui.Accent, "CPU", fmt.Sprintf("%s, scene %s", Milliseconds(last.CPU), Milliseconds(last.Scene)), "The CPU time for the whole frame, and the part of it spent preparing the scene for drawing. The game took " + Milliseconds(last.Game) + "."},
		{ui.Caution, "GPU", fmt.Sprintf("%s, %.0f frames/s", Milliseconds(last.GPU), p.framesPerSecond()), "The time that the graphics driver spent drawing the scene, and the frames drawn in the last second. An idle editor draws few frames, so turn on Continuous to see its top speed."},
		{ui.DimInk, "Pages", fmt.Sprintf("%d cached, %d drawn", stats.PagesReused, stats.PagesDrawn), "Maps are drawn in square pieces called pages. This shows how many came from the cache in this frame, and how many had to be redrawn."},
		{ui.DimInk, "Cache hits", hits + ", " + formatBytes(stats.UploadedBytes) + " sent", "How often a page came from the cache since the editor started, and how much data this frame sent to the GPU."},
		{
			ui.DimInk, "Memory", formatBytes(int(heap[0].Value.Uint64())) + " + " + formatBytes(stats.TextureBytes),
			fmt.Sprintf("First, the memory used by the scene, its images and its undo history. Second, the memory used by textures, which hold %d pages and the sprite atlas.", stats.PagesCached),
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
