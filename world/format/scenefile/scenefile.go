// Package scenefile reads and writes .scene.json.
package scenefile

import (
	"cmp"
	"fmt"
	"path/filepath"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Format is the version that is written.
const Format = scene.Format

var topKeys = []string{"format", "tilesets", "entities"}

// Read opens a scene. The file can place errors about the values in it.
func Read(path string) (*scene.Scene, disk.JSON, error) {
	file, err := disk.ReadJSON(path)
	if err != nil {
		return nil, file, err
	}
	s, err := Decode(file)
	return s, file, err
}

// Decode builds the scene in a parsed file.
func Decode(file disk.JSON) (*scene.Scene, error) {
	file.Value = scene.FoldKeys(file.Value, topKeys)
	if err := file.CheckFormat(Format); err != nil {
		return nil, err
	}
	if !file.Has("entities") {
		return nil, file.Locate(file.Errorf(`not a scene: it has no "entities"`))
	}
	path, err := filepath.Abs(file.Path)
	if err != nil {
		return nil, disk.Blame(file.Path, err)
	}
	entities := file.Get("entities")
	if err := checkLimits(entities, filepath.Dir(path)); err != nil {
		return nil, file.Locate(err)
	}
	s, err := DecodeHead(file, filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	if err := build(s, entities, disk.JobOn(file.Path)); err != nil {
		return nil, file.Locate(err)
	}
	s.ForgetHistory()
	return s, nil
}

// DecodeHead makes a scene in an absolute folder from all of a file but its entities.
func DecodeHead(file disk.JSON, dir string) (*scene.Scene, error) {
	s := scene.New(dir)
	s.Extra = file.Without(topKeys...)
	return s, EmbedTilesets(s, file, file.Get("tilesets"))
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
	file := field.Object().With("format", field.NumberOf(Format))
	for key, value := range s.Extra.Members {
		file.Add(key, value)
	}
	var tilesets field.Value
	for _, name := range s.Art.Embedded() {
		tileset, err := s.Art.Source(name).Tileset.Encode(dir)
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

// Write stages a scene, with its paths relative to the file.
func Write(tx *disk.Transaction, s *scene.Scene, path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return disk.Blame(path, err)
	}
	layers, cells := written(s)
	if cells > disk.MaxFileBytes {
		return disk.Blame(path, fmt.Errorf("it would be %w; remove some layers", disk.ErrTooLarge))
	}
	job, dir := disk.JobOn(path), filepath.Dir(absolute)
	job.Begin("Gathering cells", layers)
	file, err := encode(s, scene.Form{Dir: dir, Omit: func(c scene.Component, f *field.Field) bool {
		return c.Type() == tilemap.Type && f.Name == "Turns" && job.Advance(1) != nil || job.Advance(0) != nil
	}})
	if err = cmp.Or(err, job.Advance(0)); err == nil {
		err = checkLimits(file.Get("entities"), dir) // What could not be opened again must not replace what can.
	}
	if err != nil {
		return disk.Blame(path, err)
	}
	return tx.WriteJSON(path, file)
}

// written counts a scene's tilemaps, and the cells that their rows would hold.
func written(s *scene.Scene) (layers, cells int64) {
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
