package sequence

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

// Summary is what the Inspector writes after the kind, on a step's line.
func (s *Step) Summary() string {
	who, file := s.Entity.phrase(), strings.TrimSuffix(strings.TrimSuffix(filepath.Base(string(s.File)), ".scene.json"), scene.PrefabExtension)
	if s.File == "" {
		file = ""
	}
	switch s.Kind {
	case Say, Choose:
		return strings.Join(strings.Fields(s.Text), " ")
	case If:
		return s.question()
	case Set:
		return s.Name + s.change()
	case SetField:
		return s.Name + s.change() + textIf(s.Entity != This, " on "+who)
	case Wait:
		return s.Amount.String() + " s"
	case Give, Take:
		return s.counted() + textIf(s.Entity != Player, ", "+who)
	case Heal, Hurt:
		return strconv.Itoa(s.Count) + textIf(s.Entity != Player, ", "+who)
	case Move:
		return who + textIf(s.Other != "", " to "+s.Other.phrase()) + textIf(s.Offset != fixed.Vec{}, " by "+ConstantText(field.VecOf(s.Offset)))
	case Face:
		return who + " toward " + s.Other.phrase()
	case Show, Hide, Remove:
		return who
	case Switch:
		return who + cmp.Or(textIf(s.Flag, " on"), " off")
	case Sound, GoToScene:
		return file + textIf(s.Name != "", " at "+s.Name)
	case Spawn:
		return file + textIf(s.Entity != This, " at "+who)
	case Music:
		return cmp.Or(file, "stops")
	case Fade:
		return strings.ToLower(s.Fade.Options()[s.Fade]) + ", " + s.Amount.String() + " s"
	}
	return s.Name
}

func textIf(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}

func (s *Step) counted() string { return textIf(s.Count > 1, strconv.Itoa(s.Count)+" ") + s.Name }

func (s *Step) change() string {
	return [...]string{
		Replace: " to " + ConstantText(s.Value.Value), Add: " + " + s.Amount.String(), Subtract: " − " + s.Amount.String(), Toggle: " to its opposite",
	}[s.Change]
}

func (s *Step) question() string {
	is := " is " + textIf(s.Relation != Exactly, strings.ToLower(field.Label(s.Relation.Options()[s.Relation]))+" ") + ConstantText(s.Value.Value)
	return [...]string{
		IfValue:     cmp.Or(s.Name, "…") + is,
		IfItem:      s.Other.phrase() + " has " + s.counted(),
		IfSwitch:    s.Entity.phrase() + " is on",
		IfShown:     s.Entity.phrase() + " is shown",
		IfField:     s.Entity.phrase() + ": " + s.Name + is,
		IfFirstTime: "this is the first time",
		IfChance:    s.Amount.String() + "% of the time",
		IfSaved:     s.Name + " holds a saved game",
		IfFunction:  s.Name + "() is true",
	}[s.Subject]
}

// ConstantText writes a value as a user would type it.
func ConstantText(v field.Value) string {
	switch v.Shape {
	case field.ListShape:
		var parts []string
		for _, item := range v.Items {
			parts = append(parts, ConstantText(item))
		}
		return strings.Join(parts, ", ")
	case field.BoolShape:
		return strconv.FormatBool(v.Bool)
	}
	text, _ := v.AsText() // A Constant has no other shape.
	return text
}

// ParseConstant reads what a user typed: true, false, a number, or else a text.
func ParseConstant(typed string) field.Value {
	text := field.TextOf(typed)
	if word := strings.ToLower(strings.TrimSpace(typed)); word == "true" || word == "false" {
		return field.BoolOf(word == "true")
	}
	if n, err := text.AsFloat(); err == nil {
		return field.NumberOf(n)
	}
	return text
}

// FieldOf is the field that a step sets or compares, or nil.
func (q *Sequence) FieldOf(step *Step) *field.Field {
	if target := q.target(step); target != nil && (step.Kind == SetField || step.Kind == If && step.Subject == IfField) {
		_, f, _ := findField(target, step.Name) // StepProblems reports a name that is wrong.
		return f
	}
	return nil
}

// Likely lists the texts to offer for one part of a step.
func (q *Sequence) Likely(step *Step, part *Part) []string {
	s, target := q.Scene(), q.target(step)
	found := map[string]bool{}
	switch part.Names {
	case NamesField:
		if target == nil {
			return nil
		}
		return fieldNames(target, step.Kind == If)
	case NamesFunction:
		if caller := scene.Get[Caller](q.Entity()); caller != nil {
			return caller.Functions()
		}
		return nil
	case NamesItem:
		for _, inventory := range scene.AllIncludingOff[*logic.Inventory](s) {
			for _, stack := range inventory.Items {
				found[stack.Item] = true
			}
		}
	case NamesMessage:
		for _, other := range scene.All[*Sequence](s) {
			found[other.OnMessage] = true
		}
		for _, message := range logic.MessagesSent(s) {
			found[message] = true
		}
	case NamesValue, NamesSlot, NamesSpeaker:
	default:
		return nil
	}
	for _, other := range scene.All[*Sequence](s) {
		for _, name := range other.Steps.namesIn(part.Names) {
			found[name] = true
		}
	}
	delete(found, "")
	return slices.Sorted(maps.Keys(found))
}

// namesIn lists what the steps have in their parts that name one kind of thing.
func (steps Steps) namesIn(what Naming) (names []string) {
	for _, step := range steps.All() {
		if slices.ContainsFunc(step.Parts(), func(part *Part) bool { return part.Names == what }) {
			names = append(names, step.Name)
		}
	}
	return names
}

// MessagesSent implements logic.Sender.
func (q *Sequence) MessagesSent() []string { return q.Steps.namesIn(NamesMessage) }

// Suggestions implements scene.ValueSuggester.
func (q *Sequence) Suggestions(f *field.Field) []string {
	switch f.Name {
	case "OnMessage":
		return logic.MessagesSent(q.Scene())
	case "Event":
		return logic.EventsNear(q)
	}
	return nil
}
