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
	"tilewright/world/tile"
)

// tileset is one of a map's tilesets, read from the map or from a separate file.
type tileset struct {
	ref  *node // the element in the map, which may only name a file
	name field.Path
	cut  *art.Tileset
	// tileClasses holds the tiles that have a class or properties.
	described kept
	// json says that the tileset is in a JSON file of its own.
	json bool
	// templates are those that the tiles' collision objects use, and collisions holds those objects by tile.
	templates  map[field.Path]*template
	collisions map[int]tileCollision
	// err is why the tileset's file could not be read.
	fault error
	// extended says that extend has added tiles, so the tileset no longer stands in for one of the scene's.
	stretched bool
}

func (t tileset) firstGID() int { return max(t.ref.whole("firstgid"), 1) }

// readTilesets reads a map's tilesets, sorts them by first gid, and gives each a unique name.
func readTilesets(m *node, dir string, library *art.Library) ([]tileset, error) {
	var sets []tileset
	taken := map[field.Path]bool{}
	refs := m.children("tileset")
	if len(refs) > maxTilesets {
		return nil, refs[maxTilesets].errorf("a map has at most %d tilesets", maxTilesets)
	}
	for _, ref := range refs {
		var set tileset
		if err := set.read(ref, dir, library); err != nil {
			return nil, err
		}
		for n, wanted := 2, set.name; taken[set.name]; n++ {
			set.name = numbered(wanted, n)
		}
		taken[set.name] = true
		if set.cut.Image == set.name {
			set.cut.Image = ""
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

func (t *tileset) read(ref *node, dir string, library *art.Library) error {
	t.ref = ref
	if !ref.has("source") {
		return t.describe(ref, dir, library)
	}
	t.readFile(resolve(dir, ref.get("source")), library)
	return nil
}

// withTiles gives an encoded tileset a "tiles" member even if it is empty, so that diff compares tile by tile.
func withTiles(v field.Value) field.Value {
	if v.Has("tiles") {
		return v
	}
	return v.With("tiles", field.Object())
}

// edited returns the tileset with the edits from the map's metadata applied.
func (t *tileset) edited(carried disk.JSON, dir string) (*art.Tileset, error) {
	edit := carried.Get(editsKey).Get(relative(dir, t.name))
	if !edit.Has(setKey) {
		return t.cut, nil
	}
	said, err := t.cut.Encode(dir)
	if err != nil {
		return nil, err
	}
	was, err := t.upgraded(edit, said)
	if err != nil {
		return nil, err
	}
	// DecodeTileset needs text, so the patched value is printed and parsed again.
	file, err := disk.ParseJSON(carried.Path, disk.FormatJSON(patched(withTiles(said), edit.Get(setKey), was)))
	if err != nil {
		return nil, err
	}
	return art.DecodeTileset(file, file.Value, dir)
}

// readFile reads a tileset's file. If that fails it sets t.err, and leaves a placeholder so that the map still opens.
func (t *tileset) readFile(path field.Path, library *art.Library) {
	root, text, err := readDocument(library.FS, path, "tileset")
	t.json = isJSON(text)
	if err == nil {
		err = disk.Locate(string(path), text, t.describe(root, filepath.Dir(string(path)), library))
	}
	if err != nil {
		t.name, t.cut, t.fault = path, &art.Tileset{Image: path, Columns: 1, Rows: 1}, err
	}
}

const keepAspect = "preserve-aspect-fit"

func (t *tileset) describe(n *node, dir string, library *art.Library) error {
	offset, picture := n.child("tileoffset").pair("x", "y"), n.child("image")
	t.cut = &art.Tileset{
		Offset: [2]int{offset.X, offset.Y}, Anchor: strings.TrimSuffix(n.get("objectalignment"), "unspecified"),
		FitToCell: n.get("tilerendersize") == "grid", KeepAspect: n.get("fillmode") == keepAspect,
	}
	sheet := t.image(picture, dir, library)
	if sheet != "" {
		t.slice(n, sheet, library)
	} else {
		t.collect(n, dir, library)
	}
	err := t.cut.Validate()
	if err == nil && t.cut.Columns*t.cut.Rows > tile.Count {
		err = fmt.Errorf("%d×%d is more tiles than the limit of %d", t.cut.Columns, t.cut.Rows, tile.Count)
	}
	if err == nil && sheet != "" && min(t.cut.TileWidth, t.cut.TileHeight) < 1 {
		err = errors.New("needs a tilewidth and a tileheight")
	}
	if err != nil {
		return n.errorf("tileset %.40q: %w", n.get("name"), err)
	}
	t.readTiles(n, dir, library)
	t.described = kept{describedTiles(n), dir}
	return nil
}

// readSheet reads a tileset that is sliced from one image.
func (t *tileset) slice(n *node, path field.Path, library *art.Library) {
	c, picture := t.cut, n.child("image")
	t.name, c.Image = path, path
	c.TileWidth, c.TileHeight, c.Margin, c.Spacing = n.whole("tilewidth"), n.whole("tileheight"), n.whole("margin"), n.whole("spacing")
	if key := colorKey(picture); key.A > 0 {
		c.ColorKey = key.String()
	}
	size := picture.size()
	if loaded, err := library.Image(path); err == nil { // Tiled too trusts the image's real size over the size in the file.
		size = loaded.Size
	}
	if c.Columns, c.Rows = tilesAlong(c, size.X, c.TileWidth), tilesAlong(c, size.Y, c.TileHeight); min(c.Columns, c.Rows) < 1 {
		c.Columns = max(n.whole("columns"), 1)
		c.Rows = max(n.whole("tilecount")/c.Columns, 1)
	}
}

// tilesAlong is how many tiles Tiled cuts from one side of an image.
func tilesAlong(cut *art.Tileset, pixels, side int) int {
	return (pixels - cut.Margin + cut.Spacing) / max(side+cut.Spacing, 1)
}

// readCollection reads a tileset in which each tile has an image of its own.
func (t *tileset) collect(n *node, dir string, library *art.Library) {
	t.name = field.Path(filepath.Join(dir, strings.NewReplacer("/", "-", `\`, "-", ":", "-", "\n", " ").Replace(n.get("name"))+".tiles"))
	for _, one := range n.children("tile") {
		if source := t.image(one.child("image"), dir, library); source != "" {
			t.cut.Pictures = append(t.cut.Pictures, art.CollectionImage{
				Tile: one.whole("id"), Image: source,
				Box: [4]int{one.whole("x"), one.whole("y"), one.whole("width"), one.whole("height")},
			})
		}
	}
	if len(t.cut.Pictures) == 0 {
		t.cut.Pictures = []art.CollectionImage{{}}
	}
}

// extend grows the tileset to count tiles, for a map that uses tiles which have no picture.
func (t *tileset) stretch(count int) {
	t.stretched = count > 0
	switch c := t.cut; {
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
var cutKeys = []string{"image", "columns", "rows", "tileWidth", "tileHeight", "margin", "spacing", "offset", "colorKey", "pictures"}

// tilesetNode makes the element that describes a sheet to Tiled.
func tilesetNode(sheet *art.Sheet, size image.Point, dir string, library *art.Library) *node {
	n, cut := element("tileset", "firstgid", "1", "name", sheet.Title()), sheet.Tileset
	picture := func(path field.Path) *node {
		picture := element("image")
		if cut.ColorKey != "" {
			picture.set("trans", strings.ToLower(strings.TrimPrefix(cut.ColorKey, "#")))
		}
		pointAt(picture, path, cut, dir, library)
		return picture
	}
	n.setPair("tilewidth", "tileheight", size)
	n.setNumber("spacing", float64(cut.Spacing), 0)
	n.setNumber("margin", float64(cut.Margin), 0)
	n.change("objectalignment", "", cut.Anchor)
	if cut.FitToCell {
		n.set("tilerendersize", "grid")
	}
	if cut.KeepAspect {
		n.set("fillmode", keepAspect)
	}
	if cut.Offset != [2]int{} {
		n.ensure("tileoffset").setPair("x", "y", image.Pt(cut.Offset[0], cut.Offset[1]))
	}
	if len(cut.Pictures) == 0 {
		n.setPair("tilecount", "columns", image.Pt(len(sheet.Tiles), sheet.Columns))
		n.add(picture(cmp.Or(cut.Image, sheet.Name)))
		return n
	}
	for _, loose := range cut.Pictures {
		one := element("tile")
		one.setWhole("id", loose.Tile)
		if loose.Box != [4]int{} {
			one.setPair("x", "y", image.Pt(loose.Box[0], loose.Box[1]))
			one.setPair("width", "height", image.Pt(loose.Box[2], loose.Box[3]))
		}
		if loose.Image != "" {
			one.add(picture(loose.Image))
			n.add(one)
		}
	}
	n.setPair("tilecount", "columns", image.Pt(len(n.children("tile")), 0))
	return n
}
