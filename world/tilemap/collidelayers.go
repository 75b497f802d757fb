package tilemap

import (
	"slices"

	"tilewright/world/field"
	"tilewright/world/project"
	"tilewright/world/scene"
)

// Filter says which walls and colliders something meets, by their physics layers. The zero Filter meets all.
type Filter struct {
	// Layer is the asker's own, which others may ignore.
	Layer string
	// Only, if it lists any, are the layers that the asker meets.
	Only field.Names
	// Ignore are layers that the asker passes through.
	Ignore field.Names
}

// Meets says whether the asker meets what is on a layer and lets some others through.
func (f *Filter) Meets(layer string, ignores field.Names) bool {
	return len(f.Only)+len(f.Ignore)+len(ignores) == 0 ||
		(len(f.Only) == 0 || f.Only.Has(layer)) && !f.Ignore.Has(layer) && !ignores.Has(f.Layer)
}

func (f *Filter) equal(other Filter) bool {
	return f.Layer == other.Layer && slices.Equal(f.Only, other.Only) && slices.Equal(f.Ignore, other.Ignore)
}

var projects = scene.NewCache[*project.Project]()

// UseProject says which project names a scene's physics layers.
func UseProject(s *scene.Scene, p *project.Project) { *projects.Of(s) = p }

// PhysicsLayers lists the names of the physics layers that a scene can use.
func PhysicsLayers(s *scene.Scene) field.Names {
	p := projects.Of(s)
	if *p == nil {
		*p = project.Defaults(s.Dir)
	}
	return (*p).Settings.Layers
}

// CheckLayers fails on a name that is none of the project's physics layers.
func CheckLayers(s *scene.Scene, names ...string) error {
	for _, name := range names {
		if known := PhysicsLayers(s); !known.Has(name) {
			return field.Unknown("physics layer", name, known)
		}
	}
	return nil
}

// LayerProblems checks a component's Layer and IgnoreLayers fields.
func LayerProblems(s *scene.Scene, layer string, ignores field.Names) (problems []scene.Problem) {
	if err := CheckLayers(s, layer); err != nil {
		problems = append(problems, scene.Problem{Field: "Layer", Cause: err.Error()})
	}
	if err := CheckLayers(s, ignores...); err != nil {
		problems = append(problems, scene.Problem{Field: "IgnoreLayers", Cause: err.Error()})
	}
	return problems
}

// SuggestLayers offers the physics layers for a component's Layer and IgnoreLayers fields.
func SuggestLayers(s *scene.Scene, f *field.Field) []string {
	if f.Name == "Layer" || f.Name == "IgnoreLayers" {
		return PhysicsLayers(s)
	}
	return nil
}

// Suggestions implements scene.ValueSuggester.
func (m *Tilemap) Suggestions(f *field.Field) []string { return SuggestLayers(m.Scene(), f) }
