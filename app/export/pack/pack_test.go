package pack

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilewright/app/examples"
	"tilewright/app/export/archive"
	"tilewright/app/runtime"
	"tilewright/app/script"
	"tilewright/gfx/snapshot"
	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/editor"
	"tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapedit"
	"tilewright/world/play"
	"tilewright/world/project"
)

func open(t testing.TB, path string) *editor.Editor {
	t.Helper()
	ed := worldtest.Must(editor.New(filepath.Dir(path)))
	worldtest.OK(t, ed.Open(field.Path(path)))
	return ed
}

func gameOf(ed *editor.Editor) *runtime.Game {
	return &runtime.Game{Game: ed.Game, File: ed.File(), Path: ed.Path()}
}

func list(ed *editor.Editor) (*Game, error) {
	return Gather(context.Background(), gameOf(ed), project.Linux)
}

// exported packs a scene, and opens its archive.
func exported(t testing.TB, ed *editor.Editor) (*archive.Archive, *packer) {
	t.Helper()
	p, err := gather(context.Background(), gameOf(ed))
	worldtest.OK(t, err)
	var file bytes.Buffer
	worldtest.OK(t, archive.Write(&file, 0, p.sceneName, p.game().Contents))
	return archive.Read(bytes.NewReader(file.Bytes()), int64(file.Len())), p
}

// shipped packs a scene, and opens the game in place, as a runtime would.
func shipped(t testing.TB, ed *editor.Editor) (*runtime.Game, *packer) {
	t.Helper()
	files, p := exported(t, ed)
	game := worldtest.Must(files.Game())
	worldtest.Equal(t, filepath.Base(game.Project().Dir), NameOf(ed.Path()))
	return game, p
}

// unzipped exports a scene, and opens a copy of the archive's files in an editor, so that scripts can look at them.
func unzipped(t testing.TB, ed *editor.Editor) (*editor.Editor, *packer) {
	t.Helper()
	archive, p := exported(t, ed)
	dir := t.TempDir()
	worldtest.OK(t, os.CopyFS(dir, archive))
	return open(t, filepath.Join(dir, archive.Scene)), p
}

// played is how a scene looks, and its hash after some play.
func played(t testing.TB, g *play.Game) (look []art.Pixel, hash string) {
	t.Helper()
	if whole, err := snapshot.Whole(g.Scene(), nil, 1); err == nil {
		look = snapshot.View(g.Scene(), whole, field.Color{}).Pix
	}
	worldtest.OK(t, errors.Join(g.Start(), g.Hold("Right", "Use"), g.Step(90)))
	hash = fmt.Sprint(g.Hash())
	worldtest.OK(t, g.Stop(false))
	return look, hash
}

func run(t testing.TB, ed *editor.Editor, source string) {
	t.Helper()
	worldtest.OK(t, script.NewSession(ed, "Test").RunFile(t.Context(), string(worldtest.Write(t, t.TempDir(), "test.star", source))))
}

// folder makes files from their texts. An image's text is ignored.
func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		if field.Path(name).Is(".png") {
			worldtest.Image(t, dir, name, 16, 16)
		} else {
			worldtest.Write(t, dir, name, strings.ReplaceAll(text, "$DIR", filepath.ToSlash(dir)))
		}
	}
	return dir
}

func with(components string) string {
	return `{"entities": [{"name": "Imp", "components": {` + components + `}}]}`
}

var scripted = with(`"Script": {"File": "a.star"}`)

func TestEveryExampleLooksAndPlaysTheSameOnceExported(t *testing.T) {
	for _, example := range examples.All {
		t.Run(example.Name, func(t *testing.T) {
			dir := t.TempDir()
			worldtest.OK(t, example.Write(dir))
			ed := open(t, example.SceneIn(dir))
			look, hash := played(t, ed.Game)
			game, p := shipped(t, ed)
			sameFingerprint(t, game, ed)
			worldtest.OK(t, os.RemoveAll(dir))
			if nowLook, nowHash := played(t, game.Game); len(look) == 0 || !slices.Equal(nowLook, look) || nowHash != hash {
				t.Errorf("the game differs: its hash is %s, not %s", nowHash, hash)
			}
			worldtest.Equal(t, fmt.Sprint(game.File.Check(game.Title()), p.notes), "[] []")
		})
	}
}

func sameFingerprint(t *testing.T, game *runtime.Game, source *editor.Editor) {
	t.Helper()
	got, want := worldtest.Must(FingerprintOf(game)), worldtest.Must(FingerprintOf(gameOf(source)))
	worldtest.Equal(t, got.Name, want.Name)
	worldtest.Equal(t, got.Hashes, want.Hashes)
}

func TestAGameHasItsSourcesFingerprint(t *testing.T) {
	dir := folder(t, map[string]string{
		"s.scene.json": `{"memo": 1, "entities": [{"prefab": "p/p.prefab.json"}, {"name": "L", "components": {"MapEditor": {}, "Tilemap": {"Image": "a.png"}, "Script": {"File": "a.star"}}}]}`,
		"a.star":       "\uFEFFN = ['bat']\r\ndef f(): return N[0] + '.png'\r\n", "bat.png": "", "rat.png": "", "a.png": "", "p/b.png": "",
		project.FileName:  `{"export": {"target": "web", "title": "T", "icon": "a.png", "files": ["r*.png", "p"]}}`,
		"a.tileset.json":  `{"columns": 1, "rows": 1, "tiles": {"0": {"collision": "block", "values": {"a": 1.50}}}}`,
		"p/p.prefab.json": `{"name": "P", "components": {"sprite": {"image": "./b.png"}}}`,
		"map.tmx": `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="set.tsx"/>
			<tileset firstgid="2" name="own" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="bat.png"/></tileset>
			<layer name="L" width="1" height="1"><data encoding="csv">1</data></layer><objectgroup name="O"><object id="1" gid="2" x="3" y="4" width="16" height="16"/></objectgroup></map>`,
		"set.tsx": `<tileset name="set" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="rat.png"/></tileset>`,
	})
	for _, name := range []string{"s.scene.json", "map.tmx"} {
		ed := open(t, filepath.Join(dir, name))
		game, _ := shipped(t, ed)
		sameFingerprint(t, game, ed)
		_, hash := played(t, ed.Game)
		_, gameHash := played(t, game.Game)
		worldtest.Equal(t, gameHash, hash)
	}
}

func TestOnlyWhatTheGameUsesIsPacked(t *testing.T) {
	private := map[string]string{".git/config": "", ".ssh/id_rsa": "", ".env": "", "notes.txt": "", "IMG_2041.png": "", "20240101.png": "",
		"Pictures/imp.png": "", ".imp.png": "", "build.star": "Editor.Save()", "secret.scene.json": "{}", "boss.prefab.json": `{"name": "Boss"}`}
	for name, c := range map[string]struct {
		files       map[string]string
		want, notes string
	}{
		"images and their tilesets": {files: map[string]string{
			"s.scene.json": with(`"Tilemap": {"Image": "a.png", "MoreTilesets": ["art/b.png 2x2"]}, "Conveyor": {"ItemImages": ["Ore: ore.png"]}`),
			"a.png":        "", "a.tileset.json": `{"columns": 2, "rows": 2}`, "art/b.png": "", "ore.png": "",
		}, want: "a.png a.tileset.json art/b.png ore.png"},
		"loads, and prefabs within prefabs": {files: map[string]string{
			"a.star":     "load('lib/b.star', 'f')\ndef Start(self): Instantiate('p/a.prefab.json')\nNOTES = 'notes.txt'",
			"lib/b.star": "load('c.star', 'g')\nf = g", "lib/c.star": "g = ['kept.png']", "kept.png": "",
			"p/a.prefab.json": `{"name": "A", "Children": [{"prefab": "b.prefab.json"}]}`,
			"p/b.prefab.json": `{"name": "B", "components": {"sprite": {"image": "b.png"}}}`, "p/b.png": "",
		}, want: "a.star kept.png lib/b.star lib/c.star p/a.prefab.json p/b.png p/b.prefab.json"},
		"no name that a script builds": {files: map[string]string{
			"a.star":  "KINDS = ['bat']\ndef f(self, n): return ['foes/%s_%d.png' % (KINDS[0], n), self.Name + '.png']",
			"imp.png": "", "foes/bat_2.png": "",
		}, want: "a.star"},
		"what the project lists": {files: map[string]string{
			project.FileName: `{"export": {"icon": "icon.png", "files": ["Foes/*.PNG", "items\\deep/", " boss.prefab.json ", "odd[1].png", ""]}}`,
			"a.star":         "", "icon.png": "", "foes/bat.png": "", "foes/.old.png": "", "foes/bat.prefab.json": "{}", "odd[1].png": "",
			"items/key.png": "", "items/deep/er/gem.png": "", "items/deep/notes.txt": "", "items/deep/build.star": "Editor.Save()",
		}, want: "a.star boss.prefab.json foes/bat.png icon.png items/deep/er/gem.png odd[1].png", notes: "left out items/deep/build.star, which the project lists"},
		"properties, for a script": {files: map[string]string{
			"s.scene.json": with(`"Script": {"File": "a.star"}, "Properties": {"Rows": ["loot: file = l.prefab.json", "key: file = .ssh/id_rsa", "tool: string = build.star"]}`),
			"a.star":       "", "l.prefab.json": `{"name": "L"}`,
		}, want: "a.star l.prefab.json", notes: "left out build.star"},
		"a script's fields, and their defaults": {files: map[string]string{
			"s.scene.json": with(`"Script": {"File": "a.star", "Fields": ["Loot: file = l.prefab.json"]}`),
			"a.star":       "Field('Loot: file')\nField('Look: file = art/bat.png')", "l.prefab.json": `{"name": "L"}`, "art/bat.png": "",
		}, want: "a.star art/bat.png l.prefab.json"},
		"properties, with no script": {files: map[string]string{"s.scene.json": with(`"Properties": {"Rows": ["photo: file = IMG_2041.png"]}`)}},
	} {
		t.Run(name, func(t *testing.T) {
			all := map[string]string{"s.scene.json": scripted}
			maps.Copy(all, private)
			maps.Copy(all, c.files)
			dir := folder(t, all)
			t.Setenv("HOME", dir)
			listed, err := list(open(t, filepath.Join(dir, "s.scene.json")))
			worldtest.OK(t, err)
			worldtest.Equal(t, strings.Join(listed.Names(), " "), strings.TrimSpace(c.want+" s.scene.json "+project.FileName))
			if notes := strings.Join(listed.Notes, "\n"); !strings.Contains(notes, c.notes) || c.notes == "" && notes != "" {
				t.Errorf("the notes are %q, want %q", notes, c.notes)
			}
		})
	}
}

func TestFilesOutsideTheProjectComeWithoutTheirFolders(t *testing.T) {
	dir := folder(t, map[string]string{
		"work/level.scene.json": `{"memo": "hidden", "entities": [{"name": "A", "todo": "hidden", "components": {"Later": {"x": "hidden"},
			"Tilemap": {"Image": "../hidden/a.png", "MoreTilesets": ["../hidden2/a.png"], "Tiles": ["01"]}, "Properties": {"Rows": ["f: file = ../hidden/notes.txt"]},
			"Conveyor": {"ItemImages": ["Ore: $DIR/hidden/a.png"]}}}, {"prefab": "../hidden2/p.prefab.json"}]}`,
		"hidden/a.png": "", "hidden2/a.png": "", "hidden3/sheet.png": "", "hidden2/a.tileset.json": `{"image": "../hidden3/sheet.png", "memo": "hidden"}`,
		"hidden2/p.prefab.json": `{"name": "P", "components": {"Sprite": {"Image": "$DIR/work/own.png"}}}`, "work/own.png": "",
		"work/map.tmx": `<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><editorsettings><export target="$DIR/hidden/x.json"/></editorsettings>
			<tileset firstgid="1" source="../hidden/set.tsx"/><layer name="L" width="1" height="1"><data encoding="csv">1</data></layer></map>`,
		"hidden/set.tsx": `<tileset name="set" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="../hidden3/sheet.png"/></tileset>`,
	})
	for _, name := range []string{"level.scene.json", "map.tmx"} {
		ed := open(t, filepath.Join(dir, "work", name))
		look, _ := played(t, ed.Game)
		game, p := shipped(t, ed)
		for name, file := range p.entries {
			if text := name + string(file.data); strings.Contains(text, "hidden") || strings.Contains(text, filepath.ToSlash(dir)) {
				t.Errorf("something was given away in %s", text)
			}
		}
		if now, _ := played(t, game.Game); len(look) == 0 || !slices.Equal(now, look) || game.File.Check(game.Title()) != nil {
			t.Errorf("%s looks different: %v", name, game.File.Check(game.Title()))
		}
	}
}

func TestAGameKeepsItsTiledClasses(t *testing.T) {
	dir := folder(t, map[string]string{
		"p.tiled-project": `{"propertyTypes": [{"name": "Lava", "type": "class", "members": [{"name": "damage", "type": "int", "value": 5}]}]}`,
		"work/map.tmx": `<map class="Lava" width="1" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../hidden/set.tsx"/>
			<layer name="L" width="1" height="1"><data encoding="csv">1</data></layer>
			<objectgroup name="Things" class="Lava"><object id="1" name="Blob" gid="1"/></objectgroup></map>`,
		"hidden/set.tsx": `<tileset name="set" tilewidth="16" tileheight="16"><image source="sheet.png"/>
			<tile id="0" type="Lava"><properties><property name="tint" type="color" value="#80ff0000"/></properties></tile></tileset>`,
		"hidden/sheet.png": "",
	})
	ed := open(t, filepath.Join(dir, "work", "map.tmx"))
	game, p := unzipped(t, ed)
	run(t, game, `
level = Find("L").GetComponent("Tilemap")
got = [level.ValueAt(0, 0, "damage"), level.ValueAt(0, 0, "tint"), Find("L").GetComponent("MapProperties").Get("damage")]
got += [Find(name).GetComponent("Properties").Get("damage") for name in ("Blob", "Things")]
if got != [5, "#FF000080", 5, 5, 5]:
    fail(got)
`)
	worldtest.Equal(t, strings.Contains(string(p.entries[p.sceneName].data), "hidden"), false)
}

func TestImagesKeepOnlyTheirPixels(t *testing.T) {
	dir := folder(t, map[string]string{"s.scene.json": with(`"Tilemap": {"Image": "a.png", "MoreTilesets": ["b.jpg"]}`), "a.png": ""})
	png := worldtest.Must(os.ReadFile(filepath.Join(dir, "a.png")))
	const afterHeader, chunk = 33, "tEXtFrom\x00hidden"
	text := binary.BigEndian.AppendUint32(append([]byte{0, 0, 0, byte(len(chunk) - 4)}, chunk...), crc32.ChecksumIEEE([]byte(chunk)))
	worldtest.Write(t, dir, "a.png", string(slices.Concat(png[:afterHeader], text, png[afterHeader:], []byte("hidden"))))
	photo, picture := new(bytes.Buffer), image.NewRGBA(image.Rect(0, 0, 16, 16))
	picture.Set(3, 4, color.RGBA{200, 90, 10, 255})
	worldtest.OK(t, jpeg.Encode(photo, picture, nil))
	worldtest.Write(t, dir, "b.jpg", "\xFF\xD8\xFF\xFE\x00\x08hidden"+photo.String()[2:])
	game, p := shipped(t, open(t, filepath.Join(dir, "s.scene.json")))
	for _, name := range []string{"a.png", "b.jpg"} {
		worldtest.Equal(t, worldtest.Must(art.Load(game.Scene().Loader.FS, filepath.Join(game.Scene().Dir, name))).Pix, worldtest.Must(art.Load(disk.OS, filepath.Join(dir, name))).Pix)
		worldtest.Equal(t, bytes.Contains(p.entries["game/s/"+name].data, []byte("hidden")), false)
	}
}

func TestAGameThatCannotWorkIsRefused(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"s.scene.json: Imp: Tilemap: Image: a.png: no such file or directory\ns.scene.json: Imp: Tilemap: MoreTilesets: b.png: no such": {"s.scene.json": with(`"Tilemap": {"Image": "a.png", "MoreTilesets": ["b.png"]}`)},
		"Imp: Sprite: Image: id_rsa: not a PNG":      {"s.scene.json": with(`"Sprite": {"Image": "id_rsa"}`), "id_rsa": "key"},
		"Imp: Script: File: a.star: no such":         {},
		"Imp: Script: File: a.star:1:8: ":            {"a.star": "def f(:"},
		"a.star:1:6: b.star: no such":                {"a.star": "load('b.star', 'b')"},
		"a.star:1:22: gone.prefab.json: no such":     {"a.star": "def f(): Instantiate('gone.prefab.json')"},
		"a.star:1:21: gone.png: no such":             {"a.star": "def f(s): s.Image = 'gone.png'"},
		"../x.star is outside the project folder":    {"a.star": "load('../x.star', 'x')"},
		"on another machine; write it as b.star":     {"a.star": "load('$DIR/b.star', 'b')", "b.star": "b = 1"},
		"a.star: would give away the name of a fold": {"a.star": "# From $DIR/plans.txt"},
		"p.prefab.json: P: Sprite: Image: p.png: no": {"a.star": "P = 'p.prefab.json'", "p.prefab.json": `{"name": "P", "components": {"Sprite": {"Image": "p.png"}}}`},
		"files to export: gone/*.png is not a file":  {"a.star": "", project.FileName: `{"export": {"files": ["gone/*.png"]}}`},
		"../a.png is outside the project folder":     {"a.star": "", project.FileName: `{"export": {"files": ["../a.png"]}}`},
		"key.txt is not an image":                    {"a.star": "", "key.txt": "", project.FileName: `{"export": {"files": ["key.txt"]}}`},
		"the game's icon: icon.png: no such":         {"a.star": "", project.FileName: `{"export": {"icon": "icon.png"}}`},
		"prefab: gone.prefab.json: no such":          {"s.scene.json": `{"entities": [{"prefab": "gone.prefab.json"}]}`},
	} {
		files["s.scene.json"] = cmp.Or(files["s.scene.json"], scripted)
		_, err := list(open(t, filepath.Join(folder(t, files), "s.scene.json")))
		worldtest.Fails(t, err, want)
	}
}

func TestUnsavedWorkIsExportedAndStaysUnsaved(t *testing.T) {
	dir := folder(t, map[string]string{"a.png": "", "p.prefab.json": `{"name": "P", "components": {"Sprite": {}}}`, "a.star": "",
		"s.scene.json": `{"entities": [{"name": "Level", "components": {"Tilemap": {"Image": "a.png", "Tiles": ["0"]}}}, {"prefab": "p.prefab.json"}]}`})
	ed := open(t, filepath.Join(dir, "s.scene.json"))
	run(t, ed, `
level = Find("Level").GetComponent("Tilemap")
level.SetTile(1, 0, 0)
level.SetCollision(0, "Wall")
Find("P").GetComponent("Sprite").Tint = "#FF0000"
Find("P").ApplyPrefab()
Game.Bind("Dash", ["Q"])`)
	game, _ := unzipped(t, ed)
	run(t, game, `
level = Find("Level").GetComponent("Tilemap")
got = (level.Tiles, str(level.CollisionOf(0)), Instantiate("p.prefab.json").GetComponent("Sprite").Tint, Game.Bindings("Dash"))
if got != (["00"], "Wall", "#FF0000", ["Q"]): fail(got)`)
	worldtest.Equal(t, ed.Modified(), true)
	worldtest.Equal(t, len(worldtest.Must(os.ReadDir(dir))), 4)
	run(t, ed, "Game.Start()")
	worldtest.Fails(t, second(list(ed)), "stop the game")
}

func TestUnsavedPixelsAreExported(t *testing.T) {
	for name, edit := range map[string]string{
		"drawn": `Art.Griff("a.png").Draw([(0, 0), (1, 0)])`,
		"new":   `Art.NewTileset("new", 4, 4, 2, 1).Fill((0, 0)); SceneView.PaintRect(1, 0, 1, 1)`,
	} {
		t.Run(name, func(t *testing.T) {
			dir := folder(t, map[string]string{"a.png": "",
				"s.scene.json": `{"entities": [{"name": "Level", "components": {"Tilemap": {"Image": "a.png", "Columns": 1, "Rows": 1, "Tiles": ["0"]}}}]}`})
			ed := open(t, filepath.Join(dir, "s.scene.json"))
			before, _ := played(t, ed.Game)
			run(t, ed, edit)
			want, _ := played(t, ed.Game)
			worldtest.Equal(t, slices.Equal(want, before), false)
			game, _ := shipped(t, ed)
			got, _ := played(t, game.Game)
			worldtest.Equal(t, slices.Equal(got, want), true)
			worldtest.Equal(t, len(worldtest.Must(os.ReadDir(dir))), 2)
		})
	}
}

func second[T any](_ T, err error) error { return err }

func TestGatheringCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	ed := open(t, filepath.Join(folder(t, map[string]string{"s.scene.json": with("")}), "s.scene.json"))
	worldtest.Fails(t, second(gather(ctx, gameOf(ed))), "cancelled")
}

func TestPlayTellsOfTheFilesThatAnExportWouldLack(t *testing.T) {
	dir := folder(t, map[string]string{"s.scene.json": with(`"Script": {"File": "a.star"}, "Sprite": {"Image": "own.png"}`),
		"a.star": `
def Update(self):
    for name in ("bat.png", "foes/" + "bat.png", "own" + ".png", "kept/" + "a.png"):
        self.Entity.GetComponent("Sprite").Image = name
    if Time.Steps == 3:
        Game.Load("level%d.scene.json" % 2)`,
		project.FileName: `{"export": {"files": ["kept"]}}`, "own.png": "", "bat.png": "", "foes/bat.png": "", "kept/a.png": "", "level2.scene.json": with("")})
	ed := open(t, filepath.Join(dir, "s.scene.json"))
	var w Watcher
	worldtest.OK(t, ed.Game.Start())
	for _, want := range [][]field.Path{{field.Path(filepath.Join(dir, "foes/bat.png"))}, {field.Path(filepath.Join(dir, "level2.scene.json"))}, nil} {
		worldtest.OK(t, ed.Game.Step(2))
		hash := ed.Game.Hash()
		worldtest.Equal(t, worldtest.Must(w.Unlisted(gameOf(ed))), want)
		worldtest.Equal(t, ed.Game.Hash(), hash)
	}
}

func TestAnLDtkLevelIsExported(t *testing.T) {
	dir := folder(t, map[string]string{"w.ldtk": `{"levels": [{"identifier": "Cave", "pxWid": 8, "pxHei": 8}, {"identifier": "Tower", "pxWid": 8, "pxHei": 8}]}`})
	ed := worldtest.Must(editor.New(dir))
	worldtest.OK(t, ed.OpenLevel(field.Path(filepath.Join(dir, "w.ldtk")), "Tower"))
	game, _ := shipped(t, ed)
	worldtest.Equal(t, game.Scene().Roots()[0].Name(), "Tower")
	sameFingerprint(t, game, ed)
}

func TestAnExportedGameKeepsPlayersMapsInTheConfigFolder(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	dir, example := t.TempDir(), worldtest.Must(examples.Named("sandbox"))
	worldtest.OK(t, example.Write(dir))
	ed := open(t, example.SceneIn(dir))
	first, _ := shipped(t, ed)
	second, _ := shipped(t, ed)
	worldtest.OK(t, errors.Join(os.RemoveAll(dir), first.StartOnce(), second.StartOnce()))

	painter, loader := mapedit.Of(first.Game), mapedit.Of(second.Game)
	worldtest.OK(t, errors.Join(painter.PaintRect(0, 0, 1, 1, 0, 0, new("Islet")), first.Step(2), painter.Save("Mine", false)))
	worldtest.Must(os.Stat(filepath.Join(worldtest.Must(os.UserConfigDir()), "tilewright", "games", "Sandbox", "Mine"+mapedit.Extension)))
	worldtest.Equal(t, loader.TileMap().GetTile(image.Point{}), 1)
	worldtest.OK(t, errors.Join(loader.Load("Mine"), second.Step(10)))
	worldtest.Equal(t, loader.TileMap().GetTile(image.Point{}), 0)
}
