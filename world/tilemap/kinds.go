package tilemap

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
