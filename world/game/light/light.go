// Package light holds the Light and Ambient Light components, and finds the wall sides that cast
// shadows. Light is only seen: nothing here decides play.
package light

import (
	"math"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Light brightens what is round its entity.
type Light struct {
	scene.Base

	Color     field.Color `default:"#FFE2B8" help:"The light's color."`
	Radius    fixed.Num   `default:"6" min:"0" max:"256" step:"0.05" help:"How far it reaches, in world units."`
	Intensity fixed.Num   `default:"1" min:"0" max:"16" step:"0.01" help:"How bright its middle is. Above 1, full brightness reaches further out."`
	Flicker   fixed.Num   `min:"0" max:"1" step:"0.01" help:"How much it wavers during play. 0.2 suits a torch."`

	Shadows        bool        `group:"Shadows" default:"true" help:"Walls stop the light."`
	ColliderLayers field.Names `group:"Shadows" default:"Walls, Doors" help:"Physics layers whose solid colliders cast shadows, as walls do."`
	IgnoreLayers   field.Names `group:"Shadows" help:"Physics layers whose walls the light passes through, such as water's."`

	Cone      fixed.Num `group:"Beam" default:"360" min:"1" max:"360" step:"0.5" help:"How wide the beam is, in degrees. 360 shines all round."`
	Direction fixed.Num `group:"Beam" min:"-360" max:"360" step:"0.5" help:"Where the beam points, in degrees anticlockwise from right."`
}

// LightType describes the component, for the list of components.
var LightType = scene.Define[Light]("Look", "Lights what is round it, and casts shadows from walls. With a light in the scene, the rest is as dark as the Ambient Light.")

// AmbientLight is the light where no Light reaches. The first one that is on counts.
type AmbientLight struct {
	scene.Base

	Color field.Color `default:"#3C425A" help:"White is daylight, and black hides all that no light reaches."`
}

// AmbientLightType describes the component, for the list of components.
var AmbientLightType = scene.Define[AmbientLight]("Look", "How bright the scene is where no Light reaches.")

// Ambient is the scene's ambient light. It is false of a scene that is drawn with no lighting at all.
func Ambient(s *scene.Scene) (field.Color, bool) {
	if all := scene.All[*AmbientLight](s); len(all) > 0 {
		c := all[0].Color
		return c, c.R&c.G&c.B != 255
	}
	dusk, _ := AmbientLightType.Field("Color").Default.AsColor() // Checked when registered.
	return dusk, len(scene.All[*Light](s)) > 0
}

// Strength is the light's intensity at this step of the clock, flicker included.
func (l *Light) Strength() float64 {
	const stepsPerWaver = 6
	clock := l.Scene().Clock
	if l.Flicker == 0 || clock == 0 {
		return l.Intensity.Float()
	}
	seed := uint64(l.Entity().ID())
	dip := func(waver int) float64 {
		return float64(tile.Mix(seed<<32|uint64(waver))) / math.MaxUint64
	}
	from, to := dip(clock/stepsPerWaver), dip(clock/stepsPerWaver+1)
	return l.Intensity.Float() * (1 - l.Flicker.Float()*(from+(to-from)*float64(clock%stepsPerWaver)/stepsPerWaver))
}

// HidesField implements scene.FieldHider.
func (l *Light) HidesField(f *field.Field) bool {
	return f.Name == "Direction" && l.Cone == 360*fixed.One || f.Group == "Shadows" && f.Name != "Shadows" && !l.Shadows
}

// Suggestions implements scene.ValueSuggester.
func (l *Light) Suggestions(f *field.Field) []string {
	if f.Group == "Shadows" && f.Name != "Shadows" {
		return tilemap.PhysicsLayers(l.Scene())
	}
	return nil
}

// Problems implements scene.ProblemChecker.
func (l *Light) Problems() []scene.Problem {
	if err := tilemap.CheckLayers(l.Scene(), l.ColliderLayers...); err != nil {
		return []scene.Problem{{Field: "ColliderLayers", Cause: err.Error()}}
	}
	if err := tilemap.CheckLayers(l.Scene(), l.IgnoreLayers...); err != nil {
		return []scene.Problem{{Field: "IgnoreLayers", Cause: err.Error()}}
	}
	return nil
}
