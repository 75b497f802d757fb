package scripting

import (
	"cmp"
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
	errorType       = reflect.TypeFor[error]()
	contextType     = reflect.TypeFor[field.Context]()
	valueType       = reflect.TypeFor[field.Value]()
	entityType      = reflect.TypeFor[*scene.Entity]()
	componentType   = reflect.TypeFor[scene.Component]()
	cellType        = reflect.TypeFor[image.Point]()
	vecType         = reflect.TypeFor[fixed.Vec]()
	cellOrPointType = reflect.TypeFor[field.CellOrPoint]()
	starlarkType    = reflect.TypeFor[starlark.Value]()
)

// method is a Go function, prepared for calls from scripts. Its first argument is the receiver.
type method struct {
	name, signature string
	fn              reflect.Value
	params          []Param
	// takesContext means that a field.Context comes after the receiver.
	takesContext, variadic, returnsError bool
	// results counts the results, not including an error.
	results int
	// err says why the declaration does not fit the function, or is nil.
	err error
	// argPool holds *[]reflect.Value with room for the arguments, so that a call does not allocate them.
	argPool *sync.Pool
	direct  directCall
}

// Param is one parameter of a method, as scripts see it.
type Param struct {
	field.Param
	Type reflect.Type
	// Pair means that the parameter takes two numbers as well as one pair. Keywords means that it collects the keyword
	// arguments that no other parameter takes, and Variadic the other arguments.
	Pair, Keywords, Variadic bool

	// defaultValue is invalid if the argument must be given.
	defaultValue reflect.Value
}

// NamesComponent says whether the parameter takes the name of a type of component.
func (p Param) NamesComponent() bool {
	return (p.Name == "type" || p.Name == "component") && p.Type == reflect.TypeFor[string]()
}

// bindMethod prepares a type's method for scripts, or returns nil if the type has none of that name. It prefers the
// form NameIn, which takes a field.Context, since that form keeps a scene's scripts inside their project.
func bindMethod(t reflect.Type, name string, params []field.Param) *method {
	found := field.MethodNamed(t, name+"In")
	if !found.IsValid() || found.Type().NumIn() < 2 || found.Type().In(1) != contextType {
		if found = field.MethodNamed(t, name); !found.IsValid() {
			return nil
		}
	}
	return newMethod(found, name, params)
}

func newMethod(fn reflect.Value, name string, params []field.Param) *method {
	t := fn.Type()
	m := &method{name: name, fn: fn, variadic: t.IsVariadic(), results: t.NumOut(), direct: directCallOf(fn)}
	m.signature = (&field.Member{Name: name, Params: params}).Signature()
	m.returnsError = m.results > 0 && t.Out(m.results-1) == errorType
	if m.returnsError {
		m.results--
	}
	m.takesContext = t.NumIn() > 1 && t.In(1) == contextType
	if m.firstScriptArg()+len(params) != t.NumIn() {
		m.err = fmt.Errorf("%s is declared with %d arguments but takes %d", m.signature, len(params), t.NumIn()-m.firstScriptArg())
		return m
	}
	for i, declared := range params {
		goType := t.In(m.firstScriptArg() + i)
		p := Param{Param: declared, Type: goType, Pair: goType == cellType || goType == vecType || goType == cellOrPointType}
		p.Keywords = goType == valueType && p.Name == "fields" && i == len(params)-1
		p.Variadic = m.variadic && i == len(params)-1
		if declared.Default != "" {
			p.defaultValue = reflect.New(goType).Elem()
			if err := readDefault(declared.Default, p.defaultValue); err != nil {
				m.err = fmt.Errorf("%s: the default of %s %w", m.signature, p.Name, err)
			}
		}
		m.params = append(m.params, p)
	}
	m.argPool = &sync.Pool{New: func() any {
		slots := make([]reflect.Value, t.NumIn())
		for i := m.firstScriptArg(); i < len(slots); i++ {
			slots[i] = reflect.New(t.In(i)).Elem()
		}
		return &slots
	}}
	return m
}

// readDefault parses a parameter's declared default: a literal, or a bare word that names an option. None is the
// type's zero value.
func readDefault(text string, into reflect.Value) (err error) {
	defer panics.Recover(&err) // A default that names an entity would need a scene, and there is none.
	value, err := starlark.EvalOptions(&syntax.FileOptions{}, new(starlark.Thread), "", text, nil)
	if err != nil {
		value = starlark.String(text[strings.LastIndex(text, ".")+1:])
	}
	if value == starlark.None && into.Type() != starlarkType {
		return nil
	}
	return new(Env).fromScript(value, into)
}

// firstScriptArg is the index of the first Go argument that a script supplies.
func (m *method) firstScriptArg() int {
	if m.takesContext {
		return 2
	}
	return 1
}

// resultTypes lists the results that scripts get, which leaves out an error and the ok of (T, ok).
func (m *method) resultTypes() []reflect.Type {
	results := slices.Collect(m.fn.Type().Outs())[:m.results]
	if last := len(results) - 1; last > 0 && results[last].Kind() == reflect.Bool {
		return results[:last]
	}
	return results
}

// result is the type of the method's one result, or nil if it has none or several.
func (m *method) result() reflect.Type {
	if results := m.resultTypes(); len(results) == 1 {
		return results[0]
	}
	return nil
}

// invoke calls a Go method with a script's arguments, and converts the results.
func (e *Env) invoke(m *method, receiver reflect.Value, args starlark.Tuple, keywords []starlark.Tuple) (_ starlark.Value, err error) {
	if m.err != nil {
		return nil, m.err
	}
	if m.direct != nil && keywords == nil {
		if result, called := m.direct(receiver, args); called {
			return result, nil
		}
	}
	defer panics.Recover(&err)
	slots := m.argPool.Get().(*[]reflect.Value)
	defer m.argPool.Put(slots)
	in := *slots
	in[0] = receiver
	if m.takesContext {
		in[1] = reflect.ValueOf(e.context())
	}
	if err := e.convertArgs(m, in[m.firstScriptArg():], args, keywords); err != nil {
		return nil, err
	}
	var out []reflect.Value
	if m.variadic {
		out = m.fn.CallSlice(in)
	} else {
		out = m.fn.Call(in)
	}
	err = e.callbackErr
	e.callbackErr = nil
	if err != nil {
		return nil, err
	}
	if m.returnsError && !out[m.results].IsNil() {
		return nil, fmt.Errorf("%s: %w", m.name, out[m.results].Interface().(error))
	}
	if m.name == "ID" && out[0].CanUint() { // Any other method's id would be converted to a handle.
		return starlark.MakeUint64(out[0].Uint()), nil
	}
	return e.resultsToScript(out[:m.results])
}

// resultsToScript converts a method's results: none to None, several to a tuple, and (T, false) to None.
func (e *Env) resultsToScript(out []reflect.Value) (starlark.Value, error) {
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
		return e.toScript(out[0])
	}
	return e.allToScript(out)
}

func isNumber(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Int, starlark.Float:
		return true
	}
	return false
}

// convertArgs matches a call's arguments to a method's parameters, and stores them in slots as Go values.
func (e *Env) convertArgs(m *method, slots []reflect.Value, args starlark.Tuple, keywords []starlark.Tuple) error {
	for i := range m.params {
		p, slot := &m.params[i], slots[i]
		var named starlark.Value
		if at := slices.IndexFunc(keywords, func(k starlark.Tuple) bool { return k[0] == starlark.String(p.Name) }); at >= 0 {
			named, keywords = keywords[at][1], slices.Delete(slices.Clone(keywords), at, at+1)
		}
		var err error
		switch {
		case named != nil && len(args) > 0:
			return fmt.Errorf("%s: %s is given twice", m.signature, p.Name)
		case named != nil:
			err = e.fromScript(named, slot)
		case p.Variadic:
			if len(args) != 1 || e.fromScript(args[0], slot) != nil { // One list stands for its items.
				err = e.fromScript(args, slot)
			}
			args = nil
		case p.Pair && len(args) > 1 && isNumber(args[0]):
			err = e.readPair(args[0], args[1], slot)
			args = args[2:]
		case len(args) > 0:
			err = e.fromScript(args[0], slot)
			args = args[1:]
		case p.Keywords:
			err = e.fromScript(dictOf(keywords), slot)
			keywords = nil
		case p.defaultValue.IsValid():
			slot.Set(p.defaultValue)
		default:
			return cmp.Or(m.checkKeywords(keywords), fmt.Errorf("%s: %s is missing", m.signature, p.Name))
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", m.name, p.Name, err)
		}
	}
	if len(args) > 0 {
		return fmt.Errorf("%s: too many arguments", m.signature)
	}
	return m.checkKeywords(keywords)
}

// checkKeywords reports the first keyword argument that names no parameter.
func (m *method) checkKeywords(keywords []starlark.Tuple) error {
	for _, keyword := range keywords {
		var names []string
		for _, p := range m.params {
			names = append(names, p.Name)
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
		_ = dict.SetKey(entry[0], entry[1]) // Each key is a string, or came from another dict.
	}
	return dict
}

// boundMethod is a method of a handle or an object. It looks its receiver up at each call, so it stays valid across a
// rewind.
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
