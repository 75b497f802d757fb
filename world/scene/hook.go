package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sort"

	"tilewright/world/field"
)

// Hook is a field that holds one function, which the component asks for an answer. It is play state.
type Hook struct {
	listener Listener
	outside  *outsider
}

// ExternalFunc answers from outside the game. A replay is given what it said the first time.
type ExternalFunc func(question field.Value) (field.Value, error)

// outsider is an Advisor and the log of its answers, which does not rewind.
type outsider struct {
	advise ExternalFunc
	// log has an entry for each step whose answers differ from those of the entry before.
	log []answers
	// run is the step that last asked, and asked how many times it has.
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
	case h.outside != nil:
		return field.TextOf("an editor script's function")
	case h.IsSet():
		return field.TextOf(h.listener.Function)
	}
	return field.Value{}
}

// Decode implements field.Custom. Only the default, with no function, is ever read.
func (*Hook) Decode(field.Value, field.Context) error { return nil }

// IsSet says whether there is a function to ask.
func (h *Hook) IsSet() bool { return *h != Hook{} }

// HookTo holds a function of the Answerer on an entity.
func HookTo(listener Listener) Hook { return Hook{listener: listener} }

// ExternalHook holds a function from outside the game.
func ExternalHook(advise ExternalFunc) Hook { return Hook{outside: &outsider{advise: advise}} }

// SetHook gives a component's field its function, or with the zero Hook takes that away.
func SetHook(c Component, f *field.Field, hook Hook) {
	Modify(c, func() { storage(c, f).Set(reflect.ValueOf(hook)) })
}

// Ask calls the function, which errors know by a name. With none to call, the answer is otherwise.
func (h *Hook) Ask(s *Scene, name string, question, otherwise field.Value) (field.Value, error) {
	answer := otherwise
	err := s.Signal(name, func() (err error) {
		if h.outside != nil {
			if answer, err = h.outside.ask(s, question); err != nil {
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

// Allows asks a question of yes or no. With no function, it is yes.
func (h *Hook) Allows(s *Scene, name string, question field.Value) (bool, error) {
	answer, err := h.Ask(s, name, question, field.BoolOf(true))
	return answer.Bool || answer.Number != 0 || answer.Shape == field.TextShape && answer.Text != "" || len(answer.Items) > 0, err
}

func (o *outsider) ask(s *Scene, question field.Value) (field.Value, error) {
	if !s.deferring {
		return o.advise(question)
	}
	if o.run != s.runs {
		o.run, o.asked = s.runs, 0
		if !s.silent {
			o.open(s.Clock)
		}
	}
	o.asked++
	if s.silent {
		if at := o.upTo(s.Clock); at > 0 && o.asked <= len(o.log[at-1].given) {
			return o.log[at-1].given[o.asked-1], nil
		}
		return field.Value{}, errors.New("the replay asked what the game did not")
	}
	version, place := s.Version(), len(o.log)-1
	answer, err := o.advise(question)
	if err == nil && s.Version() != version {
		err = errors.New("an editor script's function may only answer; a change to the scene would not replay")
	}
	o.log[place].given = append(o.log[place].given, answer)
	return answer, err
}

func (o *outsider) upTo(step int) int {
	return sort.Search(len(o.log), func(i int) bool { return o.log[i].step > step })
}

// open starts a step's entry. It drops those that a rewind left ahead, and the last if it said nothing new.
func (o *outsider) open(step int) {
	o.log = o.log[:o.upTo(step-1)]
	if last := len(o.log) - 1; last > 0 && slices.EqualFunc(o.log[last].given, o.log[last-1].given, field.Value.Equal) {
		o.log = o.log[:last]
	}
	o.log = append(o.log, answers{step: step})
}
