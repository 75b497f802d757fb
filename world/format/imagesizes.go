package format

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/artfiles"
)

// sizesKey is the member of a scene file that holds the size each image had when the cells were saved. Tile numbers
// depend on that size.
const sizesKey = "imageSizes"

// withImageSizes adds images' sizes to the members of a scene's file in a folder.
func withImageSizes(members field.Value, sizes map[field.Path]image.Point, dir string) field.Value {
	if len(sizes) == 0 {
		return members
	}
	written := field.Object()
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		written.Add(field.Context{Dir: dir}.Relative(name), field.ListOf(field.NumberOf(sizes[name].X), field.NumberOf(sizes[name].Y)))
	}
	return members.With(sizesKey, written)
}

// imageSizesIn reads what withImageSizes wrote.
func imageSizesIn(written field.Value, dir string) (map[field.Path]image.Point, error) {
	sizes := map[field.Path]image.Point{}
	for name, value := range written.Members {
		pair, err := value.AsVec()
		size := pair.Floor()
		if err != nil || min(size.X, size.Y) < 1 || max(size.X, size.Y) > art.MaxImageSide {
			return nil, fmt.Errorf("%s: %.40q needs a width and a height from 1 to %d", sizesKey, name, art.MaxImageSide)
		}
		path, _ := field.Context{Dir: dir}.Resolve(name) // Only a confined context fails.
		sizes[path] = size
	}
	return sizes, nil
}

// applyImageSizes renumbers the cells whose images have grown since the scene was saved, so that they look the same.
func applyImageSizes(s *scene.Scene) error {
	if !s.Extra.Has(sizesKey) {
		return nil
	}
	sizes, err := imageSizesIn(s.Extra.Get(sizesKey), s.Dir)
	if err != nil {
		return err
	}
	s.Extra = s.Extra.Without(sizesKey)
	return artfiles.SyncImageSizes(s, sizes)
}

// resized reports whether any image now has another size than a level was saved with. It notes the sizes of those that
// are missing.
func resized(s *scene.Scene, sizes map[field.Path]image.Point) (differs bool) {
	for path, size := range sizes {
		if picture, err := s.Art.Image(path); err != nil {
			s.Art.SetKnownSize(path, size)
		} else if picture.Size != size {
			differs = true
		}
	}
	return differs
}

// sheetSizesIn is artfiles.SheetSizes for the maps inside one entity.
func sheetSizesIn(holder *scene.Entity) map[field.Path]image.Point {
	library, sizes := holder.Scene().Art, map[field.Path]image.Point{}
	for e := range holder.Tree() {
		if m := scene.Get[*tilemap.Tilemap](e); m != nil && !m.IsLayer() {
			for _, set := range m.Appearance().Tilesets {
				if set.Sheet != nil && library.SizeOf(set.Sheet.Path()).X > 0 && !library.Entry(set.Sheet.Name).Embedded {
					sizes[set.Sheet.Path()] = library.SizeOf(set.Sheet.Path())
				}
			}
		}
	}
	return sizes
}
