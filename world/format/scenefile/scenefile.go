// Package scenefile reads and writes the native format, .scene.json. Decode builds a scene from a file and Write
// stages one. Both first estimate what the entities would cost to build, and refuse a file that is past the limits.
package scenefile

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"
	"slices"
	"unicode/utf8"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/panics"
	"tilewright/world/progress"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var topKeys = []string{"format", "tilesets", "entities"}

// Decode builds a parsed file's entities in an empty scene.
func Decode(ctx context.Context, s *scene.Scene, file disk.JSON) error {
	file, err := checked(s.Loader.FS, file, s.Dir)
	if err != nil {
		return err
	}
	if err := DecodeHead(s, file); err != nil {
		return err
	}
	defer s.History.Clear()
	if err := build(ctx, s, nil, file.Get("entities"), scene.Source{Context: s.Context(), Stored: true}); err != nil {
		return file.Locate(err)
	}
	tilemap.Opened(s)
	return nil
}

// checked returns a file in a folder with its keys in lower case, if it is a scene within the limits.
func checked(files disk.FS, file disk.JSON, dir string) (disk.JSON, error) {
	file.Value = file.FoldKeys(topKeys)
	if err := file.CheckFormat(scene.Format); err != nil {
		return file, err
	}
	if !file.Has("entities") {
		return file, file.Locate(file.Errorf(`not a scene: it has no "entities"`))
	}
	return file, file.Locate(checkLimits(files, file.Get("entities"), dir))
}

// DecodeHead gives an empty scene all that a file holds but its entities.
func DecodeHead(s *scene.Scene, file disk.JSON) error {
	s.Extra = file.Without(topKeys...)
	return EmbedTilesets(s, file, file.Get("tilesets"))
}

// EmbedTilesets gives a scene the tilesets that a file holds itself.
func EmbedTilesets(s *scene.Scene, file disk.JSON, tilesets field.Value) error {
	return embedTilesets(s, file, tilesets, s.Dir)
}

func embedTilesets(s *scene.Scene, file disk.JSON, tilesets field.Value, dir string) error {
	if tilesets.Shape != field.ObjectShape && tilesets.Shape != field.NullShape {
		return file.Locate(fmt.Errorf("tilesets: %w", tilesets.Wants("an object")))
	}
	for name, value := range tilesets.Members {
		tileset, err := art.DecodeTileset(file, value, dir)
		if err != nil {
			return err
		}
		path, _ := field.Context{Dir: dir}.Resolve(name) // Only a confined context fails.
		s.Art.Embed(path, tileset)
	}
	return nil
}

// Encode describes a scene for a file in an absolute folder.
func Encode(s *scene.Scene, dir string) (field.Value, error) { return encode(s, scene.Form{Dir: dir}) }

func encode(s *scene.Scene, form scene.Form) (field.Value, error) {
	file, err := EncodeHead(s, form.Dir)
	file.Add("entities", scene.DescribeAll(s.Roots(), form))
	return file, err
}

// EncodeHead is Encode without the entities.
func EncodeHead(s *scene.Scene, dir string) (field.Value, error) {
	return encodeHead(s, dir, s.Extra, s.Art.Embedded())
}

func encodeHead(s *scene.Scene, dir string, extra field.Value, embedded []field.Path) (field.Value, error) {
	file := field.Object().With("format", field.NumberOf(scene.Format))
	for key, value := range extra.Members {
		file.Add(key, value)
	}
	var tilesets field.Value
	for _, name := range embedded {
		tileset, err := s.Art.Entry(name).Tileset.Encode(dir)
		if err != nil {
			return file, err
		}
		tilesets.Add(field.Context{Dir: dir}.Relative(name), tileset)
	}
	if len(tilesets.Keys) > 0 {
		file.Add("tilesets", tilesets)
	}
	return file, nil
}

// Write stages a scene to a path. The scene's paths are made relative to dir, which is the file's absolute folder.
func Write(tx *disk.Transaction, s *scene.Scene, path, dir string) error {
	layers, cells := countLayersAndCells(s)
	if cells > disk.MaxFileBytes {
		return disk.WithPath(path, fmt.Errorf("it would be %w; remove some layers", disk.ErrTooLarge))
	}
	ctx := tx.Context()
	progress.Begin(ctx, "Gathering cells", layers)
	file, err := encode(s, scene.Form{Dir: dir, Omit: func(c scene.Component, f *field.Field) bool {
		return c.Type() == tilemap.Type && f.Name == "Turns" && progress.Advance(ctx, 1) != nil || progress.Err(ctx) != nil
	}})
	err = cmp.Or(err, progress.Err(ctx))
	if err == nil {
		err = checkLimits(s.Loader.FS, file.Get("entities"), dir) // What could not be opened again must not replace what can.
	}
	if err != nil {
		return disk.WithPath(path, err)
	}
	return tx.WriteJSON(path, file)
}

// countLayersAndCells counts a scene's tilemaps, and the cells that the file would hold.
func countLayersAndCells(s *scene.Scene) (layers, cells int64) {
	for e := range s.Entities() {
		if m := scene.Get[*tilemap.Tilemap](e); m != nil {
			layers++
			if e.PrefabRoot() == nil && !m.Cells().Blank(m.Cells().Bounds()) {
				cells += cellsIn(m.Size())
			}
		}
	}
	return layers, cells
}

// member finds an object's member in any letter case, as building a scene does.
func member(v field.Value, name string) field.Value {
	if i := slices.IndexFunc(v.Keys, func(key string) bool { return field.SameName(name, key) }); i >= 0 {
		return v.Items[i]
	}
	return field.Value{}
}

// sizeOf returns the size of the box around some rows of cells, up to the largest size that a map can have.
func sizeOf(rows []string) image.Point {
	size := image.Pt(0, min(len(rows), tile.MaxSide))
	for _, row := range rows {
		if len(row) > size.X {
			size.X = min(max(size.X, cellsAcross(row)), tile.MaxSide)
		}
	}
	return size
}

// cellsAcross counts the characters in valid UTF-8, eight bytes at a time. With utf8.RuneCountInString, counting took
// a fifth of the time to open a large scene.
func cellsAcross(row string) int {
	count := len(row)
	for ; len(row) >= 8; row = row[8:] {
		word := binary.LittleEndian.Uint64([]byte(row[:8]))
		count -= bits.OnesCount64(word &^ (word << 1) & 0x8080808080808080) // Continuation bytes start with the bits 10.
	}
	for i := range len(row) {
		if !utf8.RuneStart(row[i]) {
			count--
		}
	}
	return count
}

// layer holds the rows of one tilemap. Such rows are most of a large file.
type layer struct {
	// fields points at the Tilemap's fields in the data that Scene.Build will get.
	fields *field.Value
	// indices leads to the layer's entity: it holds the index among its siblings at each depth.
	indices      []int
	tiles, turns field.Rows
	cells        *tile.Grid
}

// build builds a file's entities. It decodes the layers' rows in parallel first, and leaves the rest to Scene.Build.
// That includes rows that are malformed, and rows in copies of prefabs.
func build(ctx context.Context, s *scene.Scene, parent *scene.Entity, entities field.Value, source scene.Source) error {
	layers := findLayers(&entities, nil)
	var rows int
	for _, l := range layers {
		rows += len(l.tiles) + len(l.turns)
	}
	progress.Begin(ctx, "Laying cells", int64(rows))
	panics.Parallel(len(layers), len(layers), func(_, i int) {
		l := layers[i]
		l.cells = tile.ReadLayer(sizeOf(l.tiles), l.tiles, l.turns, func() bool { return progress.Advance(ctx, 1) == nil })
		if l.cells != nil {
			*l.fields = l.fields.Without("Tiles", "Turns")
		}
	})
	if err := progress.Err(ctx); err != nil {
		return err
	}
	roots, err := s.Build(parent, entities, source)
	if err != nil {
		return err
	}
	for _, l := range layers {
		if l.cells != nil {
			e := roots[l.indices[0]]
			for _, i := range l.indices[1:] {
				e = e.Children()[i]
			}
			scene.Get[*tilemap.Tilemap](e).InitCells(l.cells)
		}
	}
	return nil
}

// editableMember returns a pointer to a member of an object. It copies the object's items first, since other values
// may share them.
func editableMember(v *field.Value, key string) *field.Value {
	v.Items = slices.Clone(v.Items)
	return &v.Items[slices.Index(v.Keys, key)]
}

// findLayers finds the tilemaps in a list of entities whose rows can be decoded ahead of building.
func findLayers(list *field.Value, indices []int) (found []*layer) {
	isPart := func(data field.Value) bool { return member(data, "part").Shape != field.NullShape }
	if len(indices) >= scene.MaxDepth || slices.ContainsFunc(list.Items, isPart) { // A part of a prefab adds no entity, which would shift the indices.
		return nil
	}
	list.Items = slices.Clone(list.Items)
	for i := range list.Items {
		data := &list.Items[i]
		if member(*data, "prefab").Shape != field.NullShape {
			continue
		}
		if data.Has("children") {
			found = append(found, findLayers(editableMember(data, "children"), append(indices, i))...)
		}
		fields := data.Get("components").Get("Tilemap")
		tiles, tilesErr := fields.Get("Tiles").AsRows()
		turns, turnsErr := fields.Get("Turns").AsRows()
		rest := fields.Without("Tiles", "Turns")
		if len(tiles) > 0 && tilesErr == nil && turnsErr == nil && member(rest, "Tiles").Shape == field.NullShape && member(rest, "Turns").Shape == field.NullShape {
			found = append(found, &layer{fields: editableMember(editableMember(data, "components"), "Tilemap"), indices: append(slices.Clone(indices), i), tiles: tiles, turns: turns})
		}
	}
	return found
}
