package ldtk

import (
	"cmp"
	"slices"

	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// withFieldDefs returns an entity's definition with a class's fields. was is the class as it was opened, or nil.
func (w *writer) withFieldDefs(def field.Value, class, was *types.Class) field.Value {
	if class.Equal(was) && len(w.renames) == 0 {
		return def
	}
	old := def.Get("fieldDefs").Items
	var defs []field.Value
	for _, f := range class.Fields {
		at := slices.IndexFunc(old, func(saved field.Value) bool {
			_, now := w.renamed(was.Name, saved.Get("identifier").Text)
			return now == f.Name
		})
		members := w.typeMembers(f, cmp.Or(f.Item, &f.Property).Tile())
		if members.Shape == field.NullShape {
			w.lost = append(w.lost, class.Name+": the field "+f.Name+", whose type LDtk does not have")
			continue
		}
		saved, before := blank(blankFieldDef), field.Value{}
		if at < 0 {
			saved = saved.With("uid", w.doc.newUID())
		} else if first := was.Field(old[at].Get("identifier").Text); first != nil {
			saved, before = old[at], w.withDefault(w.typeMembers(*first, types.Tile{}), *first, old[at], "")
		}
		edited := carry(w.withName(saved, f.Name, defs), before, w.withDefault(members, f, carry(saved, before, members), class.Name))
		if !edited.Get("__type").Equal(saved.Get("__type")) || !edited.Get("type").Equal(saved.Get("type")) {
			edited = carry(edited, edited, members.Without("editorDisplayMode"))
		}
		if at >= 0 && (!keepsValues(saved, edited) || saved.Get("isArray").Bool && !edited.Get("isArray").Bool) && w.closedLevelsHave(def, saved) {
			w.lost = append(w.lost, class.Name+": the values that other levels have for "+f.Name+", which are of its old type")
		}
		defs, w.fieldNames[intOf(edited.Get("uid"))] = append(defs, edited), f.Name
	}
	for _, saved := range old {
		if indexOf(defs, "uid", saved.Get("uid")) < 0 {
			_, name := w.renamed(was.Name, saved.Get("identifier").Text)
			w.removedFields[[2]string{class.Name, name}] = true
		}
	}
	return withList(def, "fieldDefs", defs)
}

// withDefault adds a field's range and default to the members that describe its type. If class is given, a default that
// LDtk cannot hold is reported under that name.
func (w *writer) withDefault(members field.Value, f types.Field, def field.Value, class string) field.Value {
	bound := func(limit *float64) field.Value {
		if limit == nil {
			return field.Value{}
		}
		return field.NumberOf(*limit)
	}
	kind, _ := kindOf(def)
	var value field.Value
	held := f.Value == "" && len(f.Inside) == 0
	if !f.Optional && !held && !def.Get("isArray").Bool && kind != "F_Point" {
		value, held = fieldWriter{writer: w}.editorValue(def.Without("min", "max"), f.Property)
	}
	if !held && !f.Optional && class != "" {
		w.lost = append(w.lost, class+": the default of the field "+f.Name)
	}
	canBeNull := value.Shape == field.NullShape && !def.Get("isArray").Bool
	return members.With("min", bound(f.Min)).With("max", bound(f.Max)).With("defaultOverride", value).With("canBeNull", field.BoolOf(canBeNull))
}

// fieldName returns the name that one of an entity's fields has in the scene.
func (w *writer) fieldName(def field.Value) string {
	return cmp.Or(w.fieldNames[intOf(def.Get("uid"))], def.Get("identifier").Text)
}

// closedLevelsHave says whether a level that is not open has an entity of a definition. If a field's definition is given
// too, the entity must have a value of its own for that field.
func (w *writer) closedLevelsHave(def, fieldDef field.Value) bool {
	open := map[string]bool{}
	for _, l := range w.first.levels {
		open[l.IID] = true
	}
	for _, p := range w.placed {
		f := find(p.entity.Get("fieldInstances").Items, "defUid", fieldDef.Get("uid"))
		if !open[p.link.Get("levelIid").Text] && p.entity.Get("defUid").Equal(def.Get("uid")) && (fieldDef.Shape == field.NullShape || !usesDefault(f)) {
			return true
		}
	}
	return false
}

// addFieldsForProperties gives each class a field for each property that one of its objects was given by hand.
func (w *writer) addFieldsForProperties() {
	w.eachObject(func(e *scene.Entity) {
		class := w.scene.Types().Class(classOf(e))
		if class == nil {
			return
		}
		def := w.doc.def("entities", field.NumberOf(w.classUIDs[class.Name]))
		before := def.Get("fieldDefs").Items
		defs := w.withNewFieldDefs(before, e, func(name string) bool {
			removed := w.removedFields[[2]string{class.Name, name}]
			if removed {
				w.lose(e, "the property %s, which its class no longer has", name)
			}
			return removed || class.Field(name) != nil
		})
		if len(defs) > len(before) {
			w.doc.setDef("entities", def.With("fieldDefs", field.ListOf(defs...)))
		}
	})
}
