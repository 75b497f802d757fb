// Package commands is the command palette: one search over all that the editor can do, open or select.
package commands

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
)

// Palette is a dialog.
type Palette struct {
	opening bool
	search  string
	// all is gathered when it opens, and found is what matches, the best first.
	all, found []command
	at         int
	// recent are the titles last run, the latest first.
	recent []string
}

// Open shows it in the next frame.
func (p *Palette) Open() { p.opening = true }

const (
	popup    = "Command Palette"
	rowsTall = 12
)

// Draw implements ui.Panel.
func (p *Palette) Draw(c *ui.Context) {
	if p.opening {
		p.opening, p.search, p.all = false, "", gather(c)
		p.find()
		imgui.OpenPopupStr(popup)
	}
	screen := imgui.MainViewport().Size()
	imgui.SetNextWindowPosV(ui.V(screen.X/2, ui.Px(64)), imgui.CondAlways, ui.V(.5, 0))
	var chosen *command
	ui.Popup(popup, func() { chosen = p.draw(min(ui.Px(600), screen.X-ui.Px(40))) })
	if !imgui.IsPopupOpenStr(popup) {
		p.all, p.found = nil, nil
	}
	if chosen != nil {
		p.recent = slices.Insert(slices.DeleteFunc(p.recent, func(title string) bool { return title == chosen.title }), 0, chosen.title)
		c.Report(chosen.run())
	}
}

func (p *Palette) find() { p.found, p.at = rank(p.all, strings.TrimSpace(p.search), p.recent), 0 }

func (p *Palette) draw(width float32) (chosen *command) {
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		imgui.SetKeyboardFocusHere()
	}
	if ui.Search("command", &p.search, width) {
		p.find()
	}
	if len(p.found) == 0 {
		ui.Dim("No command, file or entity matches.")
		return nil
	}
	for key, by := range map[imgui.Key]int{imgui.KeyUpArrow: -1, imgui.KeyDownArrow: 1} {
		if imgui.IsKeyPressedBool(key) {
			p.at = (p.at + by + len(p.found)) % len(p.found)
		}
	}
	if imgui.IsWindowHovered() {
		p.at = min(max(p.at-int(imgui.CurrentIO().MouseWheel()), 0), len(p.found)-1)
	}
	run := imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false)
	first := max(p.at-rowsTall+1, 0)
	for i := first; i < min(first+rowsTall, len(p.found)); i++ {
		if row(i, p.found[i], i == p.at, width) {
			p.at, run = i, true
		}
	}
	imgui.Separator()
	ui.Dim(ui.Shortened(p.found[p.at].help, width))
	if !run || p.found[p.at].disabled {
		return nil
	}
	imgui.CloseCurrentPopup()
	return &p.found[p.at]
}

func row(i int, c command, lit bool, width float32) bool {
	imgui.PushIDInt(int32(i))
	defer imgui.PopID()
	left := imgui.CursorScreenPos().X + ui.Px(4)
	clicked := imgui.SelectableBoolV("", lit, imgui.SelectableFlagsNoAutoClosePopups, ui.V(width, imgui.TextLineHeight()+ui.Px(4)))
	ui.Observe("command " + c.title)
	y, ink := ui.ItemCenter().Y, ui.Ink
	if c.disabled {
		ink = ui.DimInk.Alpha(.7)
	}
	ui.DrawText(ui.V(left, y), ui.DimInk, ui.Shortened(c.group, ui.Px(84)))
	ui.DrawText(ui.V(left+ui.Px(92), y), ink, ui.Shortened(c.title, width-ui.Px(220)))
	ui.DrawText(ui.V(left+width-ui.Px(10)-ui.TextSize(c.keys).X, y), ui.Accent, c.keys)
	return clicked
}
