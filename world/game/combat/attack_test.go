package combat_test

import (
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/body"
	"tilewright/world/game/combat"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

const (
	small  = `"Collider": {"Size": [0.5, 0.5]}, `
	walker = small + `"TopDownMovement": {}, `
)

func counting(b wt.Board, message string) *logic.Counter {
	return scene.Get[*logic.Counter](b.Put(message, 0, 0, `"Counter": {"Counts": "`+message+`"}`))
}

func TestATouchHurtsAndKnocksBack(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], open)
	hero := b.Put("Hero", 3, 3, walker+`"Health": {"Max": 2, "Grace": 1, "HurtMessage": "Ouch", "Message": "Over"}`)
	b.Put("Cactus", 4, 3, `"Collider": {}, "Attack": {"Knockback": 2}`)
	hurts, deaths := counting(b, "Ouch"), counting(b, "Over")
	b.Run(4, "Right")
	wt.Equal(t, health(hero).Current(), 1)
	then := b.Game.Hash()
	b.Run(15, "Right") // The keys do not steer during the knock.
	wt.Near(t, hero.Position(), 1.75, -3.5, .001)
	later := b.Game.Hash()
	wt.OK(t, b.Game.Rewind(15))
	wt.Equal(t, b.Game.Hash(), then)
	b.Run(15, "Right")
	wt.Equal(t, b.Game.Hash(), later)

	b.Run(40, "Right") // It is back against the cactus, and still safe.
	wt.Near(t, hero.Position(), 3.75, -3.5, .001)
	wt.Equal(t, []int{hurts.Value, deaths.Value}, []int{1, 0})
	b.Run(10, "Right")
	wt.Equal(t, []int{hurts.Value, deaths.Value}, []int{2, 1})
}

func TestWhomATouchHurts(t *testing.T) {
	for _, c := range []struct {
		attacker string
		hits     int
	}{
		{`"Attack": {"Knockback": 0}`, 3},
		{`"Attack": {"Knockback": 0, "Interval": 2}`, 1},
		{`"Attack": {"Team": "good "}`, 0},
		{`"Attack": {}, "Health": {"Team": "Good"}`, 0},
		{`"Attack": {"Team": "Bad"}, "Health": {"Team": "Good"}`, 1},
		{`"Attack": {"Layers": "Walls"}`, 0},
		{`"Attack": {"Layers": "Default"}`, 3},
		{`"Attack": {"Needs": "Sting"}, "Inventory": {}`, 0},
	} {
		b := wt.NewBoard(t, wt.Shapes["square"], open)
		hero := b.Put("Hero", 3, 3, walker+`"Health": {"Max": 9, "Team": "Good"}`)
		trap := b.Put("Trap", 3, 3, `"Collider": {"Trigger": true}, `+c.attacker)
		if health(trap) != nil {
			trap.SetPosition(trap.Position().Add(fixed.V(.1, 0)))
		}
		b.Run(60)
		if got := 9 - health(hero).Current(); got != c.hits {
			t.Errorf("%s hit %d times, not %d", c.attacker, got, c.hits)
		}
	}
}

func TestAKnockStopsAtWallsAndLeavesACrateStill(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], "0000010")
	crate := scene.Get[*body.Body](b.Put("Crate", 0, 0, small+`"Body": {}`))
	wt.Fails(t, crate.Knock(fixed.V(1, 0)), "only during play")
	for _, knock := range [][2]float64{{1, 1.5}, {100, 4.75}} {
		b.Run(0)
		wt.OK(t, crate.Knock(fixed.V(knock[0], 0)))
		b.Run(60)
		wt.Near(t, crate.Entity().Position(), knock[1], -.5, .001)
		wt.Equal(t, []bool{crate.Knocked == 0, crate.Velocity == fixed.Vec{}}, []bool{true, true})
	}
}

func TestSpikesThrowAPlatformerUp(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], "000 000 000 111")
	hero := b.Put("Hero", 1, 1, small+`"PlatformerMovement": {}, "Health": {"Grace": 2}`)
	b.Put("Spikes", 1, 2, `"Collider": {}, "Attack": {}`)
	for health(hero).Lost == 0 && b.Scene.Clock < 60 {
		b.Run(1)
	}
	b.Run(10)
	wt.Equal(t, hero.Position().Y > fixed.FromFloat(-1.3), true)
}

func TestASwingHitsWhatIsInFrontOnce(t *testing.T) {
	for _, mover := range []string{walker, `"GridMovement": {"Speed": 0.01}, `} {
		for way, want := range map[string][]int{"Right": {2, 3, 3, 3}, "Left": {3, 2, 3, 3}, "Up": {3, 3, 2, 3}} {
			b := wt.NewBoard(t, wt.Shapes["square"], open)
			hero := b.Put("Hero", 3, 3, mover+`"Inventory": {}, "Attack": {"Action": "jump", "Needs": "Sword", "SwingMessage": "Swish"}`)
			others := []*scene.Entity{
				b.Put("Slime", 4, 3, small+`"Health": {}, "Body": {}`),
				b.Put("Ghost", 2, 3, `"Health": {}, "GridMovement": {"Controllable": false}`),
				b.Put("Pot", 3, 2, small+`"Health": {}`),
				b.Put("Far", 5, 4, small+`"Health": {}`),
			}
			swings := counting(b, "Swish")
			b.Run(1, way)
			b.Tap("Jump")
			wt.Equal(t, swings.Value, 0)
			wt.Must(scene.Get[*logic.Inventory](hero).Add("sword", 1))
			b.Run(1, "Jump")
			b.Run(5)
			b.Tap("Jump") // This is too soon for another.
			wt.Equal(t, swings.Value, 1)
			for i, e := range others {
				wt.Equal(t, health(e).Current(), want[i])
			}
			wt.Near(t, others[0].Position(), 4.5+float64(3-want[0]), -3.5, .001)
		}
	}
}

func TestASwingDoesNotReachThroughAWall(t *testing.T) {
	for rows, want := range map[string]int{"010": 3, "000": 2} {
		b := wt.NewBoard(t, wt.Shapes["square"], rows)
		b.Put("Hero", 0, 0, `"Attack": {"Action": "Use", "Reach": 3}`)
		pot := b.Put("Pot", 2, 0, small+`"Health": {}`)
		b.Tap("Use")
		wt.Equal(t, health(pot).Current(), want)
	}
}

func TestASwingPlaysItsClipAndDrawsAnArc(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], open)
	hero := b.Put("Hero", 3, 3, walker+`"Attack": {"Action": "Use"}, "Sprite": {"Clips": ["Idle 0", "Attack Up 1-2 @8 once", "Attack Side 3-4 @8 once"]}`)
	shown := func() (clip string, arcs int) {
		scene.Get[*combat.Attack](hero).Drawables(fixed.Box{}, func(stage.Drawable, fixed.Num) { arcs++ })
		return scene.Get[*stage.Sprite](hero).Clip, arcs
	}
	b.Run(1, "Up")
	b.Run(6, "Use")
	clip, arcs := shown()
	wt.Equal(t, []bool{clip == "Attack Up", arcs == 1}, []bool{true, true})
	b.Run(20)
	clip, arcs = shown()
	wt.Equal(t, []bool{clip == "Idle", arcs == 0}, []bool{true, true})
}

func TestASpriteBlinksDuringGrace(t *testing.T) {
	for blinks, want := range map[string]int{"true": 24, "false": 0} {
		b := wt.NewBoard(t, wt.Shapes["square"], open)
		hero := b.Put("Hero", 3, 3, `"Sprite": {}, "Health": {"Grace": 1, "ShowBar": "Never", "Blinks": `+blinks+`}`)
		b.Run(0)
		wt.Must(health(hero).Damage(1, nil))
		undrawn := 0
		for range 120 {
			b.Run(1)
			if len(new(stage.Sorter).Sort(b.Scene, b.Map.Bounds(), nil)) == 1 { // Only the map is drawn.
				undrawn++
			}
		}
		wt.Equal(t, undrawn, want)
	}
}

func TestAHeartHealsOnlyWhoeverTakesIt(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], open)
	const heals = `"Health": {"Max": 5, "HealedBy": "Heart", "HealAmount": 2}`
	hero, friend := b.Put("Hero", 1, 1, walker+heals), b.Put("Friend", 5, 5, heals)
	b.Put("Heart", 2, 1, `"Collider": {"Trigger": true, "Pickup": true, "Message": "Heart"}`)
	b.Run(0)
	wt.Must(health(hero).Damage(4, nil))
	wt.Must(health(friend).Damage(4, nil))
	b.Run(30, "Right")
	wt.Equal(t, []int{health(hero).Current(), health(friend).Current()}, []int{3, 1})
}

func TestAttackProblems(t *testing.T) {
	for attack, name := range map[string]string{`{}`: "Action", `{"Action": "Fire"}`: "Action", `{"Action": "Use", "Needs": "Sword"}`: "Needs", `{"Action": "Use", "Layers": "Nope"}`: "Layers"} {
		e := wt.NewBoard(t, wt.Shapes["square"], open).Put("Hero", 0, 0, `"Attack": `+attack)
		problems := scene.Problems(scene.Get[*combat.Attack](e))
		wt.Equal(t, len(problems), 1)
		wt.Equal(t, problems[0].Field, name)
	}
}

func TestAMonsterSwingsByItself(t *testing.T) {
	for _, c := range []struct {
		rows, hero   string
		x, y, swings int
	}{
		{open, `{}`, 2, 3, 1},
		{open, `{}`, 4, 4, 1},
		{open, `{}`, 6, 3, 0},
		{open, `{"Team": "Bad"}`, 2, 3, 0},
		{"0000000 0000000 0000000 0000100", `{}`, 5, 3, 0},
	} {
		b := wt.NewBoard(t, wt.Shapes["square"], c.rows)
		b.Put("Ogre", 3, 3, `"Attack": {"Automatic": true, "Reach": 2, "Team": "Bad", "Interval": 5, "SwingMessage": "Swish"}`)
		hero, swings := b.Put("Hero", c.x, c.y, walker+`"Health": `+c.hero), counting(b, "Swish")
		b.Run(60)
		if swings.Value != c.swings || health(hero).Lost != c.swings {
			t.Errorf("%v: %d swings took %d", c, swings.Value, health(hero).Lost)
		}
	}
}

func TestAWindUpGivesTimeToAnswer(t *testing.T) {
	for answer, lost := range map[string]int{"Up": 0, "Use": 0, "Jump": 1} { // Step away, strike first, or do nothing.
		b := wt.NewBoard(t, wt.Shapes["square"], open)
		b.Put("Ogre", 3, 3, `"Health": {"Max": 1, "OnDeath": "Stay"}, "Attack": {"Automatic": true, "WindUp": 0.5, "Interval": 5}`)
		hero := b.Put("Hero", 2, 3, walker+`"Health": {}, "Attack": {"Action": "Use"}`)
		b.Run(1, "Right")
		b.Run(29, answer)
		wt.Equal(t, health(hero).Lost, 0)
		b.Run(1)
		wt.Equal(t, health(hero).Lost, lost)
	}
}

func TestAMoverThatIgnoresTheKeysDoesNotSwing(t *testing.T) {
	for _, mover := range []string{"TopDownMovement", "PlatformerMovement", "GridMovement"} {
		b := wt.NewBoard(t, wt.Shapes["square"], open)
		attack := scene.Get[*combat.Attack](b.Put("Hero", 3, 3, `"`+mover+`": {"Controllable": false}, "Attack": {"Action": "Use"}`))
		b.Run(1, "Use")
		wt.Equal(t, []bool{attack.IsSwinging(), wt.Must(attack.Swing())}, []bool{false, true})
	}
}

func TestOnlyASwingHasAGuide(t *testing.T) {
	b := wt.NewBoard(t, wt.Shapes["square"], open)
	attack := scene.Get[*combat.Attack](b.Put("Hero", 0, 0, `"Attack": {"Reach": 2, "Width": 1}`))
	wt.Equal(t, len(attack.Guides()), 0)
	wt.Set(t, attack, "Automatic", "true")
	wt.Equal(t, attack.Guides()[0].Corners, []fixed.Vec{fixed.V(.5, 0), fixed.V(2.5, 0), fixed.V(2.5, -1), fixed.V(.5, -1)})
}
