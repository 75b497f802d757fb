package effect_test

import (
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/combat"
	"tilewright/world/game/effect"
	"tilewright/world/game/light"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

// started plays a scene whose first entity, It, has some components.
func started(t testing.TB, components string, others ...string) *editor.Editor {
	t.Helper()
	entities := `{"name": "It", "components": {` + components + `}}`
	for _, other := range others {
		entities += ", " + other
	}
	ed := wt.Open(t, entities)
	wt.OK(t, ed.Game.Start())
	return ed
}

func TestEachEaseGoesFromNoneToAllWithoutAJump(t *testing.T) {
	for i, name := range effect.Smooth.Options() {
		ease := effect.Ease(i)
		wt.Equal(t, []fixed.Num{ease.At(0), ease.At(fixed.One)}, []fixed.Num{0, fixed.One})
		for at := fixed.Num(0); at < fixed.One; at += fixed.One / 500 {
			if move := ease.At(at+fixed.One/500) - ease.At(at); move.Abs() > fixed.One/25 || ease.At(at) < 0 {
				t.Fatalf("%s is %v at %v, and then moves by %v", name, ease.At(at), at, move)
			}
		}
	}
}

func TestTheWaysToRepeat(t *testing.T) {
	for fields, want := range map[string][]float64{
		`"Repeat": "Once"`:         {0, 2, 4, 4, 4, 4, 4},
		`"Repeat": "ThereAndBack"`: {0, 2, 4, 2, 0, 0, 0},
		`"Repeat": "Loop"`:         {0, 2, 4, 2, 4, 2, 4},
		`"Repeat": "PingPong"`:     {0, 2, 4, 2, 0, 2, 4},
		`"Repeat": "Toggle"`:       {0, 2, 4, 4, 4, 4, 4},
		`"Reversed": true`:         {4, 2, 0, 0, 0, 0, 0},
		`"Delay": 1`:               {0, 0, 0, 2, 4, 4, 4},
		`"PlayOn": "Script"`:       {0, 0, 0, 0, 0, 0, 0},
	} {
		t.Run(fields, func(t *testing.T) {
			ed := started(t, `"Tween": {"MoveBy": [4, 0], "Seconds": 1, "Ease": "Linear", `+fields+`}`)
			for _, x := range want {
				wt.Near(t, ed.Scene.Find("It").Position(), x, 0, 0)
				wt.OK(t, ed.Game.Step(30))
			}
		})
	}
}

func TestATweenChangesEverythingAtOnceAndRewinds(t *testing.T) {
	ed := started(t, `"Sprite": {"Scale": [2, 1], "Rotation": 10}, "Light": {"Radius": 4}, "Counter": {"Counts": "Done"},
		"Tween": {"TurnBy": 90, "ScaleBy": [2, 3], "TintBy": "#FF000000", "Field": "light.radius", "To": "8", "Seconds": 1, "Ease": "Linear", "Message": "Done", "Then": "TurnOff"}`)
	sprite, lamp := wt.On[*stage.Sprite](ed, "It"), wt.On[*light.Light](ed, "It")
	wt.OK(t, ed.Game.Step(30))
	wt.Equal(t, []string{sprite.Rotation.String(), sprite.Tint.String(), lamp.Radius.String()}, []string{"55", "#FF808080", "6"})
	wt.Near(t, sprite.Scale, 3, 2, 0)
	halfway := ed.Game.Hash()
	wt.OK(t, ed.Game.Step(30))
	wt.Equal(t, wt.On[*logic.Counter](ed, "It").Value, 1)
	wt.Equal(t, sprite.Entity().Enabled(), false)
	wt.OK(t, ed.Game.Rewind(30))
	wt.Equal(t, ed.Game.Hash(), halfway)
	wt.OK(t, ed.Game.Stop(true))
	wt.Equal(t, []string{sprite.Rotation.String(), sprite.Tint.String(), lamp.Radius.String()}, []string{"10", "#FFFFFF", "4"})
}

func TestAToggleTurnsRoundWhereItIs(t *testing.T) {
	ed := started(t, `"Tween": {"MoveBy": [0, 6], "Seconds": 1, "Ease": "Linear", "Repeat": "Toggle", "PlayOn": "Message", "PlayedBy": "Lever", "StoppedBy": "Jam"}`)
	for _, c := range []struct {
		message string
		steps   int
		y       float64
	}{{"Lever", 90, 6}, {"Lever", 20, 4}, {"lever", 10, 5}, {"Jam", 60, 5}, {"Lever", 90, 0}, {"Lever", 10, 1}} {
		wt.OK(t, ed.Scene.Send(c.message, field.Value{}))
		wt.OK(t, ed.Game.Step(c.steps))
		wt.Near(t, ed.Scene.Find("It").Position(), 0, c.y, 0)
	}
	then := ed.Game.Hash()
	wt.OK(t, ed.Game.Step(5))
	wt.OK(t, ed.Game.Rewind(5))
	wt.Equal(t, ed.Game.Hash(), then)
}

func TestPlayingAgainTooSoonDoesNotDrift(t *testing.T) {
	ed := started(t, `"Sprite": {}, "Health": {"Max": 9}, "Tween": {"MoveBy": [1, 0], "ScaleBy": [2, 2], "Repeat": "ThereAndBack", "Ease": "Elastic", "PlayOn": "Event", "Event": "Hurt"}`)
	sprite := wt.On[*stage.Sprite](ed, "It")
	for range 5 {
		wt.Must(wt.On[*combat.Health](ed, "It").Damage(1, nil))
		wt.OK(t, ed.Game.Step(7))
		wt.Equal(t, sprite.Scale.X > fixed.One, true)
	}
	wt.OK(t, ed.Game.Step(60))
	wt.Near(t, sprite.Scale, 1, 1, 0)
	wt.Near(t, sprite.Entity().Position(), 0, 0, 0)
}

func TestAnOvershootStaysInTheFieldsRange(t *testing.T) {
	ed := started(t, `"Sprite": {"Size": [5, 5]}, "Tween": {"Field": "Sprite.Size", "To": "0, 1", "Ease": "Overshoot"}`)
	wt.OK(t, ed.Game.Step(30))
	wt.Near(t, wt.On[*stage.Sprite](ed, "It").Size, 0, 1, 0)
}

func TestOnlyAScreensTweenRunsInAPause(t *testing.T) {
	const slide = `"Tween": {"MoveBy": [1, 0]}`
	ed := started(t, slide, `{"name": "Menu", "components": {"Screen": {"Pauses": true}, `+slide+`}}`)
	wt.OK(t, ed.Game.Step(40))
	wt.Near(t, ed.Scene.Find("It").Position(), 0, 0, .01)
	wt.Near(t, ed.Scene.Find("Menu").Position(), 1, 0, 0)
}

func TestATweenStopsWhenItsTargetIsGone(t *testing.T) {
	ed := started(t, `"Tween": {"Target": "Crate", "MoveBy": [1, 0]}`, `{"name": "Crate"}`)
	wt.OK(t, ed.Game.Step(15))
	wt.Near(t, ed.Scene.Find("Crate").Position(), .5, 0, 1e-6)
	ed.Scene.Find("Crate").Destroy()
	wt.OK(t, ed.Game.Step(30))
	wt.Equal(t, wt.On[*effect.Tween](ed, "It").Playing, false)
}

func TestSettingsThatCannotWorkAreReported(t *testing.T) {
	for components, want := range map[string]string{
		`"Tween": {"TurnBy": 5}`:                                          "It has no Sprite",
		`"Tween": {"TintBy": "#F00"}`:                                     "It has nothing with a Tint or a Color",
		`"Tween": {"Field": "Radius"}`:                                    "write a component and its field, such as Light.Radius",
		`"Tween": {"Field": "Light.Radius"}`:                              "It has no Light",
		`"Tween": {"Field": "Sprite.Image"}, "Sprite": {}`:                "Image is not a number, a pair or a color that can be set",
		`"Tween": {"Field": "Sprite.Frame", "To": "-1"}, "Sprite": {}`:    "must be at least 0, not -1",
		`"CameraShake": {"PlayOn": "Message"}`:                            "name the message that plays it",
		`"Particles": {"PlayOn": "Event", "Event": "Dyed"}, "Health": {}`: "this entity and its parent have no event Dyed; did you mean Died?",
	} {
		problems := wt.On[scene.ProblemChecker](wt.Open(t, `{"name": "It", "components": {`+components+`}}`), "It").Problems()
		wt.Equal(t, len(problems), 1)
		wt.Equal(t, problems[0].Cause, want)
	}
}
