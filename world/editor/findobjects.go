package editor

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/project/types"
	"tilewright/world/scene"
	"tilewright/world/stage/view"
)

var findMembers = []*field.Member{
	field.Method("Find(className=None)", "Lists the objects of a class, or of every class, in all levels."),
	field.Method("GoTo(found)", "Selects one of the objects that Find listed, puts it in the middle of the Scene view and returns it."),
}

// FoundObject is an object that Objects.Find listed.
type FoundObject struct {
	Name, Class string
	// Level names the level that it is in, or is "" outside a world.
	Level string

	entity *scene.Entity
}

var _ = field.Declare[*FoundObject]("FoundObject", "One of the objects that Objects.Find lists.",
	field.Method("Name", "Its name."),
	field.Method("Class", "Its class."),
	field.Method("Level", "The name of its level, or an empty text outside a world."),
)

// Find lists the objects of a class or, with "", all that have a class. In a world it loads every level first.
func (o *Objects) Find(class string) ([]*FoundObject, error) {
	if err := o.editor.World.LoadAll(); err != nil {
		return nil, err
	}
	return o.FindLoaded(class), nil
}

// FindLoaded is Find for the levels that are loaded.
func (o *Objects) FindLoaded(class string) (found []*FoundObject) {
	for _, object := range scene.AllIncludingOff[*mapobject.MapObject](o.editor.Scene) {
		e, own := object.Entity(), object.ClassName()
		if own == "" || class != "" && own != class {
			continue
		}
		one := &FoundObject{Name: e.Name(), Class: own, entity: e}
		if l := level.Of(e); l != nil {
			one.Level = l.Name()
		}
		found = append(found, one)
	}
	return found
}

// GoTo selects an object that Find listed, and centers the view on it.
func (o *Objects) GoTo(found *FoundObject) (*scene.Entity, error) {
	if found == nil {
		return nil, errors.New("GoTo needs one of the objects that Find lists")
	}
	e, v := found.entity, o.editor.SceneView
	if !e.Alive() || e.Scene() != o.editor.Scene {
		return nil, fmt.Errorf("%s is not in the scene any more", found.Name)
	}
	o.editor.Select(e)
	o.editor.overview = false
	scale := max(v.View.Scale, v.pixelsPerUnit()) // From far off, the view comes close enough to see the object.
	v.View = view.Centered(Extent(e).Center(), scale, v.View.Size).Panned(float64((v.Covered-v.CoveredRight)/2), 0)
	return e, nil
}

// Classes names the classes that objects can have.
func (o *Objects) Classes() []string {
	set := o.editor.Scene.Types()
	return slices.DeleteFunc(set.ClassNames(), func(name string) bool { return set.Class(name).Use == types.ForProperties })
}
