// Package transfer copies a playing scene to another machine, for a player who joins a network game or falls out of step.
//
// Write encodes every entity with all its play state, and Read replaces a scene's entities with the result. Fields are
// sent automatically. A component with other state is a StateSerializer, and one with data that other machines do not need is a Filter.
package transfer

import (
	"fmt"
	"reflect"

	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/scene"
)

// StateSerializer is a component with play state outside its stored fields. It must also send its computed fields itself.
type StateSerializer interface {
	WriteState(w *wire.Writer)
	// ReadState runs on a new component that already has its stored fields, while the scene is still being built.
	ReadState(r *wire.Reader)
}

// Filter is a component that holds data which other machines do not need, such as the unknown parts of a Tiled file.
type Filter interface {
	// ForTransfer returns a copy with only what another machine needs, or nil if it needs nothing.
	ForTransfer() scene.Component
}

// isSent is false for a computed field that is derived from other fields, or that its component sends itself.
func isSent(c scene.Component, f *field.Field) bool {
	_, sendsItself := c.(StateSerializer)
	return !f.Computed || !sendsItself && !f.Unsaved && !f.ReadOnly
}

// sentInFileForm reports whether a field is sent in the form that files use, so that the code which checks
// files checks it too. Other fields are sent bit for bit.
func sentInFileForm(c scene.Component, f *field.Field) bool {
	if f.Computed || f.Unsaved {
		return f.Computed
	}
	_, custom := reflect.TypeAssert[field.Custom](f.Storage(reflect.ValueOf(c)).Addr())
	return custom || f.Kind == field.TileListKind || f.Kind == field.RunsKind
}

func fileForm(c scene.Component, f *field.Field) []byte {
	var w wire.Writer
	wire.Put(&w, f.Get(reflect.ValueOf(c), c.Entity().Scene().Context()))
	return w.Bytes
}

// Write encodes a scene's entities with all their play state, and the tilesets that differ from their files.
func Write(w *wire.Writer, s *scene.Scene) {
	w.Dir = s.Dir
	wire.Put(w, s.Art.NotOnDisk())
	wire.Put(w, s.IDCounters())
	wire.Put(w, s.Links())
	writeEntities(w, s.Parked())
	writeEntities(w, s.Roots())
}

func writeEntities(w *wire.Writer, entities []*scene.Entity) {
	wire.Put(w, uint(len(entities)))
	for _, e := range entities {
		if w.Err != nil {
			return
		}
		wire.Put(w, e.State())
		components := componentsToSend(e)
		wire.Put(w, uint(len(components)))
		for _, c := range components {
			writeComponent(w, c)
			if w.Err != nil {
				w.Err = fmt.Errorf("%s: %s: %w", e.Name(), c.Type().Name, w.Err)
				return
			}
		}
		writeEntities(w, e.Children())
	}
}

func componentsToSend(e *scene.Entity) []scene.Component {
	sent := make([]scene.Component, 0, len(e.Components()))
	for _, c := range e.Components() {
		if filter, ok := c.(Filter); ok {
			c = filter.ForTransfer()
		}
		if c != nil {
			sent = append(sent, c)
		}
	}
	return sent
}

func writeComponent(w *wire.Writer, c scene.Component) {
	wire.Put(w, c.Type().Name)
	for _, f := range c.Type().Fields {
		switch {
		case !isSent(c, f):
		case sentInFileForm(c, f):
			wire.Put(w, fileForm(c, f))
		default:
			w.Value(f.Storage(reflect.ValueOf(c)))
		}
		if w.Err != nil {
			w.Err = fmt.Errorf("%s %w", f.Name, w.Err)
			return
		}
	}
	if serializer, ok := c.(StateSerializer); ok {
		serializer.WriteState(w)
	}
}
