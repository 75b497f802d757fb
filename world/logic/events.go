package logic

import (
	"fmt"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// MatchesEvent reports whether a name that a user typed, such as Hurt or Health.Hurt, means an event of a sender.
func MatchesEvent(listensFor string, sender scene.Component, event string) bool {
	return field.SameName(listensFor, event) || field.SameName(listensFor, sender.Type().Name+"."+event)
}

// EventsNear lists the events that a scene.EventObserver hears, each with its component's name before it.
func EventsNear(observer scene.Component) (names []string) {
	for _, e := range []*scene.Entity{observer.Entity(), observer.Entity().Parent()} {
		if e == nil {
			continue
		}
		for _, sender := range e.Components() {
			for _, f := range sender.Type().Fields {
				if f.Kind == field.EventKind {
					names = append(names, sender.Type().Name+"."+f.Name)
				}
			}
		}
	}
	return names
}

// CheckEvent returns an error unless a name means one of the EventsNear an observer.
func CheckEvent(observer scene.Component, name string) error {
	known := EventsNear(observer)
	for _, full := range known {
		_, short, _ := strings.Cut(full, ".")
		known = append(known, short)
	}
	if slices.ContainsFunc(known, func(event string) bool { return field.SameName(event, name) }) {
		return nil
	}
	return fmt.Errorf("this entity and its parent have %w", field.Unknown("event", name, known))
}
