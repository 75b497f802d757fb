package tilemap

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// numbering is every map in a scene, with its tilesets as they were.
type numbering []struct {
	m    *Tilemap
	sets []Tileset
}

func numberingOf(s *scene.Scene) (all numbering) {
	for e := range s.Entities() {
		if m := scene.Get[*Tilemap](e); m != nil && !m.IsLayer() {
			all = append(all, numbering{{m, m.tilesets()}}...)
		}
	}
	return all
}

// keep renumbers the maps so that they look as they did.
func (all numbering) keep() error {
	for _, was := range all {
		if err := was.m.Renumber(was.sets); err != nil {
			return err
		}
	}
	return nil
}

// sheets lists the maps' tilesets that are cut from one image.
func (all numbering) sheets() (sheets []*art.Sheet) {
	for _, was := range all {
		for _, set := range was.sets {
			if set.Sheet != nil && len(set.Sheet.Tileset.Pictures) == 0 {
				sheets = append(sheets, set.Sheet)
			}
		}
	}
	return sheets
}

// ReloadArt reads a changed file anew; one that is half written changes nothing. A map's sheet that grew keeps its
// tiles' numbers: its tileset records that, as one undo step. Stop would take that back, so during play it is left for later.
func ReloadArt(s *scene.Scene, path field.Path) (later bool, err error) {
	before, was := numberingOf(s), s.Art.SizeOf(path)
	fresh, err := s.Art.Reread(path)
	if fresh == nil {
		return false, err
	}
	i := slices.IndexFunc(before.sheets(), func(sheet *art.Sheet) bool { return sheet.Path() == path })
	if i < 0 || fresh.Picture == nil || was == (image.Point{}) || was == fresh.Picture.Size {
		fresh.Use()
		return false, nil
	}
	if s.Recording() {
		return true, nil
	}
	earlier := s.Art.Note(path)
	s.Art.Rewind(path, was) // Some programs delete an image before they write it.
	sheet := numberingOf(s).sheets()[i]
	widened := sheet.Widened(fresh.Picture.Size)
	fresh.Use()
	return false, s.Do("Widen Tileset", func() error {
		version := s.Version()
		if widened != nil {
			scene.Assign(s, "", &s.Art.Source(sheet.Name).Tileset, widened)
		}
		err := before.keep()
		if s.Version() != version { // The old numbers are right only for the old image.
			s.Record("", earlier)
		}
		return err
	})
}

// SheetSizes gives the size of each image that a map's tile numbers depend on. Embedded tilesets say how they are cut.
func SheetSizes(s *scene.Scene) map[field.Path]image.Point {
	sizes := map[field.Path]image.Point{}
	for _, sheet := range numberingOf(s).sheets() {
		if size := s.Art.SizeOf(sheet.Path()); size.X > 0 && !s.Art.Source(sheet.Name).Embedded {
			sizes[sheet.Path()] = size
		}
	}
	return sizes
}

// CatchUp brings a scene just read, whose tiles were numbered for images of some sizes, to the images as they are now.
func CatchUp(s *scene.Scene, sizes map[field.Path]image.Point) (err error) {
	var changed []field.Path
	for _, path := range slices.Sorted(maps.Keys(sizes)) {
		if picture, fault := s.Art.Image(path); fault != nil {
			s.Art.Recall(path, sizes[path])
		} else if picture.Size != sizes[path] {
			s.Art.Rewind(path, sizes[path])
			changed = append(changed, path)
		}
	}
	for _, path := range changed {
		_, fault := ReloadArt(s, path)
		err = cmp.Or(err, fault)
		s.ForgetHistory() // There is no old image to go back to.
	}
	return err
}
