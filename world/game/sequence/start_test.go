package sequence_test

import (
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/combat"
	"tilewright/world/game/sequence"
	"tilewright/world/scene"
)

func TestUseStartsWhatThePlayerFaces(t *testing.T) {
	for _, mover := range []string{walker, stepper} {
		for way, want := range map[string]string{"Right": "east", "Up": "north", "Left": "", "Down": ""} {
			b := newBoard(t, mover)
			b.Put("Bubble", 0, 0, ``)
			b.Put("East", 4, 3, `"Collider": {}, "Sequence": {"Prompt": "Bubble", "Steps": [{"Say": "east"}]}`)
			b.Put("North", 3, 2, `"Collider": {}, "Sequence": {"Prompt": "Bubble", "Steps": [{"Say": "north"}]}`)
			b.Run(1, way)
			b.Run(20)
			wt.Equal(t, b.Scene.Find("Bubble").Hidden(), want == "")
			b.press("Use")
			wt.Equal(t, b.said(), want)
			wt.Equal(t, b.Scene.Find("Bubble").Hidden(), true)
			b.Run(30, "Use") // The press that closes the box does not open it again.
			wt.Equal(t, b.said(), "")
		}
	}
}

func TestATouchStartsItOnceForEachVisit(t *testing.T) {
	for _, mover := range []string{walker, stepper} {
		for _, collider := range []string{``, `"Collider": {}, `, `"Collider": {"Trigger": true}, `} {
			for plays, want := range map[string]string{"EachTime": "2", "Once": "1"} {
				b := newBoard(t, mover)
				b.Put("Plate", 5, 3, collider+`"Sequence": {"StartsOn": "Touch", "Plays": "`+plays+`", "Steps": [`+addOne+`]}`)
				for range 2 {
					b.Run(30, "Right")
					b.Run(30)
					b.Run(30, "Left")
				}
				if got := b.value("n"); got != want {
					t.Errorf("%s%s%s: touched %q times", mover, collider, plays, got)
				}
			}
		}
	}
}

func TestNoMessageIsLostOnStepsThatTakeNoTime(t *testing.T) {
	b := newBoard(t, walker)
	b.sequence("Ear", 0, 0, `"StartsOn": "Message", "OnMessage": "Ping", "Steps": [`+addOne+`, {"Send": "Ping"}]`)
	b.atStart(`[{"Send": "ping"}, {"Send": "ping "}, {"Send": "pong"}]`)
	b.Run(1)
	wt.Equal(t, b.value("n"), "2")
}

func TestADeathStartsItAndItsEndStartsAnother(t *testing.T) {
	for _, death := range []string{"TurnOff", "Stay"} {
		b := newBoard(t, walker)
		slime := b.Put("Slime", 6, 3, `"Health": {"Max": 2, "OnDeath": "`+death+`"}, "Sequence": {"StartsOn": "Event", "Event": "Died", "Steps": [{"Wait": 0.1}, {"Give": "Gel"}]}`)
		finished := 0
		q := scene.Get[*sequence.Sequence](slime)
		scene.Watch(q, sequence.Type.Field("Finished"), func(scene.Component, field.Value) error { finished++; return nil })
		for hits := range 2 {
			b.Run(0)
			wt.Must(scene.Get[*combat.Health](slime).Damage(1, nil))
			b.Run(10)
			wt.Equal(t, []int{b.held("Gel"), finished}, []int{hits, hits})
		}
	}
}

func TestOneThatIsTurnedOnLaterStartsThen(t *testing.T) {
	b := newBoard(t, walker)
	q := b.atStart(`[` + addOne + `]`)
	q.Entity().SetEnabled(false)
	b.Run(5)
	wt.Equal(t, b.value("n"), "")
	q.Entity().SetEnabled(true)
	b.Run(5)
	wt.Equal(t, b.value("n"), "1")
}
