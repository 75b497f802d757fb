package tiled

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/art/blend"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/project"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// file holds the state that reading a map and writing one have in common.
type file struct {
	files disk.FS
	root  *node
	dir   string
	space
	// unit is the pixels in a world unit, for a map in a world, and otherwise 0.
	unit int
	// belowRoot is true while the layers that are drawn below the root entity's cells are visited.
	belowRoot bool
	templates map[field.Path]*template
	types     *types.Set
	// project, if set, has renames that the templates' files have yet to follow.
	project *project.Project
	// names are the map's tilesets, in order of gid. Only reading needs them.
	names []namedSet
	// objects are by their ids in the file.
	objects map[int]*scene.Entity
	// links gives ids to links into other files. Only reading needs it.
	links field.Entities
}

func newFile(files disk.FS, set *types.Set, root *node, dir string) file {
	return file{files: files, types: set, root: root, dir: dir, templates: map[field.Path]*template{}, objects: map[int]*scene.Entity{}}
}

// rootName is the name of the root entity, if that does not stand for one of the map's layers.
const rootName = "Map"

// impliedEntity describes the entity that an element implies, without its position, cells and tilesets. The cellLayer
// may be nil, and outer is the effect of the groups around the element.
func (f *file) impliedEntity(elem, cellLayer *node, outer groupEffect) field.Value {
	if elem.tag == objectTag {
		return f.impliedObjectEntity(elem)
	}
	entity, fields := field.Object().With("name", field.TextOf(elem.get("name"))), field.Object()
	if elem.tag == "map" {
		name := rootName
		if cellLayer != nil {
			name = cellLayer.get("name")
		}
		entity, fields = entity.With("name", field.TextOf(name)), f.fields()
		if f.unit != 0 && f.unit != f.cell.X {
			fields.Add("TileSize", field.NumberOf(max(fixed.FromInt(f.cell.X).Div(fixed.FromInt(f.unit)).Decimal(), 0.001)))
		}
	} else if !elem.flag("visible", true) {
		entity.Add("hidden", field.BoolOf(true))
	}
	addUnlessEmpty(&entity, "components", f.impliedComponents(elem, cellLayer, outer))
	if cellLayer == nil && elem.tag != "map" {
		return entity
	}
	if cellLayer != elem {
		outer = outer.with(elem)
		if !cellLayer.flag("visible", true) {
			fields.Add("Visible", field.BoolOf(false))
		}
	}
	if outer.with(cellLayer).locked {
		fields.Add("Locked", field.BoolOf(true))
	}
	if blendOf(cellLayer) != blend.Normal {
		fields.Add("Blend", blendField(cellLayer))
	}
	if tint := outer.with(cellLayer).color(); tint != field.White {
		fields.Add("Tint", field.TextOf(tint.String()))
	}
	return withFields(entity, fields)
}

func fieldsOf(entity field.Value) field.Value { return entity.Get("components").Get("Tilemap") }

func withFields(entity, fields field.Value) field.Value {
	return entity.With("components", entity.Get("components").With("Tilemap", fields))
}

// defaultRootLayer returns the layer whose cells the root entity holds, unless the metadata says otherwise. That is
// the lowest tile layer, if it is in no group and has no offset or parallax. Otherwise it returns nil.
func defaultRootLayer(m *node) *node {
	for _, layer := range m.layers() {
		if layer.tag == tileLayer && offsetOf(layer) == (pixels{}) && layer.integer("x")|layer.integer("y") == 0 && !hasParallax(layer) {
			return layer
		}
		for inside := range layer.tree {
			if inside.tag == tileLayer {
				return nil
			}
		}
	}
	return nil
}

var defaultObjectColor = mapobject.ObjectLayerType.Blank().(*mapobject.ObjectLayer).Color

func parallaxOf(layer *node) fixed.Vec { return layer.vec("parallaxx", "parallaxy", 1) }

func hasParallax(layer *node) bool { return parallaxOf(layer) != fixed.V(1, 1) }

// propertyOwner returns the element whose custom properties become an entity's Properties component, or nil.
func propertyOwner(elem, cellLayer *node) *node {
	if cellLayer != nil || elem.tag == "map" {
		return cellLayer
	}
	return elem
}

// impliedComponents describes the components, other than Tilemap, that the map or a layer implies. It leaves out the
// fields that finishEntities sets.
func (f *file) impliedComponents(elem, cellLayer *node, outer groupEffect) (components field.Value) {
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
	if elem.tag == objectLayer || elem.tag == imageLayer {
		color("Tint", outer.with(elem).color(), field.White)
		add("Blend", blendField(elem), blendOf(elem) != blend.Normal)
		add("Order", field.NumberOf(-1), f.belowRoot)
		add("Locked", field.BoolOf(true), outer.with(elem).locked)
	}
	switch elem.tag {
	case objectLayer:
		add("DrawOrder", field.TextOf("AsListed"), elem.get("draworder") == "index")
		color("Color", elem.colorOr("color", defaultObjectColor), defaultObjectColor)
		finish(mapobject.ObjectLayerType, true)
	case imageLayer:
		add("RepeatX", field.BoolOf(true), elem.flag("repeatx", false))
		add("RepeatY", field.BoolOf(true), elem.flag("repeaty", false))
		color("ColorKey", colorKey(elem.child("image")), field.Color{})
		finish(mapobject.ImageLayerType, true)
	case "map":
		color("Color", elem.colorOr("backgroundcolor", field.Color{}), field.Color{})
		needed := elem.has("backgroundcolor") || elem.vec("parallaxoriginx", "parallaxoriginy", 0) != fixed.Vec{}
		for layer := range elem.allLayers {
			needed = needed || hasParallax(layer)
		}
		finish(stage.BackdropType, needed)
		finish(mapobject.MapPropertiesType, len(propertyNodes(elem)) > 0)
	}
	add("Factor", field.VecOf(parallaxOf(elem)), true)
	finish(stage.ParallaxType, hasParallax(elem))
	finish(mapobject.PropertiesType, len(propertyNodes(propertyOwner(elem, cellLayer))) > 0)
	return components
}

// writeComponents writes an entity's components to its elements. It is the reverse of impliedComponents and
// finishEntities.
func (w *writer) writeComponents(elem, cellLayer *node, e *scene.Entity, outer groupEffect) {
	if n := propertyOwner(elem, cellLayer); n != nil && w.canWriteProperties(propertiesOn(e)) {
		w.writeProperties(n, nil, propertiesOn(e))
	}
	if elem.tag == "map" {
		w.writeMapSettings(elem, e)
		return
	}
	factor := fixed.V(1, 1)
	if p := scene.Get[*stage.Parallax](e); p != nil {
		factor = p.Factor
	}
	elem.change("parallaxx", parallaxOf(elem).X.String(), factor.X.String())
	elem.change("parallaxy", parallaxOf(elem).Y.String(), factor.Y.String())
	w.writeLayerSettings(elem, e, outer)
}

// writeMapSettings writes the map's properties, background color and parallax origin.
func (w *writer) writeMapSettings(m *node, e *scene.Entity) {
	if list := mapPropertiesOn(e); w.canWriteProperties(list) {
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

// writeLayerSettings writes the settings of an object layer or an image layer.
func (w *writer) writeLayerSettings(n *node, e *scene.Entity, outer groupEffect) {
	if l := scene.Get[*mapobject.ObjectLayer](e); l != nil && n.tag == objectLayer {
		outer.writeTint(n, l.Tint)
		outer.writeLock(n, l.Locked)
		writeBlend(n, l.Blend)
		n.change("color", colorText(n.colorOr("color", defaultObjectColor)), colorText(l.Color))
		if listed := l.DrawOrder == mapobject.AsListed; listed != (n.get("draworder") == "index") {
			n.set("draworder", map[bool]string{false: "topdown", true: "index"}[listed])
		}
	}
	l := scene.Get[*mapobject.ImageLayer](e)
	if l == nil || n.tag != imageLayer {
		return
	}
	outer.writeTint(n, l.Tint)
	outer.writeLock(n, l.Locked)
	writeBlend(n, l.Blend)
	n.setFlag("repeatx", l.RepeatX)
	n.setFlag("repeaty", l.RepeatY)
	if was, embedded := imageSourceOf(n.child("image"), w.dir); !samePath(w.dir, was, l.Image) && (embedded == nil || filepath.Base(string(was)) != filepath.Base(string(l.Image))) {
		setImageSource(n.ensure("image"), l.Image, w.scene.Art.Entry(l.Image).Tileset, w.dir, w.scene.Art)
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
func (w *writer) isInElement(elem, cellLayer *node, c scene.Component, f *field.Field) bool {
	switch c := c.(type) {
	case *mapobject.MapObject:
		return elem.tag == objectTag && (f.Name != "Color" || c.Shape == mapobject.Text)
	case *mapobject.Properties:
		return propertyOwner(elem, cellLayer) != nil && w.canWriteProperties(c.Rows)
	case *mapobject.MapProperties:
		return elem.tag == "map" && w.canWriteProperties(c.Rows)
	case *mapobject.ImageLayer:
		return elem.tag == imageLayer && f.Name == "Image"
	case *stage.Backdrop:
		return elem.tag == "map" && f.Name == "ParallaxOrigin"
	}
	return false
}

// finishEntities sets the fields that can be worked out only once the entities and the grid exist. It writes the
// fields directly, since a scene that is being opened has no undo history.
func (r *reader) finishEntities() error {
	for _, set := range r.sets {
		r.names = append(r.names, namedSet{set.firstGID(), resolve(r.dir, set.ref.get(nameAttr))})
	}
	for _, p := range r.proxies {
		if p.main {
			r.objects[p.elem.id()] = p.entity
		}
	}
	for _, p := range slices.Backward(r.objectBindings) { // If several objects share an id, links lead to the first.
		r.objects[p.elem.id()] = p.entity
	}
	for _, p := range r.objectBindings {
		if err := r.finishObject(p); err != nil {
			return err
		}
	}
	r.applyResiduals()
	for _, p := range r.bindings {
		r.readProperties(p.entity, mapobject.PropertiesType, propertyOwner(p.elem, p.cellLayer))
		if layer := scene.Get[*mapobject.ImageLayer](p.entity); layer != nil && p.elem.tag == imageLayer {
			layer.Image = r.imageOfLayer(p.elem)
		}
	}
	root := r.bindings[0].entity
	r.readProperties(root, mapobject.MapPropertiesType, r.root)
	if b := scene.Get[*stage.Backdrop](root); b != nil {
		b.ParallaxOrigin = r.parallaxOrigin(r.root)
	}
	for _, path := range slices.Sorted(maps.Keys(r.templates)) {
		if name := r.tilesetOf(r.templates[path]).name; isTilesetFile(name) && !slices.Contains(r.library.Embedded(), name) {
			set := readTilesetFile(name, r.library)
			r.library.Embed(name, set.def)
			r.library.Entry(name).Err = set.err
		}
	}
	return nil
}

func (r *reader) finishObject(p *binding) error {
	n, e := p.elem, p.entity
	if p.innerLayer == nil {
		e.SetLocalPosition(r.positionOf(n))
	} else {
		e.SetPosition(p.innerOwner.entity.Position().Add(r.positionOf(p.innerLayer)).Add(r.positionOf(n)))
	}
	defer r.readProperties(e, mapobject.PropertiesType, r.templateOf(n).applyTo(n)) // They depend on the object's class.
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

// readProperties fills an entity's Properties or Map Properties from an element, unless the metadata has already.
func (r *reader) readProperties(e *scene.Entity, t *scene.Type, from *node) {
	if p := mapobject.PropertiesOf(e, t); p != nil && len(p.Rows) == 0 {
		p.Rows = r.propertiesOf(propertyNodes(from))
		p.Rows = r.scene.Types().Conform(p.Class(), p.Rows, field.Context{Dir: r.dir})
	}
}
