package transfer

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/field/wire"
	"tilewright/world/scene"
)

// reader builds entities from what Write encoded.
type reader struct {
	*wire.Reader
	scene   *scene.Scene
	context field.Context
	// trusted holds the field values that need no checking: those already read, and the scene's own, which may name
	// art outside the project.
	trusted map[fieldForm]reflect.Value
}

// fieldForm is a field with one value of it, encoded by fileForm.
type fieldForm struct {
	field *field.Field
	form  string
}

// Read replaces every entity of a scene with those that Write encoded, as one edit. The data may be hostile, so a path
// in it must lie within a folder, unless the scene already uses that path or it is listed as trusted.
func Read(data *wire.Reader, s *scene.Scene, within string, trusted []field.Path) error {
	r := reader{data, s, s.Context(), map[fieldForm]reflect.Value{}}
	r.context.Within = within
	trusted = slices.Concat(trusted, s.Prefabs.Paths(), s.Art.Files(), s.Art.Embedded())
	for _, link := range s.Links() {
		trusted = append(trusted, link.File)
	}
	for e := range s.WithParked() {
		for _, c := range e.Components() {
			trusted = append(trusted, r.trust(c)...)
		}
	}
	r.Resolve = Resolver(s, within, trusted)
	return s.Do("", func() error {
		s.Clear()
		r.tilesets()
		ids := wire.Get[scene.IDCounters](data)
		s.Reserve(ids.Last)
		s.SetLinks(wire.Get[map[scene.ID]field.Link](data))
		r.children(nil, ids.Last)
		s.Park(slices.Clone(s.Roots()))
		r.children(nil, ids.Last)
		s.SetIDCounters(ids)
		return r.End()
	})
}

// Resolver returns a wire.Reader's Resolve, which refuses a path that is neither within a folder nor trusted.
func Resolver(s *scene.Scene, within string, trusted []field.Path) func(string) (field.Path, error) {
	context, paths := s.Context(), map[string]field.Path{}
	context.Within = within
	for _, path := range slices.Compact(slices.Sorted(slices.Values(trusted))) {
		paths[context.Relative(path)] = path
	}
	return func(written string) (path field.Path, err error) {
		if path = paths[written]; path == "" {
			path, err = context.Resolve(written)
			paths[written] = path
		}
		return path, err
	}
}

// tilesets reads the tilesets that were changed during play, as when players set collisions, and resets the others to their files.
func (r *reader) tilesets() {
	library, theirs := r.scene.Art, wire.Get[map[field.Path]*art.Tileset](r.Reader)
	for name := range library.NotOnDisk() {
		if source := library.Entry(name); !source.Embedded {
			scene.Assign(r.scene, "", &source.Tileset, source.OnDisk())
		}
	}
	for name, tileset := range theirs {
		if tileset != nil {
			r.Fail(tileset.Validate())
		}
		if r.Err == nil {
			scene.Assign(r.scene, "", &library.Entry(name).Tileset, tileset)
		}
	}
}

// trust notes the values in a component that the scene already has, and returns its paths.
func (r *reader) trust(c scene.Component) (paths []field.Path) {
	for _, f := range c.Type().Fields {
		if f.Computed {
			continue
		}
		storage := f.Storage(reflect.ValueOf(c))
		if path, ok := reflect.TypeAssert[field.Path](storage); ok {
			paths = append(paths, path)
		} else if sentInFileForm(c, f) && !storage.IsZero() {
			r.trusted[fieldForm{f, string(fileForm(c, f))}] = storage
		}
	}
	return paths
}

// children reads a list of entities into a parent, or with nil into the top of the Hierarchy.
func (r *reader) children(parent *scene.Entity, lastID scene.ID) {
	const entityBytes, componentBytes = 512, 256
	for n := r.Count(entityBytes); n > 0 && r.Err == nil; n-- {
		state := wire.Get[scene.EntityState](r.Reader)
		if !r.Check(state.ID != 0 && state.ID <= lastID && r.scene.Entity(state.ID) == nil) {
			return
		}
		e, err := r.scene.SpawnWithState(state, parent)
		if err != nil {
			r.Fail(err)
			return
		}
		for n := r.Count(componentBytes); n > 0 && r.Err == nil; n-- {
			r.component(e)
		}
		for _, c := range e.Components() {
			for _, name := range c.Type().Needs {
				needed, _ := e.GetComponent(name)
				r.Check(needed != nil)
			}
		}
		r.children(e, lastID)
	}
}

func (r *reader) component(e *scene.Entity) {
	name := wire.Get[string](r.Reader)
	types := scene.Types()
	at := slices.IndexFunc(types, func(t *scene.Type) bool { return t.Name == name })
	if !r.Check(at >= 0 && e.Component(types[at]) == nil) {
		return
	}
	c := e.Attach(types[at])
	for _, f := range c.Type().Fields {
		switch {
		case r.Err != nil:
			return
		case !isSent(c, f):
		case sentInFileForm(c, f):
			r.Fail(r.parse(c, f, wire.Get[[]byte](r.Reader)))
		default:
			r.Value(f.Storage(reflect.ValueOf(c)))
			r.Fail(checkRange(c, f))
		}
		if r.Err != nil {
			r.Err = fmt.Errorf("%.40q: %s: %s: %w", e.Name(), name, f.Name, r.Err)
		}
	}
	if serializer, ok := c.(StateSerializer); ok && r.Err == nil {
		serializer.ReadState(r.Reader)
	}
}

// parse sets a field that was sent in file form.
func (r *reader) parse(c scene.Component, f *field.Field, form []byte) error {
	const growth = 8 // How many times larger a field.Value can be in memory than when encoded.
	key := fieldForm{f, string(form)}
	if value, ok := r.trusted[key]; ok {
		f.Storage(reflect.ValueOf(c)).Set(value)
		return nil
	}
	if !r.Spend(growth * len(form)) {
		return nil
	}
	inner := wire.NewReader(form, growth*len(form))
	value := wire.Get[field.Value](inner)
	if err := inner.End(); err != nil {
		return err
	}
	if err := f.Set(reflect.ValueOf(c), value, r.context); err != nil || f.Computed {
		return err
	}
	r.trusted[key] = f.Storage(reflect.ValueOf(c))
	return nil
}

// checkRange checks a field that was sent bit for bit against its min and max.
func checkRange(c scene.Component, f *field.Field) error {
	if f.Unsaved || math.IsInf(f.Min, 0) && math.IsInf(f.Max, 0) {
		return nil
	}
	context := c.Entity().Scene().Context()
	_, err := f.Parse(f.Get(reflect.ValueOf(c), context), context)
	return err
}
