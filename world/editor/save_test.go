package editor_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/editor/journal"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// savedGame is a scene with a tileset, a prefab and a project file, in several folders.
type savedGame struct {
	*editor.Editor
	t   *testing.T
	dir string
}

func newSavedGame(t *testing.T, name string) savedGame {
	dir := t.TempDir()
	wt.Write(t, dir, "tilewright.project.json", `{"format": 1}`)
	wt.Write(t, dir, "things/lamp.prefab.json", `{"name": "Lamp", "components": {"Sprite": {}}}`)
	wt.OK(t, os.Mkdir(filepath.Join(dir, "art"), 0o777))
	g := savedGame{wt.Must(editor.New(dir)), t, dir}
	wt.OK(t, g.Open(wt.Write(t, dir, "start.scene.json", `{"entities": [{"name": "Map", "components": {"Tilemap": {}}}, {"prefab": "things/lamp.prefab.json"}]}`)))
	wt.Must(g.Art.NewTileset(g.path("art/land.png"), 2, 2, 3, 2))
	wt.OK(t, errors.Join(g.Tilemap().FillRect(0, 0, 2, 2, 1, 0), g.Save(g.path(name))))
	wt.OK(t, g.Open(g.path(name)))
	return g
}

func (g savedGame) path(name string) field.Path { return field.Path(filepath.Join(g.dir, name)) }

func (g savedGame) files() map[string]disk.Checksum {
	stamps := map[string]disk.Checksum{}
	wt.OK(g.t, fs.WalkDir(os.DirFS(g.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		stamps[name] = disk.ChecksumOf(string(g.path(name)))
		return err
	}))
	return stamps
}

func (g savedGame) sheetName() field.Path { return g.Tilemap().Image }

func (g savedGame) editTileset(n int) {
	source := g.Scene.Art.Entry(g.sheetName())
	next := art.Tileset{}
	if source.Tileset != nil {
		next = *source.Tileset
	}
	next.Offset = [2]int{n, 0}
	scene.Assign(g.Scene, "Offset", &source.Tileset, &next)
}

func (g savedGame) draw(n int) {
	draft := wt.Must(g.Scene.Art.Pixels(g.sheetName())).Draft()
	draft.Set(image.Pt(0, 0), art.Color64{R: uint16(n) * 0x101, A: 0xFFFF})
	g.Scene.Apply("Draw", g.Scene.Art.Repaint(g.sheetName(), draft.Done()))
}

func (g savedGame) editPrefab(n int) {
	lamp := g.Scene.Roots()[1]
	wt.OK(g.t, errors.Join(scene.Set(lamp.Components()[0], "Frame", field.NumberOf(n)), lamp.ApplyPrefab()))
}

func (g savedGame) editProject(n int) {
	next := *g.Project.Settings
	next.Layers = []string{"Default", fmt.Sprint("Layer ", n)}
	scene.Assign(g.Scene, "Layers", &g.Project.Settings, &next)
}

func (g savedGame) editEverything() {
	g.draw(1)
	g.editTileset(1)
	g.editPrefab(1)
	g.editProject(1)
	wt.OK(g.t, g.Tilemap().FillRect(0, 0, 1, 1, 2, 0))
}

// state is all that a save must keep, but for the cells and entities.
func (g savedGame) state() string {
	picture := wt.Must(g.Scene.Art.Image(g.sheetName()))
	lamp := g.Scene.Roots()[1]
	model := wt.Must(g.Scene.PrefabModel(lamp.Prefab()))
	return fmt.Sprint(g.sheetName(), g.Scene.Art.Entry(g.sheetName()).Tileset, picture.Pix, g.Project.Settings.Layers,
		lamp.Prefab(), string(disk.FormatJSON(model.Components()[0].Type().Field("Frame").Get(reflect.ValueOf(model.Components()[0]), field.Context{}))))
}

func (g savedGame) reopened() savedGame {
	again := savedGame{wt.Must(editor.New(g.dir)), g.t, g.dir}
	wt.OK(g.t, again.Open(field.Path(g.Path())))
	return again
}

func TestAFileThatCannotBeWrittenLeavesAllTheOthersAndARetrySavesAll(t *testing.T) {
	for _, locked := range []string{"map.scene.json", "art/land.png", "art/land.tileset.json", "things/lamp.prefab.json", "tilewright.project.json"} {
		g := newSavedGame(t, "map.scene.json")
		g.editEverything()
		before := g.files()
		wt.OK(t, os.Chmod(string(g.path(locked)), 0o444))
		wt.AsOrdinaryUser(t, g.dir, func() { wt.Fails(t, g.Save(""), filepath.Base(locked)+": the file is read-only") })
		wt.Equal(t, g.files(), before)
		wt.Equal(t, g.Modified(), true)
		wt.OK(t, errors.Join(os.Chmod(string(g.path(locked)), 0o666), g.Save("")))
		wt.Equal(t, g.reopened().state(), g.state())
		wt.Equal(t, len(g.files()), len(before))
	}
}

func TestUndoAndRedoAcrossSavesReopenTheSameAndBlameNobody(t *testing.T) {
	for seed := range uint64(40) {
		g, random := newSavedGame(t, "map.scene.json"), rand.New(rand.NewPCG(seed, 0))
		plain := wt.Write(t, g.dir, "art/plain.png", string(wt.Must(os.ReadFile(string(g.sheetName())))))
		var done []int
		for n := 1; n <= 40; n++ {
			action := random.IntN(16)
			done = append(done, action)
			g.Select(g.Scene.Roots()[0])
			switch fresh := g.path(fmt.Sprint("art/new", n)); action {
			case 0:
				g.draw(n)
			case 1:
				g.editTileset(n)
			case 2:
				g.editPrefab(n)
			case 3:
				g.editProject(n)
			case 4:
				wt.Must(g.Art.NewTileset(fresh, 2, 2, 3, 2))
			case 5:
				wt.Must(wt.Must(g.Art.Tileset(g.sheetName())).UseCopy(fresh, 0))
			case 6:
				wt.OK(t, g.Art.Relink(g.sheetName(), plain))
			case 7:
				wt.OK(t, g.Scene.Roots()[1].MakePrefab(fresh+scene.PrefabExtension))
			case 8, 9, 10:
				g.Undo()
			case 11, 12:
				g.Redo()
			default:
				if err := g.Save(""); err != nil {
					t.Fatalf("seed %d, after %v: %v", seed, done, err)
				}
				if got, want := g.reopened().state(), g.state(); got != want {
					t.Fatalf("seed %d, after %v: reopens as\n%s\nwant\n%s", seed, done, got, want)
				}
			}
		}
	}
}

func TestANewTilesetThatIsUndoneKeepsItsSlicing(t *testing.T) {
	g := newSavedGame(t, "map.scene.json")
	wt.Must(g.Art.NewTileset(g.path("n.png"), 4, 4, 2, 2))
	wt.OK(t, g.Save(""))
	saved := g.files()
	g.Undo()
	wt.OK(t, g.Save(""))
	wt.Equal(t, g.files()["n.tileset.json"], saved["n.tileset.json"])
	wt.OK(t, errors.Join(os.Remove(string(g.path("n.png"))), os.Remove(string(g.path("n.tileset.json")))))
	g.Redo()
	wt.OK(t, g.Save(""))
	wt.Equal(t, g.files(), saved)
}

func TestUndoingAnImagesFirstTilesetEditRemovesItsFile(t *testing.T) {
	g := newSavedGame(t, "map.scene.json")
	wt.OK(t, os.Remove(string(g.path("art/land.tileset.json"))))
	g = g.reopened()
	wt.OK(t, g.Save(""))
	before := g.files()
	g.editTileset(1)
	wt.OK(t, g.Save(""))
	g.Undo()
	wt.OK(t, g.Save(""))
	wt.Equal(t, g.files(), before)
}

func TestWorkRecoveredAfterItsSaveWentThroughBlamesNobody(t *testing.T) {
	for _, name := range []string{"map.scene.json", "map.tmx"} {
		g := newSavedGame(t, name)
		g.JournalFolder = journal.Folder(t.TempDir())
		g.StartJournal()
		g.editEverything()
		g.UpdateJournals()
		g.WaitForJournal(journal.Forever)
		left := filepath.Join(t.TempDir(), "journals") // As a kill just after the commit leaves them.
		wt.OK(t, errors.Join(os.CopyFS(left, os.DirFS(string(g.JournalFolder))), g.Save("")))
		g.CloseJournal()

		next := savedGame{wt.Must(editor.New(g.dir)), t, g.dir}
		wt.OK(t, next.Show(wt.Must(editor.Recover(context.Background(), journal.Folder(left).Recoverable()[0]))))
		next.draw(2)
		next.editTileset(2)
		next.editPrefab(2)
		next.editProject(2)
		wt.OK(t, next.Save(""))
		next.CloseJournal()
	}
}
