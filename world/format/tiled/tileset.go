package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled/bake"
	"tilewright/world/tile"
)

// tileset is one of a map's tilesets, read from the map or from a separate file.
type tileset struct {
	ref  *node // the element in the map, which may only name a file
	name field.Path
	def  *art.Tileset
	// tileClasses holds the tiles that have a class or properties.
	tileClasses preserved
	// json says that the tileset is in a JSON file of its own.
	json bool
	// text is the content of the tileset's own file, and title is its name in Tiled.
	text  []byte
	title string
	// templates are those that the tiles' collision objects use, and collisions holds those objects by tile.
	templates  map[field.Path]*template
	collisions map[int]tileCollision
	// err is why the tileset's file could not be read.
	err error
	// extended says that extend has added tiles, so the tileset no longer stands in for one of the scene's.
	extended bool
}

func (t tileset) firstGID() int { return max(t.ref.integer("firstgid"), 1) }

// readTilesets reads a map's tilesets, sorts them by first gid, and gives each a unique name.
func readTilesets(m *node, dir string, library *art.Library) ([]tileset, error) {
	var sets []tileset
	taken := map[field.Path]bool{}
	refs := m.findAll("tileset")
	if len(refs) > maxTilesets {
		return nil, refs[maxTilesets].errorf("a map has at most %d tilesets", maxTilesets)
	}
	for _, ref := range refs {
		set, err := readTileset(ref, dir, library)
		if err != nil {
			return nil, err
		}
		for n, wanted := 2, set.name; taken[set.name]; n++ {
			set.name = numbered(wanted, n)
		}
		taken[set.name] = true
		if set.def.Image == set.name {
			set.def.Image = ""
		}
		sets = append(sets, set)
	}
	slices.SortStableFunc(sets, func(a, b tileset) int { return a.firstGID() - b.firstGID() })
	return sets, nil
}

func numbered(name field.Path, n int) field.Path {
	extension := filepath.Ext(string(name))
	return field.Path(fmt.Sprintf("%s#%d%s", strings.TrimSuffix(string(name), extension), n, extension))
}

// maxTilesets is as many as can be numbered, at a hundred each.
const maxTilesets = tile.Count / 100

// readTileset reads the tileset that a map's element describes, or the file that the element names.
func readTileset(ref *node, dir string, library *art.Library) (t tileset, err error) {
	if ref.has("source") {
		t = readTilesetFile(resolve(dir, ref.get("source")), library)
	} else {
		err = t.readElement(ref, dir, library)
	}
	t.ref = ref
	return t, err
}

// withTiles gives an encoded tileset a "tiles" member even if it is empty, so that diff compares tile by tile.
func withTiles(v field.Value) field.Value {
	if v.Has("tiles") {
		return v
	}
	return v.With("tiles", field.Object())
}

// edited returns the tileset with the edits from the map's metadata applied.
func (t *tileset) edited(metadata disk.JSON, dir string) (*art.Tileset, error) {
	edit := metadata.Get(editsKey).Get(relative(dir, t.name))
	if !edit.Has(setKey) {
		return t.def, nil
	}
	implied, err := t.def.Encode(dir)
	if err != nil {
		return nil, err
	}
	was, err := t.upgradeEdit(edit, implied)
	if err != nil {
		return nil, err
	}
	// DecodeTileset needs text, so the patched value is printed and parsed again.
	file, err := disk.ParseJSON(metadata.Path, disk.FormatJSON(applyDiff(withTiles(implied), edit.Get(setKey), was)))
	if err != nil {
		return nil, err
	}
	return art.DecodeTileset(file, file.Value, dir)
}

// readTilesetFile reads a tileset's file. If that fails it returns a placeholder with err set, so that the map still
// opens.
func readTilesetFile(path field.Path, library *art.Library) (t tileset) {
	root, text, err := readDocument(library.FS, path, "tileset")
	t.json, t.text = isJSON(text), text
	if err == nil {
		err = disk.Locate(string(path), text, t.readElement(root, filepath.Dir(string(path)), library))
	}
	if err != nil {
		t.name, t.def, t.err = path, &art.Tileset{Image: path, Columns: 1, Rows: 1}, err
	}
	return t
}

const keepAspect = "preserve-aspect-fit"

func (t *tileset) readElement(n *node, dir string, library *art.Library) error {
	offset, picture := n.child("tileoffset").pair("x", "y"), n.child("image")
	t.def = &art.Tileset{
		Offset: [2]int{offset.X, offset.Y}, Anchor: strings.TrimSuffix(n.get("objectalignment"), "unspecified"),
		FitToCell: n.get("tilerendersize") == "grid", KeepAspect: n.get("fillmode") == keepAspect,
	}
	t.title = n.get("name")
	sheet := t.image(picture, dir, library)
	if sheet != "" {
		t.readSheet(n, sheet, library)
	} else {
		t.readCollection(n, dir, library)
	}
	err := t.def.Validate()
	if err == nil && t.def.Columns*t.def.Rows > tile.Count {
		err = fmt.Errorf("%d×%d is more tiles than the limit of %d", t.def.Columns, t.def.Rows, tile.Count)
	}
	if err == nil && sheet != "" && min(t.def.TileWidth, t.def.TileHeight) < 1 {
		err = errors.New("needs a tilewidth and a tileheight")
	}
	if err != nil {
		return n.errorf("tileset %.40q: %w", n.get("name"), err)
	}
	n, kinds := withoutMarks(n)
	t.readTiles(n, dir, library, kinds)
	t.tileClasses = preserved{tileClassesOf(n), dir}
	return nil
}

// readSheet reads a tileset that is sliced from one image.
func (t *tileset) readSheet(n *node, path field.Path, library *art.Library) {
	c, picture := t.def, n.child("image")
	t.name, c.Image = path, path
	c.TileWidth, c.TileHeight, c.Margin, c.Spacing = n.integer("tilewidth"), n.integer("tileheight"), n.integer("margin"), n.integer("spacing")
	if key := colorKey(picture); key.A > 0 {
		c.ColorKey = key.String()
	}
	size := picture.size()
	// Tiled too trusts the image's real size over the size in the file. A baked image is seldom needed, so it is not read.
	if !bake.IsBaked(path) || size == (image.Point{}) {
		if loaded, err := library.Image(path); err == nil {
			size = loaded.Size
		}
	}
	c.Columns, c.Rows = tilesAlong(c, size.X, c.TileWidth), tilesAlong(c, size.Y, c.TileHeight)
	if min(c.Columns, c.Rows) < 1 {
		c.Columns = max(n.integer("columns"), 1)
		c.Rows = max(n.integer("tilecount")/c.Columns, 1)
	}
}

// tilesAlong is how many tiles Tiled cuts from one side of an image.
func tilesAlong(def *art.Tileset, pixels, side int) int {
	return (pixels - def.Margin + def.Spacing) / max(side+def.Spacing, 1)
}

// readCollection reads a tileset in which each tile has an image of its own.
func (t *tileset) readCollection(n *node, dir string, library *art.Library) {
	t.name = field.Path(filepath.Join(dir, strings.NewReplacer("/", "-", `\`, "-", ":", "-", "\n", " ").Replace(n.get("name"))+".tiles"))
	for _, tileNode := range n.findAll("tile") {
		if source := t.image(tileNode.child("image"), dir, library); source != "" {
			t.def.Pictures = append(t.def.Pictures, art.CollectionImage{
				Tile: tileNode.id(), Image: source,
				Box: [4]int{tileNode.integer("x"), tileNode.integer("y"), tileNode.integer("width"), tileNode.integer("height")},
			})
		}
	}
	if len(t.def.Pictures) == 0 {
		t.def.Pictures = []art.CollectionImage{{}}
	}
}

// extend grows the tileset to count tiles, for a map that uses tiles which have no picture.
func (t *tileset) extend(count int) {
	t.extended = count > 0
	switch c := t.def; {
	case count == 0:
	case len(c.Pictures) > 0:
		c.Pictures = append(c.Pictures, art.CollectionImage{Tile: count - 1})
	default:
		if c.Columns*c.Rows == 1 && c.TileWidth == 0 || count > c.Columns*art.MaxImageSide {
			c.Columns = 10
		}
		c.Rows = max(c.Rows, (count+c.Columns-1)/c.Columns)
	}
}

// slicingKeys are the members of an encoded art.Tileset that say how its image is sliced into tiles.
var slicingKeys = []string{"image", "columns", "rows", "tileWidth", "tileHeight", "margin", "spacing", "offset", "colorKey", "pictures"}

// tilesetNode makes the element that describes a sheet to Tiled.
func tilesetNode(sheet *art.Sheet, size image.Point, dir string, library *art.Library) *node {
	n, def := element("tileset", "firstgid", "1", "name", sheet.Title()), sheet.Tileset
	picture := func(path field.Path) *node {
		picture := element("image")
		if def.ColorKey != "" {
			picture.set("trans", strings.ToLower(strings.TrimPrefix(def.ColorKey, "#")))
		}
		setImageSource(picture, path, def, dir, library)
		return picture
	}
	n.setPair("tilewidth", "tileheight", size)
	n.setNumber("spacing", float64(def.Spacing), 0)
	n.setNumber("margin", float64(def.Margin), 0)
	n.change("objectalignment", "", def.Anchor)
	if def.FitToCell {
		n.set("tilerendersize", "grid")
	}
	if def.KeepAspect {
		n.set("fillmode", keepAspect)
	}
	if def.Offset != [2]int{} {
		n.ensure("tileoffset").setPair("x", "y", image.Pt(def.Offset[0], def.Offset[1]))
	}
	if len(def.Pictures) == 0 {
		n.setPair("tilecount", "columns", image.Pt(len(sheet.Tiles), sheet.Columns))
		n.add(picture(cmp.Or(def.Image, sheet.Name)))
		return n
	}
	for _, item := range def.Pictures {
		tileNode := element("tile")
		tileNode.setInteger("id", item.Tile)
		if item.Box != [4]int{} {
			tileNode.setPair("x", "y", image.Pt(item.Box[0], item.Box[1]))
			tileNode.setPair("width", "height", image.Pt(item.Box[2], item.Box[3]))
		}
		if item.Image != "" {
			tileNode.add(picture(item.Image))
			n.add(tileNode)
		}
	}
	n.setPair("tilecount", "columns", image.Pt(len(n.findAll("tile")), 0))
	return n
}
