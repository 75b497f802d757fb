package sequence

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/zeebo/xxh3"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

// pickBranch gives an If's Then or its Else.
func (p *playback) pickBranch(step *Step) (Steps, error) {
	holds, err := p.test(step)
	if holds {
		return step.branch(0), err
	}
	return step.branch(1), err
}

// branch is the steps of one branch, or nil if there is no such branch.
func (s *Step) branch(i int) Steps {
	if i < 0 || i >= len(s.Branches) {
		return nil
	}
	return s.Branches[i].Steps
}

// test reports whether an If's condition is true. Any condition about an entity that is gone is false.
func (p *playback) test(step *Step) (bool, error) {
	switch step.Subject {
	case IfValue:
		return step.Relation.holds(p.game.Value(step.Name), step.Value.Value), nil
	case IfFirstTime:
		return p.First, nil
	case IfChance:
		return p.roll() < step.Amount, nil
	case IfSaved:
		return p.game.HasSave(step.Name), nil
	case IfFunction:
		result, _, err := p.callFunction(step.Name)
		return isTrue(result), err
	}
	e := p.find(step.subjectName())
	if e == nil {
		return false, nil
	}
	if err := step.Subject.checkTarget(e); err != nil {
		return false, err
	}
	switch step.Subject {
	case IfItem:
		return scene.Get[*logic.Inventory](e).Count(step.Name) >= step.Count, nil
	case IfSwitch:
		return scene.Get[*logic.Switch](e).On, nil
	case IfField:
		value, err := readField(p.owner, e, step.Name)
		return step.Relation.holds(value, step.Value.Value), err
	}
	return e.Active(), nil
}

// roll gives a number from 0 up to 100. It follows from the game's state alone, so a rewind and every machine get the same.
func (p *playback) roll() fixed.Num {
	p.Rolls++
	p.store()
	dice := xxh3.Hash(fmt.Append(nil, p.scene.Steps, uint64(p.owner.Entity().ID()), p.ID, p.Rolls, p.timesStarted()))
	return fixed.Num(dice % uint64(100*fixed.One))
}

// timesStarted tells apart the runs that one sequence begins within a step.
func (p *playback) timesStarted() int {
	if q, ok := p.owner.(*Sequence); ok {
		return q.Times
	}
	return 0
}

// subjectName is the entity that an If looks at.
func (s *Step) subjectName() EntityName {
	if s.Subject == IfItem {
		return s.Other
	}
	return s.Entity
}

func (s Subject) checkTarget(e *scene.Entity) error {
	switch s {
	case IfItem:
		return Give.checkTarget(e)
	case IfSwitch:
		return Switch.checkTarget(e)
	}
	return nil
}

// readField reads one of an entity's fields, or else one of its outputs.
func readField(reader scene.Component, e *scene.Entity, name string) (field.Value, error) {
	c, f, err := findField(e, name)
	if err == nil {
		return scene.Value(c, f), nil
	}
	if value, outputErr := logic.Read(reader, e.ID(), name); outputErr == nil && name != "" {
		return value, nil
	}
	return field.Value{}, err
}

// isTrue is false for false, 0, an empty text or list, and a value that was never set.
func isTrue(v field.Value) bool {
	return v.Bool || v.Number != 0 || v.Shape == field.TextShape && v.Text != "" || len(v.Items) > 0
}

// numberIn reads a number. A value that was never set is 0, and true is 1.
func numberIn(v field.Value) (fixed.Num, bool) {
	switch {
	case v.Bool:
		return fixed.One, true
	case v.Shape == field.NullShape, v.Shape == field.BoolShape:
		return 0, true
	}
	n, err := v.AsNum()
	return n, err == nil
}

// holds compares a value with the one that a step gives.
func (r Relation) holds(value, with field.Value) bool {
	a, aIsNumber := numberIn(value)
	b, bIsNumber := numberIn(with)
	order, numbers := cmp.Compare(a, b), aIsNumber && bIsNumber
	switch r {
	case AtLeast:
		return numbers && order >= 0
	case AtMost:
		return numbers && order <= 0
	case MoreThan:
		return numbers && order > 0
	case LessThan:
		return numbers && order < 0
	}
	var same bool
	switch {
	case with.Shape == field.BoolShape:
		same = isTrue(value) == with.Bool
	case numbers:
		same = order == 0
	case with.Shape == field.TextShape:
		same = (value.Shape == field.TextShape || value.Shape == field.NullShape) && strings.EqualFold(value.Text, with.Text)
	default:
		same = value.Equal(with)
	}
	return same == (r == Exactly)
}
