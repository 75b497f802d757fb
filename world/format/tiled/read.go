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
	// Notes tell the user about things that are preserved but not shown.
	Notes []string
	// Frame is the part of the world that Tiled renders.
	Frame fixed.Box
}

// IsMap tells a Tiled map from other JSON.
func IsMap(v field.Value) bool {
	return !v.Has("entities") && (v.Has("tilewidth") || v.Has("layers") || v.Get("type").Text == "map")
}

// ParseJSON parses a file that may be a map, leaving its cells for Decode.
func ParseJSON(path string, text []byte) (disk.JSON, error) {
	return disk.ParseJSONSkipping(path, text, cellsKey)
}

// Read opens a map from the text of its file, given an empty scene in the file's folder. The Map's Scene is another
// one, which shares the first one's Loader and Art.
func Read(s *scene.Scene, path string, text []byte) (*Map, error) {
	root, err := parse(path, text, "map")
	if err != nil {
		return nil, err
	}
	return open(s, path, text, root)
}

// Decode is like Read, for a file that ParseJSON has parsed.
func Decode(s *scene.Scene, file disk.JSON) (*Map, error) {
	root, err := fromJSON(file, "map")
	if err != nil {
		return nil, err
	}
	return open(s, file.Path, file.Source(), root)
}

func open(s *scene.Scene, path string, text []byte, root *node) (*Map, error) {
	r := newReader(s, root, text, s.Dir)
	if err := r.read(); err != nil {
		return nil, disk.Locate(path, text, err)
	}
	absolute := filepath.Join(s.Dir, filepath.Base(path))
	r.rememberFile(absolute, text)
	r.attachClasses()
	r.restack()
	markOpened(r.scene, openedFile{path: absolute, sum: xxh3.Hash(text)})
	return &Map{r.scene, r.notes(), r.frame}, nil
}

// openedFile is the map or world that a scene was opened from. A save uses it to tell whether anything has changed.
type openedFile struct {
	path string
	// sum is the hash of a map's text, and 0 for a world.
	sum uint64
	// version is the scene's Version when it was opened.
	version uint64
}

var openedFiles = scene.NewCache[openedFile]()

func markOpened(s *scene.Scene, from openedFile) {
	s.History.Clear()
	from.version = s.Version()
	*openedFiles.Of(s) = from
}

func newReader(s *scene.Scene, root *node, text []byte, dir string) *reader {
	if line, _, _ := bytes.Cut(text, []byte("\n")); bytes.HasSuffix(line, []byte("\r")) {
		root.set(crlfAttr, "1")
	}
	r := &reader{
		file: newFile(s.Loader.FS, s.Types(), root, dir), json: isJSON(text), scene: s, library: s.Art, metadata: map[*node]disk.JSON{},
		derived: map[*node]map[string]derivedValue{}, madeLayers: map[string]preserved{}, hasDualGrid: map[*node]bool{},
		detached: map[field.Path]bool{}, tilesetNodes: root.findAll("tileset"),
	}
	r.links = s
	return r
}

// reader converts a map's elements to entities.
type reader struct {
	file
	json bool
	// worldMap is the entity to build the map in, for a map in a world.
	worldMap *scene.Entity
	section  *scene.SectionSource
	library  *art.Library
	metadata map[*node]disk.JSON
	derived  map[*node]map[string]derivedValue
	// sets are the tilemap's tilesets, and tilesetNodes are all that the file has.
	sets, spriteSets []tileset
	tilesetNodes     []*node
	pieces           []gidRange
	// hasDualGrid is true of each layer whose dual grid is as it was written.
	hasDualGrid map[*node]bool
	// madeLayers are those that were dropped because every save makes them anew.
	madeLayers map[string]preserved
	proxies    []*foundProxy
	// mainProxies holds, by the id of an entity, its main proxy and then any copies of that.
	mainProxies map[float64][]*foundProxy
	// deleted are the entities whose main proxies are gone.
	deleted []*binding
	// objectOnly counts the tilesets at the end of sets that only objects use, and that the tilemap does not get.
	objectOnly int
	// cells is the map's grid, in Tiled's coordinates.
	cells image.Rectangle
	// savedCells is the grid that an infinite map was saved with, which may be empty. It is nil if the metadata has none.
	savedCells *image.Rectangle

	scene *scene.Scene
	// bindings holds the root and then each layer. objectBindings holds the objects.
	bindings, objectBindings []*binding
	// beside are the objects that are siblings of the map in the scene.
	beside []indexedPlan
	frame  fixed.Box
	// detached are the scene's tilesets whose stand-ins have been edited in Tiled.
	detached map[field.Path]bool
}

func (r *reader) read() (err error) {
	if r.layout, err = layoutOf(r.root); err != nil {
		return err
	}
	if r.worldMap != nil {
		r.unit = cmp.Or(r.unit, r.cell.X)
	}
	if r.json {
		typeMembers(r.root, r.types)
	}
	if err = r.scan(); err != nil {
		return err
	}
	if r.sets, err = readTilesets(r.root, r.dir, r.library); err != nil {
		return err
	}
	r.separatePieceTileset()
	r.separateSpriteSets()
	r.takeProxies()
	r.objectOnly = min(max(int(r.metadata[r.root].Get(objectOnlyKey).Number), 0), len(r.sets))
	needed, err := r.build()
	painted := func(set tileset) bool { return needed[set.firstGID()] > 0 }
	if err == nil && slices.ContainsFunc(slices.Concat(r.sets[len(r.sets)-r.objectOnly:], r.spriteSets), painted) { // Tiled has painted with a tileset that only objects had.
		r.objectOnly = 0
		r.sets = append(r.sets, slices.DeleteFunc(slices.Clone(r.spriteSets), func(set tileset) bool { return !painted(set) })...)
		slices.SortStableFunc(r.sets, func(a, b tileset) int { return a.firstGID() - b.firstGID() })
		needed, err = r.build()
	}
	if len(needed) > 0 && err == nil { // This is rare, and shows only when the cells are decoded.
		for i, set := range r.sets {
			r.sets[i].extend(needed[set.firstGID()])
		}
		if needed, err = r.build(); len(needed) > 0 && err == nil {
			err = r.root.errorf("the map uses tiles past the end of a tileset")
		}
	}
	if err != nil {
		return err
	}
	r.positionLayers()
	if err := r.finishEntities(); err != nil {
		return err
	}
	return r.finishProxies()
}

// scan finds the grid's size, checks the limits, and takes the metadata off every element.
func (r *reader) scan() (err error) {
	infinite, tileLayers := r.root.flag("infinite", false), int64(0)
	if !infinite {
		r.cells.Max = r.root.size()
	}
	if err = r.takeMetadata(r.root); err != nil {
		return err
	}
	if box := r.metadata[r.root].Get(cellsBoxKey).Items; len(box) == 4 && infinite {
		r.cells = image.Rect(int(box[0].Number), int(box[1].Number), int(box[2].Number), int(box[3].Number))
		r.savedCells = new(r.cells)
	}
	if err = checkBox(r.root, r.cells); err != nil {
		return err
	}
	layers := 0
	var objects []*node
	for layer := range r.root.allLayers {
		layers++
		if layers > MaxLayers {
			return layer.errorf("a map has at most %d layers", MaxLayers)
		}
		if err = r.takeMetadata(layer); err != nil {
			return err
		}
		if blendOf(layer) != blend.Normal {
			layer.set(blendAttr, "1")
		}
		objects = append(objects, layer.findAll(objectTag)...)
	}
	markLocks(r.root)
	r.dropDualLayers()
	for _, layer := range tileLayersIn(r.root) {
		tileLayers++
		for block, box := range blocks(layer) {
			if err = cmp.Or(checkBox(block, box), checkBox(block, r.cells.Union(box))); err != nil {
				return err
			}
			r.cells = r.cells.Union(box)
		}
	}
	if err = r.scanObjects(objects); err != nil {
		return err
	}
	// Every second row or column is shifted, so the grid must start on an even one.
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
	r.origin, r.rows = r.cells.Min, r.root.integer("height")

	if tileLayers*int64(r.cells.Dx())*int64(r.cells.Dy()) > MaxCells {
		return r.root.errorf("%d layers of %d×%d are more than the limit of %d cells", tileLayers, r.cells.Dx(), r.cells.Dy(), MaxCells)
	}
	return nil
}

// scanObjects takes the metadata off every object, and numbers the objects that have no id.
func (r *reader) scanObjects(objects []*node) error {
	if len(objects) > scene.MaxEntities {
		return objects[scene.MaxEntities].errorf("a map has at most %d objects", scene.MaxEntities)
	}
	for _, object := range objects {
		if err := r.takeMetadata(object); err != nil {
			return err
		}
	}
	assignTemporaryIDs(r.root, objects)
	markRepeats(objects)
	markRepeats(slices.Collect(r.root.allLayers))
	return nil
}

// takeMetadata takes the metadata and the derived properties off an element.
func (r *reader) takeMetadata(n *node) error {
	metadata, err := takeMetadata(n)
	if len(metadata.Keys) > 0 {
		r.metadata[n], r.derived[n] = metadata, takeDerived(n, metadata.Value)
	}
	return err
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

func (r *reader) notes() (notes []string) {
	noteErrors := func(templates map[field.Path]*template, consequence string) {
		for _, path := range slices.Sorted(maps.Keys(templates)) {
			if err := templates[path].err; err != nil {
				notes = append(notes, err.Error()+". "+consequence)
			}
		}
	}
	noteErrors(r.templates, "Its objects show only what the map says of them.")
	for _, set := range r.sets {
		noteErrors(set.templates, "The tiles that use it have only the shapes that their tileset says.")
	}
	for _, name := range slices.Sorted(maps.Keys(r.detached)) {
		notes = append(notes, fmt.Sprintf("The tiles of %s have been edited in Tiled, so this map now has a tileset of its own for that image.", relative(r.dir, name)))
	}
	for layer := range r.root.allLayers {
		if mode := layer.get("mode"); mode != "" && !slices.Contains(blendWords, mode) {
			notes = append(notes, fmt.Sprintf("The layer %.40q keeps its blend mode, %.40q, but is drawn without it.", layer.get("name"), mode))
		}
	}
	return notes
}
