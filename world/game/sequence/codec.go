package sequence

import (
	"fmt"
	"slices"

	"tilewright/world/field"
)

// The limits of one list, with all the lists inside it.
const (
	MaxSteps   = 10_000
	MaxDepth   = 16
	MaxOptions = 16
)

// The keys that hold lists inside a step.
const (
	thenKey    = "Then"
	elseKey    = "Else"
	optionsKey = "Options"
	optionKey  = "Option"
)

// Kind implements field.Custom.
func (*Steps) Kind() field.Kind { return field.StepsKind }

// Encode implements field.Custom. A step is an object whose first key is its kind, as in {"Give": "Key", "Count": 2}.
func (steps *Steps) Encode(c field.Context) field.Value {
	return field.ListFrom(*steps, func(s Step) field.Value { return s.Encode(c) })
}

// Encode writes a step, with its defaults left out.
func (s *Step) Encode(c field.Context) field.Value {
	data, main := field.Object(), s.Kind.Parts()[0]
	data.Add(main.Name, s.Get(main, c))
	for _, part := range s.Parts() {
		if value := s.Get(part, c); part != main && !value.Equal(part.Default) {
			data.Add(part.Name, value)
		}
	}
	withSteps := func(data *field.Value, key string, steps Steps) {
		if len(steps) > 0 {
			data.Add(key, steps.Encode(c))
		}
	}
	switch s.Kind {
	case If:
		withSteps(&data, thenKey, s.Branches[0].Steps)
		withSteps(&data, elseKey, s.Branches[1].Steps)
	case Choose:
		data.Add(optionsKey, field.ListFrom(s.Branches, func(b Branch) field.Value {
			option := field.Object().With(optionKey, field.TextOf(b.Label))
			withSteps(&option, thenKey, b.Steps)
			return option
		}))
	}
	return data
}

// Decode implements field.Custom.
func (steps *Steps) Decode(v field.Value, c field.Context) (err error) {
	*steps, err = (&decoder{context: c}).list(v, 1)
	return err
}

// decoder reads lists of steps, and counts them against the limits.
type decoder struct {
	context field.Context
	count   int
}

func (d *decoder) list(v field.Value, depth int) (Steps, error) {
	switch {
	case v.Shape != field.ListShape && v.Shape != field.NullShape:
		return nil, v.Wants(`a list of steps such as [{"Say": "Hello"}]`)
	case len(v.Items) > 0 && depth > MaxDepth:
		return nil, v.Errorf("steps nest more than %d deep", MaxDepth)
	}
	if d.count += len(v.Items); d.count > MaxSteps {
		return nil, v.Errorf("has more than %d steps", MaxSteps)
	}
	var steps Steps
	for i, item := range v.Items {
		step, err := d.step(item, depth)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		steps = append(steps, step)
	}
	return steps, nil
}

// kindOf finds the key that names a step's kind. It need not come first, since some programs sort keys.
func kindOf(v field.Value) (Kind, error) {
	if v.Shape != field.ObjectShape || len(v.Keys) == 0 {
		return 0, v.Wants(`a step such as {"Say": "Hello"}`)
	}
	for _, key := range v.Keys {
		if i := slices.IndexFunc(kinds[:], func(k kindInfo) bool { return field.SameName(k.name, key) }); i >= 0 {
			return Kind(i), nil
		}
	}
	return 0, v.WrapError(field.Unknown("kind of step", v.Keys[0], Kind(0).Options()))
}

func (d *decoder) step(v field.Value, depth int) (Step, error) {
	kind, err := kindOf(v)
	if err != nil {
		return Step{}, err
	}
	step := New(kind)
	for key, value := range v.Members {
		part := field.Named(kind.Parts(), key, func(p *Part) string { return p.Name })
		switch {
		case part != nil:
			err = step.Set(part, value, d.context)
		case kind == If && field.SameName(thenKey, key):
			step.Branches[0].Steps, err = d.list(value, depth+1)
		case kind == If && field.SameName(elseKey, key):
			step.Branches[1].Steps, err = d.list(value, depth+1)
		case kind == Choose && field.SameName(optionsKey, key):
			step.Branches, err = d.options(value, depth)
		default:
			return step, value.Errorf("%s has %w", kind, field.Unknown("part", key, kind.keys()))
		}
		if err != nil {
			return step, fmt.Errorf("%s: %w", key, err)
		}
	}
	for _, part := range kind.Parts()[1:] {
		if !part.mattersTo(&step) && slices.ContainsFunc(v.Keys, func(key string) bool { return field.SameName(part.Name, key) }) {
			return step, v.Errorf("%s has no effect with this %s's other parts", part.Name, kind)
		}
	}
	return step, nil
}

// keys lists what a step of the kind may hold.
func (k Kind) keys() (keys []string) {
	for _, part := range k.Parts() {
		keys = append(keys, part.Name)
	}
	switch k {
	case If:
		keys = append(keys, thenKey, elseKey)
	case Choose:
		keys = append(keys, optionsKey)
	}
	return keys
}

// options reads a Choose's answers. One with no steps may be given as its text alone.
func (d *decoder) options(v field.Value, depth int) ([]Branch, error) {
	if v.Shape != field.ListShape || len(v.Items) == 0 || len(v.Items) > MaxOptions {
		return nil, v.Wants(fmt.Sprintf("a list of 1 to %d options", MaxOptions))
	}
	options := make([]Branch, len(v.Items))
	for i, item := range v.Items {
		if item.Shape != field.ObjectShape {
			item = field.Object().With(optionKey, item)
		}
		for key, value := range item.Members {
			var err error
			switch {
			case field.SameName(optionKey, key):
				options[i].Label, err = value.AsText()
			case field.SameName(thenKey, key):
				options[i].Steps, err = d.list(value, depth+1)
			default:
				err = value.WrapError(field.Unknown("part", key, []string{optionKey, thenKey}))
			}
			if err != nil {
				return nil, fmt.Errorf("option %d: %w", i+1, err)
			}
		}
	}
	return options, nil
}
