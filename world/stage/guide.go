package stage

import (
	"math"

	"tilewright/physics/fixed"
)

// Guider is a component with settings that cannot be seen in the game, such as a range. The Scene view outlines them
// while its entity is selected.
type Guider interface {
	// Guides returns outlines in the world.
	Guides() []Outline
}

// Moved returns a copy of an outline that is moved by an offset.
func (o Outline) Moved(by fixed.Vec) Outline {
	corners := make([]fixed.Vec, len(o.Corners))
	for i, corner := range o.Corners {
		corners[i] = corner.Add(by)
	}
	return Outline{corners, o.Open}
}

// CircleOutline is the outline of a circle.
func CircleOutline(center fixed.Vec, radius fixed.Num) Outline {
	corners := make([]fixed.Vec, 48)
	for i := range corners {
		y, x := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = center.Add(fixed.V(x, y).Scale(radius))
	}
	return Outline{Corners: corners}
}
