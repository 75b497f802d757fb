package stage

import (
	"image"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/relief"
)

// Stander is a component that knows where its entity touches the ground, as a collider does.
type Stander interface {
	// Feet returns that point, measured from the entity's position.
	Feet() fixed.Vec
}

// raisedMap is a map that has height.
type raisedMap struct {
	*relief.Surface
	position fixed.Vec
	cells    image.Rectangle
}

// raisedMaps lists the maps of a scene that have height.
type raisedMaps []raisedMap

// raisedCaches holds each scene's raised maps, since thousands of entities may ask about them between two changes.
var raisedCaches = scene.NewCache[struct {
	version, structure uint64
	maps               raisedMaps
}]()

func raisedMapsOf(s *scene.Scene) raisedMaps {
	cache := raisedCaches.Of(s)
	if cache.version != s.Version() || cache.structure != s.Structure() {
		cache.version, cache.structure, cache.maps = s.Version(), s.Structure(), findRaisedMaps(s)
	}
	return cache.maps
}

func findRaisedMaps(s *scene.Scene) (all raisedMaps) {
	for _, m := range scene.All[*tilemap.Tilemap](s) {
		if m.Heights.Empty() || m.IsLayer() {
			continue
		}
		if surface := m.Surface(); surface != nil {
			all = append(all, raisedMap{surface, m.Entity().Position(), image.Rectangle{Max: m.Size()}})
		}
	}
	return all
}

// maxLift is the furthest up the screen that anything is moved.
func (all raisedMaps) maxLift() (lift fixed.Num) {
	for _, m := range all {
		lift = max(lift, m.MaxLift())
	}
	return lift
}

// footing is where something stands on a map that has height.
type footing struct {
	// on is nil for what stands on no such map.
	on   *raisedMap
	cell image.Point
	// height is in steps, and lift is the same in world units.
	height, lift fixed.Num
}

// footingAt returns the footing on the first map that lies under a point.
func (all raisedMaps) footingAt(feet fixed.Vec) footing {
	for i := range all {
		m := &all[i]
		point := feet.Sub(m.position)
		if cell := m.Geometry.CellAt(point); cell.In(m.cells) {
			height := m.Standing(point)
			return footing{m, cell, height, m.Lift(height)}
		}
	}
	return footing{}
}

// footingOf returns the footing of an entity at a position. It is false for an entity that only groups others, such as a
// map or a folder, whose children each find their own. The children of any other entity share its footing.
func (all raisedMaps) footingOf(e *scene.Entity, at fixed.Vec) (footing, bool) {
	stands, feet := e.Prefab() != "", fixed.Vec{}
	for _, c := range e.Components() {
		switch c := c.(type) {
		case *tilemap.Tilemap:
			return footing{}, false
		case *Camera:
			if scene.Get[Drawer](e) == nil { // What is inside it is a heads-up display.
				return footing{}, true
			}
		case Stander:
			stands, feet = true, c.Feet()
		case Drawer, ViewDrawer, *SortGroup:
			stands = true
		}
	}
	if !stands {
		return footing{}, false
	}
	return all.footingAt(at.Add(feet)), true
}

// gatherStanding is gatherAt for an entity that stands on raised ground. It is sorted as if the ground were flat.
func (s *Sorter) gatherStanding(e *scene.Entity, at fixed.Vec, f footing) fixed.Num {
	first := len(s.items)
	s.standing = true
	bottom := s.gatherAt(e, at)
	s.standing = false
	for i := first; i < len(s.items); i++ {
		if !s.items[i].OnGround {
			f.raise(&s.items[i])
		}
	}
	return bottom
}

// raise moves an item up to the ground that it stands on, and notes the ground in front that hides part of it.
func (f footing) raise(item *Item) {
	if f.on == nil || item.Map != nil || item.SortAsLayer || item.RepeatX || item.RepeatY {
		return
	}
	item.Box = item.Box.Moved(fixed.Vec{Y: f.lift})
	if item.Outline != nil {
		item.Outline = new(item.Outline.Moved(fixed.Vec{Y: f.lift}))
		return
	}
	if horizon := f.on.HorizonOver(item.Box.Moved(f.on.position.Neg()), f.cell, f.height); horizon != nil && !item.Unlit {
		horizon.Move(f.on.position)
		item.Horizon = new(horizon)
	}
}

// behindGround reports whether raised ground in front of a cell hides its tile at a point in the world.
func behindGround(m *tilemap.Tilemap, cell image.Point, point fixed.Vec) bool {
	surface := m.Surface()
	if surface == nil {
		return false
	}
	point = point.Sub(m.Entity().Position())
	return point.Y < surface.HorizonOver(fixed.Around(point), cell, surface.Corners(cell).Middle()).At(point.X)
}

// LiftOf returns how far from its position an entity is drawn, because it stands on raised ground.
func LiftOf(e *scene.Entity) fixed.Vec { return raisedMapsOf(e.Scene()).liftOf(e) }

func (all raisedMaps) liftOf(e *scene.Entity) (lift fixed.Vec) {
	for ; e != nil && all != nil; e = e.Parent() {
		if f, stands := all.footingOf(e, e.Position()); stands {
			lift.Y = f.lift // The outermost entity that stands decides.
		}
	}
	return lift
}

// LiftAt is like LiftOf, for something that would stand on a point.
func LiftAt(s *scene.Scene, point fixed.Vec) fixed.Vec {
	return fixed.Vec{Y: raisedMapsOf(s).footingAt(point).lift}
}

// GroundSeenAt returns the point whose ground is drawn at a point in a scene, on whichever map has raised ground there.
func GroundSeenAt(s *scene.Scene, point fixed.Vec) fixed.Vec {
	for _, m := range raisedMapsOf(s) {
		if ground := m.SeenAt(point.Sub(m.position)); m.Geometry.CellAt(ground).In(m.cells) {
			return ground.Add(m.position)
		}
	}
	return point
}
