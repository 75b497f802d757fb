package ldtk

import (
	"slices"

	"tilewright/world/field"
	"tilewright/world/project/types"
)

func (w *writer) writeEnums(wanted map[string]bool) enumChanges {
	old, external, changes := w.doc.defs("enums"), w.doc.defs("externalEnums"), enumChanges{}
	var defs []field.Value
	for _, enum := range w.scene.Types().Enums {
		if at := w.indexAfterRenames(external, enum.Name); at >= 0 {
			w.enumUIDs[enum.Name] = external[at].Get("uid")
			if !enum.Equal(w.first.types.Enum(external[at].Get("identifier").Text)) {
				w.lost = append(w.lost, enum.Name+": edits to an enum that comes from "+external[at].Get("externalRelPath").Text)
			}
			continue
		}
		if !wanted[enum.Name] {
			continue
		}
		if enum.Flags || enum.Numbered {
			w.lost = append(w.lost, enum.Name+": flags; use a list of the enum")
		}
		was := blank(blankEnumDef)
		if at := w.indexAfterRenames(old, enum.Name); at >= 0 {
			was = old[at]
		} else {
			was = was.With("uid", w.doc.newUID())
		}
		def, names := w.withEnumValues(w.withName(was, enum.Name, defs), was, enum)
		if !def.Equal(was) {
			changes[intOf(def.Get("uid"))] = names
		}
		defs, w.enumUIDs[enum.Name] = append(defs, def), def.Get("uid")
	}
	for _, def := range old {
		if indexOf(defs, "uid", def.Get("uid")) < 0 && w.levelsUse(def) {
			defs = append(defs, def)
			w.notes = append(w.notes, def.Get("identifier").Text+": the enum stays, since a tileset or the levels' fields use it")
		}
	}
	w.doc.setDefs("enums", defs)
	return changes
}

// levelsUse says whether something other than an entity depends on an enum.
func (w *writer) levelsUse(enum field.Value) bool {
	return indexOf(w.doc.defs("tilesets"), "tagsSourceEnumUid", enum.Get("uid")) >= 0 || slices.ContainsFunc(w.doc.defs("levelFields"), func(def field.Value) bool {
		_, uid := kindOf(def)
		return uid.Equal(enum.Get("uid"))
	})
}

// withEnumValues returns an enum's definition with its values, and the name that each of those in was has now, or "".
func (w *writer) withEnumValues(def, was field.Value, enum *types.Enum) (_ field.Value, names map[string]string) {
	names, saved := map[string]string{}, map[string]field.Value{}
	for _, value := range was.Get("values").Items {
		_, now := w.renamed(was.Get("identifier").Text, value.Get("id").Text)
		if !slices.Contains(enum.Values, now) {
			now = ""
		}
		names[value.Get("id").Text], saved[now] = now, value
	}
	return withList(def, "values", field.ListFrom(enum.Values, func(name string) field.Value {
		return refresh(orElse(saved[name], blank(blankEnumValue)), "id", field.TextOf(name))
	}).Items), names
}

// followEnums makes the levels' fields, the tilesets' tags and the rules' biomes follow the edits to enums.
func (w *writer) followEnums(changes enumChanges) {
	if len(changes) == 0 {
		return
	}
	namesOf := func(uid field.Value, name field.Value) field.Value {
		if now, known := changes[intOf(uid)][name.Text]; known && uid.Shape != field.NullShape {
			return textOrNull(now)
		}
		return name
	}
	defs := editEach(w.doc.root.Get("defs"), "levelFields", func(def field.Value) field.Value {
		if _, uid := kindOf(def); uid.Shape != field.NullShape && changes[intOf(uid)] != nil {
			def = def.With("__type", typeText("LocalEnum."+w.doc.enum(uid).Get("identifier").Text, def.Get("isArray").Bool))
		}
		return refresh(def, "defaultOverride", changes.follow(def, def.Get("defaultOverride")))
	})
	defs = editEach(defs, "tilesets", func(def field.Value) field.Value {
		def = editEach(def, "enumTags", func(tag field.Value) field.Value {
			return refresh(tag, "enumValueId", namesOf(def.Get("tagsSourceEnumUid"), tag.Get("enumValueId")))
		})
		return withList(def, "enumTags", slices.DeleteFunc(slices.Clone(def.Get("enumTags").Items), func(tag field.Value) bool { return tag.Get("enumValueId").Text == "" }))
	})
	defs = editEach(defs, "layers", func(def field.Value) field.Value {
		_, biomes := kindOf(w.doc.def("levelFields", def.Get("biomeFieldUid")))
		return editEach(def, "autoRuleGroups", func(group field.Value) field.Value {
			return editEach(group, "requiredBiomeValues", func(name field.Value) field.Value { return orElse(namesOf(biomes, name), name) })
		})
	})
	w.doc.root = w.doc.root.With("defs", defs)
}
