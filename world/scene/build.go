package scene

import (
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/progress"
)

// Source says how to read entities from data.
type Source struct {
	// Context gives the folder that paths are relative to.
	Context field.Context
	// Stored means that the data is a file's: its ids are kept, and so is whatever this
	// version does not know. Otherwise that is an error, and entities get new ids.
	Stored bool
}

// builder makes entities first and sets fields last, so that a field can name any of them.
type builder struct {
	scene           *Scene
	context         field.Context
	keepIDs, strict bool
	renamed         map[ID]ID // from ids in the data
	planned         []plannedComponent
	// scope is the copy that is being built: names mean its own entities first.
	scope *Entity
	// inPlace brings entities that exist into line with the data, and reverting finds them by their keys.
	inPlace, reverting   bool
	dropOrphans, sawCopy bool
	// restoreIDs gives entities the ids in the data, where those are free, though the data is not a file's.
	restoreIDs bool
	// foreign means that the data's ids are another scene's. inheriting is true while a field is set from a prefab instead.
	foreign, inheriting bool
}

type plannedComponent struct {
	// original is the one in a prefab that gives the fields left out, or nil.
	component, original Component
	fields              field.Value
	scope               *Entity
}

// Build makes entities from a list in the form that Describe writes, as one undo step.
func (s *Scene) Build(parent *Entity, list field.Value, source Source) ([]*Entity, error) {
	b := builder{scene: s, context: source.Context, keepIDs: source.Stored, strict: !source.Stored}
	return b.build(parent, list)
}

func (b *builder) build(parent *Entity, list field.Value) (built []*Entity, err error) {
	b.renamed = map[ID]ID{}
	err = b.scene.Do("Create", func() error {
		if b.keepIDs || b.restoreIDs {
			b.scene.Reserve(HighestID(list))
		}
		if built, err = b.entities(b.scene.orRoot(parent), list); err != nil {
			return err
		}
		return b.finish()
	})
	if err != nil {
		return nil, err
	}
	return built, nil
}

// HighestID is the highest id in a list of entities in the form that Describe writes.
func HighestID(list field.Value) (highest ID) {
	for _, data := range list.Items {
		id, _ := data.Get("id").AsInt() // Checked when the entity is made.
		highest = max(highest, ID(max(id, 0)), HighestID(data.Get("children")))
	}
	return highest
}

func (b *builder) entities(parent *Entity, list field.Value) ([]*Entity, error) {
	if list.Shape != field.ListShape && list.Shape != field.NullShape {
		return nil, list.Wants("a list of entities")
	}
	built := make([]*Entity, len(list.Items))
	for i, data := range list.Items {
		var err error
		if built[i], err = b.entity(parent, data, nil); err != nil {
			return nil, err
		}
	}
	return built, nil
}

var entityKeys = []string{"id", "name", "position", "enabled", "hidden", "prefab", "part", "key", "removed", "reordered", "components", "children"}

// KnownMembers is an entity's data with its keys respelt, less those that this version does not read.
func KnownMembers(data field.Value) field.Value {
	known := field.Object()
	for key, value := range data.FoldKeys(entityKeys).Members {
		if slices.Contains(entityKeys, key) {
			known.Add(key, value)
		}
	}
	return known
}

// entity builds one entity, which may be a part of the prefab that its parent takes after.
func (b *builder) entity(parent *Entity, data field.Value, part *Entity) (*Entity, error) {
	if data.Shape != field.ObjectShape {
		return nil, data.Wants("an entity in { }")
	}
	if err := progress.Advance(b.scene.ctx, 1); err != nil {
		return nil, err
	}
	data = data.FoldKeys(entityKeys)
	name, err := data.Get("name").AsText()
	if err != nil {
		return nil, fmt.Errorf("name: %w", err)
	}
	original, path, err := b.originalFor(data, part)
	switch {
	case err != nil:
		return nil, err
	case data.Has("name"):
	case original != nil:
		name = original.name
	case path == "":
		return nil, data.Errorf(`an entity needs a "name"`)
	}
	e := b.existing(parent, data, part)
	if e == nil {
		if e, err = b.spawn(parent, name, data); err != nil {
			return nil, err
		}
	}
	if b.scope == nil && !b.inPlace && (!b.keepIDs || path != "") {
		b.scope = e
		defer func() { b.scope = nil }()
	}
	own := traits{name: name, prefab: path, key: data.Get("key").Text, kept: e.kept}
	if original != nil {
		own.off, own.hidden = original.off, original.hidden
	}
	var local fixed.Vec
	if part != nil {
		own.key, local = part.key, part.local
	}
	for key, value := range data.Members {
		if err := b.member(e, &own, &local, key, value); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", name, key, err)
		}
	}
	e.setTraits("", func(t *traits) { *t = own })
	e.SetLocalPosition(local)
	if err := b.components(e, original, data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	orphans, err := b.children(e, original, data)
	b.keep(e, original, data, orphans)
	return e, err
}

func (b *builder) spawn(parent *Entity, name string, data field.Value) (e *Entity, err error) {
	var written, wanted int
	if data.Has("id") {
		if written, err = data.Get("id").AsInt(); err != nil || written < 0 {
			return nil, fmt.Errorf("%s: id: %w", name, data.Get("id").Wants("a whole number from 1"))
		}
	}
	if b.keepIDs || b.restoreIDs {
		wanted = written
	}
	if e, err = b.scene.spawn(name, parent, ID(wanted)); err != nil {
		return nil, data.WrapError(err)
	}
	if _, taken := b.renamed[ID(written)]; !taken && written != 0 && !b.inPlace {
		b.renamed[ID(written)] = e.id
	}
	return e, nil
}

func (b *builder) member(e *Entity, own *traits, local *fixed.Vec, key string, value field.Value) (err error) {
	switch {
	case key == "position":
		*local, err = value.AsVec()
	case key == "enabled":
		own.off, err = value.AsBool()
		own.off = !own.off
	case key == "hidden":
		own.hidden, err = value.AsBool()
	case slices.Contains(entityKeys, key):
	case b.strict:
		err = value.WrapError(field.Unknown("entity setting", key, entityKeys))
	default:
		e.extra = e.extra.With(key, value)
	}
	return err
}

// IDMapper is what the Entities of a field.Context also are while entities are being built from data.
// A custom field that holds ids asks it, so that among copies they name the copies.
type IDMapper interface {
	// MapID is the entity that was built for an id in the data, or with none that id, or 0 if it is another scene's.
	MapID(id ID) ID
}

// MapID implements Copying.
func (b *builder) MapID(id ID) ID {
	if twin, built := b.renamed[id]; built {
		return twin
	}
	if b.foreign && !b.inheriting {
		return 0
	}
	return id
}
