// Package light holds the Light component, and finds the edges of walls and colliders that cast its shadows. Light only
// affects drawing: nothing here decides play.
package light

import (
	"math"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Light brightens the area around its entity.
type Light struct {
	scene.Base

	Color     field.Color `default:"#FFE2B8" help:"The light's color."`
	Radius    fixed.Num   `default:"6" min:"0" max:"256" step:"0.05" help:"How far it reaches, in world units."`
	Intensity fixed.Num   `default:"1" min:"0" max:"16" step:"0.01" help:"How bright the light is at its center. Above 1, the fully bright area gets wider."`
	Flicker   fixed.Num   `min:"0" max:"1" step:"0.01" help:"How much it wavers during play. 0.2 suits a torch."`

	Shadows        bool        `group:"Shadows" default:"true" help:"Walls stop the light."`
	ColliderLayers field.Names `group:"Shadows" default:"Walls, Doors" help:"Physics layers whose solid colliders cast shadows, as walls do."`
	IgnoreLayers   field.Names `group:"Shadows" help:"Physics layers whose walls let the light through, such as one for water."`

	Cone      fixed.Num `group:"Beam" default:"360" min:"1" max:"360" step:"0.5" help:"How wide the beam is, in degrees. 360 shines all round."`
	Direction fixed.Num `group:"Beam" min:"-360" max:"360" step:"0.5" help:"Where the beam points, in degrees anticlockwise from right."`
}

// LightType describes the component, for the list of components.
var LightType = scene.Define[Light]("Look", "Lights the area around it, and makes walls cast shadows. Once a scene has a light, the Ambient Light sets how dark the rest is.")

// Emission implements stage.LightSource.
func (l *Light) Emission() stage.Emission {
	return stage.Emission{Position: l.Entity().DrawnPosition().Add(stage.LiftOf(l.Entity())), Radius: l.Radius, Color: l.Color, Strength: l.Strength(), Cone: l.Cone, Direction: l.Direction}
}

// Strength returns the light's intensity at the current step. Flicker blends between random values that depend only on
// the entity and the clock.
func (l *Light) Strength() float64 {
	const stepsPerSample = 6
	clock := l.Scene().Clock
	if l.Flicker == 0 || clock == 0 {
		return l.Intensity.Float()
	}
	seed := uint64(l.Entity().ID())
	noise := func(sample int) float64 {
		return float64(tile.Mix(seed<<32|uint64(sample))) / math.MaxUint64
	}
	from, to := noise(clock/stepsPerSample), noise(clock/stepsPerSample+1)
	return l.Intensity.Float() * (1 - l.Flicker.Float()*(from+(to-from)*float64(clock%stepsPerSample)/stepsPerSample))
}

// HidesField implements scene.FieldHider.
func (l *Light) HidesField(f *field.Field) bool {
	return f.Name == "Direction" && l.Cone == 360*fixed.One || f.Group == "Shadows" && f.Name != "Shadows" && !l.Shadows
}

// Suggestions implements scene.ValueSuggester.
func (l *Light) Suggestions(f *field.Field) []string {
	return tilemap.SuggestLayers(l.Scene(), f, "ColliderLayers", "IgnoreLayers")
}

// Problems implements scene.ProblemChecker.
func (l *Light) Problems() []scene.Problem {
	if err := tilemap.CheckLayers(l.Scene(), l.ColliderLayers...); err != nil {
		return scene.FieldProblems("ColliderLayers", err)
	}
	return tilemap.LayerFieldProblems(l.Scene(), "IgnoreLayers", l.IgnoreLayers...)
}
