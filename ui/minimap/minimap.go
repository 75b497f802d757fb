// Package minimap has the Minimap, which shows the whole scene in a corner of the Scene view while only a part of it is
// in view.
package minimap

import (
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx/cpu"
	"tilewright/gfx/render"
	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/art"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// Minimap keeps a small picture of the scene.
type Minimap struct {
	Hidden bool

	// The minimap has a renderer of its own, so that it does not push the Scene view's pages out of their cache.
	device   *cpu.Device
	renderer *render.Renderer

	// shown is the state of the scene that extent, view and picture were made from. picture is nil while the minimap is
	// not needed.
	shown    sceneState
	extent   fixed.Box
	mapsOnly bool
	view     view.View
	picture  *art.Picture
	// due is the earliest time for the next redraw. timer wakes the editor then, if the scene has changed.
	due   time.Time
	timer *time.Timer
	// took is how long the last redraw took. waiting says that a redraw has been put off until due.
	took    time.Duration
	waiting bool
}

// sceneState is everything that the picture depends on.
type sceneState struct {
	scene   *scene.Scene
	version uint64
	clock   int
	maxSize image.Point
}

// Draw draws the minimap at the bottom right of an area of the window, and moves the Scene view when it is clicked.
func (m *Minimap) Draw(c *ui.Context, area image.Rectangle) {
	v, maxSize := c.Editor.SceneView, image.Pt(int(ui.Px(176)), int(ui.Px(116)))
	if m.Hidden || area.Dx() < 3*maxSize.X || area.Dy() < 2*maxSize.Y {
		return
	}
	m.update(sceneState{c.Editor.Scene, c.Editor.Scene.Version(), c.Editor.Scene.Clock, maxSize}, v.View.Box(), c.Wake)
	if m.picture == nil {
		return
	}
	size := ui.At(m.view.Size)
	low := ui.At(area.Max).Sub(size).Sub(ui.PxV(10, 10))
	imgui.SetCursorScreenPos(low)
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("Minimap", size, 0, imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse) {
		return
	}
	imgui.InvisibleButton("minimap", size)
	ui.Observe("minimap")
	ui.Tooltip("The whole scene. Click or drag to go there.", c.Actions.Named("Minimap").Shortcut()+" hides it")
	if imgui.IsItemActive() && imgui.IsMousePosValid() {
		at := imgui.MousePos().Sub(low)
		to := m.view.ToWorld(float64(min(max(at.X, 0), size.X)), float64(min(max(at.Y, 0), size.Y)))
		v.View = view.Centered(to, v.View.Scale, v.View.Size)
	}
	c.Pictures.Draw(m.picture, low, low.Add(size), ui.White)
	m.drawBorders(low, size, v.View.Box())
}

// drawBorders outlines the picture, and the part of it that is in view.
func (m *Minimap) drawBorders(low, size imgui.Vec2, inView fixed.Box) {
	within := func(p fixed.Vec) imgui.Vec2 {
		x, y := m.view.ToScreen(p).Elem()
		return low.Add(ui.V(min(max(float32(int(x)), 2), size.X-2), min(max(float32(int(y)), 2), size.Y-2)))
	}
	list, corners := imgui.WindowDrawList(), inView.Corners()
	from, to := within(corners[0]).Sub(ui.V(2, 2)), within(corners[2]).Add(ui.V(2, 2))
	list.AddRectV(low, low.Add(size), ui.Hovered.U32(), 0, 0, ui.Px(1))
	list.AddRectV(from, to, ui.Black.Alpha(.6).U32(), 0, 0, ui.Px(3))
	list.AddRectV(from, to, ui.White.U32(), 0, 0, ui.Px(1))
}

// update redraws the picture if the scene has changed, using at most a tenth of the editor's time. It drops the picture
// while the whole scene is in view.
func (m *Minimap) update(now sceneState, inView fixed.Box, wake func()) {
	const share = 10
	const noticeable, pause = 3 * time.Millisecond, 150 * time.Millisecond
	began := time.Now()
	if now != m.shown && m.took > noticeable && !m.waiting { // A slow redraw waits, so as not to delay the frame that shows the edit.
		m.due, m.waiting = began.Add(max(m.due.Sub(began), pause)), true
	}
	if now != m.shown && (now.scene != m.shown.scene || !began.Before(m.due)) {
		m.extent, m.mapsOnly = extentOf(now.scene)
		m.shown, m.picture, m.waiting = now, nil, false
	}
	if m.extent.Size().X <= 0 || inView.Union(m.extent) == inView {
		m.picture = nil
	} else if m.picture == nil {
		m.paint()
		m.took = time.Since(began)
	}
	if !began.Before(m.due) {
		m.due = began.Add(share * time.Since(began))
	}
	if m.timer != nil {
		m.timer.Stop()
	}
	if now != m.shown {
		m.timer = time.AfterFunc(time.Until(m.due), wake)
	}
}

// extentOf returns the box to show. In a scene with very many entities, that is only the maps: the rest would be slow
// to draw and too small to see.
func extentOf(s *scene.Scene) (box fixed.Box, mapsOnly bool) {
	const manyEntities = 5000
	maps := scene.All[*tilemap.Tilemap](s)
	if s.Count() < manyEntities || len(maps) == 0 {
		box, _ = stage.Extent(s.Roots()...)
		return box, false
	}
	box = maps[0].Bounds()
	for _, m := range maps {
		box = box.Union(m.Bounds())
	}
	return box, true
}

func (m *Minimap) paint() {
	if m.renderer == nil {
		m.device = cpu.New()
		m.renderer = render.New(m.device)
	}
	scale := view.Fit(m.extent, m.shown.maxSize)
	width, height := m.extent.Size().Floats()
	least := float64(ui.Px(24))
	size := image.Pt(min(int(max(width*scale, least)), m.shown.maxSize.X), min(int(max(height*scale, least)), m.shown.maxSize.Y))
	m.view = view.Centered(m.extent.Center(), scale, size)
	options := render.Options{Background: stage.Background(m.shown.scene, ui.Sunken.Field()), ThinFog: true, FullLight: true, NoParallax: true, Screens: render.NoScreens, LowPriority: true, MapsOnly: m.mapsOnly}
	m.device.Draw(m.renderer.Build(m.shown.scene, m.view, options))
	if m.renderer.Unfinished() {
		m.shown.version-- // A stale version makes the next frame draw the picture again.
	}
	m.picture = art.NewPicture(size)
	m.picture.Paste(m.device.Frame, image.Point{})
}
