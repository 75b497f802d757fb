package ldtk

import (
	"cmp"
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// renamed returns the names that a type, and one of its fields or values, have after the scene's renames.
func (w *writer) renamed(typeName, member string) (string, string) {
	for _, r := range w.renames {
		if r.In != "" && r.In == typeName && r.From == member {
			member = r.To
		}
		typeName = r.TypeName(typeName)
	}
	return typeName, member
}

// writeTypes saves the scene's enums and classes, and makes every level follow them.
func (w *writer) writeTypes() {
	entityDefs, levelFields, wanted := w.doc.defs("entities"), w.doc.defs("levelFields"), w.wantedTypes()
	changes := w.writeEnums(wanted)
	w.writeClasses(wanted)
	w.followEnums(changes)
	changed := map[int]bool{}
	for _, def := range w.doc.defs("entities") {
		changed[intOf(def.Get("uid"))] = len(changes) > 0 || !def.Equal(find(entityDefs, "uid", def.Get("uid")))
	}
	w.doc.editEntities(func(_ *levelDocument, _, entity field.Value) field.Value {
		if uid := entity.Get("defUid"); changed[intOf(uid)] {
			def := w.doc.def("entities", uid)
			entity = w.doc.withLook(w.doc.withFieldsOf(entity, find(entityDefs, "uid", uid).Get("fieldDefs").Items, def.Get("fieldDefs").Items, changes), def)
		}
		return entity
	})
	for _, l := range w.doc.levels() {
		if len(changes) > 0 {
			l.data = w.doc.withFieldsOf(l.data, levelFields, w.doc.defs("levelFields"), changes)
		}
	}
}

// wantedTypes names the types that the project is to hold: all but those of the folder's own that nothing here uses.
func (w *writer) wantedTypes() map[string]bool {
	set, wanted := w.scene.Types(), map[string]bool{}
	for _, name := range slices.Concat(set.EnumNames(), set.ClassNames()) {
		wanted[name] = true
	}
	for _, name := range w.otherTypes {
		name, _ = w.renamed(name, "")
		delete(wanted, name)
	}
	for e := range w.scene.Entities() {
		for slot := range set.Slots(nil, propertiesOf(e)) {
			wanted[slot.Custom] = wanted[slot.Custom] || set.Enum(slot.Custom) != nil
		}
	}
	w.eachObject(func(e *scene.Entity) { wanted[classOf(e)] = true })
	for _, class := range set.Classes {
		for _, f := range class.Fields {
			if enum := f.Element().Custom; wanted[class.Name] && set.Enum(enum) != nil {
				wanted[enum] = true
			}
		}
	}
	return wanted
}

func (w *writer) eachObject(visit func(*scene.Entity)) {
	for _, l := range w.levels {
		for _, layer := range l.layers {
			for _, e := range layer.objects {
				visit(e)
			}
		}
	}
}

// indexAfterRenames returns the index of the definition that has a name after the renames, or -1.
func (w *writer) indexAfterRenames(defs []field.Value, name string) int {
	return slices.IndexFunc(defs, func(def field.Value) bool {
		now, _ := w.renamed(def.Get("identifier").Text, "")
		return now == name
	})
}

// withName gives a definition the name that it has in the scene, or one like it that LDtk accepts.
func (w *writer) withName(def field.Value, name string, others []field.Value) field.Value {
	if def.Get("identifier").Text == name {
		return def
	}
	saved := freeIdentifier(name, others)
	if saved != name {
		w.notes = append(w.notes, fmt.Sprintf("%s: it is saved as %s, since LDtk needs a name of its own in letters, digits and _", name, saved))
	}
	return def.With("identifier", field.TextOf(saved))
}

func typeText(kind string, isList bool) field.Value {
	if isList {
		kind = "Array<" + kind + ">"
	}
	return field.TextOf(kind)
}

// typeMembers describes a field's type as LDtk does, or returns null if LDtk has none like it. A tile field keeps to the
// tileset of an example.
func (w *writer) typeMembers(f types.Field, example types.Tile) field.Value {
	item, isList, members := f.Element(), f.Type == types.ListType || f.Type == types.PathType, field.Object()
	var name, kind string
	switch enum, isEnum := w.enumUIDs[item.Custom]; {
	case isEnum && item.Type == types.StringType:
		name, kind = "LocalEnum.", fmt.Sprintf("F_Enum(%d)", intOf(enum))
		if indexOf(w.doc.defs("externalEnums"), "uid", enum) >= 0 {
			name = "ExternEnum."
		}
		name += w.doc.enum(enum).Get("identifier").Text
	case item.Type == types.TileType || item.Type == types.ClassType && item.Custom == tileClass:
		name, kind = tileClass, "F_Tile"
		members.Add("tilesetUid", orElse(w.rectOf(example).Get("tilesetUid"), w.usualTilesetUID()))
	case item.Type == types.PointType || f.Type == types.PathType:
		name, kind = "Point", "F_Point"
		members.Add("editorDisplayMode", field.TextOf("PointPath"))
	case item.Type == types.ObjectType:
		name, kind = "EntityRef", "F_EntityRef"
		members.Add("editorDisplayMode", field.TextOf("RefLinkBetweenCenters"))
	case item.Type == types.FileType:
		name, kind = "FilePath", "F_Path"
	case item.Type <= types.ColorType:
		name = []string{"String", "Int", "Float", "Bool", "Color"}[item.Type]
		kind = "F_" + name
	default:
		return field.Value{}
	}
	return members.With("__type", typeText(name, isList)).With("type", field.TextOf(kind)).With("isArray", field.BoolOf(isList))
}

// usualTilesetUID returns the uid of the project's first tileset that has an image, or null.
func (w *writer) usualTilesetUID() field.Value {
	for _, def := range w.doc.defs("tilesets") {
		if def.Get("relPath").Text != "" {
			return def.Get("uid")
		}
	}
	return field.Value{}
}

func (w *writer) writeClasses(wanted map[string]bool) {
	old := w.doc.defs("entities")
	var defs []field.Value
	for _, class := range w.scene.Types().Classes {
		if !wanted[class.Name] || w.scene.Types().Class(class.Name) != class {
			continue
		}
		def, before := blank(blankEntityDef), field.Value{}
		var was *types.Class
		if at := w.indexAfterRenames(old, class.Name); at >= 0 {
			def, was = old[at], w.first.types.Class(old[at].Get("identifier").Text)
			before = w.classMembers(was, def)
		} else {
			def = def.With("uid", w.doc.newUID())
			if class.Tile != nil {
				def = def.With("pivotY", field.NumberOf(tilePivot.Y.Float()))
			}
		}
		if class.Prefab != "" {
			w.lost = append(w.lost, class.Name+": the class's prefab")
		}
		if class.Tile == nil && shapes[class.Shape] == "" {
			w.lost = append(w.lost, class.Name+": the shape "+class.Shape)
		}
		def = w.withFieldDefs(carry(w.withName(def, class.Name, defs), before, w.classMembers(class, def)), class, was)
		defs, w.classUIDs[class.Name] = append(defs, def), intOf(def.Get("uid"))
	}
	for _, def := range old {
		if indexOf(defs, "uid", def.Get("uid")) >= 0 {
			continue
		}
		if name := def.Get("identifier").Text; name == "" || w.first.types.Class(name) != nil && indexOf(old, "identifier", def.Get("identifier")) != indexOf(old, "uid", def.Get("uid")) {
			defs = append(defs, def) // It never was a class.
		} else if w.closedLevelsHave(def, field.Value{}) {
			defs = append(defs, def)
			w.notes = append(w.notes, name+": the class stays, since other levels have entities of it")
		}
	}
	w.doc.setDefs("entities", defs)
	w.addFieldsForProperties()
}

// shapes has LDtk's way to draw each shape that it has one for.
var shapes = map[string]string{"": "Rectangle", "Rectangle": "Rectangle", "Ellipse": "Ellipse", "Point": "Cross"}

func (w *writer) classMembers(class *types.Class, def field.Value) field.Value {
	var rect field.Value
	mode, size := cmp.Or(shapes[class.Shape], "Rectangle"), cmp.Or(class.Size, fixed.V(w.first.unit, w.first.unit))
	if class.Tile != nil {
		mode, rect = "Tile", w.rectOf(*class.Tile)
	}
	v := field.Object().With("width", field.NumberOf(max(size.X.Floor(), 1))).With("height", field.NumberOf(max(size.Y.Floor(), 1))).
		With("renderMode", field.TextOf(mode)).With("tilesetId", rect.Get("tilesetUid")).With("tileRect", rect).With("maxCount", field.NumberOf(class.Most))
	if class.Most > 0 && def.Get("limitScope").Text == "PerLayer" {
		v.Add("limitScope", field.TextOf("PerLevel"))
	}
	if class.Color.A > 0 {
		v.Add("color", hexOf(class.Color))
	}
	return v
}
