package sequence_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/screen"
	"tilewright/world/game/sequence"
)

func TestStepsGoOnInTheNextScene(t *testing.T) {
	for _, seconds := range []string{"0", "0.25"} {
		b := newBoard(t, walker)
		wt.Write(t, b.Scene.Dir, "dream.scene.json", `{"format": 1, "entities": [{"name": "Cloud", "position": [20, 5]}, {"name": "Moon"}]}`)
		b.atStart(`[{"GoToScene": "dream.scene.json", "At": "Cloud", "Seconds": ` + seconds + `}, {"Hide": "Moon"}, {"Say": "Zz"}, {"Give": "Star"}]`)
		b.Run(60)
		wt.Equal(t, []string{b.Game.ScenePath(), b.said()}, []string{"dream.scene.json", "Zz"})
		wt.Equal(t, b.Scene.Find("Moon").Enabled(), false)
		wt.Near(t, b.hero.Position(), 20, 5, 0)
		b.press("Use")
		wt.Equal(t, b.held("Star"), 1)
		wt.Equal(t, b.Scene.Find("Actor (steps left)"), nil)
	}
}

func TestAnotherSequencesChangeOfSceneTakesOnlyWhatHoldsThePlayerAlong(t *testing.T) {
	b := newBoard(t, walker)
	wt.Write(t, b.Scene.Dir, "dream.scene.json", `{"format": 1, "entities": []}`)
	gate := b.Put("Gate", 0, 0, ``)
	b.sequence("Bed", 0, 0, `"StartsOn": "Message", "OnMessage": "Sleep", "Steps": [{"GoToScene": "dream.scene.json"}]`)
	b.sequence("Tidy", 0, 0, `"StartsOn": "Message", "OnMessage": "Sleep", "HoldsPlayer": false, "Steps": [{"Hide": "Gate"}, {"Wait": 0.5}, `+addOne+`]`)
	b.atStart(`[{"Send": "Sleep"}, {"Wait": 0.5}, {"Say": "Zz"}]`)
	b.Run(90)
	wt.Equal(t, []string{b.said(), b.value("n")}, []string{"Zz", ""})
	wt.Equal(t, gate.Enabled(), false)
}

func TestAContinuedGameEndsTheStepsThatSavedIt(t *testing.T) {
	for goesOn, want := range map[string]string{"false": "", "true": "Saved"} {
		b := newBoard(t, walker)
		b.sequence("Stone", 3, 4, `"Steps": [{"Give": "Key"}, {"Save": "1", "GoesOn": `+goesOn+`}, {"Give": "Key"}, {"Say": "Saved"}]`)
		wt.OK(t, b.Save(""))
		b.press("Use")
		wt.Equal(t, b.said(), "Saved")
		wt.OK(t, b.Game.Continue("1", 0))
		b.Run(5)
		wt.Equal(t, b.said(), want)
		wt.Equal(t, b.held("Key"), 1+len(want)/len("Saved"))
	}
}

func TestAContinuedRunKnowsItsOwnEntities(t *testing.T) {
	b := newBoard(t, walker)
	b.sequence("Chest", 3, 4, `"Steps": [{"Wait": 0.5}, {"Hide": "@this"}, {"Give": "Key"}]`)
	wt.OK(t, b.Save(""))
	b.press("Use")
	wt.OK(t, b.Game.Save("1"))
	b.Run(1)
	wt.OK(t, b.Game.Continue("1", 0))
	b.Run(60)
	wt.Equal(t, []bool{b.Scene.Find("Chest").Enabled(), b.held("Key") == 1}, []bool{false, true})
}

func TestAGameThatIsSavedInTheMiddleOfAQuestionAsksItAgain(t *testing.T) {
	b := newBoard(t, walker)
	b.sequence("Chest", 3, 4, `"Plays": "Once", "Steps": [{"Remove": "@this"}, {"Choose": "Which?", "Options": [{"Option": "A"}, {"Option": "B", "Then": [{"Give": "Bow"}]}]}]`)
	wt.OK(t, b.Save(""))
	b.press("Use", "Down")
	wt.OK(t, b.Game.Save("1"))
	b.Run(1)
	b.press("Up", "Use")
	wt.OK(t, b.Game.Continue("1", 0))
	b.Run(5)
	wt.Equal(t, b.said(), "Which?")
	b.press("Use")
	wt.Equal(t, b.held("Bow"), 1)
}

// randomSteps makes a list of steps that play among the entities E0 to E3.
func randomSteps(r *rand.Rand, depth int) (list string) {
	for i := range 1 + r.IntN(5) {
		who, n := fmt.Sprintf(`"E%d"`, r.IntN(4)), r.IntN(4)
		steps := []string{
			`{"Say": "{Game:n}"}`, addOne, fmt.Sprintf(`{"Wait": 0.%d}`, n), fmt.Sprintf(`{"Wait": 0.%d}`, n), fmt.Sprintf(`{"Send": "m%d"}`, n), `{"Give": "Key"}`,
			`{"Show": ` + who + `}`, `{"Hide": ` + who + `}`, `{"Move": ` + who + `, "To": "@player", "Waits": false}`, `{"Move": "@player", "To": ` + who + `}`,
			`{"Fade": "In", "Seconds": 0.1}`, `{"Save": "1"}`, `{"If": "Chance", "Then": [{"Stop": true}]}`,
		}
		if depth > 0 {
			steps = append(steps, `{"If": "Shown", "Entity": `+who+`, "Then": `+randomSteps(r, depth-1)+`, "Else": `+randomSteps(r, depth-1)+`}`,
				`{"Choose": "?", "Options": ["a", {"Option": "b", "Then": `+randomSteps(r, depth-1)+`}]}`)
		}
		if i > 0 {
			list += ", "
		}
		list += steps[r.IntN(len(steps))]
	}
	return "[" + list + "]"
}

func TestRandomSequencesRewind(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		b := newBoard(t, []string{walker, stepper}[seed%2])
		wt.Set(t, wt.On[*screen.DialogueBox](b.Editor, "Box"), "Pauses", fmt.Sprint(seed%3 == 0))
		for i := range 4 {
			b.sequence(fmt.Sprint("E", i), 2+r.IntN(3), 2+r.IntN(3), fmt.Sprintf(`"StartsOn": %q, "OnMessage": "m%d", "Plays": %q, "Steps": %s`,
				sequence.OnUse.Options()[r.IntN(4)], i, sequence.Once.Options()[r.IntN(3)], randomSteps(r, 2)))
		}
		wt.OK(t, b.Save(""))
		before := wt.Text(b.Scene)
		b.Run(0)
		hashes := []uint64{b.Game.Hash()}
		for len(hashes) < 500 {
			action := []string{"Use", "Use", "Left", "Right", "Up", "Down"}[r.IntN(6)]
			for range 1 + r.IntN(8) {
				b.Run(1, action)
				hashes = append(hashes, b.Game.Hash())
			}
			if back := r.IntN(len(hashes)); r.IntN(8) == 0 && back < 60 {
				wt.OK(t, b.Game.Rewind(back))
				if hashes = hashes[:len(hashes)-back]; b.Game.Hash() != hashes[len(hashes)-1] {
					t.Fatalf("seed %d: step %d differs after a rewind", seed, len(hashes)-1)
				}
			}
		}
		wt.OK(t, b.Game.Rewind(len(hashes)/2))
		wt.Equal(t, b.Game.Hash(), hashes[len(hashes)-1-len(hashes)/2])
		wt.OK(t, b.Game.Stop(false))
		wt.Equal(t, wt.Text(b.Scene), before)
	}
}
