package ldtk

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// In LDtk a layer's name, look, values and rules belong to its definition, which all levels share.

// layerDef returns a layer's definition as it is in the document now.
func (d *document) layerDef(uid int) (def layerDef, err error) {
	value := d.def("layers", field.NumberOf(uid))
	if known, found := d.decodedLayers[firstOf(value.Items)]; found {
		return known, nil
	}
	file := source{text: disk.FormatJSON(value)}
	if err = decode(file, file.whole(), &def); err == nil {
		d.decodedLayers[firstOf(value.Items)] = def
	}
	return def, err
}

// writeLayerDefs adds, edits, orders and removes the definitions of layers.
func (w *writer) writeLayerDefs() error {
	before, added, anyFirst := w.doc.defs("layers"), map[string]int{}, map[int]*layerView{}
	for _, l := range w.first.views() {
		for _, layer := range l.layers {
			anyFirst[layer.uid] = cmp.Or(anyFirst[layer.uid], layer)
		}
	}
	for _, l := range w.levels {
		for _, layer := range l.layers {
			if name := layer.entity().Name(); layer.uid == noUID && added[name] != 0 && l.layer(added[name]) == nil {
				layer.uid = added[name]
			} else if layer.uid == noUID {
				layer.uid = w.addLayerDef(layer)
				added[name] = layer.uid
			}
		}
	}
	written := map[int]writtenRules{}
	for _, l := range w.levels {
		for _, layer := range l.layers {
			if err := w.editLayerDef(l, layer, cmp.Or(layer.was, anyFirst[layer.uid]), written); err != nil {
				return err
			}
		}
		w.orderLayerDefs(l)
	}
	for _, l := range w.levels {
		for _, layer := range l.layers {
			if changed, r := w.changedRules[layer.uid], layer.rules(); changed != nil && r != nil {
				changed.wereRunIn[l.doc] = equalGroups(changed.groups.SharedWith(r.Groups), r.Groups)
			}
		}
	}
	w.removeLayerDefs(slices.Sorted(maps.Keys(anyFirst)))
	w.doc.followLayerDefs(before)
	return nil
}

// skipUIDs makes sure that nothing new gets the uid of one of some rules.
func (d *document) skipUIDs(groups rules.Groups) {
	for _, group := range groups {
		for _, rule := range group.Rules {
			if rule.ID >= d.nextUID {
				d.nextUID = rule.ID
				d.newUID()
			}
		}
	}
}

func (w *writer) addLayerDef(layer *layerView) int {
	kind, grid := "Entities", int(w.first.unit)
	switch {
	case layer.values != nil:
		kind, grid = "IntGrid", w.gridOf(layer.values)
	case layer.rules() != nil:
		kind, grid = "AutoLayer", w.gridOf(layer.tiles)
	case layer.tiles != nil:
		kind, grid = "Tiles", w.gridOf(layer.tiles)
	}
	uid := w.doc.newUID()
	def := blank(blankLayerDef).With("__type", field.TextOf(kind)).With("type", field.TextOf(kind)).With("uid", uid).With("gridSize", field.NumberOf(grid))
	if layer.tiles != nil {
		def = def.With("tilesetDefUid", uidOrNull(w.tilesetDef(w.tilesetOf(layer, -1).Sheet)))
	}
	w.doc.setDefs("layers", slices.Insert(slices.Clone(w.doc.defs("layers")), 0, def))
	return intOf(uid)
}

func uidOrNull(def tilesetDef) field.Value {
	if def.Grid == 0 {
		return field.Value{}
	}
	return field.NumberOf(def.UID)
}

// gridOf returns the size of a map's cells in the project's pixels, before parallax scales them.
func (w *writer) gridOf(m *tilemap.Tilemap) int {
	return max(cmp.Or(m.Map().CellPixels.X.Floor(), rounded(w.pixels(m.Geometry().CellSize())).X), 1)
}

// editLayerDef saves how a layer differs from one that was opened with the same definition, which may be nil. written
// has the rules that were last saved for each definition, since most levels have the same.
func (w *writer) editLayerDef(l *levelView, layer, was *layerView, written map[int]writtenRules) error {
	def := w.doc.def("layers", field.NumberOf(layer.uid))
	if def.Shape == field.NullShape {
		return nil
	}
	var before field.Value
	if was != nil {
		before = w.layerMembers(was, def)
	}
	edited := carry(def, before, w.layerMembers(layer, def))
	if name := edited.Get("identifier"); !name.Equal(def.Get("identifier")) {
		edited = edited.With("identifier", field.TextOf(w.identifierOf(layer.entity(), name.Text, otherThan(def, w.doc.defs("layers")))))
	}
	if layer.values != nil {
		edited = withValueDefs(edited, layer.values, valueOr(was, layerView{}).values)
	}
	w.doc.setDef("layers", edited)
	r := layer.rules()
	if r == nil && valueOr(was, layerView{}).rules() == nil || layer.tiles == nil {
		return nil
	}
	r = cmp.Or(r, new(rules.Rules))
	now, last := writtenRules{r.Groups, field.ListOf(l.uidOf(r.Source), l.uidOf(r.Avoid))}, written[layer.uid]
	if last.reads.Equal(now.reads) && equalGroups(last.groups.SharedWith(r.Groups), r.Groups) {
		return nil
	}
	written[layer.uid] = now
	return w.editRules(l, layer, was, r)
}

// writtenRules is some rules, and the uids of the layers that they read and avoid.
type writtenRules struct {
	groups rules.Groups
	reads  field.Value
}

func (w *writer) editRules(l *levelView, layer, was *layerView, r *rules.Rules) (err error) {
	def, earlier, earlierSet := w.doc.def("layers", field.NumberOf(layer.uid)), new(rules.Rules), tilesets.Tileset{}
	if def.Get("type").Text == "Tiles" || was != nil && was.rules() == nil && len(def.Get("autoRuleGroups").Items) > 0 { // Its own rules could not be read.
		return nil
	}
	edited, source := def, l.uidOf(r.Source)
	if was != nil && was.rules() != nil {
		earlier, earlierSet = was.rules(), w.tilesetOf(was, valueOr(was.read.Tileset, -1))
	}
	firstLevel := cmp.Or(l.was, l.model, l)
	if now := l.uidOf(r.Avoid); !now.Equal(firstLevel.uidOf(earlier.Avoid)) && (layer.was != nil || was == nil) {
		edited = edited.With("autoTilesKilledByOtherLayerUid", now)
	}
	if def.Get("type").Text == "AutoLayer" && source.Shape != field.NullShape {
		edited = refresh(edited, "autoSourceLayerDefUid", source)
	}
	convert := ruleWriter{writer: w, grid: w.gridOf(layer.tiles), set: w.tilesetOf(layer, layer.usualTileset(def))}
	convert.tileset = w.tilesetDef(convert.set.Sheet)
	if convert.def, err = w.doc.layerDef(layer.uid); err != nil {
		return err
	}
	if convert.source, err = w.doc.layerDef(intOf(source)); err != nil {
		return err
	}
	edited = convert.withRules(edited, r.Groups, earlier.Groups, earlierSet)
	if !edited.Equal(def) {
		w.changedRules[layer.uid] = &changedRules{r.Groups, map[*levelDocument]bool{}}
		w.doc.setDef("layers", edited)
	}
	return nil
}

// usualTileset returns the uid of the tileset that a layer was opened with, or else its definition's.
func (v *layerView) usualTileset(def field.Value) int {
	if v.was != nil {
		return valueOr(v.was.read.Tileset, -1)
	}
	return intOf(def.Get("tilesetDefUid"))
}

// uidOf returns the uid of the layer that an entity of the level is a part of, or null.
func (l *levelView) uidOf(id scene.ID) field.Value {
	if e := l.Scene().Entity(id); e != nil && l.partOf(e).role != noRole {
		return field.NumberOf(l.partOf(e).uid)
	}
	return field.Value{}
}

func otherThan(def field.Value, defs []field.Value) []field.Value {
	return slices.DeleteFunc(slices.Clone(defs), func(other field.Value) bool { return other.Get("uid").Equal(def.Get("uid")) })
}

// parallax returns a layer's parallax factors, as LDtk counts them, and the scale that the layer is drawn at.
func (w *writer) parallax(layer *layerView) (factor fixed.Vec, scale float64) {
	if parallax := scene.Get[*stage.Parallax](layer.entity()); parallax != nil {
		factor = fixed.V(1, 1).Sub(parallax.Factor)
	}
	if m := cmp.Or(layer.tiles, layer.values); m != nil {
		width, _ := w.pixels(m.Geometry().CellSize())
		return factor, width / float64(w.gridOf(m))
	}
	return factor, scene.Get[*mapobject.ObjectLayer](layer.group).Scale.Float()
}

func isScaled(scale float64) bool { return math.Abs(scale-1) > 1e-4 }

func (w *writer) layerMembers(layer *layerView, def field.Value) field.Value {
	var tint field.Color
	if m := cmp.Or(layer.tiles, layer.values); m != nil {
		tint = m.Tint
	} else {
		tint = scene.Get[*mapobject.ObjectLayer](layer.group).Tint
	}
	factor, scale := w.parallax(layer)
	members := field.Object().With("displayOpacity", field.NumberOf(opacityFor(tint.A))).
		With("parallaxFactorX", field.NumberOf(factor.X.Decimal())).With("parallaxFactorY", field.NumberOf(factor.Y.Decimal())).
		With("parallaxScaling", field.BoolOf(isScaled(scale) || factor.X == 0))
	if layer.tiles == nil && def.Get("tilesetDefUid").Shape != field.NullShape { // The values have another name than the layer.
		return members
	}
	return members.With("identifier", field.TextOf(layer.entity().Name()))
}

// opacityFor returns the shortest opacity that gives an alpha.
func opacityFor(alpha uint8) float64 {
	if short := math.Round(float64(alpha)/255*100) / 100; alphaOf(&short) == alpha {
		return short
	}
	return math.Round(float64(alpha)/255*1000) / 1000
}

// withValueDefs saves the names and colors of an IntGrid's values. was is the same map as it was opened, or nil. LDtk
// erases a value that has no definition, so each one that is painted gets one.
func withValueDefs(def field.Value, now, was *tilemap.Tilemap) field.Value {
	members := func(m *tilemap.Tilemap, value int) field.Value {
		if m == nil {
			return field.Value{}
		}
		return field.Object().With("identifier", textOrNull(m.TileName(value))).With("color", hexOf(m.PlaceholderColorOf(value)))
	}
	defs, used, usedBefore, known := slices.Clone(def.Get("intGridValues").Items), new([1 << 16]bool), new([1 << 16]bool), 0
	now.Cells().MarkUsed(used)
	if was != nil {
		was.Cells().MarkUsed(usedBefore)
		known = len(was.PlaceholderColors)
	}
	defined := map[int]bool{}
	for i, saved := range defs {
		value := cmp.Or(intOf(saved.Get("value")), i+1)
		defs[i], defined[value] = carry(saved, members(was, value), members(now, value)), true
	}
	for _, name := range now.Map().TileNames {
		used[name.Tile] = true
	}
	for value := 1; value < tile.Count; value++ {
		if (used[value] && !usedBefore[value] || value >= known && value < len(now.Map().PlaceholderColors)) && !defined[value] {
			defs = append(defs, carry(blank(blankValueDef).With("value", field.NumberOf(value)), field.Value{}, members(now, value)))
		}
	}
	return withList(def, "intGridValues", defs)
}
