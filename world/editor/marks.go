package editor

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/travel"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// Marks are what the Scene view draws over the objects that are shown. Their points are in the world.
type Marks struct {
	Names  []NameMark
	Arrows []ArrowMark
	Paths  []PathMark
	// Doors are the areas of the doors that have no other outline.
	Doors []fixed.Box
}

// NameMark is an entity's name, which is written over the middle of the top of a box.
type NameMark struct {
	Entity *scene.Entity
	Box    fixed.Box
}

func nameMarkOf(e *scene.Entity) NameMark {
	if object := scene.Get[*mapobject.MapObject](e); object != nil {
		return NameMark{e, object.NameBox().Moved(stage.LiftOf(e))}
	}
	return NameMark{e, Extent(e)}
}

// ArrowMark is a link from one entity to another.
type ArrowMark struct {
	Source, Target *scene.Entity
	From, To       fixed.Vec
	Color          field.Color
}

func arrowMarkOf(source, target *scene.Entity) ArrowMark {
	return ArrowMark{source, target, mapobject.LinkPoint(source), mapobject.LinkPoint(target), mapobject.MarkColor(source)}
}

// PathMark is a path or a point property. Its first point is the middle of its entity.
type PathMark struct {
	Entity *scene.Entity
	Points []fixed.Vec
	Box    fixed.Box
	Color  field.Color
}

// PathMarkOf returns the mark for some points of an entity.
func PathMarkOf(e *scene.Entity, points []fixed.Vec) PathMark {
	lifted := []fixed.Vec{mapobject.LinkPoint(e)}
	for _, point := range points {
		lifted = append(lifted, point.Add(stage.LiftOf(e)))
	}
	return PathMark{e, lifted, fixed.Around(lifted...), mapobject.MarkColor(e)}
}

// marksCache keeps the Marks until what they depend on changes, so that panning and zooming measure no objects.
type marksCache struct {
	Marks
	key marksKey
	// partial is true once a drag has updated only some of the marks.
	partial bool
}

type marksKey struct {
	scene                          *scene.Scene
	version, structure, artVersion uint64
	depth                          int
}

// Marks returns the names, links and paths of the objects that are shown. The result is good until the next call.
func (o *Objects) Marks() *Marks {
	s, c := o.editor.Scene, &o.marks
	key := marksKey{s, s.Version(), s.Structure(), s.Art.Version(), o.editor.World.Depth()}
	if c.key == key && !c.partial {
		return &c.Marks
	}
	const many = 2000 // This many objects take too long to measure in each frame of a drag.
	if c.key.scene == s && c.key.structure == key.structure && len(c.Names) >= many && o.editor.SceneView.Painter.Dragging() {
		c.followSelection(o.editor)
		c.partial = true
		return &c.Marks
	}
	*c = marksCache{Marks{c.Names[:0], c.Arrows[:0], c.Paths[:0], c.Doors[:0]}, key, false}
	for _, object := range scene.All[*mapobject.MapObject](s) {
		if e := object.Entity(); o.isShown(e) && object.HasTellingName() {
			c.Names = append(c.Names, nameMarkOf(e))
		}
	}
	for _, layer := range scene.All[*mapobject.ObjectLayer](s) {
		for _, e := range layer.Entity().Children() {
			if e.Prefab() != "" && o.isShown(e) && scene.Get[*mapobject.MapObject](e) == nil {
				c.Names = append(c.Names, nameMarkOf(e))
			}
		}
	}
	for _, properties := range scene.All[*mapobject.Properties](s) {
		e := properties.Entity()
		if !o.isShown(e) {
			continue
		}
		properties.VisitPlaces(func(target *scene.Entity) {
			c.Arrows = append(c.Arrows, arrowMarkOf(e, target))
		}, func(points []fixed.Vec) {
			c.Paths = append(c.Paths, PathMarkOf(e, points))
		})
	}
	for _, door := range scene.All[*travel.Door](s) {
		e := door.Entity()
		if !o.isShown(e) {
			continue
		}
		if target := s.Entity(door.To); target != nil {
			c.Arrows = append(c.Arrows, arrowMarkOf(e, target))
		}
		if door.UsesSize() {
			c.Doors = append(c.Doors, door.Area().Moved(stage.LiftOf(e)))
		}
		if e.Component(mapobject.Type) == nil {
			c.Names = append(c.Names, nameMarkOf(e))
		}
	}
	return &c.Marks
}

// followSelection measures only the selected entities again. Their paths are left out, since the Scene view draws the
// selected entity's anyway.
func (m *Marks) followSelection(ed *Editor) {
	for i, name := range m.Names {
		if ed.IsSelected(name.Entity) {
			m.Names[i] = nameMarkOf(name.Entity)
		}
	}
	for i, arrow := range m.Arrows {
		if ed.IsSelected(arrow.Source) || ed.IsSelected(arrow.Target) {
			m.Arrows[i] = arrowMarkOf(arrow.Source, arrow.Target)
		}
	}
	m.Paths = slices.DeleteFunc(m.Paths, func(path PathMark) bool { return ed.IsSelected(path.Entity) })
}
