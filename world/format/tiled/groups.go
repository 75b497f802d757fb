package tiled

import (
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// In Tiled a group's opacity, tint and lock reach all its layers. In a scene each layer has its own, whatever it is inside.

// tintOf is the Tint of an entity's objects or image.
func tintOf(e *scene.Entity, tag string) field.Color {
	if l := scene.Get[*mapobject.ImageLayer](e); l != nil && tag == imageLayer {
		return l.Tint
	}
	if l := scene.Get[*mapobject.ObjectLayer](e); l != nil && tag == objectLayer {
		return l.Tint
	}
	return field.White
}

// leastShade is the most of each color, and of opacity, that any layer in an entity has, and whether all its tile layers are locked.
func (w *writer) leastShade(e *scene.Entity) (most field.Color, locked bool) {
	take := func(tint field.Color) {
		most = field.Color{R: max(most.R, tint.R), G: max(most.G, tint.G), B: max(most.B, tint.B), A: max(most.A, tint.A)}
	}
	m := w.layerOn(e)
	locked = m == nil || m.Locked
	if m != nil {
		take(m.Tint)
	}
	if holdsImage(e) {
		take(tintOf(e, imageLayer))
	}
	if holdsObjects(e) {
		take(tintOf(e, objectLayer))
	}
	for _, child := range e.Children() {
		if w.isLayer(child) {
			tint, childLocked := w.leastShade(child)
			take(tint)
			locked = locked && childLocked
		}
	}
	return most, locked
}

// relax takes off a group whatever would make one of its layers fainter, darker or more locked than
// it is in the scene. The layers that are to stay so are then given that setting themselves.
func (w *writer) relax(group *node, e *scene.Entity, outer shade) {
	if unshaded.under(group) == unshaded {
		return
	}
	wanted, locked := w.leastShade(e)
	if passed := outer.under(group).color(); wanted.R > passed.R || wanted.G > passed.G || wanted.B > passed.B {
		group.unset("tintcolor")
	}
	if wanted.A > outer.under(group).color().A {
		makeTintOpaque(group)
		group.unset("opacity")
	}
	if !locked && group.flag("locked", false) {
		group.unset("locked")
	}
}

// makeTintOpaque takes the alpha out of a layer's tint.
func makeTintOpaque(layer *node) {
	if tint := layer.get("tintcolor"); len(tint) == len("#aarrggbb") && tint[0] == '#' {
		layer.set("tintcolor", "#"+tint[3:])
	}
}
