// Package scenefile reads and writes .scene.json.
package scenefile

import (
	"fmt"
	"path/filepath"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Format is the version that is written.
const Format = 1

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
	s := scene.New(filepath.Dir(path))
	s.Extra = file.Without(topKeys...)
	if err := EmbedTilesets(s, file, file.Get("tilesets")); err != nil {
		return nil, err
	}
	if _, err := s.Build(nil, file.Get("entities"), scene.Source{Context: s.Context(), Stored: true}); err != nil {
		return nil, file.Locate(err)
	}
	s.ForgetHistory()
	return s, nil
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
func Encode(s *scene.Scene, dir string) (field.Value, error) {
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
	file.Add("entities", scene.DescribeAll(s.Roots(), scene.Form{Dir: dir}))
	return file, nil
}

// Write saves a scene, with its paths relative to the file.
func Write(s *scene.Scene, path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return disk.Blame(path, err)
	}
	file, err := Encode(s, filepath.Dir(absolute))
	if err != nil {
		return disk.Blame(path, err)
	}
	return disk.WriteJSON(path, file)
}
