package hierarchy

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// CreateMenu fills an open menu with all that can be made inside a parent, or with nil at the top of the scene.
func CreateMenu(c *ui.Context, parent *scene.Entity) {
	if ui.MenuItem("Create Empty", "", "An entity with no components.", true) {
		_, err := c.Editor.Create.Empty(parent)
		c.Report(err)
	}
	for _, types := range ui.Categories() {
		ui.Submenu(types[0].Category, func() {
			for _, t := range types {
				if ui.MenuItem(field.Label(t.Name), "", t.Help, true) {
					_, err := c.Editor.Create.With(t.Name, parent)
					c.Report(err)
				}
			}
		})
	}
}

func (p *Panel) contextMenu() {
	e := p.subject
	if e == nil {
		CreateMenu(p.Context, nil)
		imgui.Separator()
		p.ActionItem("Paste")
		return
	}
	if !e.Alive() || !p.Editor.IsSelected(e) {
		imgui.CloseCurrentPopup()
		return
	}
	if ui.MenuItem("Rename", p.Actions.Named("Rename").Shortcut(), "", !p.Editor.SeveralSelected()) {
		p.Rename()
	}
	for _, action := range []string{"Cut", "Copy", "Paste", "Duplicate"} {
		p.ActionItem(action)
	}
	if ui.MenuItem("Delete", p.Actions.Named("Delete").Shortcut(), "Deletes what is selected, and all inside it.", true) {
		p.Report(p.Editor.Delete())
		return
	}
	imgui.Separator()
	if imgui.MenuItemBoolV("On", "", e.Enabled(), true) {
		p.Report(p.Editor.EnableSelection(!e.Enabled()))
	}
	ui.Tooltip("An entity that is off is not drawn and takes no part in play.", "")
	if imgui.MenuItemBoolV("Shown", "", !e.Hidden(), true) {
		p.toggleEye(e)
	}
	ui.Tooltip(hint(e, eyePart), "")
	if p.Editor.SeveralSelected() {
		return
	}
	imgui.Separator()
	ui.Submenu("Create Inside", func() { CreateMenu(p.Context, e) })
	imgui.Separator()
	PrefabMenu(p.Context)
}
