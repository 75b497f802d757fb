package hierarchy

import (
	"strings"

	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/field"
	"tilewright/world/scene"
)

const makePrefab, applyPrefab, revertPrefab, unlinkPrefab = "Make Prefab…", "Apply to Prefab", "Revert to Prefab", "Unlink Prefab"

var unfitForFiles = strings.NewReplacer("/", "-", `\`, "-", ":", "-")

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
			c.SaveAs("Make Prefab", unfitForFiles.Replace(e.Name())+scene.PrefabExtension, []string{scene.PrefabExtension}, func(path field.Path) {
				if e.Alive() && e.Scene() == c.Editor.Scene {
					c.Report(e.MakePrefab(path))
				}
			})
			return nil
		}},
		onCopy(applyPrefab, "Makes the prefab, and its other copies, as this one is.", (*scene.Entity).ApplyPrefab),
		onCopy(revertPrefab, "Drops all that this copy overrides but its name and place.", (*scene.Entity).RevertPrefab),
		onCopy(unlinkPrefab, "Makes this copy an ordinary entity.", (*scene.Entity).UnlinkPrefab),
	}
}

// PrefabMenu fills an open menu with the PrefabActions.
func PrefabMenu(c *ui.Context) {
	for _, name := range []string{makePrefab, applyPrefab, revertPrefab, unlinkPrefab} {
		c.ActionItem(name)
	}
}
