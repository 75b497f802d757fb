package sequence_test

import (
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
)

func (b board) script(source, more string) *scripting.Script {
	wt.Write(b.T, b.Scene.Dir, "talk.star", source)
	return scene.Get[*scripting.Script](b.Put("Actor", 6, 3, `"Script": {"File": "talk.star"}`+more))
}

func TestAScriptWaits(t *testing.T) {
	b := newBoard(t, walker)
	s := b.script(`
def Start(self):
    self.Play([{"Choose": "Tea?", "Options": [{"Option": "Yes", "Then": [pour]}, "No"]}, {"Move": self.Entity, "By": (1, 0)}])
    self.Wait(0.5, tick)

def pour(self):
    self.State["cups"] = 2
    return [{"Say": "%d cups" % self.State["cups"]}]

def tick(self):
    Game.Values["n"] = Game.Values.get("n", 0) + 1
    self.Wait(0.5, tick)
`, ``)
	wt.Equal(t, s.Problems(), nil)
	wt.OK(t, b.Save(""))
	b.Run(300)
	wt.Equal(t, []string{b.said(), b.value("n")}, []string{"Tea?", "10"})
	then := b.Game.Hash()
	b.press("Use")
	wt.Equal(t, b.said(), "2 cups")
	wt.OK(t, b.Game.Rewind(4))
	wt.Equal(t, b.Game.Hash(), then)

	wt.OK(t, b.Game.Save("1"))
	b.Run(100)
	wt.OK(t, b.Game.Continue("1", 0))
	b.Run(1)
	b.press("Use", "Use")
	b.Run(25)
	b.At(b.Scene.Find("Actor"), 7, 3)
	wt.Equal(t, b.value("n"), "11")
	s = wt.On[*scripting.Script](b.Editor, "Actor")
	s.Stop()
	b.Run(60)
	wt.Equal(t, []bool{s.IsWaiting(), b.value("n") == "11"}, []bool{false, true})
}

func TestStepsCallAScript(t *testing.T) {
	b := newBoard(t, walker)
	b.script("def lucky(self):\n    return True\n\ndef prize(self):\n    return {'Give': 'Gem', 'Count': 3}\n",
		`, "Sequence": {"StartsOn": "SceneStart", "Steps": [{"If": "Function", "Function": "lucky", "Then": [{"Call": "prize"}]}]}`)
	wt.Equal(t, scene.Problems(b.Scene.Find("Actor").Components()[1]), nil)
	b.Run(1)
	wt.Equal(t, b.held("Gem"), 3)
}

func TestAScriptsMistakesInStepsAreNamed(t *testing.T) {
	for body, says := range map[string]string{
		`self.Play({"Sya": "a"})`:                              `talk.star:2`,
		`self.Wait(1, lambda: 0)`:                              "top level",
		`self.Wait(-1, Start)`:                                 "Wait",
		`self.Play({"Call": "nope"})`:                          "nope",
		`[self.Wait(1, Start) for _ in range(99)]`:             "already playing 64",
		"self.Play(again)\ndef again(self):\n    return again": "no time passing",
	} {
		b := newBoard(t, walker)
		b.script("def Start(self):\n    "+body+"\n", ``)
		err := b.Game.Start()
		if err == nil {
			err = b.Game.Step(1)
		}
		wt.Fails(t, err, says)
	}
}
