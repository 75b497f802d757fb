package worldview

import (
	"cmp"
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/ui/keymap"
	"tilewright/world/game/level"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// The actions that other packages name.
const (
	ShowAction     = "World View"
	AddAction      = "Add Level"
	SettingsAction = "Rename or Resize Level…"
)

const menuID = "level menu"

// AddActions adds the World menu's actions.
func (v *View) AddActions(c *ui.Context) {
	world := c.Editor.World
	picked := func() bool { return world.Current() != nil }
	onLevel := func(name, help string, run func(*scene.Entity) error, keys ...string) keymap.Action {
		return keymap.Action{Name: name, Help: help, Keys: keys, Enabled: picked, Run: func() error { return run(world.Current().Entity()) }}
	}
	deeper := func(by int) func(*scene.Entity) error {
		return func(e *scene.Entity) error { return world.SetDepth(e, level.Of(e).Depth+by) }
	}
	showDepth := func(name, help, key string, by int) keymap.Action {
		return keymap.Action{Name: name, Help: help, Keys: []string{key}, Enabled: world.IsOpen, Run: keymap.Do(func() { world.ShowDepth(world.Depth() + by) })}
	}
	c.Actions.Add("World",
		keymap.Action{
			Name: ShowAction, Help: "Shows all the levels, to add and arrange them.", Keys: []string{"Shift+V"},
			Enabled: world.IsOpen, Checked: world.Overview, Run: func() error { return world.SetOverview(!world.Overview()) },
		},
		keymap.Action{Name: AddAction, Help: "Adds a level beside this one, with the same tilesets, layers and rules.", Keys: []string{"Shift+N"}, Enabled: world.IsOpen, Run: world.AddNext},
		onLevel("Edit Level", "Zooms in on this level so that you can paint it. You can also double-click it.", world.EditLevel),
		onLevel("Duplicate Level", "Copies this level with all that is in it.", func(e *scene.Entity) error {
			_, err := world.DuplicateLevel(e, "", nil)
			return err
		}),
		onLevel(SettingsAction, "Renames this level and its file, or changes the level's size.", func(e *scene.Entity) error { v.dialog.ask(level.Of(e)); return nil }),
		onLevel("Move Level Up a Depth", "Puts this level on the floor above.", deeper(1)),
		onLevel("Move Level Down a Depth", "Puts this level on the floor below.", deeper(-1)),
		onLevel("Delete Level", "Takes this level out of the world. Its file stays on disk.", world.DeleteLevel),
		onLevel("Share This Level's Layers", "Copies this level's tilesets, layers and rules to every level that has Shares turned on.", world.ShareFrom),
		showDepth("Show Depth Above", "Shows the levels on the floor above.", "Alt+PageUp", 1),
		showDepth("Show Depth Below", "Shows the levels on the floor below.", "Alt+PageDown", -1),
		keymap.Action{
			Name: "Make World from Scene", Help: "Makes this scene the first level of a new world.", Enabled: func() bool { return !world.IsOpen() },
			Run: func() error {
				if _, err := world.FromScene(); err != nil {
					return err
				}
				return world.SetOverview(true)
			},
		},
	)
}

// Menu draws the World menu.
func Menu(c *ui.Context) {
	c.ActionItems(ShowAction, "Show Depth Above", "Show Depth Below", "")
	contextMenu(c)
	c.ActionItems("", "Share This Level's Layers", "Make World from Scene")
}

func contextMenu(c *ui.Context) {
	c.ActionItems(AddAction, "Edit Level", "Duplicate Level", SettingsAction, "Move Level Up a Depth", "Move Level Down a Depth", "Delete Level")
}

// Bar draws the World view's controls in the header, at ImGui's cursor.
func Bar(c *ui.Context) {
	const upIcon ui.Icon = "l 4 10 8 6 12 10"
	c.ActionChip(AddAction, AddAction)
	imgui.SameLineV(0, ui.Px(14))
	c.ActionButton("Show Depth Below", ui.DownIcon)
	imgui.SameLineV(0, ui.Px(2))
	c.ActionButton("Show Depth Above", upIcon)
	imgui.SameLineV(0, ui.Px(6))
	depth, here, all := c.Editor.World.Depth(), 0, level.Places(c.Editor.Scene)
	for _, p := range all {
		if p.Depth == depth {
			here++
		}
	}
	ui.RowText(ui.Ink, fmt.Sprint("Depth ", depth))
	imgui.SameLineV(0, ui.Px(8))
	ui.RowText(ui.DimInk, fmt.Sprintf("%d of %d levels", here, len(all)))
}

// settingsDialog renames and resizes a level.
type settingsDialog struct {
	open  bool
	level *level.Level
	name  string
	size  image.Point
}

func (d *settingsDialog) ask(l *level.Level) {
	*d = settingsDialog{open: true, level: l, name: l.Name()}
	if m := l.Map(); m != nil {
		d.size = m.Size()
	}
}

// Draw draws the dialog for a level's name and size while it is open.
func (v *View) Draw(c *ui.Context) {
	d, world := &v.dialog, c.Editor.World
	d.open = d.open && d.level == world.Current()
	ui.Modal("Level", &d.open, ui.Px(400), func() {
		m, outcome := d.level.Map(), "When you save, the level's file is renamed too, and links to the level are updated."
		form.Label("Name")
		ui.FocusOnAppear()
		form.TextBox("Level name", "", &d.name, -1, 0)
		ui.Tooltip("What the level and its file are called.", "")
		err := world.CheckName(d.level, d.name)
		if m != nil {
			form.Pair("Cells", "Columns and rows.", &d.size)
			err = cmp.Or(err, tilemap.CheckSize(d.size))
			if d.size.X < m.Width() || d.size.Y < m.Height() {
				outcome = "Anything beyond the new right and bottom edges is cut off. Undo brings it back."
			}
		}
		form.Outcome(outcome, err)
		if ui.Confirm(&d.open, "Apply") && err == nil {
			d.open = c.Report(d.apply(c))
		}
	})
}

func (d *settingsDialog) apply(c *ui.Context) error {
	world, holder := c.Editor.World, d.level.Entity()
	return c.Editor.Scene.Do("Change Level", func() error {
		if m := d.level.Map(); m != nil && m.Size() != d.size {
			if err := world.ResizeLevel(holder, d.size.X, d.size.Y, 0, 0); err != nil {
				return err
			}
		}
		return world.RenameLevel(holder, d.name)
	})
}
