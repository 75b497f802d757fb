package app

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/brush"
	"tilewright/world/game/mapedit"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/play"
	"tilewright/world/project"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// The files in testdata are what users have stored. Never change them: add a migration, and a folder
// for the next format. Those in format1b to format1g hold the optional fields that format 1 has gained.

func openStored(t *testing.T, folder, name string) *editor.Editor {
	t.Helper()
	dir := t.TempDir()
	wt.OK(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", folder))))
	ed, err := editor.New(dir)
	wt.OK(t, err)
	wt.OK(t, ed.Open(field.Path(filepath.Join(dir, name))))
	return ed
}

func TestEveryFieldOfFormat1IsStillKnown(t *testing.T) {
	for _, folder := range []string{"format1", "format1b", "format1e"} {
		t.Run(folder, func(t *testing.T) { checkDefaults(t, openStored(t, folder, "fields.scene.json")) })
	}
}

func checkDefaults(t *testing.T, ed *editor.Editor) {
	file, err := disk.OS.ReadJSON(ed.Path())
	wt.OK(t, err)
	wt.Equal(t, ed.Scene.Count(), len(file.Get("entities").Items))
	for _, stored := range file.Get("entities").Items {
		e := ed.Scene.Find(stored.Get("name").Text)
		wt.OK(t, errors.Join(e.LoadWarnings()...))
		c, err := e.GetComponent(e.Name())
		wt.OK(t, err)
		// Each value here was its field's default. Files leave those out, so a new default would change them.
		for name, value := range stored.Get("components").Get(e.Name()).Members {
			if now := c.Type().Field(name).Default; !now.Equal(value) {
				t.Errorf("the default of %s.%s is now %s", e.Name(), name, now.Describe())
			}
		}
	}
}

func TestAProjectOfFormat1OpensWhole(t *testing.T) {
	ed := openStored(t, "format1", "level.scene.json")
	wt.OK(t, errors.Join(ed.Check()...))
	m := wt.On[*tilemap.Tilemap](ed, "Level")
	wt.Equal(t, m.GetTile(image.Pt(2, 0)), 62)
	wt.Equal(t, m.GetTurn(image.Pt(2, 0)), tile.MirrorTurn90)
	wt.Equal(t, m.ShownTile(image.Pt(1, 1)), 20)
	wt.Equal(t, m.Layers()[1].GetTile(image.Pt(1, 0)), 3)
	wt.Equal(t, m.Appearance().Info(1).Collision, art.Fence)
	wt.Equal(t, len(m.Appearance().Info(2).Shapes), 1)
	wt.Equal(t, m.Appearance().Info(8).Frames[1], art.Frame{Tile: 9, Milliseconds: 100})
	tileset := m.Appearance().Tilesets[0].Sheet.Tileset
	wt.Equal(t, len(tileset.Runs)+len(tileset.Terrains[0].Marks), 2)
	coin := ed.Scene.Find("Coin")
	wt.Equal(t, coin.Position(), fixed.V(1.5, -0.25))
	wt.Equal(t, scene.Get[*stage.Sprite](coin).Tint, field.Color{R: 255, A: 128})
	wt.Equal(t, scene.Get[*stage.Sprite](coin).Clip, "Spin")
	bindings, err := ed.Game.Bindings("Dash")
	wt.OK(t, err)
	wt.Equal(t, len(bindings), 2)
}

func TestStoredRulesStillLayTheSameTiles(t *testing.T) {
	ed := openStored(t, "format1b", "level.scene.json")
	wt.OK(t, errors.Join(ed.Check()...))
	r, before := wt.On[*rules.Rules](ed, "Dressing"), wt.Text(ed.Scene)
	wt.Equal(t, [2]int{r.Groups.Count(), r.Kept.Count()}, [2]int{3, 1})
	wt.Equal(t, r.Groups[1].Off, true)
	level := wt.On[*tilemap.Tilemap](ed, "Level")
	wt.OK(t, level.FillRect(0, 1, 6, 2, tile.None, tile.AsDrawn))
	wt.Equal(t, r.Layer().Tiles(), field.Rows{".....3", "......", "......"})
	wt.OK(t, level.FillRect(0, 1, 6, 2, 0, tile.AsDrawn))
	wt.Equal(t, wt.Text(ed.Scene), before)
	// The first rule has every field off its default, but for Enabled.
	wt.Equal(t, len(r.Groups[0].Rules[0].Describe(false).Keys), 20)
}

func TestStackedDressingStillFollowsItsRulesInATiledMap(t *testing.T) {
	ed := openStored(t, "format1b", "level.scene.json")
	dressing := func() string {
		m := wt.On[*tilemap.Tilemap](ed, "Dressing")
		return fmt.Sprint(len(m.Layers()), m.Tiles(), m.Turns(), string(disk.FormatJSON(m.Stacks.Encode(field.Context{}))))
	}
	want, level := dressing(), field.Path(filepath.Join(ed.Scene.Dir, "level.tmx"))
	for range 2 { // The second time, the scene is one that came from Tiled.
		wt.OK(t, wt.On[*tilemap.Tilemap](ed, "Level").FillRect(0, 1, 6, 2, tile.None, tile.AsDrawn))
		wt.OK(t, wt.On[*tilemap.Tilemap](ed, "Level").FillRect(0, 1, 6, 2, 0, tile.AsDrawn))
		wt.OK(t, ed.Save(level))
		wt.Equal(t, strings.Count(string(wt.Must(os.ReadFile(string(level)))), "<layer "), 7)
		wt.OK(t, ed.Open(level))
		wt.OK(t, errors.Join(ed.Check()...))
		wt.Equal(t, dressing(), want)
	}
	ed = openStored(t, "format1b", "stacks.tmx")
	wt.Equal(t, dressing(), want)
}

func TestStoredBrushesMovesAndPlayersOpenWhole(t *testing.T) {
	ed := openStored(t, "format1b", "level.scene.json")
	level, v := wt.On[*tilemap.Tilemap](ed, "Level"), ed.SceneView
	sheet := level.Appearance().Tilesets[0].Sheet
	wt.Equal(t, art.Unpremultiply(sheet.Tile(0).Row(0)[0]), field.Color{R: 255, A: 255})
	wt.Equal(t, []image.Point{sheet.PlaceOf(0), sheet.PlaceOf(1), sheet.PlaceOf(6)}, []image.Point{{1, 1}, {2, 0}, {3, 0}})

	ed.Select(level.Entity())
	wt.OK(t, v.RecallBrush(1))
	wt.Equal(t, v.Tiles(), []int{1, 2})
	wt.Equal(t, fmt.Sprintln(v.BrushMode(), v.Density(), v.BrushSize(), v.RoundBrush(), wt.Must(v.WeightOf(2)), v.Painter.Turn()), "Scatter 40 3 true 2.5 Turn90\n")
	wt.Equal(t, brush.SavedOn(level, 2).Stamps()[1].Cells, []tile.Cell{tile.Of(4, tile.Mirror), tile.Empty})
	wt.Equal(t, filepath.Base(string(brush.SavedOn(level, 9).Prefab)), "coin.prefab.json")

	wt.Equal(t, wt.On[*tilemap.Tilemap](ed, "Props").Locked, true)
	wt.Equal(t, wt.On[*body.Collider](ed, "Wall").Shape, body.Outline)
	wt.Equal(t, wt.On[*play.PlayerSpawner](ed, "Players").OnLeave, play.Remove)
	wt.Equal(t, play.OwnerOf(ed.Scene.Find("Guest")), 2)
}

func TestAPlayersStoredMapLoadsWhole(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	ed := openStored(t, "format1b", "level.scene.json")
	maps := wt.On[*mapedit.MapEditor](ed, "Level")
	wt.OK(t, os.CopyFS(wt.Must(maps.Folder()), os.DirFS("testdata/format1b/player")))
	wt.OK(t, ed.Game.Start())
	wt.OK(t, maps.Load("Castle"))
	wt.OK(t, ed.Game.Step(2))
	wt.Equal(t, maps.TileMap().Tiles(), field.Rows{"3......", ".000000", ".000000"})
	wt.Equal(t, maps.TileMap().GetTurn(image.Point{}), tile.Turn90)
	wt.Equal(t, maps.CollisionOf(3), mapedit.Ladder)
}

func TestStoredClassesAreStillInherited(t *testing.T) {
	ed := openStored(t, "format1b", "classes.scene.json")
	wt.OK(t, errors.Join(ed.Check()...))
	box := wt.On[*mapobject.Properties](ed, "Box")
	wt.Equal(t, box.Get("gold", field.Value{}).Number, 5)
	wt.Equal(t, box.Get("key", field.Value{}).Text, "brass")
}

func TestHeldFramesTurnedPiecesCutSizesAndDeletedEntitiesOpenWhole(t *testing.T) {
	ed := openStored(t, "format1c", "level.scene.json")
	appearance := wt.On[*tilemap.Tilemap](ed, "Level").Appearance()
	land, props := appearance.Tilesets[0].Sheet, appearance.Tilesets[1].Sheet
	wt.Equal(t, appearance.Info(0).Frames[0], art.Frame{Tile: 1, Hold: true})
	wt.Equal(t, land.Tileset.Transformations, art.Transformations{FlipX: true, Rotate: true, PreferAsDrawn: true})
	wt.Equal(t, []image.Point{land.Tile(3).Size, props.Tile(3).Size}, []image.Point{{8, 8}, {4, 4}})
	followed := wt.On[*stage.Camera](ed, "Eye").Follow
	wt.Equal(t, followed != 0 && ed.Scene.Entity(followed) == nil, true)
	stored := wt.Must(os.ReadFile(ed.Path()))
	wt.OK(t, ed.Save(""))
	wt.Equal(t, string(wt.Must(os.ReadFile(ed.Path()))), string(stored))
}

func TestStoredExportSettings(t *testing.T) {
	stored := wt.Must(project.Open(disk.OS, wt.Must(filepath.Abs("testdata/format1f"))))
	wt.Equal(t, stored.Settings.Export, project.GameExport{
		Target: project.Web, Title: "Bat Cave", Icon: "art/bat.png", WindowSize: project.WindowSize{X: 1280, Y: 720}, Files: []string{"foes/*.png", "music"},
	})
}
