package ldtk

import (
	"bytes"
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// uses says whether a level has anything on a layer. One whose file could not be read may have.
func (l *levelDocument) uses(def field.Value) bool {
	layer := find(l.data.Get("layerInstances").Items, "layerDefUid", def)
	return isExternal(l.data) || len(layer.Get("entityInstances").Items) > 0 ||
		slices.ContainsFunc(cellLists, func(key string) bool { return strings.ContainsAny(layer.Get(key).Text, "123456789") })
}

// levelSize returns a level's width and height in pixels.
func levelSize(data field.Value) image.Point {
	return image.Pt(intOf(data.Get("pxWid")), intOf(data.Get("pxHei")))
}

// levelBox returns the pixels that a level covers in its world, unless the world's layout is linear.
func levelBox(data field.Value) image.Rectangle {
	return image.Rectangle{Max: levelSize(data)}.Add(image.Pt(intOf(data.Get("worldX")), intOf(data.Get("worldY"))))
}

// cellsIn is how many columns and rows LDtk gives a layer in a level.
func (l *levelDocument) cellsIn(layer field.Value) image.Point {
	size, grid := levelSize(l.data), max(intOf(layer.Get("__gridSize")), 1)
	along := func(pixels int, offset string) int { return max((pixels-intOf(layer.Get(offset))+grid-1)/grid, 1) }
	return image.Pt(along(size.X, "pxOffsetX"), along(size.Y, "pxOffsetY"))
}

// followLayerDefs gives each level one layer for each definition, in their order, and the names and opacities that
// they have now. before is the definitions as they were.
func (d *document) followLayerDefs(before []field.Value) {
	defs := d.defs("layers")
	rearranged := !slices.EqualFunc(before, defs, func(a, b field.Value) bool { return a.Get("uid").Equal(b.Get("uid")) })
	for _, l := range d.levels() {
		layers := l.data.Get("layerInstances").Items
		if isExternal(l.data) || !rearranged && l.first.Shape != field.NullShape {
			continue
		}
		l.data = withList(l.data, "layerInstances", field.ListFrom(defs, func(def field.Value) field.Value {
			if layer := find(layers, "layerDefUid", def.Get("uid")); layer.Shape != field.NullShape {
				return layer
			}
			return d.newLayer(l, def)
		}).Items)
	}
	members := func(def field.Value) field.Value {
		return field.Object().With("__identifier", def.Get("identifier")).With("__opacity", def.Get("displayOpacity"))
	}
	d.editLayers(func(_ *levelDocument, layer field.Value) field.Value {
		return carry(layer, members(find(before, "uid", layer.Get("layerDefUid"))), members(d.def("layers", layer.Get("layerDefUid"))))
	})
}

func (d *document) newLayer(l *levelDocument, def field.Value) field.Value {
	const seeds = 9_999_999
	iid := uuidFrom(l.data.Get("iid").Text, l.data.Get("uid").Number, def.Get("uid").Number)
	layer := blank(blankLayer).With("iid", field.TextOf(iid)).With("levelId", l.data.Get("uid")).With("seed", field.NumberOf(int(xxh3.HashString(iid)%seeds))).
		With("__tilesetRelPath", d.def("tilesets", def.Get("tilesetDefUid")).Get("relPath"))
	for key, from := range map[string]string{
		"__identifier": "identifier", "__type": "type", "__gridSize": "gridSize", "__opacity": "displayOpacity", "layerDefUid": "uid",
		"__pxTotalOffsetX": "pxOffsetX", "__pxTotalOffsetY": "pxOffsetY", "__tilesetDefUid": "tilesetDefUid",
	} {
		if def.Has(from) {
			layer = layer.With(key, def.Get(from))
		}
	}
	cells := l.cellsIn(layer)
	if def.Get("type").Text == "IntGrid" {
		layer = layer.With("intGridCsv", printValues("", d.lineIn(l), make([]int, cells.X*cells.Y)))
	}
	return layer.With("__cWid", field.NumberOf(cells.X)).With("__cHei", field.NumberOf(cells.Y))
}

func (d *document) isMinified() bool {
	return !bytes.Contains(bytes.TrimSpace(d.file.Text), []byte("\n"))
}

// lineIn returns the line break and indent before the members of a level's layers, or "" in a minified project.
func (d *document) lineIn(l *levelDocument) string {
	switch {
	case d.isMinified():
		return ""
	case isExternal(l.entry):
		return "\n\t\t\t"
	case slices.Contains(d.worlds[0], l):
		return "\n\t\t\t\t\t"
	}
	return "\n\t\t\t\t\t\t"
}

// writeLayers writes what a level has on each of its layers. A layer that it no longer has is emptied.
func (w *writer) writeLayers(l *levelView) (err error) {
	taken := map[*layerView]bool{nil: true}
	l.doc.data = editEach(l.doc.data, "layerInstances", func(layer field.Value) field.Value {
		uid := intOf(layer.Get("layerDefUid"))
		view := l.layer(uid)
		if taken[view] {
			view = &layerView{uid: uid, was: l.was.layer(uid)}
		}
		taken[view] = true
		layer, failure := w.writeLayer(l, view, layer)
		err = cmp.Or(err, failure)
		return layer
	})
	return err
}

func (w *writer) writeLayer(l *levelView, view *layerView, layer field.Value) (field.Value, error) {
	def, err := w.doc.layerDef(view.uid)
	if err != nil {
		return layer, err
	}
	saved, c := layer, &cellWriter{writer: w, layer: view, def: def, grid: intOf(layer.Get("__gridSize")), line: w.doc.lineIn(l.doc)}
	if view.entity() != nil {
		layer = w.withSettings(l, view, layer, def)
	}
	if view.tiles != nil {
		usual := view.usualTileset(w.doc.def("layers", field.NumberOf(view.uid)))
		c.set = w.tilesetOf(view, usual)
		c.tileset = w.tilesetDef(c.set.Sheet)
		if c.tileset.Grid > 0 && c.tileset.UID != usual {
			layer = withTileset(layer, def, c.tileset)
		}
	}
	moved := !layer.Get("pxOffsetX").Equal(saved.Get("pxOffsetX")) || !layer.Get("pxOffsetY").Equal(saved.Get("pxOffsetY"))
	was := image.Pt(intOf(layer.Get("__cWid")), intOf(layer.Get("__cHei")))
	c.bounds.Max = was
	if moved || levelSize(l.doc.data) != levelSize(l.doc.first) {
		c.bounds.Max = l.doc.cellsIn(layer)
		layer = layer.With("__cWid", field.NumberOf(c.bounds.Dx())).With("__cHei", field.NumberOf(c.bounds.Dy()))
	}
	c.resized = c.bounds.Max != was
	if layer.Get("__type").Text == "Entities" {
		return w.withEntities(view, layer), nil
	}
	return c.withCells(layer)
}

func withTileset(layer field.Value, def layerDef, tileset tilesetDef) field.Value {
	override := field.NumberOf(tileset.UID)
	if valueOr(def.Tileset, -1) == tileset.UID {
		override = field.Value{}
	}
	return layer.With("__tilesetDefUid", field.NumberOf(tileset.UID)).With("__tilesetRelPath", field.TextOf(tileset.Image)).With("overrideTilesetUid", override)
}

// withSettings saves the settings that a layer has in one level alone: its offset, whether it is visible, its seed, and
// which optional rules are on.
func (w *writer) withSettings(l *levelView, view *layerView, layer field.Value, def layerDef) field.Value {
	var before field.Value
	if view.was != nil {
		before = w.settingsOf(l.was, view.was, view.was.read.def)
	}
	edited := carry(layer, before, w.settingsOf(l, view, def))
	for total, own := range map[string]string{"__pxTotalOffsetX": "pxOffsetX", "__pxTotalOffsetY": "pxOffsetY"} {
		if by := edited.Get(total).Number - layer.Get(total).Number; by != 0 {
			edited = edited.With(own, field.NumberOf(layer.Get(own).Number+by))
		}
	}
	return edited
}

func (w *writer) settingsOf(l *levelView, view *layerView, def layerDef) field.Value {
	offset := w.offsetOf(l, view)
	v := field.Object().With("__pxTotalOffsetX", field.NumberOf(offset.X)).With("__pxTotalOffsetY", field.NumberOf(offset.Y))
	visible := !view.entity().Hidden()
	if m := cmp.Or(view.tiles, view.values); m != nil {
		visible = visible && m.Visible
	}
	v.Add("visible", field.BoolOf(visible))
	if r := view.rules(); r != nil {
		v.Add("optionalRules", optionalRules(def, r))
		v.Add("seed", field.NumberOf(r.Seed))
	}
	return v
}

// offsetOf returns how far a layer is from its level's top left, less what the scaling of parallax adds.
func (w *writer) offsetOf(l *levelView, view *layerView) image.Point {
	x, y := w.pixels(view.entity().Position().Sub(l.Entity().Position()))
	if factor, scale := w.parallax(view); isScaled(scale) {
		width, height := w.pixels(l.Size)
		x, y = x-width/2*factor.X.Float(), y+height/2*factor.Y.Float()
	}
	return rounded(x, y)
}

// inLayer returns where an entity is in a layer, in the layer's pixels.
func (w *writer) inLayer(view *layerView, e *scene.Entity) (x, y float64) {
	_, scale := w.parallax(view)
	x, y = w.pixels(e.Position().Sub(view.group.Position()))
	return x / scale, y / scale
}
