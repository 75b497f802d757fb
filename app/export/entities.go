package export

import (
	"cmp"
	"slices"

	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

func (p *pack) entities(list field.Value, dir, file string) field.Value {
	list.Items = slices.Clone(list.Items)
	for i, data := range list.Items {
		list.Items[i] = p.entity(data, dir, file)
	}
	return list
}

// entity packs what an entity's data names, and gives that data as the game needs it: with paths for the
// zip, and without what only other editors read. Its paths start from dir.
func (p *pack) entity(data field.Value, dir, file string) field.Value {
	data = scene.KnownMembers(data)
	where := file + ": " + cmp.Or(data.Get("name").Text, data.Get("part").Text)
	for i, key := range data.Keys {
		switch value := &data.Items[i]; key {
		case "name":
			p.hear(*value)
		case "children":
			*value = p.entities(*value, dir, file)
		case "components":
			*value = p.components(*value, dir, where)
		case "prefab":
			if prefab, _ := (field.Context{Dir: dir}).Resolve(value.Text); prefab != "" { // Only a confined context fails.
				p.fault(where+": prefab", p.require(prefab, scene.PrefabExtension))
				value.Text = field.Context{Dir: p.movedDir(dir)}.Relative(p.moved(prefab))
			}
		}
	}
	return data
}

func (p *pack) components(all field.Value, dir, where string) field.Value {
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
		known := field.Object()
		for name, value := range fields.Members {
			if f := t.Field(name); f != nil {
				known.Add(name, p.value(t, f, value, dir, where))
			}
		}
		kept.Add(name, known)
	}
	return kept
}

// tiledClasses is the part of a Tiled Data that scripts read, or null.
func (p *pack) tiledClasses(fields field.Value, dir, where string) field.Value {
	classes, err := tiled.PublicFields(fields, dir, p.movedDir(dir), func(source field.Path) field.Path {
		p.said[source] = true // Only a script would open it.
		return p.moved(source)
	})
	p.fault(where+": "+tiled.Type.Name, err)
	p.hear(classes)
	return classes
}

// value finds the files in a field by parsing it, so a new kind of field needs no code here.
func (p *pack) value(t *scene.Type, f *field.Field, value field.Value, dir, where string) field.Value {
	if f.Kind == field.TextKind {
		p.hear(value)
	}
	if f.Computed || f.Kind != field.FileKind && f.Kind != field.RowsKind && f.Kind != field.DataKind {
		return value
	}
	var named []field.Path
	parsed, err := f.Parse(value, field.Context{Dir: dir, Entities: p.scene, Redirect: func(source field.Path) field.Path {
		named = append(named, source)
		return p.moved(source)
	}})
	properties := t == mapobject.PropertiesType || t == mapobject.MapPropertiesType
	if properties || named == nil {
		p.hear(value)
	}
	for _, source := range named {
		switch {
		case properties: // Only a script would open it.
			p.said[source] = true
		case f.Kind != field.FileKind || slices.ContainsFunc(f.Extensions, func(ending string) bool { return kindOf(field.Path(ending)) != "" }):
			p.fault(where+": "+t.Name+": "+f.Name, p.require(source, kindFor(f, source)))
		}
	}
	if err == nil && named != nil {
		value, _ = field.Encode(parsed, field.Context{Dir: p.movedDir(dir), Entities: p.scene}) // It was a field's.
	}
	return value
}

// kindFor goes by the field where that takes one kind of file, since a file's name may end in anything.
func kindFor(f *field.Field, source field.Path) string {
	if len(f.Extensions) == 1 {
		return kindOf(field.Path(f.Extensions[0]))
	}
	return kindOf(source)
}
