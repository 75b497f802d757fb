package paint

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/physics/grid"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/format/celltext"
	"tilewright/world/format/csvfile"
	"tilewright/world/format/tiled"
	"tilewright/world/game/brush"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

// Clip is cells that were copied. Its cells never change, and it can be pasted after its scene is closed.
type Clip struct {
	// layers are lowest first.
	layers []clipLayer
	// layered is true if each layer is pasted on the map's matching layer, and not on the selected layer.
	layered bool
	// area is the shape of the copied cells, with its top left at (0, 0).
	area tile.Area
	// sides are the steps to the neighbors of the top left cell, which show whether it was on a shifted row or column.
	// A clip made from text has none.
	sides []image.Point
	// tilesets say what the tile numbers mean. A clip made from text has none.
	tilesets []sourceTileset
	// omitText is true if the selection was so large that making its text would keep the user waiting.
	omitText bool

	// sheared caches the result of laidAt for a row or column that is shifted the other way, and shear is the shift
	// that it was made with.
	sheared *Clip
	shear   image.Point
}

type clipLayer struct {
	ref brush.LayerRef
	tilemap.Region
}

// Size is the clip's columns and rows.
func (c *Clip) Size() image.Point { return c.area.Bounds().Max }

// Slow says whether pasting may take long enough to need a progress bar.
func (c *Clip) Slow() bool { return c.Size().X*c.Size().Y*len(c.layers) > brush.SlowCells }

const maxTextCells = 1 << 20

// PlaceholderText is the text for a copy of a size that is too large to write out.
func PlaceholderText(size image.Point) string {
	return fmt.Sprintf("(%d×%d cells, too many for text: paste them in the editor that copied them)", size.X, size.Y)
}

// Text writes the clip's top tiles in the form of a layer's Tiles field. For a very large clip it returns
// PlaceholderText.
func (c *Clip) Text() string {
	size := c.Size()
	if c.omitText || size.X*size.Y > maxTextCells {
		return PlaceholderText(size)
	}
	var text strings.Builder
	top, row := make([]tile.Cell, size.X), make([]tile.Cell, size.X)
	for y := range size.Y {
		clear(top)
		for _, layer := range c.layers {
			layer.Cells.ReadRow(y, row)
			for x, cell := range row {
				top[x] = cmp.Or(cell, top[x])
			}
		}
		text.WriteString(tile.Tiles.Text(top) + "\n")
	}
	return text.String()
}

// matchingCell returns to, or the cell next to it, whichever is shifted as the clip's top left was. On a grid of
// another shape it returns to.
func (c *Clip) matchingCell(g grid.Geometry, to image.Point) image.Point {
	for _, cell := range []image.Point{to, to.Add(g.Period()).Sub(image.Pt(1, 1))} {
		if slices.Equal(g.Sides(cell), c.sides) {
			return cell
		}
	}
	return to
}

// laidAt prepares the clip for having its top left on a cell. On a staggered grid it may slide every other row, so
// that the shape on screen stays the same. It returns the clip to paste and the cell for that clip's (0, 0).
func (c *Clip) laidAt(g grid.Geometry, to image.Point) (*Clip, image.Point) {
	home, next := c.matchingCell(g, to), g.Period().Sub(image.Pt(1, 1))
	if home == to || c.Size().X*next.X+c.Size().Y*next.Y == 1 {
		return c, to
	}
	shear := grid.Stepped(g, to, grid.Step(g, home, home.Add(next))).Sub(to.Add(next))
	lead := image.Pt(max(-shear.X, 0), max(-shear.Y, 0))
	if c.sheared == nil || c.shear != shear {
		by, size := [2]image.Point{lead, lead.Add(shear)}, c.Size().Add(image.Pt(next.Y, next.X))
		lines := func(i int) tile.Area { return tile.Shifted(tile.Lines(c.area, g.Period(), next.Mul(i)), by[i]) }
		c.shear, c.sheared = shear, &Clip{area: tile.Evaluate(tile.Union(lines(0), lines(1)))}
		for _, p := range c.layers {
			c.sheared.layers = append(c.sheared.layers, clipLayer{p.ref, p.Sheared(g.Period(), size, by)})
		}
	}
	return c.sheared, to.Sub(lead)
}

// preview shows the clip with its top left on a cell. layers has the map's layer, or nil, for each of the clip's.
func (c *Clip) preview(m *tilemap.Tilemap, layers []*tilemap.Tilemap, to image.Point) *Preview {
	if c.Slow() {
		return &Preview{Map: m, Outline: c.area.Bounds().Add(to)}
	}
	laid, corner := c.laidAt(m.Geometry(), to)
	view, pad := &Preview{Map: m}, brush.Phase(m.Geometry(), corner)
	for i, layer := range slices.Backward(laid.layers) {
		view = &Preview{Map: cmp.Or(layers[i], m), Corner: corner.Sub(pad), Tiles: layer.Cells.Padded(pad), Above: view}
	}
	view.OutlinedArea = tile.Shifted(laid.area, corner)
	view.Locked = brush.CheckUnlocked(layers...) != nil
	return view
}

func (c *Clip) layerRefs() (refs []brush.LayerRef) {
	for _, layer := range c.layers {
		refs = append(refs, layer.ref)
	}
	return refs
}

// Clipboard remembers the cells that were copied last. The system's clipboard gets only their top tiles as text, so
// the Clipboard is what keeps their turns, layers and tilesets. The zero Clipboard is empty.
type Clipboard struct {
	clip *Clip
	text string
}

// Set keeps a clip, and returns the text that stands for it on the system's clipboard.
func (c *Clipboard) Set(clip *Clip) string {
	c.clip, c.text = clip, clip.Text()
	return c.text
}

// Get returns the clip to paste on a map, given the text on the system's clipboard. That is the last copy if the text
// is empty or is the copy's own. Any other text is parsed, which may give warnings.
func (c *Clipboard) Get(text string, m *tilemap.Tilemap) (clip *Clip, warnings []string, err error) {
	unixText := strings.Join(celltext.Lines(text), "\n") // The system's clipboard may have changed the line ends.
	if c.clip != nil && (text == "" || strings.TrimSpace(unixText) == strings.TrimSpace(c.text)) {
		return c.clip, nil, nil
	}
	cells, err := celltext.Parse(text, m.Map().Shape == tilemap.Hex)
	if err != nil {
		return nil, nil, err
	}
	clip = &Clip{layers: []clipLayer{{Region: tilemap.Region{Cells: cells}}}, area: tile.Box(cells.Bounds())}
	return clip, csvfile.HeadingNotes("the pasted text", cells), nil
}

// Slow says whether pasting a text may take long enough to need a progress bar.
func (c *Clipboard) Slow(text string) bool {
	const longText = 1 << 19
	return len(text) > longText || c.clip != nil && c.clip.Slow()
}

// sourceTileset is one of the tilesets of the map that a clip came from, with all that another map needs to add it.
type sourceTileset struct {
	tilesets.Tileset
	ref tilesets.Ref
	// cut says how the image is cut into tiles. It is nil for an image with no tileset file.
	cut *art.Tileset
	// file is the .tsx or .tsj file that the tileset was read from, if it has not been edited since.
	file field.Path
}

func tilesetsOf(m *tilemap.Tilemap) (sets []sourceTileset) {
	m = m.Map()
	refs := m.TilesetRefs()
	for i, set := range m.Appearance().Tilesets {
		if set.Sheet != nil {
			sets = append(sets, sourceTileset{Tileset: set, ref: refs[i], cut: m.Scene().Art.Entry(set.Sheet.Name).Tileset})
		}
	}
	return sets
}

// noteTilesetFiles finds the files of the clip's tilesets, so that a map that gains one links to its file as in Tiled.
func (c *Clip) noteTilesetFiles(from *scene.Scene) {
	for _, x := range tiled.ExternalTilesets(from) {
		i := slices.IndexFunc(c.tilesets, func(set sourceTileset) bool { return set.ref.Name == x.Name && set.file == "" })
		if i >= 0 && x.Unedited() {
			c.tilesets[i].file = x.File
		}
	}
}

// sameImage says whether a map's tileset is the same image, cut the same way.
func (f sourceTileset) sameImage(set tilesets.Tileset) bool {
	a, b := f.Sheet, set.Sheet
	if b == nil || a.Columns != b.Columns || a.TileSize != b.TileSize {
		return false
	}
	return cmp.Or(a.Tileset.Image, a.Name) == cmp.Or(b.Tileset.Image, b.Name)
}

// addTo adds the tileset to a map, and returns the number of its first tile there. Call it inside an undo step.
func (f sourceTileset) addTo(m *tilemap.Tilemap) (int, error) {
	s := m.Scene()
	if file := cmp.Or(f.file, f.ref.Name); !s.Recording() && s.Art.Entry(file).Embedded { // A file that cannot be read is not embedded.
		f.ref.Name = file
		if err := tiled.AddTilesetClasses(m, file); err != nil {
			return 0, err
		}
	}
	if source := s.Art.Entry(f.ref.Name); f.cut != nil && source.Tileset == nil { // It was in the other scene's file.
		if s.Recording() {
			return 0, fmt.Errorf("stop the game to paste tiles of %s", f.Title())
		}
		s.Art.Embed(f.ref.Name, f.cut)
	}
	if f.ref.Columns == 0 && s.Art.Entry(f.ref.Name).Tileset == nil {
		f.ref.Columns, f.ref.Rows = f.Sheet.Columns, f.Sheet.Rows
	}
	if m.Image != "" || len(m.MoreTilesets) > 0 || !slices.ContainsFunc(m.Layers(), func(l *tilemap.Tilemap) bool { return !l.Cells().Used().Empty() }) {
		return m.Tilesets().AddRef(f.ref)
	}
	// The map is painted with placeholder colors. As its Image, the tileset would replace those, so it goes after
	// them.
	scene.Modify(m, func() { m.MoreTilesets = tilesets.Refs{f.ref} })
	return m.Appearance().Tilesets[1].First, nil
}

// renumberedFor returns the clip with a map's tile numbers, after adding the tilesets that the map lacks. Call it
// inside an undo step.
func (c *Clip) renumberedFor(m *tilemap.Tilemap) (*Clip, error) {
	var numbers [1 << 16]uint16
	for number := range numbers {
		numbers[number] = uint16(number)
	}
	var used *[1 << 16]bool
	moved := false
	for _, set := range c.tilesets {
		sets, first := m.Appearance().Tilesets, set.First
		if slices.ContainsFunc(sets, func(own tilesets.Tileset) bool { return own.First == first && set.sameImage(own) }) {
			continue
		}
		if used == nil {
			used = new([1 << 16]bool)
			for _, layer := range c.layers {
				layer.MarkUsed(used)
			}
		}
		count := min(set.Count, tile.Count-set.First)
		if count <= 0 || !slices.Contains(used[set.First:][:count], true) {
			continue
		}
		var err error
		if i := slices.IndexFunc(sets, set.sameImage); i >= 0 {
			first = sets[i].First
		} else if first, err = set.addTo(m); err != nil {
			return nil, err
		}
		for i := range count {
			numbers[set.First+i] = uint16(min(first+i, tile.Count-1))
		}
		moved = moved || first != set.First
	}
	if !moved {
		return c, nil
	}
	fitted := &Clip{layered: c.layered, area: c.area, sides: c.sides}
	for _, p := range c.layers {
		fitted.layers = append(fitted.layers, clipLayer{p.ref, p.Renumbered(&numbers)})
	}
	return fitted, nil
}
