package effect

import (
	"errors"
	"fmt"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/field"
	"tilewright/world/game/movers"
	"tilewright/world/scene"
)

// track is one field that a tween changes.
type track struct {
	// name is the field of the tween that asks for it.
	name      string
	component scene.Component
	field     *field.Field
	// end returns what the field ends as, given what it starts as.
	end func(start numbers) numbers
}

// numbers holds a number, a pair or a color.
type numbers [4]fixed.Num

func canTween(f *field.Field) bool {
	return !f.ReadOnly && !f.Hidden && (f.Kind == field.NumberKind || f.Kind == field.IntKind || f.Kind == field.PairKind || f.Kind == field.ColorKind)
}

func numbersOfColor(c field.Color) numbers {
	return numbers{fixed.FromInt(int(c.R)), fixed.FromInt(int(c.G)), fixed.FromInt(int(c.B)), fixed.FromInt(int(c.A))}
}

// numbersIn reads a value of a field's kind.
func numbersIn(f *field.Field, v field.Value) (numbers, error) {
	switch f.Kind {
	case field.PairKind:
		pair, err := v.AsVec()
		return numbers{pair.X, pair.Y}, err
	case field.ColorKind:
		color, err := v.AsColor()
		return numbersOfColor(color), err
	}
	n, err := v.AsNum()
	return numbers{n}, err
}

// valueFor returns the nearest value that a field takes, since some eases go past their ends.
func (n numbers) valueFor(f *field.Field) field.Value {
	within := func(i int) field.Value { return field.NumberOf(min(max(n[i].Decimal(), f.Min), f.Max)) }
	channel := func(i int) uint8 { return uint8(min(max((n[i]+fixed.Half).Floor(), 0), 255)) }
	switch f.Kind {
	case field.PairKind:
		return field.ListOf(within(0), within(1))
	case field.ColorKind:
		return field.TextOf(field.Color{R: channel(0), G: channel(1), B: channel(2), A: channel(3)}.String())
	case field.IntKind:
		n[0] = fixed.FromInt((n[0] + fixed.Half).Floor())
	}
	return within(0)
}

// set sets the field to a part of the way from a start to its end.
func (k track) set(start field.Value, progress fixed.Num) error {
	now, err := numbersIn(k.field, start)
	if err != nil {
		return err
	}
	for i, end := range k.end(now) {
		now[i] += (end - now[i]).Mul(progress)
	}
	return scene.Set(k.component, k.field.Name, now.valueFor(k.field))
}

// tracks lists the fields that the tween changes on a target, and the settings that cannot work there.
func (t *Tween) tracks(target *scene.Entity) (tracks []track, problems []scene.Problem) {
	ofSprite := func(name, changed string, end func(numbers) numbers) {
		if sprite := movers.SpriteOf(target); sprite != nil {
			tracks = append(tracks, track{name, sprite, sprite.Type().Field(changed), end})
		} else {
			problems = append(problems, scene.Problem{Field: name, Cause: target.Name() + " has no Sprite"})
		}
	}
	if t.TurnBy != 0 {
		ofSprite("TurnBy", "Rotation", func(n numbers) numbers { return numbers{n[0] + t.TurnBy} })
	}
	if t.ScaleBy != (fixed.Vec{X: fixed.One, Y: fixed.One}) {
		ofSprite("ScaleBy", "Scale", func(n numbers) numbers { return numbers{n[0].Mul(t.ScaleBy.X), n[1].Mul(t.ScaleBy.Y)} })
	}
	if t.TintBy != field.White {
		tints := t.tintTracks(target)
		if len(tints) == 0 {
			problems = append(problems, scene.Problem{Field: "TintBy", Cause: target.Name() + " has nothing with a Tint or a Color"})
		}
		tracks = append(tracks, tints...)
	}
	if t.Field == "" {
		return tracks, problems
	}
	c, f, err := fieldToTween(target, t.Field)
	if err != nil {
		return tracks, append(problems, scene.FieldProblems("Field", err)...)
	}
	end, err := numbersIn(f, field.TextOf(t.To))
	if err == nil {
		_, err = f.Parse(field.TextOf(t.To), t.Scene().Context())
	}
	tracks = append(tracks, track{c.Type().Name + "." + f.Name, c, f, func(numbers) numbers { return end }})
	return tracks, append(problems, scene.FieldProblems("To", err)...)
}

// tintTracks has a track for the target's sprite or, if it has none, for each color of its own that shows.
func (t *Tween) tintTracks(target *scene.Entity) (tracks []track) {
	tinted := func(n numbers) numbers {
		for i, by := range numbersOfColor(t.TintBy) {
			n[i] = n[i].Mul(by) / 255
		}
		return n
	}
	components := target.Components()
	if sprite := movers.SpriteOf(target); sprite != nil {
		components = []scene.Component{sprite}
	}
	for _, c := range components {
		for _, name := range []string{"Tint", "Color", "Border"} {
			if f := c.Type().Field(name); f != nil && f.Kind == field.ColorKind {
				tracks = append(tracks, track{"TintBy " + c.Type().Name + "." + name, c, f, tinted})
			}
		}
	}
	return tracks
}

// fieldToTween finds a field by a name such as Light.Radius.
func fieldToTween(target *scene.Entity, name string) (scene.Component, *field.Field, error) {
	kind, own, found := strings.Cut(name, ".")
	if !found {
		return nil, nil, errors.New("write a component and its field, such as Light.Radius")
	}
	c, err := target.GetComponent(kind)
	if err != nil {
		return nil, nil, err
	}
	if c == nil {
		return nil, nil, fmt.Errorf("%s has no %s", target.Name(), kind)
	}
	f := c.Type().Field(own)
	switch {
	case f == nil:
		return nil, nil, field.Unknown("field", own, c.Type().Names())
	case !canTween(f):
		return nil, nil, fmt.Errorf("%s is not a number, a pair or a color that can be set", f.Name)
	}
	return c, f, nil
}

// fieldsToTween lists the names that fieldToTween takes. The target may be nil.
func fieldsToTween(target *scene.Entity) (names []string) {
	if target == nil {
		return nil
	}
	for _, c := range target.Components() {
		for _, f := range c.Type().Fields {
			if _, isTween := c.(*Tween); !isTween && canTween(f) {
				names = append(names, c.Type().Name+"."+f.Name)
			}
		}
	}
	return names
}
