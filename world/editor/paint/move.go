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

// floatingCells is selected cells that can be moved on and on, each time giving back what they covered.
type floatingCells struct {
	clip *Clip
	// layers has one for each of the clip's parts.
	layers []*tilemap.Tilemap
	// prefabCopies are the painted prefabs that go along.
	prefabCopies []*scene.Entity
	// corner is where the clip is, counted from the Origin as the selection is.
	corner image.Point
	// under is what each layer had in a box, or nil if the cells have yet to be moved.
	under    []tilemap.Region
	underBox image.Rectangle
	// sourceLayers and version are the layers that were in reach, and their cells' versions, when the cells were put down.
	sourceLayers []*tilemap.Tilemap
	version      uint64
}

func (f *floatingCells) versionNow() (sum uint64) {
	for _, layer := range f.layers {
		sum += layer.Cells().Version()
	}
	return sum
}

func (f *floatingCells) steppedBy(m *tilemap.Tilemap, step image.Point) image.Point {
	return grid.Stepped(m.Geometry(), f.corner.Sub(brush.Origin(m)), step)
}

// currentFloating is the selection's float, unless its layers have been painted on or others are in reach.
func (s *Selection) currentFloating(m *tilemap.Tilemap) *floatingCells {
	f := s.floating
	if f == nil || f.version != f.versionNow() || !slices.Equal(f.sourceLayers, s.brush.SourceLayers(m)) || slices.ContainsFunc(f.layers, func(l *tilemap.Tilemap) bool { return !l.Entity().Alive() }) {
		return nil
	}
	return f
}

// float is the selected cells, of which there must be some, ready to move.
func (s *Selection) float(m *tilemap.Tilemap) *floatingCells {
	if f := s.currentFloating(m); f != nil {
		return f
	}
	area := s.brush.Selected(m)
	clip, layers := s.copyArea(m, area)
	return &floatingCells{clip: clip, layers: layers, prefabCopies: prefabCopiesIn(s.brush.SourceLayers(m), area), corner: area.Bounds().Min.Add(brush.Origin(m))}
}

// Move moves the selected cells so that their top left goes some columns and rows. They keep their shape on screen.
func (s *Selection) Move(m *tilemap.Tilemap, by image.Point) error {
	if s.brush.Selected(m) == nil {
		return errNoCells
	}
	f := s.float(m)
	return s.moveTo(m, f, f.corner.Sub(brush.Origin(m)).Add(by))
}

// Nudge moves the selected cells one cell the way of an arrow key, with y up.
func (s *Selection) Nudge(m *tilemap.Tilemap, press image.Point) error {
	if s.brush.Selected(m) == nil {
		return errNoCells
	}
	f := s.float(m)
	way, _ := grid.Steer(m.Geometry(), f.corner.Sub(brush.Origin(m)), press, false)
	return s.moveTo(m, f, f.steppedBy(m, way.Step))
}

// moveTo takes floating cells up and puts their top left on a cell, as an undo step.
func (s *Selection) moveTo(m *tilemap.Tilemap, f *floatingCells, to image.Point) error {
	if err := brush.CheckUnlocked(f.layers...); err != nil || to == f.corner.Sub(brush.Origin(m)) {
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
		by := m.CellCenter(to).Sub(m.CellCenter(f.corner.Sub(brush.Origin(m))))
		if err := s.drop(m, f.clip, f.layers, to); err != nil {
			return err
		}
		s.floating.prefabCopies = f.prefabCopies
		return movePrefabCopies(f.prefabCopies, by)
	})
}

// drop puts a clip's parts on some layers with its top left on a cell, and selects them. The map grows to hold them.
// Call it inside an edit.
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

// recordSelection makes undo and redo bring the selection back as it is now. An edit calls it before it changes any cell and after.
func (s *Selection) recordSelection(m *tilemap.Tilemap) {
	kept := &selectionChange{s, s.brush.Mask, s.floating}
	kept.Swap()
	if !m.Scene().Recording() {
		m.Scene().Record("", kept)
	}
}

type selectionChange struct {
	selection *Selection
	mask      *brush.Mask
	floating  *floatingCells
}

// Swap implements history.Change. The cells are now as they were, but with newer versions.
func (k *selectionChange) Swap() {
	k.selection.brush.Mask, k.selection.floating = k.mask, k.floating
	if k.floating != nil {
		k.floating.version = k.floating.versionNow()
	}
}

// prefabCopiesIn lists the copies of prefabs that stand in the very middle of an area's cells, as painted ones do.
func prefabCopiesIn(layers []*tilemap.Tilemap, area tile.Area) (copies []*scene.Entity) {
	for _, layer := range layers {
		g := layer.Geometry()
		for _, e := range layer.Entity().Children() {
			if e.Prefab() == "" || scene.Get[*tilemap.Tilemap](e) != nil {
				continue
			}
			// A move on hexagons may round a place by a hair.
			cell, hair := g.CellAt(e.LocalPosition()), g.CellSize().X/256
			if off := e.LocalPosition().Sub(g.Center(cell)); tile.Has(area, cell) && max(off.X, -off.X, off.Y, -off.Y) <= hair {
				copies = append(copies, e)
			}
		}
	}
	return copies
}

// movePrefabCopies moves painted prefabs with their cells. Call it inside an edit.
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
