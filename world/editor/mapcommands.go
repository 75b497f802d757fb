package editor

import (
	"errors"
	"fmt"
	"image"

	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

var mapMembers = []*field.Member{
	field.Method("ReplaceTile(old, new, within=Map)", "Replaces one tile with another on the selected Layer, its Map or the whole Scene, and returns the number of cells changed. Use -1 for an empty cell. Rotations are kept, and locked layers are skipped."),
	field.Method("CountTile(tile, within=Map)", "How many cells ReplaceTile would change."),
	field.Method("ResizeMap(width, height, anchor=TopLeft)", "Gives the selected map and its layers another size. The anchor, such as Center or BottomRight, is the part that stays."),
	field.Method("Crop(x, y, w, h)", "Crops the map to a box of cells."),
	field.Method("CropToContent()", "Cuts off the map's empty edges."),
	field.Method("CropToSelection()", "Crops the map to the rectangle around the selected cells."),
}

// Reach says which layers ReplaceTile changes.
type Reach uint8

// These are the selected layer, every layer of its map, and every layer in the scene.
const (
	OneLayer Reach = iota
	WholeMap
	WholeScene
)

// Options implements field.Chooser.
func (Reach) Options() []string { return []string{"Layer", "Map", "Scene"} }

// Replacing lists the layers that ReplaceTile would change, each with its own number for the selected map's tile as
// From. Locked layers are left out. So are layers that rules generate, unless just that layer is asked for, because
// the replaced cells would stop following the rules.
func (a *Art) Replacing(number int, within Reach) (all []tilemap.Substitution, _ error) {
	selected := a.editor.Tilemap()
	if selected == nil {
		return nil, errNoTilemap
	}
	layers := []*tilemap.Tilemap{selected}
	switch within {
	case WholeMap:
		layers = selected.Layers()
	case WholeScene:
		layers = scene.AllIncludingOff[*tilemap.Tilemap](a.editor.Scene)
	}
	for _, layer := range layers {
		if from, shared := layer.SameTile(selected, number); shared && !layer.Locked && (within == OneLayer || !layer.Generated()) {
			all = append(all, tilemap.Substitution{Layer: layer, From: from})
		}
	}
	return all, nil
}

// CountTile is how many cells ReplaceTile would change.
func (a *Art) CountTile(number int, within Reach) (count int, err error) {
	all, err := a.Replacing(number, within)
	for _, one := range all {
		count += one.Layer.CountOf(one.From)
	}
	return count, err
}

// ReplaceTile puts one of the selected map's tiles in place of another, and counts the cells.
func (a *Art) ReplaceTile(from, to int, within Reach) (count int, err error) {
	all, err := a.Replacing(from, within)
	if err == nil && within == OneLayer {
		err = brush.CheckUnlocked(a.editor.Tilemap())
	}
	if err != nil {
		return 0, err
	}
	err = a.editor.Scene.Do("Replace Tile", func() (err error) {
		for i, one := range all {
			if all[i].To, err = a.tileNumberOn(to, one); err != nil {
				return err
			}
		}
		count, err = tilemap.Substitute(a.editor.Scene, all)
		return err
	})
	return count, err
}

// tileNumberOn returns another map's number for one of the selected map's tiles. If that map has cells to replace and
// lacks the tile's tileset, the tileset is added.
func (a *Art) tileNumberOn(number int, to tilemap.Substitution) (int, error) {
	selected := a.editor.Tilemap()
	if theirs, shared := to.Layer.SameTile(selected, number); shared || to.Layer.CountOf(to.From) == 0 {
		return max(theirs, tile.None), nil
	}
	set, known := selected.Appearance().TilesetOf(number)
	if !known || set.Sheet == nil || to.Layer.Map().Image == "" {
		return 0, fmt.Errorf("%s has no tile that matches tile %d, and that tile cannot be added to it", to.Layer.Map().Entity().Name(), number)
	}
	first, err := to.Layer.Tilesets().AddRef(tilesets.RefTo(set.Sheet))
	return first + number - set.First, err
}

// Anchor is the part of a map that stays in place when it is resized. Its values are a 3×3 grid in reading order.
type Anchor uint8

// Options implements field.Chooser.
func (Anchor) Options() []string {
	return []string{"TopLeft", "Top", "TopRight", "Left", "Center", "Right", "BottomLeft", "Bottom", "BottomRight"}
}

// Frame returns the box, in the map's present cells, that the map would cover at another size.
func (anchor Anchor) Frame(m *tilemap.Tilemap, size image.Point) image.Rectangle {
	lost := m.Size().Sub(size)
	corner := image.Pt(lost.X*int(anchor%3)/2, lost.Y*int(anchor/3)/2)
	// A staggered map can start only on every other row or column. Rounding towards the old corner cuts nothing off
	// when the map grows.
	sign := grid.Signs(corner)
	distance := m.Edges().Aligned(image.Pt(corner.X*sign.X, corner.Y*sign.Y))
	return image.Rectangle{Max: size}.Add(image.Pt(distance.X*sign.X, distance.Y*sign.Y))
}

// ResizeMap gives the selected map another size.
func (a *Art) ResizeMap(width, height int, anchor Anchor) error {
	m := a.editor.Tilemap()
	if m == nil {
		return errNoTilemap
	}
	a.editor.SceneView.EndDrag()
	return m.Edges().Resize("Resize Map", anchor.Frame(m, image.Pt(width, height)))
}

// Crop makes a box of cells the whole of the selected map.
func (a *Art) Crop(x, y, w, h int) error {
	m := a.editor.Tilemap()
	if m == nil {
		return errNoTilemap
	}
	if w < 1 || h < 1 {
		return fmt.Errorf("a map cannot be cropped to %d×%d", w, h)
	}
	a.editor.SceneView.EndDrag()
	return m.Edges().Resize("Crop Map", image.Rectangle{Min: m.Edges().Aligned(image.Pt(x, y)), Max: image.Pt(x+w, y+h)})
}

func (a *Art) cropTo(box image.Rectangle) error {
	return a.Crop(box.Min.X, box.Min.Y, box.Dx(), box.Dy())
}

// CropToContent cuts off the selected map's empty edges.
func (a *Art) CropToContent() error {
	m := a.editor.Tilemap()
	if m == nil {
		return errNoTilemap
	}
	content := m.Edges().Content().Intersect(image.Rectangle{Max: m.Size()})
	if content.Empty() {
		return errors.New("the map is empty, so there is nothing to crop it to")
	}
	return a.cropTo(content)
}

// CropToSelection makes the box round the selected cells the whole map.
func (a *Art) CropToSelection() error {
	box, some := a.editor.SceneView.SelectionBounds()
	if !some {
		return errors.New("select some cells first")
	}
	return a.cropTo(box)
}
