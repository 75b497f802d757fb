package mapobject

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/tilesets"
)

// pixelSpace is what all the objects with one parent share: the map that they are measured by, and their layer.
type pixelSpace struct {
	library *art.Library
	// tilemap and appearance are nil in a scene with no map.
	tilemap    *tilemap.Tilemap
	appearance *display.Appearance
	// cell and pixels are the size of one cell, in world units and in the art's pixels.
	cell, pixels fixed.Vec
	ground       grid.Projection
	layer        *ObjectLayer
}

// spaceCache holds the pixelSpace of each parent, until the scene or its art changes.
type spaceCache struct {
	version, artVersion uint64
	spaces              map[*scene.Entity]*pixelSpace
}

var spaceCaches = scene.NewCache[spaceCache]()

// defaultPixelsPerUnit is used in a scene with no map.
const defaultPixelsPerUnit = 16

func pixelSpaceIn(s *scene.Scene, parent *scene.Entity) *pixelSpace {
	cache := spaceCaches.Of(s)
	if cache.spaces == nil || cache.version != s.Version() || cache.artVersion != s.Art.Version() {
		cache.version, cache.artVersion, cache.spaces = s.Version(), s.Art.Version(), map[*scene.Entity]*pixelSpace{}
	}
	if known := cache.spaces[parent]; known != nil {
		return known
	}
	space := &pixelSpace{
		library: s.Art, cell: fixed.V(1, 1), pixels: fixed.V(defaultPixelsPerUnit, defaultPixelsPerUnit), ground: grid.Flat,
		layer: cmp.Or(scene.Get[*ObjectLayer](parent), defaultLayer),
	}
	space.tilemap = scene.Above[*tilemap.Tilemap](parent)
	if space.tilemap == nil { // An object outside any map is measured by the first.
		space.tilemap = cmp.Or(scene.All[*tilemap.Tilemap](s)...)
	}
	if space.tilemap != nil {
		geometry := space.tilemap.Geometry()
		space.appearance, space.cell, space.ground = space.tilemap.Appearance(), geometry.CellSize(), grid.ProjectionOf(geometry)
		space.pixels = fixed.FromPoint(space.appearance.Cell)
	}
	space.cell = fixed.Vec{X: max(space.cell.X.Mul(space.layer.Scale), 1), Y: max(space.cell.Y.Mul(space.layer.Scale), 1)}
	cache.spaces[parent] = space
	return space
}

func (o *MapObject) pixelSpace() *pixelSpace { return pixelSpaceIn(o.Scene(), o.Entity().Parent()) }

// toWorld converts, in place, pixels right and down from a point to positions in the world.
func (s *pixelSpace) toWorld(pixels []fixed.Vec, from fixed.Vec) []fixed.Vec {
	for i, p := range pixels {
		pixels[i] = from.Add(fixed.Vec{X: fixed.MulDiv(p.X, s.cell.X, s.pixels.X), Y: -fixed.MulDiv(p.Y, s.cell.Y, s.pixels.Y)})
	}
	return pixels
}

// toPixels converts a distance in the world to pixels right and down the screen.
func (s *pixelSpace) toPixels(by fixed.Vec) fixed.Vec {
	return fixed.Vec{X: fixed.MulDiv(by.X, s.pixels.X, s.cell.X), Y: -fixed.MulDiv(by.Y, s.pixels.Y, s.cell.Y)}
}

func (s *pixelSpace) boxInWorld(pixels fixed.Box, from fixed.Vec) fixed.Box {
	return fixed.Around(s.toWorld([]fixed.Vec{pixels.Min, pixels.Max}, from)...)
}

func nameOf(set tilesets.Tileset) field.Path {
	if set.Sheet == nil {
		return ""
	}
	return set.Sheet.Name
}

// tileset finds one of the map's tilesets by its file's name.
func (s *pixelSpace) tileset(name field.Path) (tilesets.Tileset, bool) {
	if s.appearance != nil {
		for _, set := range s.appearance.Tilesets {
			if nameOf(set) == name {
				return set, true
			}
		}
	}
	return tilesets.Tileset{}, false
}

// sheet returns a tileset's image, cut into tiles as the map cuts it. It returns nil if the name is empty.
func (s *pixelSpace) sheet(name field.Path) *art.Sheet {
	if set, found := s.tileset(name); found || name == "" {
		return set.Sheet
	}
	return s.library.Sheet(name, 0, 0)
}

// corners returns the outline, in pixels right and down the screen from the entity.
func (o *MapObject) corners(space *pixelSpace) []fixed.Vec {
	var corners []fixed.Vec
	box := o.pivotBox(o.Size)
	switch o.Shape {
	case Point:
		return []fixed.Vec{{}}
	case Polygon, Polyline:
		if len(o.Points) == 0 {
			return []fixed.Vec{{}}
		}
		corners = slices.Clone(o.Points)
	case Ellipse:
		corners = rounded(box, box.Size().Scale(fixed.Half))
	case Capsule:
		radius := min(box.Size().X, box.Size().Y) / 2
		corners = rounded(box, fixed.Vec{X: radius, Y: radius})
	case Tile:
		corners = new(o.tileBox(space, o.Index).Corners())[:]
	default:
		corners = new(box.Corners())[:]
	}
	for i := 0; o.Shape < Text && i < len(corners); i++ {
		corners[i] = space.ground.OnScreen(corners[i])
	}
	return rotatePoints(corners, o.Rotation)
}

// rotatePoints rotates points clockwise on screen, in place.
func rotatePoints(pixels []fixed.Vec, degrees fixed.Num) []fixed.Vec {
	if degrees != 0 {
		direction := fixed.Direction(degrees)
		for i, p := range pixels {
			pixels[i] = direction.Scale(p.X).Add(fixed.Vec{X: -direction.Y, Y: direction.X}.Scale(p.Y))
		}
	}
	return pixels
}

// arcSides is how many straight sides stand for a quarter of a circle.
const arcSides = 12

// arc has the directions around a quarter of a circle.
var arc = func() (directions [arcSides + 1]fixed.Vec) {
	for i := range directions {
		directions[i] = fixed.Direction(fixed.FromInt(90*i) / arcSides)
	}
	return directions
}()

// rounded returns the outline of a box whose corners are cut to arcs.
func rounded(box fixed.Box, radius fixed.Vec) []fixed.Vec {
	corners := make([]fixed.Vec, 0, 4*len(arc))
	low, high := box.Min.Add(radius), box.Max.Sub(radius)
	for quarter, middle := range [...]fixed.Vec{high, {X: low.X, Y: high.Y}, low, {X: high.X, Y: low.Y}} {
		for _, direction := range arc {
			for range quarter {
				direction = fixed.Vec{X: -direction.Y, Y: direction.X}
			}
			corners = append(corners, middle.Add(fixed.Vec{X: direction.X.Mul(radius.X), Y: direction.Y.Mul(radius.Y)}))
		}
	}
	return slices.Compact(corners)
}

var defaultTileset = new(art.Tileset)

// tileBox returns where a frame of the object's tile is drawn before the object is rotated, following the tileset's
// anchor and offset as Tiled does.
func (o *MapObject) tileBox(space *pixelSpace, frame int) fixed.Box {
	tileset, own, shown := defaultTileset, space.pixels, space.pixels
	if sheet := space.sheet(o.Tileset); sheet != nil && sheet.Tile(o.Index) != nil && sheet.Tile(frame) != nil {
		tileset, own, shown = sheet.Tileset, fixed.FromPoint(sheet.Tile(o.Index).Size), fixed.FromPoint(sheet.Tile(frame).Size)
	}
	available := fixed.Vec{X: cmp.Or(o.Size.X, own.X), Y: cmp.Or(o.Size.Y, own.Y)}
	size := available
	if tileset.KeepAspect {
		size = fixed.Vec{X: min(available.X, fixed.MulDiv(available.Y, shown.X, shown.Y)), Y: min(available.Y, fixed.MulDiv(available.X, shown.Y, shown.X))}
	}
	offset := fixed.FromPoint(image.Pt(tileset.Offset[0], tileset.Offset[1]))
	middle := fixed.Vec{X: fixed.MulDiv(offset.X, size.X, shown.X), Y: fixed.MulDiv(offset.Y, size.Y, shown.Y)}
	switch {
	case strings.HasSuffix(tileset.Anchor, "left") || tileset.Anchor == "" && !space.ground.Diamonds:
		middle.X += available.X / 2
	case strings.HasSuffix(tileset.Anchor, "right"):
		middle.X -= available.X / 2
	}
	switch {
	case strings.HasPrefix(tileset.Anchor, "top"):
		middle.Y += available.Y / 2
	case strings.HasPrefix(tileset.Anchor, "bottom") || tileset.Anchor == "":
		middle.Y -= available.Y / 2
	}
	if o.FlipDiagonal { // The flipped tile keeps its bottom left corner.
		middle, size = middle.Add(fixed.Vec{X: (available.Y - available.X) / 2, Y: (available.Y - available.X) / 2}), fixed.Vec{X: size.Y, Y: size.X}
	}
	return fixed.Centered(middle, fixed.Vec{X: size.X.Abs(), Y: size.Y.Abs()})
}

// pivotBox returns a box of some size, placed so that the object's Pivot is at the entity.
func (o *MapObject) pivotBox(size fixed.Vec) fixed.Box {
	return fixed.Around(fixed.Vec{}, size).Moved(fixed.Vec{X: -size.X.Mul(o.Pivot.X), Y: -size.Y.Mul(o.Pivot.Y)})
}

// Origin returns where in the world the entity would be if the object had no Pivot.
func (o *MapObject) Origin() fixed.Vec {
	if o.Shape > Capsule || o.Pivot == (fixed.Vec{}) {
		return o.Entity().Position()
	}
	return o.inWorld(o.pixelSpace(), o.pivotBox(o.Size).Min)
}

func (o *MapObject) hasPoints() bool { return o.Shape == Polygon || o.Shape == Polyline }

// inWorld converts a point in the object's own pixels to a point in the world.
func (o *MapObject) inWorld(space *pixelSpace, pixel fixed.Vec) fixed.Vec {
	if o.Shape < Text {
		pixel = space.ground.OnScreen(pixel)
	}
	return space.toWorld(rotatePoints([]fixed.Vec{pixel}, o.Rotation), o.Entity().Position())[0]
}

// inPixels converts a distance in the world to pixels along the object's own axes.
func (o *MapObject) inPixels(space *pixelSpace, by fixed.Vec) fixed.Vec {
	by = rotatePoints([]fixed.Vec{space.toPixels(by)}, -o.Rotation)[0]
	if o.Shape < Text {
		return space.ground.Along(by)
	}
	return by
}
