package tiled

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/tiles"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Engines know neither Solid layers nor collision types. They read a tile's collision shapes, or a property of the tile
// or its layer. So a save gives tiles and layers those, and opening the map takes them off again.

// The derived properties that say how a layer, an object or a tile collides.
const (
	SolidProperty     = "solid"
	CollidesProperty  = "collides"
	OneWayProperty    = "oneWay"
	collisionProperty = "collision"
)

// collisionMark is what a tile tells engines about how it collides.
type collisionMark struct {
	// kind is the tile's own collision type.
	kind art.Collision
	// flags name the properties that are true.
	flags []string
	// shapes are left out for a tile that has drawn shapes.
	shapes []art.Polygon
}

func (m collisionMark) writeTo(tileNode *node, space collisionSpace) {
	var metadata field.Value
	for _, name := range m.flags {
		derive(tileNode, &metadata, name, "bool", "true")
	}
	if m.kind != art.Passable {
		derive(tileNode, &metadata, collisionProperty, "string", m.kind.Options()[m.kind])
	}
	if len(m.shapes) > 0 && tileNode.child(objectLayer) == nil {
		space.updateShapes(tileNode, nil, m.shapes)
		metadata.Add(shapesKey, hashOfShapes(tileNode))
	}
	attachMetadata(tileNode, metadata)
}

// unmarkTile takes a mark off a tile, and returns the collision type in it. Shapes that were changed in Tiled stay.
func unmarkTile(tileNode *node) (kind art.Collision) {
	metadata, _ := takeMetadata(tileNode) // Without it, the mark is read as values and drawn shapes.
	if metadata.Get(shapesKey).Equal(hashOfShapes(tileNode)) {
		tileNode.remove(func(child *node) bool { return child.tag == objectLayer })
	}
	if kind.UnmarshalText([]byte(takeDerived(tileNode, metadata.Value)[collisionProperty].now)) != nil {
		return art.Passable
	}
	return kind
}

func hashOfShapes(tileNode *node) field.Value {
	var outlines []string
	for _, object := range tileNode.child(objectLayer).findAll(objectTag) {
		place := pixels{object.number("x", 0), object.number("y", 0)}
		outlines = append(outlines, pointsText(append(collisionSpace{}.corners(object), place), 1))
	}
	return hashOf(outlines)
}

// withoutMarks returns a tileset's element without its tiles' marks, and their collision types by tile.
func withoutMarks(set *node) (*node, map[int]art.Collision) {
	bare, kinds := *set, map[int]art.Collision{}
	bare.children = slices.Clone(set.children)
	for i, child := range bare.children {
		if child.tag == "tile" && propertyNamed(child, MetadataProperty) != nil {
			bare.children[i] = child.clone()
			kinds[child.id()] = unmarkTile(bare.children[i])
		}
	}
	return &bare, kinds
}

// marksSolid says whether a tilemap's Solid is written as a property of its layer.
func (w *writer) marksSolid(m *tilemap.Tilemap) bool {
	named := func(p types.Property) bool { return p.Name == SolidProperty }
	return m.Solid && w.root.Collision == tilemap.BySolid && !slices.ContainsFunc(propertiesOn(m.Entity()), named)
}

func (w *writer) markSolidLayers() {
	for _, p := range w.painted {
		if w.marksSolid(p.layer) && p.dualOf == nil {
			derive(p.node, w.metadataOf(p.node), SolidProperty, "bool", "true")
		}
	}
}

// marksFor returns the marks of one of the map's tilesets, by index. A shared tileset gets only its collision types,
// since which layers are Solid is each map's own affair.
func (w *writer) marksFor(set *outputTileset, shared bool) map[int]collisionMark {
	marks := map[int]collisionMark{}
	for index := range max(set.Count, set.used) {
		number := set.First + index
		if number >= tile.Count {
			break
		}
		painted, joined := number, w.joinedBy(set, index)
		if was := w.paintedAs[number]; was != tile.Empty && !shared {
			painted = was.Tile()
		}
		mark := w.markOf(number, painted, joined, shared)
		if w.look.IsDualGrid(number) && len(mark.shapes) > 0 && w.look.Rectangular() {
			mark.shapes = filledQuarters(joined)
		}
		if mark.kind = w.look.Info(number).Collision; mark.kind != art.Passable || mark.flags != nil {
			marks[index] = mark
		}
	}
	return marks
}

// joinedBy returns the neighbors that a tile joins as an autotile's piece. Any other tile is taken to stand alone.
func (w *writer) joinedBy(set *outputTileset, index int) art.Neighbors {
	if set.Sheet == nil {
		return 0
	}
	for _, run := range set.Sheet.Tileset.Runs {
		at, order := slices.Index(run.Pieces, index), run.Kind.Order()
		if at < 0 || at >= len(order) {
			continue
		}
		if run.Kind == art.Sides {
			return (order[at] | ^art.AllSides).Tidy()
		}
		return order[at]
	}
	return 0
}

// markOf works out how a tile that is written collides, given the tile that is painted where it shows.
func (w *writer) markOf(written, painted int, joined art.Neighbors, byType bool) (mark collisionMark) {
	m, info, square := w.root, w.look.Info(painted), w.look.Rectangular()
	whole := [][]fixed.Vec{w.geometry.Corners()}
	var outlines [][]fixed.Vec
	switch corners := whole[0]; {
	case byType || m.Collision == tilemap.ByTileset:
		switch info.Collision {
		case art.Block:
			outlines = whole
		case art.Wall:
			outlines = tiles.JoinedOutlines(w.geometry, tiles.JoinedWall, uint8(joined))
		case art.Fence:
			outlines = tiles.JoinedOutlines(w.geometry, tiles.JoinedFence, uint8(joined))
		}
	case square && m.LadderTiles.Has(painted):
		mark.flags = []string{"ladder"}
	case !w.onSolid[written] || m.BackgroundTiles.Has(painted) || m.LadderTiles.Has(painted):
	case square && m.OneWayTiles.Has(painted):
		mark.flags, outlines = []string{OneWayProperty}, whole
	case square && m.SlopeUpTiles.Has(painted):
		mark.flags, outlines = []string{"slopeUp"}, [][]fixed.Vec{corners[1:]}
	case square && m.SlopeDownTiles.Has(painted):
		mark.flags, outlines = []string{"slopeDown"}, [][]fixed.Vec{{corners[0], corners[2], corners[3]}}
	default:
		outlines = whole
	}
	if len(outlines) > 0 {
		mark.flags = slices.Insert(mark.flags, 0, CollidesProperty)
	}
	for _, outline := range outlines {
		mark.shapes = append(mark.shapes, w.onPicture(outline, painted))
	}
	if len(info.Shapes) > 0 && len(outlines) > 0 {
		mark.shapes = info.Shapes
	}
	return mark
}

// onPicture converts an outline, in world units from the middle of a cell, to a shape on a tile's picture.
func (w *writer) onPicture(outline []fixed.Vec, number int) (shape art.Polygon) {
	box := w.look.ToWorld(w.look.Box(tile.Plain(number)), w.geometry)
	part := func(length, of fixed.Num) float64 { return exactly(length.Float() / of.Float()) }
	for _, corner := range outline {
		shape = append(shape, [2]float64{part(corner.X-box.Min.X, box.Size().X), part(box.Max.Y-corner.Y, box.Size().Y)})
	}
	return shape
}

// filledQuarters gives the parts of a dual grid's piece that lie on painted cells.
func filledQuarters(filled art.Neighbors) (shapes []art.Polygon) {
	for i, corner := range []art.Neighbors{art.UpLeft, art.UpRight, art.DownLeft, art.DownRight} {
		if filled&corner != 0 {
			x, y := float64(i%2)/2, float64(i/2)/2
			shapes = append(shapes, art.Polygon{{x, y}, {x + .5, y}, {x + .5, y + .5}, {x, y + .5}})
		}
	}
	return shapes
}
