// Package minimap shows the whole scene in a corner of the Scene view, while only a part is in sight.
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

	// It has a renderer of its own, so that the Scene view's pages stay cached.
	device   *cpu.Device
	renderer *render.Renderer

	// extent is the scene's as it was at a moment, and picture what view showed then, or nil.
	moment   moment
	extent   fixed.Box
	mapsOnly bool
	view     view.View
	picture  *art.Picture
	// due is when it may next look at the scene. alarm asks for a frame then, if it has cause to.
	due   time.Time
	alarm *time.Timer
	// took is the time of the last picture, and waiting says that a change has been seen since.
	took    time.Duration
	waiting bool
}

type moment struct {
	scene   *scene.Scene
	version uint64
	clock   int
	room    image.Point
}

// Draw draws it at the bottom right of an area of the window.
func (m *Minimap) Draw(c *ui.Context, area image.Rectangle) {
	v, room := c.Editor.SceneView, image.Pt(int(ui.Px(176)), int(ui.Px(116)))
	if m.Hidden || area.Dx() < 3*room.X || area.Dy() < 2*room.Y {
		return
	}
	m.follow(moment{c.Editor.Scene, c.Editor.Scene.Version(), c.Editor.Scene.Clock, room}, v.View.Box(), c.Wake)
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
	m.frames(low, size, v.View.Box())
}

// frames outlines the picture, and the part of it that is in sight.
func (m *Minimap) frames(low, size imgui.Vec2, sight fixed.Box) {
	within := func(p fixed.Vec) imgui.Vec2 {
		x, y := m.view.ToScreen(p).Elem()
		return low.Add(ui.V(min(max(float32(int(x)), 2), size.X-2), min(max(float32(int(y)), 2), size.Y-2)))
	}
	list, corners := imgui.WindowDrawList(), sight.Corners()
	from, to := within(corners[0]).Sub(ui.V(2, 2)), within(corners[2]).Add(ui.V(2, 2))
	list.AddRectV(low, low.Add(size), ui.Hovered.U32(), 0, 0, ui.Px(1))
	list.AddRectV(from, to, ui.Black.Alpha(.6).U32(), 0, 0, ui.Px(3))
	list.AddRectV(from, to, ui.White.U32(), 0, 0, ui.Px(1))
}

// follow brings the picture up to date, with no more than a tenth of the time, and drops it while all is in sight.
func (m *Minimap) follow(now moment, sight fixed.Box, wake func()) {
	const share = 10
	const noticeable, pause = 3 * time.Millisecond, 150 * time.Millisecond
	began := time.Now()
	if now != m.moment && m.took > noticeable && !m.waiting { // The frame of an edit has enough to do.
		m.due, m.waiting = began.Add(max(m.due.Sub(began), pause)), true
	}
	if now != m.moment && (now.scene != m.moment.scene || !began.Before(m.due)) {
		m.extent, m.mapsOnly = extentOf(now.scene)
		m.moment, m.picture, m.waiting = now, nil, false
	}
	if m.extent.Size().X <= 0 || sight.Union(m.extent) == sight {
		m.picture = nil
	} else if m.picture == nil {
		m.paint()
		m.took = time.Since(began)
	}
	if !began.Before(m.due) {
		m.due = began.Add(share * time.Since(began))
	}
	if m.alarm != nil {
		m.alarm.Stop()
	}
	if now != m.moment {
		m.alarm = time.AfterFunc(time.Until(m.due), wake)
	}
}

// extentOf is the box to show. Of a crowded scene, that is only its maps: the rest would be slow, and too small to see.
func extentOf(s *scene.Scene) (box fixed.Box, mapsOnly bool) {
	const crowd = 5000
	maps := scene.All[*tilemap.Tilemap](s)
	if s.Count() < crowd || len(maps) == 0 {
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
	scale := view.Fit(m.extent, m.moment.room)
	width, height := m.extent.Size().Floats()
	least := float64(ui.Px(24))
	size := image.Pt(min(int(max(width*scale, least)), m.moment.room.X), min(int(max(height*scale, least)), m.moment.room.Y))
	m.view = view.Centered(m.extent.Center(), scale, size)
	options := render.Options{Background: stage.Background(m.moment.scene, ui.Sunken.Field()), ThinFog: true, FullLight: true, NoParallax: true, LowPriority: true, MapsOnly: m.mapsOnly}
	m.device.Draw(m.renderer.Build(m.moment.scene, m.view, options))
	if m.renderer.Unfinished() {
		m.moment.version-- // So that it is drawn again.
	}
	m.picture = art.NewPicture(size)
	m.picture.Paste(m.device.Frame, image.Point{})
}
