package tiled

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Limits on a map, set above real use.
const (
	// MaxLayers counts layers of every kind.
	MaxLayers = 4096
	// MaxCells is the most columns × rows × tile layers.
	MaxCells int64 = 1 << 31
	// maxReach is how far from the origin an infinite map's cells may lie.
	maxReach = 1 << 28
)

// chunkSide is the size of the blocks that Tiled keeps an infinite map in.
const chunkSide = 16

// Map is an opened Tiled map.
type Map struct {
	Scene *scene.Scene
	// Notes tell of things that are kept but not shown.
	Notes []string
	// Frame is the part of the world that Tiled renders.
	Frame fixed.Box

	// These tell when a save would change nothing.
	path    string
	sum     uint64
	version uint64
}

// IsMap tells a Tiled map from other JSON.
func IsMap(v field.Value) bool {
	return !v.Has("entities") && (v.Has("tilewidth") || v.Has("layers") || v.Get("type").Text == "map")
}

// ParseJSON parses a file that may be a map, leaving its cells for Decode.
func ParseJSON(path string, text []byte) (disk.JSON, error) {
	return disk.ParseJSONSkipping(path, text, cellsKey)
}

// Read opens a map from the text of its file.
func Read(loader scene.Loader, path string, text []byte) (*Map, error) {
	root, err := parse(path, text, "map")
	if err != nil {
		return nil, err
	}
	return open(loader, path, text, root)
}

// Decode opens a map from what ParseJSON made of the text of its file.
func Decode(loader scene.Loader, file disk.JSON, text []byte) (*Map, error) {
	root, err := fromJSON(file, "map")
	if err == nil {
		err = root.expect("map")
	}
	if err != nil {
		return nil, file.Locate(err)
	}
	return open(loader, file.Path, text, root)
}

func open(loader scene.Loader, path string, text []byte, root *node) (*Map, error) {
	absolute, err := loader.FS.Abs(path)
	r := newReader(root, text, filepath.Dir(absolute), loader.NewLibrary())
	r.loader = loader
	if err == nil {
		err = r.read()
	}
	if err != nil {
		return nil, disk.Locate(path, text, err)
	}
	r.rememberFile(absolute, text)
	r.inherit()
	r.restack()
	markOpened(r.scene)
	return &Map{
		Scene: r.scene, Notes: r.notes(), Frame: r.frame,
		path: absolute, sum: xxh3.Hash(text), version: r.scene.Version(),
	}, nil
}

// openedVersions holds the Version that each scene had when it was opened from a map or a world.
var openedVersions = scene.NewCache[uint64]()

func markOpened(s *scene.Scene) {
	s.History.Clear()
	*openedVersions.Of(s) = s.Version()
}

func newReader(root *node, text []byte, dir string, library *art.Library) *reader {
	if line, _, _ := bytes.Cut(text, []byte("\n")); bytes.HasSuffix(line, []byte("\r")) {
		root.set(crlfAttr, "1")
	}
	return &reader{file: newFile(library.FS, root, dir), json: isJSON(text), library: library, carried: map[*node]disk.JSON{}}
}

type reader struct {
	file
	json bool
	// holder, for a map in a world, is the entity to build it in.
	holder *scene.Entity
	// loader makes the scene, for a map that is not in a world.
	loader  scene.Loader
	library *art.Library
	carried map[*node]disk.JSON
	sets    []tileset
	pieces  []span
	// spare counts the last of the sets, which only objects use and the tilemap does not have.
	spare int
	// cells is the grid, in Tiled's numbers.
	cells image.Rectangle
	// given is the grid that an infinite map was saved with, if that was carried.
	given image.Rectangle

	scene *scene.Scene
	// parts are the root's and then each layer's.
	parts, objectParts []*part
	// beside are the objects that stand beside the map, and not inside it.
	beside []placed
	frame  fixed.Box
	// projectFault is why the classes of the map's project could not be read.
	projectFault error
}

func (r *reader) read() (err error) {
	if r.layout, err = layoutOf(r.root); err != nil {
		return err
	}
	if r.holder != nil {
		r.unit = cmp.Or(r.unit, r.cell.X)
	}
	if r.json {
		typeMembers(r.root, r.classes)
	}
	if err = r.survey(); err != nil {
		return err
	}
	if r.sets, err = readTilesets(r.root, r.dir, r.library); err != nil {
		return err
	}
	r.setPiecesAside()
	r.spare = min(max(int(r.carried[r.root].Get(spareKey).Number), 0), len(r.sets))
	needed, err := r.build()
	painted := func(set tileset) bool { return needed[set.firstGID()] > 0 }
	if err == nil && slices.ContainsFunc(r.sets[len(r.sets)-r.spare:], painted) { // Tiled has painted with a tileset that only objects had.
		r.spare = 0
		needed, err = r.build()
	}
	if len(needed) > 0 && err == nil { // Rare, and only the cells can tell.
		for i, set := range r.sets {
			r.sets[i].stretch(needed[set.firstGID()])
		}
		if needed, err = r.build(); len(needed) > 0 && err == nil {
			err = r.root.errorf("the map uses tiles past the end of a tileset")
		}
	}
	if err != nil {
		return err
	}
	r.place()
	return r.furnish()
}

// allLayers yields the layers in a map or a group, and those in its groups.
func (n *node) allLayers(yield func(*node) bool) { n.walkLayers(yield) }

func (n *node) walkLayers(yield func(*node) bool) bool {
	return !slices.ContainsFunc(n.kids, func(kid *node) bool { return kid.isLayer() && (!yield(kid) || !kid.walkLayers(yield)) })
}

// survey finds the grid's size, checks the limits, and takes our property off every layer.
func (r *reader) survey() (err error) {
	infinite, tileLayers := r.root.flag("infinite", false), int64(0)
	if !infinite {
		r.cells.Max = r.root.size()
	}
	if r.carried[r.root], err = unload(r.root); err != nil {
		return err
	}
	if box := r.carried[r.root].Get(cellsBoxKey).Items; len(box) == 4 && infinite {
		r.cells = image.Rect(int(box[0].Number), int(box[1].Number), int(box[2].Number), int(box[3].Number))
	}
	if err = checkBox(r.root, r.cells); err != nil {
		return err
	}
	given, layers := r.cells, 0
	var objects []*node
	for layer := range r.root.allLayers {
		if layers++; layers > MaxLayers {
			return layer.errorf("a map has at most %d layers", MaxLayers)
		}
		if r.carried[layer], err = unload(layer); err != nil {
			return err
		}
		if blendOf(layer) != blend.Normal {
			layer.set(blendAttr, "1")
		}
		objects = append(objects, layer.children(objectTag)...)
		if layer.tag != tileLayer {
			continue
		}
		tileLayers++
		for block, box := range blocks(layer) {
			if err = cmp.Or(checkBox(block, box), checkBox(block, r.cells.Union(box))); err != nil {
				return err
			}
			r.cells = r.cells.Union(box)
		}
	}
	if err = r.surveyObjects(objects); err != nil {
		return err
	}
	// Shifted lines repeat in twos, so the grid starts on an even one.
	if r.shape == tilemap.Hex || r.shape == tilemap.Staggered {
		if r.columns {
			r.cells.Min.X &^= 1
		} else {
			r.cells.Min.Y &^= 1
		}
	}
	if r.cells.Empty() && infinite {
		r.cells = image.Rectangle{Max: image.Pt(chunkSide, chunkSide)}
	}
	r.origin, r.rows = r.cells.Min, r.root.whole("height")
	if infinite {
		r.given = given
	}
	if tileLayers*int64(r.cells.Dx())*int64(r.cells.Dy()) > MaxCells {
		return r.root.errorf("%d layers of %d×%d are more than the limit of %d cells", tileLayers, r.cells.Dx(), r.cells.Dy(), MaxCells)
	}
	return nil
}

// surveyObjects takes our property off every object, and gives ids to those from before Tiled had them.
func (r *reader) surveyObjects(objects []*node) error {
	if len(objects) > scene.MaxEntities {
		return objects[scene.MaxEntities].errorf("a map has at most %d objects", scene.MaxEntities)
	}
	for _, object := range objects {
		carried, err := unload(object)
		if err != nil {
			return err
		}
		if len(carried.Keys) > 0 {
			r.carried[object] = carried
		}
	}
	lendIDs(r.root, objects)
	markRepeats(objects)
	markRepeats(slices.Collect(r.root.allLayers))
	return nil
}

func checkBox(n *node, box image.Rectangle) error {
	if err := tilemap.CheckSize(box.Size()); err != nil {
		return n.errorf("%v", err)
	}
	if max(box.Min.X, box.Min.Y, -box.Min.X, -box.Min.Y) > maxReach {
		return n.errorf("cells lie at most %d from the origin", maxReach)
	}
	return nil
}

// fill decodes every tile layer, and says which tilesets need more numbers than they have.
func (r *reader) fill() (needed map[int]int, err error) {
	spans := slices.Clone(r.pieces)
	inScene := r.parts[0].tilemap().Appearance().Tilesets
	for i, set := range r.sets {
		if i >= len(r.sets)-r.spare {
			spans = append(spans, span{firstGID: set.firstGID()})
			continue
		}
		at := inScene[i]
		s := span{firstGID: set.firstGID(), first: at.First, room: (at.Count + 99) / 100 * 100}
		// Placeholder colours go round without end, and a scene's cells may lie past the end of its last tileset.
		if at.Sheet == nil && len(inScene) == 1 || i == len(inScene)-1 && r.carried[r.root].Get(standInsKey).Has(relative(r.dir, set.name)) {
			s.room = tile.Count
		}
		if s.room = min(s.room, tile.Count-s.first); s.room < at.Count {
			return nil, set.ref.errorf("the tilesets need more than the limit of %d tile numbers", tile.Count)
		}
		if set.fault != nil || at.Sheet != nil && at.Sheet.Err != nil {
			s.room = at.Count // So that the palette has every tile in use.
		}
		spans = append(spans, s)
	}
	slices.SortStableFunc(spans, func(a, b span) int { return a.firstGID - b.firstGID })
	numbers, grids := newNumbering(spans, isHex(r.root)), make([]*tile.Grid, len(r.parts))
	err = tryAll(len(r.parts), func(i int) error {
		p := r.parts[i]
		if p.tilemap() == nil {
			return nil
		}
		grids[i] = tile.NewGrid(r.cells.Size())
		if p.own == nil {
			return nil
		}
		return decodeLayer(p.own, numbers, grids[i], r.origin)
	})
	for i, p := range r.parts {
		if grids[i] != nil {
			r.turn(grids[i], r.carried[p.own].Get(turnsKey).Items)
			err = cmp.Or(err, r.repaint(p.own, grids[i]))
			p.tilemap().InitCells(grids[i])
		}
	}
	return numbers.needed, err
}

// turn gives back the turns that were carried, to the cells that Tiled has left as drawn.
func (r *reader) turn(cells *tile.Grid, turns []field.Value) {
	for i := 0; i+2 < len(turns); i += 3 {
		at := image.Pt(int(turns[i].Number), int(turns[i+1].Number)).Sub(r.origin)
		if cell := cells.At(at); cell != tile.Empty && cell.Turn() == tile.AsDrawn {
			cells.Write(at, []tile.Cell{tile.Of(cell.Tile(), tile.Turn(turns[i+2].Number)%tile.TurnCount)})
		}
	}
}

// place moves the root and its layers to where Tiled draws them.
func (r *reader) place() {
	root, framed := r.parts[0], image.Rectangle{Max: r.root.size()}
	if r.root.flag("infinite", false) {
		framed = r.trim()
	}
	r.geometry = root.tilemap().Geometry()
	origin, _ := r.carried[r.root].Get(originKey).AsVec() // With none, the world's.
	root.entity.SetPosition(origin.Add(r.step(r.origin)))
	for _, p := range r.parts[1:] {
		p.entity.SetLocalPosition(r.placeOf(p.holder))
	}
	r.frame = r.space.frame(r.root, framed).Moved(root.entity.Position())
}

// trim gives an infinite map back the grid that it was saved with, if its tiles still fit,
// and finds the whole chunks that hold tiles.
func (r *reader) trim() image.Rectangle {
	var layers []*tilemap.Tilemap // Those that were only carried already have the grid that was saved.
	var used image.Rectangle
	for _, p := range r.parts {
		if layer := p.tilemap(); layer != nil {
			layers, used = append(layers, layer), used.Union(layer.Cells().Used().Add(r.origin))
		}
	}
	if !r.given.Empty() && used.In(r.given) {
		for _, layer := range layers {
			layer.Cells().SetBounds(r.given.Sub(r.origin))
		}
		r.origin = r.given.Min
	}
	if used.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return wholeChunks(used, image.Pt(chunkSide, chunkSide))
}

func wholeChunks(box image.Rectangle, chunk image.Point) image.Rectangle {
	return image.Rect(
		fixed.FloorDiv(box.Min.X, chunk.X)*chunk.X, fixed.FloorDiv(box.Min.Y, chunk.Y)*chunk.Y,
		-fixed.FloorDiv(-box.Max.X, chunk.X)*chunk.X, -fixed.FloorDiv(-box.Max.Y, chunk.Y)*chunk.Y)
}

func (r *reader) notes() (notes []string) {
	if r.projectFault != nil {
		notes = append(notes, r.projectFault.Error()+". Its classes give no properties.")
	}
	for _, path := range slices.Sorted(maps.Keys(r.templates)) {
		if fault := r.templates[path].fault; fault != nil {
			notes = append(notes, fault.Error()+". Its objects show only what the map says of them.")
		}
	}
	for _, set := range r.sets {
		for _, path := range slices.Sorted(maps.Keys(set.templates)) {
			if fault := set.templates[path].fault; fault != nil {
				notes = append(notes, fault.Error()+". The tiles that use it have only the shapes that their tileset says.")
			}
		}
	}
	for layer := range r.root.allLayers {
		if mode := layer.get("mode"); mode != "" && !slices.Contains(blendWords, mode) {
			notes = append(notes, fmt.Sprintf("The layer %.40q keeps its blend mode, %.40q, but is drawn without it.", layer.get("name"), mode))
		}
	}
	return notes
}
