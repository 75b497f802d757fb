// Package logic holds the components that wire a game together with no script: switches,
// counters, text and inventories.
package logic

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// Outputter is a component with values that a Text or a Counter can show.
type Outputter interface {
	scene.Component
	// OutputNames lists its outputs, the usual one first. The slice must not be changed.
	OutputNames() []string
	// ReadOutput gives one of those. The argument is what followed a colon, as in RoomArea:Furnace.
	// It runs while drawing, so it must not change the scene.
	ReadOutput(name, argument string) (field.Value, error)
}

// Read gives an output for a component that shows it. With no source it comes from the nearest
// entity at or above the reader's that has it, or else from the first in the scene.
func Read(reader scene.Component, source field.EntityID, output string) (field.Value, error) {
	name, argument, _ := strings.Cut(output, ":")
	name, argument = strings.TrimSpace(name), strings.TrimSpace(argument)
	var known []string
	for offering := range outputters(reader.Entity(), source) {
		if offering == reader {
			continue
		}
		names := offering.OutputNames()
		if i := slices.IndexFunc(names, func(own string) bool { return name == "" || field.SameName(own, name) }); i >= 0 {
			return offering.ReadOutput(names[i], argument)
		}
		known = append(known, names...)
	}
	if from := reader.Entity().Scene().Entity(source); from != nil && len(known) == 0 {
		return field.Value{}, fmt.Errorf("%s has no outputs", from.Name())
	}
	return field.Value{}, field.Unknown("output", cmp.Or(name, "to show"), known)
}

func outputters(e *scene.Entity, source field.EntityID) func(yield func(Outputter) bool) {
	return func(yield func(Outputter) bool) {
		s, at := e.Scene(), e
		if source != 0 {
			at = s.Entity(source)
		}
		for ; at != nil; at = at.Parent() {
			for _, c := range at.Components() {
				if offering, ok := c.(Outputter); ok && !yield(offering) {
					return
				}
			}
			if source != 0 {
				break
			}
		}
		if source == 0 {
			slices.Values(scene.All[Outputter](s))(yield)
		}
	}
}

// AvailableOutputs lists the outputs that a component could show from a source, or with 0 from anywhere.
func AvailableOutputs(reader scene.Component, source field.EntityID) []string {
	var names []string
	for offering := range outputters(reader.Entity(), source) {
		for _, name := range offering.OutputNames() {
			if offering != reader && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// announce sends a component's message with its entity.
func announce(c scene.Component, message string) error {
	e := c.Entity()
	return e.Scene().Send(message, field.Value{Shape: field.EntityShape, Number: float64(e.ID()), Text: e.Name()})
}

// hears forgives letter case and spaces round a message's name, as it is typed in two places.
func hears(listensFor, message string) bool {
	return listensFor != "" && strings.EqualFold(strings.TrimSpace(listensFor), strings.TrimSpace(message))
}

func problem(name string, err error) []scene.Problem {
	if err == nil {
		return nil
	}
	return []scene.Problem{{Field: name, Cause: err.Error()}}
}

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
