// Package tileset draws the Tileset Window (Window), with a tab for each thing that can be marked on a tileset. It
// also has the other places where a tileset is edited: the Inspector's PaintTab, the CellForm popup, and the Mover
// that Griff shares.
package tileset

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor/tileset"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilesets"
)

// Title names the window, and the action that opens it.
const Title = "Tileset Window"

// SliceAction names the action that opens the window on its first tab.
const SliceAction = "Slice Tileset"

// Icon stands for the window.
const Icon ui.Icon = "l 2 4.5 14 4.5;l 2 11.5 14 11.5;d 10.5 4.5 2.1;d 5.5 11.5 2.1"

// Window floats, or is docked, while it is open.
type Window struct {
	*ui.Context
	ui.Floating
	// shown is the map last selected, and name the one of its images that is edited.
	shown   *tilemap.Tilemap
	name    field.Path
	tab     int
	gesture ui.Gesture
	err     error
	tabState
	frameState
}

// tabState is the state that is reset when the image or the tab changes.
type tabState struct {
	picked   tile.List
	dragFrom image.Point
	zoom     float32
	// clickMode is what a click on the sheet does, in the tabs that have more than one mode.
	clickMode clickMode
	piece     int
	// block is the tiles last dragged over to mark an autotile.
	block  tile.List
	sample sample

	terrainSet, terrain int
	values              valueForm
	valueNames          []string
	corner              handle
	mover               Mover
	asking              ui.Question

	guesses guesses
}

type clickMode int

const (
	normalClick clickMode = iota
	choosingPiece
	choosingJoins
	choosingVariants
	addingFrames
)

// frameState is looked up again in every frame.
type frameState struct {
	appearance *display.Appearance
	set        tilesets.Tileset
	commands   *tileset.Tileset
	// room is the size on the screen that the sheet may take.
	room imgui.Vec2
}

type tab struct {
	name, help  string
	sheet, side func(*Window)
	hint        func(*Window) string
}

func fixedHint(hint string) func(*Window) string { return func(*Window) string { return hint } }

const terrainsTab = "Terrains"

const pickHint = "Click a tile or drag over several. Ctrl adds to those picked."

var tabs = []tab{
	{"Slice", "Cuts the image into tiles.", (*Window).sliceSheet, (*Window).sliceSide, fixedHint("The grid shows how the image is cut. On a plain sheet, drag over one tile to set the tile size.")},
	{arrangeTab, "Moves tiles about on the sheet.", (*Window).arrangeSheet, (*Window).arrangeSide, fixedHint(MoveHint)},
	{"Autotiles", "Marks tiles that join up as you paint, and random variants.", (*Window).autoSheet, (*Window).autoSide, (*Window).autoHint},
	{terrainsTab, "Marks kinds of ground that blend into each other, such as sand and grass.", (*Window).terrainSheet, (*Window).terrainSide, fixedHint("Drag over the tiles to mark the terrain. The right button erases; Shift marks whole tiles.")},
	{"Animations", "Animates tiles.", (*Window).animationSheet, (*Window).animationSide, (*Window).animationHint},
	{"Values", "Gives tiles named values for scripts.", (*Window).valueSheet, (*Window).valueSide, fixedHint(pickHint)},
	{collisionsTab, "Says which tiles block.", (*Window).collisionSheet, (*Window).collisionSide, fixedHint(collisionHint)},
	{"Shapes", "Gives tiles half blocks, slopes and polygons to collide with.", (*Window).shapeSheet, (*Window).shapeSide, fixedHint(pickHint)},
}

// Open shows the window, in front, on the image that the brush's tile is in.
func (w *Window) Open(c *ui.Context) {
	w.Raise()
	if t, err := c.Editor.Art.Tileset(""); err == nil && t.Name != w.name {
		w.name = t.Name
		w.showTab(w.tab)
	}
}

// OpenNew is Open on the first tab, for an image that was just added.
func (w *Window) OpenNew(c *ui.Context) {
	w.Open(c)
	w.showTab(0)
}

func (w *Window) showTab(tab int) { w.tab, w.err, w.tabState = tab, nil, tabState{zoom: 1, terrain: 1} }

// Draw draws the whole window, if it is open.
func (w *Window) Draw(c *ui.Context) {
	w.Context = c
	if !w.Visible {
		return
	}
	screen := imgui.MainViewport()
	imgui.SetNextWindowPosV(screen.WorkCenter(), imgui.CondFirstUseEver, ui.V(.5, .5))
	imgui.SetNextWindowSizeV(ui.V(min(ui.Px(1180), screen.Size().X*.84), min(ui.Px(800), screen.WorkSize().Y*.94)), imgui.CondFirstUseEver)
	imgui.SetNextWindowSizeConstraints(ui.PxV(560, 300), screen.Size())
	w.DrawWindow(Title, 0, func() {
		if w.find() {
			w.contents()
		} else {
			ui.EmptyState(ui.ImageIcon, "No image to edit", "Select a tilemap, and add an image with Art → Add Tileset to Tilemap.")
		}
	})
}

// find looks up the image to edit, and reports whether there is one.
func (w *Window) find() bool {
	if m := w.Editor.Tilemap(); m != nil {
		if w.shown == nil || w.shown.Scene() != m.Scene() {
			w.gesture = ui.Gesture{}
			w.showTab(w.tab)
		}
		w.shown = m
	}
	if !w.MapInScene(w.shown) {
		w.shown = nil
		return false
	}
	w.appearance = w.shown.Appearance()
	sets := slices.Concat(tileset.SubTilesets(w.appearance)...)
	if len(sets) == 0 {
		return false
	}
	w.set = sets[max(slices.IndexFunc(sets, func(set tilesets.Tileset) bool { return set.Sheet.Name == w.name }), 0)]
	if w.set.Sheet.Name != w.name || !w.set.Sheet.Has(slices.Collect(w.picked.All())...) {
		w.name = w.set.Sheet.Name
		w.showTab(w.tab)
	}
	w.commands = w.Editor.Art.TilesetOf(w.set)
	return true
}

func (w *Window) contents() {
	w.toolbar()
	if !w.find() {
		return
	}
	current, side := tabs[w.tab], min(ui.Px(300), imgui.ContentRegionAvail().X*.45)
	imgui.BeginGroup()
	if current.name == collisionsTab {
		w.collisionButtons()
	}
	size := imgui.ContentRegionAvail().Sub(ui.V(side+ui.Px(12), imgui.FrameHeightWithSpacing()))
	w.canvas(size, current.sheet)
	w.footer(size.X, current.hint(w))
	imgui.EndGroup()
	imgui.SameLineV(0, ui.Px(12))
	if imgui.BeginChildStrV("side", ui.V(0, 0), 0, 0) && w.find() {
		if w.set.Sheet.Err != nil {
			ui.Notice(ui.Caution, w.set.Sheet.Err.Error())
		}
		for _, cause := range w.set.Sheet.Problems() {
			ui.Notice(ui.Caution, cause)
		}
		imgui.PushIDStr(string(w.name) + current.name)
		current.side(w)
		imgui.PopID()
	}
	imgui.EndChild()
	if then := w.asking.Draw(ui.Px(420)); then != nil {
		then()
	}
}

func (w *Window) toolbar() {
	ui.RowText(ui.DimInk, "Tileset:")
	imgui.SameLine()
	groups := tileset.SubTilesets(w.appearance)
	if tabs[w.tab].name != collisionsTab {
		groups = slices.Collect(slices.Chunk(slices.Concat(groups...), 1))
	}
	if i := ui.Combo("Tileset:", ui.Map(groups, titleOf), w.groupIn(groups), ui.Px(200)); i >= 0 {
		w.name = groups[i][0].Sheet.Name
		w.showTab(w.tab)
	}
	ui.Tooltip("Which of the map's images to edit. A change reaches every map that uses it.", "")
	imgui.SameLineV(0, ui.Px(8))
	imgui.Dummy(ui.V(0, 0))
	names, helps := ui.Map(tabs, func(t tab) string { return t.name }), ui.Map(tabs, func(t tab) string { return t.help })
	ui.Flow(ui.ChipWidth(names[0]))
	if i := form.Chips(names, helps, w.tab); i >= 0 {
		w.showTab(i)
	}
	width := ui.Px(120)
	ui.Flow(width)
	ui.AlignRight(width)
	if ui.PrimaryButton("Start Painting", width) {
		w.startPainting()
	}
	ui.Tooltip("Switches to the Brush with the picked tile, and gets this window out of the way.", "")
	imgui.Dummy(ui.PxV(0, 1))
}

func (w *Window) groupIn(groups [][]tilesets.Tileset) int {
	return slices.IndexFunc(groups, func(group []tilesets.Tileset) bool { return slices.Contains(group, w.set) })
}

func titleOf(group []tilesets.Tileset) string {
	titles := ui.TilesetTitles(group)
	if len(group) > 1 {
		return "A: " + strings.Join(titles, ", ")
	}
	return titles[0]
}

func (w *Window) startPainting() {
	w.Editor.Select(w.shown.Entity())
	w.Report(w.Editor.SceneView.SetTile(w.set.First + max(w.firstPicked(), 0)))
	if name := w.commands.TerrainName(w.shown, w.terrainSet, w.terrain); name != "" && tabs[w.tab].name == terrainsTab {
		w.Report(w.Editor.SceneView.SetTerrain(name))
	}
	w.Report(w.Actions.Named("Brush").Run())
	w.Visible = imgui.IsWindowDocked()
}

func (w *Window) footer(width float32, hint string) {
	left, color, zooms := imgui.CursorPosX(), ui.DimInk, 3*(imgui.FrameHeight()+ui.Px(6))
	if w.err != nil {
		hint, color = w.err.Error(), ui.Danger
	}
	ui.RowText(color, ui.Shortened(hint, width-zooms))
	ui.Tooltip(hint, "")
	imgui.SameLine()
	imgui.SetCursorPosX(left + width - zooms + ui.Px(2))
	for i, button := range []struct {
		icon ui.Icon
		help string
		zoom float32
	}{{"l 3 8 13 8", "Zooms the sheet out.", w.zoom / 1.5}, {ui.FrameIcon, "Fits the sheet in the window.", 1}, {ui.PlusIcon, "Zooms the sheet in. The middle button pans.", w.zoom * 1.5}} {
		ui.SameLineAfterFirst(i, ui.Px(2))
		if ui.IconButton(fmt.Sprint("zoom", i), button.icon, false, "") {
			w.zoomTo(button.zoom)
		}
		ui.Tooltip(button.help, "Ctrl+wheel")
	}
}

// showResult shows an edit's error in the footer, or clears the last error. It returns true if the edit succeeded.
func (w *Window) showResult(err error) bool {
	w.err = err
	w.Wake()
	return err == nil
}

// editLive makes an edit while the last item is dragged or typed in. All of those edits are one undo step.
func (w *Window) editLive(label string, changed bool, edit func() error) {
	w.gesture.Track(w.Editor.Scene, label)
	if changed {
		w.showResult(w.gesture.Replace(edit))
	}
}

// firstPicked is the first of the picked tiles, or tile.None.
func (w *Window) firstPicked() int {
	if len(w.picked) == 0 {
		return tile.None
	}
	return w.picked[0].First
}

// ask asks the user to confirm an edit before the edit is made.
func (w *Window) ask(text, answer string, edit func() error) {
	answers := []ui.Answer{{Label: "Cancel"}, {Label: answer, Then: func() { w.showResult(edit()) }}}
	w.asking = ui.Question{Title: "Are you sure?", Text: text, Answers: answers, Open: true}
}
