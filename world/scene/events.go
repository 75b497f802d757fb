package scene

import (
	"fmt"
	"slices"

	"tilewright/world/field"
)

// maxSignalDepth limits how deeply messages and events may set each other off, which stops endless loops.
const maxSignalDepth = 64

// signals is the part of a Scene that delivers events and messages.
type signals struct {
	depth    int
	watchers map[eventKey][]Watcher
	// inStep means that a game step is running, so calls to code outside the game wait in deferred.
	// replaying means that the step has run before, so those calls are dropped.
	inStep, replaying bool
	deferred          []func() error
	// stepRuns counts the steps that have begun, including replayed ones.
	stepRuns int
}

type eventKey struct {
	entity ID
	field  *field.Field
}

// Event is a field that others can listen to. Its listeners are play state. They are held by name, so that they can
// be hashed and sent to other machines.
type Event struct{ listeners []Listener }

// Listener names a function of the EventHandler or HookHandler on an entity.
type Listener struct {
	Entity   ID
	Function string
}

// Watcher is a function outside the game, such as an editor script's, that hears an event. It runs after the step, and not in a replay.
type Watcher func(sender Component, value field.Value) error

// Kind implements field.Custom.
func (*Event) Kind() field.Kind { return field.EventKind }

// Encode implements field.Custom, so that listeners count in the game's hash.
func (e *Event) Encode(field.Context) field.Value {
	list := field.ListOf()
	for _, l := range e.listeners {
		list.Items = append(list.Items, field.NumberOf(l.Entity), field.TextOf(l.Function))
	}
	return list
}

// Decode implements field.Custom. Only the default, with no listeners, is ever read.
func (*Event) Decode(field.Value, field.Context) error { return nil }

// Listened is an Event or a Hook. A saved game keeps their listeners.
type Listened interface {
	Listeners() []Listener
	SetListeners([]Listener)
}

// Listeners implements Listened.
func (e *Event) Listeners() []Listener { return e.listeners }

// SetListeners implements Listened.
func (e *Event) SetListeners(listeners []Listener) { e.listeners = listeners }

func eventIn(c Component, f *field.Field) *Event { return storage(c, f).Addr().Interface().(*Event) }

// Listen adds a listener to a component's event if it is not there yet, or with on false removes it.
func Listen(c Component, f *field.Field, listener Listener, on bool) {
	event := eventIn(c, f)
	if slices.Contains(event.listeners, listener) == on {
		return
	}
	listeners := slices.DeleteFunc(slices.Clone(event.listeners), func(l Listener) bool { return l == listener })
	if on {
		listeners = append(listeners, listener)
	}
	Modify(c, func() { event.listeners = listeners })
}

// Watch adds a watcher to a component's event, and returns a function that removes it.
func Watch(c Component, f *field.Field, watcher Watcher) (stop func()) {
	s, key := c.Entity().scene, eventKey{c.Entity().id, f}
	if s.watchers == nil {
		s.watchers = map[eventKey][]Watcher{}
	}
	place := len(s.watchers[key])
	s.watchers[key] = append(s.watchers[key], watcher)
	return func() { s.watchers[key][place] = nil }
}

// Raise calls the observers, listeners and watchers of a component's event, which is given by the name of its field.
func Raise(c Component, name string, value field.Value) error {
	s, f := c.Entity().scene, c.Type().Field(name)
	return s.Signal(name, func() error {
		for _, observer := range s.observersOf(c.Entity()) { // They come first, since a listener may remove the entity.
			if err := s.Commands.Transiently(func() error { return observer.Observe(c, name) }); err != nil {
				return err
			}
		}
		for _, l := range eventIn(c, f).listeners {
			e := s.byID[l.Entity]
			if handler := Get[EventHandler](e); handler != nil && e.Active() {
				if err := s.Commands.Transiently(func() error { return handler.Handle(l.Function, c, value) }); err != nil {
					return err
				}
			}
		}
		for _, watcher := range s.watchers[eventKey{c.Entity().id, f}] {
			if watcher == nil {
				continue
			}
			if err := s.AfterStep(func() error { return watcher(c, value) }); err != nil {
				return err
			}
		}
		return nil
	})
}

// observersOf lists the EventObservers that are on an entity or its children, and are turned on.
func (s *Scene) observersOf(e *Entity) []EventObserver {
	index := s.indexed()
	if index.observers == nil {
		index.observers = map[*Entity][]EventObserver{}
		for _, observer := range All[EventObserver](s) {
			own := observer.Entity()
			index.observers[own] = append(index.observers[own], observer)
			index.observers[own.parent] = append(index.observers[own.parent], observer)
		}
	}
	return index.observers[e]
}

// Announce raises an event with a value, and then sends the component's message with the component's entity. The message
// is given as a pointer to its field, since a listener to the event may change that field.
func Announce(c Component, event string, value field.Value, message *string) error {
	if err := Raise(c, event, value); err != nil {
		return err
	}
	return c.Entity().scene.Send(*message, c.Entity().AsValue())
}

// Signal runs deliver, which may lead to further calls of Signal. If those nest too deeply, it returns an error with the name.
func (s *Scene) Signal(name string, deliver func() error) error {
	if s.depth >= maxSignalDepth {
		return fmt.Errorf("%s sets itself off without end (%d deep)", name, maxSignalDepth)
	}
	s.depth++
	defer func() { s.depth-- }()
	return deliver()
}

// HoldWatchers runs a game step, and returns the calls that AfterStep held back during it. A replay returns none.
func (s *Scene) HoldWatchers(replay bool, step func() error) ([]func() error, error) {
	s.inStep, s.replaying = true, replay
	s.stepRuns++
	defer func() { s.inStep, s.replaying, s.deferred = false, false, nil }()
	err := step()
	return s.deferred, err
}

// AfterStep runs work that reaches outside the game once the running step is over, and not in a replay.
// Outside a step it runs at once.
func (s *Scene) AfterStep(work func() error) error {
	switch {
	case s.replaying:
	case s.inStep:
		s.deferred = append(s.deferred, work)
	default:
		return work()
	}
	return nil
}

// HasListeners reports whether raising the event of a component might reach anyone, so that hot paths can skip building its value.
func (e *Event) HasListeners(of Component) bool {
	s := of.Entity().scene
	return len(e.listeners) > 0 || s.HasWatchers() || len(s.observersOf(of.Entity())) > 0
}

// HasWatchers reports whether a Watcher has ever been added to any event in the scene.
func (s *Scene) HasWatchers() bool { return len(s.watchers) > 0 }
