package tiled_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// saveOver is save, but leaves the old file there to be followed.
func (f folder) saveOver(s *scene.Scene, name string) string {
	f.Helper()
	f.ok((&format.File{Scene: s}).Save(f.path(name)))
	return f.read(name)
}

// fromTiled is laid out as Tiled lays JSON out.
const fromTiled = `{ "height":2,
 "layers":[
        {
         "data":[1, 2,
            3, 4],
         "height":2,
         "id":1,
         "name":"Ground",
         "opacity":1.0,
         "type":"tilelayer",
         "width":2
        }, 
        {
         "id":2,
         "name":"Things",
         "objects":[
                {
                 "ellipse":false,
                 "id":1,
                 "name":"Door",
                 "properties":[],
                 "x":8.50,
                 "y":1e1
                }],
         "type":"objectgroup"
        }],
 "nextobjectid":2,
 "odd \"name\\":"caf\u00e9",
 "orientation":"orthogonal",
 "tileheight":8,
 "tilesets":[
        {
         "firstgid":1,
         "image":".\/a.png",
         "tileheight":8,
         "tilewidth":8
        }],
 "tilewidth":8,
 "width":2
}`

const byHand = `<!-- Before. -->
<!DOCTYPE map SYSTEM "map.dtd">
<map width='2' height = "2"
     tilewidth="8" tileheight="8" nextobjectid="2">

	<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="./a.png" ></image></tileset>
	<layer name="Ground" width="2" height="2">
		<data encoding="csv">
			1, 2,
			3, 4
		</data>
	</layer>
	<!-- Between. -->
	<objectgroup name="Things" visible="false">
		<object id="1" name="Door" x="8.50" y="1e1" />
		<properties><property name="a"><![CDATA[<&>]]></property><property name="b" value="&#233;>"/></properties>
	</objectgroup>
	<properties/>
</map>
<!-- After. -->`

// layouts are one map as several programs would write it.
func layouts() map[string]string {
	var minified, indented bytes.Buffer
	_ = json.Compact(&minified, []byte(fromTiled))
	_ = json.Indent(&indented, minified.Bytes(), "", "\t")
	return map[string]string{
		"tiled.tmj": fromTiled, "minified.tmj": minified.String(), "indented.json": indented.String() + "\n",
		"windows.tmj":  "\uFEFF" + strings.ReplaceAll(fromTiled, "\n", "\r\n"),
		"unsorted.tmj": `{"width":2,` + strings.TrimSuffix(minified.String()[1:], `,"width":2}`) + "}",
		"old.json":     strings.Replace(fromTiled, `"properties":[]`, `"properties":{"a":1}, "propertytypes":{"a":"int"}`, 1),
		"hand.tmx":     byHand, "mixed.tmx": strings.Replace(byHand, "\n", "\r\n", 9),
		"tags.tmx": regexp.MustCompile(`(?s)<data.*</data>`).ReplaceAllString(byHand, `<data><tile gid="1"/> <tile gid='2'/> <tile gid="3"></tile> <tile gid="4" /></data>`),
	}
}

func TestAnEditChangesOnlyItsOwnText(t *testing.T) {
	for name, text := range layouts() {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.write(name, text)
			ed := f.edit(name)
			f.ok(layer(ed.Scene, "Ground").SetTile(image.Pt(1, 1), 6, tile.AsDrawn))
			ed.Scene.Find("Door").SetName("Gate")
			f.same(strings.NewReplacer("4", "7", "Door", "Gate").Replace(text), f.saved(ed, name))
			ed.Scene.Find("Things").Destroy()
			f.lacks(f.saved(ed, name), "Gate")
			for ed.Undo() {
			}
			f.same(text, f.saved(ed, name))
		})
	}
}

func TestWhatIsAddedFollowsTheFilesLayout(t *testing.T) {
	for name, want := range map[string]string{
		"tiled.tmj":     "}, \n                {\n                 \"height\":16,\n                 \"id\":2,\n                 \"name\":\"a\\/b\",",
		"minified.tmj":  `},{"height":16,"id":2,"name":"a\/b",`,
		"indented.json": "},\n\t\t\t\t{\n\t\t\t\t\t\"height\": 16,\n",
		"hand.tmx":      "/>\n\t\t<object id=\"2\" ",
	} {
		f := newFolder(t)
		s := f.open(name, layouts()[name]).Scene
		wt.Must(wt.Must(s.Spawn("a/b", s.Find("Things"))).AddComponent("MapObject", field.Value{}))
		f.ok(wt.Must(layer(s, "Ground").AddLayer()).FillRect(0, 0, 2, 2, 4, tile.AsDrawn))
		f.has(f.save(s, name), want, map[string]string{"tiled.tmj": "[5, 5,\n            5, 5]", "minified.tmj": "[5,5,5,5]", "hand.tmx": "\t5, 5,\n"}[name])
	}
}

// The oracle is the same scene written with no old file to follow.
func TestFollowingAnOldFileChangesOnlyTheLayout(t *testing.T) {
	f := newFolder(t)
	f.rich()
	texts := layouts()
	texts["rich.tmx"], texts["rich.tmj"] = rich, f.save(f.rich().Scene, "rich.tmj")
	for name, text := range texts {
		for seed := range uint64(4) {
			s, random := f.open(name, text).Scene, rand.New(rand.NewPCG(seed, 2))
			for range 6 {
				editAtRandom(s, random)
			}
			plain := f.reopen(s, "plain.scene.json")
			extension := name[strings.Index(name, "."):]
			want := outline(f.reopen(plain, "plain"+extension))
			f.same(name+want, name+outline(f.reopen(s, name)))
			f.write(name, text)
			f.same(name+want, name+outline(f.open(name, f.saveOver(plain, name)).Scene))
		}
	}
}

// stored is gids in base64, compressed as a save never would.
func stored(gids ...uint32) string {
	var packed bytes.Buffer
	packer := wt.Must(zlib.NewWriterLevel(&packed, zlib.NoCompression))
	_ = binary.Write(packer, binary.LittleEndian, gids)
	_ = packer.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func TestUntouchedLayersAndChunksKeepTheirText(t *testing.T) {
	chunk := func(x int, text string) string {
		return fmt.Sprintf(`<chunk x="%d" y="0" width="2" height="2">%s</chunk>`, x, text)
	}
	packed := func(name, inside string) string {
		return `<layer name="` + name + `" width="2" height="2"><data encoding="base64" compression="zlib">` + inside + `</data></layer>`
	}
	touched, other, blank := stored(1, 2, 3, 4), stored(4, 3, 2, 1), stored(0, 0, 0, 0)
	for _, text := range []string{
		small("", sheetA+packed("L", touched)+packed("M", other)),
		small(`infinite="1"`, sheetA+packed("L", chunk(4, other)+chunk(0, touched)+chunk(2, blank))),
		`{"width":2,"height":2,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":8,"image":"a.png"}],"layers":[
			{"type":"tilelayer","name":"L","width":2,"height":2,"encoding":"base64","compression":"zlib","data":"` + touched + `"},
			{"type":"tilelayer","name":"M","width":2,"height":2,"encoding":"base64","compression":"zlib","data":"` + strings.ReplaceAll(other, "/", `\/`) + `"}]}`,
	} {
		f, name := newFolder(t), map[byte]string{'<': "m.tmx", '{': "m.tmj"}[text[0]]
		s := f.open(name, text).Scene
		f.ok(layer(s, "L").SetTile(image.Point{}, 7, tile.AsDrawn))
		before, after, _ := strings.Cut(text, touched)
		saved := f.saveOver(s, name)
		if !regexp.MustCompile(`^` + regexp.QuoteMeta(before) + `[\w+/\\=]+` + regexp.QuoteMeta(after) + `$`).MatchString(saved) {
			t.Errorf("more than one block has changed:\n%s", saved)
		}
		f.same(outline(s), outline(f.open(name, saved).Scene))
		s.History.Undo()
		f.same(text, f.saveOver(s, name))
	}
}

func TestTilesOutsideTheOldChunksGetNewOnes(t *testing.T) {
	f := newFolder(t)
	const old = `<chunk x="0" y="0" width="2" height="1">1,2</chunk><chunk x="20" y="1" width="1" height="1">3</chunk>`
	s := f.open("m.tmx", small(`infinite="1"`, sheetA+`<layer name="L"><data encoding="csv">`+old+`</data></layer>`)).Scene
	f.ok(layer(s, "L").SetTile(image.Pt(19, 0), 7, tile.AsDrawn))
	back := layer(f.reopen(s, "m.tmx"), "L")
	f.same("3 1 7 2", fmt.Sprint(strings.Count(f.read("m.tmx"), "<chunk"), back.GetTile(image.Pt(1, 0)), back.GetTile(image.Pt(19, 0)), back.GetTile(image.Pt(20, 1))))
}

func TestFlipBitsThatChangeNothingAreKept(t *testing.T) {
	const spareBit, flippedNothing = 1<<28 | 2, 1 << 31
	f := newFolder(t)
	s := f.open("m.tmx", small("", sheetA+csv("L", fmt.Sprint("1,1,", spareBit, ",", uint32(flippedNothing)))+`<layer name="M" width="2" height="2"><data encoding="base64">AQAAAAEAAAACAAAQAAAAgA==</data></layer>`)).Scene
	for _, name := range []string{"L", "M"} {
		f.ok(layer(s, name).SetTile(image.Point{}, 2, tile.AsDrawn))
	}
	f.has(f.save(s, "m.tmx"), "3,1,268435458,2147483648", "AwAAAAEAAAACAAAQAAAAgA==")
}

func TestAMapKeepsItsEncoding(t *testing.T) {
	utf16 := func(text string) string {
		return wt.Must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + text))
	}
	renamed := strings.Replace(byHand, "Door", "Tür", 1)
	for text, want := range map[string]string{
		utf16(byHand): utf16(renamed),
		`<?xml version="1.0" encoding="ISO-8859-1"?>` + byHand: `<?xml version="1.0" encoding="UTF-8"?>` + renamed,
	} {
		f := newFolder(t)
		s := f.open("m.tmx", text).Scene
		s.Find("Door").SetName("Tür")
		f.same(want, f.saveOver(s, "m.tmx"))
	}
}

func TestAWorldChangesOnlyWhereAMapMoved(t *testing.T) {
	const text = "{\r\n  \"type\" : \"world\",\r\n  \"maps\" : [ {\"y\": 0.25, \"x\": 0, \"fileName\": \".\\/a.tmx\", \"width\": 16, \"height\": 16},\r\n{\"x\": 16.0, \"y\": 0, \"fileName\": \"b.tmx\"} ]\r\n}"
	f := newFolder(t)
	f.twoMaps()
	f.write("w.world", text)
	ed := f.edit("w.world")
	ed.Scene.Find("b").SetPosition(fixed.V(2, -3))
	f.ok(ed.World.ResizeLevel(ed.Scene.Find("a"), 3, 2, 0, 0))
	f.same(strings.NewReplacer(`"y": 0,`, `"y": 24,`, `"width": 16`, `"width": 24`).Replace(text), f.saved(ed, "w.world"))
	for ed.Undo() {
	}
	f.same(text, f.saved(ed, "w.world"))
}

func TestASceneFileFollowsItsOwnMapAndNoOther(t *testing.T) {
	for name, text := range layouts() {
		f := newFolder(t)
		s := f.reopen(f.open(name, text).Scene, "m.scene.json")
		f.same(strings.ReplaceAll(text, "\r", ""), strings.ReplaceAll(f.saveOver(s, name), "\r", ""))
		fresh := f.save(s, name)
		f.write(name, strings.ReplaceAll(text, "8", "4"))
		f.same(fresh, f.saveOver(s, name))
	}
}

func TestAnEditInsideAPropertyLeavesTheRestOfIt(t *testing.T) {
	f := newFolder(t)
	text := small("", things(`<object id="1" name="O"><properties><property name="bag" type="list"><item type="file" value="/art/a.png"/>
		<item type="class" propertytype="Key"><properties><property name="lost" type="object" value="99"/><property name="f" type="float" value="1.50"/>
		<property name="n" type="int" value="11"/></properties></item></property></properties></object>`))
	s := f.open("m.tmx", text).Scene
	f.ok(scene.Get[*mapobject.Properties](s.Find("O")).Set("bag.1.n", field.NumberOf(12)))
	f.same(strings.Replace(text, "11", "12", 1), f.save(s, "m.tmx"))
}
