package mapobject

import (
	"cmp"
	"fmt"
	"slices"

	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/scene"
)

// FollowTypes brings a scene's objects up to date after its types were edited. An object whose class has fields gets
// Properties, and one that still has the look that its class had in the old types gets the new look.
func FollowTypes(s *scene.Scene, old *types.Set) error {
	for _, o := range scene.AllIncludingOff[*MapObject](s) {
		class, was := o.Definition(), old.Class(o.ClassName())
		if class == nil || class == was {
			continue
		}
		if len(class.Fields) > 0 {
			o.Entity().Attach(PropertiesType)
		}
		if was == nil {
			continue
		}
		if err := o.followLook(lookOf(was, o.Entity()), lookOf(class, o.Entity())); err != nil {
			return err
		}
	}
	return nil
}

// followLook gives the object a new look if it has the old one. A size that the object was given by hand stays.
func (o *MapObject) followLook(was, next field.Value) error {
	has := func(name string) bool {
		return !was.Has(name) || scene.Value(o, Type.Field(name)).Equal(was.Get(name))
	}
	if was.Equal(next) || !has("Shape") || !has("Tileset") || !has("Index") || !has("Points") {
		return nil
	}
	if !has("Size") {
		next = next.Without("Size")
	}
	for name, value := range next.Members {
		if err := scene.Set(o, name, value); err != nil {
			return err
		}
	}
	return nil
}

// ClassRenamer is a component that holds names of classes, or properties, outside any Properties.
type ClassRenamer interface {
	scene.Component
	// FollowRename returns an edit that makes the component follow a rename, or nil if it has nothing to change. The
	// scene's types are those from before.
	FollowRename(types.Rename) (edit func())
}

// PlanRename returns the edits that make some entities and their descendants follow a rename. It must be called while
// the scene has the types from before. The edits are made later, since rebuilding a prefab's copies comes between.
func PlanRename(r types.Rename, roots ...*scene.Entity) (edits []func(), err error) {
	for _, root := range roots {
		for e := range root.Tree() {
			planned, planErr := planRename(r, e)
			if edits = append(edits, planned...); planErr != nil {
				err = cmp.Or(err, fmt.Errorf("%s cannot follow the rename: %w", e.Name(), planErr))
			}
		}
	}
	return edits, err
}

func planRename(r types.Rename, e *scene.Entity) (edits []func(), err error) {
	for _, t := range []*scene.Type{PropertiesType, MapPropertiesType} {
		p := PropertiesOf(e, t)
		if p == nil || len(p.Rows) == 0 {
			continue
		}
		class, _ := inheritance(e, t)
		rows, followErr := e.Scene().Types().Follow(r, class, p.Rows)
		if err = cmp.Or(err, followErr); !slices.EqualFunc(rows, p.Rows, types.Property.Equal) {
			edits = append(edits, func() { scene.Modify(e.Component(t), func() { PropertiesOf(e, t).Rows = rows }) })
		}
	}
	if o := scene.Get[*MapObject](e); o != nil && r.TypeName(o.Class) != o.Class {
		edits = append(edits, func() {
			o := scene.Get[*MapObject](e)
			scene.Modify(o, func() { o.Class = r.To })
			if kind, labeled := o.Label(); labeled && kind == r.From {
				e.SetName(r.To + e.Name()[len(kind):])
			}
		})
	}
	for _, c := range e.Components() {
		if renamer, renames := c.(ClassRenamer); renames {
			if edit := renamer.FollowRename(r); edit != nil {
				edits = append(edits, edit)
			}
		}
	}
	return edits, err
}
