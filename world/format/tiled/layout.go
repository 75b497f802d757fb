package tiled

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Tiled's words for each of Tilemap's choices, in their order.
var (
	orientations = []string{tilemap.Square: "orthogonal", tilemap.Isometric: "isometric", tilemap.Hex: "hexagonal", tilemap.Staggered: "staggered", tilemap.Oblique: "oblique"}
	renderOrders = []string{tilemap.RightDown: "right-down", tilemap.RightUp: "right-up", tilemap.LeftDown: "left-down", tilemap.LeftUp: "left-up"}
)

// maxCellPixels is the most that Tilemap's Cell Pixels takes.
const maxCellPixels = 4096

// layout is the shape and size of a map's cells, as its attributes give them.
type layout struct {
	shape         tilemap.Shape
	cell, skew    image.Point
	side          int // a hexagon's, in pixels
	columns, even bool
	order         tilemap.DrawOrder
}

func isHex(m *node) bool { return strings.EqualFold(m.get("orientation"), orientations[tilemap.Hex]) }

func layoutOf(m *node) (layout, error) {
	orientation := strings.ToLower(cmp.Or(m.get("orientation"), orientations[tilemap.Square]))
	shape := slices.Index(orientations, orientation)
	l := layout{shape: tilemap.Shape(shape), cell: m.pair("tilewidth", "tileheight")}
	switch {
	case shape < 0:
		return l, m.errorf("%.40s maps cannot be shown; Tilewright opens orthogonal, isometric, staggered, hexagonal and oblique maps", orientation)
	case min(l.cell.X, l.cell.Y) < 1 || max(l.cell.X, l.cell.Y) > maxCellPixels:
		return l, m.errorf("tilewidth and tileheight must be from 1 to %d, not %d and %d", maxCellPixels, l.cell.X, l.cell.Y)
	case l.shape == tilemap.Square || l.shape == tilemap.Oblique: // Tiled's other renderers have one order only.
		if l.shape == tilemap.Oblique {
			l.skew = m.pair("skewx", "skewy")
		}
		if max(l.skew.X, l.skew.Y, -l.skew.X, -l.skew.Y) > maxCellPixels || 100*l.skew.X*l.skew.Y > 99*l.cell.X*l.cell.Y {
			return l, m.errorf("a skew of %d and %d flattens the cells, turns them over, or is past %d", l.skew.X, l.skew.Y, maxCellPixels)
		}
		l.order = tilemap.DrawOrder(max(slices.Index(renderOrders, m.get("renderorder")), 0))
	case l.shape != tilemap.Isometric:
		// Tiled lays these out on whole pixels, so it rounds the cell, and the slope beside each side, down.
		l.columns, l.even, l.cell = m.get("staggeraxis") == "x", m.get("staggerindex") == "even", image.Pt(max(l.cell.X&^1, 2), max(l.cell.Y&^1, 2))
		if l.shape == tilemap.Hex {
			l.side = min(max(m.integer("hexsidelength"), 0), l.length()) &^ 1
		}
		if l.side == 0 {
			l.shape = tilemap.Staggered
		}
	}
	return l, nil
}

// length is the size of a hexagon from point to point, in pixels.
func (l layout) length() int {
	if l.columns {
		return l.cell.X
	}
	return l.cell.Y
}

// fields returns the layout as the fields of a Tilemap, leaving out those that have their default value.
func (l layout) fields() field.Value {
	fields := field.Object().With("CellPixels", numbersOf(l.cell.X, l.cell.Y))
	choose := func(name string, options field.Chooser, chosen bool, option uint8) {
		if chosen {
			fields.Add(name, field.TextOf(options.Options()[option]))
		}
	}
	choose("Shape", l.shape, l.shape != tilemap.Square, uint8(l.shape))
	choose("DrawOrder", l.order, l.order != tilemap.RightDown, uint8(l.order))
	choose("StaggerAxis", tilemap.ShiftColumns, l.columns, uint8(tilemap.ShiftColumns))
	choose("StaggerIndex", tilemap.ShiftEven, l.even, uint8(tilemap.ShiftEven))
	if l.skew != (image.Point{}) {
		fields.Add("Skew", numbersOf(l.skew.X, l.skew.Y))
	}
	if l.side > 0 && 2*l.side != l.length() {
		fields.Add("HexSide", field.NumberOf(max(fixed.FromInt(l.side).Div(fixed.FromInt(l.length())).Decimal(), 0.001)))
	}
	return fields
}

// layoutLike returns the layout that is nearest to a tilemap's grid.
func layoutLike(m *tilemap.Tilemap) layout {
	guide := scene.Owner(m, tilemap.Type.Field("Shape")).(*tilemap.Tilemap)
	l := layout{shape: guide.Shape, cell: m.Appearance().Cell}
	switch l.shape {
	case tilemap.Square:
		l.order = m.DrawOrder
	case tilemap.Oblique:
		skew := grid.Skew(m.Appearance().Geometry(l.cell))
		l.order, l.skew = m.DrawOrder, image.Pt((skew.X+fixed.Half).Floor(), (skew.Y+fixed.Half).Floor())
	case tilemap.Hex, tilemap.Staggered:
		l.columns, l.even = guide.StaggerAxis == tilemap.ShiftColumns, guide.StaggerIndex == tilemap.ShiftEven
		if l.shape == tilemap.Hex {
			l.side = (guide.HexSide*fixed.Num(l.length()) + fixed.Half).Floor()
		}
	}
	return l
}

func (l layout) writeTo(m *node) {
	m.set("orientation", orientations[l.shape])
	m.set("renderorder", renderOrders[l.order])
	m.setPair("tilewidth", "tileheight", l.cell)
	m.unset("skewx", "skewy")
	if l.shape == tilemap.Oblique {
		m.setPair("skewx", "skewy", l.skew)
	}
	if l.shape == tilemap.Hex {
		m.setInteger("hexsidelength", l.side)
	}
	if l.shape == tilemap.Hex || l.shape == tilemap.Staggered {
		m.set("staggeraxis", map[bool]string{false: "y", true: "x"}[l.columns])
		m.set("staggerindex", map[bool]string{false: "odd", true: "even"}[l.even])
	}
}

// pixels is a place or a distance on Tiled's screen, where y is down.
type pixels struct{ x, y float64 }

func (p pixels) add(other pixels) pixels { return pixels{p.x + other.x, p.y + other.y} }
func (p pixels) sub(other pixels) pixels { return pixels{p.x - other.x, p.y - other.y} }

// space converts between Tiled's screen and a tilemap's own space.
type space struct {
	layout
	geometry grid.Geometry
	// origin is Tiled's coordinates for the tilemap's cell (0, 0), and rows is the map's height in the file.
	origin image.Point
	rows   int
}

func (s space) toWorld(p pixels) fixed.Vec {
	size := s.geometry.CellSize()
	return fixed.V(p.x*size.X.Float()/float64(s.cell.X), -p.y*size.Y.Float()/float64(s.cell.Y))
}

func (s space) toPixels(v fixed.Vec) pixels {
	size := s.geometry.CellSize()
	return pixels{v.X.Float() * float64(s.cell.X) / size.X.Float(), -v.Y.Float() * float64(s.cell.Y) / size.Y.Float()}
}

// cellOffset is the offset of a cell from cell (0, 0).
func (s space) cellOffset(cell image.Point) fixed.Vec {
	return s.geometry.Center(cell).Sub(s.geometry.Center(image.Point{}))
}

// anchor returns the origin of a layer that has no offset, relative to the tilemap's origin. It depends on the kind of
// layer.
func (s space) anchor(layer *node) (at pixels) {
	switch layer.tag {
	case tileLayer:
		return s.toPixels(s.cellOffset(layer.pair("x", "y")))
	case groupLayer:
		return at
	case imageLayer:
		if s.shape == tilemap.Isometric { // Images hang from the corner of the screen, not from the top of the diamond.
			at.x -= float64(s.rows * s.cell.X / 2)
		}
	}
	return at.sub(s.toPixels(s.cellOffset(s.origin)))
}

// screenOrigin returns the origin of Tiled's screen, relative to the tilemap's origin.
func (s space) screenOrigin() pixels { return s.anchor(element(imageLayer)) }

// onScreen converts objects' coordinates, which follow an isometric or oblique grid, to a distance on screen.
func (s space) onScreen(p pixels) pixels {
	width, height := float64(s.cell.X), float64(s.cell.Y)
	if s.shape == tilemap.Isometric {
		return pixels{(p.x - p.y) * width / height / 2, (p.x + p.y) / 2}
	}
	return pixels{p.x + p.y*float64(s.skew.X)/height, p.y + p.x*float64(s.skew.Y)/width}
}

// alongObjects is the reverse of onScreen.
func (s space) alongObjects(p pixels) pixels {
	across, down := s.onScreen(pixels{1, 0}), s.onScreen(pixels{0, 1})
	area := across.x*down.y - down.x*across.y
	return pixels{(p.x*down.y - p.y*down.x) / area, (p.y*across.x - p.x*across.y) / area}
}

func offsetOf(layer *node) pixels {
	// Before layers had offsets, x and y positioned an image layer. In XML they still do, unless there is an offsetx.
	if down := layer.index("offsety"); layer.tag == imageLayer && !layer.has("offsetx") && (down < 0 || layer.attrs[down].shape == field.NullShape) {
		return pixels{layer.number("x", 0), layer.number("y", 0)}
	}
	return pixels{layer.number("offsetx", 0), layer.number("offsety", 0)}
}

// frame is the box that Tiled 1.8 renders: the map's cells, with room for every layer's offset.
func (s space) frame(m *node, cells image.Rectangle) fixed.Box {
	box := grid.Bounds(s.geometry, cells.Sub(s.origin))
	if s.columns && cells.Dx() == 1 || !s.columns && cells.Dy() == 1 { // A lone line has no room for its shift.
		box = box.Moved(fixed.Vec{}.Sub(s.shift()))
	}
	if pixel := s.toWorld(pixels{1, 1}); isHex(m) && m.integer("hexsidelength")%2 == 1 { // The last slope is rounded down too.
		if s.columns {
			box.Max.X -= pixel.X
		} else {
			box.Min.Y -= pixel.Y
		}
	}
	if s.shape == tilemap.Isometric && !m.flag("infinite", false) { // Half a cell may end between pixels, and Tiled rounds down.
		left, lines := s.screenOrigin().x, cells.Dx()+cells.Dy()
		box = fixed.Around(s.toWorld(pixels{left, 0}), s.toWorld(pixels{left + float64(lines*s.cell.X/2), float64(lines * s.cell.Y / 2)}))
	}
	frame := box
	var visit func(*node, pixels)
	visit = func(group *node, outer pixels) {
		for _, layer := range group.layers() {
			offset := outer.add(offsetOf(layer))
			visit(layer, offset)
			if layer.tag != groupLayer {
				frame = frame.Union(box.Moved(s.toWorld(pixels{math.Floor(offset.x), math.Floor(offset.y)})))
				frame = frame.Union(box.Moved(s.toWorld(pixels{math.Ceil(offset.x), math.Ceil(offset.y)})))
			}
		}
	}
	visit(m, pixels{})
	return frame
}

// shift is how far the first row or column of a staggered map is moved over.
func (s space) shift() fixed.Vec {
	if !s.even {
		return fixed.Vec{}
	}
	size := s.geometry.CellSize()
	return s.geometry.Center(image.Point{}).Sub(fixed.Vec{X: size.X / 2, Y: -size.Y / 2})
}
