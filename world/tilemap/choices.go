package tilemap

import (
	"tilewright/world/tilemap/layout"
)

// CollisionModel is what decides where a map blocks.
type CollisionModel uint8

// The models.
const (
	// BySolid makes walls of each layer that has Solid on.
	BySolid CollisionModel = iota
	// ByTileset asks the tileset about the topmost tile of the Ground layers.
	ByTileset
)

// Options implements field.Chooser.
func (CollisionModel) Options() []string { return []string{"Solid", "Tileset"} }

// LayerType is what a layer is for.
type LayerType uint8

// The layer types.
const (
	Ground LayerType = iota
	Overlay
	Objects
	FogOfWar
)

// Options implements field.Chooser.
func (LayerType) Options() []string { return []string{"Ground", "Overlay", "Objects", "FogOfWar"} }

// The types of the grid's fields. Package layout describes them.
type (
	Shape        = layout.Shape
	StaggerAxis  = layout.StaggerAxis
	StaggerIndex = layout.StaggerIndex
	DrawOrder    = layout.DrawOrder
)

// The values of the grid's fields.
const (
	Square       = layout.Square
	Isometric    = layout.Isometric
	Hex          = layout.Hex
	Staggered    = layout.Staggered
	Oblique      = layout.Oblique
	ShiftRows    = layout.ShiftRows
	ShiftColumns = layout.ShiftColumns
	ShiftOdd     = layout.ShiftOdd
	ShiftEven    = layout.ShiftEven
	RightDown    = layout.RightDown
	RightUp      = layout.RightUp
	LeftDown     = layout.LeftDown
	LeftUp       = layout.LeftUp
)
