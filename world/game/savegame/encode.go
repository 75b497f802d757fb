package savegame

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Format is the version of the saved games that are written.
const Format = 1

// MaxBytes is the size of the largest saved game, set above real use.
const MaxBytes = 256 << 20

// ErrTooLarge is the error for a saved game of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("the saved game is larger than the limit of %d MB", MaxBytes>>20)

// Among a component's changed fields, cellsKey holds a Tilemap's changed cells, and stateKey what a play.StateSaver lists.
const cellsKey, stateKey = "cells", "more"

// Game is a playing game, divided into places.
type Game struct {
	Scene  *scene.Scene
	Places []Place
	// Current is the index of the place in play.
	Current, Clock int
	Values         field.Value
	Pausers        []play.Pauser
	// Sound is an object that package sound writes and reads.
	Sound field.Value
	// PlaceOf gives the index of a top entity's place. Only Encode needs it.
	PlaceOf func(root *scene.Entity) int
}

// Place is a scene or a level.
type Place struct {
	// File is its own file, and Main the one that it is read with: the same, or its world.
	File, Main field.Path
	// Started means that it has been in play.
	Started bool
	// Corner is its level's position. Top entities are saved relative to it, so that the level can be moved in its world.
	Corner  fixed.Vec
	Origins []Origin
	// Untouched is a scene that holds the place as it is before any play. Only Encode needs these.
	Untouched        *scene.Scene
	UntouchedOrigins []Origin
}

// original is where a playing entity came from.
type original struct {
	Origin
	place     int
	untouched *scene.Entity
}

type encoder struct {
	Game
	originals map[scene.ID]original
	// playing maps each untouched entity to the id that it has, or had, in the game.
	playing map[*scene.Entity]scene.ID
	// named holds the entities that what has been written refers to. They need a record even if they have not changed.
	named map[scene.ID]bool
}

// Encode writes a game's differences from its scenes.
func Encode(g Game) field.Value {
	w := encoder{g, map[scene.ID]original{}, map[*scene.Entity]scene.ID{}, map[scene.ID]bool{}}
	places := field.ListOf()
	for i, p := range g.Places {
		places.Items = append(places.Items, w.place(i, p))
	}
	values := field.Object()
	for name, value := range g.Values.Members {
		values.Add(name, encodeData(value, w.name))
	}
	pausers := field.ListOf()
	for _, p := range g.Pausers {
		if p.Entity != 0 { // Any other pause is of the menu that the game is being saved from.
			pausers.Items = append(pausers.Items, field.ListOf(field.NumberOf(w.name(p.Entity)), field.TextOf(p.Component)))
		}
	}
	var entities []*scene.Entity
	var changes []field.Value
	for _, root := range slices.Concat(g.Scene.Parked(), g.Scene.Roots()) {
		for e := range root.Tree() {
			entities, changes = append(entities, e), append(changes, w.changes(e))
		}
	}
	records := field.ListOf()
	for i, e := range entities {
		if len(changes[i].Keys) > 0 || w.named[e.ID()] {
			records.Items = append(records.Items, w.record(e.ID(), changes[i]))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(w.originals)) {
		if g.Scene.Entity(id) == nil {
			records.Items = append(records.Items, w.record(id, field.Object().With("removed", field.BoolOf(true))))
		}
	}
	file := field.Object().With("format", field.NumberOf(Format))
	file.Add("place", field.NumberOf(g.Current))
	file.Add("clock", field.NumberOf(g.Clock))
	file.Add("values", values)
	if len(pausers.Items) > 0 {
		file.Add("pausedBy", pausers)
	}
	if len(g.Sound.Keys) > 0 {
		file.Add("sound", g.Sound)
	}
	file.Add("places", places)
	file.Add("entities", records)
	return file
}

// place notes the originals of a place's entities, and describes the place.
func (w *encoder) place(i int, p Place) field.Value {
	matched := match(p.Origins, p.UntouchedOrigins)
	var lastID scene.ID
	for _, o := range p.UntouchedOrigins {
		lastID = max(lastID, o.FileID)
	}
	for _, o := range withNamesakes(p.Origins) {
		if id := matched[o.Entity]; id != 0 {
			untouched := p.Untouched.Entity(id)
			w.originals[o.Entity], w.playing[untouched] = original{o, i, untouched}, o.Entity
		}
	}
	folder := field.Context{Dir: w.Scene.Project().Dir}
	data := field.Object().With("file", field.TextOf(folder.Relative(p.File)))
	if p.Main != p.File {
		data.Add("world", field.TextOf(folder.Relative(p.Main)))
	}
	data.Add("started", field.BoolOf(p.Started))
	data.Add("lastID", field.NumberOf(lastID))
	return data
}

// name returns the number to write for an entity, and makes sure that it gets a record.
func (w *encoder) name(id scene.ID) scene.ID {
	w.named[id] = true
	return id
}

// record puts an entity's number and origin before its changes.
func (w *encoder) record(id scene.ID, changes field.Value) field.Value {
	data := field.Object().With("number", field.NumberOf(id))
	if o, found := w.originals[id]; found {
		was := field.Object().With("place", field.NumberOf(o.place)).With("id", field.NumberOf(o.FileID)).With("name", field.TextOf(o.Name)).With("at", field.VecOf(o.At))
		if o.hadNamesake {
			was.Add("namesakes", field.BoolOf(true))
		}
		data.Add("was", was)
	}
	return data.WithMissing(changes)
}

// changes writes how an entity differs from its original or, if it has none, from a new entity.
func (w *encoder) changes(e *scene.Entity) (data field.Value) {
	o, parent := w.originals[e.ID()], e.Parent()
	before, position := o.untouched, e.LocalPosition()
	moved := before == nil || (parent == nil) != (before.Parent() == nil)
	if parent != nil {
		if moved = moved || w.playing[before.Parent()] != parent.ID(); moved {
			data.Add("parent", field.NumberOf(w.name(parent.ID())))
		}
	} else if place := w.PlaceOf(e); moved || place != o.place {
		data.Add("place", field.NumberOf(place))
		moved, position = true, position.Sub(w.Places[place].Corner)
	}
	if before == nil || e.Name() != before.Name() {
		data.Add("name", field.TextOf(e.Name()))
	}
	if moved || position != before.LocalPosition() {
		data.Add("position", field.VecOf(position))
	}
	if e.Enabled() != (before == nil || before.Enabled()) {
		data.Add("enabled", field.BoolOf(e.Enabled()))
	}
	if e.Hidden() != (before != nil && before.Hidden()) {
		data.Add("hidden", field.BoolOf(e.Hidden()))
	}
	var components, added, lost field.Value
	for _, c := range e.Components() {
		old := before.Component(c.Type())
		switch fields := w.changedFields(c, old); {
		case old == nil:
			added.Add(c.Type().Name, fields)
		case len(fields.Keys) > 0:
			components.Add(c.Type().Name, fields)
		}
	}
	if before != nil {
		for _, c := range before.Components() {
			if e.Component(c.Type()) == nil {
				lost = field.ListOf(append(lost.Items, field.TextOf(c.Type().Name))...)
			}
		}
	}
	for i, value := range []field.Value{components, added, lost} {
		if len(value.Items) > 0 {
			data.Add([]string{"components", "added", "lost"}[i], value)
		}
	}
	return data
}

// isSaved leaves out the fields that follow from others.
func isSaved(f *field.Field) bool { return !f.Derived && (!f.Computed || !f.Unsaved && !f.ReadOnly) }

// changedFields writes the fields of a component that differ from an untouched one's or, if that is nil, from their defaults.
func (w *encoder) changedFields(c, old scene.Component) field.Value {
	fields := field.Object()
	m, isMap := c.(*tilemap.Tilemap)
	byCell := isMap && old != nil && m.Cells().Size() == old.(*tilemap.Tilemap).Cells().Size()
	same := func(id scene.ID) scene.ID { return id }
	for _, f := range c.Type().Fields {
		if !isSaved(f) || byCell && m.SharesField(f) || old != nil && plainlyEqual(c, old, f) {
			continue
		}
		var before field.Value
		switch {
		case old != nil:
			before = w.value(old, f, func(id scene.ID) scene.ID { return w.playingID(old.Entity().Scene(), id) }, same)
		case f.Computed:
			before = f.Default
		default:
			before = w.value(c.Type().Blank(), f, same, same)
		}
		if !w.value(c, f, same, same).Equal(before) {
			fields.Add(f.Name, w.value(c, f, same, w.name))
		}
	}
	if saver, saves := c.(play.StateSaver); saves {
		if rows := saver.SavedState(); len(rows) > 0 {
			fields.Add(stateKey, field.ListFrom(rows, func(row []int) field.Value { return field.ListFrom(row, field.NumberOf) }))
		}
	}
	if byCell {
		if runs := changedCells(m.Cells(), old.(*tilemap.Tilemap).Cells()); len(runs.Items) > 0 {
			fields.Add(cellsKey, runs)
		}
	}
	return fields
}

// plainlyEqual reports whether a field holds the same number, text or the like in two components. Most fields do, and this
// is far quicker than writing them.
func plainlyEqual(a, b scene.Component, f *field.Field) bool {
	if f.Computed || f.Kind == field.EntityKind {
		return false
	}
	stored := f.Storage(reflect.ValueOf(a))
	isPlain := stored.Kind() <= reflect.Float64 || stored.Kind() == reflect.String || stored.Type() == reflect.TypeFor[fixed.Vec]()
	return isPlain && stored.Equal(f.Storage(reflect.ValueOf(b)))
}

// playingID converts an id in an untouched scene to the game's.
func (w *encoder) playingID(untouched *scene.Scene, id scene.ID) scene.ID {
	if link, linked := untouched.UnresolvedLink(id); linked {
		return w.Scene.KnownLink(link)
	}
	return w.playing[untouched.Entity(id)]
}

// value writes a field. toPlaying converts the ids in it to the game's, and number is then given each.
func (w *encoder) value(c scene.Component, f *field.Field, toPlaying, number func(scene.ID) scene.ID) field.Value {
	s := w.Scene
	context := field.Context{Dir: s.Project().Dir, Entities: s}
	if e := c.Entity(); e != nil {
		context.Entities = e.Scene()
	}
	context.Renumber = func(id scene.ID) scene.ID { return number(toPlaying(id)) }
	context.LinkTo = func(id scene.ID) (field.Link, bool) { return s.UnresolvedLink(toPlaying(id)) }
	if f.Kind == field.EntityKind && !f.Computed {
		id := scene.ReferenceIn(c, f)
		if link, linked := context.FormatLink(id); linked {
			return field.TextOf(link)
		}
		return field.NumberOf(context.Renumber(id))
	}
	value := f.Get(reflect.ValueOf(c), context)
	if f.Computed {
		return value
	}
	switch stored := f.Storage(reflect.ValueOf(c)).Addr().Interface().(type) {
	case *field.Value:
		return encodeData(value, context.Renumber)
	case *field.EntityIDs:
		return field.ListFrom(*stored, func(id scene.ID) field.Value { return field.NumberOf(context.Renumber(id)) })
	case scene.Listened:
		return field.ListFrom(stored.Listeners(), func(l scene.Listener) field.Value {
			return field.ListOf(field.NumberOf(context.Renumber(l.Entity)), field.TextOf(l.Function))
		})
	}
	return entitiesAsNumbers(value)
}

// entitiesAsNumbers replaces each entity in a value with its number, which JSON can hold.
func entitiesAsNumbers(v field.Value) field.Value {
	if v.Shape == field.EntityShape {
		return field.NumberOf(v.Number)
	}
	if len(v.Items) > 0 {
		v.Items = field.ListFrom(v.Items, entitiesAsNumbers).Items
	}
	return v
}
