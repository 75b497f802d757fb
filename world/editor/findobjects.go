package editor

import (
	"errors"
	"fmt"
	"slices"

	"tilewright/world/field"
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

	id scene.ID
}

var _ = field.Declare[*FoundObject]("FoundObject", "One of the objects that Objects.Find lists.",
	field.Method("Name", "Its name."),
	field.Method("Class", "Its class."),
	field.Method("Level", "The name of its level, or an empty text outside a world."),
)

// Find lists the objects of a class or, with "", all that have a class.
func (o *Objects) Find(class string) (found []*FoundObject, err error) {
	for _, object := range scene.AllIncludingOff[*mapobject.MapObject](o.editor.Scene) {
		if own := object.ClassName(); own != "" && (class == "" || own == class) {
			found = append(found, &FoundObject{Name: object.Entity().Name(), Class: own, id: object.Entity().ID()})
		}
	}
	return found, nil
}

// GoTo selects an object that Find listed, and centers the view on it.
func (o *Objects) GoTo(found *FoundObject) (*scene.Entity, error) {
	if found == nil {
		return nil, errors.New("GoTo needs one of the objects that Find lists")
	}
	e, v := o.editor.Scene.Entity(found.id), o.editor.SceneView
	if e == nil {
		return nil, fmt.Errorf("%s is gone", found.Name)
	}
	o.editor.Select(e)
	scale := max(v.View.Scale, v.pixelsPerUnit()) // From far off, the view comes close enough to see the object.
	v.View = view.Centered(Extent(e).Center(), scale, v.View.Size).Panned(float64((v.Covered-v.CoveredRight)/2), 0)
	return e, nil
}

// Classes names the classes that objects can have.
func (o *Objects) Classes() []string {
	set := o.editor.Scene.Types()
	return slices.DeleteFunc(set.ClassNames(), func(name string) bool { return set.Class(name).Use == types.ForProperties })
}
