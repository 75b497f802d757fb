package editor

import (
	"errors"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

var arrangeMembers = []*field.Member{
	field.Method("Align(side)", "Lines the selected entities up by their Left, Center, Right, Top, Middle or Bottom. One alone is lined up with its map."),
	field.Method("Rotate(degrees=90)", "Turns the selection clockwise about its middle."),
	field.Method("Flip(upsideDown=False)", "Mirrors the selection about its middle, left to right or upside down."),
}

// Side is the edge or the middle that entities are lined up by.
type Side uint8

// The sides.
const (
	LeftSide Side = iota
	CenterSide
	RightSide
	TopSide
	MiddleSide
	BottomSide
)

// Options implements field.Chooser.
func (Side) Options() []string { return []string{"Left", "Center", "Right", "Top", "Middle", "Bottom"} }

// of returns where the side of a box is, as a distance from the origin along the side's axis.
func (side Side) of(box fixed.Box) fixed.Vec {
	return [...]fixed.Vec{{X: box.Min.X}, {X: box.Center().X}, {X: box.Max.X}, {Y: box.Max.Y}, {Y: box.Center().Y}, {Y: box.Min.Y}}[side]
}

// boxRound returns the box round the Extent of each of some entities.
func boxRound(entities []*scene.Entity) fixed.Box {
	box := Extent(entities[0])
	for _, e := range entities[1:] {
		box = box.Union(Extent(e))
	}
	return box
}

// Align lines the selected entities up with a side of the box round them all. One entity is lined up with its map.
func (o *Objects) Align(side Side) error {
	roots := o.editor.SelectedRoots()
	if len(roots) == 0 {
		return errNoSelection
	}
	box := boxRound(roots)
	if m := mapobject.NearestMap(o.editor.Scene, roots[0].Parent()); len(roots) == 1 && m != nil {
		box = m.Bounds()
	}
	return o.editor.Scene.Do("Align "+describeEntities(roots), func() error {
		return placeAll(roots, func(i int) fixed.Vec { return roots[i].Position().Add(side.of(box)).Sub(side.of(Extent(roots[i]))) })
	})
}

// Rotate turns the selection clockwise about its middle. Sprites have no rotation, so they only go round.
func (o *Objects) Rotate(degrees fixed.Num) error {
	return o.transform("Rotate ", func(e *scene.Entity, fromMiddle fixed.Vec) fixed.Vec {
		if object := scene.Get[*mapobject.MapObject](e); object != nil {
			object.RotateBy(degrees)
		}
		return mapobject.Rotated(fromMiddle, degrees)
	})
}

// Flip mirrors the selection about its middle.
func (o *Objects) Flip(upsideDown bool) error {
	return o.transform("Flip ", func(e *scene.Entity, fromMiddle fixed.Vec) fixed.Vec {
		if sprite := scene.Get[*stage.Sprite](e); sprite != nil {
			scene.Modify(sprite, func() { sprite.FlipX, sprite.FlipY = sprite.FlipX == upsideDown, sprite.FlipY != upsideDown })
		}
		to := mapobject.Mirrored(fromMiddle, upsideDown)
		if object := scene.Get[*mapobject.MapObject](e); object != nil {
			to = to.Add(object.Flip(upsideDown))
		}
		return to
	})
}

// transform changes each selected entity and all that is inside it, as one undo step. change is given an entity's
// distance from the middle of the selection, and returns its new distance.
func (o *Objects) transform(verb string, change func(e *scene.Entity, fromMiddle fixed.Vec) fixed.Vec) error {
	roots := o.editor.SelectedRoots()
	if len(roots) == 0 {
		return errNoSelection
	}
	var entities []*scene.Entity
	for _, root := range roots {
		for e := range root.Tree() {
			if scene.Get[*tilemap.Tilemap](e) != nil {
				return errors.New("a tilemap cannot be rotated or flipped; select only objects")
			}
			if scene.Get[*mapobject.ObjectLayer](e) == nil { // A layer keeps its offset.
				entities = append(entities, e)
			}
		}
	}
	if len(entities) == 0 {
		return nil
	}
	middle := boxRound(roots).Center()
	return o.editor.Scene.Do(verb+describeEntities(roots), func() error {
		return placeAll(entities, func(i int) fixed.Vec { return middle.Add(change(entities[i], entities[i].Position().Sub(middle))) })
	})
}
