package body

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/motion"
	"tilewright/world/scene"
)

// Outliner is a component that gives its shape to the Collider on the same entity.
type Outliner interface {
	// SolidOutlines are polygons in world units, measured from the entity. A polygon with two corners is a line.
	SolidOutlines() [][]fixed.Vec
}

var outlineCaches = scene.NewCache[map[*Collider]*motion.Outline]()

// Outline is the collider's polygons, or nil unless its Shape is Outline.
// It returns the same pointer until the polygons change, so callers can compare pointers.
func (c *Collider) Outline() *motion.Outline {
	if c.Shape != Outline {
		return nil
	}
	return c.cachedOutline()
}

func (c *Collider) cachedOutline() *motion.Outline {
	var polygons [][]fixed.Vec
	if source := scene.Get[Outliner](c.Entity()); source != nil {
		polygons = source.SolidOutlines()
	}
	cache := outlineCaches.Of(c.Scene())
	if known := (*cache)[c]; known != nil && slices.EqualFunc(known.Polygons, polygons, slices.Equal) {
		return known
	}
	if *cache == nil || len(*cache) > 2*c.Scene().Count() { // Most entries are then for colliders that are gone.
		*cache = map[*Collider]*motion.Outline{}
	}
	(*cache)[c] = motion.NewOutline(polygons)
	return (*cache)[c]
}
