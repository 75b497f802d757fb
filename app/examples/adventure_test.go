package examples

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"tilewright/app/export"
	"tilewright/app/export/archive"
	"tilewright/app/runtime"
	"tilewright/app/saves"
	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/format"
	"tilewright/world/game/screen"
	"tilewright/world/game/sound"
	"tilewright/world/logic"
	"tilewright/world/scene"
)

// adventureTitle writes the adventure into a folder, gives it a place for saved games, and returns its title's path.
func adventureTitle(t *testing.T) string {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	dir := filepath.Join(t.TempDir(), "adventure")
	wt.OK(t, wt.Must(Named("adventure")).Write(dir))
	return filepath.Join(dir, "main.scene.json")
}

func openGame(title string) *runtime.Game {
	return wt.Must(runtime.New(wt.Must(format.Open(title)), title))
}

func startAdventure(t *testing.T, game *runtime.Game) adventurer {
	game.OpenSaves = saves.Open
	wt.OK(t, game.Start())
	return adventurer{T: t, game: game.Game}
}

func (a adventurer) beginAndFetchTheSword() {
	a.press("Use")
	a.read()
	wt.Equal(a, wt.Must(logic.Read(scene.Get[*screen.Bar](a.find("Hearts")), 0, "Health")).Number, 6) // The bushes come first, and have Health too.
	a.walk(8.5, -9)
	a.enter("Up", "house")
	a.use("Up")
	a.read(1)
	wt.Equal(a, a.has("Sword"), false)
	a.use("Up")
	a.read(0)
	a.enter("Down", "adventure")
}

func (a adventurer) walkToTheCrypt() {
	a.walk(8.5, -9, 12, -11.5, 15, -11.5, 15, -10.5, 20, -10.5)
	a.use("Right")
	a.read()
	a.hold(60)
	a.walk(26, -10.5, 34.5, -10.5, 34.5, -5.5)
	a.enter("Up", "dungeon")
}

// crossSpikes goes along the dungeon's middle row from one place to another, once the spikes have just gone down.
func (a adventurer) crossSpikes(fromX, toX float64) {
	a.walk(fromX, -17.5)
	for _, up := range []bool{true, false} {
		a.until("change of the spikes", func() bool { return a.isOn("Points") == up }, func() { a.stepToward(fixed.V(fromX, -17.5).Sub(a.at())) })
	}
	a.walk(toX, -17.5)
}

func (a adventurer) walkToTheGuards() {
	a.walk(18.5, -17.5)
	a.crossSpikes(14.5, 6.5)
}

func (a adventurer) fetchTheKey() {
	a.fightUntil("Chest")
	a.walk(a.at().X.Decimal(), -19, 4.5, -18.5)
	a.use("Up")
	a.read()
	wt.Equal(a, a.has("Key"), true)
}

func (a adventurer) beatTheKingAndGoHome() {
	a.walk(6.5, -17.5)
	a.crossSpikes(10, 18.5)
	a.walk(18.5, -9.5)
	a.push("Up", "challenge", func() bool { return a.said() != "" })
	a.read()
	a.fightUntil("Ember")
	a.until("Ember", func() bool { return a.has("Ember") }, func() { a.stepToward(a.find("Ember").Position().Sub(a.at())) })
	a.Logf("the Ember was won after %d s, with %d of %d health", a.game.Scene().Steps/60, a.health().Current(), a.health().Max)
	a.read()
	a.read()
	a.read()
	wt.Equal(a, []bool{a.isOpen("Ending"), a.isOn("Flame"), a.has("Ember"), a.has("Key")}, []bool{true, true, false, false})
}

func TestTheAdventureHasNoScript(t *testing.T) {
	wt.Equal(t, slices.Concat(wt.Must(fs.Glob(bundled, "projects/adventure/*.star")), wt.Must(fs.Glob(bundled, "projects/adventure/*/*.star"))), nil)
}

func TestTheAdventureIsPlayedToItsEnd(t *testing.T) {
	a := startAdventure(t, openGame(adventureTitle(t)))
	a.beginAndFetchTheSword()
	a.walk(8.5, -12.5)
	for answer, most := range []int{6, 8} { // Only the second answer to Pia's riddle wins a heart.
		a.use("Down")
		a.read(answer)
		wt.Equal(t, a.health().Max, most)
	}
	a.walkToTheCrypt()
	a.walk(18.5, -17.5)
	a.crossSpikes(23.5, 32.5)
	a.until("big heart", func() bool { return a.said() != "" }, func() { a.stepToward(fixed.V(34.5, -17.5).Sub(a.at())) })
	a.read()
	a.crossSpikes(29.5, 18.5)
	a.push("Up", "locked door", func() bool { return a.said() != "" })
	a.read()
	a.walkToTheGuards()
	a.fetchTheKey()
	a.beatTheKingAndGoHome()

	var heard []string
	for _, file := range sound.Heard(a.game) {
		heard = append(heard, path.Join("projects/adventure/sounds", filepath.Base(string(file))))
	}
	wt.Equal(t, slices.Compact(slices.Sorted(slices.Values(heard))), wt.Must(fs.Glob(bundled, "projects/adventure/sounds/*")))
	a.press("Use")
	a.hold(90)
	wt.Equal(t, a.isOpen("Title Screen"), true)
}

func TestTheAdventureIsPausedSavedAndContinuedAsAnExport(t *testing.T) {
	title, out := adventureTitle(t), filepath.Join(t.TempDir(), "game")
	wt.Must(export.Write(t.Context(), openGame(title), export.Options{Out: out, Runtime: wt.Must(os.Executable())}))
	wt.OK(t, os.RemoveAll(filepath.Dir(title)))
	files, done := archive.OpenFile(out)
	defer done()
	start := func() adventurer {
		return startAdventure(t, wt.Must(files.Game()))
	}

	a := start()
	a.beginAndFetchTheSword()
	a.walkToTheCrypt()
	a.walkToTheGuards()
	a.hold(20)
	a.press("Pause")
	skeleton, hero := a.find("Skeleton").Position(), a.at()
	a.hold(300, "Attack")
	wt.Equal(t, []fixed.Vec{a.find("Skeleton").Position(), a.at()}, []fixed.Vec{skeleton, hero})
	a.press("Down", "Use")
	wt.Equal(t, a.isOn("Saved Note"), true)

	a = start()
	a.press("Down", "Use")
	a.hold(35)
	wt.Equal(t, a.game.ScenePath(), "dungeon.scene.json")
	wt.Equal(t, []bool{a.at() == hero, a.has("Sword"), a.isOn("Guard Gate"), a.isOn("Saved Note"), a.game.PlayPaused()}, []bool{true, true, true, false, false})
	a.fetchTheKey()
	a.beatTheKingAndGoHome()
}

func TestAFallenAdventurerWakesInBedAndCanStillWin(t *testing.T) {
	a := startAdventure(t, openGame(adventureTitle(t)))
	a.beginAndFetchTheSword()
	a.walkToTheCrypt()
	a.walkToTheGuards()
	a.until("fall", func() bool { return a.isOpen("Game Over") }, func() { a.hold(1) })
	a.press("Use")
	a.read()
	wt.Equal(t, a.game.ScenePath(), "house.scene.json")
	wt.Equal(t, a.health().Current(), a.health().Max)
	a.use("Left")
	a.read(0)
	a.hold(120)
	wt.Equal(t, a.game.HasSave("1"), true)

	a.walk(2.5, -6, 5.5, -6)
	a.enter("Down", "adventure")
	a.walk(8.5, -9, 12, -11.5, 15, -11.5, 15, -10.5, 26, -10.5, 34.5, -10.5, 34.5, -5.5)
	a.enter("Up", "dungeon")
	a.walkToTheGuards()
	a.fetchTheKey()
	a.beatTheKingAndGoHome()
}

func TestTheAdventureRewindsBackThroughADoor(t *testing.T) {
	a := startAdventure(t, openGame(adventureTitle(t)))
	a.press("Use")
	a.read()
	a.walk(8.5, -9)
	step, outside := a.game.Scene().Steps, a.game.Hash()
	talk := func() uint64 {
		a.enter("Up", "house")
		a.use("Up")
		a.read(0)
		return a.game.Hash()
	}
	inside := talk()
	wt.OK(t, a.game.Rewind(a.game.Scene().Steps-step))
	wt.Equal(t, []bool{a.game.Hash() == outside, a.game.ScenePath() == "adventure.scene.json", a.has("Sword")}, []bool{true, true, false})
	wt.Equal(t, talk(), inside)
}
