package hierarchy

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// CreateMenu fills an open menu with all that can be made inside a parent, or with nil at the top of the scene.
func CreateMenu(c *ui.Context, parent *scene.Entity) {
	c.Command("Create Empty", "An entity with no components.", true, keymap.IgnoreResult(func() (*scene.Entity, error) { return c.Editor.Create.Empty(parent) }))
	for _, types := range ui.Categories() {
		ui.Submenu(types[0].Category, func() {
			ready := slices.DeleteFunc(c.Editor.Create.ReadyMade(), func(r editor.ReadyMade) bool { return r.Category != types[0].Category })
			for _, r := range ready {
				c.Command(r.Name, r.Help, true, keymap.IgnoreResult(r.Make))
			}
			if len(ready) > 0 {
				imgui.Separator()
			}
			for _, t := range types {
				c.Command(field.Label(t.Name), t.Help, true, keymap.IgnoreResult(func() (*scene.Entity, error) { return c.Editor.Create.With(t.Name, parent) }))
			}
		})
	}
}

func (p *Panel) contextMenu() {
	e := p.menuEntity
	if e == nil {
		CreateMenu(p.Context, nil)
		p.ActionItems("", "Paste")
		return
	}
	if !e.Alive() || !p.Editor.IsSelected(e) {
		imgui.CloseCurrentPopup()
		return
	}
	if ui.MenuItem("Rename", p.Actions.Named("Rename").Shortcut(), "", !p.Editor.SeveralSelected()) {
		p.Rename()
	}
	p.ActionItems("Cut", "Copy", "Paste", "Duplicate")
	if ui.MenuItem("Delete", p.Actions.Named("Delete").Shortcut(), "Deletes the selected entities and everything inside them.", true) {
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

const makePrefab, applyPrefab, revertPrefab, unlinkPrefab = "Make Prefab…", "Apply to Prefab", "Revert to Prefab", "Unlink Prefab"

var fileNameReplacer = strings.NewReplacer("/", "-", `\`, "-", ":", "-")

// PrefabActions are the prefab commands, which work on the selected entity.
func PrefabActions(c *ui.Context) []keymap.Action {
	usable := func() bool {
		return c.Editor.Selected() != nil && !c.Editor.SeveralSelected() && !c.Editor.Game.Playing()
	}
	onCopy := func(name, help string, run func(*scene.Entity) error) keymap.Action {
		return keymap.Action{
			Name: name, Help: help, Run: func() error { return run(c.Editor.Selected()) },
			Enabled: func() bool { return usable() && c.Editor.Selected().PrefabRoot() != nil },
		}
	}
	return []keymap.Action{
		{Name: makePrefab, Help: "Saves the selected entity to a file, from which copies can be placed.", Enabled: usable, Run: func() error {
			e := c.Editor.Selected()
			c.SaveAs("Make Prefab", fileNameReplacer.Replace(e.Name())+scene.PrefabExtension, []string{scene.PrefabExtension}, func(path field.Path) {
				if e.Alive() && e.Scene() == c.Editor.Scene {
					c.Report(e.MakePrefab(path))
				}
			})
			return nil
		}},
		onCopy(applyPrefab, "Updates the prefab, and its other copies, to match this copy.", (*scene.Entity).ApplyPrefab),
		onCopy(revertPrefab, "Makes this copy match the prefab again. It keeps its name and position.", (*scene.Entity).RevertPrefab),
		onCopy(unlinkPrefab, "Disconnects this copy from its prefab, so that it is an ordinary entity.", (*scene.Entity).UnlinkPrefab),
	}
}

// PrefabMenu fills an open menu with the PrefabActions.
func PrefabMenu(c *ui.Context) {
	c.ActionItems(makePrefab, applyPrefab, revertPrefab, unlinkPrefab)
}
