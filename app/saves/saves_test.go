package saves_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilewright/app/examples"
	"tilewright/app/saves"
	"tilewright/world/disk"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/travel"
	"tilewright/world/logic"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// ownConfig gives a test a config folder of its own, and returns the folder of its games.
func ownConfig(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	return filepath.Join(wt.Must(os.UserConfigDir()), "tilewright", "games")
}

func started(t *testing.T, path string) *editor.Editor {
	ed := wt.Must(editor.New(filepath.Dir(path)))
	ed.KeepSavesWith(saves.Open)
	wt.OK(t, errors.Join(ed.Open(field.Path(path)), ed.Game.Start()))
	return ed
}

func TestEachGameHasAFolderThatNoSlotLeaves(t *testing.T) {
	games, top := ownConfig(t), t.TempDir()
	first, second := wt.Write(t, top, "moon/a.scene.json", `{"entities": []}`), wt.Write(t, top, "sun/a.scene.json", `{"entities": []}`)
	slots := []string{"1", "../../up", "/root", `a\b`, "..", "con", "100%", "冒険", "x.save.json"}
	ed := started(t, string(first))
	for _, slot := range slots {
		wt.OK(t, errors.Join(ed.Game.Save(slot), ed.Game.Step(1)))
	}
	folder := filepath.Join(games, "moon", "saves")
	wt.Equal(t, len(wt.Must(os.ReadDir(folder))), len(slots))
	wt.Equal(t, len(wt.Must(os.ReadDir(games)))+len(wt.Must(os.ReadDir(filepath.Dir(folder)))), 2)
	wt.Write(t, folder, "notes.txt", "")
	wt.Equal(t, slices.Sorted(slices.Values(wt.Must(saves.Open(ed.Scene).Slots()))), slices.Sorted(slices.Values(slots)))
	wt.Equal(t, started(t, string(first)).Game.HasSave("../../UP"), true)
	wt.Equal(t, started(t, string(second)).Game.HasSave("1"), false)
}

// savingGame makes a game in a folder, and saves it in the editor.
func savingGame(t *testing.T, dir, components string) string {
	wt.Write(t, dir, "a.star", "def OnMessage(self, message, value):\n    Game.Save('1')\n")
	ed := wt.OpenIn(t, dir, `{"name": "Saver", "components": {`+components+`}}`)
	wt.OK(t, ed.Save(""))
	return ed.Path()
}

func saveSlot(t *testing.T, path, slot string) {
	ed := started(t, path)
	wt.OK(t, errors.Join(ed.Game.Save(slot), ed.Game.Step(1)))
}

func TestGamesWithOneNameKeepTheirOwnSlotsWhenRenamed(t *testing.T) {
	for _, components := range []string{
		`"GameControl": {"Does": "Save", "OnMessage": "Go"}`, `"Button": {"Does": "Continue"}`, `"Script": {"File": "a.star"}`, `"Sequence": {"Steps": [{"Save": "9"}]}`,
	} {
		ownConfig(t)
		first, second := savingGame(t, filepath.Join(t.TempDir(), "game"), components), savingGame(t, filepath.Join(t.TempDir(), "game"), components)
		saveSlot(t, first, "1")
		wt.Equal(t, started(t, second).Game.HasSave("1"), false)

		renamed := filepath.Dir(first) + " two"
		wt.OK(t, os.Rename(filepath.Dir(first), renamed))
		wt.Write(t, renamed, project.FileName, `{"name": "Moon Quest"}`)
		ed := started(t, filepath.Join(renamed, filepath.Base(first)))
		wt.OK(t, errors.Join(ed.Game.Stop(false), ed.Save(""), ed.Game.Start(), ed.Game.Continue("1", 0)))
	}
}

func TestAGameStillReadsTheSlotsThatItHadByName(t *testing.T) {
	games, dir := ownConfig(t), filepath.Join(t.TempDir(), "moon")
	path := savingGame(t, dir, "")
	saveSlot(t, path, "1")
	saveSlot(t, path, "2")
	old := filepath.Join(games, "moon", "saves", "1.save.json")
	before := wt.Must(os.ReadFile(old))

	savingGame(t, dir, `"Button": {"Does": "Save"}`)
	wt.OK(t, started(t, path).Game.Continue("2", 0))
	store := saves.Open(started(t, path).Scene)
	wt.OK(t, errors.Join(store.SetAside("1"), store.Write("1", []byte("new"))))
	wt.Equal(t, wt.Must(store.Slots()), []string{"1", "2"})
	wt.Equal(t, string(wt.Must(store.Read("1"))), "new")
	wt.Equal(t, wt.Must(os.ReadFile(old)), before)
}

func TestTheFrozenIdentityFindsBothItsFolders(t *testing.T) {
	games := ownConfig(t)
	wt.Write(t, games, "Frozen-k3v7q2m5x4ab/saves/new.save.json", "{}")
	wt.Write(t, games, "Frozen/saves/old.save.json", "{}")
	ed := wt.Must(editor.New(wt.Must(filepath.Abs("../testdata/format1g/saves"))))
	wt.Equal(t, wt.Must(saves.Open(ed.Scene).Slots()), []string{"new", "old"})
}

func TestASaveFromALaterVersionIsKept(t *testing.T) {
	folder := filepath.Join(ownConfig(t), "moon", "saves")
	path := wt.Write(t, t.TempDir(), "moon/a.scene.json", `{"entities": []}`)
	for n := 1; n <= 2; n++ {
		text := fmt.Sprintf(`{"format": %d}`, 90+n)
		wt.Write(t, folder, "1.save.json", text)
		ed := started(t, string(path))
		wt.Fails(t, ed.Game.Continue("1", 0), filepath.Join(folder, "1.save.json"))
		wt.OK(t, errors.Join(ed.Game.Save("1"), ed.Game.Step(1)))
		wt.Equal(t, string(wt.Must(os.ReadFile(filepath.Join(folder, fmt.Sprintf("1.save.json.%d.kept", n))))), text)
		wt.OK(t, started(t, string(path)).Game.Continue("1", 0))
	}
}

// stateOf lists all that can be read of each entity, with no ids, since those of spawned entities differ after a Continue.
func stateOf(s *scene.Scene) (lines []string) {
	numbers := map[scene.ID]scene.ID{}
	for e := range s.WithParked() {
		numbers[e.ID()] = scene.ID(len(numbers) + 1)
	}
	var plain func(field.Value) field.Value
	plain = func(v field.Value) field.Value {
		if v.Shape == field.EntityShape {
			return field.NumberOf(numbers[scene.ID(v.Number)])
		}
		v.Items = field.ListFrom(v.Items, plain).Items
		return v
	}
	for e := range s.WithParked() {
		if e.Component(stage.CameraType) != nil { // It jumps to what it follows.
			continue
		}
		lines = append(lines, fmt.Sprint(e.Name(), e.LocalPosition(), e.Enabled(), e.Hidden()))
		for _, c := range e.Components() {
			for _, f := range c.Type().Fields {
				if !f.Derived && f.Name != "Visitors" {
					lines = append(lines, fmt.Sprint(e.Name(), " ", c.Type().Name, " ", f.Name, " ", strings.Fields(string(disk.FormatJSON(plain(scene.Value(c, f)))))))
				}
			}
			if hasher, has := c.(play.StateHasher); has {
				lines = append(lines, fmt.Sprint(e.Name(), " ", c.Type().Name, " state ", hasher.HashState()))
			}
		}
	}
	return lines
}

func TestEveryExampleGoesOnFromASaveAsIfItHadNeverStopped(t *testing.T) {
	ownConfig(t)
	for _, example := range examples.All {
		t.Run(example.Name, func(t *testing.T) {
			dir := t.TempDir()
			wt.OK(t, example.Write(dir))
			playOn := func(g *play.Game) {
				for _, action := range []string{"Use", "Right", "Jump", "Down", "Use", "Left", "Up"} {
					wt.OK(t, errors.Join(g.Hold(action), g.Step(40), g.Hold(), g.Step(2)))
				}
			}
			kept := started(t, example.SceneIn(dir))
			playOn(kept.Game)
			wt.OK(t, kept.Game.Step(60)) // A fade is not saved, so one that has begun must end first.
			wt.OK(t, errors.Join(kept.Game.Save("test"), kept.Game.Step(1)))
			continued := started(t, example.SceneIn(dir))
			wt.OK(t, errors.Join(continued.Game.Continue("test", 0), continued.Game.Step(1)))
			for range 2 {
				wt.OK(t, errors.Join(kept.Game.Step(1), continued.Game.Step(1)))
				wt.Equal(t, stateOf(continued.Scene), stateOf(kept.Scene))
				playOn(kept.Game)
				playOn(continued.Game)
			}
			wt.Equal(t, slices.ContainsFunc(continued.Log.Lines, func(line play.LogLine) bool { return line.Level != play.Info }), false)
		})
	}
}

// The sample may never be edited: it stands for the saved games that players have.
func TestTheFrozenSampleContinues(t *testing.T) {
	dir := wt.Must(filepath.Abs("../testdata/format1e/scenes"))
	wt.Write(t, filepath.Join(ownConfig(t), "Frozen", "saves"), "1.save.json", string(wt.Must(os.ReadFile(filepath.Join(dir, "1.save.json")))))
	ed := started(t, filepath.Join(dir, "title.scene.json"))
	g, find := ed.Game, ed.Scene.Find
	wt.OK(t, errors.Join(g.Continue("1", 0), g.Step(1)))
	wt.Equal(t, g.ScenePath(), "cave.scene.json")
	wt.Equal(t, [2]bool{g.PlayPaused(), g.Value("gold").Number == 7}, [2]bool{true, true})
	wt.Near(t, find("Hero").Position(), 10.5, -1.5, 0)
	wt.Equal(t, wt.On[*logic.Inventory](ed, "Hero").Count("Gem"), 2)
	wt.Equal(t, wt.On[*conveyor.ConveyorPort](ed, "Chest").Count(), 1)
	wt.OK(t, errors.Join(g.Load("village.scene.json", "", 0), g.Step(2)))
	wt.Equal(t, ed.Log.Lines[0].Text, `[1, 2.0, (3, 4), {"friend": "Tent"}]`)
	wt.Equal(t, [3]bool{find("Coin") == nil, find("Tent").Parent() == find("Ground"), wt.On[*travel.Door](ed, "Way In").Locked}, [3]bool{true, true, false})
	wt.Equal(t, wt.On[*tilemap.Tilemap](ed, "Ground").Tiles(), field.Rows{"0000", "0550"})
}
