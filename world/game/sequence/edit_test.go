package sequence_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/sequence"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

func TestEveryKindOfStepIsWrittenAsItIsRead(t *testing.T) {
	for _, kind := range sequence.Kinds() {
		steps, again := sequence.Steps{sequence.New(kind)}, sequence.Steps{}
		written := steps.Encode(field.Context{})
		wt.OK(t, again.Decode(written, field.Context{}))
		wt.Equal(t, again.Encode(field.Context{}).Equal(written), true)
		wt.Equal(t, []string{again[0].Kind.String(), again[0].Summary()}, []string{written.Items[0].Keys[0], steps[0].Summary()})
	}
}

func TestBadStepsAreRefused(t *testing.T) {
	deep := strings.Repeat(`[{"If": "FirstTime", "Then": `, sequence.MaxDepth) + `[{"Stop": true}]` + strings.Repeat(`}]`, sequence.MaxDepth)
	for steps, says := range map[string]string{
		`"Hello"`:                                  "a list of steps",
		`[{"Say": "a"}, {"Sya": "b"}]`:             `step 2: `,
		`[{"Sya": "b"}]`:                           "did you mean Say",
		`[{"Say": "a", "Speeker": "b"}]`:           `Speaker`,
		`[{"Wait": -1}]`:                           "Wait",
		`[{"Set": "a", "How": "Add", "Value": 5}]`: "Value has no effect",
		`[{"Choose": "a", "Options": []}]`:         "1 to 16 options",
		deep:                                       "more than 16 deep",
		`[` + strings.Repeat(`{"Stop": true}, `, sequence.MaxSteps) + `{"Stop": true}]`: "more than 10000 steps",
	} {
		wt.Fails(t, new(sequence.Steps).Decode(wt.JSON(steps), field.Context{}), says)
	}
}

func TestProblems(t *testing.T) {
	for steps, want := range map[string]string{
		`{"Say": ""}`:                       "step 1 (Say): Text is empty",
		`{"Say": "\udb80\udc01"}`:           "no font has a glyph",
		`{"Say": "a", "Portrait": "x.png"}`: "x.png",
		`{"If": "FirstTime", "Else": [{"Wait": 1}, {"Hide": "Hreo"}]}`: `step 1, Else, step 2 (Hide): no entity named Hreo`,
		`{"Give": "Key", "Entity": "@this"}`:                           "Actor has no Inventory",
		`{"SetField": "Health.Mxa", "Entity": "Hero"}`:                 "Health.Max",
		`{"SetField": "Health.Max", "Entity": "Hero", "Value": "a"}`:   "Health.Max",
		`{"If": "Value", "Name": "a", "Is": "AtLeast", "Value": "b"}`:  "needs a number",
		`{"Sound": "x.wav"}`:                   "x.wav",
		`{"GoToScene": "x.scene.json"}`:        "x.scene.json is missing",
		`{"Spawn": "x.prefab.json"}`:           "x.prefab.json is missing",
		`{"Call": "go"}`:                       "Actor has no Script",
		`{"Choose": "", "Options": ["a", ""]}`: "option 2 has no text",
		`{"Music": ""}, {"Move": "@player"}, {"GoToScene": "next.scene.json"}, {"Hide": "Moon"}`: "",
	} {
		b := newBoard(t, walker)
		wt.Write(t, b.Scene.Dir, "next.scene.json", `{"format": 1, "entities": []}`)
		problems := b.atStart("[" + steps + "]").Problems()
		if len(problems) != min(len(want), 1) || !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("%s has the problems %v, and not %q", steps, problems, want)
		}
	}
}

func TestStepsFollowARenamedEntity(t *testing.T) {
	b := newBoard(t, walker)
	q := b.atStart(`[{"If": "FirstTime", "Then": [{"Move": "Box", "To": "Hero"}]}, {"Say": "Hero"}]`)
	before := wt.Text(b.Scene)
	wt.OK(t, sequence.Rename(b.hero, "Ada"))
	wt.Equal(t, []string{q.Steps.At(sequence.Place{0, 0, 0}).Summary(), q.Steps[1].Text}, []string{"Box to Ada", "Hero"})
	b.Undo()
	wt.Equal(t, wt.Text(b.Scene), before)
}

func TestEachCopyOfAPrefabMeansItsOwnParts(t *testing.T) {
	b := newBoard(t, walker)
	prefab := wt.Write(t, b.Scene.Dir, "chest.prefab.json", `{"name": "Chest", "components": {"Sequence": {"Steps": [{"Hide": "Lid"}]}}, "children": [{"name": "Lid"}]}`)
	first, second := wt.Must(b.Scene.Instantiate(b.Scene.Context(), prefab, nil)), wt.Must(b.Scene.Instantiate(b.Scene.Context(), prefab, nil))
	b.Run(0)
	wt.OK(t, scene.Get[*sequence.Sequence](second).Run())
	wt.Equal(t, []bool{first.Find("Lid").Enabled(), second.Find("Lid").Enabled()}, []bool{true, false})
}

func TestNewWordsKeepTheSpeaker(t *testing.T) {
	q := newBoard(t, walker).atStart(`[{"Say": "a", "Speaker": "Ann"}, {"If": "FirstTime"}, {"Say": "b", "Speaker": "Bo"}]`)
	nameAt := func(kind sequence.Kind, place ...int) string { return q.Steps.NewAt(place, kind).Name }
	wt.Equal(t, []string{nameAt(sequence.Say, 0), nameAt(sequence.Choose, 1, 0, 0), nameAt(sequence.Say, 3), nameAt(sequence.Give, 3)}, []string{"", "Ann", "Bo", ""})
}

func TestMessagesThatStepsSendAreOffered(t *testing.T) {
	b := newBoard(t, walker)
	b.atStart(`[{"If": "FirstTime", "Then": [{"Send": "Bell"}]}]`)
	wt.Equal(t, logic.MessagesSent(b.Scene), []string{"Bell"})
}

func TestMovingAStepLosesNoneAndLeavesTheOldListAlone(t *testing.T) {
	kindsIn := func(steps sequence.Steps) (kinds []sequence.Kind, places []sequence.Place) {
		for place, step := range steps.All() {
			kinds, places = append(kinds, step.Kind), append(places, place)
		}
		return slices.Sorted(slices.Values(kinds)), places
	}
	for seed := range uint64(300) {
		r, steps := rand.New(rand.NewPCG(seed, 2)), sequence.Steps{}
		wt.OK(t, steps.Decode(wt.JSON(randomSteps(r, 3)), field.Context{}))
		written := steps.Encode(field.Context{})
		kinds, places := kindsIn(steps)
		from, to := places[r.IntN(len(places))], places[r.IntN(len(places))].Beside(r.IntN(2))
		moved, now := steps.Moved(from, to)
		after, _ := kindsIn(moved)
		wt.Equal(t, after, kinds)
		wt.Equal(t, moved.At(now).Encode(field.Context{}).Equal(steps.At(from).Encode(field.Context{})), true)
		wt.Equal(t, steps.Encode(field.Context{}).Equal(written), true)
	}
}
