package render

import (
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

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
