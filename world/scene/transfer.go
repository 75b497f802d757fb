package scene

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/field/wire"
)

// StateSerializer is a component with play state outside its stored fields, its computed fields included.
type StateSerializer interface {
	WriteState(w *wire.Writer)
	// ReadState runs on a new component that has its stored fields, while the scene is still being built.
	ReadState(r *wire.Reader)
}

// TransferFilter is a component that mostly only its maker has a use for.
type TransferFilter interface {
	// ForTransfer is a copy with just what another machine needs, or nil if that is nothing.
	ForTransfer() Component
}

// entityState is an entity less its components and children.
type entityState struct {
	id          ID
	local       fixed.Vec
	name, key   string
	hidden, off bool
	prefab      field.Path
}

// asInFiles says whether a field travels as files hold it, so that the same code checks it. The rest travel bit for bit.
func asInFiles(c Component, f *field.Field) bool {
	if f.Computed || f.Unsaved {
		return f.Computed
	}
	_, custom := reflect.TypeAssert[field.Custom](f.Storage(reflect.ValueOf(c)).Addr())
	return custom || f.Kind == field.TileListKind || f.Kind == field.RunsKind
}

// travels is false for a computed field that is worked out from others, or that its component sends itself.
func travels(c Component, f *field.Field) bool {
	_, keeper := c.(StateSerializer)
	return !f.Computed || !keeper && !f.Unsaved && !f.ReadOnly
}

// WriteState writes the entities with all their play state, and the tilesets that differ from their files.
func (s *Scene) WriteState(w *wire.Writer) {
	w.Dir = s.Dir
	wire.Put(w, s.Art.Unfiled())
	wire.Put(w, s.beforePlay)
	wire.Put(w, s.lastID)
	s.root.writeChildren(w)
}

func (e *Entity) writeChildren(w *wire.Writer) {
	wire.Put(w, uint(len(e.children)))
	for _, child := range e.children {
		wire.Put(w, entityState{child.id, child.local, child.name, child.key, child.hidden, child.off, child.prefab})
		sent := child.publicComponents()
		wire.Put(w, uint(len(sent)))
		for _, c := range sent {
			writeComponent(w, c)
			if w.Err != nil {
				w.Err = fmt.Errorf("%s: %s: %w", child.name, c.Type().Name, w.Err)
				return
			}
		}
		child.writeChildren(w)
		if w.Err != nil {
			return
		}
	}
}

func (e *Entity) publicComponents() []Component {
	public := make([]Component, 0, len(e.components))
	for _, c := range e.components {
		if private, ok := c.(TransferFilter); ok {
			c = private.ForTransfer()
		}
		if c != nil {
			public = append(public, c)
		}
	}
	return public
}

func writeComponent(w *wire.Writer, c Component) {
	wire.Put(w, c.Type().Name)
	for _, f := range c.Type().Fields {
		switch {
		case !travels(c, f):
		case asInFiles(c, f):
			wire.Put(w, fileForm(c, f))
		default:
			w.Value(f.Storage(reflect.ValueOf(c)))
		}
		if w.Err != nil {
			w.Err = fmt.Errorf("%s %w", f.Name, w.Err)
			return
		}
	}
	if keeper, ok := c.(StateSerializer); ok {
		keeper.WriteState(w)
	}
}

func fileForm(c Component, f *field.Field) []byte {
	var w wire.Writer
	wire.Put(&w, f.Get(reflect.ValueOf(c), c.Entity().scene.Context()))
	return w.Bytes
}

// arrival builds a scene from another machine's state.
type arrival struct {
	*wire.Reader
	scene   *Scene
	context field.Context
	// known holds values that need no checking: the scene's own, which may name art outside the project, and those already read.
	known map[fieldForm]reflect.Value
}

type fieldForm struct {
	field *field.Field
	form  string
}

// ReadState replaces every entity with those that WriteState wrote, as one edit. The data may be hostile: no path
// in it may leave a folder, but for those that the scene, or trusted, already names.
func (s *Scene) ReadState(r *wire.Reader, within string, trusted []field.Path) error {
	a := arrival{r, s, s.Context(), map[fieldForm]reflect.Value{}}
	a.context.Within = within
	paths := map[string]field.Path{}
	for _, path := range slices.Concat(trusted, s.Prefabs(), s.Art.Files(), s.Art.Embedded()) {
		paths[a.context.Relative(path)] = path
	}
	for e := range s.Entities() {
		for _, c := range e.components {
			a.learn(c, paths)
		}
	}
	r.Resolve = func(written string) (path field.Path, err error) {
		if path = paths[written]; path == "" {
			path, err = a.context.Resolve(written)
			paths[written] = path
		}
		return path, err
	}
	return s.Do("", func() error {
		for _, e := range slices.Backward(slices.Clone(s.Roots())) {
			e.Destroy()
		}
		a.tilesets()
		s.Apply("", &assignment[idsGiven]{&s.beforePlay, wire.Get[idsGiven](r)})
		lastID := wire.Get[ID](r)
		s.Reserve(lastID)
		a.children(&s.root, lastID)
		s.Apply("", &assignment[ID]{&s.lastID, lastID})
		return r.End()
	})
}

// tilesets takes those that play has changed, as players do who set collisions, and puts the rest back as their files are.
func (a *arrival) tilesets() {
	library, theirs := a.scene.Art, wire.Get[map[field.Path]*art.Tileset](a.Reader)
	for name := range library.Unfiled() {
		if source := library.Source(name); !source.Embedded {
			Assign(a.scene, "", &source.Tileset, source.Filed())
		}
	}
	for name, tileset := range theirs {
		if tileset != nil {
			a.Fail(tileset.Validate())
		}
		if a.Err == nil {
			Assign(a.scene, "", &library.Source(name).Tileset, tileset)
		}
	}
}

func (a *arrival) learn(c Component, paths map[string]field.Path) {
	for _, f := range c.Type().Fields {
		if f.Computed {
			continue
		}
		storage := f.Storage(reflect.ValueOf(c))
		if path, ok := reflect.TypeAssert[field.Path](storage); ok {
			paths[a.context.Relative(path)] = path
		} else if asInFiles(c, f) && !storage.IsZero() {
			a.known[fieldForm{f, string(fileForm(c, f))}] = storage
		}
	}
}

func (a *arrival) children(parent *Entity, lastID ID) {
	const entityBytes, componentBytes = 512, 256
	for n := a.Count(entityBytes); n > 0 && a.Err == nil; n-- {
		state := wire.Get[entityState](a.Reader)
		if !a.Check(state.id != 0 && state.id <= lastID && a.scene.byID[state.id] == nil) {
			return
		}
		e, err := a.scene.spawn(state.name, parent, state.id)
		a.Fail(err)
		if err != nil {
			return
		}
		e.key, e.hidden, e.off, e.prefab = state.key, state.hidden, state.off, state.prefab
		e.SetLocalPosition(state.local)
		for n := a.Count(componentBytes); n > 0 && a.Err == nil; n-- {
			a.component(e)
		}
		for _, c := range e.components {
			for _, name := range c.Type().Needs {
				needed, _ := e.GetComponent(name)
				a.Check(needed != nil)
			}
		}
		a.children(e, lastID)
	}
}

func (a *arrival) component(e *Entity) {
	name := wire.Get[string](a.Reader)
	at := slices.IndexFunc(types, func(t *Type) bool { return t.Name == name })
	if !a.Check(at >= 0 && e.Component(types[at]) == nil) {
		return
	}
	c := e.attach(types[at])
	for _, f := range c.Type().Fields {
		switch {
		case a.Err != nil:
			return
		case !travels(c, f):
		case asInFiles(c, f):
			a.Fail(a.parse(c, f, wire.Get[[]byte](a.Reader)))
		default:
			a.Value(f.Storage(reflect.ValueOf(c)))
			a.Fail(checkRange(c, f))
		}
		if a.Err != nil {
			a.Err = fmt.Errorf("%.40q: %s: %s: %w", e.name, name, f.Name, a.Err)
		}
	}
	if keeper, ok := c.(StateSerializer); ok && a.Err == nil {
		keeper.ReadState(a.Reader)
	}
}

func (a *arrival) parse(c Component, f *field.Field, form []byte) error {
	const growth = 8 // A Value's size in memory over its least on the wire.
	key := fieldForm{f, string(form)}
	if known, ok := a.known[key]; ok {
		f.Storage(reflect.ValueOf(c)).Set(known)
		return nil
	}
	if !a.Spend(growth * len(form)) {
		return nil
	}
	inner := wire.NewReader(form, growth*len(form))
	value := wire.Get[field.Value](inner)
	if err := inner.End(); err != nil {
		return err
	}
	if err := f.Set(reflect.ValueOf(c), value, a.context); err != nil || f.Computed {
		return err
	}
	a.known[key] = f.Storage(reflect.ValueOf(c))
	return nil
}

func checkRange(c Component, f *field.Field) error {
	if f.Unsaved || math.IsInf(f.Min, 0) && math.IsInf(f.Max, 0) {
		return nil
	}
	_, err := f.Parse(ownValue(c, f), c.Entity().scene.Context())
	return err
}
