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
func (m *GridMovement) Problems() []scene.Problem {
	problems := tilemap.MapFieldProblems(m.Scene(), "Map", m.Map)
	if problems == nil && m.Tilemap() == nil {
		problems = scene.FieldProblems("Map", errNoMap)
	}
	return append(problems, tilemap.LayerFieldProblems(m.Scene(), "BlockingLayers", m.BlockingLayers...)...)
}
