package tiled

import (
	"image"
	"math"
	"slices"
	"strconv"

	"tilewright/physics/fixed"
	"tilewright/world/tilemap"
)

// An entity's residual is its offset from the position that its layer or object has in the file. An object with a
// pivot has a residual. So does an object layer that was moved, since its objects are moved in the file instead. The
// entity's children are written relative to the file's position, and opening the map applies the residual again.

// positionOf returns the position that a layer or an object gives its entity, relative to the layer that contains it.
func (s space) positionOf(n *node) fixed.Vec {
	if n.tag == objectTag {
		return s.toWorld(s.onScreen(pixels{n.number("x", 0), n.number("y", 0)}))
	}
	return s.toWorld(offsetOf(n).add(s.anchor(n)))
}

// moveTo puts a layer or an object as near to a position as the file allows, and returns the residual.
func (s space) moveTo(n *node, wanted fixed.Vec) fixed.Vec {
	arrived := func() bool { return s.positionOf(n) == wanted }
	if arrived() {
		return fixed.Vec{}
	}
	if n.tag == objectTag {
		n.setPoint("x", "y", s.alongObjects(s.toPixels(wanted)), arrived)
	} else {
		spellOffset(n)
		n.setPoint("offsetx", "offsety", s.toPixels(wanted).sub(s.anchor(n)), arrived)
	}
	return wanted.Sub(s.positionOf(n))
}

// parallaxOrigin converts a map's parallax origin to the world units that a Backdrop uses.
func (s space) parallaxOrigin(m *node) fixed.Vec {
	return s.toWorld(s.screenOrigin().add(pixels{m.number("parallaxoriginx", 0), m.number("parallaxoriginy", 0)}))
}

// setPoint sets the attributes x and y, with the fewest digits for which exact reports that they read back exactly. It
// changes only one of the two if that is enough.
func (n *node) setPoint(x, y string, at pixels, exact func() bool) {
	const mostDigits = 9
	before := slices.Clone(n.attrs)
	for digits := 0; digits <= mostDigits && !exact(); digits++ {
		across, down := attr{name: x, value: decimal(at.x, digits)}, attr{name: y, value: decimal(at.y, digits)}
		for _, changes := range [][]attr{{across}, {down}, {across, down}} {
			n.attrs = append(n.attrs[:0], before...)
			for _, change := range changes {
				n.set(change.name, change.value)
			}
			if exact() {
				return
			}
		}
	}
}

// decimal rounds a number to some digits and formats it. Adding 0 turns -0 into 0.
func decimal(value float64, digits int) string {
	scale := math.Pow10(digits)
	return strconv.FormatFloat(math.Round(value*scale)/scale+0, 'f', -1, 64)
}

// spellOffset gives a layer both offset attributes, as Tiled writes them. They replace the x and y of an old image
// layer.
func spellOffset(n *node) {
	if n.tag == imageLayer && !n.has("offsetx") {
		n.unset("x", "y")
	}
	for _, name := range []string{"offsetx", "offsety"} {
		if n.get(name) == "" {
			n.set(name, "0")
		}
	}
}

// applyResiduals moves each entity by its residual, and leaves its children where they are. It must run after every
// entity has the position that the file gives it.
func (r *reader) applyResiduals() {
	for _, p := range slices.Concat(r.bindings, r.objectBindings) {
		residual, _ := r.metadata[p.elem].Get(residualKey).AsVec() // With none, it is zero.
		if residual == (fixed.Vec{}) {
			continue
		}
		p.entity.SetLocalPosition(p.entity.LocalPosition().Add(residual))
		for _, child := range p.entity.Children() {
			child.SetLocalPosition(child.LocalPosition().Sub(residual))
		}
	}
}

// positionLayers moves the root and its layers to where Tiled draws them.
func (r *reader) positionLayers() {
	root, framed := r.bindings[0], image.Rectangle{Max: r.root.size()}
	if r.root.flag("infinite", false) {
		framed = r.trim()
	}
	r.geometry = root.tilemap().Geometry()
	origin, _ := r.metadata[r.root].Get(originKey).AsVec() // The default is the world's origin.
	root.entity.SetPosition(origin.Add(r.cellOffset(r.origin)))
	for _, p := range r.bindings[1:] {
		p.entity.SetLocalPosition(r.positionOf(p.elem))
	}
	r.frame = r.space.frame(r.root, framed).Moved(root.entity.Position())
}

// trim gives an infinite map the grid that it was saved with, if its tiles still fit in that grid. It returns the box
// of the whole chunks that hold tiles.
func (r *reader) trim() image.Rectangle {
	var layers []*tilemap.Tilemap // Tilemaps that came from the metadata already have the saved grid.
	var used image.Rectangle
	for _, p := range r.bindings {
		if layer := p.tilemap(); layer != nil {
			layers = append(layers, layer)
			used = used.Union(layer.Cells().Used().Add(r.origin))
		}
	}
	if r.savedCells != nil && used.In(*r.savedCells) {
		for _, layer := range layers {
			layer.Cells().SetBounds(r.savedCells.Sub(r.origin))
		}
		r.origin = r.savedCells.Min
	}
	if used.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return wholeChunks(used, image.Pt(chunkSide, chunkSide))
}

// wholeChunks grows a box outwards to the edges of chunks.
func wholeChunks(box image.Rectangle, chunk image.Point) image.Rectangle {
	return image.Rect(
		fixed.FloorDiv(box.Min.X, chunk.X)*chunk.X, fixed.FloorDiv(box.Min.Y, chunk.Y)*chunk.Y,
		-fixed.FloorDiv(-box.Max.X, chunk.X)*chunk.X, -fixed.FloorDiv(-box.Max.Y, chunk.Y)*chunk.Y)
}
