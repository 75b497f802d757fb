package profiler

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx"
	"tilewright/gfx/profile"
	"tilewright/ui"
)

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
