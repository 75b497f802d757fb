package scripting

import (
	"fmt"

	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// setHook gives a field its function, or with None takes that away.
func (e *Env) setHook(c scene.Component, f *field.Field, value starlark.Value) error {
	var hook scene.Hook
	switch fn, callable := value.(starlark.Callable); {
	case value == starlark.None:
	case !callable:
		return fmt.Errorf("%s: %w", f.Name, wants("a function or None", value))
	case e.host == nil:
		hook = scene.ExternalHook(func(question field.Value) (field.Value, error) {
			answer, err := e.call(fn, starlark.Tuple{e.Unpack(question)})
			if err != nil {
				return noValue, err
			}
			return e.Pack(answer)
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

// Answer implements scene.HookHandler.
func (s *Script) Answer(function string, question field.Value) (field.Value, bool, error) {
	answer, err := s.callNamed(function, s.host.env.Unpack(question))
	if answer == nil || err != nil {
		return noValue, false, err
	}
	data, err := s.host.env.Pack(answer)
	return data, true, err
}
