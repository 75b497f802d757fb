package profiler

import (
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx"
	"tilewright/gfx/profile"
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
	list, low, high := imgui.WindowDrawList(), imgui.ItemRectMin(), imgui.ItemRectMax()
	list.AddRectFilledV(low, high, ui.Sunken.U32(), ui.Px(4), 0)
	const budget = time.Second / 60
	top := budget * 5 / 4
	for _, sample := range p.samples {
		top = min(max(top, sample.CPU, sample.GPU), 4*budget) // One slow frame must not flatten the rest of the graph.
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
	label, at := Milliseconds(budget), ui.V(low.X+ui.Px(4), min(y(budget)+ui.Px(10), high.Y-ui.Px(10)))
	list.AddRectFilled(at.Sub(ui.PxV(4, 9)), at.Add(ui.V(ui.TextSize(label).X+ui.Px(4), ui.Px(9))), ui.Sunken.Alpha(.85).U32())
	ui.DrawText(at, ui.DimInk, label)
	ui.Tooltip("The last frames: CPU time in blue, GPU time in yellow. The line is a sixtieth of a second.", "")
}

func (p *Profiler) drawStats() {
	last, stats := p.Last(), p.renderer.Stats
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
		{ui.Accent, "CPU", fmt.Sprintf("%s, scene %s", Milliseconds(last.CPU), Milliseconds(last.Scene)), "All of the frame's work, and the part spent on the draw list. The game took " + Milliseconds(last.Game) + "."},
		{ui.Caution, "GPU", Milliseconds(last.GPU), "The time that the driver spent drawing the scene."},
		{ui.DimInk, "Pages", fmt.Sprintf("%d cached, %d drawn", stats.PagesReused, stats.PagesDrawn), "Squares of map in this frame: those that were ready, and those that had to be drawn."},
		{ui.DimInk, "Cache hits", hits + ", " + formatBytes(stats.UploadedBytes) + " sent", "The share of pages that were ready since the editor started, and what this frame uploaded."},
		{
			ui.DimInk, "Memory", formatBytes(int(heap[0].Value.Uint64())) + " + " + formatBytes(stats.TextureBytes),
			fmt.Sprintf("The scene, its images and its history; then its textures, which hold %d pages and the atlas.", stats.PagesCached),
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

type column struct {
	name   string
	weight float32
}

func table(id string, columns []column, rows func()) {
	if !imgui.BeginTableV(id, int32(len(columns)), imgui.TableFlagsRowBg|imgui.TableFlagsScrollY|imgui.TableFlagsSizingStretchProp, imgui.Vec2{}, 0) {
		return
	}
	imgui.TableSetupScrollFreeze(0, 1)
	for _, c := range columns {
		imgui.TableSetupColumnV(c.name, 0, c.weight, 0)
	}
	imgui.PushStyleColorVec4(imgui.ColText, ui.DimInk.Vec())
	imgui.TableHeadersRow()
	imgui.PopStyleColor()
	rows()
	imgui.EndTable()
}

func cells(texts ...string) {
	for _, text := range texts {
		imgui.TableNextColumn()
		ui.Text(ui.Shortened(text, imgui.ContentRegionAvail().X))
	}
}

func (p *Profiler) drawBatches(advice string) {
	list := &p.renderer.List
	if advice != "" {
		ui.Notice(ui.Caution, advice)
	}
	table("batches", []column{{"#", 1.2}, {"Texture", 3}, {"Quads", 1.8}, {"Draws", 5}, {"Why it is apart", 7}}, func() {
		if p.scrollToBatch {
			p.scrollToBatch = false
			imgui.SetScrollYFloat(float32(max(p.highlighted, 0)) * (imgui.TextLineHeight() + 2*imgui.CurrentStyle().CellPadding().Y))
		}
		ui.Clipped(len(list.Batches), -1, func(i int) {
			batch := list.Batches[i]
			imgui.TableNextColumn()
			was := p.highlighted == i
			if imgui.SelectableBoolV(fmt.Sprint(i+1), was, imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{}) {
				p.highlighted = i
				if was {
					p.highlighted = -1
				}
			}
			ui.Observe(fmt.Sprint("batch ", i+1))
			ui.Tooltip("Click to stop the frame after this batch and light what it drew, and again to show all.", "")
			cells(batch.Texture.Name, fmt.Sprint(batch.Count), contents(batch), profile.BreakReason(list, i))
		})
	})
}

func contents(batch gfx.Batch) string {
	if batch.From == batch.To {
		return batch.From
	}
	return batch.From + " … " + batch.To
}

func (p *Profiler) drawSystems() {
	systems := profile.Systems(p.steps)
	if len(systems) == 0 {
		ui.Dim("Press Play to see what each part of the game costs.")
		return
	}
	table("systems", []column{{"System or component", 6}, {"A step", 3}, {"Worst", 3}, {"Calls", 2}}, func() {
		for _, system := range systems {
			imgui.TableNextColumn()
			bar := ui.V(imgui.ContentRegionAvail().X*float32(system.Milliseconds/max(systems[0].Milliseconds, 1e-6)), imgui.TextLineHeight())
			imgui.WindowDrawList().AddRectFilled(imgui.CursorScreenPos(), imgui.CursorScreenPos().Add(bar), ui.Selection.U32())
			ui.Text(system.Name)
			ui.Observe(system.Name + " system")
			cells(fmt.Sprintf("%.3f ms", system.Milliseconds), fmt.Sprintf("%.3f ms", system.WorstMilliseconds), fmt.Sprintf("%.0f", system.Calls))
		}
	})
}
