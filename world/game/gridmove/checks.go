package gridmove

import (
	"errors"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// HidesField implements scene.FieldHider.
func (m *GridMovement) HidesField(f *field.Field) bool {
	return f.Group == "Player" && m.siblings().hasPilot
}

// Suggestions implements scene.ValueSuggester.
func (m *GridMovement) Suggestions(f *field.Field) []string {
	if f.Name == "BlockingLayers" {
		return tilemap.PhysicsLayers(m.Scene())
	}
	return nil
}

var errNoMap = errors.New("there is no tilemap for it to walk on")

// Problems implements scene.ProblemChecker.
func (m *GridMovement) Problems() (problems []scene.Problem) {
	if named := m.Scene().Entity(m.Map); named != nil && scene.Get[*tilemap.Tilemap](named) == nil {
		problems = append(problems, scene.Problem{Field: "Map", Cause: named.Name() + " has no Tilemap"})
	} else if m.Tilemap() == nil {
		problems = append(problems, scene.Problem{Field: "Map", Cause: errNoMap.Error()})
	}
	return append(problems, LayersProblem(m.Scene(), "BlockingLayers", m.BlockingLayers)...)
}

// LayersProblem checks a field that lists physics layers.
func LayersProblem(s *scene.Scene, name string, layers field.Names) []scene.Problem {
	if err := tilemap.CheckLayers(s, layers...); err != nil {
		return []scene.Problem{{Field: name, Cause: err.Error()}}
	}
	return nil
}
