package sequence_test

import (
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/combat"
	"tilewright/world/game/movers"
	"tilewright/world/game/screen"
	"tilewright/world/game/sequence"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

func TestAChoicePlaysItsOwnStepsAndThenTheRest(t *testing.T) {
	for downs, want := range []string{"You have 2.", "Pity.", "Bye."} {
		b := newBoard(t, walker)
		q := b.atStart(`[{"Say": "Hello.", "Speaker": "Ann"}, {"Choose": "Keys?", "Options": [
			{"Option": "Yes", "Then": [{"Give": "Key", "Count": 2}, {"Say": "You have {Count:Key}."}]},
			{"Option": "No", "Then": [{"Say": "Pity."}]}, "Hm"]}, {"Say": "Bye."}]`)
		b.Run(5, "Right")
		wt.Equal(t, b.said(), "Hello.")
		b.press("Use")
		wt.Equal(t, []string(wt.On[*screen.DialogueBox](b.Editor, "Box").Choices), []string{"Yes", "No", "Hm"})
		for range downs {
			b.press("Down")
		}
		b.press("Use")
		wt.Equal(t, b.said(), want)
		b.press("Use", "Use")
		wt.Equal(t, []bool{q.IsPlaying(), b.said() != ""}, []bool{false, false})
		b.At(b.hero, 3, 3)
	}
}

func TestWhatAnIfAsks(t *testing.T) {
	for question, want := range map[string]bool{
		`"Value", "Name": "unset"`:                                        false,
		`"Value", "Name": "unset", "Value": 0`:                            true,
		`"Value", "Name": "unset", "Value": false`:                        true,
		`"Value", "Name": "gold"`:                                         true,
		`"Value", "Name": "gold", "Is": "Not", "Value": 7`:                false,
		`"Value", "Name": "gold", "Is": "AtLeast", "Value": 7`:            true,
		`"Value", "Name": "gold", "Is": "MoreThan", "Value": 7`:           false,
		`"Value", "Name": "gold", "Is": "AtMost", "Value": 6.5`:           false,
		`"Value", "Name": "gold", "Is": "LessThan", "Value": 7.5`:         true,
		`"Value", "Name": "mood", "Value": "GLAD"`:                        true,
		`"Value", "Name": "mood", "Is": "AtLeast", "Value": 0`:            false,
		`"Item", "Item": "Key"`:                                           true,
		`"Item", "Item": "Key", "Count": 2`:                               false,
		`"Switch", "Entity": "Lever"`:                                     true,
		`"Shown", "Entity": "Lever"`:                                      true,
		`"Shown", "Entity": "Nobody"`:                                     false,
		`"Field", "Entity": "@player", "Field": "Health.Max", "Value": 5`: true,
		`"Field", "Entity": "Hero", "Field": "Health", "Value": 3`:        true,
		`"FirstTime"`:          true,
		`"Saved", "Slot": "1"`: false,
	} {
		b := newBoard(t, walker)
		b.Put("Lever", 0, 0, `"Switch": {}`)
		b.atStart(`[{"Set": "gold", "Value": 9}, {"Set": "gold", "How": "Subtract", "By": 2}, {"Set": "mood", "Value": "glad"},
			{"Give": "Key", "Count": 3}, {"Take": "Key", "Count": 2}, {"Hurt": 3}, {"Heal": 1}, {"Switch": "Lever"},
			{"If": ` + question + `, "Then": [{"Set": "so"}], "Else": [{"Set": "so", "Value": false}]}]`)
		b.Run(0)
		if got := b.Game.Value("so"); got.Bool != want || b.value("so") == "" {
			t.Errorf("If %s gave %s", question, got.Describe())
		}
	}
}

func TestChanceIsFairAndEachRollIsItsOwn(t *testing.T) {
	b := newBoard(t, walker)
	b.sequence("Dice", 0, 0, `"StartsOn": "SceneStart", "Plays": "Loop", "Steps": [{"If": "Chance", "Then": [{"If": "Chance", "Percent": 20, "Then": [`+addOne+`]}]}]`)
	b.Run(4000)
	if n := b.Game.Value("n").Number; n < 340 || n > 460 {
		t.Errorf("a chance of one in ten came up %v times in 4000", n)
	}
}

func TestStepsActOnEntities(t *testing.T) {
	b := newBoard(t, walker)
	wt.Write(t, b.Scene.Dir, "coin.prefab.json", `{"name": "Coin"}`)
	gate, pot := b.Put("Gate", 1, 1, ``), b.Put("Pot", 2, 1, ``)
	gate.SetEnabled(false)
	heard := scene.Get[*logic.Counter](b.Put("Ear", 0, 0, `"Counter": {"Counts": "ping"}`))
	b.atStart(`[{"Show": "Gate"}, {"Spawn": "coin.prefab.json", "At": "Pot", "By": [1, 0]}, {"Remove": "Pot"}, {"Hide": "Pot"}, {"Send": "ping"},
		{"SetField": "Health.Max", "Entity": "@player", "How": "Subtract", "By": 99}, {"SetField": "FourWay", "Entity": "Hero", "How": "Toggle"},
		{"Take": "Key"}, {"Stop": true}, {"Send": "ping"}]`)
	b.Run(2)
	wt.Equal(t, []bool{gate.Enabled(), pot.Alive(), scene.Get[*movers.TopDownMovement](b.hero).FourWay}, []bool{true, false, true})
	wt.Equal(t, []int{heard.Value, scene.Get[*combat.Health](b.hero).Max}, []int{1, 1})
	b.At(b.Scene.Find("Coin"), 3, 1)
}

func TestAWaitHoldsThePlayerForExactlyItsTime(t *testing.T) {
	b := newBoard(t, walker)
	b.atStart(`[{"Fade": "Out", "Seconds": 0.5}, {"Wait": 0.5}, ` + addOne + `]`)
	b.Run(59, "Right")
	wt.Equal(t, b.value("n"), "")
	wt.Equal(t, b.Game.State().Fade.Cover(b.Scene.Steps), fixed.One)
	b.Run(1, "Right")
	wt.Equal(t, b.value("n"), "1")
	b.At(b.hero, 3, 3)
	b.Run(15, "Up")
	wt.Near(t, b.hero.Position(), 3.5, -2.5, .001)
}

func TestAMoveWalksWithItsClip(t *testing.T) {
	for _, mover := range []string{walker, stepper} {
		b := newBoard(t, mover+`"Sprite": {"Image": "tiles.png", "Columns": 2, "Clips": ["Idle 0", "Walk 0-1"]}, `)
		q := b.atStart(`[{"Move": "@this", "By": [0, -2], "Waits": false}, {"Move": "@player", "To": "Actor", "By": [-1, 0]}, {"Face": "@player", "Toward": "Box"}]`)
		sprite, frames := scene.Get[*stage.Sprite](b.hero), map[fixed.Vec]bool{}
		for range 25 {
			b.Run(1)
			frames[b.hero.Position()] = true
		}
		wt.Equal(t, sprite.Clip, "Walk")
		wt.Equal(t, len(frames) >= 24, true)
		b.Run(10)
		b.At(b.hero, 5, 3)
		b.At(q.Entity(), 6, 5)
		wt.Equal(t, []bool{q.IsPlaying(), sprite.Clip == "Idle", sprite.FlipX}, []bool{false, true, true})
	}
}

func TestABlockedWalkEnds(t *testing.T) {
	b := newBoard(t, stepper)
	b.Put("Guard", 4, 3, `"GridMovement": {"Controllable": false}`)
	q := b.atStart(`[{"Move": "@player", "To": "Guard"}, {"Move": "@player", "By": [500, 0]}]`)
	b.Run(120)
	wt.Equal(t, q.IsPlaying(), false)
}

func TestStepsOutlastTheirEntity(t *testing.T) {
	for _, first := range []string{`{"Hide": "@this"}`, `{"Remove": "@this"}`, `{"Hurt": 1, "Entity": "@this"}`} {
		b := newBoard(t, walker)
		chest := b.Put("Chest", 6, 3, `"Health": {"Max": 1}, "Sequence": {"StartsOn": "SceneStart", "Steps": [`+first+`, {"Say": "A key!"}, {"Give": "Key"}]}`)
		count := b.Scene.Count()
		b.Run(5)
		wt.Equal(t, b.said(), "A key!")
		b.press("Use")
		wt.Equal(t, b.held("Key"), 1)
		wt.Equal(t, chest.Alive() && chest.Enabled(), false)
		wt.Equal(t, b.Scene.Count() <= count, true)
	}
}

func TestALoopKeepsTime(t *testing.T) {
	b := newBoard(t, walker)
	q := b.sequence("Lamp", 0, 0, `"StartsOn": "SceneStart", "Plays": "Loop", "Steps": [{"Hide": "@this"}, {"Wait": 0.25}, {"Show": "@this"}, {"Wait": 0.25}, `+addOne+`,
		{"If": "Value", "Name": "n", "Value": 25, "Then": [{"Stop": true}]}]`)
	b.sequence("Busy", 0, 0, `"StartsOn": "SceneStart", "Plays": "Loop", "Steps": [{"Set": "steps", "How": "Add"}]`)
	b.Run(600, "Right")
	wt.Equal(t, []string{b.value("n"), b.value("steps")}, []string{"20", "601"})
	wt.Equal(t, b.hero.Position().X > 4*fixed.One, true)
	b.Run(600)
	wt.Equal(t, b.value("n"), "25")
	wt.Equal(t, q.IsPlaying(), false)
}

func TestAStepThatFailsNamesItself(t *testing.T) {
	b := newBoard(t, walker)
	b.atStart(`[{"Wait": 0.1}, {"Set": "a", "Value": "x"}, {"Set": "a", "How": "Add"}]`)
	b.Run(5)
	wt.Fails(t, b.Game.Step(1), `Actor: Sequence: Set: a is "x", which is no number`)
}

func TestSequencesTakeTurnsWithTheBox(t *testing.T) {
	for _, pauses := range []string{"false", "true"} {
		b := newBoard(t, walker)
		wt.Set(t, wt.On[*screen.DialogueBox](b.Editor, "Box"), "Pauses", pauses)
		b.atStart(`[{"Say": "One"}]`)
		b.atStart(`[{"Say": "Two"}]`)
		b.sequence("Timer", 0, 0, `"StartsOn": "SceneStart", "HoldsPlayer": false, "Steps": [{"Wait": 0.5}, `+addOne+`]`)
		b.Run(60)
		wt.Equal(t, b.said(), "One")
		wt.Equal(t, b.value("n") == "", pauses == "true")
		b.press("Use")
		wt.Equal(t, b.said(), "Two")
		b.press("Use")
		b.Run(30)
		wt.Equal(t, []string{b.said(), b.value("n")}, []string{"", "1"})
	}
}

func TestStoppingClosesTheBoxAndEndsItsPause(t *testing.T) {
	b := newBoard(t, walker)
	wt.Set(t, wt.On[*screen.DialogueBox](b.Editor, "Box"), "Pauses", "true")
	q := b.atStart(`[{"Say": "One"}]`)
	b.Run(5)
	q.Stop()
	b.Run(3)
	wt.Equal(t, []bool{b.said() != "", b.Game.PlayPaused()}, []bool{false, false})
}

func TestOnlyWhatBeganDuringAPausePlaysThroughIt(t *testing.T) {
	b := newBoard(t, walker)
	b.atStart(`[{"Wait": 0.5}, ` + addOne + `]`)
	menu := b.sequence("Menu", 0, 0, `"StartsOn": "Message", "Steps": [{"Wait": 0.5}, {"Say": "Paused"}]`)
	b.Run(10)
	wt.OK(t, b.Game.PausePlay(nil))
	wt.OK(t, menu.Run())
	b.Run(29)
	wt.Equal(t, b.said(), "")
	b.Run(1)
	wt.Equal(t, b.said(), "Paused")
	b.press("Use")
	wt.OK(t, b.Game.ResumePlay(nil))
	b.Run(19)
	wt.Equal(t, b.value("n"), "")
	b.Run(1)
	wt.Equal(t, b.value("n"), "1")
}

func TestEditingStepsDuringPlayLeavesTheRunAlone(t *testing.T) {
	b := newBoard(t, walker)
	q := b.atStart(`[{"Say": "One"}, {"Say": "Two"}]`)
	b.Run(2)
	wt.Equal(t, q.IsAt(q.Steps.At(sequence.Place{0})), true)
	wt.Set(t, q, "Steps", `[]`)
	b.press("Use")
	wt.Equal(t, b.said(), "Two")
}
