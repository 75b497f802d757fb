package scene

import "tilewright/world/field"

// A component takes part in something by having the methods of one of these interfaces, which are called hooks.
// Other packages declare more of them. game.Hooks lists them all.

// Hooks for making and editing a component.
type (
	// Initializer sets up what a new component needs besides its fields. Init runs before any field is set.
	Initializer interface{ Init() }
	// Finisher completes a new component once its fields are set. given says whether a field was set explicitly.
	Finisher interface {
		Finish(given func(name string) bool) error
	}
	// FieldObserver is told after a user has changed a stored field, within the same undo step.
	FieldObserver interface {
		FieldChanged(f *field.Field, before Component) error
	}
	// FieldDelegator takes the values of some fields from another component, as a layer does from its map.
	FieldDelegator interface {
		// FieldOwner is the component that holds the field's value, or nil if this component does.
		FieldOwner(f *field.Field) Component
	}
	// MemorySharer has fields so large that a duplicate shares their memory, instead of being built from their text.
	MemorySharer interface {
		SharesField(f *field.Field) bool
		ShareFrom(original Component)
	}
	// MemoryEstimator is a component whose snapshots can keep much memory alive, which limits how many are kept.
	MemoryEstimator interface {
		// UnsharedBytes estimates the memory that this copy does not share with a newer one.
		UnsharedBytes(newer Component) int
	}
)

// Hooks for the Inspector.
type (
	// FieldHider hides the fields that have no effect with the component's present settings.
	FieldHider interface{ HidesField(f *field.Field) bool }
	// ProblemChecker finds settings that are allowed but cannot work, such as a missing image.
	ProblemChecker interface{ Problems() []Problem }
	// HintProvider finds settings that work, but may not be what the user meant.
	HintProvider interface{ Hints() []Problem }
	// RowCounter can say how many rows a field has without listing them, so that a very long field can stay folded.
	RowCounter interface{ RowCount(f *field.Field) int }
	// ValueSuggester offers likely values for its text fields, which are shown as a list.
	ValueSuggester interface {
		Suggestions(f *field.Field) []string
	}
)

// Hooks for files and the game's hash.
type (
	// FieldOmitter has fields that a file can leave out even though they differ from their defaults.
	FieldOmitter interface{ OmitsField(f *field.Field) bool }
	// IDIndependent marks a component that behaves the same whatever its entity's id. A Script, for example,
	// does not, since its random numbers are seeded by the id.
	IDIndependent interface{ IgnoresID() }
	// DataOnly marks a component that only holds values for others to read, so that its place among its
	// entity's components does not matter.
	DataOnly interface{ HoldsDataOnly() }
)

// Hooks for messages, events and Hook fields.
type (
	// MessageReceiver hears every message that Scene.Send sends.
	MessageReceiver interface {
		Component
		Receive(message string, value field.Value) error
	}
	// MessageFilter is a MessageReceiver that acts only on some messages, and so need not be given the others.
	MessageFilter interface{ ListensFor() MessageNames }
	// EventHandler has named functions that can listen to events.
	EventHandler interface {
		Handle(function string, sender Component, value field.Value) error
	}
	// EventObserver hears every event of the components on its own entity and on that entity's parent.
	EventObserver interface {
		Component
		Observe(sender Component, event string) error
	}
	// HookHandler has named functions that a Hook can call.
	HookHandler interface {
		// Answer calls a function. known is false if there is no function of that name.
		Answer(function string, question field.Value) (answer field.Value, known bool, err error)
	}
)

// Problem says why the value of a field cannot work, or may be a mistake.
type Problem struct{ Field, Cause string }

// FieldProblems lists an error as the one problem of a field. It lists nothing if the error is nil.
func FieldProblems(fieldName string, err error) []Problem {
	if err == nil {
		return nil
	}
	return []Problem{{fieldName, err.Error()}}
}

// Problems lists the settings of a component that cannot work.
func Problems(c Component) []Problem {
	if checker, ok := c.(ProblemChecker); ok {
		return checker.Problems()
	}
	return nil
}

// Hints lists the settings of a component that work, but may not be what the user meant.
func Hints(c Component) []Problem {
	if provider, ok := c.(HintProvider); ok {
		return provider.Hints()
	}
	return nil
}
