package editor

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

func nearestWhole(n fixed.Num) int { return (n + fixed.Half).Floor() }

func nearestHalf(n fixed.Num) fixed.Num {
	return fixed.Half * fixed.Num(fixed.FloorDiv(n+fixed.Half/2, fixed.Half))
}

// Place moves an entity as a user does: a map that nearly lines up with another snaps to that map's corner.
func Place(e *scene.Entity, position fixed.Vec) error {
	return placeAll([]*scene.Entity{e}, func(int) fixed.Vec { return position })
}

// placeAll is Place for several entities. It works out every position before it moves anything, since one entity may
// be inside another.
func placeAll(entities []*scene.Entity, to func(i int) fixed.Vec) error {
	positions := make([]fixed.Vec, len(entities))
	for i := range entities {
		positions[i] = to(i)
	}
	s := entities[0].Scene()
	return s.Do("Move "+describeEntities(entities), func() error {
		for i, e := range entities {
			if !s.Recording() || e.Alive() { // A game may destroy what is being dragged.
				e.SetPosition(positions[i])
			}
		}
		if slices.ContainsFunc(entities, holdsMap) { // Listing the maps is slow while a script is making entities.
			tilemap.SnapAll(s)
		}
		return nil
	})
}

// MoveAndSettle runs a function that moves an entity, and then snaps maps into line as Place does.
func MoveAndSettle(e *scene.Entity, move func() error) error {
	if !holdsMap(e) {
		return move()
	}
	return e.Scene().Do("Move", func() error {
		defer tilemap.SnapAll(e.Scene())
		return move()
	})
}

func holdsMap(e *scene.Entity) bool {
	return scene.Get[*tilemap.Tilemap](e) != nil || slices.ContainsFunc(e.Children(), holdsMap)
}
