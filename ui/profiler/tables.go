package profiler

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx"
	"tilewright/gfx/profile"
	"tilewright/ui"
	"tilewright/world/play"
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
	} else if p.playing {
		ui.Dim(ui.Shortened("Only what is in view. Click Scene to check the rest.", imgui.ContentRegionAvail().X))
	}
	table("batches", []column{{"#", 1.2}, {"Texture", 3.4}, {"Quads", 2.6}, {"Draws, in view", 5.4}, {"Why it is apart", 7}}, func() {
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
			texts := []string{batch.Texture.Name, fmt.Sprint(batch.Count), contents(batch), profile.BreakReason(list, i)}
			ui.Tooltip(strings.Join(texts, " · ")+"\nClick to draw the frame only up to this batch, and highlight what it drew. Click again to draw everything.", "")
			cells(texts...)
		})
	})
}

func contents(batch gfx.Batch) string {
	if batch.From == batch.To {
		return batch.From
	}
	return batch.From + " … " + batch.To
}

// shownSteps returns the steps of the frame that was opened, or else those of the last three seconds. If there are none, it says why.
func (p *Profiler) shownSteps() []play.StepProfile {
	switch {
	case p.opened != nil && len(p.opened.steps) == 0:
		ui.Wrapped(ui.DimInk, "The game took no step in this frame, so the editor or drawing made it slow.")
		return nil
	case p.opened != nil:
		return p.opened.steps
	case len(p.steps) == 0:
		ui.Dim("Press Play to see what each part of the game costs.")
	}
	return p.steps
}

// nameCell fills the next cell with a name, over a bar that compares its time with the longest.
func nameCell(name string, milliseconds, longest float64) {
	imgui.TableNextColumn()
	bar := ui.V(imgui.ContentRegionAvail().X*float32(milliseconds/max(longest, 1e-6)), imgui.TextLineHeight())
	imgui.WindowDrawList().AddRectFilled(imgui.CursorScreenPos(), imgui.CursorScreenPos().Add(bar), ui.Selection.U32())
	ui.Text(ui.Shortened(name, imgui.ContentRegionAvail().X))
}

// precisely formats a time. Long ones get fewer decimals, so that they fit their column.
func precisely(milliseconds float64) string {
	if milliseconds >= 10 {
		return fmt.Sprintf("%.1f ms", milliseconds)
	}
	return fmt.Sprintf("%.3f ms", milliseconds)
}

func (p *Profiler) drawSystems() {
	systems := profile.Systems(p.shownSteps())
	if len(systems) == 0 {
		return
	}
	table("systems", []column{{"System or component", 6}, {"A step", 3}, {"Worst", 3}, {"Calls", 2}}, func() {
		for _, system := range systems {
			nameCell(system.Name, system.Milliseconds, systems[0].Milliseconds)
			ui.Observe(system.Name + " system")
			cells(precisely(system.Milliseconds), precisely(system.WorstMilliseconds), fmt.Sprintf("%.0f", system.Calls))
		}
	})
}

func (p *Profiler) drawScripts(c *ui.Context) {
	steps := p.shownSteps()
	scripts := profile.Scripts(steps)
	if len(scripts) == 0 {
		if len(steps) > 0 {
			ui.Dim("No script has run.")
		}
		return
	}
	table("scripts", []column{{"Function or entity", 8}, {"A step", 3}, {"Worst", 3}, {"Calls", 2}}, func() {
		for i, script := range scripts {
			nameCell(filepath.Base(script.File)+": "+script.Function, script.Milliseconds, scripts[0].Milliseconds)
			if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
				p.EditScript(script.File)
			}
			ui.Tooltip(script.File+"\nDouble-click to open it in your text editor.", "")
			cells(precisely(script.Milliseconds), precisely(script.WorstMilliseconds), fmt.Sprintf("%.0f", script.Calls))
			for j, on := range script.Entities {
				imgui.TableNextColumn()
				e := on.In(c.Editor.Scene)
				if imgui.SelectableBoolV(fmt.Sprint("##", i, " ", j), c.Editor.IsSelected(e), imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{}) {
					c.Editor.Select(e)
				}
				ui.Observe(script.Function + " on " + on.Name)
				imgui.SameLineV(0, ui.Px(14))
				ui.Dim(ui.Shortened(on.Name, imgui.ContentRegionAvail().X))
				cells(precisely(on.Milliseconds), precisely(on.WorstMilliseconds), "")
			}
		}
	})
}
