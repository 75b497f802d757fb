// Package sceneview has the SceneView panel in the middle of the editor. It passes the pointer to the tools, pans and
// zooms, and draws grids, handles and other overlays on top of the scene.
package sceneview

import (
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx/render"
	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/ui/minimap"
	"tilewright/ui/worldview"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// SceneView is the panel. It draws only what goes over the scene. The caller draws the scene itself, as Frame describes
// it, straight into the window under the whole interface.
type SceneView struct {
	// ShowGame shows the view of the game's camera, and gives the pointer to the game.
	ShowGame bool
	// Pointer is the mouse's position in the world, corrected for the parallax of the selected entity. It is valid
	// while Hovered is set.
	Pointer fixed.Vec
	Hovered bool

	// Palette draws the palette at ImGui's cursor, no taller than height, and returns its width.
	Palette func(c *ui.Context, m *tilemap.Tilemap, height float32) float32
	// PaletteElsewhere says that a panel shows the palette, so that the view does not.
	PaletteElsewhere bool
	// BrushBar draws the brush's settings in the header at ImGui's cursor, if they fit in width.
	BrushBar func(c *ui.Context, m *tilemap.Tilemap, width float32)
	// SideWindows names the windows that stay open over the right of the view while the map is painted.
	SideWindows []string
	// Unfaded turns off the fading of the layers that are not being painted.
	Unfaded bool
	// PointerPath returns the positions that the pointer has passed through since the last frame.
	PointerPath func() []imgui.Vec2

	// ScrollPans suits a trackpad: scrolling pans, and zooms only with Ctrl.
	ScrollPans bool
	Minimap    minimap.Minimap
	World      worldview.View
	// Chunks says whether to outline the chunks that maps are stored in.
	Chunks *bool

	// GameOverlay draws the interface that players get over the game, and returns the frame to draw under it. It
	// returns true if that interface replaces the game's view.
	GameOverlay func(area image.Rectangle, game render.Frame) (render.Frame, bool)
	// playedMap is the running game's own map, while the view shows a draft of it.
	playedMap *tilemap.Tilemap

	frame render.Frame
	// preview is what the paint tool would do at the pointer, or nil.
	preview *paint.Preview
	// sketch is what a tool for entities would do.
	sketch paint.Sketch
	// parallax is the parallax offset of the entity that is being pointed at or outlined.
	parallax     fixed.Vec
	shownTab     viewTab
	gesture      gesture
	knob         int
	outlines     [2]areaOutline
	conflicts    conflictCard
	wheel        float32
	paletteWidth float32
}

// Frame returns what the last Draw wants drawn under the interface.
func (s *SceneView) Frame() render.Frame {
	frame := s.frame
	if s.preview != nil && s.preview.Map.Entity().Alive() { // Another panel may have deleted the map since.
		frame.Options.Previews = s.preview.Layers()
	}
	frame.Options.Previews = append(frame.Options.Previews, s.conflicts.theirs...)
	return frame
}

// Begin opens a window that the scene shows through. End it with imgui.End.
func Begin(low, size imgui.Vec2) { ui.BeginTransparent("Scene", low, size, 0) }

// Draw draws the panel in a box of the window whose top left is low.
func (s *SceneView) Draw(c *ui.Context, low, size imgui.Vec2) {
	Begin(low, size)
	defer imgui.End()
	s.preview = nil
	s.drawHeader(c)
	top := low.Y + imgui.FrameHeight()
	area := image.Rect(int(low.X), int(top), int(low.X+size.X), int(max(low.Y+size.Y, top+1)))
	if s.ShowGame {
		frame, covered := s.GameOverlay(area, render.FrameOf(stage.PanelViewport(c.Editor.Scene, area.Size()), area.Min))
		s.frame = frame
		worldview.Stream(c, frame.View)
		if covered {
			s.Hovered = false
			return
		}
	}
	s.beginCanvas(area)
	defer imgui.PopClipRect()
	s.parallax = fixed.Vec{}
	if s.ShowGame {
		s.Pointer = s.toWorld(imgui.MousePos())
		return
	}
	s.drawEditor(c, area)
}

// beginCanvas adds the invisible item that takes the pointer, and clips drawing to it until imgui.PopClipRect.
func (s *SceneView) beginCanvas(area image.Rectangle) {
	imgui.SetCursorScreenPos(ui.At(area.Min))
	imgui.InvisibleButtonV("canvas", ui.V(float32(max(area.Dx(), 1)), float32(max(area.Dy(), 1))),
		imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	s.Hovered = imgui.IsItemHovered() || imgui.IsItemActive()
	imgui.PushClipRect(imgui.ItemRectMin(), imgui.ItemRectMax(), true)
}

// drawEditor handles the pointer and draws the overlays of the Scene tab.
func (s *SceneView) drawEditor(c *ui.Context, area image.Rectangle) {
	ed, v := c.Editor, c.Editor.SceneView
	v.Covered = s.coveredByPalette()
	v.Resize(area.Size())
	s.avoidSideWindows(c, area)
	s.frame = render.Frame{Area: area, View: v.View, Options: render.Options{Background: stage.Background(ed.Scene, background.Field()), ShowShapes: true, ThinFog: true, FullLight: v.FullLight}}
	s.frame.Options.Screens, s.frame.Options.Selected = render.ScreensInWorld, ed.Selected()
	s.navigate(v)
	s.frame.View = v.View
	s.useParallaxOf(ed.Selected())
	s.Pointer = s.toWorld(imgui.MousePos())
	worldview.Stream(c, v.View)
	if ed.World.Overview() {
		s.drawWorld(c)
		return
	}
	ed.Objects.Settings().DisplayScale = float64(ui.Px(100)) / 100
	if !worldview.PicksLevel(c, s.worldCanvas()) {
		s.preview = s.updateTool(c)
	}
	if dropped, ok := c.DropTarget(imgui.DragDropFlagsAcceptNoDrawDefaultRect, func(d ui.Dragged) bool { return Placeable(d.File) }); ok {
		s.Place(c, dropped.File)
	}

	if !v.Painter.AcrossLayers() && !s.Unfaded {
		s.frame.Options.Painting = v.Painting()
	}
	worldview.DimOthers(c, s.worldCanvas())
	s.drawOverlay(c)
	s.drawChunks(ed)
	s.drawConflicts(c, area)
	s.Minimap.Draw(c, image.Rect(area.Min.X, area.Min.Y, area.Max.X-v.CoveredRight, area.Max.Y))
	if m := ed.Tilemap(); !s.PaletteElsewhere && (m != nil || v.Conveyor() != nil || ed.Objects.InUse()) {
		imgui.SetCursorScreenPos(ui.At(area.Min).Add(ui.PxV(8, 8)))
		s.paletteWidth = s.Palette(c, m, float32(area.Dy())-ui.Px(16))
	}
}

func (s *SceneView) coveredByPalette() int {
	if s.PaletteElsewhere {
		return 0
	}
	return int(max(s.paletteWidth, ui.Px(240)) + ui.Px(8))
}

// useParallaxOf makes toWorld and ToScreen allow for an entity's parallax. With nil, they allow for none.
func (s *SceneView) useParallaxOf(e *scene.Entity) {
	s.parallax = new(stage.EditorContext(s.frame.View)).ParallaxOffset(e)
}

const background ui.Color = 0x1A1C22FF

// Placeable says whether a file can be dropped in the scene.
func Placeable(file field.Path) bool {
	return file.Is(field.ImageExtensions...) || file.Is(field.SoundExtensions...) || file.Is(scene.PrefabExtension)
}

// Place puts an image, a sound or a prefab in the scene at the pointer or, if the pointer is outside the view, at the view's
// center.
func (s *SceneView) Place(c *ui.Context, file field.Path) {
	at := s.frame.View.Box().Center()
	if pointer := s.toWorld(imgui.MousePos()).Add(s.parallax); imgui.IsMousePosValid() && s.frame.View.Box().Contains(pointer) {
		at = pointer
	}
	_, err := c.Editor.Create.From(file, stage.GroundSeenAt(c.Editor.Scene, at))
	c.Report(err)
}

// FadeAction names the action that switches Unfaded.
const FadeAction = "Fade Other Layers"

const fadeIcon ui.Icon = "o 8 8 5.8;f 8 2.2 8 13.8 5.1 13 3 10.9 2.2 8 3 5.1 5.1 3"

func (s *SceneView) drawHeader(c *ui.Context) {
	tabsEnd := s.drawTabs(c)
	if s.ShowGame {
		return
	}
	zoom := Percent(c.Editor.SceneView.Zoom())
	buttons := imgui.WindowWidth() - 3*(imgui.FrameHeight()+ui.Px(6)) - ui.Px(16)
	if m, left := c.Editor.Tilemap(), tabsEnd+ui.Px(16); c.Editor.World.Overview() {
		imgui.SetCursorPos(ui.V(left, 0))
		worldview.Bar(c)
	} else if m != nil && s.BrushBar != nil && !c.Editor.Objects.InUse() {
		imgui.SetCursorPos(ui.V(left, 0))
		s.BrushBar(c, m, buttons-ui.TextSize("1600%").X-left)
	}
	imgui.SetCursorPos(ui.V(buttons-ui.TextSize(zoom).X, 0))
	c.ActionButton(FadeAction, fadeIcon)
	imgui.SameLineV(0, ui.Px(2))
	c.ActionButton("Show Grid", ui.GridIcon)
	imgui.SameLineV(0, ui.Px(2))
	c.ActionButton("Frame Selection", ui.FrameIcon)
	imgui.SameLineV(0, ui.Px(2))
	actual := c.Actions.Named("Actual Size")
	imgui.PushStyleColorVec4(imgui.ColButton, imgui.Vec4{})
	if imgui.Button(zoom + "###zoom") {
		c.Report(actual.Run())
	}
	imgui.PopStyleColor()
	ui.Tooltip(actual.Help, actual.Shortcut())
}

// Percent formats a zoom.
func Percent(zoom float64) string {
	if zoom < .1 {
		return fmt.Sprintf("%.2g%%", 100*zoom)
	}
	return fmt.Sprintf("%.0f%%", 100*zoom)
}

func (s *SceneView) toWorld(p imgui.Vec2) fixed.Vec {
	if !imgui.IsMousePosValidV(&p) {
		return s.Pointer
	}
	// Taking the center of the pixel makes a click land in the cell that the pixel shows.
	return s.frame.View.ToWorld(float64(p.X)-float64(s.frame.Area.Min.X)+.5, float64(p.Y)-float64(s.frame.Area.Min.Y)+.5).Sub(s.parallax)
}

// ToScreen is where a point of the world is in the window.
func (s *SceneView) ToScreen(p fixed.Vec) imgui.Vec2 {
	const farOff = 1e6 // Further off, a float32 is so coarse that the visible part of a line would be misplaced.
	x, y := s.frame.View.ToScreen(p.Add(s.parallax)).Elem()
	return ui.V(float32(min(max(x, -farOff), farOff))+float32(s.frame.Area.Min.X), float32(min(max(y, -farOff), farOff))+float32(s.frame.Area.Min.Y))
}

// DrawDraft draws the view for the in-game map editor, in the current window. The Context's scene holds a draft of the
// map that is being played, and the tools paint on that draft. If aim is not nil, it handles the pointer instead of the
// tools, and returns the preview to show.
func (s *SceneView) DrawDraft(c *ui.Context, area image.Rectangle, playedMap *tilemap.Tilemap, aim func() *paint.Preview) {
	v := c.Editor.SceneView
	s.beginCanvas(area)
	defer imgui.PopClipRect()
	v.Covered = s.coveredByPalette()
	v.Resize(area.Size())
	s.playedMap, s.frame = playedMap, render.Frame{Area: area, View: v.View}
	s.preview = nil
	s.navigate(v)
	s.frame.View = v.View
	s.Pointer = s.toWorld(imgui.MousePos())
	switch {
	case aim == nil:
		s.preview = s.updateTool(c)
	case s.gesture == panning && imgui.IsItemActive():
	default:
		s.gesture = idle
		if s.Hovered && !spaceHeld() {
			s.preview = aim()
		}
	}
	s.drawOverlay(c)
	imgui.SetCursorScreenPos(ui.At(area.Min).Add(ui.PxV(8, 8)))
	s.paletteWidth = s.Palette(c, c.Editor.Tilemap(), float32(area.Dy())-ui.Px(16))
}
