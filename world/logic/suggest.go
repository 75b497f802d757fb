package logic

import (
	"maps"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Suggestions implements scene.ValueSuggester.
func (t *Text) Suggestions(f *field.Field) []string { return suggestOutputs(t, t.Source, f) }

// Suggestions implements scene.ValueSuggester.
func (c *Counter) Suggestions(f *field.Field) []string {
	if f.Name == "Counts" || f.Name == "ResetBy" {
		return messagesSent(c.Scene())
	}
	return suggestOutputs(c, c.Source, f)
}

// Suggestions implements scene.ValueSuggester.
func (s *Switch) Suggestions(f *field.Field) []string {
	if f.Name == "ToggledBy" || f.Name == "TurnedOnBy" || f.Name == "TurnedOffBy" {
		return messagesSent(s.Scene())
	}
	return nil
}

// messagesSent lists what the scene's components have as their Message.
func messagesSent(s *scene.Scene) []string {
	sent, fields := map[string]bool{}, map[*scene.Type]*field.Field{}
	for _, t := range scene.Types() {
		if f := t.Field("Message"); f != nil && f.Kind == field.TextKind {
			fields[t] = f
		}
	}
	for _, c := range scene.All[scene.Component](s) {
		if f := fields[c.Type()]; f != nil {
			sent[strings.TrimSpace(scene.Value(c, f).Text)] = true
		}
	}
	delete(sent, "")
	return slices.Sorted(maps.Keys(sent))
}

func suggestOutputs(reader scene.Component, source field.EntityID, f *field.Field) []string {
	if f.Name != "Output" {
		return nil
	}
	return AvailableOutputs(reader, source)
}
