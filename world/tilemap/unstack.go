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
)

// LeafLayer holds those of the stacked tiles of the layer round it that have one depth, offset and alpha.
type LeafLayer struct {
	Layer *Tilemap
	// Kind has no Cell.
	Kind Leaf
}

// Unstack moves the layer's stacked tiles to new layers inside it: one for each depth, offset and alpha.
func (m *Tilemap) Unstack() error {
	_, err := m.Unstacked()
	return err
}

// Unstacked is Unstack, and lists the new layers from the bottom up.
func (m *Tilemap) Unstacked() (made []LeafLayer, err error) {
	stacks, kinds := m.Stacks, map[Leaf]*tile.Grid{}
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
	own := cmp.Or(kinds[Leaf{Alpha: 255}], new(tile.Grid))
	delete(kinds, Leaf{Alpha: 255})
	err = m.Scene().Do("Unstack", func() error {
		m.dropStacks(everywhere, func(image.Point) bool { return true })
		m.restate(func(at image.Point, cell tile.Cell) tile.Cell {
			if _, stacked := stacks.At(at); stacked {
				return own.At(at)
			}
			return cell
		})
		for i, kind := range slices.SortedFunc(maps.Keys(kinds), compareKinds) {
			if err := m.addLeafLayer(i, kind, kinds[kind]); err != nil {
				return err
			}
			made = append(made, LeafLayer{scene.Get[*Tilemap](m.Entity().Children()[i]), kind})
		}
		return nil
	})
	return made, err
}

// compareKinds orders leaves as their layers lie, from the bottom up.
func compareKinds(a, b Leaf) int {
	return cmp.Or(a.Depth-b.Depth, a.Offset.Y-b.Offset.Y, a.Offset.X-b.Offset.X, cmp.Compare(a.Alpha, b.Alpha))
}

// Restacked is the cell that Unstack and then Restack leave in place of one that has this stack.
// Alike says that they give back both the cell and the stack.
func (s Sheaf) Restacked(painted tile.Cell) (cell tile.Cell, alike bool) {
	if painted == tile.Empty || len(s) == 0 {
		return tile.Empty, false
	}
	sorted := slices.Clone(s)
	slices.Reverse(sorted) // Of two leaves of one kind, the later takes the layer.
	slices.SortStableFunc(sorted, compareKinds)
	sorted = slices.CompactFunc(sorted, func(a, b Leaf) bool { return compareKinds(a, b) == 0 })
	if own := slices.IndexFunc(sorted, Leaf.Plain); own > 0 { // It stays on the layer itself, under the others.
		sorted = slices.Concat(sorted[own:own+1], sorted[:own], sorted[own+1:])
	}
	return sorted.painted(), sorted.painted() == painted && slices.Equal(sorted, s) && (len(s) > 1 || !s[0].Plain())
}

func (m *Tilemap) addLeafLayer(index int, kind Leaf, cells *tile.Grid) error {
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
	layer, size, pixels := scene.Get[*Tilemap](e), m.Geometry().CellSize(), m.Look().Cell
	e.SetLocalPosition(fixed.Vec{X: size.X * fixed.Num(kind.Offset.X) / fixed.Num(pixels.X), Y: -size.Y * fixed.Num(kind.Offset.Y) / fixed.Num(pixels.Y)})
	scene.Modify(layer, func() {
		layer.LayerType, layer.Visible, layer.Tint, layer.Order, layer.SortByY, layer.Baked = m.LayerType, m.Visible, m.Tint, m.Order, m.SortByY, m.Baked
		layer.Tint.A = uint8((int(m.Tint.A)*int(kind.Alpha) + 127) / 255)
	})
	return layer.Replace(cells)
}

// Restack undoes Unstacked, with the tiles that the layers now have. Call it inside an edit.
func (m *Tilemap) Restack(layers []LeafLayer) {
	sheaves := map[image.Point]*Sheaf{}
	for _, l := range layers {
		cells := l.Layer.cells
		for at := range tile.Each(tile.Except(tile.Box(cells.Bounds()), cells.Holding(tile.None, cells.Bounds()))) {
			if sheaves[at] == nil {
				sheaves[at] = new(Sheaf)
				if m.cells.At(at) != tile.Empty {
					*sheaves[at] = Sheaf{{Cell: m.cells.At(at), Alpha: 255}}
				}
			}
			l.Kind.Cell = cells.At(at)
			*sheaves[at] = append(*sheaves[at], l.Kind)
		}
		l.Layer.Entity().Destroy()
	}
	m.restate(func(at image.Point, cell tile.Cell) tile.Cell {
		if sheaf := sheaves[at]; sheaf != nil {
			return sheaf.painted()
		}
		return cell
	})
	scene.Modify(m, func() { m.Stacks = StacksOf(maps.All(sheaves)) })
}

// painted is the tile that stands for a stack: the top one that is solid and on its cell, or else the lowest.
func (s Sheaf) painted() tile.Cell {
	for _, l := range slices.Backward(s) {
		if l.Alpha == 255 && l.Offset == (image.Point{}) {
			return l.Cell
		}
	}
	return s[0].Cell
}
