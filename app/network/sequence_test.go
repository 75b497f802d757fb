package network

import (
	"math/rand/v2"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/logic"
	"tilewright/world/play"
)

const talkers = `
	{"name": "One", "components": {"TopDownMovement": {"Speed": 1}, "Inventory": {}, "Owner": {"Player": 1}}},
	{"name": "Two", "position": [2, 0], "components": {"TopDownMovement": {"Speed": 1}, "Inventory": {}, "Owner": {"Player": 2}}},
	{"name": "Chest", "position": [2, -1], "components": {"Sequence": {"Reach": 99, "Facing": false, "Steps": [
		{"Remove": "@this"}, {"Choose": "Take it?", "Options": [{"Option": "Yes", "Then": [{"Give": "Key"}]}, "No"]},
		{"Wait": 3}, {"Move": "@this", "By": [1, 0], "Waits": false}, {"If": "Chance", "Then": [{"Give": "Gem"}]}]}}},
	{"name": "Moth", "components": {"Sequence": {"StartsOn": "SceneStart", "Plays": "Loop", "Steps": [
		{"If": "Chance", "Then": [{"Move": "@this", "To": "Two"}], "Else": [{"Hide": "@this"}, {"Wait": 0.3}, {"Show": "@this"}]}]}}}`

func TestASequenceHoldsAndAsksOnlyThePlayerWhoUsedIt(t *testing.T) {
	ed := wt.Open(t, talkers)
	lockstep := inLockstep(t, ed)
	run := func(steps int, first, second []string, secondOnScreen ...string) {
		for range steps {
			wt.OK(t, lockstep.Run(&play.Frame{
				{Present: true, Held: first, Screen: play.ScreenControls{Held: first}},
				{Present: true, Held: second, Screen: play.ScreenControls{Held: secondOnScreen}},
			}))
			lockstep.Finish()
		}
	}
	keys := func() []int {
		return []int{wt.On[*logic.Inventory](ed, "One").Count("Key"), wt.On[*logic.Inventory](ed, "Two").Count("Key")}
	}
	run(1, nil, []string{"Use"})
	run(60, nil, nil)
	run(3, []string{"Use"}, nil)
	wt.Equal(t, keys(), []int{0, 0})
	run(3, nil, nil, "Use")
	run(9, nil, nil)
	wt.Equal(t, keys(), []int{0, 1})
	waiting := wt.On[play.KeyTaker](ed, "Chest (steps left)")
	wt.Equal(t, []bool{waiting.TakesKeys(1), waiting.TakesKeys(2)}, []bool{false, true})
}

func TestSequencesPlayOnTheSameFromASnapshot(t *testing.T) {
	for seed := range uint64(5) {
		checkSnapshotCopies(t, wt.Open(t, talkers), wt.Open(t, talkers), 8, rand.New(rand.NewPCG(seed, 5)))
	}
}
