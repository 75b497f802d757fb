package scenefile

import (
	"bytes"
	"context"
	"path/filepath"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// DecodeSection builds a parsed file's entities inside an entity of another scene, as a level of a world. Call
// tilemap.Opened once every such file has been built.
func DecodeSection(parent *scene.Entity, file disk.JSON, section *scene.SectionSource) error {
	s, dir := parent.Scene(), filepath.Dir(string(section.File))
	file, err := checked(s.Loader.FS, file, dir)
	if err != nil {
		return err
	}
	tilesets := file.Get("tilesets")
	for _, name := range s.Art.Embedded() { // Another level has brought it, and it may have been edited since.
		tilesets = tilesets.Without(field.Context{Dir: dir}.Relative(name))
	}
	if err := embedTilesets(s, file, tilesets, dir); err != nil {
		return err
	}
	source := scene.Source{Context: field.Context{Dir: dir, Entities: s, NoLinks: s.Context().NoLinks}, Stored: true, Section: section}
	defer parent.NumberForFile()
	return file.Locate(build(context.Background(), s, parent, file.Get("entities"), source))
}

// UnknownMembers returns the members of a scene's file that this package does not read.
func UnknownMembers(file field.Value) field.Value { return file.FoldKeys(topKeys).Without(topKeys...) }

// EncodeSection describes the entities inside one entity as a scene of their own, for a file in an absolute folder. The
// file also gets some extra members, and those of the scene's embedded tilesets that it names.
func EncodeSection(parent *scene.Entity, section *scene.Section, dir string, extra field.Value) (field.Value, error) {
	s := parent.Scene()
	entities := scene.DescribeAll(parent.Children(), scene.Form{Dir: dir, Section: section})
	var embedded []field.Path
	if all := s.Art.Embedded(); len(all) > 0 {
		text := disk.FormatJSON(entities)
		for _, name := range all {
			quoted := disk.FormatJSON(field.TextOf(field.Context{Dir: dir}.Relative(name)))
			if bytes.Contains(text, bytes.Trim(quoted, "\"\n")) {
				embedded = append(embedded, name)
			}
		}
	}
	file, err := encodeHead(s, dir, extra, embedded)
	if err != nil {
		return file, err
	}
	return file.With("entities", entities), checkLimits(s.Loader.FS, entities, dir)
}
