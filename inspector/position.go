package inspector

import (
	"math"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

var pixelsField = &field.Field{
	Name: "Pixels", Label: "Position (px)", Kind: field.PairKind, Min: math.Inf(-1), Max: math.Inf(1), Step: 0.25,
	Help: "Where it is in the map's pixels, right and down from its layer, as Tiled and LDtk store it.",
}

// position draws the row for an entity's position, in the world's units or in the file's own pixels.
func (p *Panel) position(e *scene.Entity) {
	f, shown, inWorld := positionField, e.Position(), func(at fixed.Vec) fixed.Vec { return at }
	if p.Editor.Objects.ShowPixels {
		pixels := mapobject.FilePixelsOf(e)
		f, shown, inWorld = pixelsField, pixels.Of(shown), pixels.Position
	}
	position := &boundField{Field: f, key: f.Name, value: field.VecOf(shown), set: func(v field.Value) error {
		to, err := v.AsVec()
		if err != nil {
			return err
		}
		return editor.Place(e, inWorld(to))
	}}
	p.row(position, false, func() {
		if ui.MenuItem("Reset", "", "Moves it onto its parent, or to 0, 0.", true) {
			p.Report(editor.Place(e, e.Parent().Position()))
		}
		p.ActionItems("Positions in Pixels")
	})
}
