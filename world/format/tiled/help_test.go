package tiled_test

import (
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tilewright/world/art"
	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/tiled"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// folder has a.png and b.png, each 4×2 tiles of 8 pixels.
type folder struct {
	testing.TB
	dir string
}

func newFolder(t testing.TB) folder {
	f := folder{t, t.TempDir()}
	for _, name := range []string{"a.png", "b.png"} {
		var data strings.Builder
		f.ok(png.Encode(&data, art.Missing(image.Pt(32, 16), len(name))))
		f.write(name, data.String())
	}
	return f
}

func (f folder) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, text string) string {
	f.ok(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.ok(os.WriteFile(f.path(name), []byte(text), 0o666))
	return f.path(name)
}

func (f folder) open(name, text string) *format.File {
	f.Helper()
	file, err := format.Open(f.write(name, text))
	f.ok(err)
	return file
}

// save empties the file and writes the scene in full, with no shortcut for an unedited map. It gives the new text.
func (f folder) save(s *scene.Scene, name string) string {
	f.Helper()
	f.ok((&format.File{Scene: s}).Save(f.write(name, "")))
	text, err := os.ReadFile(f.path(name))
	f.ok(err)
	return string(text)
}

func (f folder) reopen(s *scene.Scene, name string) *scene.Scene {
	f.Helper()
	return f.open(name, f.save(s, name)).Scene
}

func (f folder) same(want, got string) {
	f.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		f.Fatalf("(-want +got):\n%s", diff)
	}
}

func (f folder) has(text string, parts ...string) {
	f.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			f.Errorf("%s is not in:\n%s", part, text)
		}
	}
}

func layer(s *scene.Scene, name string) *tilemap.Tilemap {
	return scene.Get[*tilemap.Tilemap](s.Find(name))
}

// outline is all that a user sees of a scene. Object layers have no place of their own: their objects do.
func outline(s *scene.Scene) string {
	var text strings.Builder
	for e := range s.Entities() {
		data := e.DescribeAlone(scene.Form{NoIDs: true}).Without("position")
		if e.Parent() != nil {
			data = data.With("parent", field.TextOf(e.Parent().Name()))
		}
		components := data.Get("components").Without(tiled.Type.Name)
		if x, y := e.Position().Floats(); len(components.Without("ObjectLayer").Keys) > 0 {
			fmt.Fprintln(&text, math.Round(x*1000)+0, math.Round(y*1000)+0)
		}
		text.Write(disk.FormatJSON(data.With("components", components)))
	}
	return gidDecoder.ReplaceAllString(text.String(), "")
}

// gidDecoder is what a copied object gets anew when it is saved.
var gidDecoder = regexp.MustCompile(` #\d+( \d+)?|"Number": \d+`)

const sheetA = `<tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="a.png" width="32" height="16"/></tileset>`

func small(attrs, inside string) string {
	if !strings.Contains(attrs, "orientation") {
		attrs += ` orientation="orthogonal"`
	}
	return `<map ` + attrs + ` width="2" height="2" tilewidth="8" tileheight="8">` + "\n" + inside + `</map>`
}

func csv(name, cells string) string {
	return `<layer name="` + name + `" width="2" height="2"><data encoding="csv">` + cells + `</data></layer>`
}

// rich has one of everything, laid out as Tiled lays it out.
const rich = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="left-up" width="2" height="2" tilewidth="8" tileheight="8" infinite="0" nextlayerid="8" nextobjectid="4" future="yes">
 <editorsettings>
  <export target="out/level.lua" format="lua"/>
 </editorsettings>
 <properties>
  <property name="music" type="file" value="sound/a &amp; b.ogg"/>
  <property name="story">one
two &lt;3</property>
  <property name="boss" type="class" propertytype="Foe">
   <properties>
    <property name="hp" type="int" value="3"/>
   </properties>
  </property>
 </properties>
 <tileset firstgid="1" name="a" tilewidth="8" tileheight="8" tilecount="8" columns="4">
  <image source="a.png" trans="ff00ff" width="32" height="16"/>
  <tile id="1" terrain="0,,0,1">
   <animation>
    <frame tileid="1" duration="100"/>
   </animation>
  </tile>
  <wangsets>
   <wangset name="Grass" type="corner" tile="-1">
    <wangcolor name="Green" color="#00ff00" tile="-1" probability="1"/>
    <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   </wangset>
  </wangsets>
 </tileset>
 <tileset firstgid="20" source="sets/b.tsx"/>
 <novelty kind="new"/>
 <imagelayer id="1" name="Sky" offsetx="4" offsety="2">
  <image source="b.png"/>
 </imagelayer>
 <layer id="2" name="Ground" width="2" height="2">
  <data encoding="csv">
1,2147483650,
20,0
</data>
 </layer>
 <group id="3" name="Props" opacity="0.5" tintcolor="#ff8000" offsetx="8" offsety="-4">
  <layer id="4" name="Trees" width="2" height="2" opacity="0.5" visible="0">
   <properties>
    <property name="tall" type="bool" value="true"/>
   </properties>
   <data encoding="base64">
   AAAAABUAAAAAAAAAAAAAAA==
  </data>
  </layer>
 </group>
 <group id="5" name="Logic">
  <objectgroup id="6" name="Things">
   <object id="1" gid="21" x="8" y="16" width="8" height="8"/>
   <object id="2" x="1.5" y="2">
    <polygon points="0,0 4,0.5 4,4"/>
   </object>
   <object id="3" template="door.tx" x="0" y="0">
    <text wrap="1"> 100% </text>
   </object>
  </objectgroup>
 </group>
</map>
`

func (f folder) rich() *format.File {
	f.write("sets/b.tsx", `<tileset name="b" tilewidth="8" tileheight="8"><image source="../b.png"/></tileset>`)
	return f.open("rich.tmx", rich)
}
