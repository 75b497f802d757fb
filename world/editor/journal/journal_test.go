package journal_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/editor/journal"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

const level = `{"name": "Level", "components": {"Tilemap": {"Tiles": ["01", "2."]}}}`

func journaled(t testing.TB, ed *editor.Editor) *editor.Editor {
	ed.JournalFolder = journal.Folder(filepath.Join(t.TempDir(), "journals"))
	ed.StartJournal()
	t.Cleanup(ed.CloseJournal)
	return ed
}

func keep(ed *editor.Editor) {
	ed.UpdateJournals()
	ed.WaitForJournal(journal.Forever)
}

func journalsOf(ed *editor.Editor) []string {
	return wt.Must(filepath.Glob(filepath.Join(string(ed.JournalFolder), "*.journal")))
}

func written(ed *editor.Editor) []byte {
	keep(ed)
	return wt.Must(os.ReadFile(journalsOf(ed)[0]))
}

// recoverFrom opens the bytes of a journal in a new editor. It gives nil if they offer nothing.
func recoverFrom(t testing.TB, data []byte) *editor.Editor {
	t.Helper()
	ed := journaled(t, wt.Must(editor.New(".")))
	wt.Write(t, string(ed.JournalFolder), "left.journal", string(data))
	left := ed.JournalFolder.Recoverable()
	if len(left) == 0 {
		return nil
	}
	wt.OK(t, ed.Show(wt.Must(editor.Recover(context.Background(), left[0]))))
	return ed
}

func levelOf(ed *editor.Editor) *tilemap.Tilemap { return wt.On[*tilemap.Tilemap](ed, "Level") }

func TestAnyEditsComeBack(t *testing.T) {
	for seed := range uint64(6) {
		ed, r := journaled(t, wt.Busy(t)), rand.New(rand.NewPCG(seed, 1))
		for step := range 150 {
			switch r.IntN(12) {
			case 0, 1:
				ed.Undo()
			case 2:
				ed.Redo()
			case 3:
				_ = ed.Batch(func() error { wt.RandomEdit(ed, r); ed.UpdateJournals(); wt.RandomEdit(ed, r); return nil })
			default:
				wt.RandomEdit(ed, r)
			}
			if r.IntN(3) > 0 {
				ed.UpdateJournals()
			}
			if step%15 == 14 && ed.Modified() {
				back := recoverFrom(t, written(ed))
				wt.Equal(t, wt.Text(back.Scene), wt.Text(ed.Scene))
				wt.Equal(t, back.Scene.Prefabs.Unsaved().Equal(ed.Scene.Prefabs.Unsaved()), true)
			}
		}
	}
}

func TestComputedFieldsAndNamedEntitiesComeBack(t *testing.T) {
	ed := journaled(t, wt.Open(t, level+`, {"name": "Belts", "components": {"Conveyor": {}}}, {"name": "Eye", "components": {"Camera": {"Follow": "Belts"}}}`))
	belts := ed.Scene.Find("Belts")
	for _, edit := range []func(){
		func() { wt.OK(t, levelOf(ed).SetTile(image.Pt(1, 1), 3, 5)) },
		func() { wt.Set(t, belts.Components()[0], "Belts", `["0 0 right"]`) },
		func() { ed.Undo() },
		func() { belts.SetName("Line") },
		belts.Destroy,
		func() { ed.Undo() },
	} {
		edit()
		wt.Equal(t, wt.Text(recoverFrom(t, written(ed)).Scene), wt.Text(ed.Scene))
	}
}

func TestATornOrDamagedTailGivesTheLastWholeEdit(t *testing.T) {
	ed := wt.Open(t, level)
	var ends []int
	var texts []string
	for n := range 3 {
		wt.OK(t, levelOf(ed).SetTile(image.Pt(n, 0), 7, 0))
		if n == 0 {
			// A journal that began earlier might or might not have committed the scene from before the edit.
			journaled(t, ed)
		}
		ends, texts = append(ends, len(written(ed))), append(texts, wt.Text(ed.Scene))
	}
	whole := written(ed)
	for at := 0; at < len(whole); at += 23 {
		want := ""
		for i, end := range ends {
			if end <= at {
				want = texts[i]
			}
		}
		damaged := append([]byte(nil), whole...)
		damaged[at] ^= 0x40
		for _, data := range [][]byte{whole[:at], damaged} {
			got := ""
			if back := recoverFrom(t, data); back != nil {
				got = wt.Text(back.Scene)
			}
			wt.Equal(t, got, want)
		}
	}
}

func TestItIsPrivateAndGoesWithTheChanges(t *testing.T) {
	ed := journaled(t, wt.Open(t, level))
	for name, end := range map[string]func(){
		"save":      func() { wt.OK(t, ed.Save("")) },
		"undo":      func() { ed.Undo(); keep(ed) },
		"open anew": func() { wt.OK(t, ed.Open(field.Path(ed.Path()))) },
	} {
		wt.Must(ed.Scene.Spawn(name, nil))
		keep(ed)
		if runtime.GOOS != "windows" {
			wt.Equal(t, wt.Must(os.Stat(journalsOf(ed)[0])).Mode().Perm(), 0o600)
			wt.Equal(t, wt.Must(os.Stat(string(ed.JournalFolder))).Mode().Perm(), 0o700)
		}
		wt.Equal(t, len(ed.JournalFolder.Recoverable()), 0) // Its editor is running.
		end()
		wt.Equal(t, journalsOf(ed), nil)
	}
	wt.Must(ed.Scene.Spawn("Last", nil))
	keep(ed)
	ed.CloseJournal()
	wt.Equal(t, len(wt.Must(os.ReadDir(string(ed.JournalFolder)))), 0)
}

func TestAfterASaveTheJournalGoesOnFromTheNewFile(t *testing.T) {
	ed := noisy(t, 256)
	for n, name := range []string{"test.scene.json", "test.scene.json", "other.tmx", "inner/moved.scene.json"} {
		path := filepath.Join(filepath.Dir(ed.Path()), name)
		wt.OK(t, os.MkdirAll(filepath.Dir(path), 0o700))
		keep(ed)
		before := wt.Must(os.ReadFile(journalsOf(ed)[0]))
		wt.OK(t, ed.Save(field.Path(path)))
		wt.Equal(t, journalsOf(ed), nil)
		wt.OK(t, levelOf(ed).SetTile(image.Pt(n, 0), 61, 0))
		after := written(ed)
		wt.Equal(t, bytes.HasPrefix(after, before), !strings.Contains(name, "/")) // Paths change with the folder.
		back := recoverFrom(t, after)
		wt.Equal(t, []string{back.Path(), wt.Text(back.Scene)}, []string{path, wt.Text(ed.Scene)})
		wt.Equal(t, wt.Must(filepath.Glob(filepath.Join(string(ed.JournalFolder), "*.base"))), nil)
		wt.Equal(t, leftIn(t, after)[0].Changed(), false)
	}
}

func leftIn(t *testing.T, data []byte) []journal.Work {
	folder := t.TempDir()
	wt.Write(t, folder, "left.journal", string(data))
	return journal.Folder(folder).Recoverable()
}

func TestACrashWithNoChangesOffersAndLeavesNothing(t *testing.T) {
	ed := journaled(t, wt.Open(t, level))
	wt.Must(ed.Scene.Spawn("Undone", nil))
	keep(ed)
	ed.Undo()
	keep(ed)
	crashed := t.TempDir()
	wt.OK(t, os.CopyFS(crashed, os.DirFS(string(ed.JournalFolder))))
	bases := func() int { return len(wt.Must(filepath.Glob(filepath.Join(crashed, "*.base")))) }
	wt.Equal(t, []int{bases(), len(journal.Folder(crashed).Recoverable()), bases()}, []int{1, 0, 0})
}

// noisy is a map of random tiles, which do not compress.
func noisy(t testing.TB, side int) *editor.Editor {
	ed, r := wt.Open(t, level), rand.New(rand.NewPCG(1, 1))
	cells, row := tile.NewGrid(image.Pt(side, side)), make([]tile.Cell, side)
	for y := range side {
		for x := range row {
			row[x] = tile.Of(r.IntN(60), 0)
		}
		cells.Write(image.Pt(0, y), row)
	}
	levelOf(ed).InitCells(cells)
	return journaled(t, ed)
}

func TestAStrokeWritesLittleAndTheFileStaysBounded(t *testing.T) {
	ed := noisy(t, 512)
	first := len(written(ed))
	wt.OK(t, levelOf(ed).SetTile(image.Pt(40, 40), 61, 0))
	if grown := len(written(ed)) - first; grown > 3000 {
		t.Errorf("one cell added %d bytes", grown)
	}
	wt.OK(t, levelOf(ed).FillRect(0, 0, 512, 512, 1, 0))
	for range 40 {
		ed.Undo()
		if size := len(written(ed)); size > 3*first+5<<20 {
			t.Fatalf("it grew from %d to %d bytes", first, size)
		}
		ed.Redo()
		keep(ed)
	}
	wt.Equal(t, levelOf(recoverFrom(t, written(ed))).Cells().Hash(), levelOf(ed).Cells().Hash())
}

func TestRecoveredWorkSavesInItsOwnFormat(t *testing.T) {
	for name, mark := range map[string]string{"a.tmx": "<map", "a.tmj": `"tilelayer"`, "a.scene.json": `"entities"`, "plain.json": `"entities"`} {
		ed := journaled(t, wt.Open(t, level))
		path := filepath.Join(ed.Scene.Dir, name)
		if name == "plain.json" {
			wt.OK(t, os.Rename(ed.Path(), path))
		} else {
			wt.OK(t, ed.Save(field.Path(path)))
		}
		wt.OK(t, ed.Open(field.Path(path)))
		wt.OK(t, ed.Tilemap().SetTile(image.Pt(1, 1), 2, 0))
		before := disk.ChecksumOf(path)
		back := recoverFrom(t, written(ed))
		wt.Equal(t, []bool{back.Modified(), back.Path() == path, disk.ChecksumOf(path) == before}, []bool{true, true, true})
		wt.OK(t, back.Save(""))
		text := string(wt.Must(os.ReadFile(path)))
		wt.OK(t, ed.Overwrite(""))
		wt.Equal(t, text, string(wt.Must(os.ReadFile(path))))
		holds(t, path, mark)
	}
}

func TestARecoveredSceneCanBecomeAWorld(t *testing.T) {
	ed := journaled(t, wt.Open(t, level))
	ed.Scene.Find("Level").SetName("Ground")
	back := recoverFrom(t, written(ed))
	wt.Must(back.World.FromScene())
	wt.Equal(t, len(back.World.Levels()), 1)
}

func TestAnUntitledSceneComesBackUntitled(t *testing.T) {
	ed := journaled(t, wt.Must(editor.New(t.TempDir())))
	wt.Must(ed.Create.Tilemap(nil))
	back := recoverFrom(t, written(ed))
	wt.Equal(t, []string{back.Path(), wt.Text(back.Scene)}, []string{"", wt.Text(ed.Scene)})
}

// everyKind has edits to each kind of file.
func everyKind(t *testing.T) (ed *editor.Editor, dir string) {
	dir = t.TempDir()
	sheet := wt.Image(t, dir, "a.png", 32, 32)
	wt.Write(t, dir, "a.tileset.json", `{"columns": 2, "rows": 2, "later": 1}`)
	wt.Write(t, dir, "b.prefab.json", `{"name": "B", "later": 1, "components": {"Sprite": {"later": 1}}}`)
	wt.Write(t, dir, "tilewright.project.json", `{"later": 1}`)
	ed = journaled(t, wt.OpenIn(t, dir, `{"name": "Level", "later": 1, "components": {"Tilemap": {"Image": "a.png"}}}, {"prefab": "b.prefab.json"}`))
	wt.OK(t, tilemap.EditTileset(ed.Scene, sheet, func(set art.Tileset) (*art.Tileset, error) { set.ColorKey = "#FF00FF"; return &set, nil }))
	keep(ed)
	wt.Set(t, ed.Scene.Find("B").Components()[0], "Order", "7")
	wt.OK(t, ed.Scene.Find("B").ApplyPrefab())
	keep(ed)
	wt.OK(t, ed.Game.Bind("Dash", []string{"Q"}))
	return ed, dir
}

// edits is what everyKind's save puts in each file.
var edits = map[string]string{"test.scene.json": `"id"`, "a.tileset.json": "#FF00FF", "b.prefab.json": `"Order": 7`, "tilewright.project.json": "Dash"}

func holds(t *testing.T, path, text string) {
	t.Helper()
	if got := string(wt.Must(os.ReadFile(path))); !strings.Contains(got, text) {
		t.Fatalf("%s lacks %s:\n%s", path, text, got)
	}
}

func TestEditsToOtherFilesComeBackAndKeepWhatIsUnknown(t *testing.T) {
	ed, dir := everyKind(t)
	wt.OK(t, recoverFrom(t, written(ed)).Save(""))
	for name, edit := range edits {
		holds(t, filepath.Join(dir, name), edit)
		holds(t, filepath.Join(dir, name), `"later": 1`)
	}
}

func TestAFileChangedOnDiskIsNotSavedOver(t *testing.T) {
	const theirs = `{"name": "Theirs", "entities": []}`
	for name, edit := range edits {
		for _, crash := range []bool{false, true} {
			ed, dir := everyKind(t)
			data, path := written(ed), wt.Write(t, dir, name, theirs)
			if crash {
				ed = recoverFrom(t, data)
			}
			wt.Fails(t, ed.Save(""), "has changed "+name)
			holds(t, string(path), theirs)
			wt.OK(t, ed.Overwrite(""))
			holds(t, string(path), edit)
			wt.Must(ed.Scene.Spawn("More", nil))
			wt.OK(t, ed.Save(""))
		}
	}
}

func TestAFileOpenTwiceIsNoticed(t *testing.T) {
	window := journaled(t, wt.Open(t, level))
	script := wt.Must(editor.New("."))
	script.JournalFolder = window.JournalFolder
	wt.OK(t, script.Open(field.Path(window.Path())))
	wt.Fails(t, script.Save(""), "is open in another editor")
	wt.OK(t, window.Save(""))
	window.CloseJournal()
	wt.OK(t, script.Open(field.Path(window.Path())))
	wt.OK(t, script.Save(""))
}

func TestAJournalThatCannotBeWrittenSaysSoAndCatchesUp(t *testing.T) {
	ed := journaled(t, wt.Open(t, level))
	wt.OK(t, os.Rename(string(ed.JournalFolder), string(ed.JournalFolder)+".away"))
	wt.Must(ed.Scene.Spawn("First", nil))
	keep(ed)
	keep(ed)
	wt.Fails(t, errors.New(ed.Log.Lines[0].Text), "a crash would lose")
	wt.OK(t, os.Rename(string(ed.JournalFolder)+".away", string(ed.JournalFolder)))
	wt.Must(ed.Scene.Spawn("Second", nil))
	wt.Equal(t, wt.Text(recoverFrom(t, written(ed)).Scene), wt.Text(ed.Scene))
}

// BenchmarkStroke paints a dab on a 4096² map with 10,000 entities, and keeps it.
func BenchmarkStroke(b *testing.B) {
	ed := noisy(b, 4096)
	for range 10_000 {
		wt.Must(wt.Must(ed.Scene.Spawn("Prop", levelOf(ed).Entity())).AddComponent("Sprite", field.Value{}))
	}
	keep(ed)
	m, n := scene.Get[*tilemap.Tilemap](ed.Scene.Roots()[0]), 0
	for name, then := range map[string]func(){"Unkept": func() {}, "Noted": ed.UpdateJournals, "Written": func() { keep(ed) }} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				n++
				wt.OK(b, m.FillRect(n*37%4000, n*91%4000, 8, 8, n%60, 0))
				then()
			}
		})
	}
}
