package travel_test

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/screen"
	"tilewright/world/logic"
	"tilewright/world/tilemap"
)

// playAndSave changes the village, and saves in the cave.
func playAndSave(t *testing.T) *game {
	g := newGame(t, village).start("village.scene.json")
	g.find("Coin").Destroy()
	wt.Must(g.Scene.Spawn("Tent", g.find("Well"))).SetPosition(fixed.V(8, 8))
	wt.OK(t, wt.On[*tilemap.Tilemap](g.Editor, "Ground").SetTile(image.Pt(1, 1), 7, 0))
	wt.Must(wt.On[*logic.Inventory](g.Editor, "Hero").Add("Gem", 2))
	wt.OK(t, g.Game.SetValue("gold", field.NumberOf(3)))
	g.walkTo(cave, "Right")
	g.hold(10)
	g.then(g.Game.Save("One"))
	return g
}

func (g *game) expectSavedProgress() {
	g.Helper()
	g.start("village.scene.json").then(g.Game.Continue("one", 0))
	wt.Equal(g.TB, g.Game.ScenePath(), cave)
	wt.Equal(g.TB, g.has("Gem"), 2)
	wt.Equal(g.TB, g.Game.Value("gold").Number, 3)
	wt.Equal(g.TB, g.state("Bat", "ticks").Number, 11)
	g.then(g.Game.Load("village.scene.json", "", 0))
	wt.Near(g.TB, g.find("Coin").Position(), 2, 5, 0)
	wt.Equal(g.TB, wt.On[*tilemap.Tilemap](g.Editor, "Ground").GetTile(image.Pt(1, 1)), 7)
}

func TestASaveDuringAFadeWaitsForTheArrival(t *testing.T) {
	g := newGame(t, village).start("village.scene.json")
	g.then(g.Game.Load(cave, "", fixed.Half))
	g.then(g.Game.Save("one"))
	g.hold(40)
	g.start("village.scene.json").then(g.Game.Continue("one", 0))
	wt.Equal(t, g.Game.ScenePath(), cave)
}

func TestContinueInANewProcess(t *testing.T) {
	g := playAndSave(t)
	g.expectSavedProgress()
	wt.Equal(t, g.state("Well", "starts").Number, 1)
	wt.Near(t, g.find("Tent").Position(), 8, 8, 0)
	wt.Equal(t, bytes.Contains(g.store.slots["one"], []byte(g.dir)), false)
	wt.Equal(t, bytes.Contains(g.store.slots["one"], []byte("000")), false)
}

func TestASaveOutlastsEditsToItsScenes(t *testing.T) {
	replace := func(old, with string) string { return strings.Replace(village["village.scene.json"], old, with, 1) }
	for name, c := range map[string]struct {
		scene string
		check func(*game)
	}{
		"new entities renumber the rest, and start": {`{"name": "Mill", "components": {"Script": {"File": "tick.star"}}}, ` + village["village.scene.json"], func(g *game) {
			g.hold(1)
			wt.Equal(g.TB, [2]float64{g.state("Mill", "starts").Number, g.state("Well", "starts").Number}, [2]float64{1, 1})
		}},
		"renamed": {replace(`"Well"`, `"Spring"`), func(g *game) { wt.Equal(g.TB, g.find("Tent").Parent().Name(), "Spring") }},
		"moved":   {replace(`"Well",`, `"Well", "position": [1, 1],`), func(g *game) { wt.Near(g.TB, g.find("Well").Position(), 1, 1, 0) }},
		"deleted": {replace(`{"name": "Well", "components": {"Script": {"File": "tick.star"}}},`, ``), func(g *game) { wt.Equal(g.TB, g.find("Tent") == nil, true) }},
		"repainted and grown": {replace(`["000", "000"]`, `["5000", "0000"]`), func(g *game) {
			wt.Equal(g.TB, wt.On[*tilemap.Tilemap](g.Editor, "Ground").Tiles(), field.Rows{"5000", "0700"})
		}},
		"tuned": {replace(`"Carried": {}`, `"Carried": {}, "Health": {}`), func(g *game) { wt.Equal(g.TB, wt.Must(g.find("Hero").GetComponent("Health")) != nil, true) }},
	} {
		t.Run(name, func(t *testing.T) {
			g := playAndSave(t)
			g.write(files{"village.scene.json": c.scene})
			g.expectSavedProgress()
			c.check(g)
		})
	}
}

func TestASaveThatCannotBeUsedLosesNothing(t *testing.T) {
	good := string(playAndSave(t).store.slots["one"])
	for says, text := range map[string]string{
		"one.save.json:":      good[:len(good)/2],
		"one.save.json":       "",
		"newer":               strings.Replace(good, `"format": 1`, `"format": 2`, 1),
		`"place" cannot be`:   strings.Replace(good, `"place": 1`, `"place": 9`, 1),
		"cannot be opened":    strings.ReplaceAll(good, cave, "gone.scene.json"),
		"outside the project": strings.ReplaceAll(good, cave, "../cave.scene.json"),
	} {
		t.Run(says, func(t *testing.T) {
			g := newGame(t, village)
			g.store.slots["one"] = []byte(text)
			g.write(files{"village.scene.json": village["village.scene.json"] + `,
				{"name": "Go On", "components": {"GameControl": {"Does": "Continue", "Slot": "one", "Action": "Use"}}},
				{"name": "Sorry", "components": {"Screen": {"Open": false, "OpenedBy": "ContinueFailed"}}}`})
			wt.Fails(t, g.start("village.scene.json").Game.Continue("one", 0), says)

			g.hold(40, "Use")
			g.expect("village.scene.json", 0, 0)
			wt.Equal(t, g.logged(says), 1)
			wt.Equal(t, wt.On[*screen.Screen](g.Editor, "Sorry").Open, true)
			wt.Equal(t, g.Game.State().Fade.Cover(g.Scene.Steps), 0)

			g.then(g.Game.Save("one"))
			g.then(g.Game.Save("one"))
			wt.Equal(t, g.store.aside, [][]byte{[]byte(text)})
		})
	}
}

func TestASaveThatCouldNotBeSetAsideIsNotReplacedByTheNextTry(t *testing.T) {
	g := newGame(t, village)
	g.store.slots["one"], g.store.full = []byte("damaged"), true
	g.start("village.scene.json").Game.Disposable = true
	g.then(g.Game.Save("one"))
	g.store.full = false
	g.then(g.Game.Save("one"))
	wt.Equal(t, g.store.aside, [][]byte{[]byte("damaged")})
}

func TestAnyDamageToASaveLeavesTheGameRunning(t *testing.T) {
	g := playAndSave(t)
	good := g.store.slots["one"]
	for i, character := range good {
		if character < '0' || character > '9' {
			continue
		}
		g.store.slots["one"] = bytes.Clone(good)
		g.store.slots["one"][i] = '1' + (character-'0')%9
		wt.OK(t, g.Game.Stop(false))
		wt.OK(t, g.Game.Start())
		if err := g.Game.Continue("one", 0); err != nil {
			wt.Fails(t, err, "one.save.json")
		}
		g.hold(3)
	}
}

func TestSlots(t *testing.T) {
	g := newGame(t, village).start("village.scene.json")
	wt.Fails(t, g.Game.Save(" "), "cannot name a saved game")
	wt.Fails(t, g.Game.Save(strings.Repeat("x", 201)), "too long")
	wt.Fails(t, g.Game.Continue("none", 0), `no game has been saved as "none"`)
	g.then(g.Game.Save(" Café "))
	wt.Equal(t, g.Game.HasSave("CAFE\u0301"), true)
	wt.OK(t, g.Game.Rewind(1))
	wt.Equal(t, g.Game.HasSave("café"), false)
	g.hold(1)

	g.store.full, g.Game.Disposable = true, true
	g.then(g.Game.Save("2"))
	wt.Equal(t, g.logged("could not be saved: the disk is full"), 1)
}

func TestAGameSavedFromItsPauseMenuGoesOnWithThatClosed(t *testing.T) {
	g := newGame(t, files{"a.scene.json": `{"name": "Menu", "components": {"Screen": {"Open": false, "Menu": true, "Pauses": true, "Action": "Use"}}}`}).start("a.scene.json")
	g.hold(1, "Use")
	wt.Equal(t, g.Game.PlayPaused(), true)
	g.then(g.Game.Save("1"))
	g.start("a.scene.json").then(g.Game.Continue("1", 0))
	wt.Equal(t, [2]bool{g.Game.PlayPaused(), wt.On[*screen.Screen](g.Editor, "Menu").Open}, [2]bool{false, false})
}

func TestAScriptsStateAndPauseAreSavedExactly(t *testing.T) {
	g := newGame(t, files{"a.scene.json": `{"name": "Friend"}, {"name": "A", "components": {"Script": {"File": "a.star"}}}`, "a.star": `
def Start(self):
    self.State = {"all": [1, 1.0, (1, 2), None, True, {"number": "x"}, Find("Friend"), Spawn("New"), TileTurn.Turn90, float("inf")]}
    Game.Paused = True
def Update(self):
    print(self.State, Game.Paused)
`}).start("a.scene.json")
	g.then(g.Game.Save("1"))
	said := g.Editor.Log.Lines[0].Text
	g.start("a.scene.json").then(g.Game.Continue("1", 0))
	g.hold(1)
	wt.Equal(t, g.logged(said), 2)
}
