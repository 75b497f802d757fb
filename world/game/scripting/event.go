package scripting

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// event is a component's event, as scripts see it.
type event struct {
	env    *Env
	sender *handle
	field  *field.Field
}

var _ = field.Declare[*event]("Event", "Something that happens to a component. A function that listens gets (sender, value).",
	field.Method("Add(fn)", "Starts calling a function. From a scene's script it must be a top-level one, and may take self first."),
	field.Method("Remove(fn)", "Stops calling a function."),
)

// subscription is a function that an editor script has added to an event.
type subscription struct {
	sender handle
	field  *field.Field
	fn     starlark.Value
	stop   func()
}

// Add makes the event call a function. Adding a function twice has no further effect.
func (ev *event) Add(fn starlark.Callable) error { return ev.listen(fn, true) }

// Remove stops calling a function.
func (ev *event) Remove(fn starlark.Callable) error { return ev.listen(fn, false) }

// listen adds a function to the event, or removes it.
func (ev *event) listen(fn starlark.Callable, on bool) error {
	target, err := ev.sender.target()
	if err != nil {
		return err
	}
	sender, _ := reflect.TypeAssert[scene.Component](target)
	if ev.env.host == nil {
		ev.subscribe(sender, fn, on)
		return nil
	}
	listener, err := ev.env.host.listener(fn)
	if err == nil {
		scene.Listen(sender, ev.field, listener, on)
	}
	return err
}

// listener refers to a function of the running script by its name, a form that the scene can store and rewind.
func (h *host) listener(fn starlark.Callable) (scene.Listener, error) {
	name := h.running.module.nameOf(fn)
	if name == "" {
		return scene.Listener{}, errors.New("needs a function defined at the top level of the script, so that it can rewind")
	}
	return scene.Listener{Entity: h.running.Entity().ID(), Function: name}, nil
}

// subscribe adds or removes an editor script's function. It also forgets the subscriptions to scenes that have been
// closed.
func (ev *event) subscribe(sender scene.Component, fn starlark.Callable, on bool) {
	e := ev.env
	e.subscriptions = slices.DeleteFunc(e.subscriptions, func(sub subscription) bool { return !e.editor.IsOpen(sub.sender.scene) })
	at := slices.IndexFunc(e.subscriptions, func(sub subscription) bool { return sub.sender == *ev.sender && sub.field == ev.field && sub.fn == fn })
	switch {
	case on && at < 0:
		stop := scene.Watch(sender, ev.field, func(sender scene.Component, value field.Value) error {
			_, err := e.call(fn, starlark.Tuple{e.ComponentHandle(sender), e.FromData(value)})
			return err
		})
		e.subscriptions = append(e.subscriptions, subscription{*ev.sender, ev.field, fn, stop})
	case !on && at >= 0:
		e.subscriptions[at].stop()
		e.subscriptions = slices.Delete(e.subscriptions, at, at+1)
	}
}

// setHook assigns a script's function to a field of type scene.Hook. None clears the field.
func (e *Env) setHook(c scene.Component, f *field.Field, value starlark.Value) error {
	var hook scene.Hook
	fn, callable := value.(starlark.Callable)
	switch {
	case value == starlark.None:
	case !callable:
		return fmt.Errorf("%s: %w", f.Name, wrongType("a function or None", value))
	case e.host == nil:
		hook = scene.ExternalHook(func(question field.Value) (field.Value, error) {
			answer, err := e.call(fn, starlark.Tuple{e.FromData(question)})
			if err != nil {
				return noValue, err
			}
			return e.ToData(answer)
		})
	default:
		listener, err := e.host.listener(fn)
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
		hook = scene.HookTo(listener)
	}
	scene.SetHook(c, f, hook)
	return nil
}
