package format

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/scenefile"
	"tilewright/world/scene"
	"tilewright/world/tilemap/artfiles"
)

// sizesKey is the member of a scene file that holds the size each image had when the cells were saved. Tile numbers
// depend on that size.
const sizesKey = "imageSizes"

func writeScene(tx *disk.Transaction, s *scene.Scene, path, dir string) error {
	sizes, written := artfiles.SheetSizes(s), field.Object()
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		written.Add(field.Context{Dir: dir}.Relative(name), field.ListOf(field.NumberOf(sizes[name].X), field.NumberOf(sizes[name].Y)))
	}
	if len(sizes) > 0 {
		extra := s.Extra
		defer func() { s.Extra = extra }()
		s.Extra = extra.With(sizesKey, written)
	}
	return scenefile.Write(tx, s, path, dir)
}

// applyImageSizes renumbers the cells whose images have grown since the scene was saved, so that they look the same.
func applyImageSizes(s *scene.Scene) error {
	if !s.Extra.Has(sizesKey) {
		return nil
	}
	sizes := map[field.Path]image.Point{}
	for name, value := range s.Extra.Get(sizesKey).Members {
		pair, err := value.AsVec()
		size := pair.Floor()
		if err != nil || min(size.X, size.Y) < 1 || max(size.X, size.Y) > art.MaxImageSide {
			return fmt.Errorf("%s: %.40q needs a width and a height from 1 to %d", sizesKey, name, art.MaxImageSide)
		}
		path, _ := s.Context().Resolve(name) // Only a confined context fails.
		sizes[path] = size
	}
	s.Extra = s.Extra.Without(sizesKey)
	return artfiles.SyncImageSizes(s, sizes)
}
