package mapobject

import (
	"fmt"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// ClassSystem gives each object the behavior of its class's prefab when play begins. That is not done in the editor,
// so that the object stays a plain one in a Tiled or LDtk file, and objects that were made there get it too.
var ClassSystem = play.System{Begin: func(g *play.Game) error { return GiveBehaviors(g.Scene().Roots()) }}

// GiveBehaviors does the work of ClassSystem for some entities and all inside them.
func GiveBehaviors(roots []*scene.Entity) error {
	var objects []*MapObject
	for _, root := range roots {
		for e := range root.Tree() {
			if o := scene.Get[*MapObject](e); o != nil {
				objects = append(objects, o)
			}
		}
	}
	for _, o := range objects {
		if err := o.takeBehavior(); err != nil {
			return err
		}
	}
	return nil
}

// takeBehavior gives the object the children of its class's prefab, and those of its components that the object lacks.
func (o *MapObject) takeBehavior() error {
	class, e, s := o.Definition(), o.Entity(), o.Scene()
	if class == nil || class.Prefab == "" || e.Prefab() == class.Prefab {
		return nil
	}
	copied, err := s.Instantiate(s.Context(), class.Prefab, e)
	if err == nil {
		copied.SetPosition(e.Position())
		err = copied.UnlinkPrefab()
	}
	if err == nil {
		err = absorb(e, copied)
	}
	if err != nil {
		return fmt.Errorf("%s: the prefab of %s: %w", e.Name(), class.Name, err)
	}
	return nil
}

// absorb moves an entity's components and children to another, and destroys it. Fields that named it name the other.
func absorb(into, from *scene.Entity) error {
	defer from.Destroy()
	for e := range from.Tree() {
		for _, c := range e.Components() {
			for _, f := range c.Type().Fields {
				if f.Kind != field.EntityKind || scene.ID(scene.Value(c, f).Number) != from.ID() {
					continue
				}
				if err := scene.Set(c, f.Name, into.AsValue()); err != nil {
					return err
				}
			}
		}
	}
	had := into.DescribeAlone(scene.Form{}).Get("components")
	for name, fields := range from.DescribeAlone(scene.Form{Dir: into.Scene().Dir}).Get("components").Members {
		if had.Has(name) {
			continue
		}
		if err := addOrSet(into, name, fields); err != nil {
			return err
		}
	}
	for len(from.Children()) > 0 {
		if err := from.Children()[0].SetParent(into); err != nil {
			return err
		}
	}
	return nil
}

// addOrSet adds a component, or sets its fields if it has just come with another that needs it.
func addOrSet(e *scene.Entity, name string, fields field.Value) error {
	c, err := e.GetComponent(name)
	if c == nil {
		_, err = e.AddComponent(name, fields)
		return err
	}
	for name, value := range fields.Members {
		if err == nil {
			err = scene.Set(c, name, value)
		}
	}
	return err
}
