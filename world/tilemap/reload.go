package tilemap

import (
	"cmp"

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

// ReloadArt reads a changed file anew. A map's sheet that gained columns keeps its tiles' numbers: its
// tileset records that, as one undo step. Stop would take that back, so during play it is left for later.
func ReloadArt(s *scene.Scene, path field.Path) (later bool, err error) {
	before := numberingOf(s)
	var sheet *art.Sheet
	for _, was := range before {
		for _, set := range was.sets {
			if set.Sheet != nil && cmp.Or(set.Sheet.Tileset.Image, set.Sheet.Name) == path {
				sheet = cmp.Or(sheet, set.Sheet)
			}
		}
	}
	var widened *art.Tileset
	if sheet != nil {
		if picture, err := art.Load(string(path)); err == nil { // A fault shows once the map asks for the image.
			widened = sheet.Widened(picture.Size)
		}
	}
	if widened != nil && s.Recording() {
		return true, nil
	}
	if s.Art.Reload(path); widened == nil {
		return false, nil
	}
	return false, s.Do("Widen Tileset", func() error {
		scene.Assign(s, "", &s.Art.Source(sheet.Name).Tileset, widened)
		return before.keep()
	})
}
