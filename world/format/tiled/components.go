package tiled

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/art/blend"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

var usualMark = mapobject.ObjectLayerType.Blank().(*mapobject.ObjectLayer).Color

func parallaxOf(layer *node) fixed.Vec { return layer.vec("parallaxx", "parallaxy", 1) }

func scrollsPlainly(layer *node) bool { return parallaxOf(layer) == fixed.V(1, 1) }

// propertyOwner returns the element whose custom properties become an entity's Properties component, or nil.
func described(holder, own *node) *node {
	if own != nil || holder.tag == "map" {
		return own
	}
	return holder
}

// impliedComponents describes the components, other than Tilemap, that the map or a layer implies. It leaves out the
// fields that finishEntities sets.
func (f *file) dressing(holder, own *node, outer shade) (components field.Value) {
	var fields field.Value
	add := func(name string, value field.Value, needed bool) {
		if needed {
			fields.Add(name, value)
		}
	}
	color := func(name string, c, usual field.Color) { add(name, field.TextOf(c.String()), c != usual) }
	finish := func(t *scene.Type, needed bool) {
		fields.Shape = field.ObjectShape
		if needed {
			components.Add(t.Name, fields)
		}
		fields = field.Value{}
	}
	if holder.tag == objectLayer || holder.tag == imageLayer {
		color("Tint", outer.under(holder).color(), field.White)
		add("Blend", blendField(holder), blendOf(holder) != blend.Normal)
		add("Order", field.NumberOf(-1), f.under)
	}
	switch holder.tag {
	case objectLayer:
		add("DrawOrder", field.TextOf("AsListed"), holder.get("draworder") == "index")
		color("Color", holder.colorOr("color", usualMark), usualMark)
		finish(mapobject.ObjectLayerType, true)
	case imageLayer:
		add("RepeatX", field.BoolOf(true), holder.flag("repeatx", false))
		add("RepeatY", field.BoolOf(true), holder.flag("repeaty", false))
		color("ColorKey", colorKey(holder.child("image")), field.Color{})
		finish(mapobject.ImageLayerType, true)
	case "map":
		color("Color", holder.colorOr("backgroundcolor", field.Color{}), field.Color{})
		needed := holder.has("backgroundcolor") || holder.vec("parallaxoriginx", "parallaxoriginy", 0) != fixed.Vec{}
		for layer := range holder.allLayers {
			needed = needed || !scrollsPlainly(layer)
		}
		finish(stage.BackdropType, needed)
		finish(mapobject.MapPropertiesType, len(propertyNodes(holder)) > 0)
	}
	add("Factor", field.VecOf(parallaxOf(holder)), true)
	finish(stage.ParallaxType, !scrollsPlainly(holder))
	finish(mapobject.PropertiesType, len(propertyNodes(described(holder, own))) > 0)
	return components
}

// writeComponents writes an entity's components to its elements. It is the reverse of impliedComponents and
// finishEntities.
func (w *writer) dress(holder, own *node, e *scene.Entity, outer shade) {
	if n := described(holder, own); n != nil && w.statable(propertiesOn(e)) {
		w.writeProperties(n, nil, propertiesOn(e))
	}
	if holder.tag == "map" {
		w.dressMap(holder, e)
		return
	}
	factor := fixed.V(1, 1)
	if p := scene.Get[*stage.Parallax](e); p != nil {
		factor = p.Factor
	}
	holder.change("parallaxx", parallaxOf(holder).X.String(), factor.X.String())
	holder.change("parallaxy", parallaxOf(holder).Y.String(), factor.Y.String())
	w.dressLayer(holder, e, outer)
}

// writeMapSettings writes the map's properties, background color and parallax origin.
func (w *writer) dressMap(m *node, e *scene.Entity) {
	var list mapobject.PropertyList
	if p := scene.Get[*mapobject.MapProperties](e); p != nil {
		list = p.Rows
	}
	if w.statable(list) {
		w.writeProperties(m, nil, list)
	}
	b := scene.Get[*stage.Backdrop](e)
	if b == nil {
		m.unset("backgroundcolor", "parallaxoriginx", "parallaxoriginy")
		return
	}
	m.change("backgroundcolor", colorText(m.colorOr("backgroundcolor", field.Color{})), colorText(b.Color))
	origin := w.toPixels(b.ParallaxOrigin).sub(w.screenOrigin())
	m.setPoint("parallaxoriginx", "parallaxoriginy", origin, func() bool { return w.parallaxOrigin(m) == b.ParallaxOrigin })
}

// dressLayer writes the settings of an object layer or an image layer.
func (w *writer) dressLayer(n *node, e *scene.Entity, outer shade) {
	if l := scene.Get[*mapobject.ObjectLayer](e); l != nil && n.tag == objectLayer {
		outer.tint(n, l.Tint)
		writeBlend(n, l.Blend)
		n.change("color", colorText(n.colorOr("color", usualMark)), colorText(l.Color))
		if listed := l.DrawOrder == mapobject.AsListed; listed != (n.get("draworder") == "index") {
			n.set("draworder", map[bool]string{false: "topdown", true: "index"}[listed])
		}
	}
	l := scene.Get[*mapobject.ImageLayer](e)
	if l == nil || n.tag != imageLayer {
		return
	}
	outer.tint(n, l.Tint)
	writeBlend(n, l.Blend)
	n.setFlag("repeatx", l.RepeatX)
	n.setFlag("repeaty", l.RepeatY)
	if was, held := imageIn(n.child("image"), w.dir); !samePath(w.dir, was, l.Image) && (held == nil || filepath.Base(string(was)) != filepath.Base(string(l.Image))) {
		pointAt(n.ensure("image"), l.Image, w.scene.Art.Entry(l.Image).Tileset, w.dir, w.scene.Art)
	}
	if key := l.ColorKey; key != colorKey(n.child("image")) {
		n.ensure("image").unset("trans")
		if key.A > 0 {
			key.A = 255
			n.child("image").set("trans", strings.TrimPrefix(colorText(key), "#"))
		}
	}
}

// isInElement says whether finishEntities reads a field back from the element, so that the metadata need not hold it.
func (w *writer) furnished(holder, own *node, c scene.Component, f *field.Field) bool {
	switch c := c.(type) {
	case *mapobject.MapObject:
		return holder.tag == objectTag && (f.Name != "Color" || c.Shape == mapobject.Text)
	case *mapobject.Properties:
		return described(holder, own) != nil && w.statable(c.Rows)
	case *mapobject.MapProperties:
		return holder.tag == "map" && w.statable(c.Rows)
	case *mapobject.ImageLayer:
		return holder.tag == imageLayer && f.Name == "Image"
	case *stage.Backdrop:
		return holder.tag == "map" && f.Name == "ParallaxOrigin"
	}
	return false
}

// nameTilesets notes the name that each tileset has in the scene, for the tile objects that refer to it.
func (r *reader) nameTilesets() {
	for _, set := range r.sets {
		r.names = append(r.names, namedSet{set.firstGID(), resolve(r.dir, set.ref.get(nameAttr))})
	}
}

// finishEntities sets the fields that can be worked out only once the entities and the grid exist. It writes the
// fields directly, since a scene that is being opened has no undo history.
func (r *reader) furnish() error {
	r.nameTilesets()
	for _, p := range slices.Backward(r.objectParts) { // If several objects share an id, links lead to the first.
		r.objects[p.holder.whole("id")] = p.entity
	}
	for _, p := range r.objectParts {
		if err := r.furnishObject(p); err != nil {
			return err
		}
	}
	r.undrift()
	for _, p := range r.parts {
		r.giveProperties(p.entity, described(p.holder, p.own))
		if layer := scene.Get[*mapobject.ImageLayer](p.entity); layer != nil && p.holder.tag == imageLayer {
			layer.Image = r.imageOfLayer(p.holder)
		}
	}
	root := r.parts[0].entity
	if p := scene.Get[*mapobject.MapProperties](root); p != nil && len(p.Rows) == 0 {
		p.Rows = r.propertiesOf(propertyNodes(r.root))
	}
	if b := scene.Get[*stage.Backdrop](root); b != nil {
		b.ParallaxOrigin = r.parallaxOrigin(r.root)
	}
	for _, path := range slices.Sorted(maps.Keys(r.templates)) {
		if name := r.tilesetOf(r.templates[path]).name; isTilesetFile(name) && !slices.Contains(r.library.Embedded(), name) {
			var set tileset
			set.readFile(name, r.library)
			r.library.Embed(name, set.cut)
			r.library.Entry(name).Err = set.fault
		}
	}
	return nil
}

func (r *reader) furnishObject(p *part) error {
	n, e := p.holder, p.entity
	if p.in == nil {
		e.SetLocalPosition(r.placeOf(n))
	} else {
		e.SetPosition(p.innerOf.entity.Position().Add(r.placeOf(p.in)).Add(r.placeOf(n)))
	}
	r.giveProperties(e, r.templateOf(n).over(n))
	o := scene.Get[*mapobject.MapObject](e)
	if o == nil {
		return nil
	}
	read := r.objectOf(n)
	read.Base = o.Base
	if read.Shape != mapobject.Text { // Tiled has no color for a single shape, so it came from the metadata.
		read.Color = o.Color
	}
	*o = read
	return r.restoreFields(n, o)
}

// readProperties fills an entity's Properties component from an element, unless the metadata has filled it already.
func (r *reader) giveProperties(e *scene.Entity, from *node) {
	if p := scene.Get[*mapobject.Properties](e); p != nil && len(p.Rows) == 0 {
		p.Rows = r.propertiesOf(propertyNodes(from))
	}
}
