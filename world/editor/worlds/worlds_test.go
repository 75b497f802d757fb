package worlds_test

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tilewright/physics/fixed"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/editor/journal"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/level"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tilemap"
)

// world is an editor in a folder of its own.
type world struct {
	*editor.Editor
	t   testing.TB
	dir string
}

// newWorld makes a row of levels of 4×4 cells.
func newWorld(t testing.TB, names ...string) world {
	dir := t.TempDir()
	w := world{wt.Must(editor.New(dir)), t, dir}
	wt.OK(t, w.NewWorld())
	for _, name := range names {
		wt.Must(w.World.AddLevel(name, 4, 4, nil))
	}
	return w
}

func numbered(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("room", i))
	}
	return names
}

func (w world) path(name string) field.Path        { return field.Path(filepath.Join(w.dir, name)) }
func (w world) read(name string) string            { return string(wt.Must(os.ReadFile(string(w.path(name))))) }
func (w world) level(name string) *level.Level     { return level.Of(w.Scene.Find(name)) }
func (w world) mapOf(name string) *tilemap.Tilemap { return w.level(name).Map() }
func (w world) open(name string)                   { wt.OK(w.t, w.Open(w.path(name))) }

func (w world) save() {
	w.t.Helper()
	wt.OK(w.t, w.Save(w.path("game.world")))
}

// openLazily opens the world as the window does.
func (w world) openLazily() {
	wt.OK(w.t, w.Show(wt.Must(editor.Read(context.Background(), w.path("game.world"), ""))))
}

// link makes a Door that names a target by a property and by a field.
func (w world) link(from, to string) {
	door, exit := wt.Must(w.Scene.Spawn("Door", w.Scene.Find(from))), wt.Must(w.Scene.Spawn("Exit", w.Scene.Find(to)))
	wt.OK(w.t, wt.Must(door.AddComponent("Properties", field.Value{})).(*mapobject.Properties).Set("to", exit.AsValue()))
	wt.Must(door.AddComponent("Camera", field.Object().With("Follow", exit.AsValue())))
}

func (w world) doorLeadsTo(name string) {
	w.t.Helper()
	followed, _ := w.Scene.NameOf(wt.On[*stage.Camera](w.Editor, "Door").Follow)
	wt.Equal(w.t, []string{wt.On[*mapobject.Properties](w.Editor, "Door").Get("to", field.Value{}).Text, followed}, []string{name, name})
}

func (w world) addRule(name, pattern string) *rules.Rules {
	r := wt.Must(rules.AddLayer(w.mapOf(name)))
	wt.OK(w.t, scene.Set(r, "Groups", wt.JSON(`[{"Name": "All", "Rules": [{"ID": 1, "Pattern": `+pattern+`, "Tiles": "5"}]}]`)))
	return r
}

func TestLinksSurviveRenamesMovesAndSavingAlone(t *testing.T) {
	for _, extension := range []string{".scene.json", ".tmx", ".tmj"} {
		w := newWorld(t, "village", "cave", "attic")
		wt.Image(t, w.dir, "sheet.png", 32, 16)
		wt.Set(t, w.mapOf("village"), "Image", `"sheet.png"`)
		wt.Set(t, w.level("village"), "File", `"village`+extension+`"`)
		w.link("village", "cave")
		wt.Must(w.Scene.Find("Door").AddComponent("MapObject", field.Value{}))
		w.save()
		w.open("game.world")
		w.doorLeadsTo("Exit")

		w.open("village" + extension)
		link, _ := w.Scene.UnresolvedLink(wt.On[*stage.Camera](w.Editor, "Door").Follow)
		wt.Equal(t, link.File, w.path("cave"+extension))
		wt.Equal(t, w.Scene.Find("Exit"), nil)
		wt.Must(w.Scene.Spawn("Cat", nil))
		wt.OK(t, w.Save(""))
		w.open("cave" + extension)
		wt.Must(w.Scene.FindAnchor(link.Anchor).Duplicate())
		w.Scene.Find("Exit").SetName("Way Out")
		wt.OK(t, w.Save(""))

		w.open("game.world")
		w.doorLeadsTo("Way Out")
		wt.OK(t, w.World.RenameLevel(w.Scene.Find("cave"), "mine"))
		w.save()
		_, err := os.Stat(string(w.path("cave" + extension)))
		wt.Equal(t, os.IsNotExist(err), true)
		wt.OK(t, w.Scene.Find("Way Out").SetParent(w.Scene.Find("attic")))
		w.save()
		w.open("game.world")
		w.doorLeadsTo("Way Out")
		wt.Equal(t, len(w.Check()), 0)

		w.open("attic" + extension)
		w.Scene.Find("Way Out").Destroy()
		wt.Must(w.Scene.Spawn("Stranger", nil))
		wt.OK(t, w.Save(""))
		w.open("game.world")
		w.doorLeadsTo("")
		wt.Equal(t, strings.Contains(fmt.Sprint(w.Check()), "leads nowhere"), true)
	}
}

func TestLoadingALevelIsNoChangeAndOnlyEditedLevelsAreWritten(t *testing.T) {
	w := newWorld(t, numbered(40)...)
	w.link("room30", "room20")
	w.save()
	byHand := `{"entities": [{"name": "Ground", "components": {"Tilemap": {"Tiles": ["0...", "....", "....", "...."]}}}]}`
	wt.Write(t, w.dir, "room10.scene.json", byHand)
	layout, edited := w.read("game.world"), w.read("room11.scene.json")
	w.openLazily()
	wt.Equal(t, w.level("room10").Loaded(), false)
	wt.Equal(t, w.level("room10").Box(), fixed.Box{Min: fixed.V(40, -4), Max: fixed.V(44, 0)})
	wt.Equal(t, w.World.Stream(w.level("room10").Box(), time.Hour), false)
	wt.Equal(t, []bool{w.level("room10").Loaded(), w.level("room20").Loaded(), w.Modified(), w.Undo()}, []bool{true, false, false, false})

	wt.OK(t, w.mapOf("room11").SetTile(image.Pt(1, 1), 3, 0))
	w.save()
	wt.Equal(t, w.read("game.world")+w.read("room10.scene.json"), layout+byHand)
	wt.Equal(t, w.read("room11.scene.json"), strings.Replace(edited, "\"....\",\n            \"....\"", "\"....\",\n            \".3..\"", 1))

	wt.OK(t, w.World.RenameLevel(w.Scene.Find("room20"), "hall")) // The door's level is not loaded.
	w.save()
	w.open("game.world")
	w.doorLeadsTo("Exit")
}

func TestEntitiesInNoLevelStayInTheWorldsFile(t *testing.T) {
	w := newWorld(t, "village")
	w.save()
	before := w.read("village.scene.json")
	wt.Must(w.Create.Tilemap(nil)).SetName("Stray")
	wt.Must(w.Scene.Find("village").AddComponent("Properties", wt.JSON(`{"Rows": ["music = calm"]}`)))
	w.save()
	w.open("game.world")
	wt.Equal(t, w.read("village.scene.json"), before)
	wt.Equal(t, w.Scene.Find("Stray").Parent(), nil)
	wt.Equal(t, wt.On[*mapobject.Properties](w.Editor, "village").Get("music", field.Value{}).Text, "calm")
}

func TestANewLevelNeverReplacesAnotherFile(t *testing.T) {
	w := newWorld(t, "village")
	wt.Write(t, w.dir, "village.scene.json", "precious")
	wt.Fails(t, w.Save(w.path("game.world")), "village.scene.json")
	wt.Equal(t, w.read("village.scene.json"), "precious")
	for name, says := range map[string]string{"Village": "already", "../up": "cannot name", "": "cannot name"} {
		_, err := w.World.AddLevel(name, 4, 4, nil)
		wt.Fails(t, err, says)
	}
}

func TestLevelCommandsSaveAndUndo(t *testing.T) {
	w := newWorld(t, "a", "b")
	wt.OK(t, w.mapOf("a").SetTile(image.Pt(1, 1), 2, 0))
	before, a := wt.Text(w.Scene), w.Scene.Find("a")
	wt.Must(w.World.DuplicateLevel(a, "c", nil))
	wt.OK(t, w.World.ResizeLevel(a, 6, 3, -2, 1))
	wt.OK(t, w.World.MoveLevel(w.Scene.Find("c"), fixed.V(0, 10)))
	wt.OK(t, w.World.SetDepth(w.Scene.Find("c"), -1))
	wt.OK(t, w.World.DeleteLevel(w.Scene.Find("b")))
	for range 5 {
		w.Undo()
	}
	wt.Equal(t, wt.Text(w.Scene), before)
	for w.Redo() {
	}
	w.save()
	w.open("game.world")
	wt.Equal(t, fmt.Sprint(len(w.World.Levels()), w.level("a").Box(), w.level("c").Box()), "2 {{-2 -4} {4 -1}} {{0 6} {4 10}}")
	wt.Equal(t, []int{w.mapOf("a").GetTile(image.Pt(3, 0)), w.mapOf("c").GetTile(image.Pt(1, 1))}, []int{2, 2})

	file, layout := level.FindWorld(disk.OS, w.path("c.scene.json"), w.dir)
	wt.Equal(t, file, w.path("game.world"))
	wt.Equal(t, layout.At(fixed.V(1, 7), -1, level.DefaultUnit).Name(), "c")
	wt.Equal(t, layout.At(fixed.V(1, 7), 0, level.DefaultUnit), nil)
}

func TestPaintingNeverGrowsAFixedMapOrALevel(t *testing.T) {
	w := newWorld(t, "a")
	wt.Set(t, w.mapOf("a"), "FixedSize", "false")
	alone := wt.Open(t, `{"name": "Map", "components": {"Tilemap": {"FixedSize": true, "Tiles": ["....", "....", "....", "...."]}}}`)
	for _, ed := range []*editor.Editor{w.Editor, alone} {
		wt.OK(t, ed.SceneView.PaintLine(-3, 1, 9, 1))
		wt.OK(t, ed.Tilemap().FillRect(3, 3, 5, 5, 1, 0))
		wt.Equal(t, ed.Tilemap().Tiles(), field.Rows{"....", "0000", "....", "...1"})
	}
}

func TestAChangeToLayersOrRulesReachesEveryLevel(t *testing.T) {
	w := newWorld(t, numbered(40)...)
	wt.OK(t, w.mapOf("room39").SetTile(image.Point{}, 1, 0))
	wt.OK(t, w.mapOf("room38").Layers()[1].SetTile(image.Point{}, 1, 0))
	wt.Set(t, w.level("room37"), "Shares", "false")
	w.save()
	w.openLazily()
	w.addRule("room0", `"1"`).Entity().SetName("Moss")
	w.mapOf("room0").Layers()[1].Entity().Destroy()
	wt.Must(w.World.AddLevel("new", 2, 2, nil))
	layers := func(m *tilemap.Tilemap) (names []string) {
		for _, layer := range m.Layers() {
			names = append(names, layer.Entity().Name())
		}
		return names
	}
	wt.Equal(t, layers(w.mapOf("new")), []string{"Ground", "Moss"})
	wt.Equal(t, layers(w.mapOf("room38")), []string{"Ground", "Walls", "Moss"}) // Its walls are painted, so they stay.
	w.save()
	for w.Undo() {
	}
	wt.Equal(t, layers(w.mapOf("room39")), []string{"Ground", "Walls"})

	w.open("room37.scene.json")
	wt.Equal(t, layers(w.Tilemap()), []string{"Ground", "Walls"})
	w.open("room39.scene.json")
	wt.Equal(t, wt.On[*tilemap.Tilemap](w.Editor, "Moss").GetTile(image.Point{}), 5)
}

// Four levels that join must show what one map with all their cells shows.
func TestJoinedLevelsLookLikeOneMap(t *testing.T) {
	w, whole := newWorld(t, "0", "1"), newWorld(t)
	wt.Must(w.World.AddLevel("2", 4, 4, new(fixed.V(0, -4))))
	wt.Must(w.World.AddLevel("3", 4, 4, new(fixed.V(40, 40))))
	wt.Must(whole.World.AddLevel("0", 8, 8, nil))
	for _, each := range []world{w, whole} {
		wt.Set(t, each.mapOf("0"), "AutoTiles", `"16-31"`)
		each.addRule("0", `["? ? 16", ". * ?", "? ? ?"]`)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		cell, number := image.Pt(r.IntN(8), r.IntN(8)), []int{-1, 16}[r.IntN(2)]
		part := func(cell image.Point) *tilemap.Tilemap { return w.mapOf(fmt.Sprint(cell.X/4 + cell.Y/4*2)) }
		wt.OK(t, whole.mapOf("0").SetTile(cell, number, 0))
		wt.OK(t, part(cell).SetTile(cell.Mod(image.Rect(0, 0, 4, 4)), number, 0))
		if i == 100 {
			wt.OK(t, w.World.MoveLevel(w.Scene.Find("3"), fixed.V(4, -4)))
		}
		for n := 0; n < 64 && i >= 100; n++ {
			cell := image.Pt(n%8, n/8)
			for _, layer := range []int{0, 2} {
				wt.Equal(t, part(cell).Layers()[layer].ShownTile(cell.Mod(image.Rect(0, 0, 4, 4))), whole.mapOf("0").Layers()[layer].ShownTile(cell))
			}
		}
	}
}

func TestASceneBecomesAWorldsFirstLevel(t *testing.T) {
	dir := t.TempDir()
	w := world{wt.OpenIn(t, dir, `{"name": "Map", "components": {"Tilemap": {"Tiles": ["01"]}}}, {"name": "Hero"}`), t, dir}
	file := field.Path(w.Path())
	wt.Must(w.World.FromScene())
	wt.Must(w.World.AddLevel("cave", 3, 3, nil))
	w.save()
	w.open("game.world")
	wt.Equal(t, level.Of(w.Scene.Find("Hero")).File, file)
	wt.Equal(t, w.mapOf("cave").Entity().Name(), "Map")
}

func TestNothingCanBePutInALevelThatIsNotLoaded(t *testing.T) {
	w := newWorld(t, numbered(40)...)
	w.save()
	w.openLazily()
	_, err := w.Scene.Spawn("Bat", w.Scene.Find("room9"))
	wt.Fails(t, err, "has not been loaded")
}

// thousandLevels saves a world of 40×25 levels, each of 32×18 painted cells.
func thousandLevels(b *testing.B) world {
	w := newWorld(b)
	for i, name := range numbered(1000) {
		wt.Must(w.World.AddLevel(name, 32, 18, new(fixed.FromPoint(image.Pt(i%40*32, -i/40*18)))))
		wt.OK(b, w.Tilemap().FillRect(0, 0, 32, 18, i%8, 0))
	}
	w.save()
	return w
}

func BenchmarkAThousandLevels(b *testing.B) {
	w := thousandLevels(b)
	b.Run("Open", func(b *testing.B) {
		for b.Loop() {
			w.openLazily()
		}
	})
	b.Run("OpenAndLoadAll", func(b *testing.B) {
		for b.Loop() {
			w.open("game.world")
		}
	})
	b.Run("PanOneFrame", func(b *testing.B) {
		w.openLazily()
		for i := 0; b.Loop(); i++ {
			w.World.Stream(fixed.Centered(fixed.FromPoint(image.Pt(i*2%1280, -i/640*90%450)), fixed.V(160, 90)), 4*time.Millisecond)
		}
	})
}

func TestLevelsKeepTheirOwnHeights(t *testing.T) {
	w := newWorld(t, "a", "b")
	wt.Set(t, w.mapOf("a"), "Shape", `"Isometric"`)
	wt.Set(t, w.mapOf("a"), "Heights", `["1,1 2"]`)
	wt.Set(t, w.mapOf("a"), "MaxStep", "3")
	b := w.mapOf("b")
	wt.Equal(t, fmt.Sprint(b.Shape == tilemap.Isometric, b.MaxStep, len(scene.Value(b, b.Type().Field("Heights")).Items)), "true 3 0")
}

func TestDragsSnapToCellsAndToOtherLevels(t *testing.T) {
	for _, c := range []struct {
		edges     image.Point
		by, reach float64
		box       string
	}{
		{image.Point{}, 2.3, 0, "{{6 -4} {10 0}}"},
		{image.Point{}, -9.4, 2, "{{-4 -4} {0 0}}"},
		{image.Pt(1, 0), 2.6, 0, "{{4 -4} {11 0}}"},
		{image.Pt(-1, 0), 9, 0, "{{7 -4} {8 0}}"},
	} {
		w := newWorld(t, "a", "b")
		drag := w.World.BeginDrag(w.level("b"), c.edges, fixed.Vec{})
		wt.OK(t, drag.To(fixed.V(20, 20), 0))
		wt.OK(t, drag.To(fixed.V(c.by, .2), fixed.FromFloat(c.reach)))
		wt.OK(t, drag.End())
		wt.Equal(t, fmt.Sprint(w.level("b").Box()), c.box)
		w.Undo()
		wt.Equal(t, fmt.Sprint(w.level("b").Box()), "{{4 -4} {8 0}}")
	}
}

func TestRenamingALevelsEntityRenamesItsFile(t *testing.T) {
	w := newWorld(t, "a", "b")
	w.save()
	w.Scene.Find("b").SetName("hall")
	w.save()
	wt.Equal(t, wt.Must(filepath.Glob(string(w.path("*.scene.json")))), []string{string(w.path("a.scene.json")), string(w.path("hall.scene.json"))})
}

func TestACrashKeepsTheLevelsThatWereNotLoaded(t *testing.T) {
	w := newWorld(t, numbered(40)...)
	w.link("room30", "room20")
	w.save()
	untouched := w.read("room30.scene.json")
	w.openLazily()
	w.JournalFolder = journal.Folder(t.TempDir())
	w.StartJournal()
	defer w.CloseJournal()
	wt.OK(t, w.World.Pick(w.Scene.Find("room20")))
	w.Scene.Find("Exit").SetName("Way Out")
	w.UpdateJournals()
	w.WaitForJournal(journal.Forever)

	next, left := newWorld(t), journal.Folder(t.TempDir())
	for _, path := range wt.Must(filepath.Glob(filepath.Join(string(w.JournalFolder), "*.journal"))) {
		wt.Write(t, string(left), filepath.Base(path), string(wt.Must(os.ReadFile(path))))
	}
	wt.OK(t, next.Show(wt.Must(editor.Recover(context.Background(), left.Recoverable()[0]))))
	defer next.CloseJournal()
	wt.OK(t, next.Save(""))
	wt.Equal(t, w.read("room30.scene.json"), untouched)
	wt.OK(t, next.World.LoadAll())
	next.doorLeadsTo("Way Out")
}

func TestALevelNeverReplacesTheFileOfADeletedLevel(t *testing.T) {
	w := newWorld(t, "village", "cave")
	w.save()
	cave := w.read("cave.scene.json")
	wt.OK(t, w.World.DeleteLevel(w.level("cave").Entity()))
	added := wt.Must(w.World.AddLevel("cave", 4, 4, nil))
	wt.Fails(t, w.Save(w.path("game.world")), "would be saved over cave.scene.json")
	wt.OK(t, w.World.RenameLevel(added, "mine"))
	w.save()
	wt.Equal(t, w.read("cave.scene.json"), cave)
}
