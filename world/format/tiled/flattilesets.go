package tiled

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/image/math/f64"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tilemap"
)

// FlatTileset is one of a Flat map's tilesets. Its Element is whole, even if the map only names a file.
type FlatTileset struct {
	Element
	FirstGID int
	// Source is the tileset's own file, or "".
	Source string
	// Image is what the tiles are cut from, in rows of Columns. It is nil for a collection of images.
	Image   *FlatImage
	Columns int
	// Tiles are in order of ID.
	Tiles []*FlatTile

	// span is how many gids the tileset takes.
	span int
	byID map[int]*FlatTile
}

// FlatTile is a tile. Its Element is absent if the tileset says nothing about it.
type FlatTile struct {
	Element
	Tileset *FlatTileset
	ID      int
	// Box is the tile's part of Image.
	Image *FlatImage
	Box   image.Rectangle
}

// FlatImage is an image that a Flat map names.
type FlatImage struct {
	Path field.Path
	// Picture has the color key applied. It is nil if the image could not be read.
	Picture *art.Picture
	// Keyed says that Picture has a color key, and so differs from the file at Path.
	Keyed bool

	embedded bool
}

// ImageOf reads the image of a tileset, a tile or an image layer. It returns nil if there is none.
func (f *Flat) ImageOf(owner Element) *FlatImage {
	element := owner.node.child("image")
	path, embedded := imageSourceOf(element, f.writer.dir)
	key := [2]string{string(path), element.get("trans")}
	if path == "" || f.images[key] != nil {
		return f.images[key]
	}
	read := &FlatImage{Path: path, Picture: f.writer.baked[path], embedded: embedded != nil}
	f.images[key] = read
	if read.Picture != nil {
		return read
	}
	if embedded != nil {
		f.writer.scene.Art.AddImage(path, embedded)
	}
	picture, err := f.writer.scene.Art.Image(path)
	if err != nil {
		f.Note("%s cannot be read, so an engine will not show it.", f.Relative(path))
		return read
	}
	read.Picture = picture
	if color := colorKey(element); color.A > 0 {
		read.Picture, read.Keyed = picture.Keyed(color), true
	}
	return read
}

func (f *Flat) readTilesets() error {
	for _, ref := range f.node.findAll("tileset") {
		if err := f.addTileset(ref); err != nil {
			return err
		}
	}
	return nil
}

func (f *Flat) addTileset(ref *node) error {
	set, n := &FlatTileset{Source: ref.get("source"), byID: map[int]*FlatTile{}}, ref
	var update *sharedUpdate
	if set.Source != "" {
		path := resolve(f.writer.dir, set.Source)
		if at := slices.IndexFunc(f.writer.sharedFiles, func(u *sharedUpdate) bool { return u != nil && u.path == string(path) }); at >= 0 {
			update = f.writer.sharedFiles[at]
		}
		root, text, err := readDocument(f.writer.files, path, "tileset")
		if update.changes() { // The export has the edits, though it leaves the file alone.
			text = bytes.TrimPrefix(update.content, []byte("\uFEFF"))
			root, err = parse(update.path, text, "tileset")
		}
		if err != nil {
			return err
		}
		if isJSON(text) {
			typeMembers(root, f.writer.types)
		}
		n = preserved{root, filepath.Dir(string(path))}.copyFor(f.writer.dir)
		n.set("firstgid", ref.get("firstgid"))
	}
	upgradeTerrains(n)
	set.Element = Element{n}
	set.Image = f.ImageOf(set.Element)
	if set.Image != nil {
		set.cut()
	}
	for _, described := range n.findAll("tile") {
		t := set.tile(described.id())
		t.Element = Element{described}
		if own := f.ImageOf(t.Element); own != nil {
			t.Image, t.Box = own, boxOf(described)
			if t.Box.Empty() {
				t.Box = image.Rectangle{Max: own.size(described)}
			}
		}
		if shapes := described.child(objectLayer); shapes != nil {
			f.applyTemplates(shapes)
		}
	}
	if update != nil && f.writer.root.Collision == tilemap.BySolid {
		set.markSolid(f.writer.marksFor(update.set, false))
	}
	for _, id := range slices.Sorted(maps.Keys(set.byID)) {
		set.Tiles, set.span = append(set.Tiles, set.byID[id]), id+1
	}
	f.Tilesets = append(f.Tilesets, set)
	return nil
}

// markSolid gives a tileset from a file the shapes of this map's Solid layers, which the file itself cannot have.
func (s *FlatTileset) markSolid(marks map[int]collisionMark) {
	for id, mark := range marks {
		if t := s.byID[id]; t != nil && propertyNamed(t.node, MetadataProperty) == nil {
			t.node = cmp.Or(t.node, element("tile"))
			mark.writeTo(t.node, newCollisionSpace(s.node.child("grid"), t.Size()))
		}
	}
}

// size is the image's real size or, if it is missing, the size that its owner's element gives.
func (i *FlatImage) size(owner *node) image.Point {
	if i.Picture == nil {
		return owner.child("image").size()
	}
	return i.Picture.Size
}

// ImageSize is the size of the tileset's Image.
func (s *FlatTileset) ImageSize() image.Point { return s.Image.size(s.node) }

// TileSize is the size of the tiles or, in a collection, their greatest width and height.
func (s *FlatTileset) TileSize() image.Point {
	size := s.node.pair("tilewidth", "tileheight")
	if s.Image == nil {
		for _, t := range s.Tiles {
			size = image.Pt(max(size.X, t.Box.Dx()), max(size.Y, t.Box.Dy()))
		}
	}
	return size
}

// cut adds the tiles of the tileset's image.
func (s *FlatTileset) cut() {
	def, size, whole := &art.Tileset{Margin: s.Int("margin"), Spacing: s.Int("spacing")}, s.TileSize(), s.ImageSize()
	s.Columns = max(tilesAlong(def, whole.X, size.X), 0)
	for id := range s.Columns * tilesAlong(def, whole.Y, size.Y) {
		corner := image.Pt(def.Margin+id%s.Columns*(size.X+def.Spacing), def.Margin+id/s.Columns*(size.Y+def.Spacing))
		t := s.tile(id)
		t.Image, t.Box = s.Image, image.Rectangle{Max: size}.Add(corner)
	}
}

// tile returns the tile with an id. One that the tileset lacks is made, with no image.
func (s *FlatTileset) tile(id int) *FlatTile {
	if s.byID[id] == nil {
		s.byID[id] = &FlatTile{Tileset: s, ID: id, Box: image.Rectangle{Max: s.node.pair("tilewidth", "tileheight")}}
	}
	return s.byID[id]
}

// upgradeTerrains turns the terrains of Tiled 1.4 and older into a Wang set, as Tiled does when it reads them.
func upgradeTerrains(n *node) {
	old := n.child("terraintypes")
	if old.child("terrain") == nil {
		return
	}
	wang := element("wangset", "tile", "-1")
	updateWangSet(wang, art.TerrainSet{}, oldTerrains(old, n.findAll("tile"), func(int) bool { return true }))
	for i, color := range wang.findAll("wangcolor") {
		terrain := old.findAll("terrain")[i]
		color.set("tile", cmp.Or(terrain.get("tile"), "-1"))
		color.add(terrain.findAll("properties")...)
	}
	n.ensure("wangsets").add(wang)
}

// tilesetFrom returns the tileset that is in a file, and adds it if only a template uses it. It returns nil if the file
// cannot be read.
func (f *Flat) tilesetFrom(path field.Path) *FlatTileset {
	next := 1
	for _, set := range f.Tilesets {
		if resolve(f.writer.dir, set.Source) == path {
			return set
		}
		next = set.Int("firstgid") + set.span
	}
	if err := f.addTileset(element("tileset", "firstgid", fmt.Sprint(next), "source", pathText(f.writer.dir, path))); err != nil {
		f.Note("%v. The objects that use it have no tile.", err)
		return nil
	}
	return f.Tilesets[len(f.Tilesets)-1]
}

// TileOf returns the tile that a gid stands for, or nil if it is in no tileset.
func (f *Flat) TileOf(gid uint32) *FlatTile {
	for _, set := range slices.Backward(f.Tilesets) {
		if id := int(gid&gidMask) - set.FirstGID; id >= 0 {
			return set.tile(id)
		}
	}
	return nil
}

// GID is the tile's gid, with no flips.
func (t *FlatTile) GID() uint32 { return uint32(t.Tileset.FirstGID + t.ID) }

// HasArt says whether the tile's image could be read, and holds the tile.
func (t *FlatTile) HasArt() bool {
	return t.Image != nil && t.Image.Picture != nil && !t.Box.Empty() && t.Box.In(t.Image.Picture.Bounds())
}

// Size is the size of the tile's Picture.
func (t *FlatTile) Size() image.Point { return image.Pt(max(t.Box.Dx(), 1), max(t.Box.Dy(), 1)) }

// Picture is the tile's pixels, or the checks that stand for missing art.
func (t *FlatTile) Picture() *art.Picture {
	if !t.HasArt() {
		return art.Missing(t.Size(), t.ID)
	}
	return t.Image.Picture.Part(t.Box)
}

// FlatFrame is a frame of an animation. One of 0 milliseconds is held for good.
type FlatFrame struct {
	Tile         *FlatTile
	Milliseconds int
}

// Frames is the tile's animation, which may be empty.
func (t *FlatTile) Frames() (frames []FlatFrame) {
	for _, frame := range framesIn(t.node, func(id int) bool { return t.Tileset.byID[id] != nil }) {
		frames = append(frames, FlatFrame{t.Tileset.byID[frame.Tile], frame.Milliseconds})
	}
	return frames
}

// FlatShape is a polygon that a tile collides with, or a line if it has two Points. They are in the tile's pixels.
type FlatShape struct {
	// Element is the object that the shape comes from.
	Element
	Points []f64.Vec2
}

// Shapes lists what the tile collides with.
func (t *FlatTile) Shapes() (shapes []FlatShape) {
	space := newCollisionSpace(t.Tileset.node.child("grid"), t.Size())
	for _, object := range t.Child(objectLayer).All(objectTag) {
		for _, polygon := range space.shapesOf(object.node) {
			shape := FlatShape{Element: object}
			for _, corner := range polygon {
				shape.Points = append(shape.Points, f64.Vec2{corner[0] * float64(space.size.X), corner[1] * float64(space.size.Y)})
			}
			shapes = append(shapes, shape)
		}
	}
	return shapes
}
