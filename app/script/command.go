package script

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"tilewright/world/field"
)

// Command is one use of a member by name, with its arguments as data.
type Command struct {
	// Name is a function, such as Spawn, or a class and its member, such as Art.AddTileset.
	Name string
	// Entity is what an entity's or a component's member is used on. With none, the selected entity is.
	Entity field.Value
	// Args is a list and Keywords an object. A property takes no argument to be read, and one to be set.
	Args, Keywords field.Value
}

// Do carries out a command as one undo step, and gives its result as data.
func (s *Session) Do(ctx context.Context, c Command) (result field.Value, err error) {
	e := s.env
	err = s.undoable(ctx, c.Name, func() error {
		value, err := e.command(c)
		if err == nil {
			result, err = e.pack(value)
		}
		return err
	})
	return result, err
}

func (e *env) command(c Command) (starlark.Value, error) {
	args := e.unpackList(field.Value{Text: wasTuple, Items: c.Args.Items}).(starlark.Tuple)
	keywords := e.unpackDict(c.Keywords).Items()
	if fn, ok := e.globals[c.Name].(starlark.Callable); ok {
		return starlark.Call(e.thread, fn, args, keywords)
	}
	if names := CommandNames(); !slices.Contains(names, c.Name) {
		return nil, field.Unknown("command", c.Name, names)
	}
	className, name, _ := strings.Cut(c.Name, ".")
	owner, err := e.commandOwner(className, c.Entity)
	if err != nil {
		return nil, err
	}
	value, err := owner.Attr(name)
	if _, isMethod := value.(*boundMethod); isMethod {
		return starlark.Call(e.thread, value, args, keywords)
	}
	switch {
	case len(args) > 1 || len(keywords) > 0:
		return nil, fmt.Errorf("%s is a property: give no argument to read it, or one to set it", c.Name)
	case len(args) == 1:
		return starlark.None, owner.SetField(name, args[0])
	}
	return value, err
}

func (e *env) commandOwner(className string, named field.Value) (starlark.HasSetField, error) {
	if global, ok := e.globals[className].(*object); ok {
		return global, nil
	}
	entity, err := EntityOf(e.scene(), named)
	if err != nil {
		return nil, err
	}
	if entity == nil {
		if entity = e.editor.Selected(); entity == nil {
			return nil, fmt.Errorf("a member of %s needs an entity, and none is given or selected", className)
		}
	}
	if className == classOf(entityType).name {
		return e.entityHandle(entity.ID()), nil
	}
	c, _ := entity.GetComponent(className) // The name is a command's.
	if c == nil {
		return nil, fmt.Errorf("%s has no %s", entity.Name(), className)
	}
	return e.componentHandle(c), nil
}

// CommandNames lists every name that a Command can have.
func CommandNames() (names []string) {
	for _, c := range field.Classes() {
		for _, name := range c.Names() {
			if c == Functions {
				names = append(names, name)
			} else if c.Global() != nil || c.GoType == entityType || c.GoType.Implements(componentType) {
				names = append(names, c.Name+"."+name)
			}
		}
	}
	return names
}
