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
	"tilewright/world/tilemap/display"
)

// floorTint is a component that tints a floor, and the item that its colors are drawn directly over.
type floorTint struct {
	tinter stage.FloorTinter
	over   *stage.Item
}

// placeFloorTints finds the floor of each tinted map: its last Ground layer that is drawn before anything that stands
// on the map.
func (r *Renderer) placeFloorTints(s *scene.Scene, items []*stage.Item) {
	r.scratch.floorTints = r.scratch.floorTints[:0]
	for _, tinter := range scene.All[stage.FloorTinter](s) {
		m := tinter.TintedMap()
		if m == nil {
			continue
		}
		ground := func(item *stage.Item) bool {
			return item.Map != nil && item.Map.Map() == m && item.Map.LayerType == tilemap.Ground
		}
		last := slices.IndexFunc(items, ground)
		for i := last + 1; last >= 0 && i < len(items); i++ {
			floorIsSortedByRow := items[last].Row.Count > 0
			if !floorIsSortedByRow && (items[i].Map == nil || items[i].Row.Count > 0) {
				break
			}
			if ground(items[i]) {
				last = i
			}
		}
		if last >= 0 {
			r.scratch.floorTints = append(r.scratch.floorTints, floorTint{tinter, items[last]})
		}
	}
}

// drawFloorTints draws the tints that go over an item. They are cached in pages, like any layer.
func (r *Renderer) drawFloorTints(over *stage.Item) {
	for _, tint := range r.scratch.floorTints {
		if tint.over != over {
			continue
		}
		r.flush()
		m := tint.tinter.TintedMap()
		at, geometry := m.Entity().DrawnPosition(), m.Geometry()
		tints := tint.tinter.Tints(grid.Covering(geometry, r.view.Box().Moved(at.Neg())).Inset(-1))
		tints.Surface = m.Surface()
		if !tints.Cells.Bounds().Empty() {
			r.drawGroup(&layerGroup{placement: placement{tints.Appearance, at, geometry.CellSize()}, name: tint.tinter.TintName(), layers: []layer{{Layer: tints, tint: raster.White}}})
		}
	}
}

// drawLit draws a frame's items and the scene's lighting. Unlit items and Fog Of War go on top of the lighting.
func (r *Renderer) drawLit(s *scene.Scene, items []*stage.Item) {
	ambient, lit := stage.Ambient(s)
	if !lit || r.options.FullLight {
		r.draw(items)
		return
	}
	// What is inside the camera is a heads-up display and is not lit, unless the camera is on something visible, such as the hero.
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

// drawPreview draws a tool's tiles see-through, and shades the cells that would change.
func (r *Renderer) drawPreview(p stage.Preview) {
	geometry := p.Map.Geometry()
	at := r.positionOf(p.Map).Add(geometry.Center(p.Corner)).Sub(geometry.Center(image.Point{}))
	if p.Tiles != nil {
		seeThrough := field.Color{R: 255, G: 255, B: 255, A: 160}
		r.queue(p.Map, at, layer{Layer: r.displayOf(p.Map).Ghost(p.Tiles, p.Corner), tint: raster.Multiply(art.Premultiply(p.Map.Tint), art.Premultiply(seeThrough))})
	}
	shade := field.Color{R: 110, G: 170, B: 255, A: 70}
	if p.Erase {
		shade = field.Color{R: 240, G: 80, B: 80, A: 110}
	}
	if p.Shade != nil {
		r.queue(p.Map, at, layer{Layer: display.Layer{Appearance: p.Map.Appearance(), Surface: p.Map.Surface()}.Ghost(p.Shade, p.Corner), tint: art.Premultiply(shade)})
	}
	r.flush()
}
