// Package objects draws what the palette shows for work on objects: the classes and prefabs to place (Kinds) and the
// selected object's links and paths (Fields). It also has the window that finds objects (Finder), the box that a new text is typed in
// (TextBox), and the actions of the Objects menu.
package objects

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	"tilewright/world/game/mapobject"
)

// Group is the heading of the object tools' actions.
const Group = "Objects"

// These name the actions of the Objects menu.
const (
	SnapToCell     = "Snap to Cell"
	SnapToHalfCell = "Snap to Half Cell"
	SnapToPixel    = "Snap to Pixel"
	Rotate         = "Rotate Objects"
	Flip           = "Flip Objects"
	Upend          = "Flip Objects Upside Down"
	Find           = "Find Objects…"
	RotateBack     = "Rotate Objects Back"
	ShowNames      = "Object Names"
	ShowLinks      = "Links and Paths"
	ShowPixels     = "Positions in Pixels"
)

var alignKeys = [...]string{
	editor.LeftSide: "Alt+Left", editor.CenterSide: "Alt+C", editor.RightSide: "Alt+Right",
	editor.TopSide: "Alt+Up", editor.MiddleSide: "Alt+M", editor.BottomSide: "Alt+Down",
}

// AddActions adds the actions of the Objects menu, other than the tools themselves.
func AddActions(c *ui.Context, finder *Finder) {
	ed, o, v := c.Editor, c.Editor.Objects, c.Editor.SceneView
	// With a map or a conveyor selected, the same keys turn and flip the brush.
	arrangeable := func() bool {
		return ed.Selected() != nil && !c.MapSelected() && v.Conveyor() == nil && !v.Painter.Dragging()
	}
	drawing := func() bool { return v.Painter.CollectingPoints() }
	snap := func(name string, snap mapobject.Snap, key, help string) keymap.Action {
		return keymap.Action{Name: name, Help: help, Keys: []string{key}, Checked: func() bool { return o.Snap() == snap }, Run: keymap.Do(func() { o.SetSnap(snap) })}
	}
	arrange := func(name, key, help string, run func() error) keymap.Action {
		return keymap.Action{Name: name, Help: help, Keys: []string{key}, Enabled: arrangeable, Run: run}
	}
	c.Actions.Add(Group,
		keymap.Action{Name: "Finish Shape", Help: "Ends the polygon, polyline or path that is being drawn.", Keys: []string{"Enter"}, Enabled: drawing, Run: func() error { return v.Painter.FinishShape() }},
		keymap.Action{Name: "Take Back a Point", Help: "Removes the last point of the shape that is being drawn.", Keys: []string{"Backspace"}, Enabled: drawing, Run: func() error { return v.Painter.TakeBackPoint() }},
		snap(SnapToCell, mapobject.SnapToCell, "Q", "Objects are placed, drawn and moved by whole cells. Hold Ctrl for pixels."),
		snap(SnapToHalfCell, mapobject.SnapToHalfCell, "Shift+Q", "Objects snap to the centers, corners and sides of cells. Hold Ctrl to snap to pixels."),
		snap(SnapToPixel, mapobject.SnapToPixel, "Alt+Q", "Objects snap to the pixels of the art. Hold Ctrl to snap to half cells."),
		keymap.Action{Name: "Snap More Finely", Help: "Snaps to pixels while you hold the key. If you already snap to pixels, it snaps to half cells.", Keys: []string{"Ctrl+drag"}},
		arrange(Rotate, "Z", "Rotates the selection by 90° clockwise around its center.", func() error { return o.Rotate(fixed.FromInt(90)) }),
		arrange(RotateBack, "Shift+Z", "Rotates the selection by 90° counterclockwise around its center.", func() error { return o.Rotate(fixed.FromInt(-90)) }),
		arrange(Flip, "X", "Mirrors the selection left to right.", func() error { return o.Flip(false) }),
		arrange(Upend, "Shift+X", "Mirrors the selection top to bottom.", func() error { return o.Flip(true) }),
	)
	for side, name := range alignActions() {
		help := "Aligns the selected entities by this side. A single entity is aligned with its map."
		c.Actions.Add(Group, arrange(name, alignKeys[side], help, func() error { return o.Align(editor.Side(side)) }))
	}
	c.Actions.Add(Group,
		keymap.Action{Name: Find, Help: "Lists every object of a class, in all levels, and goes to the one that you pick.", Keys: []string{"Ctrl+F"}, Run: keymap.Do(func() { finder.Open(c) })},
		keymap.Switch(ShowNames, "Shows each object's name above it.", func() *bool { return &o.ShowNames }, "Alt+N"),
		keymap.Switch(ShowLinks, "Shows links between objects as arrows, and shows objects' paths.", func() *bool { return &o.ShowLinks }, "Alt+K"),
		keymap.Switch(ShowPixels, "Shows positions in pixels, measured right and down, as Tiled and LDtk store them.", func() *bool { return &o.ShowPixels }, "Alt+U"),
	)
}

func alignActions() []string {
	return ui.Map(editor.LeftSide.Options(), func(side string) string { return "Align " + side })
}

// AlignMenu draws the ways to line up the selection as menu items.
func AlignMenu(c *ui.Context) {
	c.ActionItems(slices.Insert(alignActions(), int(editor.TopSide), "")...)
}

// Menu draws the Objects menu's items.
func Menu(c *ui.Context) {
	for _, tool := range paint.Tools() {
		if tool.OnObjects() {
			c.ActionItems(tool.Title())
		}
	}
	c.ActionItems("", SnapToCell, SnapToHalfCell, SnapToPixel, "")
	ui.Submenu("Align", func() { ui.MenuSpacing(func() { AlignMenu(c) }) })
	ui.Submenu("Rotate and Flip", func() { ui.MenuSpacing(func() { c.ActionItems(Rotate, RotateBack, Flip, Upend) }) })
	c.ActionItems("", ShowNames, ShowLinks, ShowPixels, "", Find)
}
