// Package history draws the History panel (Panel), which lists the undo steps.
package history

import (
	"cmp"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
)

// Panel is the History. It draws only the rows in view, and keeps no list of its own.
type Panel struct {
	// tab and step are the tab's serial number and the undo step that the list last scrolled to.
	tab, step int
}

// Draw implements ui.Panel.
func (p *Panel) Draw(c *ui.Context) {
	s, playing := c.Editor.Scene, c.Editor.Game.Playing()
	steps := s.History.Steps()
	if c.Editor.Path() == "" {
		steps.Saved = -1
	}
	if playing {
		ui.Wrapped(ui.DimInk, "During play, drag the timeline instead.")
	}
	imgui.BeginDisabledV(playing)
	defer imgui.EndDisabled()
	defer imgui.EndChild()
	if !imgui.BeginChildStr("steps") {
		return
	}
	height := ui.Px(23)
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	ui.Clipped(steps.Last+1, height, func(step int) {
		if row(s, steps, step, height) && step != steps.Present {
			c.RunTask("Going through the history", func() error { return c.Editor.GoToStep(step) })
		}
	})
	imgui.PopStyleVar()
	if steps.Last == 0 {
		ui.EmptyState(ui.TurnIcon, "Nothing to undo yet", "Each change is listed here.")
	}
	if now := (Panel{c.Editor.Front().Serial(), steps.Present + steps.Forgotten}); now != *p {
		top := float32(steps.Present) * height
		*p = now
		imgui.SetScrollYFloat(min(max(imgui.ScrollY(), top+height-imgui.WindowHeight()), top))
		c.Wake()
	}
}

// row draws one undo step, and reports whether it was clicked.
func row(s *scene.Scene, steps history.Steps, step int, height float32) bool {
	label, help := "Start", "Goes back to before the first change in the list."
	switch {
	case step > 0:
		label = cmp.Or(s.History.StepLabel(step), "Change")
		help = fmt.Sprintf("Step %d: %s. Click to go to just after it.", step, label)
	case steps.Forgotten > 0:
		label, help = "Oldest kept", "Earlier steps were dropped to save memory, and can no longer be undone."
	}
	clicked := imgui.InvisibleButton(fmt.Sprint(step), ui.V(max(imgui.ContentRegionAvail().X, 1), height))
	ui.Observe(fmt.Sprint("step ", step))
	ui.Tooltip(help, "")
	low, high, middle, list, ink := imgui.ItemRectMin(), imgui.ItemRectMax(), ui.ItemCenter().Y, imgui.WindowDrawList(), ui.Ink
	if step == steps.Present {
		list.AddRectFilledV(low, high, ui.Selection.U32(), ui.Px(4), 0)
		ui.PlayIcon.Draw(ui.V(low.X+ui.Px(10), middle), ui.Px(10), ui.White)
	} else if imgui.IsItemHovered() {
		list.AddRectFilledV(low, high, ui.Raised.U32(), ui.Px(4), 0)
	}
	if step > steps.Present {
		ink = ui.DimInk.Alpha(.7)
	}
	right := high.X - ui.Px(6)
	if step == steps.Saved {
		const mark = "saved"
		ui.PushFont(ui.Regular, .87)
		right -= ui.TextSize(mark).X
		ui.DrawText(ui.V(right, middle), ui.Success, mark)
		imgui.PopFont()
		ui.Observe("saved step")
	}
	ui.DrawText(ui.V(low.X+ui.Px(20), middle), ink, ui.Shortened(label, right-low.X-ui.Px(24)))
	return clicked
}
