package render

import (
	"slices"

	"tilewright/gfx/raster"
	"tilewright/physics/grid"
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
		ground := func(item *stage.Item) bool {
			return item.Map != nil && item.Map.Map() == m && item.Map.LayerType == tilemap.Ground
		}
		if m == nil {
			continue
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
