package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/reprint"
	"tilewright/world/format/tiled/bake"
	"tilewright/world/panics"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
	"tilewright/world/tilemap/sparse"
)

// Write stages a scene as a Tiled map: XML if the name ends in .tmx, and otherwise JSON. The path is as the user gave
// it, for errors, and absolute is the same file's absolute path.
func Write(tx *disk.Transaction, s *scene.Scene, path, absolute string) error {
	stored, unchanged := unchangedBytes(s, absolute)
	if unchanged && !bytes.Contains(stored, []byte(MetadataProperty)) { // Engines see all of it.
		return tx.WriteBytes(path, stored)
	}
	flat, stackLayers, err := unstacked(s, mainMap(s.Roots()))
	if err != nil {
		return disk.WithPath(path, err)
	}
	w := writer{scene: flat, edited: s, roots: flat.Roots(), path: absolute, stackLayers: stackLayers}
	if err := w.build(); err != nil {
		return disk.WithPath(path, err)
	}
	if unchanged {
		tx.OnCommit(w.reportUnseen)
		return tx.WriteBytes(path, stored)
	}
	w.path = path // As users named it, for errors.
	return w.stage(tx)
}

// build makes the map's elements in memory. It stages nothing.
func (w *writer) build() error {
	w.root = mainMap(w.roots)
	if w.root == nil {
		return errors.New("a Tiled map needs a tilemap, and the scene has none; Save As .scene.json")
	}
	for e := w.root.Entity(); e != nil; e = e.Parent() {
		if e.Prefab() != "" {
			return fmt.Errorf("a Tiled map cannot be part of a prefab, as %s is; Save As .scene.json", e.Name())
		}
	}
	unit := w.unit
	w.file = newFile(w.edited.Loader.FS, w.edited.Types(), nil, filepath.Dir(w.path))
	w.project = w.edited.Project()
	w.baked, w.metadata = map[field.Path]*art.Picture{}, map[*node]*field.Value{}
	w.record = recordOf(w.edited.Entity(w.root.Entity().ID()))
	w.numbers, w.entities, w.tileObjects = map[scene.ID]int{}, map[*node]*scene.Entity{}, map[field.Path][]tileObject{}
	w.look, w.spriteSets, w.madeLayers = w.root.Appearance(), map[spriteLook]*spriteSet{}, map[*node]string{}
	if w.worldMap != nil {
		w.unit = cmp.Or(unit, w.root.Appearance().Cell.X)
	}
	return cmp.Or(w.write(), w.err)
}

// stage stages the map that was built, the images that were baked for it, and the files of its edited tilesets.
func (w *writer) stage(tx *disk.Transaction) error {
	for name, picture := range w.baked {
		if err := bake.Stage(tx, name, picture); err != nil {
			return err
		}
	}
	for _, file := range w.sharedFiles {
		if err := file.stage(tx); err != nil {
			return err
		}
	}
	tx.OnCommit(w.reportUnseen)
	return tx.Write(w.path, w.print)
}

func (w *writer) print(out io.Writer) error {
	if w.old != nil && !w.isUnedited() {
		return w.old.printOver(out, w.file.root)
	}
	return cmp.Or(w.old, &oldFile{Original: reprint.Original{CRLF: w.crlf}}).Write(out, func(out io.Writer) error {
		switch {
		case w.old != nil:
			_, err := out.Write(w.old.Text)
			return err
		case isXML(w.path):
			return writeXML(out, w.file.root)
		}
		return disk.PrintJSON(out, w.file.root.json())
	})
}

// isUnedited says whether every edit has been undone. Then the old file's text is written unchanged, so that not even
// its id counters differ.
func (w *writer) isUnedited() bool {
	return w.old != nil && w.record.text != nil && w.edited.History.UneditedSince(openedFiles.Of(w.edited).version) &&
		filepath.Dir(w.record.path) == w.dir && isXML(w.record.path) == isXML(w.path)
}

func isXML(path string) bool { return field.Path(path).Is(".tmx", ".xml") }

// unchangedBytes returns the bytes of the map that a scene was opened from, if a save to a path can simply copy them.
// That needs a scene with no edits or only undone ones, the same folder and syntax, and a file that has not changed.
func unchangedBytes(s *scene.Scene, path string) ([]byte, bool) {
	from := openedFiles.Of(s)
	if from.sum == 0 || hasWrittenTilesets(s) || !s.History.UneditedSince(from.version) || filepath.Dir(path) != filepath.Dir(from.path) || isXML(path) != isXML(from.path) {
		return nil, false
	}
	if text, err := s.Loader.FS.ReadText(from.path); err != nil || xxh3.Hash(text) != from.sum {
		return nil, false
	}
	stored, err := s.Loader.FS.ReadFile(from.path) // This includes the byte order mark.
	return stored, err == nil
}

// mainMap returns the tilemap that came from Tiled, or else the first one, or nil.
func mainMap(roots []*scene.Entity) (first *tilemap.Tilemap) {
	for _, top := range roots {
		for e := range top.Tree() {
			if m := scene.Get[*tilemap.Tilemap](e); m != nil && !m.IsLayer() {
				if tiledDataOf(e).Map.node != nil {
					return m
				}
				first = cmp.Or(first, m)
			}
		}
	}
	return first
}

// writer converts a scene, or one level of it, to a map's elements.
type writer struct {
	file
	// edited is the user's scene. scene is the same one or, if it has stacked tiles, a copy with those tiles on
	// layers.
	scene, edited *scene.Scene
	// roots are the top entities to write: those of the scene or, in a world, the children of worldMap.
	roots    []*scene.Entity
	worldMap *scene.Entity
	// section numbers the entities of a map in a world, and is otherwise nil.
	section *scene.Section
	root    *tilemap.Tilemap
	path    string
	// crlf says that lines end as on Windows. resized says that the map's size has changed since it was opened.
	crlf, resized bool
	// err reports something that was found along the way and that the file cannot hold.
	err    error
	record *mapRecord
	// old is the file whose layout is followed, or nil.
	old *oldFile
	// entities holds the entity for the map and for each layer and object.
	entities map[*node]*scene.Entity
	// linked are the entities that custom properties name.
	linked map[scene.ID]bool
	// numbers holds the object id of each entity that is written as an object.
	numbers     map[scene.ID]int
	tileObjects map[field.Path][]tileObject
	// named are the entities that some field refers to.
	named map[scene.ID]bool
	// metadata is what each element's metadata property will hold.
	metadata map[*node]*field.Value
	// painted are the tile layers, with their cells yet to be written.
	painted []paintedLayer
	baked   map[field.Path]*art.Picture
	// objectOnly names the tilesets that only objects use, which follow the map's own. The name is "" for a tileset
	// that the file describes in full.
	objectOnly []field.Path
	look       *display.Appearance
	// pieces are the RPG Maker pieces that are displayed. The highest tile number stands for the first, and so on down.
	pieces []tile.Cell
	// By the number of a tile that is written, paintedAs is the tile that was painted where it shows, if that is
	// another, and onSolid says whether it is on a Solid layer.
	paintedAs []tile.Cell
	onSolid   []bool
	// For each entity with a main proxy, proxyIDs holds that object's id, and described the entity's data.
	described  map[*scene.Entity]field.Value
	proxies    []*proxy
	proxyIDs   map[scene.ID]int
	spriteSets map[spriteLook]*spriteSet
	// madeLayers holds the first names of the layers that stand for no entity.
	madeLayers  map[*node]string
	sharedFiles []*sharedUpdate
	unseen      unseenList
	// stackLayers are the extra layers that stand for another layer's stacked tiles.
	stackLayers map[*tilemap.Tilemap]sparse.StackedTile
}

type paintedLayer struct {
	node  *node
	layer *tilemap.Tilemap
	// cells are as they are displayed, with autotiles resolved.
	cells *tile.Grid
	// dualOf is set for a layer of a dual grid's pieces. It is the layer that they were painted on.
	dualOf *node
}

// metadataOf returns an element's metadata, for adding to.
func (w *writer) metadataOf(n *node) *field.Value {
	if w.metadata[n] == nil {
		w.metadata[n] = new(field.Value)
	}
	return w.metadata[n]
}

func (w *writer) write() error {
	m, err := w.mapNode()
	if err != nil {
		return err
	}
	w.file.root, w.crlf = m, m.has(crlfAttr)
	// The old file is parsed meanwhile, since only the cells and what follows them need it.
	opened := tiledDataOf(w.root.Entity()).Map.node
	panics.Parallel(2, 2, func(_, part int) {
		if part == 1 {
			w.old = w.findOldFile(opened)
			return
		}
		w.numberObjects(m)
		w.named = w.namedEntities()
		w.writeEntity(m, w.root.Entity(), noEffect, fixed.Vec{})
	})
	if around := w.describeSurroundings(w.roots); len(around.Items) > 1 || w.root.Entity().Parent() != w.worldMap {
		w.metadataOf(m).Add(sceneKey, around)
	}
	w.writeProxies(m)
	w.markStackLayers()
	if err := cmp.Or(w.resolveAutotiles(m), w.checkLimits(m)); err != nil {
		return err
	}
	w.numberLayers(m)
	w.markSolidLayers()
	w.markDualLayers()
	w.findUnseen()
	sets := w.tilesets(m)
	w.storeProxyStates(m)
	w.cells(m, newGIDEncoder(gidsByTile(sets), isHex(m)))
	addUnlessEmpty(w.metadataOf(m), extraKey, w.scene.Extra)
	if err := w.storeTilesetMetadata(m, sets); err != nil {
		return err
	}
	if cells := (image.Rectangle{Max: w.root.Size()}).Add(w.origin); m.flag("infinite", false) && (w.hasMetadata() || cells != w.gridOnReopening(m)) { // Other components may name cells.
		w.metadataOf(m).Add(cellsBoxKey, numbersOf(cells.Min.X, cells.Min.Y, cells.Max.X, cells.Max.Y))
	}
	for n, metadata := range w.metadata {
		attachMetadata(n, *metadata)
	}
	for n := range m.tree {
		removeTemporaryID(n)
		n.unset(nameAttr, belowRootAttr, crlfAttr, repeatAttr, temporaryIDAttr, blendAttr, lockAttr)
	}
	w.respellPaths(m)
	return nil
}

// gridOnReopening returns the grid that an infinite map would open with if its metadata did not give one.
func (w *writer) gridOnReopening(m *node) (cells image.Rectangle) {
	for layer := range m.allLayers {
		if w.madeLayers[layer] != "" {
			continue
		}
		for _, box := range blocks(layer) {
			cells = cells.Union(box)
		}
	}
	return cmp.Or(cells, image.Rect(0, 0, chunkSide, chunkSide))
}

func (w *writer) hasMetadata() bool {
	for _, metadata := range w.metadata {
		if len(metadata.Keys) > 0 {
			return true
		}
	}
	return false
}

// checkLimits makes sure that what is written can be opened again.
func (w *writer) checkLimits(m *node) error {
	size := w.root.Size()
	if len(slices.Collect(m.allLayers)) > MaxLayers || int64(len(w.painted))*int64(size.X)*int64(size.Y) > MaxCells {
		return fmt.Errorf("a Tiled map has at most %d layers and %d cells; Save As .scene.json", MaxLayers, MaxCells)
	}
	return nil
}

// mapNode makes the map's own element, and works out the space that its layers lie in.
func (w *writer) mapNode() (m *node, err error) {
	m = cmp.Or(tiledDataOf(w.root.Entity()).Map.copyFor(w.dir), element("map", "version", "1.10", "orientation", "", "renderorder", "",
		"width", "0", "height", "0", "tilewidth", "0", "tileheight", "0", "infinite", "0", "nextlayerid", "1", "nextobjectid", "1"))
	wanted := layoutLike(w.root)
	if w.layout, err = layoutOf(m); err != nil || w.layout != wanted {
		wanted.writeTo(m)
		if w.layout, err = layoutOf(m); err != nil {
			return nil, fmt.Errorf("%v; Save As .scene.json", err)
		}
	}
	w.geometry = w.root.Geometry()
	position := w.root.Entity().Position().Sub(w.worldMap.Position())
	if m.flag("infinite", false) { // Growing the map to the left or upwards moves the root by whole cells.
		cell, period := w.geometry.CellAt(position.Add(w.geometry.Center(image.Point{}))), w.geometry.Period()
		if cell.X%period.X == 0 && cell.Y%period.Y == 0 && cell.In(image.Rect(-maxReach/2, -maxReach/2, maxReach/2, maxReach/2)) {
			w.origin = cell
		}
	} else {
		w.resized = m.size() != w.root.Size()
		if w.resized {
			m.setPair("width", "height", w.root.Size())
		}
	}
	w.rows = m.integer("height")
	if origin := field.VecOf(position.Sub(w.cellOffset(w.origin))); !w.fillsWorldMap() && !origin.Equal(field.VecOf(fixed.Vec{})) {
		w.metadataOf(m).Add(originKey, origin)
	}
	return m, nil
}
