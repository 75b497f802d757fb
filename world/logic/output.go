// Package logic holds the components that wire a game together with no script: Switch, Counter, Text, Inventory and
// Recipe. They talk to each other in two ways. A message is a name that is sent to every component that listens. An
// output is a named value that an Outputter offers, for a Text to show or a Counter to follow.
package logic

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// Outputter is a component with values that a Text or a Counter can show.
type Outputter interface {
	scene.Component
	// OutputNames lists the outputs, with the default one first. Callers must not change the slice.
	OutputNames() []string
	// ReadOutput returns the value of an output. The argument is what followed a colon, as in RoomArea:Furnace.
	// ReadOutput runs while drawing, so it must not change the scene.
	ReadOutput(name, argument string) (field.Value, error)
}

// Traveler is a component that takes its entity from scene to scene. Such an entity is the player's, so a HUD that names
// no source means its Health, and not that of the scene's first enemy.
type Traveler interface {
	scene.Component
	GoesAlong()
}

// Read returns the value of an output, such as Count:Coin, from the source entity. If source is 0, the value comes from
// the nearest entity that has the output, starting at the reader's and going up, or else from one that is carried, or
// else from the first in the scene.
func Read(reader scene.Component, source field.EntityID, output string) (field.Value, error) {
	name, argument, _ := strings.Cut(output, ":")
	name, argument = strings.TrimSpace(name), strings.TrimSpace(argument)
	var known []string
	for outputter := range outputters(reader.Entity(), source) {
		if outputter == reader {
			continue
		}
		names := outputter.OutputNames()
		if i := slices.IndexFunc(names, func(own string) bool { return name == "" || field.SameName(own, name) }); i >= 0 {
			return outputter.ReadOutput(names[i], argument)
		}
		known = append(known, names...)
	}
	if value, found := gameOutput(reader.Entity().Scene(), name, argument); found {
		return value, nil
	}
	if from := reader.Entity().Scene().Entity(source); from != nil && len(known) == 0 {
		return field.Value{}, fmt.Errorf("%s has no outputs", from.Name())
	}
	return field.Value{}, field.Unknown("output", cmp.Or(name, "to show"), known)
}

// gameOutput reads the outputs that the game itself has: Game:name for a game-wide value, which is 0 until it is set,
// and HasSave:slot. A value that has been set can also be read by its name alone.
func gameOutput(s *scene.Scene, name, argument string) (value field.Value, found bool) {
	g := play.Of(s)
	switch {
	case field.SameName(name, "HasSave"):
		return field.BoolOf(g != nil && g.Playing() && g.HasSave(argument)), true
	case field.SameName(name, "Game"):
		if g == nil || !g.Values().Has(argument) {
			return field.NumberOf(0), true
		}
		return g.Value(argument), true
	}
	if g == nil {
		return value, false
	}
	return g.Value(name), g.Values().Has(name)
}

// outputters yields the components that Read tries, in order.
func outputters(e *scene.Entity, source field.EntityID) iter.Seq[Outputter] {
	return func(yield func(Outputter) bool) {
		yieldFrom := func(holder *scene.Entity) (more bool) {
			for _, c := range holder.Components() {
				if outputter, ok := c.(Outputter); ok && !yield(outputter) {
					return false
				}
			}
			return true
		}
		s := e.Scene()
		if source != 0 {
			if named := s.Entity(source); named != nil {
				yieldFrom(named)
			}
			return
		}
		for above := e; above != nil; above = above.Parent() {
			if !yieldFrom(above) {
				return
			}
		}
		for _, traveler := range scene.All[Traveler](s) {
			for inside := range traveler.Entity().Tree() {
				if inside.Active() && !yieldFrom(inside) {
					return
				}
			}
		}
		for _, outputter := range scene.All[Outputter](s) {
			if !yield(outputter) {
				return
			}
		}
	}
}

// SuggestOutputs lists, for a field named Output, the outputs that a component could read from a source, or from
// anywhere if source is 0.
func SuggestOutputs(reader scene.Component, source field.EntityID, f *field.Field) (names []string) {
	if f.Name != "Output" {
		return nil
	}
	for outputter := range outputters(reader.Entity(), source) {
		for _, name := range outputter.OutputNames() {
			if outputter != reader && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// MatchesMessage compares two names of messages. It ignores letter case and surrounding spaces, since users type the
// name in two places.
func MatchesMessage(listensFor, message string) bool {
	return listensFor != "" && strings.EqualFold(strings.TrimSpace(listensFor), strings.TrimSpace(message))
}

// Suggestions implements scene.ValueSuggester.
func (t *Text) Suggestions(f *field.Field) []string { return SuggestOutputs(t, t.Source, f) }

// Suggestions implements scene.ValueSuggester.
func (c *Counter) Suggestions(f *field.Field) []string {
	if f.Name == "Counts" || f.Name == "ResetBy" {
		return MessagesSent(c.Scene())
	}
	return SuggestOutputs(c, c.Source, f)
}

// Suggestions implements scene.ValueSuggester.
func (s *Switch) Suggestions(f *field.Field) []string {
	if f.Name == "ToggledBy" || f.Name == "TurnedOnBy" || f.Name == "TurnedOffBy" {
		return MessagesSent(s.Scene())
	}
	return nil
}

// Sender is a component that sends messages which are in no field named Message.
type Sender interface{ MessagesSent() []string }

// MessagesSent lists the values of the Message fields of the scene's components, and what each Sender sends.
func MessagesSent(s *scene.Scene) []string {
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
	for _, sender := range scene.All[Sender](s) {
		for _, message := range sender.MessagesSent() {
			sent[strings.TrimSpace(message)] = true
		}
	}
	delete(sent, "")
	return slices.Sorted(maps.Keys(sent))
}
