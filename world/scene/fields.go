package scene

import (
	"fmt"
	"reflect"

	"tilewright/world/field"
)

// snapshot is a component as it was.
type snapshot interface {
	Change
	held() Component
	// retake makes it a snapshot of another component of its type.
	retake(c Component)
}

type valueChange[T any, P interface {
	*T
	Component
}] struct {
	target P
	value  T
}

func (c *valueChange[T, P]) Swap()           { *c.target, c.value = c.value, *c.target }
func (c *valueChange[T, P]) held() Component { return P(&c.value) }
func (c *valueChange[T, P]) mark() *epoch    { return &c.target.base().touched }

func (c *valueChange[T, P]) retake(of Component) { c.target, c.value = of.(P), *of.(P) }

func (c *valueChange[T, P]) Bytes() int {
	bytes := int(reflect.TypeFor[T]().Size())
	if weigher, ok := c.held().(MemoryEstimator); ok {
		bytes += weigher.UnsharedBytes(c.target)
	}
	return bytes
}

func (c *valueChange[T, P]) words() []uint64 {
	held := P(&c.value).base()
	return wordsAfter(&held.touched, held.kind.plainWords)
}

// Touch must come before a game step writes to a component, so that the write rewinds.
// Anything that users can call uses Modify instead.
func Touch(c Component) {
	b := c.base()
	s := b.entity.scene
	if s.firstTouch(&b.touched) {
		s.Record(b.kind.touchLabel, s.spares.snapshot(c, b.kind))
	}
	s.recent.note(b.entity, false)
	s.version++
}

// Modify writes to a component so that the write undoes, rewinds and replays.
func Modify(c Component, write func()) {
	if !c.Entity().scene.journaling {
		Touch(c)
		write()
		return
	}
	before := reflect.ValueOf(c.Type().snapshot(c).held())
	Touch(c)
	write()
	for _, f := range c.Type().Fields {
		if f.Computed {
			continue
		}
		now := f.Storage(reflect.ValueOf(c)).Interface()
		if !reflect.DeepEqual(now, f.Storage(before).Interface()) {
			LogCommand(c, func(c Component) error {
				Modify(c, func() { f.Storage(reflect.ValueOf(c)).Set(reflect.ValueOf(now)) })
				return nil
			})
			if journal := c.Entity().scene.journal; f.Unsaved {
				journal[len(journal)-1].Passing = true
			}
		}
	}
}

// LogCommand notes how to repeat a change to a component. It is skipped if that is then gone.
func LogCommand[C Component](c C, repeat func(C) error) {
	t := c.Type()
	c.Entity().LogCommand(func(e *Entity) error {
		if target, ok := e.Component(t).(C); ok {
			return repeat(target)
		}
		return nil
	})
}

// Owner is the component whose value of a field counts for c: c itself, unless it borrows the field.
func Owner(c Component, f *field.Field) Component {
	if borrower, ok := c.(FieldDelegator); ok {
		if lender := borrower.FieldOwner(f); lender != nil {
			return lender
		}
	}
	return c
}

// Value reads the value of a field that counts for a component.
func Value(c Component, f *field.Field) field.Value {
	return f.Get(reflect.ValueOf(Owner(c, f)), c.Entity().scene.Context())
}

func fieldNamed(t *Type, name string) (*field.Field, error) {
	if f := t.Field(name); f != nil {
		return f, nil
	}
	return nil, field.Unknown("field", name, t.Names())
}

// Set sets a field by name to what a user would type in the Inspector, as one undo step.
func Set(c Component, name string, value field.Value) error {
	return SetIn(c.Entity().scene.Context(), c, name, value)
}

// SetIn is Set with the value read in another context.
func SetIn(context field.Context, c Component, name string, value field.Value) error {
	f, err := fieldNamed(c.Type(), name)
	if err != nil {
		return err
	}
	if f.ReadOnly {
		return fmt.Errorf("%s can be read but not set", f.Name)
	}
	c = Owner(c, f)
	return c.Entity().scene.Do("Set "+f.Label, func() error {
		reactor, reacts := c.(FieldObserver)
		var before Component
		if reacts {
			before = c.Type().snapshot(c).held()
		}
		changed, err := store(context, c, f, value)
		if changed && reacts {
			err = reactor.FieldChanged(f, before)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
		return nil
	})
}

// store sets a field and runs no hook. It says whether a stored field changed.
func store(context field.Context, c Component, f *field.Field, value field.Value) (bool, error) {
	if f.Computed {
		return false, f.Set(reflect.ValueOf(c), value, context)
	}
	parsed, err := f.Parse(value, context)
	storage := f.Storage(reflect.ValueOf(c))
	if err != nil || reflect.DeepEqual(parsed.Interface(), storage.Interface()) {
		return false, err
	}
	Modify(c, func() { storage.Set(parsed) })
	return true, nil
}

// Reset gives a component the settings of a new one, as one undo step. What it borrows stays, and
// so do its computed fields, which hold content such as cells.
func Reset(c Component) error {
	t := c.Type()
	return c.Entity().scene.Do("Reset "+field.Label(t.Name), func() error {
		for _, f := range t.Fields {
			if !f.Computed && !f.ReadOnly && Owner(c, f) == c {
				if err := Set(c, f.Name, f.Default); err != nil {
					return err
				}
			}
		}
		if finisher, ok := c.(Finisher); ok {
			return finisher.Finish(func(name string) bool { return t.Field(name) != nil && t.Field(name).Computed })
		}
		return nil
	})
}

// Problems lists what cannot work in a component.
func Problems(c Component) []Problem {
	if checker, ok := c.(ProblemChecker); ok {
		return checker.Problems()
	}
	return nil
}

// Hints lists what works in a component, but may not be what was meant.
func Hints(c Component) []Problem {
	if reminder, ok := c.(HintProvider); ok {
		return reminder.Hints()
	}
	return nil
}
