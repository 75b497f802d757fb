package sequence

import (
	"fmt"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/combat"
	"tilewright/world/game/movers"
	"tilewright/world/game/sound"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/scene"
)

// act carries out a step that takes no time.
func (p *playback) act(step *Step) error {
	g := p.game
	switch step.Kind {
	case Stop:
		p.Lists, p.Loops = nil, false
		p.store()
	case Set:
		value, err := step.changed(g.Value(step.Name))
		if err != nil {
			return fmt.Errorf("%s %w", step.Name, err)
		}
		return g.SetValue(step.Name, value)
	case Send:
		return p.scene.Send(step.Name, p.scene.Entity(p.This).AsValue())
	case Sound:
		sound.PlayCue(g, sound.Cue{File: step.File, Volume: step.Amount, Pitch: fixed.One})
	case Music:
		track := sound.TrackOf(step.File)
		track.Fade, track.Loop = step.Amount, step.Flag
		return sound.PlayMusic(g, track)
	case GoToScene:
		if err := g.Request(play.Request{Action: play.Load, File: step.File, At: strings.TrimSpace(step.Name), Fade: step.Amount}); err != nil {
			return err
		}
		return p.travel()
	case Continue:
		if g.HasSave(step.Name) {
			return g.Continue(step.Name, step.Amount)
		}
	case Restart:
		return g.Restart(step.Amount)
	case Quit:
		return g.Quit()
	default:
		if e := p.find(step.Entity); e != nil { // One that is gone, such as a dead enemy, is no reason to stop the game.
			return p.actOn(e, step)
		}
	}
	return nil
}

func (p *playback) actOn(e *scene.Entity, step *Step) error {
	if err := step.Kind.checkTarget(e); err != nil {
		return err
	}
	var err error
	inventory, health := scene.Get[*logic.Inventory](e), scene.Get[*combat.Health](e)
	switch step.Kind {
	case Give:
		_, err = inventory.Add(step.Name, min(step.Count, inventory.Room()))
	case Take:
		_, err = inventory.Remove(step.Name, min(step.Count, inventory.Count(step.Name)))
	case Heal:
		err = health.Heal(step.Count)
	case Hurt:
		_, err = health.Damage(step.Count, p.scene.Entity(p.This))
	case Face:
		if other := p.find(step.Other); other != nil {
			face(e, other.Position().Sub(e.Position()))
		}
	case Show:
		e.SetEnabled(true)
	case Hide:
		err = p.outlive(e)
		e.SetEnabled(false)
	case Remove:
		err = p.outlive(e)
		e.Destroy()
	case Spawn:
		var made *scene.Entity
		if made, err = p.scene.Instantiate(p.scene.Context(), step.File, nil); err == nil {
			made.SetPosition(e.Position().Add(step.Offset).Limited())
		}
	case Switch:
		err = scene.Get[*logic.Switch](e).Turn(step.Flag)
	case SetField:
		err = setField(e, step)
	}
	return err
}

// needs is the component that the entity of a step of this kind must have, or nil.
func (k Kind) needs() *scene.Type {
	switch k {
	case Give, Take:
		return logic.InventoryType
	case Heal, Hurt:
		return combat.HealthType
	case Switch:
		return logic.SwitchType
	}
	return nil
}

func (k Kind) checkTarget(e *scene.Entity) error {
	if t := k.needs(); t != nil && e.Component(t) == nil {
		return fmt.Errorf("%s has no %s", e.Name(), t.Name)
	}
	return nil
}

// changed is what a Set or a SetField makes of a value.
func (s *Step) changed(old field.Value) (field.Value, error) {
	switch s.Change {
	case Replace:
		return s.Value.Value, nil
	case Toggle:
		return field.BoolOf(!isTrue(old)), nil
	}
	n, isNumber := numberIn(old)
	if !isNumber {
		return old, fmt.Errorf("is %s, which is no number", old.Describe())
	}
	by := s.Amount
	if s.Change == Subtract {
		by = -by
	}
	const limit = fixed.Limit * fixed.One
	return field.NumberOf(min(max(n+by, -limit), limit).Decimal()), nil
}

func setField(e *scene.Entity, step *Step) error {
	c, f, err := findField(e, step.Name)
	if err != nil {
		return err
	}
	value, err := step.changedField(c, f)
	if err != nil {
		return fmt.Errorf("%s %w", step.Name, err)
	}
	return scene.Set(c, f.Name, value)
}

// changedField is what a SetField makes of a field. Adding and subtracting stop at the ends of its range.
func (s *Step) changedField(c scene.Component, f *field.Field) (field.Value, error) {
	value, err := s.changed(scene.Value(c, f))
	if s.Change == Add || s.Change == Subtract {
		value.Number = min(max(value.Number, f.Min), f.Max)
	}
	return value, err
}

// isPlain reports whether steps can read and set a field. Files and entities are left out: an export could not see
// that a step names them.
func isPlain(f *field.Field) bool {
	switch f.Kind {
	case field.BoolKind, field.IntKind, field.NumberKind, field.PairKind, field.TextKind, field.ChoiceKind, field.ColorKind, field.TileKind:
		return !f.Hidden
	}
	return false
}

// findField finds a field of an entity's components by a name such as Sprite.Clip, or Clip alone.
func findField(e *scene.Entity, name string) (scene.Component, *field.Field, error) {
	for _, c := range e.Components() {
		for _, f := range c.Type().Fields {
			if isPlain(f) && (field.SameName(f.Name, name) || field.SameName(c.Type().Name+"."+f.Name, name)) {
				return c, f, nil
			}
		}
	}
	return nil, nil, fmt.Errorf("%s has %w", e.Name(), field.Unknown("field", name, fieldNames(e, true)))
}

// fieldNames lists the fields of an entity that steps can set, and with readOnly those that they can only read too.
func fieldNames(e *scene.Entity, readOnly bool) (names []string) {
	for _, c := range e.Components() {
		for _, f := range c.Type().Fields {
			if isPlain(f) && (readOnly || !f.ReadOnly) {
				names = append(names, c.Type().Name+"."+f.Name)
			}
		}
	}
	return names
}

// wait plays a Wait, a Fade or a Save.
func (p *playback) wait(step *Step) (done bool, err error) {
	if !p.Begun {
		steps := movers.SecondsToSteps(step.Amount)
		switch step.Kind {
		case Fade:
			err = p.game.Fade([...]fixed.Num{Out: fixed.One, In: 0}[step.Fade], step.Amount, play.Black)
		case Save:
			p.waitFor(0)
			return false, p.game.Save(step.Name)
		}
		if err != nil {
			return false, err
		}
		p.waitFor(steps)
	}
	saving := func(r play.Request) bool { return r.Action == play.Save }
	if p.scene.Clock < p.Until || step.Kind == Save && slices.ContainsFunc(p.game.State().Requests, saving) {
		return false, nil
	}
	p.proceed(nil)
	return true, nil
}
