package savegame

import (
	"cmp"
	"fmt"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Save is a saved game that has been read and checked.
type Save struct {
	// Places have only their File, Main and Started.
	Places         []Place
	Current, Clock int
	Sound          field.Value

	file disk.JSON
	// lastIDs has the highest id that each place's file held. An entity with a higher one has been added to the game since.
	lastIDs []scene.ID
	records []record
}

// record is what a saved game holds for one entity.
type record struct {
	// Origin has the entity's number. The rest of it is set if wasIn, the index of its first place, is not -1.
	Origin
	wasIn int
	// place is the index of the place at whose top it is now, or -1. parent is the number of the entity that it is now in, or 0.
	place    int
	parent   scene.ID
	position *fixed.Vec
	data     field.Value
}

// Parse reads a saved game for the game that a scene belongs to. where names it in errors.
func Parse(where string, text []byte, s *scene.Scene) (*Save, error) {
	file, err := disk.ParseJSON(where, text)
	if err == nil {
		err = file.CheckFormat(Format)
	}
	if err != nil {
		return nil, err
	}
	save := &Save{file: file}
	context := field.Context{Dir: s.Project().Dir, Within: s.Project().Dir, NoLinks: s.Context().NoLinks}
	if err := save.parse(context); err != nil {
		return nil, file.Locate(fmt.Errorf("the saved game is damaged: %w", err))
	}
	return save, nil
}

// member returns a member that must have a shape. It may be left out only if it is optional.
func member(data field.Value, key string, shape field.Shape, optional bool) (field.Value, error) {
	value := data.Get(key)
	switch {
	case value.Shape == shape, optional && !data.Has(key):
		return value, nil
	case !data.Has(key):
		return value, data.Errorf("%q is missing", key)
	}
	return value, value.Errorf("%q cannot be %s", key, value.Describe())
}

// whole returns a member that is a whole number from 0 to below a limit, or -1 if it is optional and left out.
func whole(data field.Value, key string, limit int, optional bool) (int, error) {
	value, err := member(data, key, field.NumberShape, optional)
	if err != nil || !data.Has(key) {
		return -1, err
	}
	n, err := value.AsInt()
	if err != nil || n < 0 || n >= limit {
		return -1, value.Errorf("%q cannot be %s", key, value.Describe())
	}
	return n, nil
}

// numberLimit is above any id and any clock.
const numberLimit = 1<<31 - 1

func (save *Save) parse(context field.Context) error {
	data := save.file.Value
	places, badPlaces := member(data, "places", field.ListShape, false)
	entities, badEntities := member(data, "entities", field.ListShape, false)
	values, badValues := member(data, "values", field.ObjectShape, false)
	current, badCurrent := whole(data, "place", len(places.Items), false)
	clock, badClock := whole(data, "clock", numberLimit, false)
	sound, badSound := member(data, "sound", field.ObjectShape, true)
	if err := cmp.Or(badSound, badPlaces, badEntities, badValues, badCurrent, badClock); err != nil {
		return err
	}
	save.Current, save.Clock, save.Sound = current, clock, sound
	for _, value := range values.Items {
		if _, err := decodeData(value, func(scene.ID) field.Value { return field.Value{} }); err != nil {
			return err
		}
	}
	for _, item := range places.Items {
		name, badName := member(item, "file", field.TextShape, false)
		file, badFile := context.Resolve(name.Text)
		world, badWorld := context.Resolve(item.Get("world").Text)
		lastID, badID := whole(item, "lastID", numberLimit, false)
		if err := cmp.Or(badName, item.WrapError(cmp.Or(badFile, badWorld)), badID); err != nil {
			return err
		}
		save.Places = append(save.Places, Place{File: file, Main: cmp.Or(world, file), Started: item.Get("started").Bool})
		save.lastIDs = append(save.lastIDs, scene.ID(lastID))
	}
	seen := map[scene.ID]bool{0: true}
	for _, item := range entities.Items {
		r, err := parseRecord(item, len(save.Places))
		switch {
		case err != nil:
			return err
		case seen[r.Entity]:
			return item.Errorf("the number %d cannot be used again", r.Entity)
		case !seen[r.parent]: // Records are in Hierarchy order, which also rules out an entity inside itself.
			return item.Errorf("the parent %d does not come before its child", r.parent)
		}
		seen[r.Entity], save.records = true, append(save.records, r)
	}
	return nil
}

// recordShapes gives the shapes of a record's members that are not read until it is applied.
var recordShapes = []struct {
	key   string
	shape field.Shape
}{
	{"was", field.ObjectShape}, {"removed", field.BoolShape}, {"name", field.TextShape}, {"enabled", field.BoolShape},
	{"hidden", field.BoolShape}, {"components", field.ObjectShape}, {"added", field.ObjectShape}, {"lost", field.ListShape},
}

func parseRecord(data field.Value, places int) (record, error) {
	number, badNumber := whole(data, "number", numberLimit, false)
	parent, badParent := whole(data, "parent", numberLimit, true)
	place, badPlace := whole(data, "place", places, true)
	r := record{Origin: Origin{Entity: scene.ID(number)}, wasIn: -1, place: place, parent: scene.ID(max(parent, 0)), data: data}
	err := cmp.Or(badNumber, badParent, badPlace)
	for _, m := range recordShapes {
		_, bad := member(data, m.key, m.shape, true)
		err = cmp.Or(err, bad)
	}
	if data.Has("position") {
		position, bad := data.Get("position").AsVec()
		r.position, err = &position, cmp.Or(err, bad)
	}
	if was := data.Get("was"); data.Has("was") {
		wasIn, badWasIn := whole(was, "place", places, false)
		id, badID := whole(was, "id", numberLimit, false)
		at, badAt := was.Get("at").AsVec()
		r.wasIn, r.FileID, r.Name, r.At, r.hadNamesake = wasIn, scene.ID(id), was.Get("name").Text, at, was.Get("namesakes").Bool
		err = cmp.Or(err, badWasIn, badID, badAt)
	}
	return r, err
}
