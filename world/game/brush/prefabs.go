package brush

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
)

// maxPrefabs is the most copies of a prefab that one Edit places.
const maxPrefabs = 10_000

// Prefab is the prefab that the brush paints, or "" if it paints tiles.
func (b *Brush) Prefab() field.Path { return b.prefab }

// SetPrefab paints copies of a prefab until a tile is picked. With "" it goes back to tiles.
func (b *Brush) SetPrefab(s *scene.Scene, path field.Path) error {
	if path == "" {
		b.setPicked(b.picked)
		return nil
	}
	if _, err := s.PrefabModel(path); err != nil {
		return err
	}
	b.SetTile(b.Tile())
	b.prefab = path
	return nil
}

// PrefabName is a prefab's file without its folder and ending.
func PrefabName(path field.Path) string {
	if path == "" {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(string(path)), scene.PrefabExtension)
}

// Drawables are the pictures of a prefab, round the point that a copy is put on.
func Drawables(s *scene.Scene, prefab field.Path) []stage.Drawable {
	model, err := s.PrefabModel(prefab)
	if err != nil {
		return nil // Painting says why.
	}
	return stage.TreeDrawables(model)
}

// prefabCells lists the cells that some operations cover, each once. If there are more than most, it lists that many
// and returns false.
func prefabCells(ops []paintOp, most int) (cells []image.Point, all bool) {
	seen := map[image.Point]bool{}
	for _, op := range ops {
		for cell := range tile.Each(op.covered()) {
			if seen[cell] {
				continue
			} else if len(cells) == most {
				return cells, false
			}
			seen[cell] = true
			cells = append(cells, cell)
		}
	}
	return cells, true
}

// placePrefabs puts a copy of the prefab on each cell that some operations cover, as a child of the layer. It replaces
// copies of other prefabs there, and erasing removes any copy. shift is how far the map's growth has moved its cells
// since the operations were made.
func (b *Brush) placePrefabs(at Pointer, ops []paintOp, shift image.Point) error {
	if at.Map.Locked {
		return CheckUnlocked(at.Map)
	}
	var cells []image.Point
	if !at.Erase {
		var all bool
		if cells, all = prefabCells(ops, maxPrefabs); !all {
			return fmt.Errorf("at most %d copies of a prefab are painted at once", maxPrefabs)
		}
	}
	layer, g, taken := at.Map.Entity(), at.Map.Geometry(), map[image.Point]bool{}
	var gone []*scene.Entity
	for _, e := range layer.Children() {
		if e.Prefab() == "" {
			continue
		}
		cell := g.CellAt(e.LocalPosition()).Sub(shift)
		for _, op := range ops {
			if !tile.Has(op.area, cell) || !tile.Has(op.covered(), cell) {
				continue
			} else if at.Erase || e.Prefab() != b.prefab {
				gone = append(gone, e)
			} else {
				taken[cell] = true
			}
			break
		}
	}
	for _, e := range gone {
		e.Destroy()
	}
	for _, cell := range cells {
		if taken[cell] {
			continue
		}
		e, err := layer.Scene().Instantiate(layer.Scene().Context(), b.prefab, layer)
		if err != nil {
			return err
		}
		e.SetLocalPosition(g.Center(cell.Add(shift)))
	}
	return nil
}

// drawPrefabs adds the first few hundred copies of the prefab to a preview.
func (b *Brush) drawPrefabs(view *Preview, ops []paintOp) {
	const mostShown = 400
	cells, _ := prefabCells(ops, mostShown)
	view.Points = make([]fixed.Vec, len(cells))
	for i, cell := range cells {
		view.Points[i] = view.Map.CellCenter(cell)
	}
	view.Drawables = Drawables(view.Map.Scene(), b.prefab)
}
