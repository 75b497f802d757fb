package godot

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"tilewright/world/art"
	"tilewright/world/format/tiled"
	"tilewright/world/project/types"
)

// tileSet is the TileSet while its tiles are being added.
type tileSet struct {
	atlases []*atlas
	// sheets holds the atlas of each tileset's image, and redrawn the atlas for each size of redrawn tile.
	sheets  map[*tiled.FlatTileset]*atlas
	redrawn map[image.Point]*atlas
	byGID   map[uint32]tileRef
	// alternatives counts the alternatives of each tile.
	alternatives map[tileRef]int
	customData   []customDataLayer
	// collides says that some tile has a shape, and overlap that some tile is larger than a cell.
	collides, overlap bool
}

// atlas is a TileSetAtlasSource.
type atlas struct {
	id int
	// settings holds the name, the texture and how it is cut. They must come before the tiles.
	settings, tiles section
	// An atlas of redrawn tiles has pictures of one size, in rows of columns. An unused place is nil.
	pictures []*art.Picture
	size     image.Point
	columns  int
}

type customDataLayer struct {
	name string
	kind variantType
}

// tileRef is how a cell names a tile.
type tileRef struct {
	atlas       int
	coords      image.Point
	alternative int
}

// These bits of a cell's alternative turn its tile. TileSetAtlasSource names them TRANSFORM_FLIP_H and so on.
const flipHorizontal, flipVertical, transpose = 1 << 12, 1 << 13, 1 << 14

func (r tileRef) packed() uint64 {
	return uint64(r.atlas) | uint64(r.coords.X)<<16 | uint64(r.coords.Y)<<32 | uint64(r.alternative)<<48
}

// key is the start of the names of the tile's properties in its atlas.
func (r tileRef) key() string { return fmt.Sprintf("%d:%d/%d", r.coords.X, r.coords.Y, r.alternative) }

// addTiles adds every tile, used or not, so that the map can be painted further in Godot.
func (x *exporter) addTiles() {
	x.tiles = tileSet{sheets: map[*tiled.FlatTileset]*atlas{}, redrawn: map[image.Point]*atlas{}, byGID: map[uint32]tileRef{}, alternatives: map[tileRef]int{}}
	for _, set := range x.Tilesets {
		for _, tile := range set.Tiles {
			if tile.HasArt() {
				x.tileFor(tile.GID())
			}
		}
	}
}

// tileFor returns the tile that shows a gid with its flips, and adds that tile the first time.
func (x *exporter) tileFor(gid uint32) tileRef {
	ref, known := x.tiles.byGID[gid]
	if !known {
		ref = x.addTile(gid)
		x.tiles.byGID[gid] = ref
	}
	return ref
}

func (x *exporter) addTile(gid uint32) tileRef {
	tile, placed := x.TileOf(gid), x.InCell(gid)
	box := placed.Bounds(tile.Size())
	x.tiles.overlap = x.tiles.overlap || box.Dx() > x.CellSize().X || box.Dy() > x.CellSize().Y
	onlyFlips := !slices.ContainsFunc([]float64{placed[0], placed[1], placed[3], placed[4]}, func(n float64) bool { return n != 0 && n != 1 && n != -1 })
	switch {
	case onlyFlips && gid != tile.GID():
		return x.addFlipped(tile, placed)
	case !onlyFlips || !tile.HasArt() || len(tile.Frames()) > 0:
		return x.addRedrawn(tile, placed)
	}
	a, coords := x.atlasOf(tile)
	ref := tileRef{atlas: a.id, coords: coords}
	x.addTileData(ref, tile, placed)
	return ref
}

// atlasOf returns the atlas of the image that a tile is in, and the tile's place in it.
func (x *exporter) atlasOf(tile *tiled.FlatTile) (*atlas, image.Point) {
	set := tile.Tileset
	if tile.Image != set.Image {
		a := x.addAtlas(fmt.Sprint(set.Text("name"), " ", tile.ID), tile.Size())
		a.settings.set("texture", x.texture(tile.Image))
		a.settings.setUnless(zeroInts, "margins", vectorOfInts(tile.Box.Min))
		return a, image.Point{}
	}
	if x.tiles.sheets[set] == nil {
		a := x.addAtlas(set.Text("name"), tile.Size())
		a.settings.set("texture", x.texture(set.Image))
		a.settings.setUnless(zeroInts, "margins", vectorOfInts(image.Pt(set.Int("margin"), set.Int("margin"))))
		a.settings.setUnless(zeroInts, "separation", vectorOfInts(image.Pt(set.Int("spacing"), set.Int("spacing"))))
		x.tiles.sheets[set] = a
	}
	return x.tiles.sheets[set], image.Pt(tile.ID%set.Columns, tile.ID/set.Columns)
}

func (x *exporter) addAtlas(name string, size image.Point) *atlas {
	a := &atlas{id: len(x.tiles.atlases), size: size}
	a.settings.set("resource_name", quote(name))
	a.settings.set("texture_region_size", vectorOfInts(size))
	x.tiles.atlases = append(x.tiles.atlases, a)
	return a
}

// addFlipped returns a flipped form of a tile. A cell can flip a tile that lies on its middle. Godot's versions differ
// in where they put any other, so such a tile gets an alternative that says exactly.
func (x *exporter) addFlipped(tile *tiled.FlatTile, placed tiled.Transform) tileRef {
	base := x.tileFor(tile.GID())
	ref, horizontal, vertical, transposed := base, placed[0]+placed[1] < 0, placed[3]+placed[4] < 0, placed[0] == 0
	size, unflipped := tile.Size(), x.InCell(tile.GID())
	if vector(placed.Middle(size)) == zero && vector(unflipped.Middle(size)) == zero && (size.X == size.Y || !transposed) {
		for bit, on := range map[int]bool{flipHorizontal: horizontal, flipVertical: vertical, transpose: transposed} {
			if on {
				ref.alternative |= bit
			}
		}
		return ref
	}
	x.tiles.alternatives[base]++
	ref.alternative = x.tiles.alternatives[base]
	x.addTileData(ref, tile, placed)
	tiles := &x.tiles.atlases[ref.atlas].tiles
	tiles.setUnless("false", ref.key()+"/flip_h", strconv.FormatBool(horizontal))
	tiles.setUnless("false", ref.key()+"/flip_v", strconv.FormatBool(vertical))
	tiles.setUnless("false", ref.key()+"/transpose", strconv.FormatBool(transposed))
	return ref
}

// addRedrawn draws a tile into a new image. Godot needs an animation's frames side by side, and can neither scale a
// tile nor turn it by 60°.
func (x *exporter) addRedrawn(tile *tiled.FlatTile, placed tiled.Transform) tileRef {
	const atlasWidth = 4096
	corner := placed.Corner(tile.Size())
	inImage := placed.Then(tiled.Move(-corner[0], -corner[1]))
	box := inImage.Bounds(tile.Size()).Union(image.Rect(0, 0, 1, 1))
	a := x.tiles.redrawn[box.Size()]
	if a == nil {
		a = x.addAtlas(fmt.Sprintf("Redrawn %dx%d", box.Dx(), box.Dy()), box.Size())
		a.columns, x.tiles.redrawn[box.Size()] = max(atlasWidth/box.Dx(), 1), a
	}
	frames := tile.Frames()
	if len(frames) == 0 {
		frames = []tiled.FlatFrame{{Tile: tile}}
	}
	if room := a.columns - len(a.pictures)%a.columns; room < len(frames) && room < a.columns {
		a.pictures = append(a.pictures, make([]*art.Picture, room)...)
	}
	ref := tileRef{atlas: a.id, coords: image.Pt(len(a.pictures)%a.columns, len(a.pictures)/a.columns)}
	place := fmt.Sprintf("%d:%d/", ref.coords.X, ref.coords.Y)
	if len(frames) > a.columns {
		a.tiles.set(place+"animation_columns", strconv.Itoa(a.columns))
	}
	for i, frame := range frames {
		// A frame of another size stands on the same corner, as it does in Tiled.
		standing := tiled.Move(0, float64(tile.Size().Y-frame.Tile.Size().Y))
		a.pictures = append(a.pictures, standing.Then(inImage).Draw(frame.Tile.Picture(), box))
		if len(frames) > 1 {
			a.tiles.set(fmt.Sprint(place, "animation_frame_", i, "/duration"), seconds(frame))
		}
	}
	x.addTileData(ref, tile, placed)
	return ref
}

// addTileData creates a tile in its atlas, with its offset, collision and custom data.
func (x *exporter) addTileData(ref tileRef, tile *tiled.FlatTile, placed tiled.Transform) {
	tiles, key := &x.tiles.atlases[ref.atlas].tiles, ref.key()
	tiles.set(key, strconv.Itoa(ref.alternative))
	tiles.setUnless(zeroInts, key+"/texture_origin", vectorOfInts(tiled.Nearest(placed.Middle(tile.Size())).Mul(-1)))
	tiles.setUnless("1.0", key+"/probability", float(tile.Number("probability", 1)))
	for i, shape := range tile.Shapes() {
		polygon := fmt.Sprint(key, "/physics_layer_0/polygon_", i)
		tiles.set(polygon+"/points", vectors(polygonOf(shape, placed)))
		if x.isTrue(tile.Element, tiled.OneWayProperty) || x.isTrue(shape.Element, tiled.OneWayProperty) {
			tiles.set(polygon+"/one_way", "true")
		}
		x.tiles.collides = true
	}
	properties := x.PropertiesOf(tile.Element)
	if tile.Class() != "" && !slices.ContainsFunc(properties, func(p tiled.Property) bool { return p.Name == "class" }) {
		properties = append(properties, tiled.Property{Name: "class", Type: types.StringType, Text: tile.Class()})
	}
	for _, p := range properties {
		value, kind := x.variant(p, nil)
		tiles.set(fmt.Sprint(key, "/custom_data_", x.tiles.customDataIndex(p.Name, kind)), value)
	}
}

// customDataIndex finds or adds the custom data layer with a name. One whose values differ in type takes any type.
func (t *tileSet) customDataIndex(name string, kind variantType) int {
	at := slices.IndexFunc(t.customData, func(layer customDataLayer) bool { return layer.name == name })
	if at < 0 {
		t.customData = append(t.customData, customDataLayer{name, kind})
		return len(t.customData) - 1
	}
	if t.customData[at].kind != kind {
		t.customData[at].kind = anyType
	}
	return at
}

// finishTileSet adds the atlases and the TileSet to the scene, and returns the reference to the TileSet.
func (x *exporter) finishTileSet() string {
	sources := make([]string, len(x.tiles.atlases))
	for i, a := range x.tiles.atlases {
		if a.pictures != nil {
			a.settings.set("texture", x.writeTexture(fmt.Sprintf("redrawn-%dx%d", a.size.X, a.size.Y), a.picture()))
		}
		source := x.addResource("TileSetAtlasSource")
		source.properties, sources[i] = slices.Concat(a.settings.properties, a.tiles.properties), source.reference
	}
	set := x.addResource("TileSet")
	set.setUnless("0", "tile_shape", strconv.Itoa(x.grid.shape))
	set.setUnless("0", "tile_layout", strconv.Itoa(x.grid.layout))
	if x.grid.columns {
		set.set("tile_offset_axis", "1")
	}
	set.set("tile_size", vectorOfInts(x.grid.size))
	if x.tiles.collides {
		set.set("physics_layer_0/collision_layer", "1")
	}
	for i, layer := range x.tiles.customData { // A source keeps only the data that the TileSet has layers for when it is added.
		set.set(fmt.Sprint("custom_data_layer_", i, "/name"), quote(layer.name))
		set.set(fmt.Sprint("custom_data_layer_", i, "/type"), strconv.Itoa(int(layer.kind)))
	}
	for i, source := range sources {
		set.set(fmt.Sprint("sources/", i), source)
	}
	return set.reference
}

// picture lays out the pictures of an atlas of redrawn tiles.
func (a *atlas) picture() *art.Picture {
	whole := art.NewPicture(image.Pt(min(len(a.pictures), a.columns)*a.size.X, (len(a.pictures)+a.columns-1)/a.columns*a.size.Y))
	for i, picture := range a.pictures {
		if picture != nil {
			whole.Paste(picture, image.Pt(i%a.columns*a.size.X, i/a.columns*a.size.Y))
		}
	}
	return whole
}
