package scripting

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/scene"
)

// A Script's State is plain data between calls, so that it can be rewound. A script reads it as a dict, which is filled in
// anew for each outermost call. A dict that kept its values longer could hold the same list in two places, which one
// restored by a rewind would not, and the replay would differ.

// openStates holds the dicts that scripts have read since the outermost call began.
type openStates struct {
	// inOrder is the order in which they were read, and will be stored. byScript has all but the first, since most calls
	// read only one.
	inOrder  []openState
	byScript map[*Script]int
	spare    spareDict
}

type openState struct {
	script *Script
	dict   *starlark.Dict
}

// spareDict is the first dict of the last call. No script can still change it, and most often the next State has the same
// keys, so only the values need to be set.
type spareDict struct {
	dict *starlark.Dict
	// names are the dict's keys, and keys are the same as Starlark's values.
	names []string
	keys  []starlark.Value
}

func (o *openStates) find(s *Script) *openState {
	if len(o.inOrder) > 0 && o.inOrder[0].script == s {
		return &o.inOrder[0]
	}
	if i, open := o.byScript[s]; open {
		return &o.inOrder[i]
	}
	return nil
}

// put notes a dict to be stored as a Script's State when the outermost call ends.
func (o *openStates) put(s *Script, dict *starlark.Dict) {
	if open := o.find(s); open != nil {
		open.dict = dict
		return
	}
	if len(o.inOrder) > 0 {
		if o.byScript == nil {
			o.byScript = map[*Script]int{}
		}
		o.byScript[s] = len(o.inOrder)
	}
	o.inOrder = append(o.inOrder, openState{s, dict})
}

// storeStates stores the open dicts, unless the call has failed with an error, and forgets them.
func (h *host) storeStates(err error) error {
	o := &h.states
	for _, open := range o.inOrder {
		if err == nil {
			err = h.env.storeState(open.script, open.dict)
		}
	}
	if len(o.inOrder) > 0 && err == nil {
		o.spare.keep(o.inOrder[0].dict, &o.inOrder[0].script.State)
	}
	clear(o.inOrder)
	o.inOrder, o.byScript = o.inOrder[:0], nil
	return err
}

// keep takes a dict that has just been stored as some data.
func (spare *spareDict) keep(dict *starlark.Dict, stored *field.Value) {
	spare.dict = dict
	if !slices.Equal(spare.names, stored.Keys) {
		spare.names, spare.keys = stored.Keys, dict.Keys()
	}
}

// take returns the dict with the values of some data, or nil if that has other keys or the dict has been frozen.
func (spare *spareDict) take(e *Env, data *field.Value) *starlark.Dict {
	dict := spare.dict
	if dict == nil || len(data.Keys) == 0 || data.Text != dictMark || !slices.Equal(spare.names, data.Keys) {
		return nil
	}
	spare.dict = nil
	for i, key := range spare.keys {
		if dict.SetKey(key, e.FromData(data.Items[i])) != nil {
			return nil
		}
	}
	return dict
}

// state returns a Script's State as a dict.
func (e *Env) state(s *Script) *starlark.Dict {
	if e.host == nil {
		dict := e.newState(s)
		dict.Freeze() // An editor script's changes to the dict would never be stored, so they are refused.
		return dict
	}
	states := &e.host.states
	if open := states.find(s); open != nil {
		return open.dict
	}
	dict := states.spare.take(e, &s.State)
	if dict == nil {
		dict = e.newState(s)
	}
	states.put(s, dict)
	return dict
}

func (e *Env) newState(s *Script) *starlark.Dict {
	if dict, ok := e.FromData(s.State).(*starlark.Dict); ok {
		return dict
	}
	return new(starlark.Dict)
}

// setState carries out an assignment to a Script's State.
func (e *Env) setState(s *Script, value starlark.Value) error {
	dict, ok := value.(*starlark.Dict)
	switch {
	case !ok:
		return fmt.Errorf("%s: %w", stateField.Name, wrongType("a dict", value))
	case !e.game().Playing():
		return fmt.Errorf("%s can be set only during play", stateField.Name)
	case e.host == nil:
		return e.storeState(s, dict)
	}
	e.host.states.put(s, dictOf(dict.Items())) // A copy, since it may be a frozen global.
	return nil
}

// storeState converts a dict to plain data and puts it in a Script's State, unless nothing has changed.
func (e *Env) storeState(s *Script, state *starlark.Dict) error {
	data, same, err := (&dataEncoder{env: e}).encodeDict(state, &s.State)
	if err != nil {
		return fmt.Errorf("%s: %w", stateField.Name, err)
	}
	if state.Len() == 0 {
		data, same = noValue, s.State.Shape == field.NullShape
	}
	if !same {
		scene.Modify(s, func() { s.State = data })
	}
	return nil
}
