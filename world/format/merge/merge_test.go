package merge_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/merge"
	"tilewright/world/game/conflict"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var formats = []string{".scene.json", ".tmx", ".tmj"}

const level = `{"entities": [
	{"name": "Level", "components": {"Tilemap": {"Image": "ground.png", "Columns": 4, "Rows": 4, "Tiles": ["0123", "4567", "89ab"]}}, "children": [
		{"name": "Props", "components": {"Tilemap": {}}},
		{"name": "Things", "components": {"ObjectLayer": {}}, "children": [
			{"name": "Door", "position": [1, -1], "components": {"MapObject": {}, "Properties": {"Rows": ["hp: int = 3", "locked: bool = true"]}}},
			{"name": "Key", "position": [2, -1], "components": {"MapObject": {}}}]}]},
	{"name": "Hero", "components": {"Health": {}}},
	{"name": "Camp", "children": [{"name": "Fire"}]}]}`

// edit changes an open version of a file.
type edit func(s *scene.Scene)

// project is a folder with the versions of one file.
type project struct {
	testing.TB
	dir, extension string
}

func newProject(t testing.TB, extension, text string) project {
	p := project{t, t.TempDir(), extension}
	for _, name := range []string{"ground.png", "trees.png", "rocks.png"} {
		worldtest.Image(t, p.dir, name, 64, 64)
	}
	source := worldtest.Must(format.Open(string(worldtest.Write(t, p.dir, "source.scene.json", text))))
	worldtest.OK(t, source.Save(p.path("base")))
	return p
}

func (p project) path(name string) string { return filepath.Join(p.dir, name+p.extension) }

func (p project) branch(name string, change edit) {
	file := worldtest.Must(format.Open(p.path("base")))
	change(file.Scene)
	worldtest.OK(p, file.Save(p.path(name)))
}

func (p project) mergeFiles() (*format.File, []string) {
	reports, err := merge.Files(p.Context(), p.path("base"), p.path("ours"), p.path("theirs"), p.path("ours"))
	worldtest.OK(p, err)
	return worldtest.Must(format.Open(p.path("ours"))), reports
}

func (p project) merge(ours, theirs edit) (*format.File, []string) {
	p.branch("ours", ours)
	p.branch("theirs", theirs)
	return p.mergeFiles()
}

func layer(s *scene.Scene, name string) *tilemap.Tilemap {
	return scene.Get[*tilemap.Tilemap](s.Find(name))
}

func must(err error) { worldtest.Must(0, err) }

func all(edits ...edit) edit {
	return func(s *scene.Scene) {
		for _, change := range edits {
			change(s)
		}
	}
}

func paint(name string, x, y, number int) edit {
	return func(s *scene.Scene) { must(layer(s, name).SetTile(image.Pt(x, y), number, tile.AsDrawn)) }
}

func resize(x0, y0, x1, y1 int) edit {
	return func(s *scene.Scene) { must(layer(s, "Level").Edges().Resize("Resize", image.Rect(x0, y0, x1, y1))) }
}

func set(entity, component, name, value string) edit {
	return func(s *scene.Scene) {
		must(scene.Set(worldtest.Must(s.Find(entity).GetComponent(component)), name, worldtest.JSON(value)))
	}
}

func property(entity, name string, value field.Value) edit {
	return func(s *scene.Scene) { must(scene.Get[*mapobject.Properties](s.Find(entity)).Set(name, value)) }
}

func add(parent, data string) edit {
	return func(s *scene.Scene) {
		worldtest.Must(s.Build(s.Find(parent), field.ListOf(worldtest.JSON(data)), scene.Source{Context: s.Context()}))
	}
}

func link(from, to string) edit {
	return func(s *scene.Scene) { property(from, "to", s.Find(to).AsValue())(s) }
}

func destroy(name string) edit { return func(s *scene.Scene) { s.Find(name).Destroy() } }

func rename(name, to string) edit { return func(s *scene.Scene) { s.Find(name).SetName(to) } }

func move(name string, x, y float64) edit {
	return func(s *scene.Scene) { s.Find(name).SetPosition(fixed.V(x, y)) }
}

func into(name, parent string) edit {
	return func(s *scene.Scene) { must(s.Find(name).SetParent(s.Find(parent))) }
}

func paintFrom(sheet string, x, y int) edit {
	return func(s *scene.Scene) {
		first := worldtest.Must(layer(s, "Level").Tilesets().Add(field.Path(filepath.Join(s.Dir, sheet)), 4, 4))
		paint("Props", x, y, first+1)(s)
	}
}

// summary writes what a scene means: each entity's place and fields, and each tile's place and image. It has no ids or tile numbers.
func summary(s *scene.Scene) string {
	var lines []string
	for e := range s.Entities() {
		if scene.Get[*conflict.Conflict](e) != nil {
			continue
		}
		line := fmt.Sprint(e.Name(), " at ", e.Position())
		if e.Parent() != nil {
			line += " in " + e.Parent().Name()
		}
		if properties := scene.Get[*mapobject.Properties](e); properties != nil {
			for _, name := range properties.Names() {
				value := properties.Get(name, field.Value{})
				if value.Shape == field.EntityShape {
					value = field.TextOf(value.Text)
				}
				line += fmt.Sprint(" ", name, "=", value.Text, value.Number, value.Bool)
			}
		}
		if health := worldtest.Must(e.GetComponent("Health")); health != nil {
			line += fmt.Sprint(" health ", scene.Value(health, health.Type().Fields[0]).Number)
		}
		if m := scene.Get[*tilemap.Tilemap](e); m != nil {
			line += fmt.Sprint(" ", m.Size(), m.Tint, m.Map().BackgroundTiles)
			for at := range tile.Each(tile.Box{Max: m.Size()}) {
				if set, found := m.Appearance().TilesetOf(m.GetTile(at)); found {
					line += fmt.Sprint(" ", at, filepath.Base(string(set.Sheet.Path())), m.GetTile(at)-set.First)
				}
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func object(name string) string {
	return `{"name": "` + name + `", "position": [3, -2], "components": {"MapObject": {}, "Properties": {}}}`
}

func TestEditsToDifferentThingsGiveWhatOnePersonWouldHaveMade(t *testing.T) {
	for name, c := range map[string]struct{ ours, theirs, alone edit }{
		"cells of one row":       {ours: paint("Level", 1, 1, 15), theirs: paint("Level", 2, 1, 14)},
		"the same paint":         {ours: all(paint("Level", 1, 1, 15), paint("Props", 0, 0, 1)), theirs: paint("Level", 1, 1, 15)},
		"they grew it left":      {ours: paint("Level", 1, 1, 15), theirs: all(resize(-2, -1, 4, 3), paint("Props", 0, 0, 3))},
		"both grew it":           {all(resize(-2, 0, 4, 3), paint("Level", 0, 0, 1)), all(resize(0, -1, 6, 3), paint("Level", 5, 0, 2)), all(resize(-2, -1, 6, 3), paint("Level", 0, 1, 1), paint("Level", 7, 0, 2))},
		"they cropped it":        {ours: paint("Level", 1, 1, 15), theirs: resize(1, 0, 4, 2)},
		"they moved the map":     {ours: paint("Level", 1, 1, 15), theirs: move("Level", 2, -1)},
		"grown under a new door": {ours: all(move("Door", 0.5, -2), add("Things", object("Cat"))), theirs: resize(-3, 0, 4, 3)},
		"both add a tileset":     {ours: paintFrom("trees.png", 0, 0), theirs: paintFrom("rocks.png", 1, 0)},
		"both add objects":       {ours: all(add("Things", object("Cat")), link("Cat", "Key")), theirs: all(add("Things", object("Dog")), link("Door", "Dog"))},
		"both add a layer": {
			ours:   all(add("Level", `{"name": "Sky", "components": {"Tilemap": {}}}`), paint("Sky", 0, 0, 1)),
			theirs: all(add("Level", `{"name": "Rain", "components": {"Tilemap": {}}}`), paint("Rain", 1, 0, 2)),
		},
		"both add the same":    {all(add("Camp", `{"name": "Tent"}`), paint("Props", 0, 0, 1)), add("Camp", `{"name": "Tent"}`), all(add("Camp", `{"name": "Tent"}`), paint("Props", 0, 0, 1))},
		"properties":           {ours: all(property("Door", "hp", field.NumberOf(7)), property("Door", "a", field.BoolOf(true))), theirs: all(property("Door", "locked", field.BoolOf(false)), property("Door", "b", field.TextOf("x")))},
		"lists of tiles":       {set("Level", "Tilemap", "BackgroundTiles", `"1-2"`), set("Level", "Tilemap", "BackgroundTiles", `"3, 9"`), set("Level", "Tilemap", "BackgroundTiles", `"1-3, 9"`)},
		"renamed and moved":    {ours: move("Door", 3, -3), theirs: rename("Door", "Gate")},
		"renamed and tuned":    {ours: set("Hero", "Health", "Max", "9"), theirs: rename("Hero", "Ann")},
		"deleted":              {ours: destroy("Key"), theirs: destroy("Camp")},
		"another parent":       {ours: rename("Hero", "Ann"), theirs: into("Fire", "Level")},
		"a layer's tint, cell": {ours: set("Props", "Tilemap", "Tint", `"#FFFFFF80"`), theirs: paint("Props", 1, 1, 2)},
	} {
		for _, extension := range formats {
			t.Run(name+extension, func(t *testing.T) {
				p := newProject(t, extension, level)
				merged, reports := p.merge(c.ours, c.theirs)
				worldtest.Equal(t, reports, nil)
				if c.alone == nil {
					c.alone = all(c.ours, c.theirs)
				}
				p.branch("alone", c.alone)
				worldtest.Equal(t, summary(merged.Scene), summary(worldtest.Must(format.Open(p.path("alone"))).Scene))
			})
		}
	}
}

func TestAConflictKeepsOursAndCanTakeTheirs(t *testing.T) {
	for name, c := range map[string]struct {
		ours, theirs edit
		report       string
	}{
		"a cell":         {paint("Level", 1, 1, 15), paint("Level", 1, 1, 14), "Level: cell 1, 1: ours is tile 15, theirs is tile 14"},
		"a patch":        {all(paint("Props", 1, 1, 1), paint("Props", 2, 2, 1)), all(paint("Props", 1, 1, 2), paint("Props", 2, 2, 3)), "Props: 2 cells from 1, 1 to 2, 2: both sides painted here"},
		"a property":     {property("Door", "hp", field.NumberOf(7)), property("Door", "hp", field.NumberOf(8)), `Door: Properties.hp: ours is "hp: int = 7", theirs is "hp: int = 8"`},
		"a link":         {link("Door", "Door"), link("Door", "Key"), "Door: Properties.to: "},
		"a field":        {set("Hero", "Health", "Max", "7"), set("Hero", "Health", "Max", "8"), "Hero: Health.Max: ours is 7, theirs is 8"},
		"a name":         {rename("Door", "Gate"), rename("Door", "Hatch"), `Gate: name: ours is "Gate", theirs is "Hatch"`},
		"a position":     {move("Key", 1, -2), move("Key", 3, -2), "Key: position: "},
		"they deleted":   {move("Key", 1, -2), destroy("Key"), "Key: we changed it, and they deleted it"},
		"we deleted":     {destroy("Key"), move("Key", 1, -2), "Things: we deleted Key, and they changed it"},
		"added inside":   {destroy("Camp"), add("Camp", `{"name": "Tent"}`), "we deleted Camp, and they changed it"},
		"another parent": {into("Hero", "Camp"), into("Hero", "Fire"), "Hero: ours is in Camp, theirs is in Fire"},
	} {
		for _, extension := range formats {
			t.Run(name+extension, func(t *testing.T) {
				p := newProject(t, extension, level)
				p.branch("before", c.ours)
				merged, reports := p.merge(c.ours, c.theirs)
				if len(reports) != 1 || !strings.HasPrefix(reports[0], c.report) {
					t.Fatalf("reported %q", reports)
				}
				s, ours := merged.Scene, summary(worldtest.Must(format.Open(p.path("before"))).Scene)
				worldtest.Equal(t, summary(s), ours)
				worldtest.OK(t, conflict.All(s)[0].TakeTheirs())
				worldtest.Equal(t, summary(s), summary(worldtest.Must(format.Open(p.path("theirs"))).Scene))
				worldtest.Equal(t, len(conflict.All(s)), 0)
				s.History.Undo()
				conflict.All(s)[0].KeepOurs()
				worldtest.Equal(t, summary(s), ours)
				worldtest.Equal(t, len(conflict.All(s)), 0)
			})
		}
	}
}

func TestSpritesKeepTheirObjectIDs(t *testing.T) {
	sprite := func(name string) edit {
		return add("", `{"name": "`+name+`", "components": {"Sprite": {"Image": "trees.png"}}}`)
	}
	p := newProject(t, ".tmx", level)
	p.branch("base", all(sprite("Ant"), sprite("Bee"), sprite("Cow")))
	p.branch("before", all(destroy("Ant"), sprite("Dog")))
	merged, reports := p.merge(all(destroy("Ant"), sprite("Dog")), all(move("Cow", 2, -2), sprite("Eel")))
	worldtest.Equal(t, reports, nil)
	worldtest.Equal(t, merged.Scene.Find("Cow").Position(), fixed.V(2, -2))
	objects := func(name string) []string {
		return regexp.MustCompile(`<object id="\d+" name="\w+"`).FindAllString(string(worldtest.Must(os.ReadFile(p.path(name)))), -1)
	}
	worldtest.Equal(t, objects("ours"), append(objects("before"), `<object id="8" name="Eel"`))
}

func TestALinkToWhatTheOtherSideDeletedIsAConflict(t *testing.T) {
	for _, extension := range formats {
		merged, reports := newProject(t, extension, level).merge(link("Door", "Key"), destroy("Key"))
		worldtest.Equal(t, reports, []string{"Key: we changed it, and they deleted it"})
		worldtest.Equal(t, scene.Get[*mapobject.Properties](merged.Scene.Find("Door")).Get("to", field.Value{}).Text, "Key")
		_, reports = newProject(t, extension, level).merge(destroy("Key"), link("Door", "Key"))
		worldtest.Equal(t, reports, []string{"Things: we deleted Key, and they changed it"})
	}
}

func TestMovesThatWouldMakeALoopKeepOurs(t *testing.T) {
	merged, reports := newProject(t, ".scene.json", level).merge(into("Hero", "Camp"), into("Camp", "Hero"))
	worldtest.Equal(t, reports, []string{"Camp: ours is in the scene, theirs is in Hero"})
	worldtest.Equal(t, merged.Scene.Find("Hero").Parent().Name(), "Camp")
}

func TestACropStopsShortOfWhatTheOtherSidePainted(t *testing.T) {
	merged, reports := newProject(t, ".scene.json", level).merge(paint("Props", 2, 0, 5), resize(0, 0, 2, 3))
	worldtest.Equal(t, reports, nil)
	worldtest.Equal(t, layer(merged.Scene, "Props").Tiles(), field.Rows{"..5", "...", "..."})
}

func TestTilesThatRulesLaidAreLaidAgainAndNeverConflict(t *testing.T) {
	p := newProject(t, ".scene.json", level)
	p.branch("base", func(s *scene.Scene) {
		r := worldtest.Must(rules.AddLayer(layer(s, "Props")))
		r.Entity().SetName("Dressing")
		worldtest.Must(r.AddRule("", worldtest.JSON(`{"Pattern": "? ? ? / 1 ? ? / ? ? ?", "Tiles": "5"}`)))
		worldtest.Must(r.AddRule("", worldtest.JSON(`{"Pattern": "? ? ? / ? ? 1 / ? ? ?", "Tiles": "6"}`)))
	})
	ours, theirs := paint("Props", 2, 1, 1), paint("Props", 0, 1, 1)
	merged, reports := p.merge(ours, theirs)
	worldtest.Equal(t, reports, nil)
	worldtest.Equal(t, layer(merged.Scene, "Dressing").Tiles(), field.Rows{"....", ".5.5", "...."})
}

func TestPrefabsMergeByTheirPartsKeys(t *testing.T) {
	p := project{t, t.TempDir(), scene.PrefabExtension}
	for name, text := range map[string]string{
		"base":   `{"id": 1, "name": "Guard", "children": [{"id": 2, "name": "Hat"}, {"id": 3, "name": "Spear"}]}`,
		"ours":   `{"id": 1, "name": "Guard", "children": [{"id": 2, "name": "Boots"}, {"id": 3, "name": "Hat"}, {"id": 4, "name": "Pike", "key": "Spear"}]}`,
		"theirs": `{"id": 1, "name": "Guard", "components": {"Chaser": {"Target": "Hero"}}, "children": [{"id": 2, "name": "Spear", "position": [1, 0]}]}`,
	} {
		worldtest.Write(t, p.dir, name+p.extension, text)
	}
	reports, err := merge.Files(t.Context(), p.path("base"), p.path("ours"), p.path("theirs"), p.path("ours"))
	worldtest.OK(t, err)
	worldtest.Equal(t, reports, nil)
	merged := worldtest.JSON(string(worldtest.Must(os.ReadFile(p.path("ours")))))
	worldtest.Equal(t, merged.Get("components").Get("Chaser").Get("Target").Text, "Hero")
	if want := `[{"id": 2, "name": "Boots"}, {"id": 3, "name": "Pike", "key": "Spear", "position": [1, 0]}]`; !merged.Get("children").Equal(worldtest.JSON(want)) {
		t.Errorf("the parts are %s", worldtest.Must(os.ReadFile(p.path("ours"))))
	}
}

func TestScenesTypedWithoutIDsMergeByName(t *testing.T) {
	p := project{t, t.TempDir(), ".scene.json"}
	worldtest.Write(t, p.dir, "base.scene.json", `{"entities": [{"name": "A"}, {"name": "B"}]}`)
	worldtest.Write(t, p.dir, "ours.scene.json", "\uFEFF{\"entities\": [{\"name\": \"New\"},\r\n{\"name\": \"A\"}, {\"name\": \"B\"}]}")
	worldtest.Write(t, p.dir, "theirs.scene.json", `{"entities": [{"name": "A"}, {"name": "B", "position": [1, 2]}]}`)
	merged, reports := p.mergeFiles()
	worldtest.Equal(t, reports, nil)
	worldtest.Equal(t, summary(merged.Scene), fmt.Sprint("New at ", fixed.Vec{}, "\nA at ", fixed.Vec{}, "\nB at ", fixed.V(1, 2)))
}

func TestABrokenVersionLeavesOursAsItIs(t *testing.T) {
	for text, says := range map[string]string{`{"entities": [`: "theirs.scene.json:1", `{"a": 1}`: "not a scene, a prefab or a Tiled map", `{"name": "A"}`: "the same format"} {
		p := newProject(t, ".scene.json", level)
		p.branch("ours", paint("Level", 0, 0, 5))
		before := worldtest.Must(os.ReadFile(p.path("ours")))
		worldtest.Write(t, p.dir, "theirs.scene.json", text)
		_, err := merge.Files(t.Context(), p.path("base"), p.path("ours"), p.path("theirs"), p.path("ours"))
		worldtest.Fails(t, err, says)
		worldtest.Equal(t, worldtest.Must(os.ReadFile(p.path("ours"))), before)
	}
}

func TestDiffSaysEachChangeInWords(t *testing.T) {
	for _, extension := range formats {
		p := newProject(t, extension, level)
		p.branch("new", all(resize(-2, 0, 4, 3), paint("Level", 3, 1, 15), paint("Props", 0, 0, 1), paint("Props", 1, 1, 1),
			property("Door", "hp", field.NumberOf(4)), destroy("Key"), add("Camp", `{"name": "Tent"}`)))
		d := worldtest.Must(merge.Compare(t.Context(), p.path("base"), p.path("new"), p.path("new")))
		worldtest.Equal(t, d.Lines, []string{
			"Level: grew by 2 at the left", "Level: cell 3, 1: tile 5 → tile 15", "Props: 2 cells from 0, 0 to 1, 1: painted",
			`Door: Properties.hp: "hp: int = 3" → "hp: int = 4"`, "Tent: added to Camp", "Key: deleted",
		})
		worldtest.Equal(t, worldtest.Must(merge.Compare(t.Context(), p.path("new"), p.path("new"), p.path("new"))).Lines, nil)
	}
}
