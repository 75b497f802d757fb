package tilemap

import (
	"slices"

	"tilewright/physics/tiles"
	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// Filter says which physics layers a body or a query collides with.
type Filter = tiles.Filter

var projects = scene.NewCache[*project.Project]()

// UseProject sets the project whose settings name the physics layers of a scene.
func UseProject(s *scene.Scene, p *project.Project) { *projects.Of(s) = p }

// PhysicsLayers lists the names of the physics layers that a scene can use.
func PhysicsLayers(s *scene.Scene) field.Names {
	p := projects.Of(s)
	if *p == nil {
		*p = project.Defaults(s.Dir)
	}
	return (*p).Settings.Layers
}

// CheckLayers returns an error for the first name that is not one of the project's physics layers.
func CheckLayers(s *scene.Scene, names ...string) error {
	for _, name := range names {
		if known := PhysicsLayers(s); !known.Has(name) {
			return field.Unknown("physics layer", name, known)
		}
	}
	return nil
}

// LayerFieldProblems checks the physics layers that one field of a component names.
func LayerFieldProblems(s *scene.Scene, fieldName string, layers ...string) []scene.Problem {
	return scene.FieldProblems(fieldName, CheckLayers(s, layers...))
}

// LayerProblems checks a component's Layer and IgnoreLayers fields.
func LayerProblems(s *scene.Scene, layer string, ignores field.Names) []scene.Problem {
	return append(LayerFieldProblems(s, "Layer", layer), LayerFieldProblems(s, "IgnoreLayers", ignores...)...)
}

// SuggestLayers offers the physics layers for a field that has one of the given names.
func SuggestLayers(s *scene.Scene, f *field.Field, fieldNames ...string) []string {
	if slices.Contains(fieldNames, f.Name) {
		return PhysicsLayers(s)
	}
	return nil
}

// Suggestions implements scene.ValueSuggester.
func (m *Tilemap) Suggestions(f *field.Field) []string {
	return SuggestLayers(m.Scene(), f, "Layer", "IgnoreLayers")
}
