package render

import (
	"image"
	"slices"

	"tilewright/gfx/raster"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// shownRooms is rooms to tint, and the item that the tints go straight over.
type shownRooms struct {
	rooms stage.FloorTinter
	over  *stage.Item
}

// placeRooms puts each map's tints over its floor: the last Ground layer drawn before anything that stands on the map.
func (r *Renderer) placeRooms(s *scene.Scene, items []*stage.Item) {
	r.scratch.rooms = r.scratch.rooms[:0]
	for _, w := range scene.All[stage.FloorTinter](s) {
		m := w.TintedMap()
		if m == nil {
			continue
		}
		ground := func(item *stage.Item) bool {
			return item.Map != nil && item.Map.Map() == m && item.Map.LayerType == tilemap.Ground
		}
		last := slices.IndexFunc(items, ground)
		for i := last + 1; last >= 0 && i < len(items); i++ {
			if sorted := items[last].Row.Count > 0; !sorted && (items[i].Map == nil || items[i].Row.Count > 0) {
				break
			}
			if ground(items[i]) {
				last = i
			}
		}
		if last >= 0 {
			r.scratch.rooms = append(r.scratch.rooms, shownRooms{w, items[last]})
		}
	}
}

// drawRooms draws the tints that go over an item, from pages like any layer's.
func (r *Renderer) drawRooms(over *stage.Item) {
	for _, shown := range r.scratch.rooms {
		if shown.over != over {
			continue
		}
		r.flush()
		m := shown.rooms.TintedMap()
		at, geometry := m.Entity().Position(), m.Geometry()
		tints := shown.rooms.Tints(grid.Covering(geometry, r.view.Box().Moved(at.Neg())).Inset(-1))
		if !tints.Cells.Bounds().Empty() {
			r.drawStack(&stack{placement: placement{tints.Appearance, at, geometry.CellSize()}, name: "Rooms", layers: []layer{{Display: tints, tint: raster.White}}})
		}
	}
}

// drawLit draws a frame's items, with the scene's light laid over all but those that need none.
func (r *Renderer) drawLit(s *scene.Scene, items []*stage.Item) {
	ambient, lit := stage.Ambient(s)
	if !lit || r.options.FullLight {
		r.draw(items)
		return
	}
	// What is inside a camera stays on screen, unless the camera rides on something that is seen.
	var screen *scene.Entity
	if camera := stage.MainCamera(s); camera != nil && scene.Get[stage.Drawer](camera.Entity()) == nil {
		screen = camera.Entity()
	}
	under, over := items[:0], r.scratch.unlit[:0]
	for _, item := range items {
		if item.Map == nil && (item.Unlit || screen != nil && item.Entity.Within(screen)) || item.Map != nil && item.Map.LayerType == tilemap.FogOfWar {
			over = append(over, item)
		} else {
			under = append(under, item)
		}
	}
	r.draw(under)
	r.lights.Draw(&r.List, r.store, s, r.view, ambient)
	r.draw(over)
	r.scratch.unlit = over
}

func (r *Renderer) drawPreview(p stage.Preview) {
	geometry := p.Map.Geometry()
	at := r.placeOf(p.Map).Add(geometry.Center(p.Corner)).Sub(geometry.Center(image.Point{}))
	if ghost := (field.Color{R: 255, G: 255, B: 255, A: 160}); p.Tiles != nil {
		r.queue(p.Map, at, layer{Display: r.displayOf(p.Map).Ghost(p.Tiles, p.Corner), tint: raster.Multiply(art.Premultiply(p.Map.Tint), art.Premultiply(ghost))})
	}
	shade := field.Color{R: 110, G: 170, B: 255, A: 70}
	if p.Erase {
		shade = field.Color{R: 240, G: 80, B: 80, A: 110}
	}
	if p.Shade != nil {
		r.queue(p.Map, at, layer{Display: tilemap.Display{Appearance: p.Map.Appearance(), Cells: p.Shade}, tint: art.Premultiply(shade)})
	}
	r.flush()
}
