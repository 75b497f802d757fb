package scripting

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/sequence"
	"tilewright/world/play"
)

// A script waits by playing the steps of a Sequence. Its own functions are steps too, held by name, so all that is left
// to do is plain data, and no Starlark runs meanwhile.

// Playing implements sequence.Runner.
func (s *Script) Playing() *sequence.Runs { return &s.Runs }

// IsWaiting reports whether the script has steps left to play.
func (s *Script) IsWaiting() bool { return len(s.Runs) > 0 }

// Stop ends all the steps that the script is playing.
func (s *Script) Stop() { sequence.End(s) }

// Play plays a step, a function or a list of those, beside any that the script is playing already.
func (s *Script) Play(context field.Context, steps starlark.Value) error {
	return s.playAfter(nil, context, steps)
}

// Wait is Play after some seconds.
func (s *Script) Wait(context field.Context, seconds fixed.Num, then starlark.Value) error {
	return s.playAfter([]field.Value{field.Object().With(sequence.Wait.String(), field.NumberOf(seconds.Decimal()))}, context, then)
}

func (s *Script) playAfter(first []field.Value, context field.Context, steps starlark.Value) error {
	if !s.Started {
		return errors.New("a script plays steps only once it has started")
	}
	data, err := s.stepData(steps)
	if err != nil {
		return err
	}
	if data.Shape != field.ListShape {
		data = field.ListOf(data)
	}
	var parsed sequence.Steps
	if err := parsed.Decode(field.ListOf(append(first, data.Items...)...), context); err != nil {
		return err
	}
	return sequence.Begin(s, parsed)
}

// Functions implements sequence.Caller. It reads the source, and runs nothing.
func (s *Script) Functions() (names []string) {
	if s.File == "" {
		return nil
	}
	code := s.host.check(s.File).code
	if code == nil {
		return nil
	}
	for _, statement := range code.syntax.Stmts {
		if def, isDef := statement.(*syntax.DefStmt); isDef {
			names = append(names, def.Name.Name)
		}
	}
	return names
}

// CallStep implements sequence.Caller.
func (s *Script) CallStep(function string) (data field.Value, context field.Context, err error) {
	if err := s.Start(play.Of(s.Scene())); err != nil || !s.Started { // A script on an entity that has always been off never starts.
		return data, context, err
	}
	result, err := s.callNamed(function)
	if err != nil {
		return data, context, err
	}
	if result == nil {
		return data, context, fmt.Errorf("%s: Script: %w", s.Entity().Name(), field.Unknown("function", function, s.Functions()))
	}
	if data, err = s.stepData(result); err != nil {
		err = fmt.Errorf("%s: Script: the result of %s: %w", s.Entity().Name(), function, err)
	}
	outer := s.host.running
	s.host.running = s // Paths are read as they are while the script runs.
	defer func() { s.host.running = outer }()
	return data, s.host.env.context(), err
}

// stepData converts steps to plain data, with each function in them replaced by its name.
func (s *Script) stepData(steps starlark.Value) (field.Value, error) {
	m, err := s.code()
	if err != nil {
		return noValue, err
	}
	named, err := (&functionNamer{module: m}).replace(steps, 0, true)
	if err != nil {
		return noValue, err
	}
	return s.host.env.ToData(named)
}

// functionNamer copies steps, and puts names in place of functions.
type functionNamer struct {
	module *module
	items  int
}

// replace copies one value. A function in the place of a step becomes a Call, and any other just its name.
func (n *functionNamer) replace(v starlark.Value, depth int, isStep bool) (starlark.Value, error) {
	const mostItems = 32 * sequence.MaxSteps
	if n.items++; n.items > mostItems {
		return nil, fmt.Errorf("has more than %d steps", sequence.MaxSteps)
	}
	if depth > maxNesting {
		return nil, errTooDeep
	}
	switch v := v.(type) {
	case *starlark.Function:
		name := starlark.String(n.module.nameOf(v))
		if name == "" {
			return nil, fmt.Errorf("%s must be defined at the top level of the script, so that it can rewind", v.Name())
		}
		if isStep {
			return dictOf([]starlark.Tuple{{starlark.String(sequence.Call.String()), name}}), nil
		}
		return name, nil
	case *starlark.Dict:
		entries := v.Items()
		for _, entry := range entries {
			var err error
			if entry[1], err = n.replace(entry[1], depth+1, false); err != nil {
				return nil, err
			}
		}
		return dictOf(entries), nil
	case *starlark.List, starlark.Tuple:
		var items starlark.Tuple
		for item := range starlark.Elements(v.(starlark.Iterable)) {
			item, err := n.replace(item, depth+1, true)
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		return items, nil
	}
	return v, nil
}
