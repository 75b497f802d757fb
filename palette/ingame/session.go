package ingame

import (
	"errors"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx/render"
	"tilewright/palette"
	"tilewright/ui"
	"tilewright/ui/sceneview"
	"tilewright/ui/shortcuts"
	"tilewright/world/editor"
	"tilewright/world/editor/paint"
	"tilewright/world/game/mapedit"
	"tilewright/world/play"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// session holds the tools of one MapEditor for one run of the game.
type session struct {
	overlay   *Overlay
	component *mapedit.MapEditor
	local     *mapedit.Local
	// key is the key that opens and closes the editor, or "".
	key     string
	showing bool

	// Context has an editor of its own, whose scene is the draft. It is nil until the player first opens the map
	// editor.
	*ui.Context
	draft *mapedit.Draft
	view  sceneview.SceneView
	// camera is the game's view in the last frame.
	camera view.View
	// permissions are the permissions that the current actions were chosen for.
	permissions permissions
	collisions  collisionPanel
	files       fileDialogs
	sheet       shortcuts.Sheet

	notice mapedit.Notice
	// noticeLeft is how many more seconds the notice is shown for.
	noticeLeft float32
}

// show opens or closes the editor to match the component, and reports whether the editor is showing.
func (d *session) show(area image.Rectangle, game render.Frame) bool {
	if d.local.Open && d.Context == nil {
		if err := d.createEditor(); err != nil {
			d.local.Open, d.local.Notice = false, mapedit.Notice{Text: err.Error(), Failed: true}
		}
	}
	if d.local.Open != d.showing {
		d.showing, d.camera = d.local.Open, game.View
		v := d.Editor.SceneView
		v.EndDrag()
		// It opens with the picture where the game has it.
		canvas := belowToolbar(area)
		corner := game.Area.Min.Sub(canvas.Min)
		v.View = game.View.Panned(float64(corner.X), float64(corner.Y))
		v.View.Size = canvas.Size()
	}
	return d.showing
}

func (d *session) createEditor() error {
	ed, err := editor.New(d.component.Scene().Dir)
	if err == nil {
		d.draft, err = d.component.NewDraft(ed.Scene)
	}
	if err != nil {
		return err
	}
	ed.Log.Echo = func(line play.LogLine) {
		d.local.Notice = mapedit.Notice{Text: line.Text, Failed: line.Level != play.Info}
	}
	ed.SceneView.SetSmartBrush(d.component.SmartBrush)
	d.Context = &ui.Context{Editor: ed, Pictures: d.overlay.Pictures, Wake: func() {}}
	tiles := palette.New()
	d.view = sceneview.SceneView{PointerPath: d.overlay.PointerPath, Palette: func(c *ui.Context, m *tilemap.Tilemap, height float32) float32 {
		if d.collisions.active {
			return d.collisions.draw(d, height)
		}
		return tiles.Draw(c, m, height)
	}}
	d.sheet.Changed = func() {}
	return nil
}

// draw runs one frame of the open editor. gameKey means that a key that belongs to the game was pressed in this frame.
func (d *session) draw(area image.Rectangle, game render.Frame, gameKey bool) render.Frame {
	v := d.Editor.SceneView
	if !v.Painter.Dragging() {
		d.Report(d.draft.Refresh())
	}
	if d.Editor.Tilemap() == nil {
		d.selectFirstLayer()
	}
	d.chooseActions()
	d.Actions.Dispatch(gameKey, d.Report)
	d.pan(game.View)
	d.toolbar(area)
	var aim func() *paint.Preview
	showing := v.ShowCollisions
	if d.collisions.active {
		aim, v.ShowCollisions = d.hoverTile, true
	}
	d.view.DrawDraft(d.Context, belowToolbar(area), d.component.TileMap(), aim)
	v.ShowCollisions = showing
	if err := d.draft.Send(); d.Report(err) && !errors.Is(err, mapedit.ErrNoRoom) {
		v.EndDrag()
	}
	d.sheet.Draw(d.Context)
	frame := d.view.Frame()
	frame.Options.Background = game.Options.Background
	if !v.Painter.AcrossLayers() && aim == nil {
		frame.Options.Painting = d.draft.Original(d.Editor.Tilemap())
	}
	return frame
}

func (d *session) selectFirstLayer() {
	layers, offered := d.draft.Map().Layers(), d.component.Layers()
	first := slices.IndexFunc(layers, func(m *tilemap.Tilemap) bool { return slices.Contains(offered, m.Entity().Name()) })
	d.Editor.Select(layers[max(first, 0)].Entity())
}

// pan moves the view with the arrow keys, unless they are moving selected cells. If the game keeps its controls, the
// view follows the game's camera instead.
func (d *session) pan(camera view.View) {
	v, io := d.Editor.SceneView, imgui.CurrentIO()
	if !d.component.PausesControls && camera.Scale == d.camera.Scale && camera.Size == d.camera.Size {
		v.View = v.View.Panned((d.camera.Left-camera.Left)*v.View.Scale, (camera.Top-d.camera.Top)*v.View.Scale)
	}
	d.camera = camera
	if !d.component.PausesControls || io.WantTextInput() || ui.PopupOpen() || v.SelectedCells() != nil {
		return
	}
	const pixelsPerSecond, longestFrame = 700, .1
	way := func(less, more imgui.Key) (pixels float64) {
		if imgui.IsKeyDown(less) {
			pixels++
		}
		if imgui.IsKeyDown(more) {
			pixels--
		}
		return pixels * float64(ui.Px(pixelsPerSecond)*min(io.DeltaTime(), longestFrame))
	}
	v.View = v.View.Panned(way(imgui.KeyLeftArrow, imgui.KeyRightArrow), way(imgui.KeyUpArrow, imgui.KeyDownArrow))
}
