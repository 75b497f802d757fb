package stage

import (
	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// LightSource is a component that lights the area around it. Its methods run while drawing, so they must not change the scene.
type LightSource interface {
	scene.Component
	// Emission describes the light at the current step.
	Emission() Emission
	// ShadowEdges appends the edges that block the light. It also returns the point that the shadows
	// spread from, which is not the light's position if the light is inside a wall.
	ShadowEdges(edges []ShadowEdge) (origin fixed.Vec, all []ShadowEdge)
}

// Emission is the light that a LightSource gives off. Lengths are in world units.
type Emission struct {
	Position fixed.Vec
	Radius   fixed.Num
	Color    field.Color
	// Strength is the brightness at the center, where 1 is full brightness.
	Strength float64
	// Cone is the width of the beam and Direction its angle anticlockwise from the right, both in degrees.
	Cone, Direction fixed.Num
}

// ShadowEdge is an edge of a wall, in world coordinates. Going from From to To, the wall is on the left.
type ShadowEdge struct {
	From, To fixed.Vec
	// Depth is how far into the wall the light that hits this edge stays visible.
	Depth fixed.Num
}

// AmbientLight sets the brightness where no light reaches. A scene uses the first one that is enabled.
type AmbientLight struct {
	scene.Base

	Color field.Color `default:"#3C425A" help:"White is daylight, and black hides all that no light reaches."`
}

// AmbientLightType describes the component, for the list of components.
var AmbientLightType = scene.Define[AmbientLight]("Look", "How bright the scene is where no Light reaches.")

// Ambient returns the color of the scene's ambient light, and whether the scene needs lighting at all.
func Ambient(s *scene.Scene) (color field.Color, lit bool) {
	if all := scene.All[*AmbientLight](s); len(all) > 0 {
		c := all[0].Color
		return c, c.R&c.G&c.B != 255
	}
	color, _ = AmbientLightType.Field("Color").Default.AsColor() // Define has checked the default.
	return color, len(scene.All[LightSource](s)) > 0
}
