package pack

import (
	"cmp"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

func (p *packer) packEntities(list field.Value, dir, file string) field.Value {
	list.Items = field.ListFrom(list.Items, func(data field.Value) field.Value { return p.packEntity(data, dir, file) }).Items
	return list
}

// packEntity packs the files that an entity's data names. It returns that data as the game needs it: with paths that work in
// the zip, and without the members that only other editors read. Paths in the data are relative to dir, and file names its
// file in errors.
func (p *packer) packEntity(data field.Value, dir, file string) field.Value {
	data = scene.KnownMembers(data)
	where := file + ": " + cmp.Or(data.Get("name").Text, data.Get("part").Text)
	for i, key := range data.Keys {
		switch value := &data.Items[i]; key {
		case "name":
			p.noteShown(*value, "")
		case "children":
			*value = p.packEntities(*value, dir, file)
		case "components":
			*value = p.packComponents(*value, dir, where)
		case "prefab":
			if prefab, _ := (field.Context{Dir: dir}).Resolve(value.Text); prefab != "" { // Resolve fails only if Within is set.
				p.addError(where+": prefab", p.require(prefab, scene.PrefabExtension))
				value.Text = field.Context{Dir: p.packedDir(dir)}.Relative(p.packedPath(prefab))
			}
		}
	}
	return data
}

func (p *packer) packComponents(all field.Value, dir, where string) field.Value {
	kept := field.Object()
	for name, fields := range all.Members {
		t, err := scene.TypeNamed(name)
		if err != nil {
			continue
		}
		if t == tiled.Type {
			if classes := p.tiledClasses(fields, dir, where); classes.Shape != field.NullShape {
				kept.Add(name, classes)
			}
			continue
		}
		p.noteUse(t, where)
		known := field.Object()
		for name, value := range fields.Members {
			if f := t.Field(name); f != nil {
				known.Add(name, p.packField(t, f, value, dir, where))
				p.noteShownField(t, f, fields, dir)
			}
		}
		kept.Add(name, known)
	}
	return kept
}

func (p *packer) noteUse(t *scene.Type, where string) { p.uses[t] = cmp.Or(p.uses[t], where) }

// tiledClasses returns the part of a Tiled Data component that scripts can read, or null if there is none.
func (p *packer) tiledClasses(fields field.Value, dir, where string) field.Value {
	classes, err := tiled.PublicFields(fields, dir, p.packedDir(dir), func(source field.Path) field.Path {
		p.mentioned[source] = true // Only a script could open this file.
		return p.packedPath(source)
	})
	p.addError(where+": "+tiled.Type.Name, err)
	p.noteTexts(classes)
	return classes
}

// packField packs the files that a field names, and returns its value with paths that work in the zip. It finds the paths by
// parsing the value, so a new kind of field needs no code here.
func (p *packer) packField(t *scene.Type, f *field.Field, value field.Value, dir, where string) field.Value {
	if f.Kind == field.TextKind {
		p.noteTexts(value)
	}
	mayBeLink := f.Kind == field.EntityKind && strings.Contains(value.Text, "#")
	if !f.HoldsPaths() && !mayBeLink {
		return value
	}
	links := &linkList{Scene: p.scene}
	var named []field.Path
	parsed, err := f.Parse(value, field.Context{Dir: dir, Entities: links, Redirect: func(source field.Path) field.Path {
		named = append(named, source)
		return p.packedPath(source)
	}})
	properties := t == mapobject.PropertiesType || t == mapobject.MapPropertiesType || t == scripting.Type && f.Kind == field.RowsKind
	if properties || named == nil || f.Kind == field.StepsKind {
		p.noteTexts(value)
	}
	for _, source := range named {
		switch {
		case t == level.Type: // Its entities are packed with its world.
		case links.leadsTo(p.packedPath(source)):
			p.linked[source] = p.linked[source] || !properties
		case properties: // Only a script could open this file.
			p.mentioned[source] = true
		case f.Kind != field.FileKind || slices.ContainsFunc(f.Extensions, func(ending string) bool { return gameExtension(field.Path(ending)) != "" }):
			p.addError(where+": "+t.Name+": "+f.Name, p.require(source, extensionFor(f, source)))
		}
	}
	if err == nil && named != nil {
		if mayBeLink {
			link, _ := field.Context{Dir: p.packedDir(dir), Entities: links}.FormatLink(links.lastID())
			return field.TextOf(link)
		}
		value, _ = field.Encode(parsed, field.Context{Dir: p.packedDir(dir), Entities: links}) // A value that was just parsed can be encoded.
	}
	return value
}

// extensionFor says how to read a file that a field names. If the field takes only one kind of file, that decides, since the
// file's own name may end in anything.
func extensionFor(f *field.Field, source field.Path) string {
	if len(f.Extensions) == 1 {
		return gameExtension(field.Path(f.Extensions[0]))
	}
	return gameExtension(source)
}
