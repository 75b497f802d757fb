package sequence

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/screen"
	"tilewright/world/game/sound"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// StepProblem says why a step cannot work.
type StepProblem struct {
	Place Place
	Cause string
}

// Problems implements scene.ProblemChecker.
func (q *Sequence) Problems() (problems []scene.Problem) {
	if collider := scene.Get[*body.Collider](q.Entity()); q.StartsOn == OnTouch && collider != nil && collider.Trigger && collider.Pickup {
		problems = append(problems, scene.Problem{Field: "StartsOn", Cause: "the Collider's Pickup turns this off before it is touched; untick that, and add a Hide step"})
	}
	if q.StartsOn == OnEvent {
		problems = append(problems, scene.FieldProblems("Event", logic.CheckEvent(q, q.Event))...)
	}
	for _, problem := range q.StepProblems() {
		problems = append(problems, scene.Problem{Field: "Steps", Cause: q.Steps.Describe(problem.Place) + ": " + problem.Cause})
	}
	return problems
}

// StepProblems lists the steps that cannot work, with the first cause for each.
func (q *Sequence) StepProblems() (problems []StepProblem) {
	// Entities are looked for only while the scene is still as the steps will find it.
	sceneMayDiffer := q.Scene().Recording()
	for place, step := range q.Steps.All() {
		err := q.checkStep(step)
		if err == nil && !sceneMayDiffer {
			err = q.checkEntities(step)
		}
		if err != nil {
			problems = append(problems, StepProblem{place, err.Error()})
		}
		sceneMayDiffer = sceneMayDiffer || step.Kind == GoToScene || step.Kind == Spawn // Later steps may name what is not here now.
	}
	return problems
}

func (q *Sequence) checkStep(step *Step) error {
	for _, part := range step.Parts() {
		if err := q.checkPart(step, part); err != nil {
			return err
		}
	}
	words := step.Text
	if step.Kind.speaks() {
		words += " " + step.Name
	}
	for i, option := range step.Branches {
		if step.Kind == Choose && strings.TrimSpace(option.Label) == "" {
			return fmt.Errorf("option %d has no text", i+1)
		}
		words += " " + option.Label
	}
	if err := screen.CheckWords(q.Scene(), words); err != nil {
		return err
	}
	if _, isNumber := numberIn(step.Value.Value); step.Kind == If && step.compares() && step.Relation >= AtLeast && !isNumber {
		return fmt.Errorf("%s needs a number, not %s", field.Label(step.Relation.Options()[step.Relation]), step.Value.Describe())
	}
	return nil
}

// checkEntities looks for the entities that a step names, and for what it needs of them.
func (q *Sequence) checkEntities(step *Step) error {
	for _, name := range [...]EntityName{step.Entity, step.Other} {
		if name != "" && name != This && name != Player && q.find(name) == nil {
			return unknownEntity(q.Scene(), name)
		}
	}
	if target := q.target(step); target != nil {
		return q.checkTarget(step, target)
	}
	return nil
}

func (s *Step) compares() bool { return s.Subject == IfValue || s.Subject == IfField }

func (q *Sequence) checkPart(step *Step, part *Part) error {
	s := q.Scene()
	text := strings.TrimSpace(step.Get(part, s.Context()).Text)
	if text == "" {
		if part.needed {
			return fmt.Errorf("%s is empty", part.Label)
		}
		return nil
	}
	switch {
	case part.Names == NamesFunction:
		return q.checkFunction(text)
	case part.Kind != field.FileKind:
	case step.Kind == Sound, step.Kind == Music:
		return sound.CheckFile(s, step.File)
	case step.Kind == GoToScene, step.Kind == Spawn:
		if problems := play.SceneProblems(s, part.Name, step.File); len(problems) > 0 {
			return errors.New(problems[0].Cause)
		}
	default:
		_, err := s.Art.Image(step.File)
		return err
	}
	return nil
}

func (q *Sequence) checkFunction(name string) error {
	caller := scene.Get[Caller](q.Entity())
	if caller == nil {
		return fmt.Errorf("%s has no Script", q.Entity().Name())
	}
	if known := caller.Functions(); !slices.Contains(known, name) {
		return field.Unknown("function", name, known)
	}
	return nil
}

func (q *Sequence) find(name EntityName) *scene.Entity { return name.find(q.Scene(), q.Entity(), nil) }

// target is the entity that a step would act on or look at, if it has one that is in the scene.
func (q *Sequence) target(step *Step) *scene.Entity {
	if step.Kind != If {
		return q.find(step.Entity)
	}
	if slices.Contains([]Subject{IfItem, IfSwitch, IfShown, IfField}, step.Subject) {
		return q.find(step.subjectName())
	}
	return nil
}

func (q *Sequence) checkTarget(step *Step, target *scene.Entity) error {
	switch {
	case step.Kind == If && step.Subject == IfField:
		_, err := readField(q, target, step.Name)
		return err
	case step.Kind == If:
		return step.Subject.checkTarget(target)
	case step.Kind != SetField:
		return step.Kind.checkTarget(target)
	}
	c, f, err := findField(target, step.Name)
	if err != nil {
		return err
	}
	if f.ReadOnly {
		return fmt.Errorf("%s can be read but not set", step.Name)
	}
	value, err := step.changedField(c, f)
	if err == nil {
		_, err = f.Parse(value, q.Scene().Context())
	}
	if err != nil {
		return fmt.Errorf("%s %w", step.Name, err)
	}
	return nil
}
