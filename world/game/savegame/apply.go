package savegame

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Result is what the caller of Apply has left to do.
type Result struct {
	Values  field.Value
	Pausers []play.Pauser
	// Started says, for each of the game's places, whether it had been in play.
	Started []bool
	// PlaceOf has the index of the place for each entity that has been put at the top.
	PlaceOf map[*scene.Entity]int
	// New lists the entities that have been added to started places since the game was saved. They have yet to start.
	New []scene.ID
	// Warnings name what was left out because the game no longer allows it.
	Warnings []string
}

type applier struct {
	*Save
	game   Game
	result Result
	// places maps the index of a saved place to the game's, or to -1. ids maps a record's number to its entity.
	places []int
	ids    map[scene.ID]scene.ID
}

// Apply makes the saved changes to a game whose places are as their files have them, with nothing parked.
func (save *Save) Apply(game Game) (Result, error) {
	a := &applier{Save: save, game: game, ids: map[scene.ID]scene.ID{}}
	a.result = Result{Started: make([]bool, len(game.Places)), PlaceOf: map[*scene.Entity]int{}}
	a.matchPlaces()
	if err := a.arrange(); err != nil {
		return a.result, save.file.Locate(err)
	}
	for _, r := range save.records {
		if e := game.Scene.Entity(a.ids[r.Entity]); e != nil {
			a.setComponents(e, r.data)
		}
	}
	values := save.file.Get("values")
	for _, name := range slices.Compact(slices.Sorted(slices.Values(values.Keys))) {
		value, _ := decodeData(values.Get(name), a.entityValue) // Parse has checked it.
		a.result.Values.Add(name, value)
	}
	for _, pair := range save.file.Get("pausedBy").Items {
		if len(pair.Items) == 2 && a.ids[scene.ID(pair.Items[0].Number)] != 0 {
			a.result.Pausers = append(a.result.Pausers, play.Pauser{Entity: a.ids[scene.ID(pair.Items[0].Number)], Component: pair.Items[1].Text})
		}
	}
	scene.RunFinishers(game.Scene)
	for _, resumer := range scene.AllIncludingOff[play.Resumer](game.Scene) {
		resumer.Resume(play.Of(game.Scene))
	}
	return a.result, nil
}

// matchPlaces finds the places and the entities that the save refers to.
func (a *applier) matchPlaces() {
	origins := make([][]Origin, len(a.Places))
	for _, r := range a.records {
		if r.wasIn >= 0 {
			origins[r.wasIn] = append(origins[r.wasIn], r.Origin)
		}
	}
	for saved, p := range a.Places {
		i := slices.IndexFunc(a.game.Places, func(other Place) bool { return other.File == p.File && other.Main == p.Main })
		a.places = append(a.places, i)
		if i < 0 {
			continue
		}
		matched := match(origins[saved], a.game.Places[i].Origins)
		maps.Copy(a.ids, matched)
		known := map[scene.ID]bool{}
		for _, id := range matched {
			known[id] = true
		}
		a.result.Started[i] = p.Started
		for _, o := range a.game.Places[i].Origins {
			if p.Started && o.FileID > a.lastIDs[saved] && !known[o.Entity] {
				a.result.New = append(a.result.New, o.Entity)
			}
		}
	}
}

// arrange adds, moves and removes entities, and gives them their own settings.
func (a *applier) arrange() error {
	s := a.game.Scene
	for _, r := range a.records {
		e, parent := s.Entity(a.ids[r.Entity]), s.Entity(a.ids[r.parent])
		hasHome := parent != nil || r.place >= 0 && a.places[r.place] >= 0
		var err error
		switch {
		case e == nil && r.wasIn < 0 && hasHome:
			if e, err = s.Spawn("", parent); err == nil {
				a.ids[r.Entity] = e.ID()
			}
		case e == nil:
			continue
		case hasHome && !parent.Within(e):
			err = e.MoveTo(parent, scene.MaxEntities)
		case r.parent != 0 || r.place >= 0: // Where it had gone is no longer in the game, so it stays where it began.
			r.position, r.place = nil, -1
		}
		if err != nil {
			return r.data.WrapError(err)
		}
		a.setSettings(e, r)
	}
	for _, r := range a.records {
		if r.data.Get("removed").Bool {
			s.Entity(a.ids[r.Entity]).Destroy()
		}
	}
	return nil
}

func (a *applier) setSettings(e *scene.Entity, r record) {
	if r.position != nil {
		e.SetLocalPosition(*r.position)
	}
	if r.place >= 0 && a.places[r.place] >= 0 {
		a.result.PlaceOf[e] = a.places[r.place]
		e.SetLocalPosition(e.LocalPosition().Add(a.game.Places[a.places[r.place]].Corner))
	}
	if r.data.Has("name") {
		e.SetName(r.data.Get("name").Text)
	}
	if r.data.Has("enabled") {
		e.SetEnabled(r.data.Get("enabled").Bool)
	}
	if r.data.Has("hidden") {
		e.SetHidden(r.data.Get("hidden").Bool)
	}
}

// setComponents adds, changes and removes an entity's components. Changes to one that the game no longer gives it are left out.
func (a *applier) setComponents(e *scene.Entity, data field.Value) {
	for name, fields := range data.Get("added").Members {
		if t, err := scene.TypeNamed(name); err == nil {
			a.setFields(attachWithNeeds(e, t), fields)
		}
	}
	for name, fields := range data.Get("components").Members {
		if c, _ := e.GetComponent(name); c != nil {
			a.setFields(c, fields)
		}
	}
	for _, name := range slices.Backward(data.Get("lost").Items) {
		_ = e.RemoveComponent(name.Text) // It is gone already, or is now needed by another.
	}
}

func attachWithNeeds(e *scene.Entity, t *scene.Type) scene.Component {
	c := e.Attach(t)
	for _, name := range t.Needs {
		if needed, err := scene.TypeNamed(name); err == nil && e.Component(needed) == nil {
			attachWithNeeds(e, needed)
		}
	}
	return c
}

// setFields goes in the order that the fields are declared, because one may depend on an earlier one.
func (a *applier) setFields(c scene.Component, fields field.Value) {
	warn := func(name string, err error) {
		if err != nil {
			where := strings.Join([]string{c.Entity().Name(), c.Type().Name, name}, ": ")
			a.result.Warnings = append(a.result.Warnings, a.file.Locate(fmt.Errorf("%s was left out: %w", where, err)).Error())
		}
	}
	for _, f := range c.Type().Fields {
		if fields.Has(f.Name) && isSaved(f) {
			warn(f.Name, a.setField(c, f, fields.Get(f.Name)))
		}
	}
	if saver, saves := c.(play.StateSaver); saves && fields.Has(stateKey) {
		rows := make([][]int, len(fields.Get(stateKey).Items))
		for i, row := range fields.Get(stateKey).Items {
			for _, number := range row.Items {
				rows[i] = append(rows[i], wholeNumber(number))
			}
		}
		saver.RestoreState(rows)
	}
	if m, isMap := c.(*tilemap.Tilemap); isMap {
		warn(cellsKey, setCells(m, fields.Get(cellsKey)))
	}
}

// setField sets a field and tells no FieldObserver, since all that followed from the change has been saved too.
func (a *applier) setField(c scene.Component, f *field.Field, value field.Value) (err error) {
	s := a.game.Scene
	context := field.Context{Dir: s.Project().Dir, Within: s.Project().Dir, NoLinks: s.Context().NoLinks, Entities: renumbered{s, a.ids}}
	idOf := func(number field.Value) scene.ID { return a.ids[scene.ID(number.Number)] }
	if f.Computed {
		return f.Set(reflect.ValueOf(c), value, context)
	}
	scene.Touch(c)
	switch stored := f.Storage(reflect.ValueOf(c)).Addr().Interface().(type) {
	case *scene.ID:
		if link, linked := context.ParseLink(value); linked {
			*stored = link
		} else {
			*stored = idOf(value)
		}
	case *field.Value:
		if value, err = decodeData(value, a.entityValue); err == nil {
			*stored = value
		}
	case *int:
		if f.ReadOnly && value.Shape == field.NumberShape { // Such as a digest, which may be larger than anything that a user can type.
			*stored = wholeNumber(value)
		} else {
			err = f.Set(reflect.ValueOf(c), value, context)
		}
	case *field.EntityIDs:
		*stored = nil
		for _, number := range value.Items {
			if idOf(number) != 0 {
				*stored = append(*stored, idOf(number))
			}
		}
		if f.Name == "Visitors" { // A trigger searches this list by id.
			slices.Sort(*stored)
		}
	case scene.Listened:
		var listeners []scene.Listener
		for _, pair := range value.Items {
			if len(pair.Items) == 2 && idOf(pair.Items[0]) != 0 {
				listeners = append(listeners, scene.Listener{Entity: idOf(pair.Items[0]), Function: pair.Items[1].Text})
			}
		}
		stored.SetListeners(listeners)
	default:
		err = f.Set(reflect.ValueOf(c), value, context)
	}
	return err
}

// wholeNumber limits a number first, since converting one that is out of range gives a different result on each processor.
func wholeNumber(v field.Value) int {
	const exact = 1 << 53
	return int(min(max(v.Number, -exact), exact))
}

// entityValue is the entity that a number stands for in data. One that is gone stays an entity, as a script expects.
func (a *applier) entityValue(number scene.ID) field.Value {
	if e := a.game.Scene.Entity(a.ids[number]); e != nil {
		return e.AsValue()
	}
	return field.Value{Shape: field.EntityShape}
}

// renumbered is the Entities of a field.Context in which entities have a saved game's numbers.
type renumbered struct {
	*scene.Scene
	ids map[scene.ID]scene.ID
}

// MapID implements scene.IDMapper.
func (r renumbered) MapID(number scene.ID) scene.ID { return r.ids[number] }
