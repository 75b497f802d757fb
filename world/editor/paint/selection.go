package paint

import (
	"tilewright/world/game/brush"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Combine is how some cells change the selection.
type Combine uint8

// The ways to combine.
const (
	Replace Combine = iota
	Add
	Subtract
	Intersect
)

// Options implements field.Chooser.
func (Combine) Options() []string { return []string{"Replace", "Add", "Subtract", "Intersect"} }

// Selection chooses cells, and moves, copies and deletes them. The chosen cells are kept as the brush's Mask, which
// is how they limit painting, and the brush's Selected method returns them.
type Selection struct {
	brush *brush.Brush
	// floating is set while the selected cells are those that were last moved or pasted.
	floating *floatingCells
}

// Select changes the selection by the part of an area that is on a map.
func (s *Selection) Select(m *tilemap.Tilemap, area tile.Area, how Combine) {
	area = tile.Intersect(area, brush.Whole(m))
	old := s.brush.Selected(m)
	switch {
	case how == Replace || how == Add && old == nil:
	case old == nil:
		return
	case how == Add:
		area = tile.Union(old, area)
	case how == Subtract:
		area = tile.Subtract(old, area)
	default:
		area = tile.Intersect(old, area)
	}
	s.SelectNone()
	area = tile.Evaluate(tile.Shifted(area, brush.Origin(m)))
	if !area.Bounds().Empty() {
		s.brush.Mask = &brush.Mask{Map: m.Map(), Area: area}
	}
}

// SelectAll selects every cell of a map.
func (s *Selection) SelectAll(m *tilemap.Tilemap) { s.Select(m, brush.Whole(m), Replace) }

// SelectNone lets the tools paint anywhere again.
func (s *Selection) SelectNone() { s.brush.Mask, s.floating = nil, nil }

// Invert selects the cells of a map that are not selected.
func (s *Selection) Invert(m *tilemap.Tilemap) {
	if old := s.brush.Selected(m); old != nil {
		s.Select(m, tile.Subtract(brush.Whole(m), old), Replace)
	} else {
		s.SelectAll(m)
	}
}

// SelectSame changes the selection by every cell of a layer that holds a tile, or with tile.None is empty.
func (s *Selection) SelectSame(m *tilemap.Tilemap, number int, how Combine) {
	s.Select(m, m.Cells().CellsWith(number, brush.Whole(m).Bounds()), how)
}

// Slow says whether moving or changing the selected cells may take long enough to need a progress bar.
func (s *Selection) Slow(m *tilemap.Tilemap) bool {
	area := s.brush.Selected(m)
	return area != nil && brush.SlowToChange(m, area.Bounds().Dx()*area.Bounds().Dy()*len(s.brush.SourceLayers(m)))
}

// Delete empties the selected cells, as an undo step. They stay selected.
func (s *Selection) Delete(m *tilemap.Tilemap) error { return s.clear(m, "Delete Cells") }

func (s *Selection) clear(m *tilemap.Tilemap, label string) error {
	area, layers := s.brush.Selected(m), s.brush.SourceLayers(m)
	if area == nil {
		return errNoCells
	}
	return m.Scene().Do(label, func() error {
		err := brush.CheckUnlocked(layers...)
		for i := 0; i < len(layers) && err == nil; i++ {
			err = layers[i].Writer().Clear(brush.CellsToTake(layers[i], area, s.brush.AllLayers))
		}
		return err
	})
}

// copyArea copies an area of the brush's SourceLayers. It also returns the layers that had anything there.
func (s *Selection) copyArea(m *tilemap.Tilemap, area tile.Area) (clip *Clip, layers []*tilemap.Tilemap) {
	corner := area.Bounds().Min
	clip = &Clip{layered: s.brush.AllLayers, area: tile.Shifted(area, corner.Mul(-1)), sides: m.Geometry().Sides(corner), tilesets: tilesetsOf(m)}
	for _, layer := range s.brush.SourceLayers(m) {
		if piece := layer.Copy(brush.CellsToTake(layer, area, s.brush.AllLayers)); !piece.Blank() {
			clip.layers = append(clip.layers, clipLayer{brush.RefOf(layer), piece})
			layers = append(layers, layer)
		}
	}
	return clip, layers
}

// Copy copies the selected cells.
func (s *Selection) Copy(m *tilemap.Tilemap) (*Clip, error) {
	area := s.brush.Selected(m)
	if area == nil {
		return nil, errNoCells
	}
	clip, _ := s.copyArea(m, area)
	clip.omitText = s.Slow(m)
	clip.noteTilesetFiles(m.Scene())
	return clip, nil
}

// Cut copies the selected cells and empties them, as an undo step.
func (s *Selection) Cut(m *tilemap.Tilemap) (*Clip, error) {
	clip, err := s.Copy(m)
	if err == nil {
		err = s.clear(m, "Cut Cells")
	}
	return clip, err
}
