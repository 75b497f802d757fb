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
	return tilemap.SuggestLayers(m.Scene(), f, "BlockingLayers")
}

var errNoMap = errors.New("there is no tilemap for it to walk on")

// Problems implements scene.ProblemChecker.
func (m *GridMovement) Problems() (problems []scene.Problem) {
	if named := m.Scene().Entity(m.Map); named != nil && scene.Get[*tilemap.Tilemap](named) == nil {
		problems = append(problems, scene.Problem{Field: "Map", Cause: named.Name() + " has no Tilemap"})
	} else if m.Tilemap() == nil {
		problems = append(problems, scene.Problem{Field: "Map", Cause: errNoMap.Error()})
	}
	return append(problems, tilemap.LayerFieldProblems(m.Scene(), "BlockingLayers", m.BlockingLayers...)...)
}
