package ldtk

import (
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
	"tilewright/world/tilemap/tilesets"
	"tilewright/world/tilemap/tilevalue"
)

// tileset is one of the project's tilesets. Its name is "" if it has no image file, as LDtk's built-in icons have
// none.
type tileset struct {
	name    field.Path
	slicing *art.Tileset
}

// DataValue names the tile value that holds a tile's custom data.
const DataValue = "data"

func (b *builder) tileset(layer *layer) (*tileset, error) {
	def, known := b.tilesetDefs[valueOr(layer.Tileset, 0)]
	if layer.Tileset == nil || !known {
		if len(layer.Tiles)+len(layer.Auto) > 0 {
			return nil, layer.errorf("it has tiles, but its tileset is not in the project")
		}
		return &tileset{slicing: &art.Tileset{Columns: 1, Rows: 1, TileWidth: layer.Grid}}, nil
	}
	set, err := b.tilesetOf(def)
	if err != nil {
		return nil, layer.errorf("%w", err)
	}
	return set, nil
}

// tilesetOf gives the scene one of the project's tilesets, unless it has it already.
func (b *builder) tilesetOf(def tilesetDef) (*tileset, error) {
	if set := b.tilesets[def.UID]; set != nil {
		return set, nil
	}
	size := def.size()
	end := def.cornerOf(size).Sub(image.Pt(def.Spacing, def.Spacing))
	slicing := &art.Tileset{
		Columns: size.X, Rows: size.Y, TileWidth: def.Grid, TileHeight: def.Grid, Margin: def.Padding, Spacing: def.Spacing,
		Ragged: end.X > int(def.Width) || end.Y > int(def.Height),
	}
	if err := slicing.Validate(); err != nil {
		return nil, fmt.Errorf("tileset %.40q: %w", def.Name, err)
	}
	if def.Grid < 1 || slicing.Columns*slicing.Rows > tile.Count {
		return nil, fmt.Errorf("tileset %.40q needs a tile size, and at most %d tiles", def.Name, tile.Count)
	}
	slicing.Tiles = valuesOf(def, slicing.Columns*slicing.Rows)
	set := &tileset{b.resolve(def.Image), slicing}
	b.tilesets[def.UID] = set
	if set.name == "" {
		return set, nil
	}
	if b.scene.Art.Entry(set.name).Embedded { // Another tileset cuts the same image.
		extension := filepath.Ext(string(set.name))
		slicing.Image, set.name = set.name, field.Path(fmt.Sprint(strings.TrimSuffix(string(set.name), extension), "#", def.UID, extension))
	}
	b.scene.Art.Embed(set.name, slicing)
	return set, nil
}

func valuesOf(def tilesetDef, count int) map[int]art.TileInfo {
	tiles := map[int]art.TileInfo{}
	give := func(number int, name string, value field.Value) {
		if encoded, err := tilevalue.Encode(name, value); err == nil && number >= 0 && number < count {
			if tiles[number].Values == nil {
				tiles[number] = art.TileInfo{Values: map[string]jsontext.Value{}}
			}
			tiles[number].Values[name] = encoded
		}
	}
	for _, tag := range def.Tags {
		for _, number := range tag.Tiles {
			give(number, tag.Name, field.BoolOf(true))
		}
	}
	for _, data := range def.Data {
		give(data.Tile, DataValue, field.TextOf(data.Text))
	}
	return tiles
}

// tileMap is the map that is shared by a level's layers with the same cell size.
type tileMap struct {
	*node
	firsts map[*tileset]int
	more   tilesets.Refs
	next   int
}

// number returns the number of a tileset's first tile in the map, and adds the tileset if there is room for it.
func (m *tileMap) number(set *tileset) (first int, fits bool) {
	if first, known := m.firsts[set]; known {
		return first, true
	}
	first, end := m.next, m.next+set.slicing.Columns*set.slicing.Rows
	if end > tile.Count {
		return 0, false
	}
	m.firsts[set] = first
	m.next = tilesets.NextFirst(end)
	if first > 0 {
		m.more = append(m.more, tilesets.Ref{Name: set.name})
	}
	return first, true
}

func (b *builder) addTiles(parent *node, l *loadedLevel, layer *layer, byGrid map[int]*tileMap) error {
	set, err := b.tileset(layer)
	if err != nil {
		return err
	}
	shares := set.name != "" && !layer.hasParallax()
	m, first, inside := byGrid[layer.Grid], 0, false
	if shares && m != nil {
		first, inside = m.number(set)
	}
	cells, err := placeTiles(layer, set.slicing, first)
	if err != nil {
		return err
	}
	fields := field.Object().With("Visible", field.BoolOf(valueOr(layer.Visible, true)))
	if inside {
		layer.tiles, layer.first = b.addTilemap(m.node, l, layer, false, fields, cells).id, first
		m.components = m.components.With("Tilemap", m.components.Get("Tilemap").With("MoreTilesets", m.more.Encode(b.scene.Context())))
		return nil
	}
	m = &tileMap{node: b.addTilemap(parent, l, layer, true, fields.With("Image", field.TextOf(string(set.name))), cells), firsts: map[*tileset]int{}}
	layer.tiles = m.id
	m.number(set)
	if shares {
		byGrid[layer.Grid] = m
	}
	return nil
}

var flipTurns = [4]tile.Turn{tile.AsDrawn, tile.Mirror, tile.MirrorTurn180, tile.Turn180}

// alignment is how far from its saved corner LDtk draws a tile that is some pixels smaller than a cell. The pivot is the
// layer's for a tile that was placed by hand, and otherwise the top left. Flipping the tile mirrors it.
func alignment(pivot [2]float64, flips uint8, slack int) image.Point {
	for axis := range pivot {
		if flips>>axis&1 != 0 {
			pivot[axis] = 1 - pivot[axis]
		}
	}
	return rounded(pivot[0]*float64(slack), pivot[1]*float64(slack))
}

// placeTiles puts a layer's tiles into cells. A tile that overlaps another, is off the grid or is translucent goes
// into a stack.
func placeTiles(layer *layer, slicing *art.Tileset, first int) (pendingCells, error) {
	size, side, pitch := image.Pt(layer.Columns, layer.Rows), slicing.TileWidth, slicing.TileWidth+slicing.Spacing
	cells, stacks := tile.NewGrid(size), map[image.Point]*sparse.Stack{}
	depths := depthFinder{side: side, pitch: max(side, layer.Grid), buckets: map[image.Point][]placedTile{}}
	for i, t := range slices.Concat(layer.Tiles, layer.Auto) {
		place := image.Pt(int(t.From[0])-slicing.Margin, int(t.From[1])-slicing.Margin).Div(pitch)
		if !place.In(image.Rect(0, 0, slicing.Columns, slicing.Rows)) {
			return pendingCells{}, layer.errorf("the tile at %d,%d comes from %d,%d, which is off its tileset", t.At[0], t.At[1], t.From[0], t.From[1])
		}
		corner := image.Pt(int(t.At[0]), int(t.At[1]))
		at := sparse.NearestCell(corner, image.Pt(layer.Grid, layer.Grid), cells.Bounds())
		var pivot [2]float64
		if i < len(layer.Tiles) {
			pivot = [2]float64{layer.def.PivotX, layer.def.PivotY}
		}
		corner = corner.Add(alignment(pivot, t.Flips, layer.Grid-side))
		stacked := sparse.StackedTile{
			Cell: tile.Of(first+place.Y*slicing.Columns+place.X, flipTurns[t.Flips&3]), Alpha: alphaOf(t.Alpha),
			Offset: corner.Sub(at.Mul(layer.Grid)).Sub(image.Pt(0, layer.Grid-side)),
		}
		if !stacked.Offset.In(image.Rect(-sparse.MaxOffset, -sparse.MaxOffset, sparse.MaxOffset, sparse.MaxOffset)) {
			return pendingCells{}, layer.errorf("the tile at %d,%d is more than %d pixels off the layer", t.At[0], t.At[1], sparse.MaxOffset)
		}
		depth, fits := depths.add(corner)
		stacked.Depth = depth
		if !fits {
			return pendingCells{}, layer.errorf("more than the limit of %d tiles overlap at %d,%d", MaxOverlap, t.At[0], t.At[1])
		}
		under, stack := cells.At(at), stacks[at]
		if stack == nil && under != tile.Empty {
			stack = &sparse.Stack{{Cell: under, Alpha: 255}}
		}
		if stack != nil { // No two of a cell's tiles share a depth, even if they lie apart.
			stacked.Depth = depths.raise(corner, (*stack)[len(*stack)-1].Depth+1)
		}
		if !stacked.Plain() {
			stacks[at] = new(append(valueOr(stack, nil), stacked))
		}
		if under == tile.Empty || stacked.Alpha == 255 && stacked.Offset == (image.Point{}) {
			cells.Write(at, []tile.Cell{stacked.Cell})
		}
	}
	return pendingCells{cells: cells, stacks: sparse.CollectStacks(maps.All(stacks))}, nil
}

// depthFinder works out the depth of each tile, which is just above the earlier tiles that it overlaps.
type depthFinder struct {
	side, pitch int
	// buckets holds the tiles in a grid of squares with sides of pitch pixels, by the square that their corner is in.
	buckets map[image.Point][]placedTile
	// crossesBuckets says that some tile reaches into a neighbouring square, so neighbours must be searched too.
	crossesBuckets bool
}

type placedTile struct {
	corner image.Point
	depth  int
}

func (p *depthFinder) square(corner image.Point) image.Point {
	return image.Pt(fixed.FloorDiv(corner.X, p.pitch), fixed.FloorDiv(corner.Y, p.pitch))
}

func (p *depthFinder) add(corner image.Point) (depth int, fits bool) {
	own, reach := p.square(corner), 0
	p.crossesBuckets = p.crossesBuckets || corner != own.Mul(p.pitch)
	if p.crossesBuckets {
		reach = 1
	}
	near := grid.One(corner).Inset(1 - p.side)
	for square := range tile.Each(tile.Box(grid.One(own).Inset(-reach))) {
		for _, other := range p.buckets[square] {
			if other.corner.In(near) {
				depth = max(depth, other.depth+1)
			}
		}
	}
	p.buckets[own] = append(p.buckets[own], placedTile{corner, depth})
	return depth, len(p.buckets[own]) <= MaxOverlap
}

// raise raises the tile that was last added at a corner to at least some depth, and returns its depth.
func (p *depthFinder) raise(corner image.Point, least int) int {
	bucket := p.buckets[p.square(corner)]
	last := &bucket[len(bucket)-1]
	last.depth = max(last.depth, least)
	return last.depth
}
