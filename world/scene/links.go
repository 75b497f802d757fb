package scene

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/zeebo/xxh3"

	"tilewright/world/field"
	"tilewright/world/scene/history"
)

// A field refers to an entity in another file by an id, as it does to any other. The id is kept for that entity from
// when the link is first read, so loading the entity's file changes no field.

// linkTable pairs links with the ids that stand for them. Undo does not change it, but a rewind does, since that frees ids.
type linkTable struct {
	ids   map[field.Link]ID
	links map[ID]field.Link
}

// LinkID implements field.Linker.
func (s *Scene) LinkID(link field.Link) ID {
	if s.linked.ids[link] == 0 {
		s.Reserve(s.ids.Last + 1)
		s.Bind(link, s.ids.Last)
	}
	return s.linked.ids[link]
}

// Bind makes a link lead to the entity with an id.
func (s *Scene) Bind(link field.Link, id ID) {
	if s.linked.ids == nil {
		s.linked = linkTable{map[field.Link]ID{}, map[ID]field.Link{}}
	}
	binding := &bindChange{s.linked, link, id, id, link}
	if s.Recording() {
		s.Apply("", binding)
	} else {
		binding.Swap()
	}
}

// bindChange sets the id for a link, and the link for an id. A zero value stands for none.
type bindChange struct {
	table     linkTable
	link      field.Link
	idForLink ID
	id        ID
	linkForID field.Link
}

func (c *bindChange) Swap() {
	swapEntry(c.table.ids, c.link, &c.idForLink)
	swapEntry(c.table.links, c.id, &c.linkForID)
}

func swapEntry[K, V comparable](entries map[K]V, key K, value *V) {
	var none V
	old := entries[key]
	if *value == none {
		delete(entries, key)
	} else {
		entries[key] = *value
	}
	*value = old
}

// KnownLink returns the id that stands for a link, or 0 if there is none yet.
func (s *Scene) KnownLink(link field.Link) ID { return s.linked.ids[link] }

// Links returns the link for each id that has one. The map must not be changed.
func (s *Scene) Links() map[ID]field.Link { return s.linked.links }

// SetLinks replaces all the links, as a change that can be undone.
func (s *Scene) SetLinks(links map[ID]field.Link) {
	table := linkTable{map[field.Link]ID{}, map[ID]field.Link{}}
	for id, link := range links {
		table.ids[link], table.links[id] = max(table.ids[link], id), link
	}
	s.Apply("", &history.Assignment[linkTable]{Target: &s.linked, Value: table})
}

// BoundLink returns the link by which other files know the entity with an id.
func (s *Scene) BoundLink(id ID) (field.Link, bool) {
	link, bound := s.linked.links[id]
	return link, bound
}

// UnresolvedLink implements field.Linker. It is how a game learns where a field leads when the other level is not open.
func (s *Scene) UnresolvedLink(id ID) (field.Link, bool) {
	link, bound := s.linked.links[id]
	return link, bound && s.byID[id] == nil
}

// Anchor is the key by which other files link to the entity, or "" if none ever has.
func (e *Entity) Anchor() string { return e.anchor }

// FindAnchor returns the entity that has an anchor, or nil.
func (s *Scene) FindAnchor(anchor string) *Entity {
	for e := range s.Entities() {
		if e.anchor == anchor && anchor != "" {
			return e
		}
	}
	return nil
}

var notInAnchor = regexp.MustCompile(`[^a-z0-9]+`)

// GiveAnchor gives the entity an anchor, unless it has one. The anchor starts with the entity's name, for those who read
// the file. Undo leaves it, since saved files may use it.
func (e *Entity) GiveAnchor() {
	if e.anchor == "" {
		name := notInAnchor.ReplaceAllString(strings.ToLower(e.name), "-")
		sum := xxh3.HashString(fmt.Sprint(e.name, e.id, e.Position(), e.scene.Count()))
		e.anchor = strings.TrimLeft(fmt.Sprintf("%.24s-%06x", name, sum>>40), "-")
	}
}

// EachReference visits the ids that the entity's saved fields and custom properties refer to.
func (e *Entity) EachReference(visit func(ID)) {
	context := field.Context{Entities: e.scene, Renumber: func(id ID) ID {
		if id != 0 {
			visit(id)
		}
		return id
	}}
	for _, c := range e.components {
		for _, f := range c.Type().Fields {
			switch {
			case f.Unsaved:
			case f.Kind == field.EntityKind:
				context.Renumber(ReferenceIn(c, f))
			case f.Kind == field.RowsKind && c.Type().dataOnly:
				f.Get(reflect.ValueOf(c), context)
			}
		}
	}
}

// Section is some of a scene's entities that are saved in a file of their own, as a level of a world is.
type Section struct {
	scene *Scene
	file  field.Path
	// ids has each entity's id in the file, and names counts how many of the entities have each name.
	ids    map[ID]ID
	names  map[string]int
	linkTo func(*Entity) field.Link
}

// NewSection prepares to write some entities, and all inside them, to a file. linkTo names any other entity.
func (s *Scene) NewSection(file field.Path, roots []*Entity, linkTo func(*Entity) field.Link) *Section {
	section := &Section{s, file, map[ID]ID{}, map[string]int{"": 1}, linkTo}
	var unnumbered []*Entity
	taken, highest := map[ID]bool{0: true}, ID(0)
	number := func(e *Entity, id ID) { section.ids[e.id], taken[id], highest = id, true, max(highest, id) }
	for _, root := range roots {
		for e := range root.Tree() {
			section.names[e.name]++
			if taken[e.fileID] {
				unnumbered = append(unnumbered, e)
			} else {
				number(e, e.fileID)
			}
		}
	}
	for _, e := range unnumbered {
		if taken[e.id] {
			number(e, highest+1)
		} else {
			number(e, e.id)
		}
	}
	return section
}

// LinkTo returns the link for an id whose entity is outside the section.
func (section *Section) LinkTo(id ID) (field.Link, bool) {
	if e := section.scene.byID[id]; e != nil && section.ids[id] == 0 {
		return section.linkTo(e), true
	}
	link, unresolved := section.scene.UnresolvedLink(id)
	return link, unresolved && link.File != section.file
}

// Context is how values are written in this form, in a scene.
func (form Form) Context(s *Scene) field.Context {
	if section := form.Section; section != nil {
		return field.Context{Dir: form.Dir, Entities: s, LinkTo: section.LinkTo, Renumber: func(id ID) ID { return section.ids[id] }}
	}
	context := field.Context{Dir: form.Dir, Entities: s, LinkTo: s.UnresolvedLink, Renumber: form.Renumber}
	switch {
	case form.prefab != nil && form.prefab.fromScene:
		// A scene's id would name some other entity wherever else the prefab is placed. The copy keeps the link as an override.
		context.Renumber = func(ID) ID { return 0 }
	case form.Renumber == nil:
		context.Renumber = s.ifAlive
	}
	return context
}

// SectionSource says where the data of a Section goes when it is built. Its ids and names mean only its own entities.
type SectionSource struct {
	File field.Path
	// KeepIDs lets entities have the ids in the file where those are free. It is safe only while the scene is being
	// opened, since later an id may belong to an entity that undo can bring back.
	KeepIDs bool
}

// NumberForFile gives the entities inside a section that was just built the ids that its file left out. Those depend only
// on that file, and not on what else the scene holds.
func (e *Entity) NumberForFile() {
	var highest ID
	for inside := range e.Descendants() {
		highest = max(highest, inside.fileID)
	}
	for inside := range e.Descendants() {
		if inside.fileID == 0 {
			highest++
			inside.fileID = highest
		}
	}
}

// Unloaded reports whether what belongs inside the entity is still in a file. Until it is read, nothing can be put there.
func (e *Entity) Unloaded() bool { return e.unloaded }

// SetUnloaded sets Unloaded. It is no edit.
func (e *Entity) SetUnloaded(unloaded bool) { e.unloaded = unloaded }

// OutOfView reports whether the editor is leaving the entity out of its view, as it does a level at another depth.
func (e *Entity) OutOfView() bool { return e.outOfView }

// SetOutOfView sets OutOfView. It is no edit, and is not saved.
func (e *Entity) SetOutOfView(out bool) { e.outOfView = out }

// LinkID implements field.Linker.
func (b *builder) LinkID(link field.Link) ID { return b.scene.LinkID(link) }

// UnresolvedLink implements field.Linker.
func (b *builder) UnresolvedLink(id ID) (field.Link, bool) { return b.scene.UnresolvedLink(id) }

// idInSection returns the id for an entity of a section that is being built, or 0 for a new one.
func (b *builder) idInSection(written ID, anchor string) ID {
	if reserved := b.scene.linked.ids[field.Link{File: b.section.File, Anchor: anchor}]; anchor != "" && reserved != 0 {
		return reserved
	}
	if _, reserved := b.scene.linked.links[written]; b.section.KeepIDs && !reserved {
		return written
	}
	return 0
}
