package tiled

import (
	"bytes"
	"cmp"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/zeebo/xxh3"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// A .tsx or .tsj belongs to other maps too. A save writes into it only what was edited here since it was read, so
// whatever others have changed meanwhile stays.

// sharedTileset remembers a tileset's file while the scene is open.
type sharedTileset struct {
	// text is the file as it was opened or reloaded, and base is the scene's tileset then. Edits are counted from base
	// and printed over text, so undoing them restores the first bytes. text is nil for a tileset from a scene file.
	text []byte
	base *art.Tileset
	// sum is the hash of the file's text when the scene last had all of it, and inFile is what that text says.
	sum    uint64
	inFile *art.Tileset
	// written is true once a save has changed the file.
	written bool
}

// sharedTilesets holds each scene's, by their names in the scene.
var sharedTilesets = scene.NewCache[map[field.Path]*sharedTileset]()

// rememberShared notes a tileset's file, unless the scene has done so already.
func rememberShared(s *scene.Scene, name field.Path, state *sharedTileset) *sharedTileset {
	all := sharedTilesets.Of(s)
	if *all == nil {
		*all = map[field.Path]*sharedTileset{}
	}
	(*all)[name] = cmp.Or((*all)[name], state)
	return (*all)[name]
}

func (t *tileset) asShared() *sharedTileset {
	return &sharedTileset{text: t.text, base: t.def, sum: xxh3.Hash(t.text), inFile: t.def}
}

// rememberTilesets notes the files of the map's tilesets. The edits that older versions kept in the map count as
// unsaved, so the next save moves them to the file.
func (r *reader) rememberTilesets() {
	for _, set := range r.sets {
		name, state := resolve(r.dir, set.ref.get(nameAttr)), set.asShared()
		if !set.ref.has("source") || set.err != nil {
			continue
		}
		if r.metadata[r.root].Get(editsKey).Get(relative(r.dir, set.name)).Has(mapOnlyKey) {
			state.base = r.library.Entry(name).Tileset
		}
		rememberShared(r.scene, name, state)
	}
}

// rememberSceneTilesets notes the tilesets that a scene file has copies of. The copies may be older than the files, so
// only edits from now on are written there.
func rememberSceneTilesets(s *scene.Scene) {
	names := slices.DeleteFunc(s.Art.Embedded(), func(name field.Path) bool { return !isTilesetFile(name) })
	for _, x := range ExternalTilesets(s) {
		names = append(names, x.Name)
	}
	for _, name := range names {
		if def := s.Art.Entry(name).Tileset; def != nil {
			rememberShared(s, name, &sharedTileset{base: def})
		}
	}
}

func hasWrittenTilesets(s *scene.Scene) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(*sharedTilesets.Of(s))), func(state *sharedTileset) bool { return state.written })
}

// withEdits returns a tileset with the edits that turned was into now, other than to how its image is cut.
func withEdits(onto, was, now *art.Tileset) *art.Tileset {
	merged := onto
	for _, id := range slices.Concat(slices.Collect(maps.Keys(was.Tiles)), slices.Collect(maps.Keys(now.Tiles))) {
		from, to := was.Tiles[id], now.Tiles[id]
		if reflect.DeepEqual(from, to) {
			continue
		}
		if merged == onto {
			merged = onto.WithTiles(nil, nil)
		}
		merged.Tiles[id] = tileWithEdits(merged.Tiles[id], from, to)
		if reflect.ValueOf(merged.Tiles[id]).IsZero() {
			delete(merged.Tiles, id)
		}
	}
	merged = new(*merged)
	takeEdit(&merged.Terrains, was.Terrains, now.Terrains)
	takeEdit(&merged.Transformations, was.Transformations, now.Transformations)
	takeEdit(&merged.Runs, was.Runs, now.Runs)
	takeEdit(&merged.Arranged, was.Arranged, now.Arranged)
	return merged
}

func tileWithEdits(info, was, now art.TileInfo) art.TileInfo {
	takeEdit(&info.Collision, was.Collision, now.Collision)
	takeEdit(&info.Shapes, was.Shapes, now.Shapes)
	takeEdit(&info.Frames, was.Frames, now.Frames)
	takeEdit(&info.Weight, was.Weight, now.Weight)
	takeEdit(&info.Variants, was.Variants, now.Variants)
	takeEdit(&info.Joins, was.Joins, now.Joins)
	values := map[string]jsontext.Value{}
	maps.Copy(values, info.Values)
	maps.DeleteFunc(values, func(name string, _ jsontext.Value) bool { return was.Values[name] != nil && now.Values[name] == nil })
	for name, value := range now.Values {
		if !bytes.Equal(value, was.Values[name]) {
			values[name] = value
		}
	}
	info.Values = nil
	if len(values) > 0 {
		info.Values = values
	}
	return info
}

func takeEdit[T any](into *T, was, now T) {
	if !reflect.DeepEqual(was, now) {
		*into = now
	}
}

// sharedUpdate is a tileset's file as a save leaves it.
type sharedUpdate struct {
	path  string
	state *sharedTileset
	set   *outputTileset
	// content is nil if the file stays as it is. before is the file's checksum when it was read.
	content []byte
	before  disk.Checksum
	// def is what the file will say, and seen is what the scene would hold if it had others' changes too.
	def, seen *art.Tileset
	// foreign is true if the file has changes that the scene lacks.
	foreign bool
}

// updateShared works out the new text of the file that one of the map's tilesets is in. It returns nil if the file
// cannot be read, which leaves the edits in the map's metadata.
func (w *writer) updateShared(set *outputTileset) *sharedUpdate {
	path, now := resolve(w.dir, set.node.get("source")), set.Sheet.Tileset
	u := &sharedUpdate{path: string(path), set: set, before: disk.ChecksumOf(string(path))}
	onDisk := readTilesetFile(path, w.scene.Art)
	if onDisk.err != nil || w.scene.Art.Entry(set.Sheet.Name).Err != nil {
		return nil
	}
	u.state = rememberShared(w.edited, set.Sheet.Name, onDisk.asShared())
	if u.state.text == nil {
		u.state.text, u.state.sum = onDisk.text, xxh3.Hash(onDisk.text)
	}
	u.def, u.seen, u.foreign = onDisk.afterRenames(w.project).def, now, xxh3.Hash(onDisk.text) != u.state.sum
	text, renames := u.state.text, w.project.Settings.Renames
	if u.foreign {
		renames = w.project.UnsavedRenames()
		text, u.seen = onDisk.text, withEdits(u.def, cmp.Or(u.state.inFile, u.state.base), now)
	}
	if from := openedFiles.Of(w.edited); from.path != "" && w.edited.History.UneditedSince(from.version) {
		now = u.state.base
	}
	if now == u.state.base && !u.state.written {
		return u
	}
	old, first := parseOld(u.path, text, "tileset"), tileset{}
	if old == nil {
		return nil
	}
	root, updated := old.root.clone(), tileset{}
	followRenames(root, renames, w.types)
	if first.readElement(root.clone(), filepath.Dir(u.path), w.scene.Art) != nil {
		return nil
	}
	tileWriter{node: root, read: first, library: w.scene.Art, marks: w.marksFor(set, true), shared: true}.update(withEdits(first.def, u.state.base, now))
	var content bytes.Buffer
	if err := cmp.Or(old.printOver(&content, root), updated.readElement(root, filepath.Dir(u.path), w.scene.Art)); err != nil {
		w.err = disk.WithPath(u.path, err)
	}
	u.def = updated.def
	if !disk.Holds(u.path, content.Bytes()) {
		u.content = content.Bytes()
	}
	return u
}

func (u *sharedUpdate) changes() bool { return u != nil && u.content != nil }

func (u *sharedUpdate) stage(tx *disk.Transaction) error {
	if !u.changes() {
		return nil
	}
	tx.Check(func() error {
		if disk.ChecksumOf(u.path) != u.before {
			return disk.WithPath(u.path, disk.ErrChangedMeanwhile)
		}
		return nil
	})
	tx.OnCommit(func() {
		u.state.written = true
		if text, err := disk.OS.ReadText(u.path); err == nil && !u.foreign && disk.Holds(u.path, u.content) {
			u.state.sum, u.state.inFile = xxh3.Hash(text), u.def
		}
	})
	return tx.WriteBytes(u.path, u.content)
}
