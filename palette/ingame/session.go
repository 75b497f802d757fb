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
func (s *session) show(area image.Rectangle, game render.Frame) bool {
	if s.local.Open && s.Context == nil {
		if err := s.createEditor(); err != nil {
			s.local.Open, s.local.Notice = false, mapedit.Notice{Text: err.Error(), Failed: true}
		}
	}
	if s.local.Open != s.showing {
		s.showing, s.camera = s.local.Open, game.View
		v := s.Editor.SceneView
		v.EndDrag()
		// The editor opens with the map at the same place on the screen as in the game.
		canvas := belowToolbar(area)
		corner := game.Area.Min.Sub(canvas.Min)
		v.View = game.View.Panned(float64(corner.X), float64(corner.Y))
		v.View.Size = canvas.Size()
	}
	return s.showing
}

func (s *session) createEditor() error {
	ed, err := editor.New(s.component.Scene().Dir)
	if err == nil {
		s.draft, err = s.component.NewDraft(ed.Scene)
	}
	if err != nil {
		return err
	}
	ed.Log.Echo = func(line play.LogLine) {
		s.local.Notice = mapedit.Notice{Text: line.Text, Failed: line.Level != play.Info}
	}
	ed.SceneView.SetSmartBrush(s.component.SmartBrush)
	s.Context = &ui.Context{Editor: ed, Pictures: s.overlay.Pictures, Wake: func() {}}
	tiles := palette.New()
	s.view = sceneview.SceneView{PointerPath: s.overlay.PointerPath, Palette: func(c *ui.Context, m *tilemap.Tilemap, height float32) float32 {
		if s.collisions.active {
			return s.collisions.draw(s, height)
		}
		return tiles.Draw(c, m, height)
	}}
	s.sheet.Changed = func() {}
	return nil
}

// draw runs one frame of the open editor. gameKey means that a key that belongs to the game was pressed in this frame.
func (s *session) draw(area image.Rectangle, game render.Frame, gameKey bool) render.Frame {
	v := s.Editor.SceneView
	if !v.Painter.Dragging() {
		s.Report(s.draft.Refresh())
	}
	if s.Editor.Tilemap() == nil {
		s.selectFirstLayer()
	}
	s.chooseActions()
	s.Actions.Dispatch(gameKey, s.Report)
	s.pan(game.View)
	s.toolbar(area)
	var aim func() *paint.Preview
	showing := v.ShowCollisions
	if s.collisions.active {
		aim, v.ShowCollisions = s.hoverTile, true
	}
	s.view.DrawDraft(s.Context, belowToolbar(area), s.component.TileMap(), aim)
	v.ShowCollisions = showing
	if err := s.draft.Send(); s.Report(err) && !errors.Is(err, mapedit.ErrNoRoom) {
		v.EndDrag()
	}
	s.sheet.Draw(s.Context)
	frame := s.view.Frame()
	frame.Options.Background = game.Options.Background
	if !v.Painter.AcrossLayers() && aim == nil {
		frame.Options.Painting = s.draft.Original(s.Editor.Tilemap())
	}
	return frame
}

func (s *session) selectFirstLayer() {
	layers, offered := s.draft.Map().Layers(), s.component.Layers()
	first := slices.IndexFunc(layers, func(m *tilemap.Tilemap) bool { return slices.Contains(offered, m.Entity().Name()) })
	s.Editor.Select(layers[max(first, 0)].Entity())
}

// pan moves the view with the arrow keys, unless they are moving selected cells. If the game keeps its controls, the
// view follows the game's camera instead.
func (s *session) pan(camera view.View) {
	v, io := s.Editor.SceneView, imgui.CurrentIO()
	if !s.component.PausesControls && camera.Scale == s.camera.Scale && camera.Size == s.camera.Size {
		v.View = v.View.Panned((s.camera.Left-camera.Left)*v.View.Scale, (camera.Top-s.camera.Top)*v.View.Scale)
	}
	s.camera = camera
	if !s.component.PausesControls || io.WantTextInput() || ui.PopupOpen() || v.SelectedCells() != nil {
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
