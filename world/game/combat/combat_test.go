package combat_test

import (
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/combat"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

var open = strings.Repeat("0000000 ", 7)

func health(e *scene.Entity) *combat.Health { return scene.Get[*combat.Health](e) }

func TestHealth(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], open)
	e := b.Put("Hero", 0, 0, `"Health": {"Max": 5, "Grace": 1, "Message": "Fell"}, "Text": {"Text": "{Health}/{MaxHealth}"}`)
	falls := scene.Get[*logic.Counter](b.Put("Falls", 0, 0, `"Counter": {"Counts": "Fell"}`))
	h, pips := health(e), func() (count int) {
		health(e).Drawables(fixed.Box{}, func(f stage.Drawable, _ fixed.Num) {
			if f.Tint == health(e).BarColor {
				count++
			}
		})
		return count
	}
	_, err := h.Damage(1, nil)
	wt.Fails(t, err, "only during play")
	b.Run(0)
	wt.Equal(t, pips(), 0)
	wt.Equal(t, []bool{wt.Must(h.Damage(3, nil)), wt.Must(h.Damage(1, nil))}, []bool{true, false})
	wt.OK(t, h.Heal(1))
	wt.Equal(t, scene.Get[*logic.Text](e).Shown(), "3/5")
	wt.Equal(t, pips(), 3)
	wt.Fails(t, h.Heal(-1), "at least 0")
	b.Run(60)
	wt.Must(h.Damage(9, nil))
	wt.Equal(t, []bool{h.IsDead(), e.Enabled(), falls.Value == 1}, []bool{true, false, true})
}

func TestBumpsHitWhatIsInTheCellSteppedInto(t *testing.T) {
	for other, want := range map[string]int{
		`"GridMovement": {"Controllable": false}, "Health": {}`:               1,
		`"Collider": {}, "Health": {}`:                                        1,
		`"GridMovement": {"Controllable": false}, "Health": {"Team": "good"}`: 3,
	} {
		b := wt.NewBoard(t, wt.Shapes["hex"], open)
		hero, victim := b.Put("Hero", 1, 3, `"BumpAttack": {"Damage": 2}, "Health": {"Team": "Good"}`), b.Put("Victim", 2, 2, other)
		b.Tap("Up", "Right")
		wt.Equal(t, health(victim).Current(), want)
		b.At(hero, 1, 3)
	}
}

func TestAChaserHitsOnceATurn(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["isometric"], open)
	hero := b.Put("Hero", 1, 1, `"BumpAttack": {}, "Health": {"Max": 9}, "TurnTaker": {}`)
	rat := b.Put("Rat", 3, 1, `"Chaser": {}, "BumpAttack": {}, "Health": {"Max": 2, "OnDeath": "Destroy"}, "TurnTaker": {}`)
	for _, want := range []int{9, 8, 7} {
		b.Tap("Jump")
		wt.Equal(t, health(hero).Current(), want)
	}
	b.Tap("Right")
	b.Tap("Right")
	wt.Equal(t, []bool{rat.Alive(), health(hero).Current() == 6}, []bool{false, true})
}

func TestATurretHitsOnlyWhatItSees(t *testing.T) {
	for name, shape := range wt.Shapes {
		t.Run(name, func(t *testing.T) {
			b := wt.NewBoard(t, shape, strings.Repeat("0001000 ", 7))
			hero := b.Put("Hero", 1, 3, `"GridMovement": {}, "Health": {}`)
			turret := scene.Get[*combat.Turret](b.Put("Turret", 5, 3, `"Turret": {}`))
			b.Run(100)
			wt.OK(t, b.Map.FillRect(3, 0, 1, 7, 0, 0))
			crate := b.Put("Crate", 3, 3, `"Pushable": {}, "Collider": {"Size": [0.4, 0.4]}`)
			b.Run(100)
			wt.Equal(t, health(hero).Current(), 3)
			crate.Destroy()
			b.Run(100)
			wt.Equal(t, health(hero).Current(), 2)
			wt.OK(t, scene.Set(turret, "Range", field.NumberOf(1)))
			b.Run(200)
			wt.Equal(t, health(hero).Current(), 2)
		})
	}
}

func TestATurretThatTakesTurnsAimsFirst(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], "00000 01111")
	hero := b.Put("Hero", 0, 1, `"GridMovement": {}, "Health": {}, "TurnTaker": {}`)
	b.Put("Turret", 4, 0, `"Turret": {}, "TurnTaker": {}`)
	for _, turn := range []struct {
		key  string
		want int
	}{{"Up", 3}, {"Down", 3}, {"Up", 3}, {"Jump", 2}, {"Jump", 2}, {"Right", 1}} {
		b.Tap(turn.key)
		wt.Equal(t, health(hero).Current(), turn.want)
	}
}
