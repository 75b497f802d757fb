package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"tilewright/world/field"
	"tilewright/world/project/types"
	"tilewright/world/tile"
	"tilewright/world/tilemap/tilesets"
)

// addValues adds a map whose tile numbers are an IntGrid's values. The map is visible only if the layer has no tiles.
func (b *builder) addValues(parent *node, l *loadedLevel, layer *layer) error {
	cells, row := tile.NewGrid(image.Pt(layer.Columns, layer.Rows)), make([]tile.Cell, layer.Columns)
	if len(layer.Values) > 0 && len(layer.Values) != layer.Columns*layer.Rows {
		return layer.errorf("it has %d values for %d×%d cells", len(layer.Values), layer.Columns, layer.Rows)
	}
	for i, value := range layer.Values {
		if value < 0 || value >= tile.Count {
			return layer.errorf("a value is from 0 to %d, not %d", tile.Count-1, value)
		}
		row[i%layer.Columns] = tile.Empty
		if value > 0 {
			row[i%layer.Columns] = tile.Of(int(value), tile.AsDrawn)
		}
		if i%layer.Columns == layer.Columns-1 {
			cells.Write(image.Pt(0, i/layer.Columns), row)
		}
	}
	for i := 0; len(layer.Values) == 0 && i < len(layer.OldValues); i++ {
		old := layer.OldValues[i]
		if old.Cell < 0 || old.Cell >= layer.Columns*layer.Rows || old.Value < 0 || old.Value >= tile.Count-1 {
			return layer.errorf("cell %d cannot have the value %d", old.Cell, old.Value)
		}
		cells.Write(image.Pt(old.Cell%layer.Columns, old.Cell/layer.Columns), []tile.Cell{tile.Of(int(old.Value)+1, tile.AsDrawn)})
	}
	const unnamed = "#808080"
	colors, names, tileNames := []string{unnamed}, types.PropertyList(nil), tilesets.Names(nil)
	for i, def := range layer.def.Values {
		value := cmp.Or(def.Value, i+1)
		if value < 0 || value >= tile.Count {
			return layer.errorf("a value is from 0 to %d, not %d", tile.Count-1, value)
		}
		colors = append(colors, slices.Repeat([]string{unnamed}, max(value+1-len(colors), 0))...)
		colors[value] = def.Color.value().Text
		if def.Name != "" {
			names = append(names, types.Property{Name: def.Name, Type: types.IntType, Value: fmt.Sprint(value)})
			tileNames, _ = tileNames.With(value, def.Name) // Of two values with one name, the first has it.
		}
	}
	n := b.addTilemap(parent, l, layer, true, field.Object().With("PlaceholderColors", field.TextsOf(colors)).With("TileNames", tileNames.Encode(field.Context{})).
		With("Visible", field.BoolOf(valueOr(layer.Visible, true) && len(layer.Auto) == 0)), pendingCells{cells: cells})
	layer.values = n.id
	b.addProperties(n, names)
	if layer.hasTiles() {
		n.name += " Values"
	}
	return nil
}
