package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sort"

	"tilewright/world/field"
)

// Hook is a field that holds one function, which its component calls to get an answer, such as whether a move is
// allowed. The function is play state. It belongs either to a HookHandler in the scene or to code outside the game.
type Hook struct {
	listener Listener
	external *externalHook
}

// ExternalFunc is a Hook's function that lives outside the game, such as one in an editor script. A replay does not
// call it, but uses the answers that it gave the first time.
type ExternalFunc func(question field.Value) (field.Value, error)

// externalHook is an ExternalFunc with the log of its answers. The log is not rewound.
type externalHook struct {
	call ExternalFunc
	// log has an entry for each step whose answers differ from those of the previous entry.
	log []answers
	// run is the scene's stepRuns at the last call, and asked counts the calls in that run.
	run, asked int
}

type answers struct {
	step  int
	given []field.Value
}

// Kind implements field.Custom.
func (*Hook) Kind() field.Kind { return field.FunctionKind }

// Encode implements field.Custom: the function's name, or nothing if there is none.
func (h *Hook) Encode(field.Context) field.Value {
	switch {
	case h.external != nil:
		return field.TextOf("an editor script's function")
	case h.IsSet():
		return field.TextOf(h.listener.Function)
	}
	return field.Value{}
}

// Decode implements field.Custom. Only the default, with no function, is ever read.
func (*Hook) Decode(field.Value, field.Context) error { return nil }

// Listeners implements Listened.
func (h *Hook) Listeners() []Listener {
	if h.listener == (Listener{}) {
		return nil
	}
	return []Listener{h.listener}
}

// SetListeners implements Listened.
func (h *Hook) SetListeners(listeners []Listener) {
	*h = Hook{}
	if len(listeners) > 0 {
		h.listener = listeners[0]
	}
}

// IsSet reports whether the hook has a function.
func (h *Hook) IsSet() bool { return *h != Hook{} }

// HookTo returns a hook that calls a function of the HookHandler on an entity.
func HookTo(listener Listener) Hook { return Hook{listener: listener} }

// ExternalHook returns a hook that calls a function outside the game.
func ExternalHook(call ExternalFunc) Hook { return Hook{external: &externalHook{call: call}} }

// SetHook sets a component's Hook field. The zero Hook removes the function.
func SetHook(c Component, f *field.Field, hook Hook) {
	Modify(c, func() { storage(c, f).Set(reflect.ValueOf(hook)) })
}

// Ask calls the hook's function, or returns otherwise if there is none. name identifies the hook in errors.
func (h *Hook) Ask(s *Scene, name string, question, otherwise field.Value) (field.Value, error) {
	answer := otherwise
	err := s.Signal(name, func() (err error) {
		if h.external != nil {
			if answer, err = h.external.ask(s, question); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		} else if e := s.byID[h.listener.Entity]; Get[HookHandler](e) != nil && e.Active() {
			given, known, err := Get[HookHandler](e).Answer(h.listener.Function, question)
			if known {
				answer = given
			}
			return err
		}
		return nil
	})
	return answer, err
}

// Allows is Ask for a question of yes or no. With no function, the answer is yes.
func (h *Hook) Allows(s *Scene, name string, question field.Value) (bool, error) {
	answer, err := h.Ask(s, name, question, field.BoolOf(true))
	return answer.Bool || answer.Number != 0 || answer.Shape == field.TextShape && answer.Text != "" || len(answer.Items) > 0, err
}

// ask calls the function and logs its answer or, in a replay, looks the answer up in the log.
func (x *externalHook) ask(s *Scene, question field.Value) (field.Value, error) {
	if !s.inStep {
		return x.call(question)
	}
	if x.run != s.stepRuns {
		x.run, x.asked = s.stepRuns, 0
		if !s.replaying {
			x.beginStep(s.Steps)
		}
	}
	x.asked++
	if s.replaying {
		if at := x.upTo(s.Steps); at > 0 && x.asked <= len(x.log[at-1].given) {
			return x.log[at-1].given[x.asked-1], nil
		}
		return field.Value{}, errors.New("the replay called this function more often than the game did, so no answer was recorded")
	}
	version, place := s.Version(), len(x.log)-1
	answer, err := x.call(question)
	if err == nil && s.Version() != version {
		err = errors.New("an editor script's function may only answer; a change to the scene would not replay")
	}
	x.log[place].given = append(x.log[place].given, answer)
	return answer, err
}

// upTo counts the log's entries up to and including a step.
func (x *externalHook) upTo(step int) int {
	return sort.Search(len(x.log), func(i int) bool { return x.log[i].step > step })
}

// beginStep adds an entry for a step. First it drops the entries from after a rewind, and the last one if it repeats the one before.
func (x *externalHook) beginStep(step int) {
	x.log = x.log[:x.upTo(step-1)]
	if last := len(x.log) - 1; last > 0 && slices.EqualFunc(x.log[last].given, x.log[last-1].given, field.Value.Equal) {
		x.log = x.log[:last]
	}
	x.log = append(x.log, answers{step: step})
}
