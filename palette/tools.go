package palette

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette/griff"
	"tilewright/palette/objects"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/ui/keymap"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/game/line"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

const (
	smartIcon   ui.Icon = "o 8 6 4.3;l 5.8 11.8 10.2 11.8;l 6.8 14.3 9.2 14.3;d 8 6 1.2"
	randomIcon  ui.Icon = "p 2.5 2.5 13.5 2.5 13.5 13.5 2.5 13.5;d 5.4 5.4 1.2;d 8 8 1.2;d 10.6 10.6 1.2"
	scatterIcon ui.Icon = "d 3.5 4.5 1.4;d 9 2.8 1;d 13 6.5 1.4;d 7.5 8.3 1.4;d 3 11.5 1;d 8 13.5 1;d 12.8 12 1.4"
	layersIcon  ui.Icon = "p 8 1.8 14 5 8 8.2 2 5;l 2 8 8 11.2 14 8;l 2 11 8 14.2 14 11"
	roundIcon   ui.Icon = "d 8 8 5.2"
	squareIcon  ui.Icon = "f 3.3 3.3 12.7 3.3 12.7 12.7 3.3 12.7"
	outlineIcon ui.Icon = "p 2 2.5 14 2.5 14 13.5 2 13.5;p 5 5.5 11 5.5 11 10.5 5 10.5"
	cornerIcon  ui.Icon = "l 8 2 8 14;l 2 8 14 8;d 8 8 3.2"
	mirrorXIcon ui.Icon = "l 8 1 8 15;f 1.5 4.5 6 8 1.5 11.5;f 14.5 4.5 14.5 11.5 10 8"
	mirrorYIcon ui.Icon = "l 1 8 15 8;f 4.5 1.5 11.5 1.5 8 6;f 4.5 14.5 8 10 11.5 14.5"
	flipsIcon   ui.Icon = "l 6 13 6 3 2 3;l 6 7.5 3 7.5;l 10 13 10 3 14 3;l 10 7.5 13 7.5"
)

// toolIcons gives each of paint's tools for cells its button and its menu item, in this order. It goes by the tool's title,
// which has spaces between the words. The tools that select cells are in the second row.
var toolIcons = []actionButton{
	{"Select", ui.SelectIcon},
	{"Brush", ui.BrushIcon},
	{"Eraser", griff.EraserIcon},
	{"Rectangle", ui.RectangleIcon},
	{"Ellipse", "o 8 8 5.8;d 8 8 3"},
	{"Fill", ui.FillIcon},
	{"Line", ui.LineIcon},
	{"Box Select", "l 2.5 5 2.5 2.5 5 2.5;l 11 2.5 13.5 2.5 13.5 5;l 13.5 11 13.5 13.5 11 13.5;l 5 13.5 2.5 13.5 2.5 11;l 7 2.5 9 2.5;l 7 13.5 9 13.5;l 2.5 7 2.5 9;l 13.5 7 13.5 9"},
	{"Wand", "f 1.5 12.8 8.3 6 10 7.7 3.2 14.5;l 11.5 1 11.5 3.2;l 12.8 4.5 15 4.5;l 8.2 2.2 9.4 3.4;l 12.6 6.6 13.8 7.8;d 11.3 4.7 1"},
	{"Same Tile", "f 2 2 6.8 2 6.8 6.8 2 6.8;f 9.2 9.2 14 9.2 14 14 9.2 14;d 11.6 4.4 1;d 4.4 11.6 1"},
}

// groundTools are the tools that shape the ground. The palette shows them only for a map that can have height.
var groundTools = []actionButton{
	{"Height", "p 8 7 14 10 8 13 2 10;l 8 1.5 8 10;l 5 4.5 8 1.5 11 4.5"},
	{"Ramp", "p 2 13 14 13 14 4;l 3 7.5 8 3.7;l 5 3.3 8 3.7 7.4 6.6"},
}

// actionButton is an action's button in a row.
type actionButton struct {
	action string
	icon   ui.Icon
}

// toolButtons returns the buttons of the tools that select cells, or of all the others.
func toolButtons(selectsCells bool) []actionButton {
	return slices.DeleteFunc(slices.Clone(toolIcons), func(button actionButton) bool {
		selects := func(tool paint.Tool) bool { return tool.Title() == button.action && tool.SelectsCells() }
		return slices.ContainsFunc(paint.Tools(), selects) != selectsCells
	})
}

// ToolMenu draws the tools as menu items, in the order of their buttons.
func ToolMenu(c *ui.Context) {
	separator := actionButton{}
	for _, item := range slices.Concat(toolButtons(false), []actionButton{separator}, toolButtons(true), []actionButton{separator}, groundTools) {
		c.ActionItems(item.action)
	}
}

// button is an action's button, or an empty place in the row if the Context lacks the action.
func button(c *ui.Context, name string, icon ui.Icon) {
	if c.Actions.Has(name) {
		c.ActionButton(name, icon)
	} else {
		imgui.Dummy(ui.V(0, 0))
	}
}

// available returns the buttons whose actions the Context has.
func available(c *ui.Context, buttons []actionButton) []actionButton {
	return slices.DeleteFunc(buttons, func(p actionButton) bool { return !c.Actions.Has(p.action) })
}

// row draws some buttons at the left of a line and some at its right, closer together if they must be.
func row(c *ui.Context, left, right []actionButton) {
	left, right = available(c, left), available(c, right)
	start, room, count := imgui.CursorPosX(), imgui.ContentRegionAvail().X-ui.IconButtonWidth(), len(left)+len(right)
	step := min(ui.IconButtonWidth(), room/float32(max(count-1, 1)))
	for i, p := range slices.Concat(left, right) {
		x := step * float32(i)
		if i >= len(left) {
			x = room - step*float32(count-1-i)
		}
		ui.SameLineAfterFirst(i, 0)
		imgui.SetCursorPosX(start + float32(int(x)))
		c.ActionButton(p.action, p.icon)
	}
}

// tools draws the tools and, unless the Scene view's header has them, their options.
func tools(c *ui.Context, withOptions bool) {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.PxV(4, 2))
	defer imgui.PopStyleVar()
	row(c, toolButtons(false),
		[]actionButton{{"Turn Clockwise", ui.TurnIcon}, {"Flip Left to Right", ui.FlipIcon}})
	row(c, append(toolButtons(true), actionButton{"All Layers", layersIcon}, actionButton{"Place Object", placeIcon}),
		[]actionButton{{"Smart Brush", smartIcon}, {"Random", randomIcon}, {"Scatter", scatterIcon}, {"Paint a Prefab…", ui.PrefabIcon}})
	if ground := available(c, slices.Clone(groundTools)); len(ground) > 0 && c.MapSelected() && c.Editor.Tilemap().CanHaveHeight() {
		row(c, ground, nil)
	}
	if withOptions {
		options(c, imgui.ContentRegionAvail().X)
	}
}

// options is the brush's size and shape, and the mirrors, in a line of a width.
func options(c *ui.Context, width float32) {
	painter := c.Editor.SceneView.Painter
	buttons := []actionButton{{"Round Brush", squareIcon}, {"Outline Only", outlineIcon}, {"Mirror Left and Right", mirrorXIcon}, {"Mirror Up and Down", mirrorYIcon}, {"Mirror Flips Tiles", flipsIcon}}
	if painter.Round {
		buttons[0].icon = roundIcon
	}
	if painter.Terrain() != "" && painter.Tool() == paint.Brush {
		buttons[1] = actionButton{"Terrain Corners", cornerIcon}
	}
	form.Slider("size", &painter.Size, 1, brush.MaxSize, "Size %d", width-float32(len(buttons))*ui.IconButtonWidth()-ui.Px(4), imgui.SliderFlagsLogarithmic)
	ui.Tooltip("The width in cells of the Brush, the Eraser, the Line and outlines. Ctrl+click to type a number.", c.KeysOf("Smaller Brush", "Larger Brush"))
	gap := ui.Px(4)
	for _, p := range buttons {
		imgui.SameLineV(0, gap)
		gap = 0
		if p.icon == flipsIcon && !painter.MirrorX && !painter.MirrorY {
			imgui.Dummy(ui.V(ui.IconButtonWidth(), 0))
		} else {
			button(c, p.action, p.icon)
		}
	}
}

func addBrushActions(c *ui.Context) {
	ed, v := c.Editor, c.Editor.SceneView
	mode := func(mode brush.Mode, key, help string) keymap.Action {
		return keymap.Action{Name: mode.String(), Help: help, Keys: []string{key}, Checked: func() bool { return v.BrushMode() == mode }, Run: keymap.Do(func() {
			if v.BrushMode() == mode {
				v.SetBrushMode(brush.Plain)
			} else {
				v.SetBrushMode(mode)
			}
		})}
	}
	resize := func(by int) func() error {
		return func() error { return v.SetBrushSize(min(max(v.BrushSize()+by, 1), brush.MaxSize)) }
	}
	c.Actions.Add("Brushes",
		mode(brush.Random, "D", "Paints each cell with a random one of the brush's tiles. Ctrl+click tiles to add them."),
		mode(brush.Scatter, "Shift+D", "Paints random tiles, as Random does, but on only some of the cells."),
		keymap.Action{Name: "Larger Brush", Help: "Widens the Brush, the Line and outlines by a cell.", Keys: []string{"."}, Repeats: true, Enabled: c.MapSelected, Run: resize(1)},
		keymap.Action{Name: "Smaller Brush", Help: "Narrows the Brush, the Line and outlines by a cell.", Keys: []string{","}, Repeats: true, Enabled: c.MapSelected, Run: resize(-1)},
		keymap.Switch("Round Brush", "Makes the brush round instead of square, when it is wider than one cell.", func() *bool { return &v.Painter.Round }, "Shift+."),
		keymap.Switch("Outline Only", "The Rectangle and the Ellipse paint only their edge.", func() *bool { return &v.Painter.Outline }, "Shift+O"),
		keymap.Switch("Terrain Corners", "Makes the Brush paint a terrain on the nearest corner instead of the whole cell.", func() *bool { return &v.Painter.Corners }, "Shift+,"),
		keymap.Switch("Mirror Left and Right", "Mirrors what you paint across a vertical line. Drag the line's handle to move it.", func() *bool { return &v.Painter.MirrorX }, "Y"),
		keymap.Switch("Mirror Up and Down", "Mirrors what you paint across a horizontal line. Drag the line's handle to move it.", func() *bool { return &v.Painter.MirrorY }, "Shift+Y"),
		keymap.Switch("Mirror Flips Tiles", "Flips the tiles on the mirrored side. Turn it off for art that must not be flipped.", func() *bool { return &v.Painter.MirrorFlips }, "Alt+Y"),
		keymap.Action{Name: "Center the Mirrors", Help: "Moves the mirror lines back to the center of the map.", Enabled: c.MapSelected, Run: func() error { return v.SetMirrorAxis(ed.Tilemap().Bounds().Center()) }},
	)
	if c.PickFile == nil {
		return
	}
	c.Actions.Add("Brushes", keymap.Action{
		Name: "Paint a Prefab…", Help: "Makes the tools place a copy of a prefab on each cell. You can also drop a prefab on the palette.", Keys: []string{"Alt+E"},
		Enabled: c.MapSelected, Checked: func() bool { return v.Prefab() != "" },
		Run: keymap.Do(func() {
			c.PickFile("Paint a Prefab", []string{scene.PrefabExtension}, func(path field.Path) { pickPrefab(c, path) })
		}),
	})
}

func pickPrefab(c *ui.Context, path field.Path) {
	if c.Editor.Objects.InUse() {
		objects.Pick(c, paint.Kind{Prefab: path})
	} else if v := c.Editor.SceneView; !c.Report(v.SetPrefab(path)) && !v.Tool().PaintsCells() {
		v.SetTool(paint.Brush)
	}
}

const beltsHint = "Belts · Shift removes"

// beltTools is the whole palette for a conveyor that has no tilemap of its own.
func beltTools(c *ui.Context) {
	button(c, "Select", ui.SelectIcon)
	imgui.SameLineV(0, 0)
	button(c, "Line", ui.LineIcon)
	imgui.SameLineV(0, 0)
	hint := c.Hint("Line", "draws belts", "The Line draws belts")
	if c.Editor.SceneView.Tool() == paint.Line {
		hint = beltsHint
	}
	imgui.SameLine()
	imgui.AlignTextToFramePadding()
	imgui.TextDisabled(hint)
	ui.Observe(hint)
}

// beltSwitch chooses between belts and tiles for the Line tool, on a tilemap that has a conveyor.
func beltSwitch(c *ui.Context) {
	v := c.Editor.SceneView
	if v.Conveyor() == nil || v.Tool() != paint.Line {
		return
	}
	if ui.Chip("belts", "Draw Belts", v.DrawBelts, "When this is on, the Line tool lays conveyor belts. When it is off, it lays only tiles.") {
		v.DrawBelts = !v.DrawBelts
	}
}

// linePreview reports whether the Line tool draws belts or line pieces instead of the brush's tile. If so, it returns
// a description and a tile to show.
func linePreview(c *ui.Context) (detail string, number int, instead bool) {
	v := c.Editor.SceneView
	at := v.PointerFor(paint.Line)
	pieces := line.TilesOf(at.Map)
	switch {
	case v.Tool() != paint.Line:
	case at.Belts != nil:
		if m := line.SiteOf(at.Belts).Tiles; m != nil && m.Map() == c.Editor.Tilemap().Map() {
			return beltsHint, line.TilesOf(m).StraightTile, true
		}
		return beltsHint, tile.None, true
	case pieces != nil && v.Terrain() == "" && v.Prefab() == "":
		return "Line Tiles · Shift erases", pieces.StraightTile, true
	}
	return "", 0, false
}
