// Package griff draws the window of Griff, the pixel painter (Window). The drawing itself is done by a Canvas from the
// editor's griff package; this package shows it and passes it the pointer and the keys.
package griff

import (
	"errors"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	tilesetwindow "tilewright/palette/tileset"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor/griff"
	"tilewright/world/editor/tileset"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilesets"
)

// Title names the window, and the action that opens it.
const Title = "Griff"

// Window floats, or is docked, while it is open.
type Window struct {
	*ui.Context
	// PointerPath returns the positions that the pointer has passed through since the last frame.
	PointerPath func() []imgui.Vec2

	ui.Floating
	// shown is the map that was selected last, and image is the canvas on the map's image called name. The canvas
	// follows the brush whenever the brush's tile differs from lastBrushTile.
	shown         *tilemap.Tilemap
	name          field.Path
	image         *griff.Canvas
	lastBrushTile int
	// reading is the image that was last queued to be read, and err is why it could not be read.
	reading reading
	err     error

	appearance *display.Appearance
	set        tilesets.Tileset
	commands   *tileset.Tileset

	canvas
	navigator
	colorPicker
	newTilesetDialog
}

type reading struct {
	path    field.Path
	version uint64
}

// Open shows the window, in front, on the brush's tile. A map with no image is offered a new one.
func (w *Window) Open() {
	if m := w.Editor.Tilemap(); m != nil && len(tileset.SubTilesets(m.Appearance())) == 0 {
		w.AskForNew()
		return
	}
	w.Raise()
	w.lastBrushTile = tile.None
}

func (w *Window) toggle() {
	if w.InFront() {
		w.Close()
	} else {
		w.Open()
	}
}

// Draw draws the whole window, if it is open.
func (w *Window) Draw(*ui.Context) {
	w.drawNewTilesetDialog()
	if !w.Visible {
		w.releaseImage()
		return
	}
	screen, width := imgui.MainViewport(), ui.Px(400)
	imgui.SetNextWindowPosV(screen.WorkPos().Add(ui.V(screen.WorkSize().X, 0)), imgui.CondFirstUseEver, ui.V(1, 0))
	imgui.SetNextWindowSizeV(ui.V(max(width, min(screen.Size().X*.3, ui.Px(600))), min(screen.WorkSize().Y, ui.Px(1000))), imgui.CondFirstUseEver)
	imgui.SetNextWindowSizeConstraints(ui.V(width, min(ui.Px(540), screen.WorkSize().Y)), screen.Size())
	w.DrawWindow(Title, imgui.WindowFlagsNoScrollWithMouse, func() {
		if imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows) {
			w.Actions.Focused = Title
		}
		if w.find() {
			w.contents()
		} else {
			w.releaseImage()
			w.ActionChip(NewAction, "New Tileset…")
			ui.EmptyState(ui.BrushIcon, "Nothing to draw on", "Select a tilemap with an image, or give it a new one.")
		}
	})
}

// releaseImage ends any stroke, and drops the references to the image and its scene.
func (w *Window) releaseImage() {
	if w.image != nil {
		w.image.Release()
	}
	w.image, w.shown, w.appearance, w.commands = nil, nil, nil, nil
}

// find looks up the image to draw on, and reports whether there is one.
func (w *Window) find() bool {
	if w.image != nil && w.image.Scene() != w.Editor.Scene {
		w.releaseImage()
	}
	if m := w.Editor.Tilemap(); m != nil {
		w.shown = m
	}
	if !w.MapInScene(w.shown) {
		return false
	}
	w.appearance = w.shown.Appearance()
	sets, brush := w.images(), w.Editor.SceneView.Tile()
	if len(sets) == 0 {
		return false
	}
	current := slices.IndexFunc(sets, func(set tilesets.Tileset) bool { return set.Sheet.Name == w.name })
	holder := slices.IndexFunc(sets, func(set tilesets.Tileset) bool { return set.Has(brush) })
	if holder >= 0 && (brush != w.lastBrushTile || current < 0 || w.image == nil) {
		w.showTileset(sets[holder])
		w.Report(w.image.Pick(brush-w.set.First, 1, 1))
		w.revealing = true
	} else {
		w.showTileset(sets[max(current, 0)])
	}
	w.lastBrushTile = brush
	return true
}

func (w *Window) images() []tilesets.Tileset {
	return slices.Concat(tileset.SubTilesets(w.appearance)...)
}

func (w *Window) showTileset(set tilesets.Tileset) {
	w.set = set
	if w.image == nil || w.name != set.Sheet.Name {
		if w.image != nil {
			w.image.Release()
		}
		w.name, w.commands, w.navigator = set.Sheet.Name, w.Editor.Art.TilesetOf(set), navigator{revealing: true}
		w.image, w.reading = w.commands.Canvas(), reading{}
	}
}

// prepare queues the image to be read as a task, and reports whether the image is ready.
func (w *Window) prepare() bool {
	if w.image.Prepared() {
		w.reading, w.err = reading{}, nil
		return true
	}
	painted, path := w.image, w.image.Path()
	if now := (reading{path, w.Editor.Scene.Art.Version()}); path == "" {
		_, w.err = painted.Pixels()
	} else if now != w.reading {
		w.reading, w.err = now, nil
		w.RunTask("Reading the image", func() error {
			_, w.err = w.Editor.Art.Pixels(path)
			if w.err == nil {
				_, w.err = painted.Colors()
			}
			return nil
		})
	}
	return false
}

func (w *Window) contents() {
	w.header()
	ready := w.prepare()
	cause := w.err
	if ready {
		_, cause = w.image.EditablePixels()
	}
	w.toolRow()
	w.explain(cause)
	var own []field.Color
	if ready {
		own, _ = w.image.Colors() // The image has been read already, so this cannot fail.
	}
	room, gap := imgui.ContentRegionAvail(), imgui.CurrentStyle().ItemSpacing().Y
	lower := max(ui.Px(146), float32(int(room.Y*.27)))
	w.drawCanvas(ui.V(room.X, max(room.Y-lower-imgui.FrameHeight()-colorsHeight(len(own))-3*gap, ui.Px(80))), ready)
	w.tileRow()
	w.drawColors(own)
	side := min(imgui.ContentRegionAvail().Y, room.X*.4)
	w.drawNavigator(ui.V(room.X-side-ui.Px(8), imgui.ContentRegionAvail().Y))
	imgui.SameLineV(0, ui.Px(8))
	w.drawPreview(imgui.ContentRegionAvail())
}

func (w *Window) header() {
	sets := w.images()
	if i := ui.Combo("Drawing on", ui.TilesetTitles(sets), slices.Index(sets, w.set), imgui.ContentRegionAvail().X-ui.Px(196)); i >= 0 {
		w.showTileset(sets[i])
		w.pick(w.image.Picked())
	}
	ui.Tooltip("Which of the map's images to draw on. Its file is written when the scene is saved.", "")
	imgui.SameLineV(0, ui.Px(4))
	w.ActionChip(NewAction, "New…")
	imgui.SameLine()
	ui.AlignRight(ui.Px(134))
	imgui.BeginDisabledV(!w.commands.Growable())
	tilesetwindow.GrowButtons(w.Context, w.commands)
	imgui.EndDisabled()
}

// explain shows why the image cannot be drawn on, and offers to draw on a copy if that would help.
func (w *Window) explain(cause error) {
	notEditable, copyable := errors.AsType[*griff.NotEditableError](cause)
	switch {
	case copyable:
		ui.Notice(ui.Caution, "This image cannot be edited, because "+notEditable.Cause.Error()+".")
		if form.Button(copyAction, w.Actions.Named(copyAction).Help) {
			w.Report(w.Actions.Named(copyAction).Run())
		}
	case cause != nil:
		ui.Notice(ui.Caution, cause.Error())
	}
}

// pick picks other tiles to draw on, and gives the first of them to the map's brush.
func (w *Window) pick(cells image.Rectangle) {
	if err := w.image.PickBlock(cells); err != nil {
		return // A drag stops at the largest block.
	}
	if number := w.firstTile(); w.set.Has(number) && !w.Report(w.Editor.SceneView.SetTile(number)) {
		w.lastBrushTile = number
	}
}

// firstTile is the map's number for the tile at the top left of what is picked.
func (w *Window) firstTile() int {
	sheet, corner := w.set.Sheet, w.image.Picked().Min
	if !sheet.Quartered() {
		return w.set.First + sheet.TileAt(corner)
	}
	for kind := range sheet.Tiles {
		if corner.In(sheet.PaintCellsOf(kind)) {
			return w.set.First + kind
		}
	}
	return tile.None
}
