package editor_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	"tilewright/world/editor/journal"
	"tilewright/world/editor/paint"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

const sharingScene = `{"entities": [
	{"name": "Level", "components": {"Tilemap": {"Image": "sheet.png", "Tiles": ["01"]}}},
	{"name": "Crate", "prefab": "crate.prefab.json"}]}`

// twoTabs has a.scene.json and b.scene.json open, with b in front. They share a tileset, a prefab and a project.
func twoTabs(t *testing.T) (*editor.Editor, string) {
	t.Helper()
	dir := t.TempDir()
	wt.Image(t, dir, "sheet.png", 64, 64)
	wt.Write(t, dir, "crate.prefab.json", `{"name": "Crate", "components": {"Sprite": {}}}`)
	ed := wt.Must(editor.New(dir))
	for _, name := range []string{"a.scene.json", "b.scene.json"} {
		wt.OK(t, ed.OpenTab(wt.Write(t, dir, name, sharingScene), ""))
	}
	return ed, dir
}

func titles(ed *editor.Editor) string {
	var all []string
	for _, tab := range ed.Tabs() {
		name := strings.TrimSuffix(tab.Title(), ".scene.json")
		if tab == ed.Front() {
			name = "[" + name + "]"
		}
		all = append(all, name)
	}
	return strings.Join(all, " ")
}

func TestTabsOpenMoveAndClose(t *testing.T) {
	ed, dir := twoTabs(t)
	wt.Equal(t, titles(ed), "a [b]")
	wt.OK(t, os.Symlink("a.scene.json", filepath.Join(dir, "link.scene.json")))
	wt.OK(t, ed.OpenTab(field.Path(filepath.Join(dir, "link.scene.json")), ""))
	wt.OK(t, ed.NewTab())
	wt.Equal(t, titles(ed), "a [Untitled] b")
	wt.OK(t, ed.MoveTab(1, 2))
	wt.Must(ed.Create.Empty(nil))
	wt.Fails(t, ed.CloseTab(false), "not saved")
	wt.Fails(t, ed.OpenTab(field.Path(filepath.Join(dir, "none.scene.json")), ""), "none.scene.json")
	wt.Fails(t, ed.ShowTab(3), "0 to 2")
	wt.Fails(t, ed.Save(field.Path(filepath.Join(dir, "a.scene.json"))), "open in another tab")
	wt.Equal(t, titles(ed), "a b [Untitled]")
	wt.OK(t, errors.Join(ed.CloseTab(true), ed.NewScene()))
	wt.Equal(t, titles(ed), "a [Untitled]")
	wt.OK(t, errors.Join(ed.CloseTab(false), ed.CloseTab(false)))
	wt.Equal(t, titles(ed), "[Untitled]")
}

func TestEachTabKeepsItsOwnState(t *testing.T) {
	ed, _ := twoTabs(t)
	v := ed.SceneView
	v.Resize(image.Pt(400, 300))
	v.SetTool(paint.Fill)
	wt.OK(t, errors.Join(v.SetTile(1), v.SetZoom(3), v.PaintRect(0, 0, 1, 1, false), ed.Game.Start(), ed.Game.Step(5)))
	ed.SelectAll()
	view := v.View
	wt.OK(t, ed.ShowTab(0))
	wt.Equal(t, fmt.Sprint(v.Tool(), v.Tile(), ed.SeveralSelected(), ed.Modified(), ed.Undo(), ed.Game.Playing()), "Brush 0 false false false false")
	wt.Equal(t, v.View.Size, image.Pt(400, 300))
	wt.OK(t, ed.ShowTab(1))
	wt.Equal(t, fmt.Sprint(v.Tool(), v.Tile(), ed.SeveralSelected(), ed.Modified(), ed.Game.Paused(), ed.Scene.Clock), "Fill 1 true true true 5")
	wt.Equal(t, v.View == view, true)
}

func TestAFailedBatchIsTakenBackInEveryTab(t *testing.T) {
	ed, _ := twoTabs(t)
	both := func() error {
		for i := range 4 {
			wt.OK(t, ed.ShowTab(i%2))
			wt.Must(ed.Create.Empty(nil))
		}
		return nil
	}
	wt.Fails(t, ed.Batch(func() error { return errors.Join(both(), errors.New("no")) }), "no")
	wt.Equal(t, ed.Tabs()[0].Modified() || ed.Tabs()[1].Modified(), false)
	wt.OK(t, errors.Join(ed.Batch(both), ed.SaveAll()))
	wt.Equal(t, ed.History(), []string{"Script"})
	wt.Equal(t, ed.Tabs()[0].Modified() || ed.Tabs()[1].Modified(), false)
}

func TestTabsShareFilesWithoutLosingEdits(t *testing.T) {
	for file, shared := range map[string]struct {
		set func(ed *editor.Editor, n int) error
		get func(ed *editor.Editor) int
	}{
		"sheet.tileset.json": {
			func(ed *editor.Editor, n int) error { return wt.Must(ed.Art.Tileset("")).Slice(n, n, 0, 0) },
			func(ed *editor.Editor) int { return wt.Must(ed.Art.Tileset("")).TileSize().X },
		},
		"crate.prefab.json": {
			func(ed *editor.Editor, n int) error {
				sprite := wt.On[*stage.Sprite](ed, "Crate")
				return ed.Batch(func() error {
					return errors.Join(scene.Set(sprite, "Frame", field.NumberOf(n)), sprite.Entity().ApplyPrefab())
				})
			},
			func(ed *editor.Editor) int { return wt.On[*stage.Sprite](ed, "Crate").Frame },
		},
		"tilewright.project.json": {
			func(ed *editor.Editor, n int) error { return ed.Game.Bind("Jump", []string{fmt.Sprint("F", n/4)}) },
			func(ed *editor.Editor) (n int) {
				_, _ = fmt.Sscanf(wt.Must(ed.Game.Bindings("Jump"))[0], "F%d", &n)
				return 4 * n
			},
		},
	} {
		t.Run(file, func(t *testing.T) {
			ed, _ := twoTabs(t)
			save := func(tab, n int) error { return errors.Join(ed.ShowTab(tab), shared.set(ed, n), ed.Save("")) }
			shows := func(tab, n int) {
				t.Helper()
				wt.OK(t, ed.ShowTab(tab))
				wt.Equal(t, shared.get(ed), n)
				wt.Equal(t, ed.Modified(), false)
			}
			wt.OK(t, save(1, 8))
			shows(0, 8)
			wt.OK(t, save(0, 16))
			shows(1, 16)

			// Undo can bring back an older one, which must not be saved over the other tab's unasked.
			wt.OK(t, ed.GoToStep(0))
			wt.Fails(t, ed.Save(""), "has changed "+file)
			wt.OK(t, ed.GoToStep(len(ed.History())))
			shows(1, 16)

			// With edits in both, the second to save is told, and has the other's once it has undone its own.
			wt.OK(t, errors.Join(shared.set(ed, 32), save(0, 4), ed.ShowTab(1)))
			wt.Equal(t, shared.get(ed), 32)
			wt.Fails(t, ed.Save(""), "Another tab or program has changed "+file)
			ed.Undo()
			shows(0, 4)
			shows(1, 4)
			wt.Equal(t, ed.Log.Total, 0)
		})
	}
}

// crash leaves an editor's journals as a killed one would, and recovers each into a tab of a new editor.
func crash(t *testing.T, ed *editor.Editor) *editor.Editor {
	t.Helper()
	ed.WaitForJournal(journal.Forever)
	next := wt.Must(editor.New(t.TempDir()))
	next.JournalFolder = journal.Folder(t.TempDir())
	t.Cleanup(next.CloseJournal)
	for _, path := range wt.Must(filepath.Glob(filepath.Join(string(ed.JournalFolder), "*.journal"))) {
		wt.Write(t, string(next.JournalFolder), filepath.Base(path), string(wt.Must(os.ReadFile(path))))
	}
	for _, work := range next.JournalFolder.Recoverable() {
		wt.OK(t, next.ShowBeside(wt.Must(editor.Recover(context.Background(), work))))
	}
	return next
}

func startJournal(t testing.TB, ed *editor.Editor) {
	t.Helper()
	ed.JournalFolder = journal.Folder(t.TempDir())
	ed.StartJournal()
	t.Cleanup(ed.CloseJournal)
}

func TestACrashRecoversEveryTab(t *testing.T) {
	ed, _ := twoTabs(t)
	startJournal(t, ed)
	wt.OK(t, ed.NewTab())
	texts := map[string]string{}
	for i := range ed.Tabs() {
		wt.OK(t, ed.ShowTab(i))
		wt.Must(ed.Scene.Spawn(fmt.Sprint("In tab ", i), nil))
		texts[ed.Title()] = wt.Text(ed.Scene)
	}
	ed.UpdateJournals()
	next, recovered := crash(t, ed), map[string]string{}
	for i := range next.Tabs() {
		wt.OK(t, next.ShowTab(i))
		recovered[next.Title()] = wt.Text(next.Scene)
	}
	wt.Equal(t, recovered, texts)
	wt.OK(t, ed.CloseTab(true))
	wt.Equal(t, len(crash(t, ed).Tabs()), 2)
}

func TestAJournalThatIsBehindWritesOnlyWholeMoments(t *testing.T) {
	ed := crowd(t, 3000)
	startJournal(t, ed)
	ed.Selected().SetName("First")
	ed.UpdateJournals()
	before := wt.Text(ed.Scene)
	wt.OK(t, ed.MoveSelection(fixed.V(1, 0)))
	wt.Equal(t, ed.UpdateJournalsFor(0), true)
	wt.Equal(t, wt.Text(crash(t, ed).Scene) == before, true)
	wt.OK(t, ed.MoveSelection(fixed.V(0, 1)))
	ed.Scene.Roots()[5].Destroy()
	for ed.UpdateJournalsFor(0) {
	}
	wt.Equal(t, wt.Text(crash(t, ed).Scene) == wt.Text(ed.Scene), true)
}

func TestEachMapOfAWorldIsGuarded(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "sheet.png", 32, 16)
	tmx := func(cells string) string {
		return `<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
			<tileset firstgid="1" name="s" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="sheet.png" width="32" height="16"/></tileset>
			<layer id="1" name="L" width="2" height="1"><data encoding="csv">` + cells + `</data></layer></map>`
	}
	wt.Write(t, dir, "west.tmx", tmx("1,1"))
	east := wt.Write(t, dir, "east.tmx", tmx("1,1"))
	ed := wt.Must(editor.New(dir))
	startJournal(t, ed)
	wt.OK(t, ed.Open(wt.Write(t, dir, "all.world", `{"maps": [{"fileName": "west.tmx", "x": 0, "y": 0}, {"fileName": "east.tmx", "x": 32, "y": 0}]}`)))
	paintAll := func(x int) {
		for _, m := range scene.All[*tilemap.Tilemap](ed.Scene) {
			wt.OK(t, m.SetTile(image.Pt(x, 0), 1, 0))
		}
	}
	paintAll(0)
	wt.OK(t, ed.Save(""))
	paintAll(1)
	ed.UpdateJournals()
	wt.Write(t, dir, "east.tmx", tmx("0,0"))
	recovered := crash(t, ed)
	wt.Equal(t, wt.Text(recovered.Scene), wt.Text(ed.Scene))
	for _, ed := range []*editor.Editor{ed, recovered} {
		wt.Fails(t, ed.Save(""), "has changed east.tmx since")
		wt.Equal(t, string(wt.Must(os.ReadFile(string(east)))), tmx("0,0"))
	}
	wt.OK(t, errors.Join(recovered.Overwrite(""), recovered.Save(""), recovered.OpenTab(east, "")))
	wt.Equal(t, recovered.Tilemap().Tiles(), field.Rows{"11"})
	wt.OK(t, recovered.ShowTab(0))
	wt.Fails(t, recovered.Save(""), "east.tmx is open in another tab")
}
