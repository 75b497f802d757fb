package tilemap

import (
	"bytes"
	"image"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap/sparse"
	"tilewright/world/tilemap/tilevalue"
)

// CellValues holds the values that single cells of the tilemap beside it have in place of their tiles'.
type CellValues struct {
	scene.Base
	Cells tilevalue.Rows `help:"One cell per line, followed by its values, such as 3,7 {\"damage\": 5}."`
}

// CellValuesType describes the component, for the list of components.
var CellValuesType = scene.Define[CellValues]("Level", "Gives single cells of this entity's tilemap their own values, which override their tiles' values.")

var valueMembers = []*field.Member{
	field.Method("ValueOf(tile, name, default=None)", "A value that the tileset or a Tiled class gives a tile, or the default."),
	field.Method("ValueAt(cell, name, default=None)", "A cell's own value, or else its tile's, or else the default."),
	field.Method("SetValueAt(cell, name, value)", "Gives one cell a number, a text, True or False in place of its tile's. None takes it away."),
}

// ValueSource is a component on a map that knows more about its tiles' values than the tilesets hold, such as their
// types and the defaults of their Tiled classes.
type ValueSource interface {
	// DescribesTiles is false if the component knows nothing that the tilesets do not.
	DescribesTiles() bool
	TileValue(sheet *art.Sheet, index int, name string) (field.Value, bool)
}

// ValueOf is a value that the tileset gives a tile.
func (m *Tilemap) ValueOf(number int, name string, fallback field.Value) field.Value {
	appearance := m.Appearance()
	set, held := appearance.TilesetOf(number)
	if source := scene.Get[ValueSource](m.Map().Entity()); source != nil && source.DescribesTiles() && held && set.Sheet != nil {
		if value, ok := source.TileValue(set.Sheet, number-set.First, name); ok {
			return value
		}
	}
	if text, ok := appearance.Info(number).Values[name]; ok {
		return tilevalue.Decode(text)
	}
	return fallback
}

// OwnValues returns the values that a cell of this layer has in place of its tile's.
func (m *Tilemap) OwnValues(cell image.Point) tilevalue.Map {
	values, _ := m.ownValues().At(cell)
	return values
}

// ValueAt is a cell's own value, or else its tile's.
func (m *Tilemap) ValueAt(cell image.Point, name string, fallback field.Value) field.Value {
	if text, ok := m.OwnValues(cell)[name]; ok {
		return tilevalue.Decode(text)
	}
	return m.ValueOf(m.GetTile(cell), name, fallback)
}

// SetValueAt gives a cell a value of its own. A null value removes it.
func (m *Tilemap) SetValueAt(cell image.Point, name string, value field.Value) error {
	if err := m.checkOnMap(cell); err != nil {
		return err
	}
	text, err := tilevalue.Encode(name, value)
	if err != nil || bytes.Equal(text, m.OwnValues(cell)[name]) {
		return err
	}
	values := tilevalue.With(m.OwnValues(cell), name, text)
	all := m.ownValues().With(cell, values)
	if values == nil {
		all = all.Without(cell)
	}
	return m.Scene().Do("Set Cell Value", func() error { return m.Writer().setValues(all) })
}

func (w Writer) setValues(all sparse.Table[tilevalue.Map]) error {
	if scene.Get[*CellValues](w.layer.Entity()) == nil {
		if _, err := w.layer.Entity().AddComponent(CellValuesType.Name, field.Value{}); err != nil {
			return err
		}
	}
	own := scene.Get[*CellValues](w.layer.Entity())
	scene.Modify(own, func() { own.Cells.Table = all })
	return nil
}

func (m *Tilemap) ownValues() sparse.Table[tilevalue.Map] {
	if own := scene.Get[*CellValues](m.Entity()); own != nil {
		return own.Cells.Table
	}
	return sparse.Table[tilevalue.Map]{}
}
