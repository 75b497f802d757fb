package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/format/tiled/bake"
	"tilewright/world/panics"
	"tilewright/world/tile"
	"tilewright/world/tilemap/tilesets"
)

// outputTileset is one of the scene's tilesets while it is being written into the map.
type outputTileset struct {
	tilesets.Tileset
	node *node
	// used is one more than the highest tile in use.
	used int
	// original is the scene's tileset that node stands in for, or nil if node describes it in full.
	original *tilesets.Ref
	// reopensSame says that opening node would give a tileset just like the scene's.
	reopensSame bool
	// unchanged says that node is the element that the tileset was read from.
	unchanged bool
	// pieces is set only for an extra tileset of an RPG Maker sheet's pieces. It holds the numbers that stand for the
	// pieces in use, by their index in that tileset.
	pieces map[int]int
	// shared is set for a tileset that has a file of its own.
	shared *sharedUpdate
}

// tilesets writes the scene's tilesets into the map. Each keeps its old gids where that is possible.
func (w *writer) tilesets(m *node) []outputTileset {
	old := m.findAll("tileset")
	slices.SortStableFunc(old, func(a, b *node) int { return a.integer("firstgid") - b.integer("firstgid") })
	sets := w.inUse()
	refs := w.root.TilesetRefs()
	firsts := make([]int, len(old))
	for i, n := range old {
		firsts[i] = n.integer("firstgid")
	}
	var nodes []*node
	next, claimed := 1, make([]bool, len(old))
	// number gives an element the gids that it had, if they are free, and otherwise the next free ones.
	number := func(n *node, was, count, used int, objects []tileObject) {
		first := next
		count = max(count, 1)
		if was >= 0 {
			first = max(next, firsts[was])
			claimed[was] = true
			if was+1 < len(old) {
				count = min(count, firsts[was+1]-firsts[was]) // An empty tileset has the next one's first gid.
			}
		}
		used = max(used, placeTiles(objects, first))
		nodes = append(nodes, n)
		next = first + max(count, used)
		n.setNumber("firstgid", float64(first), 0)
	}
	objectsOf := func(name field.Path) []tileObject {
		defer delete(w.tileObjects, name)
		return w.tileObjects[name]
	}
	for i := range sets {
		set, was := &sets[i], -1
		if set.pieces != nil {
			set.node = w.pieceTileset(set)
			number(set.node, was, set.node.integer("tilecount"), 0, nil)
			continue
		}
		var before *node
		for j, n := range old {
			if before == nil && !claimed[j] && n.has(nameAttr) && resolve(w.dir, n.get(nameAttr)) == refs[i].Name {
				was, before = j, n
			}
		}
		if set.Sheet == nil && len(sets) == 1 && set.used == 0 && len(w.root.PlaceholderColors) == 0 {
			sets = nil
			break
		}
		if before == nil && w.worldMap != nil {
			before = w.neighborsTileset(refs[i].Name)
		}
		w.describeTileset(set, before, refs[i])
		if set.original == nil && refs[i].Columns|refs[i].Rows != 0 {
			set.original = &refs[i]
		}
		count := w.describeTiles(set)
		number(set.node, was, count, set.used, objectsOf(refs[i].Name))
	}
	for was, n := range old {
		if name := resolve(w.dir, n.get(nameAttr)); !claimed[was] && n.has(nameAttr) && len(w.tileObjects[name]) > 0 { // The tiles no longer need it, but objects do.
			number(n, was, max(n.integer("tilecount"), len(w.scene.Art.Sheet(name, 0, 0).Tiles)), 0, objectsOf(name))
			w.addObjectOnly(name, w.scene.Art.Entry(name).Embedded)
		}
	}
	placeTiles(objectsOf(""), 0) // These name a gid that no tileset has.
	for _, name := range slices.Sorted(maps.Keys(w.tileObjects)) {
		sheet := w.scene.Art.Sheet(name, 0, 0)
		n := w.objectTileset(sheet)
		number(n, -1, len(sheet.Tiles), 0, objectsOf(name))
		w.addObjectOnly(name, n.has("source"))
	}
	for _, set := range w.sortedSpriteSets() {
		n := w.spriteTileset(set)
		number(n, -1, n.integer("tilecount"), 0, set.objects)
	}
	w.giveUniqueNames(nodes, old)
	if !slices.Equal(nodes, old) {
		replaceTilesets(m, nodes)
	}
	return sets
}

// giveUniqueNames renames each new tileset whose name another has, since engines find tilesets by name.
func (w *writer) giveUniqueNames(nodes, old []*node) {
	taken := map[string]bool{}
	fresh := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.has("source") || slices.Contains(old, n) })
	for _, n := range nodes {
		if n.has("source") && len(fresh) > 0 {
			taken[readTilesetFile(resolve(w.dir, n.get("source")), w.scene.Art).title] = true
		} else if !slices.Contains(fresh, n) {
			taken[n.get("name")] = true
		}
	}
	for _, n := range fresh {
		for i, wanted := 2, n.get("name"); taken[n.get("name")]; i++ {
			n.set("name", fmt.Sprintf("%s-%d", wanted, i))
		}
		taken[n.get("name")] = true
	}
}

// addObjectOnly notes a tileset that only objects use.
func (w *writer) addObjectOnly(name field.Path, describedInFull bool) {
	if describedInFull {
		name = ""
	}
	w.objectOnly = append(w.objectOnly, name)
}

func replaceTilesets(m *node, nodes []*node) {
	at := slices.IndexFunc(m.children, func(child *node) bool { return child.tag == "tileset" || child.isLayer() })
	if at < 0 {
		at = len(m.children)
	}
	m.remove(func(child *node) bool { return child.tag == "tileset" })
	m.children = slices.Insert(m.children, at, nodes...)
}

// inUse lists the scene's tilesets, each with the highest tile that the cells use.
func (w *writer) inUse() (sets []outputTileset) {
	for _, set := range w.root.Appearance().Tilesets {
		sets = append(sets, outputTileset{Tileset: set})
	}
	seen := make([]*[1 << 16]bool, len(w.painted))
	panics.Parallel(len(seen), len(seen), func(_, i int) {
		cells, found := w.painted[i].cells, new([1 << 16]bool)
		row := make([]tile.Cell, cells.Size().X)
		for y := range cells.Size().Y {
			cells.ReadRow(y, row)
			for _, cell := range row {
				found[uint16(cell.Tile())] = true
			}
		}
		seen[i] = found
	})
	w.onSolid = make([]bool, tile.Count)
	for i, found := range seen {
		for number, used := range found[:tile.Count] {
			w.onSolid[number] = w.onSolid[number] || used && w.painted[i].layer.Solid
			if used && number < tile.Count-len(w.pieces) {
				// A number in the gap after a tileset counts as that tileset's.
				after, _ := slices.BinarySearchFunc(sets, number+1, func(set outputTileset, n int) int { return set.First - n })
				set := &sets[after-1]
				set.used = max(set.used, number-set.First+1)
			}
		}
	}
	return append(sets, w.pieceSets()...)
}

// gidsByTile lists the gid of each tile in use, indexed by the tile's number plus one.
func gidsByTile(sets []outputTileset) []uint32 {
	byTile := []uint32{0}
	for _, set := range sets {
		for index, number := range set.pieces {
			byTile = append(byTile, make([]uint32, tile.Count+1-len(byTile))...)
			byTile[number+1] = uint32(set.node.integer("firstgid") + index)
		}
		byTile = append(byTile, make([]uint32, max(set.First+set.used+1-len(byTile), 0))...)
		for id, first := 0, set.node.integer("firstgid"); id < set.used; id++ {
			byTile[set.First+id+1] = uint32(first + id)
		}
	}
	return byTile
}

// describeTileset finds or makes a tileset's element. The parameter before is the element that the tileset had, or
// nil.
func (w *writer) describeTileset(set *outputTileset, before *node, ref tilesets.Ref) {
	sheet, library := set.Sheet, w.scene.Art
	embedded := sheet != nil && library.Entry(sheet.Name).Embedded
	if embedded && before != nil && w.slicesAsSheet(before, sheet) {
		set.node, set.unchanged = before, true
		return
	}
	size := w.root.Appearance().Box(tile.Of(set.First, tile.AsDrawn)).Size()
	if sheet != nil && sheet.Tileset.FitToCell && w.root.CellPixels != (fixed.Vec{}) && sheet.TileSize.X > 0 {
		size = sheet.TileSize // Tiled stretches it too.
	}
	if link := w.linkTo(sheet); link != nil && (sheet.Err != nil || w.tiledSlicesAlike(sheet, size)) {
		set.node, set.unchanged = link, true
		return
	}
	if sheet == nil || sheet.Err == nil && !w.tiledSlicesAlike(sheet, size) {
		set.node, set.original = w.bake(set, size), &ref
	} else {
		set.node = tilesetNode(sheet, cmp.Or(sheet.TileSize, size), w.dir, library)
		if !embedded {
			set.original, set.reopensSame = &ref, sheet.Err == nil && library.Entry(sheet.Name).Tileset == nil
		}
	}
	set.node.add(before.filter(func(child *node) bool { return set.node.child(child.tag) == nil && child.tag != "tileoffset" })...)
}

// describeTiles writes the values, shapes, animations and terrains of a tileset's tiles, in the map or in the tileset's
// file. It returns the number of gids that the tileset takes.
func (w *writer) describeTiles(set *outputTileset) int {
	if set.node.has("source") {
		set.shared = w.updateShared(set)
		w.sharedFiles = append(w.sharedFiles, set.shared)
		w.findUnseenInTileset(set)
		return set.Count
	}
	wanted := &art.Tileset{}
	if set.Sheet != nil {
		wanted = set.Sheet.Tileset
	}
	wanted = wanted.WithTiles(nil, nil)
	count := max(set.Count, set.node.integer("tilecount"))
	for id := range count {
		if frames := w.look.FramesOf(set.Tileset, id); len(frames) > 0 { // These include the map's Animated Tiles.
			info := wanted.Tiles[id]
			info.Frames = frames
			wanted.Tiles[id] = info
		}
	}
	w.updateTiles(set.node, wanted, w.marksFor(set, false))
	if set.unchanged {
		return set.Count
	}
	return count
}

// slicesAsSheet says whether a tileset's element slices its image into the same tiles as the sheet has now.
func (w *writer) slicesAsSheet(n *node, sheet *art.Sheet) bool {
	read, err := readTileset(n, w.dir, w.scene.Art)
	if err != nil || read.err != nil {
		return true
	}
	was, actual := read.def, sheet.Tileset
	if len(actual.Pictures) > 0 {
		return was.Offset == actual.Offset
	}
	if !samePath(w.dir, was.Image, sheet.Path()) && was.Image != "" && actual.Inside == nil { // It was relinked.
		return false
	}
	_, missing := w.scene.Art.Image(was.Image)
	return was.Offset == actual.Offset && was.ColorKey == actual.ColorKey && was.Margin == actual.Margin && was.Spacing == actual.Spacing && actual.Layout == art.Plain &&
		(missing != nil || sheet.TileSize == image.Pt(was.TileWidth, was.TileHeight) && sheet.Columns == was.Columns && sheet.Rows >= was.Rows)
}

// tiledSlicesAlike says whether Tiled, which never stretches a tile, would slice and draw a sheet as the scene does.
func (w *writer) tiledSlicesAlike(sheet *art.Sheet, drawn image.Point) bool {
	def := sheet.Tileset
	if len(def.Pictures) > 0 {
		return w.root.CellPixels != fixed.Vec{}
	}
	if sheet.Path().Is(".aseprite", ".ase") || def.Ragged { // Tiled needs a plug-in for Aseprite files, and drops partial tiles.
		return false
	}
	whole, err := w.scene.Art.Image(sheet.Path())
	return err == nil && sheet.Layout == art.Plain && sheet.InOrder() && drawn == sheet.TileSize && tilesAlong(def, whole.Size.X, drawn.X) == sheet.Columns
}

// bake draws a tileset that Tiled could not show into a new image beside the map, at the size at which its tiles are
// displayed. It returns the element for that image.
func (w *writer) bake(set *outputTileset, size image.Point) *node {
	if set.Sheet == nil {
		return w.bakedTileset(w.baker().Tileset(w.look, set.Tileset, max(set.Count, set.used), size), set.Title(), &art.Tileset{})
	}
	return w.bakedTileset(w.baker().Tileset(w.look, set.Tileset, set.Count, size), set.Title(), set.Sheet.Tileset)
}

func (w *writer) baker() bake.Folder { return bake.Folder{Dir: w.dir, Library: w.scene.Art} }

// bakedTileset makes the element for a baked image, whose tiles are placed like those of another tileset.
func (w *writer) bakedTileset(baked bake.Image, name string, like *art.Tileset) *node {
	w.baked[baked.Path] = baked.Picture
	n := element("tileset", "firstgid", "1", "name", name)
	n.setPair("tilewidth", "tileheight", baked.TileSize)
	n.setPair("tilecount", "columns", image.Pt(baked.Grid().X*baked.Grid().Y, baked.Grid().X))
	n.change("objectalignment", "", like.Anchor)
	if like.Offset != [2]int{} {
		n.ensure("tileoffset").setPair("x", "y", image.Pt(like.Offset[0], like.Offset[1]))
	}
	n.add(element("image", "source", pathText(w.dir, baked.Path)))
	n.child("image").setPair("width", "height", baked.Picture.Size)
	return n
}
