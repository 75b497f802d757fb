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
}

// NameMark is an entity's name, which is written over the middle of its top.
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

// marksCache keeps the Marks of one version of a scene, so that panning and zooming measure no objects.
type marksCache struct {
	Marks
	scene               *scene.Scene
	version, artVersion uint64
}

// Marks returns the names and the links of the objects that are shown. The result is good until the next call.
func (o *Objects) Marks() *Marks {
	s, c := o.editor.Scene, &o.marks
	if c.scene == s && c.version == s.Version() && c.artVersion == s.Art.Version() {
		return &c.Marks
	}
	*c = marksCache{Marks{c.Names[:0], c.Arrows[:0]}, s, s.Version(), s.Art.Version()}
	for _, object := range scene.All[*mapobject.MapObject](s) {
		if e := object.Entity(); e.Shown() && object.HasTellingName() {
			box, _ := object.Extent(e.Position())
			c.Names = append(c.Names, NameMark{e, box})
		}
	}
	for _, layer := range scene.All[*mapobject.ObjectLayer](s) {
		for _, e := range layer.Entity().Children() {
			if e.Prefab() != "" && e.Shown() && scene.Get[*mapobject.MapObject](e) == nil {
				c.Names = append(c.Names, NameMark{e, Extent(e)})
			}
		}
	}
	var targets []*scene.Entity
	for _, properties := range scene.All[*mapobject.Properties](s) {
		e := properties.Entity()
		targets = properties.LinkTargets(targets[:0])
		for _, target := range targets {
			if target != e && e.Shown() {
				c.Arrows = append(c.Arrows, ArrowMark{e, target, mapobject.LinkPoint(e), mapobject.LinkPoint(target), mapobject.MarkColor(e)})
			}
		}
	}
	return &c.Marks
}
