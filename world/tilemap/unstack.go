package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap/sparse"
)

// UnstackedLayer is a layer that Unstack made. It holds all the stacked tiles that have one depth, offset and alpha.
type UnstackedLayer struct {
	Layer *Tilemap
	// Kind is that depth, offset and alpha. Its Cell is empty.
	Kind sparse.StackedTile
}

// Unstack moves the layer's stacked tiles to new layers inside it: one for each depth, offset and alpha.
func (m *Tilemap) Unstack() error {
	_, err := m.Writer().Unstack()
	return err
}

// Unstack does the work of Tilemap.Unstack, as one undo step, and lists the new layers from the bottom up.
func (w Writer) Unstack() (made []UnstackedLayer, err error) {
	stacks, kinds := w.layer.Stacks, map[sparse.StackedTile]*tile.Grid{}
	for at, stack := range stacks.All() {
		for i := 0; i < len(*stack) && w.layer.GetTile(at) != tile.None; i++ {
			kind := (*stack)[i]
			kind.Cell = tile.Empty
			if kinds[kind] == nil {
				kinds[kind] = tile.NewGrid(w.layer.cells.Size())
			}
			kinds[kind].Write(at, []tile.Cell{(*stack)[i].Cell})
		}
	}
	own := cmp.Or(kinds[sparse.StackedTile{Alpha: 255}], new(tile.Grid))
	delete(kinds, sparse.StackedTile{Alpha: 255})
	err = w.layer.Scene().Do("Unstack", func() error {
		w.dropStacks(sparse.Everywhere, func(image.Point) bool { return true })
		w.rewriteQuietly(func(at image.Point, cell tile.Cell) tile.Cell {
			if _, stacked := stacks.At(at); stacked {
				return own.At(at)
			}
			return cell
		})
		for i, kind := range slices.SortedFunc(maps.Keys(kinds), sparse.CompareLayers) {
			if err := w.addUnstackedLayer(i, kind, kinds[kind]); err != nil {
				return err
			}
			made = append(made, UnstackedLayer{scene.Get[*Tilemap](w.layer.Entity().Children()[i]), kind})
		}
		return nil
	})
	return made, err
}

// addUnstackedLayer adds a layer, as the child at an index, that shows a grid's tiles with the offset and alpha of kind.
func (w Writer) addUnstackedLayer(index int, kind sparse.StackedTile, cells *tile.Grid) error {
	e, err := w.layer.Scene().Spawn(fmt.Sprint(w.layer.Entity().Name(), " ", index+2), w.layer.Entity())
	if err == nil {
		err = e.MoveTo(w.layer.Entity(), index)
	}
	if err == nil {
		_, err = e.AddComponent(Type.Name, field.Value{})
	}
	if err != nil {
		return err
	}
	layer, size, pixels := scene.Get[*Tilemap](e), w.layer.Geometry().CellSize(), w.layer.Appearance().Cell
	e.SetLocalPosition(fixed.Vec{X: size.X * fixed.Num(kind.Offset.X) / fixed.Num(pixels.X), Y: -size.Y * fixed.Num(kind.Offset.Y) / fixed.Num(pixels.Y)})
	scene.Modify(layer, func() {
		from := w.layer
		layer.LayerType, layer.Order, layer.SortByY = from.LayerType, from.Order, from.SortByY
		layer.Visible, layer.Tint, layer.Baked = from.Visible, from.Tint, from.Baked
		layer.Tint.A = uint8((int(from.Tint.A)*int(kind.Alpha) + 127) / 255)
	})
	return layer.Writer().Replace(cells)
}

// Restack reverses Unstack: it turns the tiles that the layers now have back into stacks, and destroys the layers.
func (w Writer) Restack(layers []UnstackedLayer) {
	byCell := map[image.Point]*sparse.Stack{}
	for _, l := range layers {
		cells := l.Layer.cells
		for at := range tile.Each(tile.Subtract(tile.Box(cells.Bounds()), cells.CellsWith(tile.None, cells.Bounds()))) {
			if byCell[at] == nil {
				byCell[at] = new(sparse.Stack)
				if w.layer.cells.At(at) != tile.Empty {
					*byCell[at] = sparse.Stack{{Cell: w.layer.cells.At(at), Alpha: 255}}
				}
			}
			l.Kind.Cell = cells.At(at)
			*byCell[at] = append(*byCell[at], l.Kind)
		}
		l.Layer.Entity().Destroy()
	}
	w.rewriteQuietly(func(at image.Point, cell tile.Cell) tile.Cell {
		if stack := byCell[at]; stack != nil {
			return stack.Painted()
		}
		return cell
	})
	scene.Modify(w.layer, func() { w.layer.Stacks = sparse.CollectStacks(maps.All(byCell)) })
}

var stackMembers = []*field.Member{
	field.Method("StackAt(cell)", "The tiles that a cell shows, from the bottom up."),
	field.Method("Unstack()", "Moves this layer's stacked tiles to new layers inside it, one tile to a cell, looking the same."),
}
