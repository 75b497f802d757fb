package tiled_test

import (
	"fmt"
	"image"
	"os"
	"regexp"
	"strings"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// edit opens one of the folder's files in an editor.
func (f folder) edit(name string) *editor.Editor {
	ed := wt.Must(editor.New(f.dir))
	f.ok(ed.Open(field.Path(f.path(name))))
	return ed
}

// saved saves an editor's scene, and gives the text of a file.
func (f folder) saved(ed *editor.Editor, name string) string {
	f.Helper()
	f.ok(ed.Save(""))
	return f.read(name)
}

var idOrLink = regexp.MustCompile(`(next\w+id)="(\d+)"|\bid="(\d+)"[^>]*? name="([^"]*)"|type="object" value="(\d+)"`)

// ids lists a map's counters, the id of all that has a name, and where its links lead.
func ids(text string) string {
	var found []string
	for _, m := range idOrLink.FindAllStringSubmatch(text, -1) {
		found = append(found, m[1]+m[4]+"="+m[2]+m[3]+m[5])
	}
	return strings.ReplaceAll(strings.Join(found, " "), " =", " ->")
}

func link(id string) string {
	return `<properties><property name="opens" type="object" value="` + id + `"/></properties>`
}

func numbered(name, layers string) string {
	return small(`nextlayerid="20" nextobjectid="50"`, `<tileset firstgid="1" source="a.tsx"/><layer id="1" name="`+name+
		`" width="2" height="2"><data encoding="csv">1,1,1,1</data></layer>`+layers)
}

func (f folder) twoMaps() {
	f.write("a.tsx", `<tileset name="a" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>`)
	f.write("a.tmx", numbered("West", `<objectgroup id="9" name="A"><object id="1" name="Door" future="kept"/><object id="7" name="Lever">`+link("1")+`</object></objectgroup>`))
	f.write("b.tmx", numbered("East", `<objectgroup id="5" name="B"><object id="1" name="Chest"/></objectgroup>`))
	f.write("w.world", `{"maps":[{"fileName":"a.tmx","x":0,"y":0},{"fileName":"b.tmx","x":16,"y":0}]}`)
}

func TestIDsAreNeverGivenOutTwice(t *testing.T) {
	f := newFolder(t)
	f.twoMaps()
	ed := f.edit("b.tmx")
	add := func(name string) {
		wt.Must(wt.Must(ed.Scene.Spawn(name, ed.Scene.Find("B"))).AddComponent("MapObject", field.Value{}))
		wt.Must(layer(ed.Scene, "East").AddLayer()).Entity().SetName(name + "s")
	}
	add("Key")
	add("Gem")
	f.has(ids(f.saved(ed, "b.tmx")), "nextlayerid=22 nextobjectid=52", "Key=50 Gem=51", "Keys=20 Gems=21")
	ed.Scene.Find("Key").Destroy()
	ed.Scene.Find("Keys").Destroy()
	f.has(ids(f.saved(ed, "b.tmx")), "nextlayerid=22 nextobjectid=52", "Gem=51", "Gems=21")
	for ed.Undo() {
	}
	f.same("nextlayerid=20 nextobjectid=50 East=1 B=5 Chest=1", ids(f.saved(ed, "b.tmx"))) // With no edits left, it has its first bytes.
	add("Map")
	f.has(ids(f.saved(ed, "b.tmx")), "Map=52", "Maps=22")
}

func TestCopiesGetNewIDsWhereverTheyStand(t *testing.T) {
	for _, name := range []string{"a.tmx", "a.scene.json"} {
		f := newFolder(t)
		f.twoMaps()
		s := f.reopen(f.edit("a.tmx").Scene, name)
		f.ok(wt.Must(s.Find("A").Duplicate()).MoveTo(s.Find("West"), 0))
		s.Find("A").Find("Door").Destroy()
		f.same("nextlayerid=21 nextobjectid=52 West=1 A 2=20 Door=50 Lever=51 ->50 A=9 Lever=7 ->1", ids(f.save(s, "a.tmx")))
	}
}

func TestCutAndPasteKeepsIDsAndLinks(t *testing.T) {
	const inList = `<properties><property name="all" type="list"><item type="class" propertytype="Key">` + "%s" + `</item></property></properties>`
	for _, def := range []string{"Door", "Lever", "A"} {
		f := newFolder(t)
		f.write("m.tmx", strings.Replace(numbered("West", `<objectgroup id="9" name="A">`+fmt.Sprintf(inList, link("1"))+
			`<object id="1" name="Door" future="kept"/><object id="7" name="Lever">`+link("1")+`</object></objectgroup>`), "<tileset", link("7")+"<tileset", 1))
		ed := f.edit("m.tmx")
		ed.Select(ed.Scene.Find(def))
		text := wt.Must(ed.CutEntities())
		f.has(ids(f.saved(ed, "m.tmx")), "->7")
		pasted := wt.Must(ed.PasteEntities(strings.ReplaceAll(text, "\n", "\r\n")))
		f.ok(pasted[0].SetParent(ed.Scene.Find(map[bool]string{true: "West", false: "A"}[def == "A"])))
		f.has(ids(f.saved(ed, "m.tmx")), "nextlayerid=20 nextobjectid=50 ->7 West=1 A=9 ->1", "Door=1", "Lever=7 ->1")
		f.has(f.read("m.tmx"), "kept")
		f.same("Door", scene.Get[*mapobject.Properties](ed.Scene.Find("Lever")).Get("opens", field.Value{}).Text)
	}
}

func TestWhatIsPastedIntoAnotherMapGetsNewIDs(t *testing.T) {
	for copied, want := range map[string]string{
		"Lever": "nextlayerid=20 nextobjectid=51 East=1 B=5 Chest=1 Lever=50 ->0",
		"A":     "nextlayerid=21 nextobjectid=52 East=1 B=5 Chest=1 A=20 Door=50 Lever=51 ->50",
	} {
		f := newFolder(t)
		f.twoMaps()
		ed := f.edit("a.tmx")
		ed.Select(ed.Scene.Find(copied))
		wt.Must(ed.CopyEntities())
		f.ok(ed.OpenTab(field.Path(f.path("b.tmx")), ""))
		ed.Select(ed.Scene.Find(map[string]string{"Lever": "Chest", "A": "B"}[copied]))
		wt.Must(ed.PasteEntities(""))
		f.same(want, ids(f.saved(ed, "b.tmx")))
	}
}

func TestMovesBetweenTheMapsOfAWorld(t *testing.T) {
	f := newFolder(t)
	f.twoMaps()
	ed := f.edit("w.world")
	f.ok(ed.Scene.Find("Door").MoveTo(ed.Scene.Find("B"), 0))
	f.ok(ed.Scene.Find("Lever").SetParent(ed.Scene.Find("B")))
	f.same("nextlayerid=20 nextobjectid=52 East=1 B=5 Door=50 Chest=1 Lever=51 ->50", ids(f.saved(ed, "b.tmx")))
	f.has(f.read("b.tmx"), "kept")
	for ed.Undo() {
	}
	f.same("nextlayerid=20 nextobjectid=50 West=1 A=9 Door=1 Lever=7 ->1", ids(f.saved(ed, "a.tmx")))
}

func TestRepeatedIDsAreLeftAlone(t *testing.T) {
	text := numbered("L", `<objectgroup id="1" name="A"><object id="3" name="One" a="1"/><object id="3" name="Two" b="2"/><object id="4" name="Lever">`+link("3")+`</object></objectgroup>`)
	for _, name := range []string{"m.tmx", "m.scene.json"} {
		f := newFolder(t)
		s := f.reopen(f.open("m.tmx", text).Scene, name)
		f.same(ids(text), ids(f.save(s, "m.tmx")))
		f.has(f.read("m.tmx"), `"One" a="1"/>`, `"Two" b="2"/>`)
		lever := scene.Get[*mapobject.Properties](s.Find("Lever"))
		f.same("One", lever.Get("opens", field.Value{}).Text)
		f.ok(lever.Set("opens", field.TextOf("Two")))
		f.has(ids(f.save(s, "m.tmx")), "One=3 Two=50 Lever=4 ->50")
	}
}

func TestAnObjectWithNoIDGetsOneWhenItIsLinkedTo(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.tmx", small("", things(`<object name="One"/><object name="Two"/>`))).Scene
	f.same("", ids(f.save(s, "m.tmx")))
	wt.Must(s.Find("One").AddComponent("Properties", field.Object().With("Rows", field.TextOf("to: object = Two"))))
	f.same("nextobjectid=3 ->2 Two=2", ids(f.save(s, "m.tmx")))
}

func TestGIDsStayWhateverTheTilesets(t *testing.T) {
	const empty = `<tileset firstgid="%d" name="none" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>`
	b := func(first int) string {
		return strings.NewReplacer(`"1"`, fmt.Sprintf(`"%d"`, first), "a.png", "b.png").Replace(sheetA)
	}
	firsts := regexp.MustCompile(`gid="\d+"`)
	for name, tilesets := range map[string]string{
		"missing last":   sheetA + `<tileset firstgid="9" source="gone.tsx"/>`,
		"missing middle": sheetA + `<tileset firstgid="9" source="gone.tsx"/>` + b(12),
		"two missing":    sheetA + `<tileset firstgid="9" source="gone.tsx"/><tileset firstgid="10" source="gone.tsx"/>`,
		"empty":          sheetA + fmt.Sprintf(empty, 9) + b(9),
		"empty first":    fmt.Sprintf(empty, 1) + sheetA + b(9),
		"unused":         sheetA + b(9) + `<tileset firstgid="500" source="gone.tsx"/>`,
		"out of order":   b(9) + sheetA,
		"overlapping":    sheetA + b(5),
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			text := small("", tilesets+csv("L", "\n1,9,\n10,13\n")+`<objectgroup><object id="1" gid="9"/><object id="2" gid="2147483662"/></objectgroup>`)
			s := f.open("m.tmx", text).Scene
			f.ok(layer(s, "L").SetTile(image.Point{}, layer(s, "L").GetTile(image.Pt(1, 1)), tile.AsDrawn))
			f.has(f.save(s, "m.tmx"), "\n13,9,\n10,13\n")
			wt.Equal(t, firsts.FindAllString(f.read("m.tmx"), -1), firsts.FindAllString(text, -1))
		})
	}
}

func TestSpecialPathsStayAsTheyAre(t *testing.T) {
	for _, path := range []string{":/a", "ext:a", "https://example.org/a", "file:///a", `C:\art\a`, "C:/art/a", `\\server\a`, "/art/a"} {
		f := newFolder(t)
		s := f.open("m.tmx", small("", strings.ReplaceAll(`<properties><property name="p" type="file" value="@.ogg"/><property name="none" type="file" value=""/></properties>
			<tileset firstgid="1" source="@.tsx"/><tileset firstgid="9" tilewidth="8" tileheight="8"><image source="@.png" width="8" height="8"/></tileset>`+csv("L", "1,9,0,0")+
			`<imagelayer><image source="@.png" width="8" height="8"/></imagelayer><objectgroup><object id="1" template="@.tx"/><object id="2" gid="2"/></objectgroup>`, "@", path))).Scene
		want := f.save(s, "m.tmx")
		f.same("5", fmt.Sprint(strings.Count(want, `"`+path+".")))
		f.same(want, f.save(s, "far/m.tmx"))
		f.same(want, f.saveOver(f.reopen(s, "other/deep/m.scene.json"), "far/m.tmx"))
	}
}

func TestATileObjectTakesItsTilesetToAnotherMap(t *testing.T) {
	f := newFolder(t)
	f.twoMaps()
	f.write("b.tsx", `<tileset name="b" tilewidth="8" tileheight="8"><image source="b.png"/></tileset>`)
	f.write("a.tmx", numbered("West", `<tileset firstgid="30" source="b.tsx"/><objectgroup id="2"><object id="1" name="Crate" gid="33"/></objectgroup>`))
	ed := f.edit("w.world")
	f.ok(ed.Scene.Find("Crate").SetParent(ed.Scene.Find("B")))
	f.has(f.saved(ed, "b.tmx"), `<tileset firstgid="9" source="b.tsx"/>`, `id="50" name="Crate" gid="12"`)
}

func TestAStoredSceneKeepsRepeatedAndAbsentIDs(t *testing.T) {
	f := newFolder(t)
	s := f.open("m.scene.json", string(wt.Must(os.ReadFile("testdata/ids.scene.json")))).Scene
	f.same("nextlayerid=2 nextobjectid=4 L=1 Things=1 One=3 Two=3", ids(f.save(s, "m.tmx")))
	f.has(f.read("m.tmx"), `<object name="Three"/>`)
}

func TestARecoveredSceneKeepsTheIDsAndPathsThatWereSaved(t *testing.T) {
	for _, name := range []string{"b.tmx", "w.world"} {
		f := newFolder(t)
		f.twoMaps()
		f.write("b.tmx", strings.Replace(f.read("b.tmx"), "a.tsx", f.path("a.tsx"), 1))
		ed := f.edit(name)
		for _, added := range []string{"Key", "Gem", "Map"} {
			wt.Must(wt.Must(ed.Scene.Spawn(added, ed.Scene.Find("B"))).AddComponent("MapObject", field.Value{}))
			wt.Must(layer(ed.Scene, "East").AddLayer()).Entity().SetName(added + "s")
		}
		f.saved(ed, name)
		for _, gone := range []string{"Key", "Keys", "Map", "Maps"} {
			ed.Scene.Find(gone).Destroy()
		}
		// Like a journal, this holds the entities with absolute paths, and nothing else.
		s := scene.New(f.dir)
		s.Art = ed.Scene.Art
		wt.Must(s.Build(nil, scene.DescribeAll(ed.Scene.Roots(), scene.Form{}), scene.Source{Stored: true}))
		tiled.Resume(s, f.path(name))
		f.saveOver(s, name)
		f.same("nextlayerid=23 nextobjectid=53 East=1 B=5 Chest=1 Gem=51 Gems=21", ids(f.read("b.tmx")))
		f.has(f.read("b.tmx"), `source="`+f.path("a.tsx"))
	}
}
