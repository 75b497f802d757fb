package paint

import (
	"errors"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/game/brush"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var errNoCells = errors.New("select some cells first")

// floatingCells is a floating selection: cells that can be moved again and again, each time giving back what they
// covered.
type floatingCells struct {
	clip *Clip
	// layers has the map's layer for each of the clip's layers.
	layers []*tilemap.Tilemap
	// prefabCopies are the painted prefabs that move with the cells.
	prefabCopies []*scene.Entity
	// corner is the clip's top left, counted from the map's Origin.
	corner image.Point
	// under is what each layer held in underBox before the cells were put there. It is nil before the first move.
	under    []tilemap.Region
	underBox image.Rectangle
	// sourceLayers and version record the brush's SourceLayers and the layers' versions when the cells were put down.
	// If either has changed, the cells no longer float.
	sourceLayers []*tilemap.Tilemap
	version      uint64
}

func (f *floatingCells) versionNow() (sum uint64) {
	for _, layer := range f.layers {
		sum += layer.Cells().Version()
	}
	return sum
}

// topLeft is the map's cell under the clip's top left.
func (f *floatingCells) topLeft(m *tilemap.Tilemap) image.Point { return f.corner.Sub(brush.Origin(m)) }

// steppedBy returns the cell of the clip's top left after a grid.Step.
func (f *floatingCells) steppedBy(m *tilemap.Tilemap, step image.Point) image.Point {
	return grid.Stepped(m.Geometry(), f.topLeft(m), step)
}

// currentFloating returns the floating cells, or nil if their layers have been changed, deleted or switched since.
func (s *Selection) currentFloating(m *tilemap.Tilemap) *floatingCells {
	f := s.floating
	deleted := func(layer *tilemap.Tilemap) bool { return !layer.Entity().Alive() }
	if f == nil || f.version != f.versionNow() || !slices.Equal(f.sourceLayers, s.brush.SourceLayers(m)) || slices.ContainsFunc(f.layers, deleted) {
		return nil
	}
	return f
}

// float returns the selected cells ready to be moved. Some cells must be selected.
func (s *Selection) float(m *tilemap.Tilemap) *floatingCells {
	if f := s.currentFloating(m); f != nil {
		return f
	}
	area := s.brush.Selected(m)
	clip, layers := s.copyArea(m, area)
	return &floatingCells{clip: clip, layers: layers, prefabCopies: prefabCopiesIn(s.brush.SourceLayers(m), area), corner: area.Bounds().Min.Add(brush.Origin(m))}
}

// Move moves the selected cells by some columns and rows. On a staggered grid they keep their shape on screen.
func (s *Selection) Move(m *tilemap.Tilemap, by image.Point) error {
	if s.brush.Selected(m) == nil {
		return errNoCells
	}
	f := s.float(m)
	return s.moveTo(m, f, f.topLeft(m).Add(by))
}

// Nudge moves the selected cells by one cell in the direction of an arrow key, which has y up.
func (s *Selection) Nudge(m *tilemap.Tilemap, press image.Point) error {
	if s.brush.Selected(m) == nil {
		return errNoCells
	}
	f := s.float(m)
	way, _ := grid.Steer(m.Geometry(), f.topLeft(m), press, false)
	return s.moveTo(m, f, f.steppedBy(m, way.Step))
}

// moveTo lifts floating cells and puts them down with their top left on a cell, as an undo step.
func (s *Selection) moveTo(m *tilemap.Tilemap, f *floatingCells, to image.Point) error {
	if err := brush.CheckUnlocked(f.layers...); err != nil || to == f.topLeft(m) {
		return err
	}
	if len(f.layers) == 0 && len(f.prefabCopies) == 0 { // Only the outline moves.
		laid, corner := f.clip.laidAt(m.Geometry(), to)
		s.Select(m, tile.Shifted(laid.area, corner), Replace)
		return nil
	}
	area := s.brush.Selected(m)
	s.floating = s.currentFloating(m)
	return m.Scene().Do("Move Cells", func() error {
		s.recordSelection(m)
		for i, layer := range f.layers {
			if f.under != nil {
				area = tile.Box(f.underBox.Sub(brush.Origin(m)))
			}
			err := layer.Writer().Clear(brush.CellsToTake(layer, area, f.clip.layered))
			if err == nil && f.under != nil {
				err = layer.Writer().Paste(f.under[i], area.Bounds().Min)
			}
			if err != nil {
				return err
			}
		}
		by := m.CellCenter(to).Sub(m.CellCenter(f.topLeft(m)))
		if err := s.drop(m, f.clip, f.layers, to); err != nil {
			return err
		}
		s.floating.prefabCopies = f.prefabCopies
		return movePrefabCopies(f.prefabCopies, by)
	})
}

// drop puts a clip on some layers with its top left on a cell, and selects those cells. The map grows to hold them.
// Call it inside an undo step.
func (s *Selection) drop(m *tilemap.Tilemap, clip *Clip, layers []*tilemap.Tilemap, to image.Point) error {
	if err := brush.CheckUnlocked(layers...); err != nil {
		return err
	}
	laid, corner := clip.laidAt(m.Geometry(), to)
	box := laid.area.Bounds().Add(corner)
	f := &floatingCells{clip: clip, layers: layers, corner: to.Add(brush.Origin(m)), underBox: box.Add(brush.Origin(m)), sourceLayers: s.brush.SourceLayers(m)}
	mask := &brush.Mask{Map: m.Map(), Area: tile.Shifted(laid.area, corner.Add(brush.Origin(m)))}
	var needed image.Rectangle
	for _, layer := range laid.layers {
		if on := layer.Cells.Bounds().Add(corner); !on.In(brush.Whole(m).Bounds().Union(needed)) {
			needed = needed.Union(layer.Extent().Add(corner))
		}
	}
	shift, err := m.Grow(needed)
	for i := 0; i < len(layers) && err == nil; i++ {
		f.under = append(f.under, layers[i].Copy(brush.CellsToTake(layers[i], tile.Box(box.Add(shift)), clip.layered)))
		err = layers[i].Writer().Paste(laid.layers[i].Region, corner.Add(shift))
	}
	if err == nil {
		s.brush.Mask, s.floating = mask, f
		s.recordSelection(m)
	}
	return err
}

// recordSelection makes undo and redo restore the selection as it is now. An edit calls it once before it changes any
// cell, for undo, and once after, for redo.
func (s *Selection) recordSelection(m *tilemap.Tilemap) {
	change := &selectionChange{s, s.brush.Mask, s.floating}
	change.Swap()
	if !m.Scene().Recording() {
		m.Scene().Record("", change)
	}
}

// selectionChange is the entry in the undo history that restores a selection.
type selectionChange struct {
	selection *Selection
	mask      *brush.Mask
	floating  *floatingCells
}

// Swap implements history.Change. Undo restores the cells but gives them new versions, so the floating cells take
// those.
func (k *selectionChange) Swap() {
	k.selection.brush.Mask, k.selection.floating = k.mask, k.floating
	if k.floating != nil {
		k.floating.version = k.floating.versionNow()
	}
}

// prefabCopiesIn lists the copies of prefabs that stand exactly in the middle of an area's cells, as painted copies
// do.
func prefabCopiesIn(layers []*tilemap.Tilemap, area tile.Area) (copies []*scene.Entity) {
	for _, layer := range layers {
		g := layer.Geometry()
		for _, e := range layer.Entity().Children() {
			if e.Prefab() == "" || scene.Get[*tilemap.Tilemap](e) != nil {
				continue
			}
			// A move on hexagons may round a position very slightly.
			cell, tolerance := g.CellAt(e.LocalPosition()), g.CellSize().X/256
			if off := e.LocalPosition().Sub(g.Center(cell)); tile.Has(area, cell) && off.Longest() <= tolerance {
				copies = append(copies, e)
			}
		}
	}
	return copies
}

// movePrefabCopies moves painted prefabs along with their cells. Call it inside an undo step.
func movePrefabCopies(copies []*scene.Entity, by fixed.Vec) error {
	for _, e := range copies {
		if !e.Alive() || e.Parent() == nil {
			continue
		}
		if err := brush.CheckUnlocked(scene.Get[*tilemap.Tilemap](e.Parent())); err != nil {
			return err
		}
		e.SetLocalPosition(e.LocalPosition().Add(by))
	}
	return nil
}
