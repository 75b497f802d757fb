// Package scenefile reads and writes the native format, .scene.json. Decode builds a scene from a file and Write
// stages one. Both first estimate what the entities would cost to build, and refuse a file that is past the limits.
package scenefile

import (
	"cmp"
	"context"
	"fmt"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/progress"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

var topKeys = []string{"format", "tilesets", "entities"}

// Decode builds a parsed file's entities in an empty scene.
func Decode(ctx context.Context, s *scene.Scene, file disk.JSON) error {
	file.Value = file.Value.FoldKeys(topKeys)
	if err := file.CheckFormat(scene.Format); err != nil {
		return err
	}
	if !file.Has("entities") {
		return file.Locate(file.Errorf(`not a scene: it has no "entities"`))
	}
	entities := file.Get("entities")
	if err := checkLimits(s.Loader.FS, entities, s.Dir); err != nil {
		return file.Locate(err)
	}
	if err := DecodeHead(s, file); err != nil {
		return err
	}
	defer s.History.Clear()
	return file.Locate(build(ctx, s, entities))
}

// DecodeHead gives an empty scene all that a file holds but its entities.
func DecodeHead(s *scene.Scene, file disk.JSON) error {
	s.Extra = file.Without(topKeys...)
	return EmbedTilesets(s, file, file.Get("tilesets"))
}

// EmbedTilesets gives a scene the tilesets that a file holds itself.
func EmbedTilesets(s *scene.Scene, file disk.JSON, tilesets field.Value) error {
	if tilesets.Shape != field.ObjectShape && tilesets.Shape != field.NullShape {
		return file.Locate(fmt.Errorf("tilesets: %w", tilesets.Wants("an object")))
	}
	for name, value := range tilesets.Members {
		tileset, err := art.DecodeTileset(file, value, s.Dir)
		if err != nil {
			return err
		}
		path, _ := s.Context().Resolve(name) // Only a confined context fails.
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
	file := field.Object().With("format", field.NumberOf(scene.Format))
	for key, value := range s.Extra.Members {
		file.Add(key, value)
	}
	var tilesets field.Value
	for _, name := range s.Art.Embedded() {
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
