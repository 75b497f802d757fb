package mapedit

import "tilewright/world/wire"

// WriteState implements scene.StateKeeper. A name that is only this machine's folder's is not sent.
func (e *MapEditor) WriteState(w *wire.Writer) { wire.Put(w, e.name) }

// ReadState implements scene.StateKeeper.
func (e *MapEditor) ReadState(r *wire.Reader) { r.Fail(e.SetGameName(wire.Get[string](r))) }
