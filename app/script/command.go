package script

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"tilewright/world/field"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

// Command is a call of a function or member by name, with its arguments as data. Agents send commands.
type Command struct {
	// Name is a function, such as Spawn, or a class and its member, such as Art.AddTileset.
	Name string
	// Entity names the entity that a member of Entity or of a component is used on. If it is null, the selected entity
	// is used.
	Entity field.Value
	// Args is a list and Keywords an object. A property takes no argument to be read, and one to be set.
	Args, Keywords field.Value
}

// Do carries out a command as one undo step, and gives its result as data.
func (s *Session) Do(ctx context.Context, c Command) (result field.Value, err error) {
	err = s.undoable(ctx, c.Name, func() error {
		value, err := s.command(c)
		if err == nil {
			result, err = s.env.ToData(value)
		}
		return err
	})
	return result, err
}

// command calls the function or method that a Command names, or reads or sets the property.
func (s *Session) command(c Command) (starlark.Value, error) {
	args, keywords := s.env.TupleFromData(c.Args.Items), s.env.DictFromData(c.Keywords).Items()
	if slices.Contains(scripting.Functions.Names(), c.Name) {
		return s.env.Call(s.env.Global(c.Name), args, keywords)
	}
	if names := CommandNames(); !slices.Contains(names, c.Name) {
		return nil, field.Unknown("command", c.Name, names)
	}
	className, name, _ := strings.Cut(c.Name, ".")
	receiver, err := s.receiver(className, c.Entity)
	if err != nil {
		return nil, err
	}
	value, err := receiver.Attr(name)
	if _, isMethod := value.(starlark.Callable); isMethod {
		return s.env.Call(value, args, keywords)
	}
	switch {
	case len(args) > 1 || len(keywords) > 0:
		return nil, fmt.Errorf("%s is a property: give no argument to read it, or one to set it", c.Name)
	case len(args) == 1:
		return starlark.None, receiver.SetField(name, args[0])
	}
	return value, err
}

// receiver finds what a member of a class is used on: a global, or else the named or selected entity or its component.
func (s *Session) receiver(className string, named field.Value) (starlark.HasSetField, error) {
	if global, ok := s.env.Global(className).(starlark.HasSetField); ok {
		return global, nil
	}
	entity, err := scripting.EntityOf(s.editor.Scene, named)
	if err != nil {
		return nil, err
	}
	entity = cmp.Or(entity, s.editor.Selected())
	if entity == nil {
		return nil, fmt.Errorf("a member of %s needs an entity, and none is given or selected", className)
	}
	if className == "Entity" {
		return s.env.EntityHandle(entity.ID()), nil
	}
	c, _ := entity.GetComponent(className) // CommandNames has the class, so it is a known component.
	if c == nil {
		return nil, fmt.Errorf("%s has no %s", entity.Name(), className)
	}
	return s.env.ComponentHandle(c), nil
}

var componentType = reflect.TypeFor[scene.Component]()

// CommandNames lists every name that a Command can have.
func CommandNames() (names []string) {
	for _, c := range field.Classes() {
		for _, name := range c.Names() {
			if c == scripting.Functions {
				names = append(names, name)
			} else if c.Global() != nil || c.Name == "Entity" || c.GoType.Implements(componentType) {
				names = append(names, c.Name+"."+name)
			}
		}
	}
	return names
}
