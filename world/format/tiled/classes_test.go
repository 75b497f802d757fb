package tiled_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"tilewright/world/disk"
	"tilewright/world/field"
	"tilewright/world/format/tiled"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

const classProject = `{"propertyTypes": [
	{"name": "Foe", "type": "class", "members": [
		{"name": "hp", "type": "int", "value": 1}, {"name": "ink", "type": "color", "value": "#80ff0000"}, {"name": "mind", "type": "file", "value": "foe.star"},
		{"name": "drop", "type": "class", "propertyType": "Loot", "value": {"gold": 5}}]},
	{"name": "Loot", "type": "class", "members": [{"name": "gold", "type": "int", "value": 0}, {"name": "rare", "type": "bool", "value": false}]},
	{"name": "Loop", "type": "class", "members": [{"name": "again", "type": "class", "propertyType": "Loop", "value": {}}]},
	{"name": "Way", "type": "enum", "values": ["Up"]}]}`

func classMap(f folder) string {
	f.write("game.tiled-project", classProject)
	f.write("sets/a.tsx", `<tileset name="a" tilewidth="8" tileheight="8"><image source="../a.png"/><tile id="1" type="Foe"><properties>
		<property name="hp" type="int" value="2"/><property name="cry" type="file" value="cry.ogg"/></properties></tile></tileset>`)
	return small(`class="Loot"`, `<tileset firstgid="1" source="../sets/a.tsx"/>`+csv("Ground", "1,1,1,1")+`<objectgroup name="Things" class="Loot">
		<object id="1" name="Classed" type="Foe" x="0" y="0"/><object id="2" name="Tiled" gid="2" x="0" y="0"/>
		<object id="3" name="Own" gid="2" x="0" y="0"><properties><property name="hp" type="int" value="3"/><property name="bag" type="class" propertytype="Loot"/></properties></object>
		<object id="4" name="Plain" x="0" y="0"/><object id="5" name="Endless" type="Loop" x="0" y="0"/></objectgroup>`)
}

func allProperties(s *scene.Scene, name string, t *scene.Type) string {
	p := mapobject.PropertiesOf(s.Find(name), t)
	if p == nil {
		return "none"
	}
	var all field.Value
	for _, name := range p.Names() {
		all.Add(name, p.Get(name, field.Value{}))
	}
	return strings.NewReplacer(`"`, "", " ", "", "\n", "").Replace(string(disk.FormatJSON(all)))
}

func TestPropertiesComeFromTheObjectThenItsTileThenItsClass(t *testing.T) {
	f := newFolder(t)
	opened := f.open("maps/m.tmx", classMap(f)).Scene
	for _, added := range []string{tiled.MetadataProperty, "gold", "cry"} {
		f.lacks(f.save(opened, "maps/again.tmx"), added)
	}
	f.ok(os.Remove(f.path("game.tiled-project")))
	const rest = "ink:#FF000080,mind:../foe.star,drop:{gold:5,rare:false}"
	for _, s := range []*scene.Scene{opened, f.reopen(opened, "other/s.scene.json")} {
		for name, want := range map[string]string{
			"Classed": "{hp:1," + rest + "}", "Tiled": "{hp:2," + rest + ",cry:../sets/cry.ogg}", "Own": "{hp:3," + rest + ",cry:../sets/cry.ogg,bag:{gold:0,rare:false}}",
			"Plain": "none", "Endless": "{again:{}}", "Things": "{gold:0,rare:false}", "Ground": "none",
		} {
			f.same(want, allProperties(s, name, mapobject.PropertiesType))
		}
		f.same("{gold:0,rare:false}", allProperties(s, "Ground", mapobject.MapPropertiesType))
		f.same("Foe", scene.Get[*mapobject.MapObject](s.Find("Tiled")).ClassName())
	}
}

func TestChangingAnInheritedPropertySavesOnlyThat(t *testing.T) {
	f := newFolder(t)
	s := f.open("maps/m.tmx", classMap(f)).Scene
	f.ok(scene.Get[*mapobject.Properties](s.Find("Classed")).Set("drop.rare", field.BoolOf(true)))
	text := f.save(s, "maps/again.tmx")
	f.has(text, `name="drop" type="class" propertytype="Loot"`, `name="rare" type="bool" value="true"`)
	for _, added := range []string{tiled.MetadataProperty, "gold", `"ink"`} {
		f.lacks(text, added)
	}
	f.has(allProperties(f.open("maps/again.tmx", text).Scene, "Classed", mapobject.PropertiesType), "drop:{gold:5,rare:true}")
}

func TestABrokenProjectIsNamedAndTheMapOpens(t *testing.T) {
	f := newFolder(t)
	text := classMap(f)
	f.write("game.tiled-project", "{")
	file := f.open("maps/m.tmx", text)
	f.has(fmt.Sprint(file.Notes), "game.tiled-project:1:")
	f.same("{hp:2,cry:../sets/cry.ogg}", allProperties(file.Scene, "Tiled", mapobject.PropertiesType))
}

func BenchmarkOpeningObjectsThatInherit(b *testing.B) {
	for _, count := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			f := newFolder(b)
			text := strings.Replace(classMap(f), "</objectgroup>", strings.Repeat(`<object gid="2" x="0" y="0"/>`, count)+"</objectgroup>", 1)
			for b.Loop() {
				f.open("maps/m.tmx", text)
			}
		})
	}
}
