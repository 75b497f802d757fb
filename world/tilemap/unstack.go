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

// UnstackedLayer holds those of the stacked tiles of the layer round it that have one depth, offset and alpha.
type UnstackedLayer struct {
	Layer *Tilemap
	// Kind has no Cell.
	Kind sparse.StackedTile
}

// Unstack moves the layer's stacked tiles to new layers inside it: one for each depth, offset and alpha.
func (m *Tilemap) Unstack() error {
	_, err := m.Unstacked()
	return err
}

// Unstacked is Unstack, and lists the new layers from the bottom up.
func (m *Tilemap) Unstacked() (made []UnstackedLayer, err error) {
	stacks, kinds := m.Stacks, map[sparse.StackedTile]*tile.Grid{}
	for at, sheaf := range stacks.All() {
		for i := 0; i < len(*sheaf) && m.GetTile(at) != tile.None; i++ {
			kind := (*sheaf)[i]
			kind.Cell = tile.Empty
			if kinds[kind] == nil {
				kinds[kind] = tile.NewGrid(m.cells.Size())
			}
			kinds[kind].Write(at, []tile.Cell{(*sheaf)[i].Cell})
		}
	}
	own := cmp.Or(kinds[sparse.StackedTile{Alpha: 255}], new(tile.Grid))
	delete(kinds, sparse.StackedTile{Alpha: 255})
	err = m.Scene().Do("Unstack", func() error {
		m.dropStacks(sparse.Everywhere, func(image.Point) bool { return true })
		m.restate(func(at image.Point, cell tile.Cell) tile.Cell {
			if _, stacked := stacks.At(at); stacked {
				return own.At(at)
			}
			return cell
		})
		for i, kind := range slices.SortedFunc(maps.Keys(kinds), sparse.CompareLayers) {
			if err := m.addLeafLayer(i, kind, kinds[kind]); err != nil {
				return err
			}
			made = append(made, UnstackedLayer{scene.Get[*Tilemap](m.Entity().Children()[i]), kind})
		}
		return nil
	})
	return made, err
}

func (m *Tilemap) addLeafLayer(index int, kind sparse.StackedTile, cells *tile.Grid) error {
	e, err := m.Scene().Spawn(fmt.Sprint(m.Entity().Name(), " ", index+2), m.Entity())
	if err == nil {
		err = e.MoveTo(m.Entity(), index)
	}
	if err == nil {
		_, err = e.AddComponent(Type.Name, field.Value{})
	}
	if err != nil {
		return err
	}
	layer, size, pixels := scene.Get[*Tilemap](e), m.Geometry().CellSize(), m.Appearance().Cell
	e.SetLocalPosition(fixed.Vec{X: size.X * fixed.Num(kind.Offset.X) / fixed.Num(pixels.X), Y: -size.Y * fixed.Num(kind.Offset.Y) / fixed.Num(pixels.Y)})
	scene.Modify(layer, func() {
		layer.LayerType, layer.Visible, layer.Tint, layer.Order, layer.SortByY, layer.Baked = m.LayerType, m.Visible, m.Tint, m.Order, m.SortByY, m.Baked
		layer.Tint.A = uint8((int(m.Tint.A)*int(kind.Alpha) + 127) / 255)
	})
	return layer.Replace(cells)
}

// Restack undoes Unstacked, with the tiles that the layers now have. Call it inside an edit.
func (m *Tilemap) Restack(layers []UnstackedLayer) {
	sheaves := map[image.Point]*sparse.Stack{}
	for _, l := range layers {
		cells := l.Layer.cells
		for at := range tile.Each(tile.Subtract(tile.Box(cells.Bounds()), cells.CellsWith(tile.None, cells.Bounds()))) {
			if sheaves[at] == nil {
				sheaves[at] = new(sparse.Stack)
				if m.cells.At(at) != tile.Empty {
					*sheaves[at] = sparse.Stack{{Cell: m.cells.At(at), Alpha: 255}}
				}
			}
			l.Kind.Cell = cells.At(at)
			*sheaves[at] = append(*sheaves[at], l.Kind)
		}
		l.Layer.Entity().Destroy()
	}
	m.restate(func(at image.Point, cell tile.Cell) tile.Cell {
		if sheaf := sheaves[at]; sheaf != nil {
			return sheaf.Painted()
		}
		return cell
	})
	scene.Modify(m, func() { m.Stacks = sparse.CollectStacks(maps.All(sheaves)) })
}
