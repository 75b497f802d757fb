package tilemap

import (
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/physics/shape"
	"tilewright/world/art"
	"tilewright/world/tile"
)

// Block is how one cell collides. It is shared by all cells that collide alike, and never changed.
type Block struct {
	// Pieces are about the cell's middle.
	Pieces []*shape.Convex
	// Outlines are what the pieces were cut from, if the tile has drawn shapes.
	Outlines [][]fixed.Vec
	// Whole means that the one piece is the cell.
	Whole bool
	// OneWay pieces stop only what comes from above.
	OneWay bool
	Ladder bool
	// Wall means that the cell stops grid movers and paths, and bounds rooms.
	Wall bool
}

// blockID is a place in a kit's blocks.
type blockID uint32

// The blocks that every kit starts with.
const (
	openBlock blockID = iota
	wholeBlock
	oneWayBlock
	ladderBlock
	// These stand for cells that need more than their own tile to decide.
	seeThrough
	joinedWall
	joinedFence
)

// blockRules is all that decides what a tile's block is.
type blockRules struct {
	look     *Look
	geometry grid.Geometry
	model    CollisionModel
	lists    [5]tile.List
}

// The places in blockRules.lists.
const (
	backgroundList = iota
	oneWayList
	ladderList
	slopeUpList
	slopeDownList
)

func (r *blockRules) equal(other *blockRules) bool {
	return r.look == other.look && r.geometry == other.geometry && r.model == other.model &&
		slices.EqualFunc(r.lists[:], other.lists[:], slices.Equal[tile.List])
}

// kit makes the blocks of one map as they are first met.
type kit struct {
	blockRules
	blocks  []*Block
	byCell  map[kitKey]blockID
	byJoins map[adjoining]blockID
	// imported holds the first numbers of the imported tilesets that have drawn shapes.
	imported []int
	// overhang is how far a drawn shape can reach past its cell's box.
	overhang fixed.Num
}

type kitKey struct {
	cell  tile.Cell
	solid bool
}

func newKit(r blockRules, library *art.Library) *kit {
	whole := []*shape.Convex{shape.Polygon(r.geometry.Corners()...)}
	k := &kit{blockRules: r, byCell: map[kitKey]blockID{}, byJoins: map[adjoining]blockID{}, blocks: []*Block{
		openBlock: {}, wholeBlock: {Pieces: whole, Whole: true, Wall: true}, oneWayBlock: {Pieces: whole, Whole: true, OneWay: true},
		ladderBlock: {Ladder: true}, seeThrough: {}, joinedWall: {}, joinedFence: {},
	}}
	for _, set := range r.look.Tilesets {
		if set.Sheet != nil && k.measure(set) && library.Source(set.Sheet.Name).Embedded {
			k.imported = append(k.imported, set.First)
		}
	}
	return k
}

// measure widens the overhang to a tileset's drawn shapes, and says whether it has any.
func (k *kit) measure(set Tileset) (drawn bool) {
	for number, info := range set.Sheet.Tileset.Tiles {
		if len(info.Shapes) == 0 || !set.Has(set.First+number) {
			continue
		}
		drawn = true
		for turn := range tile.Turn(tile.TurnCount) {
			if turn.Degrees()%90 != 0 && k.look.Boxy() {
				continue
			}
			for _, outline := range k.outlines(tile.Of(set.First+number, turn), info.Shapes) {
				box, cell := fixed.Around(outline...), k.blocks[wholeBlock].Pieces[0].Box
				k.overhang = max(k.overhang, cell.Min.X-box.Min.X, cell.Min.Y-box.Min.Y, box.Max.X-cell.Max.X, box.Max.Y-cell.Max.Y)
				if !k.look.Boxy() { // The box round a diamond or hexagon holds parts of its neighbours.
					k.overhang = max(k.overhang, cell.Size().Longest()/2, box.Min.Longest(), box.Max.Longest())
				}
			}
		}
	}
	return drawn
}

func (k *kit) add(block *Block) blockID {
	k.blocks = append(k.blocks, block)
	return blockID(len(k.blocks) - 1)
}

// blockOf is the block for a cell of a layer that is solid or not.
func (k *kit) blockOf(cell tile.Cell, solid bool) blockID {
	if cell == tile.Empty {
		return seeThrough
	}
	id, known := k.byCell[kitKey{cell, solid}]
	if !known {
		if k.model == ByTileset {
			id = k.byType(cell)
		} else {
			id = k.byLists(cell, solid)
		}
		k.byCell[kitKey{cell, solid}] = id
	}
	return id
}

func (k *kit) byType(cell tile.Cell) blockID {
	info := k.look.Info(cell.Tile())
	if len(info.Shapes) > 0 && info.Collision != art.Overlay {
		return k.drawn(cell, info.Shapes, Block{Wall: info.Collision == art.Block || info.Collision == art.Fence})
	}
	return [...]blockID{art.Passable: openBlock, art.Block: wholeBlock, art.Wall: joinedWall, art.Fence: joinedFence, art.Overlay: seeThrough}[info.Collision]
}

func (k *kit) byLists(cell tile.Cell, solid bool) blockID {
	number := cell.Tile()
	listed := func(list int) bool { return k.look.Boxy() && k.lists[list].Has(number) }
	set, _ := k.look.TilesetOf(number)
	shapes := k.look.Info(number).Shapes
	switch {
	case listed(ladderList):
		return ladderBlock
	case k.lists[backgroundList].Has(number) || k.lists[ladderList].Has(number):
		return openBlock
	case len(shapes) > 0 && (solid || slices.Contains(k.imported, set.First)):
		return k.drawn(cell, shapes, Block{OneWay: listed(oneWayList), Wall: solid && !listed(oneWayList)})
	case !solid:
		return openBlock
	case listed(oneWayList):
		return oneWayBlock
	case listed(slopeUpList):
		return k.slope(cell.Turn(), 1)
	case listed(slopeDownList):
		return k.slope(cell.Turn(), -1)
	}
	return wholeBlock
}

// slope is solid toward its bottom corner on one side, until it is turned.
func (k *kit) slope(turn tile.Turn, side fixed.Num) blockID {
	corner := turnedPoint(fixed.Vec{X: side * fixed.One, Y: -fixed.One}, turn)
	if corner.Y > 0 {
		return wholeBlock
	}
	size := k.geometry.CellSize()
	x, y := corner.X.Sign()*size.X/2, size.Y/2
	return k.add(&Block{Pieces: []*shape.Convex{shape.Polygon(fixed.Vec{X: -x, Y: -y}, fixed.Vec{X: x, Y: y}, fixed.Vec{X: x, Y: -y})}, Wall: true})
}

// drawn gives a block a tile's own shapes. Those over the cell's middle make it a wall.
func (k *kit) drawn(cell tile.Cell, shapes []art.Polygon, block Block) blockID {
	block.Outlines = k.outlines(cell, shapes)
	for _, outline := range block.Outlines {
		block.Pieces = append(block.Pieces, shape.Split(outline)...)
	}
	block.Wall = block.Wall || block.Covers(fixed.Vec{})
	return k.add(&block)
}

// outlines places drawn shapes where the cell's picture is.
func (k *kit) outlines(cell tile.Cell, shapes []art.Polygon) [][]fixed.Vec {
	const furthest = 2 // in pictures from its middle; a corner further out is a slip of the hand
	picture := k.look.Place(k.look.Box(cell), k.geometry)
	middle, size := picture.Center(), picture.Size()
	var outlines [][]fixed.Vec
	for _, polygon := range shapes {
		var outline []fixed.Vec
		for _, corner := range polygon {
			at := turnedPoint(fixed.V(min(max(corner[0]-.5, -furthest), furthest), min(max(.5-corner[1], -furthest), furthest)), cell.Turn())
			outline = append(outline, middle.Add(fixed.Vec{X: at.X.Mul(size.X), Y: at.Y.Mul(size.Y)}))
		}
		if len(outline) > 1 {
			outlines = append(outlines, outline)
		}
	}
	return outlines
}

// turnedPoint turns a point about the origin as a tile is turned.
func turnedPoint(point fixed.Vec, turn tile.Turn) fixed.Vec {
	const rootOfThreeQuarters = 5_196_152
	sines := [...]fixed.Num{0, fixed.Half, rootOfThreeQuarters, fixed.One, rootOfThreeQuarters, fixed.Half}
	sine := func(degrees int) fixed.Num { return sines[degrees/30%6] * fixed.Num(1-degrees/180%2*2) }
	if turn.Mirrored() {
		point.X = -point.X
	}
	sin, cos := sine(turn.Degrees()), sine(turn.Degrees()+90)
	return fixed.Vec{X: point.X.Mul(cos) + point.Y.Mul(sin), Y: point.Y.Mul(cos) - point.X.Mul(sin)}
}

// Covers says whether a point, from the cell's middle, is in a piece that stops things from every side.
func (b *Block) Covers(point fixed.Vec) bool {
	for _, piece := range b.Pieces {
		if !b.OneWay && piece.Contains(point) {
			return true
		}
	}
	return false
}
