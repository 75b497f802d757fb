package editor

import (
	"cmp"
	"errors"
	"math"
	"slices"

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

// Align lines the selected entities up with a side of the box round them all. One entity is lined up with its map.
func (o *Objects) Align(side Side) error {
	roots := o.editor.SelectedRoots()
	if len(roots) == 0 {
		return errNoSelection
	}
	box := extentOfAll(roots)
	if m := mapobject.NearestMap(o.editor.Scene, roots[0].Parent()); len(roots) == 1 && m != nil {
		box = m.Bounds()
	}
	return o.editor.Scene.Do("Align "+describeEntities(roots), func() error {
		return placeAll(roots, func(i int) fixed.Vec {
			return roots[i].Position().Add(stage.DraggedBy(roots[i], side.of(box).Sub(side.of(Extent(roots[i])))))
		})
	})
}

// Rotate turns the selection clockwise about its middle.
func (o *Objects) Rotate(degrees fixed.Num) error {
	rotated := func(distance fixed.Vec) fixed.Vec { return mapobject.Rotated(distance, degrees) }
	return o.transform("Rotate ", rotated, func(e *scene.Entity) (shift fixed.Vec) {
		if object := scene.Get[*mapobject.MapObject](e); object != nil {
			object.RotateBy(degrees)
		}
		if sprite := scene.Get[*stage.Sprite](e); sprite != nil {
			scene.Modify(sprite, func() { sprite.Rotation = fixed.FromFloat(math.Remainder((sprite.Rotation + degrees).Float(), 360)) })
		}
		return shift
	})
}

// Flip mirrors the selection about its middle.
func (o *Objects) Flip(upsideDown bool) error {
	mirrored := func(distance fixed.Vec) fixed.Vec { return mapobject.Mirrored(distance, upsideDown) }
	return o.transform("Flip ", mirrored, func(e *scene.Entity) (shift fixed.Vec) {
		if sprite := scene.Get[*stage.Sprite](e); sprite != nil {
			scene.Modify(sprite, func() {
				sprite.FlipX, sprite.FlipY = sprite.FlipX == upsideDown, sprite.FlipY != upsideDown
				sprite.Rotation = -sprite.Rotation
			})
		}
		if object := scene.Get[*mapobject.MapObject](e); object != nil {
			shift = object.Flip(upsideDown)
		}
		return shift
	})
}

// transform changes each selected entity, its paths and all that is inside it, as one undo step. turn gives the new
// distance of a point from the middle of the selection. reshape changes one entity's look, and returns how much further
// the entity must move for that.
func (o *Objects) transform(verb string, turn func(fixed.Vec) fixed.Vec, reshape func(*scene.Entity) (shift fixed.Vec)) error {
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
	middle := extentOfAll(roots).Center()
	moved := func(point fixed.Vec) fixed.Vec { return middle.Add(turn(point.Sub(middle))) }
	var routes []mapobject.Route
	for _, e := range entities {
		routes = append(routes, slices.DeleteFunc(mapobject.Routes(e), func(route mapobject.Route) bool { return len(route.Points) == 0 })...)
	}
	return o.editor.Scene.Do(verb+describeEntities(roots), func() error {
		err := placeAll(entities, func(i int) fixed.Vec { return moved(entities[i].Position()).Add(reshape(entities[i])) })
		for _, route := range routes {
			for i, point := range route.Points {
				route.Points[i] = moved(point)
			}
			err = cmp.Or(err, route.Set(route.Points))
		}
		return err
	})
}
