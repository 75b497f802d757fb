package editor

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

// Marks are what the Scene view draws over the objects that are shown. Their points are in the world.
type Marks struct {
	Names  []NameMark
	Arrows []ArrowMark
	Paths  []PathMark
}

// NameMark is an entity's name, which is written over the middle of the top of a box.
type NameMark struct {
	Entity *scene.Entity
	Box    fixed.Box
}

// ArrowMark is a link from one entity to another.
type ArrowMark struct {
	Source, Target *scene.Entity
	From, To       fixed.Vec
	Color          field.Color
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
	points = append([]fixed.Vec{mapobject.LinkPoint(e)}, points...)
	return PathMark{e, points, fixed.Around(points...), mapobject.MarkColor(e)}
}

// marksCache keeps the Marks until what they depend on changes, so that panning and zooming measure no objects.
type marksCache struct {
	Marks
	key marksKey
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
	if c.key == key {
		return &c.Marks
	}
	*c = marksCache{Marks{c.Names[:0], c.Arrows[:0], c.Paths[:0]}, key}
	for _, object := range scene.All[*mapobject.MapObject](s) {
		if e := object.Entity(); o.isShown(e) && object.HasTellingName() {
			c.Names = append(c.Names, NameMark{e, object.NameBox()})
		}
	}
	for _, layer := range scene.All[*mapobject.ObjectLayer](s) {
		for _, e := range layer.Entity().Children() {
			if e.Prefab() != "" && o.isShown(e) && scene.Get[*mapobject.MapObject](e) == nil {
				c.Names = append(c.Names, NameMark{e, Extent(e)})
			}
		}
	}
	for _, properties := range scene.All[*mapobject.Properties](s) {
		e := properties.Entity()
		if !o.isShown(e) {
			continue
		}
		properties.VisitPlaces(func(target *scene.Entity) {
			c.Arrows = append(c.Arrows, ArrowMark{e, target, mapobject.LinkPoint(e), mapobject.LinkPoint(target), mapobject.MarkColor(e)})
		}, func(points []fixed.Vec) {
			c.Paths = append(c.Paths, PathMarkOf(e, points))
		})
	}
	return &c.Marks
}
