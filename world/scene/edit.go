package scene

import (
	"reflect"

	"tilewright/world/scene/history"
)

// These methods are the parts of Scene.Changes that most components need.

// Do runs an edit as one undo step. If the edit fails or panics, the scene is left as it was.
// Calls may nest, and the outermost label names the step.
func (s *Scene) Do(label string, edit func() error) error { return s.Changes.Do(label, edit) }

// Apply makes a change by swapping it in, and records it.
func (s *Scene) Apply(label string, change history.Change) { s.Changes.Apply(label, change) }

// Record keeps a change that has already been made. Outside Do it becomes an undo step with this label.
func (s *Scene) Record(label string, change history.Change) { s.Changes.Record(label, change) }

// Version goes up with every change to the scene, including undo and redo.
func (s *Scene) Version() uint64 { return s.Changes.Version() }

// Editing reports whether the caller is inside Do.
func (s *Scene) Editing() bool { return s.Changes.Editing() }

// Recording reports whether a game is playing the scene, and so takes its changes in place of the undo stack.
func (s *Scene) Recording() bool { return s.Changes.Recording() }

// SetRecording hands the scene's changes to a game that starts, or back to the undo stack when it stops.
func (s *Scene) SetRecording(on bool) {
	if on {
		s.ids.LastBeforePlay, s.ids.CountBeforePlay = s.ids.Last, ID(s.Count())
	}
	s.pool = snapshotPool{}
	s.Changes.SetRecording(on)
}

// Assign sets a variable that lives outside the entities, so that it undoes and rewinds with them.
func Assign[T any](s *Scene, label string, target *T, value T) {
	history.Assign(s.Changes, label, target, value)
}

// Touch must be called before a game step writes to a component, so that the write can be rewound.
// Code that users can call from outside a step uses Modify instead.
func Touch(c Component) {
	b := c.base()
	s := b.entity.scene
	if s.Changes.FirstTouch(&b.mark) {
		s.Record(b.kind.touchLabel, s.pool.snapshot(c, b.kind))
	}
	s.recent.add(b.entity, false)
	s.Changes.BumpVersion()
}

// Modify runs a write to a component so that it undoes, rewinds and replays.
func Modify(c Component, write func()) {
	commands := c.Entity().scene.Commands
	if !commands.Enabled() {
		Touch(c)
		write()
		return
	}
	before := reflect.ValueOf(c.Type().copyOf(c))
	Touch(c)
	write()
	for _, f := range c.Type().Fields {
		if f.Computed {
			continue
		}
		now := storage(c, f).Interface()
		if reflect.DeepEqual(now, f.Storage(before).Interface()) {
			continue
		}
		repeat := componentCommand(c, func(c Component) error {
			Modify(c, func() { storage(c, f).Set(reflect.ValueOf(now)) })
			return nil
		})
		if f.Unsaved {
			commands.AddTransient(repeat)
		} else {
			commands.Add(repeat)
		}
	}
}

// LogCommand notes how a replay repeats an edit to a component, if the edit comes from outside a playing game.
// The replay skips it if the component is gone by then.
func LogCommand[C Component](c C, repeat func(C) error) {
	if commands := c.Entity().scene.Commands; commands.Enabled() {
		commands.Add(componentCommand(c, repeat))
	}
}

// LogCommand is the function LogCommand for an edit to an entity.
func (e *Entity) LogCommand(repeat func(*Entity) error) {
	if e.scene.Commands.Enabled() {
		e.scene.Commands.Add(e.command(repeat))
	}
}

// command finds the entity by its id when it runs, because a replay makes new Entity values for those that play spawned.
func (e *Entity) command(repeat func(*Entity) error) func() error {
	s, id := e.scene, e.id
	return func() error {
		if target := s.entityOrRoot(id); target != nil {
			return repeat(target)
		}
		return nil
	}
}

func componentCommand[C Component](c C, repeat func(C) error) func() error {
	t := c.Type()
	return c.Entity().command(func(e *Entity) error {
		if target, ok := e.Component(t).(C); ok {
			return repeat(target)
		}
		return nil
	})
}
