package logic

import (
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Suggestions implements scene.Suggester.
func (t *Text) Suggestions(f *field.Field) []string { return suggestOutputs(t, t.Source, f) }

// Suggestions implements scene.Suggester.
func (c *Counter) Suggestions(f *field.Field) []string { return suggestOutputs(c, c.Source, f) }

func suggestOutputs(reader scene.Component, source field.EntityID, f *field.Field) []string {
	if f.Name != "Output" {
		return nil
	}
	return Offered(reader, source)
}
