package scene

import (
	"cmp"
	"fmt"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/progress"
)

// Source says how to read entities from data.
type Source struct {
	// Context resolves the paths in the data.
	Context field.Context
	// Stored means that the data comes from a file, so its ids are kept, and so is anything that this version does
	// not know. Otherwise anything unknown is an error, and the entities get new ids.
	Stored bool
	// Section is set for stored data that is only one of the scene's files.
	Section *SectionSource
}

// builder makes entities from data in two passes. entity makes the entities and their blank components, and
// finish then sets the fields, so that a field can name an entity that comes later in the data.
type builder struct {
	scene   *Scene
	context field.Context
	// strict makes anything unknown in the data an error. Otherwise it is kept, to be saved again.
	strict bool
	// keepIDs means that the data is a file's, so entities get the ids in it. restoreIDs does the same for
	// entities that were cut from this scene.
	keepIDs, restoreIDs bool
	// foreign means that the data comes from another scene, so its other ids mean nothing here.
	foreign bool
	// inPlace updates existing entities to match the data, finding them by id. With reverting it also finds parts by key.
	inPlace, reverting bool
	// dropOrphans discards overrides of parts that a prefab no longer has.
	dropOrphans bool

	// section is Source.Section. sectionNames has the first of the section's entities with each name.
	section      *SectionSource
	sectionNames map[string]ID

	// builtIDs maps the ids in the data to those of the entities that were built.
	builtIDs map[ID]ID
	// planned lists the components whose fields finish must set.
	planned []plannedComponent
	// scope is the copy that is being built. A name in its fields is looked up among its own entities first.
	scope *Entity
	// sawCopy means that the data has named a prefab.
	sawCopy bool
	// inheriting is true while a field is being set from a prefab, and not from the data.
	inheriting bool
}

// plannedComponent is a component that waits for its fields.
type plannedComponent struct {
	// original is the prefab's component that supplies the fields which the data leaves out, or nil.
	component, original Component
	fields              field.Value
	scope               *Entity
}

// Build makes entities from a list in the form that Describe writes, as one undo step.
func (s *Scene) Build(parent *Entity, list field.Value, source Source) ([]*Entity, error) {
	b := builder{scene: s, context: source.Context, keepIDs: source.Stored, strict: !source.Stored}
	if source.Section != nil {
		b.section, b.sectionNames, b.foreign = source.Section, map[string]ID{}, true
	}
	return b.build(parent, list)
}

func (b *builder) build(parent *Entity, list field.Value) (built []*Entity, err error) {
	b.builtIDs = map[ID]ID{}
	err = b.scene.Do("Create", func() error {
		if b.keepIDs && (b.section == nil || b.section.KeepIDs) || b.restoreIDs {
			b.scene.Reserve(HighestID(list))
		}
		if err := checkEntityList(list); err != nil {
			return err
		}
		built = make([]*Entity, len(list.Items))
		for i, data := range list.Items {
			if built[i], err = b.entity(b.scene.orRoot(parent), data, nil); err != nil {
				return err
			}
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
		id, _ := data.Get("id").AsInt() // A bad id is reported when the entity is built.
		highest = max(highest, ID(max(id, 0)), HighestID(data.Get("children")))
	}
	return highest
}

func checkEntityList(list field.Value) error {
	if list.Shape != field.ListShape && list.Shape != field.NullShape {
		return list.Wants("a list of entities")
	}
	return nil
}

// entityKeys are the members that an entity's data can have.
var entityKeys = []string{"id", "name", "position", "enabled", "hidden", "prefab", "part", "key", "anchor", "removed", "reordered", "components", "children"}

// KnownMembers returns an entity's data with its keys in lower case, and without the members that this version does not know.
func KnownMembers(data field.Value) field.Value {
	known := field.Object()
	for key, value := range data.FoldKeys(entityKeys).Members {
		if slices.Contains(entityKeys, key) {
			known.Add(key, value)
		}
	}
	return known
}

// entity builds one entity and its descendants. If the entity is a part of a prefab's copy, part is its original.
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
	own := settings{name: name, prefab: path, key: data.Get("key").Text, unapplied: e.unapplied}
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
	e.changeSettings("", func(t *settings) { *t = own })
	e.SetLocalPosition(local)
	if err := b.components(e, original, data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	orphans, err := b.children(e, original, data)
	b.keepUnapplied(e, original, data, orphans)
	return e, err
}

// spawn makes an empty entity, with the id in the data if that is wanted and free.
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
	anchor := data.Get("anchor").Text
	if b.section != nil {
		wanted = int(b.idInSection(ID(written), anchor))
	}
	if e, err = b.scene.spawn(name, parent, ID(wanted)); err != nil {
		return nil, data.WrapError(err)
	}
	if b.keepIDs || b.restoreIDs && e.id == ID(written) { // A copy must not take the links to its original.
		e.anchor = anchor
	}
	if b.section != nil {
		e.fileID = ID(written)
		b.sectionNames[name] = cmp.Or(b.sectionNames[name], e.id)
		if link := (field.Link{File: b.section.File, Anchor: anchor}); anchor != "" && b.scene.byID[b.scene.linked.ids[link]] == nil {
			b.scene.Bind(link, e.id)
		}
	}
	if _, taken := b.builtIDs[ID(written)]; !taken && written != 0 && !b.inPlace {
		b.builtIDs[ID(written)] = e.id
	}
	return e, nil
}

// member reads one member of an entity's data into its settings or position.
func (b *builder) member(e *Entity, own *settings, local *fixed.Vec, key string, value field.Value) (err error) {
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
		e.unknownMembers = e.unknownMembers.With(key, value)
	}
	return err
}

// IDMapper is implemented by the Entities of a field.Context while entities are being built from data. A custom field
// that holds ids uses it, so that when entities are copied together, the copies refer to each other.
type IDMapper interface {
	// MapID returns the id of the entity that was built for an id in the data. If none was, it returns the same
	// id, or 0 if the data comes from another scene.
	MapID(id ID) ID
}

// MapID implements IDMapper.
func (b *builder) MapID(id ID) ID {
	if mapped, built := b.builtIDs[id]; built {
		return mapped
	}
	if b.foreign && !b.inheriting {
		return 0
	}
	return id
}
