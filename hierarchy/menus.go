package hierarchy

import (
	"strings"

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
	if ui.MenuItem("Rename", "F2", "", !p.Editor.Several()) {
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
	if p.Editor.Several() {
		return
	}
	imgui.Separator()
	ui.Submenu("Create Inside", func() { CreateMenu(p.Context, e) })
	imgui.Separator()
	PrefabMenu(p.Context, e)
}

var unfitForFiles = strings.NewReplacer("/", "-", `\`, "-", ":", "-")

// PrefabMenu fills an open menu with the prefab commands for an entity, which may be nil.
func PrefabMenu(c *ui.Context, e *scene.Entity) {
	usable := e != nil && !c.Editor.Several() && !c.Editor.Game.Playing()
	if ui.MenuItem("Make Prefab…", "", "Saves it to a file, from which copies can be placed.", usable) {
		c.SaveAs("Make Prefab", unfitForFiles.Replace(e.Name())+scene.PrefabExtension, []string{scene.PrefabExtension}, func(path field.Path) {
			if e.Alive() && e.Scene() == c.Editor.Scene {
				c.Report(e.MakePrefab(path))
			}
		})
	}
	isCopy := usable && e.PrefabRoot() != nil
	if ui.MenuItem("Apply to Prefab", "", "Makes the prefab, and its other copies, as this one is.", isCopy) {
		c.Report(e.ApplyPrefab())
	}
	if ui.MenuItem("Revert to Prefab", "", "Drops all that this copy overrides but its name and place.", isCopy) {
		c.Report(e.RevertPrefab())
	}
	if ui.MenuItem("Unlink Prefab", "", "Makes this copy an ordinary entity.", isCopy) {
		c.Report(e.UnlinkPrefab())
	}
}
