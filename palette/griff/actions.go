package griff

import (
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/editor/griff"
	"tilewright/world/tile"
)

// NewAction names the action that makes a tileset.
const NewAction = "New Tileset…"

// Icon stands for the window.
const Icon ui.Icon = "p 11 2 14 5 6 13 2 14 3 10;l 9.3 3.7 12.3 6.7"

// EraserIcon stands for what erases, pixels or cells.
const EraserIcon ui.Icon = "p 9.5 2.5 14 7 7.5 13.5 4.5 13.5 1.5 10.5;l 5.2 6.8 9.7 11.3;l 7.5 13.5 14 13.5"

const copyAction = "Draw on a PNG Copy"

var tools = [...]struct {
	name, key, help string
	icon            ui.Icon
}{
	griff.Pencil:    {"Pixel Pencil", "B", "Draws the pixels that you drag over.", Icon},
	griff.Eraser:    {"Pixel Eraser", "E", "Makes pixels transparent.", EraserIcon},
	griff.Fill:      {"Pixel Fill", "G", "Fills an area of connected pixels that have the same color.", ui.FillIcon},
	griff.Line:      {"Pixel Line", "L", "Draws a straight line.", "l 3 13 13 3;d 3 13 1.6;d 13 3 1.6"},
	griff.Rectangle: {"Pixel Rectangle", "R", "Draws the box that you drag out.", "p 2.5 3.5 13.5 3.5 13.5 12.5 2.5 12.5"},
	griff.Picker:    {"Color Picker", "I", "Picks the color of the pixel that you click.", "l 8.5 5.5 3 11 2.2 13.8 5 13 10.5 7.5;l 7 4 12 9;f 9 5 12 1.8 14.2 4 11 7"},
}

const (
	wrapIcon  ui.Icon = "p 5.5 5.5 10.5 5.5 10.5 10.5 5.5 10.5;f 8 0.5 10.2 3.3 5.8 3.3;f 8 15.5 5.8 12.7 10.2 12.7;f 0.5 8 3.3 5.8 3.3 10.2;f 15.5 8 12.7 10.2 12.7 5.8"
	solidIcon ui.Icon = "f 2 3 14 3 14 13 2 13"
	pasteIcon ui.Icon = "l 5 3.5 3 3.5 3 14 13 14 13 3.5 11 3.5;p 5.8 2 10.2 2 10.2 5 5.8 5;l 6 8.5 10 8.5;l 6 11 10 11"
	clearIcon ui.Icon = "l 2.5 4.5 13.5 4.5;l 4 4.5 4.8 14 11.2 14 12 4.5;l 6 4.5 6.3 2 9.7 2 10 4.5"
	moveIcon  ui.Icon = "l 2.5 5 12 5;f 11 2 14.5 5 11 8;l 4 11 13.5 11;f 5 8 5 14 1.5 11"
	minusIcon ui.Icon = "l 3 8 13 8"
)

// AddActions gives the window its Context, and adds the window's actions. The drawing actions' keys work only while
// the window has the focus.
func (w *Window) AddActions(c *ui.Context) {
	w.Context = c
	settings := c.Editor.Art.GriffSettings()
	c.Actions.Add("Art",
		keymap.Action{
			Name: Title, Help: "Opens a pixel editor for the brush's tile. The map shows your changes as you draw.", Keys: []string{"Ctrl+Shift+G"},
			Caption: func() string { return Title + " (Pixel Painter)" }, Checked: func() bool { return w.Visible }, Run: keymap.Do(w.toggle),
		},
		keymap.Action{
			Name: NewAction, Help: "Adds a blank tileset to the map, to draw in Griff.", Keys: []string{"Ctrl+Alt+G"},
			Enabled: c.MapSelected, Run: keymap.Do(w.AskForNew),
		},
	)
	add := func(name, help string, checked func() bool, run func() error, keys ...string) {
		c.Actions.Add(Title, keymap.Action{Name: name, Help: help, Keys: keys, Window: Title, Checked: checked, Run: run, Enabled: w.hasImage})
	}
	set := func(name, help string, checked func() bool, change func(), keys ...string) {
		add(name, help, checked, keymap.Do(change), keys...)
	}
	toggle := func(name, help, key string, flag *bool) {
		set(name, help, func() bool { return *flag }, func() { *flag = !*flag }, key)
	}
	turn := func(name, help, key string, by tile.Turn) {
		add(name, help, nil, func() error { return w.image.Turn(by) }, key)
	}
	for i, tool := range tools {
		set(tool.name, tool.help, func() bool { return settings.Tool == griff.Tool(i) }, func() { settings.Tool = griff.Tool(i) }, tool.key)
	}
	c.Actions.Add(Title,
		keymap.Action{Name: "Erase Pixels", Help: "Hold Shift to erase with any tool. The right mouse button erases too.", Keys: []string{"Hold Shift"}},
		keymap.Action{Name: "Pick Up a Color", Help: "Picks the color of the pixel that you click, with any tool.", Keys: []string{"Ctrl+click"}},
	)
	set("Thinner Pencil", "Makes the pencil, the eraser and lines a pixel thinner.", nil, func() { settings.Size = max(settings.Size-1, 1) }, "[")
	set("Wider Pencil", "Makes the pencil, the eraser and lines a pixel wider.", nil, func() { settings.Size = min(settings.Size+1, griff.MaxSize) }, "]")
	toggle("Solid Rectangles", "Fills rectangles in.", "Shift+R", &settings.Filled)
	toggle("Wrap Around", "Drawing past one edge continues at the opposite edge, so the tile repeats with no seam.", "W", &settings.Wrap)
	set("Pixel Grid", "Draws the lines between pixels.", func() bool { return !w.noGrid }, func() { w.noGrid = !w.noGrid }, "Ctrl+G")
	toggle("Move Tiles by Dragging", "Lets you drag tiles around the sheet without changing your maps. Shift+drag picks a block.", "M", &w.moving)
	turn("Flip Pixels Left to Right", "Mirrors the picked tiles.", "X", tile.Mirror)
	turn("Flip Pixels Upside Down", "Flips the picked tiles top to bottom.", "Shift+X", tile.MirrorTurn180)
	turn("Turn Pixels Clockwise", "Rotates the picked tiles by 90° clockwise.", "Z", tile.Turn90)
	turn("Turn Pixels Back", "Rotates the picked tiles by 90° counterclockwise.", "Shift+Z", tile.Turn270)
	add("Copy Pixels", "Copies the picked tiles.", nil, func() error { return w.image.Copy() }, "Ctrl+C")
	add("Paste Pixels", "Pastes the copied pixels over the picked tiles.", nil, func() error { return w.image.Paste() }, "Ctrl+V")
	c.Actions.Named("Paste Pixels").Enabled = func() bool { return w.hasImage() && settings.CanPaste() }
	add("Clear Pixels", "Erases the picked tiles, leaving them transparent.", nil, func() error { return w.image.Clear() }, "Delete")
	for _, arrow := range []struct {
		key string
		way image.Point
	}{{"Left", image.Pt(-1, 0)}, {"Right", image.Pt(1, 0)}, {"Up", image.Pt(0, -1)}, {"Down", image.Pt(0, 1)}} {
		set("Go a Tile "+arrow.key, "Draws on the next tile of the sheet.", nil, func() { w.pick(w.image.Picked().Add(arrow.way)); w.revealing = true }, arrow.key)
		add("Slide Pixels "+arrow.key, "Shifts the picture by one pixel. What leaves one edge comes back at the opposite edge.", nil, func() error { return w.image.Shift(arrow.way) }, "Shift+"+arrow.key)
		c.Actions.Named("Go a Tile "+arrow.key).Repeats, c.Actions.Named("Slide Pixels "+arrow.key).Repeats = true, true
	}
	set("Zoom Pixels In", "Zooms in. You can also zoom with the wheel, and pan with the middle button.", nil, func() { w.zoomBy(1, imgui.Vec2{}) }, "=", "KeypadAdd")
	set("Zoom Pixels Out", "Zooms out to show more.", nil, func() { w.zoomBy(-1, imgui.Vec2{}) }, "-", "KeypadSubtract")
	set("Fit Pixels", "Shows all of the picked tiles.", nil, w.fit, "F")
	set("Drop the Stroke", "Cancels what you are drawing.", nil, func() { w.image.Cancel() }, "Esc")
	set(copyAction, "Makes this scene use a PNG copy of the image. Saving writes the copy next to the original.", nil, func() {
		commands, number := w.commands, w.firstTile()-w.set.First
		c.RunTask("Copying the image", func() error { _, err := commands.UseCopy("", number); return err })
	})
}

func (w *Window) hasImage() bool {
	return w.Visible && w.image != nil && w.image.Scene() == w.Editor.Scene
}

type button struct {
	action string
	icon   ui.Icon
}

func (w *Window) buttons(all ...button) {
	for i, b := range all {
		ui.SameLineAfterFirst(i, 0)
		w.ActionButton(b.action, b.icon)
	}
}

// buttonsAtRight ends a row.
func (w *Window) buttonsAtRight(all ...button) {
	width := float32(len(all)) * ui.IconButtonWidth()
	ui.Flow(width) // In a narrow dock, they go on a line of their own.
	ui.AlignRight(width)
	w.buttons(all...)
}

func (w *Window) toolRow() {
	for _, tool := range tools {
		w.ActionButton(tool.name, tool.icon)
		imgui.SameLineV(0, 0)
	}
	imgui.SameLineV(0, ui.Px(8))
	sizes := make([]string, griff.MaxSize)
	for i := range sizes {
		sizes[i] = fmt.Sprint(i+1, " px")
	}
	if i := ui.Combo("Pencil width", sizes, min(max(w.image.Size, 1), griff.MaxSize)-1, ui.Px(68)); i >= 0 {
		w.image.Size = i + 1
	}
	ui.Tooltip("How wide the pencil, the eraser and lines are.", w.KeysOf("Thinner Pencil", "Wider Pencil"))
	if w.image.Tool == griff.Rectangle {
		imgui.SameLineV(0, ui.Px(4))
		w.ActionButton("Solid Rectangles", solidIcon)
	}
	w.buttonsAtRight(button{"Wrap Around", wrapIcon}, button{"Pixel Grid", ui.GridIcon})
}

func (w *Window) tileRow() {
	w.buttons(button{"Flip Pixels Left to Right", ui.FlipIcon}, button{"Flip Pixels Upside Down", ui.UpendIcon}, button{"Turn Pixels Clockwise", ui.TurnIcon})
	imgui.SameLineV(0, ui.Px(10))
	w.buttons(button{"Copy Pixels", ui.CopyIcon}, button{"Paste Pixels", pasteIcon}, button{"Clear Pixels", clearIcon})
	imgui.SameLineV(0, ui.Px(10))
	imgui.BeginDisabledV(w.set.Sheet.Quartered())
	w.ActionButton("Move Tiles by Dragging", moveIcon)
	imgui.EndDisabled()
	w.buttonsAtRight(button{"Zoom Pixels Out", minusIcon}, button{"Fit Pixels", ui.FrameIcon}, button{"Zoom Pixels In", ui.PlusIcon})
}
