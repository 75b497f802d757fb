package tiled

import (
	"slices"

	"tilewright/world/art/blend"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// blendWords are Tiled's names for the blend modes, in their order.
var blendWords = []string{"normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"}

// blendOf is a layer's mode, or Normal for one that is unknown. As in Tiled, a group's is not passed down.
func blendOf(layer *node) blend.Mode {
	return blend.Mode(max(slices.Index(blendWords, layer.get("mode")), 0))
}

// blendField is a layer's mode as the value of a Blend field.
func blendField(layer *node) field.Value { return field.TextOf(blend.Normal.Options()[blendOf(layer)]) }

func writeBlend(layer *node, mode blend.Mode) {
	switch mode {
	case blendOf(layer):
	case blend.Normal:
		layer.unset("mode")
	default:
		layer.set("mode", blendWords[mode])
	}
}

// Finish implements scene.Finisher. Scenes from before layers had a Blend field hold the mode only in
// the kept element. It moves to the field, or saving as a Tiled map would drop it.
func (d *TiledData) Finish(func(string) bool) error {
	layer := d.Layer.node
	if blendOf(layer) == blend.Normal || layer.has(blendAttr) {
		return nil
	}
	marked := layer.clone()
	marked.set(blendAttr, "1")
	scene.Modify(d, func() { d.Layer.node = marked })
	for _, t := range []*scene.Type{tilemap.Type, mapobject.ObjectLayerType, mapobject.ImageLayerType} {
		if c := d.Entity().Component(t); c != nil {
			return scene.Set(c, "Blend", blendField(layer))
		}
	}
	return nil
}
