package scripting

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/panics"
	"tilewright/world/scene"
)

var (
	errorType     = reflect.TypeFor[error]()
	contextType   = reflect.TypeFor[field.Context]()
	valueType     = reflect.TypeFor[field.Value]()
	entityType    = reflect.TypeFor[*scene.Entity]()
	componentType = reflect.TypeFor[scene.Component]()
	cellType      = reflect.TypeFor[image.Point]()
	vecType       = reflect.TypeFor[fixed.Vec]()
	placeType     = reflect.TypeFor[field.CellOrPoint]()
	starlarkType  = reflect.TypeFor[starlark.Value]()
)

// method is a Go function whose first argument is its receiver.
type method struct {
	name, signature string
	fn              reflect.Value
	params          []param
	// takesContext means that a field.Context comes after the receiver. fails means that the last result is an error.
	takesContext, variadic, fails bool
	results                       int
	// fault is why the declaration does not fit the function.
	fault error
	slots *sync.Pool // of *[]reflect.Value, so that a call allocates no arguments
}

type param struct {
	name string
	// fallback is its default, or invalid if it must be given.
	fallback reflect.Value
	// pair takes two numbers as well as a pair, and keywords gathers the keywords that no other takes.
	pair, keywords bool
}

// bindMethod binds a method, or gives nil if there is none. It prefers NameIn, the form that takes a
// field.Context, since that keeps a scene's scripts inside their project.
func bindMethod(t reflect.Type, name string, params []field.Param) *method {
	found, ok := t.MethodByName(name + "In")
	if !ok || found.Type.NumIn() < 2 || found.Type.In(1) != contextType {
		if found, ok = t.MethodByName(name); !ok {
			return nil
		}
	}
	return newMethod(found.Func, name, params)
}

func newMethod(fn reflect.Value, name string, params []field.Param) *method {
	t := fn.Type()
	m := &method{name: name, fn: fn, variadic: t.IsVariadic(), results: t.NumOut()}
	m.signature = (&field.Member{Name: name, Params: params}).Signature()
	if m.fails = m.results > 0 && t.Out(m.results-1) == errorType; m.fails {
		m.results--
	}
	m.takesContext = t.NumIn() > 1 && t.In(1) == contextType
	if m.first()+len(params) != t.NumIn() {
		m.fault = fmt.Errorf("%s is declared with %d arguments but takes %d", m.signature, len(params), t.NumIn()-m.first())
		return m
	}
	for i, declared := range params {
		goType := t.In(m.first() + i)
		p := param{name: declared.Name, pair: goType == cellType || goType == vecType || goType == placeType}
		p.keywords = goType == valueType && p.name == "fields" && i == len(params)-1
		if declared.Default != "" {
			p.fallback = reflect.New(goType).Elem()
			if err := readDefault(declared.Default, p.fallback); err != nil {
				m.fault = fmt.Errorf("%s: the default of %s %w", m.signature, p.name, err)
			}
		}
		m.params = append(m.params, p)
	}
	m.slots = &sync.Pool{New: func() any {
		slots := make([]reflect.Value, t.NumIn())
		for i := m.first(); i < len(slots); i++ {
			slots[i] = reflect.New(t.In(i)).Elem()
		}
		return &slots
	}}
	return m
}

// readDefault reads a literal, or a bare word as the name of a choice. None is the type's zero.
func readDefault(text string, into reflect.Value) (err error) {
	defer panics.Recover(&err) // A default has no scene to name things in.
	value, err := starlark.EvalOptions(&syntax.FileOptions{}, new(starlark.Thread), "", text, nil)
	if err != nil {
		value = starlark.String(text[strings.LastIndex(text, ".")+1:])
	}
	if value == starlark.None && into.Type() != starlarkType {
		return nil
	}
	return new(Env).read(value, into)
}

// first is the place among the Go arguments of the first that scripts give.
func (m *method) first() int {
	if m.takesContext {
		return 2
	}
	return 1
}

func (m *method) result() reflect.Type {
	if m.results == 0 {
		return nil
	}
	return m.fn.Type().Out(0)
}

func (e *Env) invoke(m *method, receiver reflect.Value, args starlark.Tuple, keywords []starlark.Tuple) (_ starlark.Value, err error) {
	if m.fault != nil {
		return nil, m.fault
	}
	defer panics.Recover(&err)
	slots := m.slots.Get().(*[]reflect.Value)
	defer m.slots.Put(slots)
	in := *slots
	in[0] = receiver
	if m.takesContext {
		in[1] = reflect.ValueOf(e.context())
	}
	if err := e.fill(m, in[m.first():], args, keywords); err != nil {
		return nil, err
	}
	var out []reflect.Value
	if m.variadic {
		out = m.fn.CallSlice(in)
	} else {
		out = m.fn.Call(in)
	}
	err, e.pending = e.pending, nil
	if err != nil {
		return nil, err
	}
	if m.fails && !out[m.results].IsNil() {
		return nil, fmt.Errorf("%s: %w", m.name, out[m.results].Interface().(error))
	}
	if m.name == "ID" && out[0].CanUint() { // Anywhere else, an id stands for its entity.
		return starlark.MakeUint64(out[0].Uint()), nil
	}
	return e.wrapResults(out[:m.results])
}

func (e *Env) wrapResults(out []reflect.Value) (starlark.Value, error) {
	if last := len(out) - 1; last > 0 && out[last].Kind() == reflect.Bool {
		if !out[last].Bool() {
			return starlark.None, nil
		}
		out = out[:last]
	}
	switch len(out) {
	case 0:
		return starlark.None, nil
	case 1:
		return e.wrap(out[0])
	}
	return e.wrapAll(out)
}

func isNumber(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Int, starlark.Float:
		return true
	}
	return false
}

// fill converts a call's arguments into the Go function's.
func (e *Env) fill(m *method, slots []reflect.Value, args starlark.Tuple, keywords []starlark.Tuple) error {
	for i := range m.params {
		p, slot := &m.params[i], slots[i]
		var named starlark.Value
		if at := slices.IndexFunc(keywords, func(k starlark.Tuple) bool { return k[0] == starlark.String(p.name) }); at >= 0 {
			named, keywords = keywords[at][1], slices.Delete(slices.Clone(keywords), at, at+1)
		}
		var err error
		switch {
		case named != nil && len(args) > 0:
			return fmt.Errorf("%s: %s is given twice", m.signature, p.name)
		case named != nil:
			err = e.read(named, slot)
		case m.variadic && i == len(m.params)-1:
			if len(args) != 1 || e.read(args[0], slot) != nil { // One list stands for its items.
				err = e.read(args, slot)
			}
			args = nil
		case p.pair && len(args) > 1 && isNumber(args[0]):
			err, args = e.readPair(args[0], args[1], slot), args[2:]
		case len(args) > 0:
			err, args = e.read(args[0], slot), args[1:]
		case p.keywords:
			err, keywords = e.read(dictOf(keywords), slot), nil
		case p.fallback.IsValid():
			slot.Set(p.fallback)
		case len(keywords) > 0 && m.strayKeyword(keywords) != nil:
			return m.strayKeyword(keywords)
		default:
			return fmt.Errorf("%s: %s is missing", m.signature, p.name)
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", m.name, p.name, err)
		}
	}
	if len(args) > 0 {
		return fmt.Errorf("%s: too many arguments", m.signature)
	}
	return m.strayKeyword(keywords)
}

func (m *method) strayKeyword(keywords []starlark.Tuple) error {
	for _, keyword := range keywords {
		var names []string
		for _, p := range m.params {
			names = append(names, p.name)
		}
		if name := string(keyword[0].(starlark.String)); !slices.Contains(names, name) {
			return fmt.Errorf("%s: %w", m.signature, field.Unknown("argument", name, names))
		}
	}
	return nil
}

func dictOf(entries []starlark.Tuple) *starlark.Dict {
	dict := starlark.NewDict(len(entries))
	for _, entry := range entries {
		_ = dict.SetKey(entry[0], entry[1]) // The keys are strings.
	}
	return dict
}

// boundMethod finds its receiver when it is called, so it stays good as long as its owner does.
type boundMethod struct {
	env    *Env
	owner  owner
	method *method
}

func (b *boundMethod) Name() string          { return b.method.name }
func (b *boundMethod) String() string        { return "<" + b.method.signature + ">" }
func (b *boundMethod) Type() string          { return "method" }
func (b *boundMethod) Freeze()               {}
func (b *boundMethod) Truth() starlark.Bool  { return true }
func (b *boundMethod) Hash() (uint32, error) { return starlark.String(b.method.name).Hash() }

func (b *boundMethod) CallInternal(_ *starlark.Thread, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	receiver, err := b.owner.target()
	if err != nil {
		return nil, err
	}
	if o, ok := b.owner.(*object); ok && o.global != nil && b.env.editor != nil {
		if err := b.env.editor.CheckCall(o.class.name, b.method.name); err != nil {
			return nil, fmt.Errorf("%s: %w", b.method.name, err)
		}
	}
	return b.env.invoke(b.method, receiver, args, keywords)
}
