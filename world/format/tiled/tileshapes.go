package tiled

import (
	"image"
	"math"
	"strconv"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
)

// collisionSpace is a tile's picture, and the grid that Tiled's collision editor lays over it.
type collisionSpace struct {
	size image.Point
	// diamond is the size of the grid's cell if the grid is isometric, and otherwise zero.
	diamond image.Point
}

// newCollisionSpace takes a tileset's grid element, which may be nil, and the size of the tile's picture.
func newCollisionSpace(grid *node, size image.Point) collisionSpace {
	if cell := grid.size(); grid.get("orientation") == "isometric" && cell.X > 0 && cell.Y > 0 {
		return collisionSpace{size, cell}
	}
	return collisionSpace{size: size}
}

// project converts a distance along the grid to one in the picture.
func (s collisionSpace) project(p pixels) pixels {
	if s.diamond == (image.Point{}) {
		return p
	}
	return pixels{(p.x - p.y) * float64(s.diamond.X) / float64(s.diamond.Y) / 2, (p.x + p.y) / 2}
}

// unproject is the reverse of project.
func (s collisionSpace) unproject(p pixels) pixels {
	if s.diamond == (image.Point{}) {
		return p
	}
	across := p.x * float64(s.diamond.Y) / float64(s.diamond.X)
	return pixels{p.y + across, p.y - across}
}

// origin is the point in the picture that objects are measured from. An isometric cell stands in the picture's bottom
// left corner, and its origin is its top point.
func (s collisionSpace) origin() pixels {
	if s.diamond == (image.Point{}) {
		return pixels{}
	}
	return pixels{float64(s.diamond.X / 2), float64(s.size.Y - s.diamond.Y)}
}

// shapesOf gives a collision object's polygon, or a line for each piece of a polyline. Points and texts have none.
func (s collisionSpace) shapesOf(object *node) (shapes []art.Polygon) {
	shape := s.place(object, s.corners(object))
	if len(shape) < 2 {
		return nil
	}
	if object.child("polyline") == nil {
		return []art.Polygon{shape}
	}
	for i := 1; i < len(shape); i++ {
		if shape[i-1] != shape[i] {
			shapes = append(shapes, art.Polygon{shape[i-1], shape[i]})
		}
	}
	return shapes
}

// corners returns an object's outline in the picture's pixels, relative to the object's position and before rotation.
func (s collisionSpace) corners(object *node) (corners []pixels) {
	switch w, h := object.number("width", 0), object.number("height", 0); {
	case object.child("polygon") != nil:
		corners = object.child("polygon").points()
	case object.child("polyline") != nil:
		corners = object.child("polyline").points()
	case min(w, h) < 0 || max(w, h) == 0 || object.child("point") != nil || object.child("text") != nil:
	case object.has("gid") && s.diamond != image.Point{}: // A tile stands upright on its position, whatever the grid.
		return []pixels{{-w / 2, -h}, {w / 2, -h}, {w / 2, 0}, {-w / 2, 0}}
	case object.has("gid"):
		return []pixels{{0, -h}, {w, -h}, {w, 0}, {0, 0}}
	case min(w, h) == 0:
		corners = []pixels{{0, 0}, {w, h}}
	case object.child("ellipse") != nil || object.child("capsule") != nil && w == h:
		corners = ellipse(w, h)
	case object.child("capsule") != nil:
		corners = capsule(w, h)
	default:
		corners = []pixels{{0, 0}, {w, 0}, {w, h}, {0, h}}
	}
	for i, corner := range corners {
		corners[i] = s.project(corner)
	}
	return corners
}

// place rotates and moves an object's corners, and scales them so that the picture is 1 by 1. It returns nil if a
// corner is too far away.
func (s collisionSpace) place(object *node, corners []pixels) (shape art.Polygon) {
	// Rounded, so that every machine gets the same corners whatever its sine.
	part := func(at float64, of int) float64 { return math.Round(at/float64(of)*1e6)/1e6 + 0 }
	at := s.origin().add(s.project(pixels{object.number("x", 0), object.number("y", 0)}))
	sin, cos := math.Sincos(object.number("rotation", 0) * math.Pi / 180)
	for _, c := range corners {
		x, y := part(at.x+c.x*cos-c.y*sin, s.size.X), part(at.y+c.x*sin+c.y*cos, s.size.Y)
		if !(math.Abs(x)+math.Abs(y) < art.MaxCornerDistance) {
			return nil
		}
		shape = append(shape, [2]float64{x, y})
	}
	return shape
}

const circleSides = 16

func ellipse(w, h float64) (corners []pixels) {
	for i := range circleSides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / circleSides)
		corners = append(corners, pixels{w / 2 * (1 + cos), h / 2 * (1 + sin)})
	}
	return corners
}

// capsule is a box whose two shorter sides are half circles.
func capsule(w, h float64) (corners []pixels) {
	side := min(w, h)
	circle, first := ellipse(side, side), 0
	if w > h {
		first = circleSides * 3 / 4
	}
	for half, shift := range []pixels{{w - side, h - side}, {}} {
		for i := range circleSides/2 + 1 {
			corners = append(corners, circle[(first+half*circleSides/2+i)%circleSides].add(shift))
		}
	}
	return corners
}

// tileCollision is a tile's collision objects, and the size of its picture.
type tileCollision struct {
	objects []*node
	// shapes holds the shapes of each object.
	shapes [][]art.Polygon
	size   image.Point
}

// upgradeEdit returns the wasKey member of a tileset's stored edit, updated to how shapes and frames are read today.
// Older versions read some of them differently. Without this they would seem to have been changed in Tiled, and the
// user's edit would be dropped.
func (t *tileset) upgradeEdit(edit, implied field.Value) (field.Value, error) {
	was := edit.Get(wasKey)
	for _, key := range edit.Get(setKey).Get("tiles").Keys {
		id, _ := strconv.Atoi(key) // Decoding the tileset refuses a key that is no number.
		earlier, err := disk.Encode(t.readAsOlderVersions(id))
		if err != nil {
			return was, err
		}
		for _, member := range []string{"shapes", "frames"} {
			remembered, current := was.Get("tiles").Get(key), implied.Get("tiles").Get(key).Get(member)
			if then := earlier.Get(member); !then.Equal(current) && then.Equal(remembered.Get(member)) {
				was = was.With("tiles", was.Get("tiles").With(key, remembered.With(member, current)))
			}
		}
	}
	return was, nil
}

// readAsOlderVersions returns a tile's shapes and frames as older versions read them. Those versions ignored
// templates, isometric grids and lines, took a capsule for an ellipse, and made each frame last at least a
// millisecond.
func (t *tileset) readAsOlderVersions(id int) (earlier art.TileInfo) {
	for _, frame := range t.def.Tiles[id].Frames {
		earlier.Frames = append(earlier.Frames, art.Frame{Tile: frame.Tile, Milliseconds: max(frame.Milliseconds, 1)})
	}
	for _, object := range t.collisions[id].objects {
		if object.child("capsule") != nil {
			object = object.clone()
			object.child("capsule").tag = "ellipse"
		}
		for _, shape := range (collisionSpace{size: t.collisions[id].size}).shapesOf(object) {
			if len(shape) > 2 {
				earlier.Shapes = append(earlier.Shapes, shape)
			}
		}
	}
	return earlier
}
