package inspector

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// script draws the fields that a Script's file declares and, during play, its State.
func (p *Panel) script(c scene.Component) {
	s, ok := c.(*scripting.Script)
	if !ok {
		return
	}
	if editor := s.Editor(); len(editor.All) > 0 && p.groupHeading("Script/Fields", "Fields") {
		imgui.PushIDStr("fields")
		propertyRows{p, editor, "Script.Fields", s}.draw(func(types.Slot) bool { return true })
		imgui.PopID()
	}
	if !p.Editor.Game.Playing() || p.count > 1 || !p.groupHeading("Script/State", "State") {
		return
	}
	if scripting.EntryCount(s.State) == 0 {
		ui.SmallWrapped(.93, ui.DimInk, "What the script keeps in self.State shows here.")
	}
	p.stateEntries(s, s.State, "Script.State")
}

// mostStateEntries is how many entries of one collection are listed.
const mostStateEntries = 100

// stateEntries draws a row for each entry of a collection. A collection inside it can be unfolded.
func (p *Panel) stateEntries(s *scripting.Script, collection field.Value, key string) {
	for i, entry := range s.Entries(collection) {
		if i == mostStateEntries {
			ui.RowText(ui.DimInk, fmt.Sprint("and ", scripting.EntryCount(collection)-i, " more"))
			return
		}
		key, unfolds := key+"/"+entry.Name, scripting.EntryCount(entry.Value) > 0
		row := &boundField{Field: &field.Field{Name: key, Label: entry.Name, Help: "Only scripts change State."}, key: key}
		row.draw = func(width float32) { p.stateValue(key, entry, unfolds, width) }
		p.row(row, false, func() {
			if ui.MenuItem("Copy Value", "", "Copies the part of the value that is shown.", true) {
				imgui.SetClipboardText(entry.Text)
			}
		})
		if unfolds && p.unfolded[key] {
			indented(ui.Px(10), func() { p.stateEntries(s, entry.Value, key) })
		}
	}
}

func (p *Panel) stateValue(key string, entry scripting.StateEntry, unfolds bool, width float32) {
	if imgui.InvisibleButton("value", ui.V(width, imgui.FrameHeight())) {
		p.unfolded[key] = !p.unfolded[key]
	}
	ui.Observe(entry.Name + " = " + entry.Text)
	at := ui.V(imgui.ItemRectMin().X+ui.Px(7), ui.ItemCenter().Y)
	if unfolds {
		ui.FillItem(0, ui.Hovered, ui.Px(4))
		ui.Arrow(p.unfolded[key]).Draw(at.Add(ui.PxV(3, 0)), ui.Px(14), ui.DimInk)
		at.X += ui.Px(13)
	}
	ui.DrawLabel(ui.Mono, .93, at, imgui.ItemRectMax().X-at.X, ui.Ink, entry.Text)
	ui.Tooltip(entry.Text, "")
}
