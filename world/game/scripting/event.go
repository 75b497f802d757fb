package scripting

import (
	"errors"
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

// watch is an editor script's function on an event.
type watch struct {
	sender handle
	field  *field.Field
	fn     starlark.Value
	stop   func()
}

// Add starts calling a function, if it does not already.
func (ev *event) Add(fn starlark.Callable) error { return ev.listen(fn, true) }

// Remove stops calling a function.
func (ev *event) Remove(fn starlark.Callable) error { return ev.listen(fn, false) }

func (ev *event) listen(fn starlark.Callable, on bool) error {
	target, err := ev.sender.target()
	if err != nil {
		return err
	}
	sender, _ := reflect.TypeAssert[scene.Component](target)
	if ev.env.host == nil {
		ev.watch(sender, fn, on)
		return nil
	}
	listener, err := ev.env.host.listener(fn)
	if err == nil {
		scene.Listen(sender, ev.field, listener, on)
	}
	return err
}

// listener names a function of the script that is running.
func (h *host) listener(fn starlark.Callable) (scene.Listener, error) {
	name := h.running.module.nameOf(fn)
	if name == "" {
		return scene.Listener{}, errors.New("needs a function defined at the top level of the script, so that it can rewind")
	}
	return scene.Listener{Entity: h.running.Entity().ID(), Function: name}, nil
}

func (ev *event) watch(sender scene.Component, fn starlark.Callable, on bool) {
	e := ev.env
	e.watches = slices.DeleteFunc(e.watches, func(w watch) bool { return !e.editor.IsOpen(w.sender.scene) })
	at := slices.IndexFunc(e.watches, func(w watch) bool { return w.sender == *ev.sender && w.field == ev.field && w.fn == fn })
	switch {
	case on && at < 0:
		stop := scene.Watch(sender, ev.field, func(sender scene.Component, value field.Value) error {
			_, err := e.call(fn, starlark.Tuple{e.ComponentHandle(sender), e.Unpack(value)})
			return err
		})
		e.watches = append(e.watches, watch{*ev.sender, ev.field, fn, stop})
	case !on && at >= 0:
		e.watches[at].stop()
		e.watches = slices.Delete(e.watches, at, at+1)
	}
}
