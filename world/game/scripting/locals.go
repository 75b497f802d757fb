package scripting

import (
	"reflect"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Starlark drops a call's frame before its caller sees the error, so the locals cannot be asked for afterwards. Each
// function therefore starts by having its frame copied. The copy shares the frame's slice of locals, and so still
// shows their last values once the call has failed.

// recorderName is the name of the frameRecorder among the globals. It is not an identifier, so no script can use it.
const recorderName = "-"

// recordFrames starts each function with the expression `-recorder`. An operator costs far less than a call.
func recordFrames(file *syntax.File) {
	syntax.Walk(file, func(node syntax.Node) bool {
		if def, ok := node.(*syntax.DefStmt); ok {
			record := &syntax.UnaryExpr{OpPos: def.Def, Op: syntax.MINUS, X: &syntax.Ident{NamePos: def.Def, Name: recorderName}}
			def.Body = slices.Insert(def.Body, 0, syntax.Stmt(&syntax.ExprStmt{X: record}))
		}
		return true
	})
}

// frameRecorder keeps a copy of the frame that was entered last at each depth of a thread's call stack.
type frameRecorder struct {
	starlark.NoneType
	thread *starlark.Thread
	// copies holds pointers to Starlark's own frame type, which is not exported. The first inUse may be filled in.
	copies []reflect.Value
	inUse  int
}

// Unary implements starlark.HasUnary. It copies the frame of the function that is starting.
func (r *frameRecorder) Unary(syntax.Token) (starlark.Value, error) {
	frame, depth := reflect.ValueOf(r.thread.DebugFrame(0)).Elem(), r.thread.CallStackDepth()
	for len(r.copies) < depth {
		r.copies = append(r.copies, reflect.New(frame.Type()))
	}
	r.copies[depth-1].Elem().Set(frame)
	r.inUse = max(r.inUse, depth)
	return starlark.None, nil
}

// forget lets go of the locals, so that their memory can be freed.
func (r *frameRecorder) forget() {
	for _, frame := range r.copies[:r.inUse] {
		frame.Elem().SetZero()
	}
	r.inUse = 0
}

const maxLocalsShown = 12

// locals writes the variables of a failed call as lines such as "x = 3". depth is the call's index in its stack.
func (r *frameRecorder) locals(depth int, call starlark.CallFrame) (lines []string) {
	if depth >= r.inUse {
		return nil
	}
	frame, _ := reflect.TypeAssert[starlark.DebugFrame](r.copies[depth])
	fn, ok := frame.Callable().(*starlark.Function)
	// The copy is of an earlier call if this one is a lambda's, or failed on its arguments before its first statement.
	if !ok || fn.Name() != call.Name || fn.Position().Line == call.Pos.Line && fn.Position().Col == call.Pos.Col {
		return nil
	}
	for i := range frame.NumLocals() {
		binding, value := frame.Local(i)
		if value = outOfCell(value); value == nil {
			continue
		}
		if len(lines) == maxLocalsShown {
			return append(lines, "…")
		}
		lines = append(lines, binding.Name+" = "+brief(value))
	}
	return lines
}

// outOfCell unwraps a variable that a nested function shares. Starlark holds it in a struct whose one field is not
// exported.
func outOfCell(v starlark.Value) starlark.Value {
	if v == nil || v.Type() != "cell" {
		return v
	}
	held := reflect.ValueOf(v).Elem().Field(0)
	inside, _ := reflect.TypeAssert[starlark.Value](reflect.NewAt(held.Type(), held.Addr().UnsafePointer()).Elem())
	return inside
}
