package inspector

import (
	"cmp"
	"image"
	"slices"

	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var (
	sizeField = &field.Field{
		Name: "Size", Label: "Size", Kind: field.PairKind, Min: 1, Max: tile.MaxSide, Step: .2,
		Help: "The number of columns and rows. The map grows or shrinks at its right and bottom edges. To change other edges, use Art → Map Size.",
	}
	opacityField = &field.Field{
		Name: "Opacity", Label: "Opacity %", Kind: field.IntKind, Max: 100, Step: .5,
		Help: "The layer's opacity, in the editor and in the game.",
	}
)

// layerRows draws what people tune most on a layer: its map's size, and its opacity.
func (p *Panel) layerRows(layer editor.Layer) {
	if m, tiled := layer.Component.(*tilemap.Tilemap); tiled {
		size := &boundField{Field: sizeField, key: "Size", value: field.ListOf(field.NumberOf(m.Width()), field.NumberOf(m.Height())), set: func(v field.Value) error {
			columns, badColumns := v.Items[0].AsInt()
			rows, badRows := v.Items[1].AsInt()
			if err := cmp.Or(badColumns, badRows); err != nil {
				return err
			}
			return m.Edges().Resize("Resize Map", image.Rectangle{Max: image.Pt(columns, rows)})
		}}
		p.row(size, false, func() { p.ActionItems("Resize Map…", "Crop to Content") })
	}
	opacity := &boundField{Field: opacityField, key: "Opacity", value: field.NumberOf(layer.Opacity()), set: func(v field.Value) error {
		percent, err := v.AsInt()
		if err != nil {
			return err
		}
		return layer.SetOpacity(percent)
	}}
	p.row(opacity, false, func() {
		if ui.MenuItem("Reset", "", "Makes the layer fully opaque.", true) {
			p.commit(opacity, field.NumberOf(100))
		}
	})
}

// offerProperties draws a button that gives a layer its Properties, or a map its Map Properties, if it has none.
func (p *Panel) offerProperties(layer editor.Layer) {
	wanted := mapobject.PropertiesType
	if m, tiled := layer.Component.(*tilemap.Tilemap); tiled && !m.IsLayer() {
		wanted = mapobject.MapPropertiesType
	}
	if layer.Entity().Component(wanted) != nil {
		return
	}
	if ui.Row("properties", ui.PlusIcon, "Add "+field.Label(wanted.Name), false, 0) {
		p.Report(p.Editor.AddToSelection(wanted.Name))
	}
	ui.Tooltip(wanted.Help, "")
}

// leadingTypes are the components that are shown before all others, in this order.
var leadingTypes = []*scene.Type{mapobject.MapPropertiesType, mapobject.PropertiesType}

// inShownOrder returns an entity's components with its properties first.
func inShownOrder(e *scene.Entity) []scene.Component {
	rank := func(c scene.Component) int {
		if i := slices.Index(leadingTypes, c.Type()); i >= 0 {
			return i
		}
		return len(leadingTypes)
	}
	return slices.SortedStableFunc(slices.Values(e.Components()), func(a, b scene.Component) int { return cmp.Compare(rank(a), rank(b)) })
}
