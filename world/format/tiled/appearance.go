package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"tilewright/world/art/blend"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// In Tiled, a group's opacity, tint and lock apply to all the layers inside it. In a scene, each layer has its own and
// inherits nothing. So reading multiplies them out, and writing divides them again.

// tintOf returns the Tint of an entity's Image Layer or Object Layer, whichever the tag names.
func tintOf(e *scene.Entity, tag string) field.Color {
	if l := scene.Get[*mapobject.ImageLayer](e); l != nil && tag == imageLayer {
		return l.Tint
	}
	if l := scene.Get[*mapobject.ObjectLayer](e); l != nil && tag == objectLayer {
		return l.Tint
	}
	return field.White
}

// strongestTint returns the highest value of each color channel among the tints of the layers in an entity, and
// whether all its layers are locked.
func (w *writer) strongestTint(group *scene.Entity) (most field.Color, locked bool) {
	take := func(tint field.Color) {
		most = field.Color{R: max(most.R, tint.R), G: max(most.G, tint.G), B: max(most.B, tint.B), A: max(most.A, tint.A)}
	}
	locked = true
	for _, e := range w.layerEntities(group) {
		if m := w.layerOn(e); m != nil {
			take(m.Tint)
			locked = locked && m.Locked
		}
		if holdsImage(e) || holdsObjects(e) {
			locked = locked && mapobject.OnLockedLayer(e)
		}
		if holdsImage(e) {
			take(tintOf(e, imageLayer))
		}
		if holdsObjects(e) {
			take(tintOf(e, objectLayer))
		}
	}
	return most, locked
}

// weakenGroup removes from a group each setting that would make one of its layers fainter or darker than the layer is
// in the scene, or lock an unlocked one. The other layers are later given that setting themselves.
func (w *writer) weakenGroup(group *node, e *scene.Entity, outer groupEffect) {
	if noEffect.with(group) == noEffect {
		return
	}
	wanted, locked := w.strongestTint(e)
	if passed := outer.with(group).color(); wanted.R > passed.R || wanted.G > passed.G || wanted.B > passed.B {
		group.unset("tintcolor")
	}
	if wanted.A > outer.with(group).color().A {
		makeTintOpaque(group)
		group.unset("opacity")
	}
	if !locked {
		group.setFlag("locked", false)
	}
}

// writeLock locks a layer, unless a group round it does so already, or unlocks it.
func (outer groupEffect) writeLock(layer *node, locked bool) {
	if !locked {
		layer.setFlag("locked", false)
	} else if !outer.locked {
		layer.set("locked", "1")
	}
}

// makeTintOpaque takes the alpha out of a layer's tint.
func makeTintOpaque(layer *node) {
	if tint := layer.get("tintcolor"); len(tint) == len("#aarrggbb") && tint[0] == '#' {
		layer.set("tintcolor", "#"+tint[3:])
	}
}

// blendWords are Tiled's names for the blend modes, in the order of blend.Mode.
var blendWords = []string{"normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"}

// blendOf returns a layer's blend mode, or Normal if the mode is unknown. As in Tiled, a group's mode is not
// inherited.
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

// Finish implements scene.Finisher. Scenes that were saved before layers had Blend and Locked fields hold those settings
// only in the preserved element. They are copied to the fields here, because saving as a Tiled map would otherwise drop them.
func (d *TiledData) Finish(func(string) bool) error { return cmp.Or(d.copyBlend(), d.copyLock()) }

// copyLock locks an object or image layer whose preserved element is locked, or is inside a locked group.
func (d *TiledData) copyLock() error {
	layer := d.Layer.node
	c := cmp.Or(d.Entity().Component(mapobject.ObjectLayerType), d.Entity().Component(mapobject.ImageLayerType))
	if c == nil || layer == nil || layer.has(lockAttr) {
		return nil
	}
	locked := layer.flag("locked", false)
	for e := d.Entity().Parent(); e != nil && !locked; e = e.Parent() {
		outer := scene.Get[*TiledData](e)
		locked = outer != nil && outer.Layer.node != nil && outer.Layer.node.tag == "group" && outer.Layer.node.flag("locked", false)
	}
	if !locked {
		return nil
	}
	marked := layer.clone()
	marked.set(lockAttr, "1")
	scene.Modify(d, func() { d.Layer.node = marked })
	return scene.Set(c, "Locked", field.BoolOf(true))
}

// markLocks notes, in a map that has any lock, that its object and image layers get theirs in a Locked field.
func markLocks(root *node) {
	layers := slices.Collect(root.allLayers)
	if !slices.ContainsFunc(layers, func(layer *node) bool { return layer.flag("locked", false) }) {
		return
	}
	for _, layer := range layers {
		if layer.tag == objectLayer || layer.tag == imageLayer {
			layer.set(lockAttr, "1")
		}
	}
}

func (d *TiledData) copyBlend() error {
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

// groupEffect is what a layer inherits from the groups that it is in.
type groupEffect struct {
	// multiplier scales the layer's red, green, blue and alpha, each by 0 to 1.
	multiplier [4]float64
	locked     bool
}

var noEffect = groupEffect{multiplier: [4]float64{1, 1, 1, 1}}

// parseColor reads #RGB, #RRGGBB, #AARRGGBB or the name of a web color. Like Tiled, it refuses digits with no #.
func parseColor(text string) (field.Color, error) {
	if named, known := colornames.Map[strings.ToLower(text)]; known {
		return field.Color(named), nil
	}
	digits, marked := strings.CutPrefix(text, "#")
	if !marked {
		return field.Color{}, errNoColor
	}
	if len(digits) == 8 {
		digits = digits[2:] + digits[:2]
	}
	return field.ParseColor(digits)
}

var errNoColor = errors.New("not a color")

// colorKey returns the color that an image element makes transparent, or the zero color. This is the only color that
// Tiled writes with no #.
func colorKey(picture *node) field.Color {
	key, err := parseColor("#" + strings.TrimPrefix(picture.get("trans"), "#"))
	if err == nil {
		key.A = 255
	}
	return key
}

// with combines the effect with one more layer's tint, opacity and lock.
func (s groupEffect) with(layer *node) groupEffect {
	if tint, err := parseColor(layer.get("tintcolor")); err == nil {
		for i, part := range [...]uint8{tint.R, tint.G, tint.B, tint.A} {
			s.multiplier[i] *= float64(part) / 255
		}
	}
	s.locked = s.locked || layer.flag("locked", false)
	s.multiplier[3] *= min(max(layer.number("opacity", 1), 0), 1)
	return s
}

func (s groupEffect) color() field.Color {
	part := func(i int) uint8 { return uint8(math.Round(min(s.multiplier[i], 1) * 255)) }
	return field.Color{R: part(0), G: part(1), B: part(2), A: part(3)}
}

// writeTint sets a layer's tint and opacity so that, combined with this effect, they come as near as possible to a
// color.
func (s groupEffect) writeTint(layer *node, wanted field.Color) {
	now, own := s.with(layer).color(), noEffect
	for i, part := range [...]uint8{wanted.R, wanted.G, wanted.B, wanted.A} {
		own.multiplier[i] = min(float64(part)/255/max(s.multiplier[i], 1e-9), 1)
	}
	now.A = wanted.A
	if now != wanted {
		c := own.color()
		layer.set("tintcolor", fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
		if c.R&c.G&c.B == 255 {
			layer.unset("tintcolor")
		}
	}
	if s.with(layer).color().A != wanted.A {
		makeTintOpaque(layer)
		layer.setNumber("opacity", own.multiplier[3], 1)
	}
}
