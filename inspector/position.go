package inspector

import (
	"math"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

var (
	positionField = &field.Field{
		Name: "Position", Label: "Position", Kind: field.PairKind, Min: math.Inf(-1), Max: math.Inf(1),
		Help: "The entity's position in the world. The y axis points up. Entities inside it move with it.",
	}
	offsetField = &field.Field{
		Name: "Offset", Label: "Offset", Kind: field.PairKind, Min: math.Inf(-1), Max: math.Inf(1),
		Help: "How far the layer is shifted from its parent, in world units. The y axis points up.",
	}
	pixelsField = &field.Field{
		Name: "Pixels", Label: "Position (px)", Kind: field.PairKind, Min: math.Inf(-1), Max: math.Inf(1), Step: 0.25,
		Help: "The position in pixels, measured right and down from its layer, as Tiled and LDtk store it.",
	}
)

// position draws the row for an entity's position, in the world's units or in the file's own pixels. A layer
// inside a map shows its offset.
func (p *Panel) position(e *scene.Entity) {
	f, shown, inWorld := positionField, e.Position(), func(at fixed.Vec) fixed.Vec { return at }
	if p.Editor.Objects.ShowPixels {
		pixels := mapobject.FilePixelsOf(e)
		f, shown, inWorld = pixelsField, pixels.Of(shown), pixels.Position
	} else if _, isLayer := editor.LayerOf(e); isLayer && scene.Above[*tilemap.Tilemap](e.Parent()) != nil {
		f, shown, inWorld = offsetField, e.LocalPosition(), e.Parent().Position().Add
	}
	position := &boundField{Field: f, key: f.Name, value: field.VecOf(shown), set: func(v field.Value) error {
		to, err := v.AsVec()
		if err != nil {
			return err
		}
		return editor.Place(e, inWorld(to))
	}}
	p.row(position, false, func() {
		if ui.MenuItem("Reset", "", "Moves the entity to its parent's position, or to 0, 0 if it has no parent.", true) {
			p.Report(editor.Place(e, e.Parent().Position()))
		}
		p.ActionItems("Positions in Pixels")
	})
}
