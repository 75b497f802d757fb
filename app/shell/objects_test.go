package shell

import (
	"image"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
)

func openTiledMap(t *testing.T) user {
	u := openScene(t, blankLevel)
	wt.Image(t, u.dir, "a.png", 32, 16)
	layer := func(attrs string) string {
		return `<layer ` + attrs + ` width="6" height="4"><data encoding="csv">` + strings.Repeat("0,", 23) + `0</data></layer>`
	}
	u.write("m.tmx", `<map width="6" height="4" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>`+
		layer(`name="Level"`)+layer(`name="Far" parallaxx="0.5" parallaxy="0.5"`)+`<objectgroup name="Things">
		<object id="1" name="Zone" x="16" y="16" width="32" height="32"><properties><property name="locked" type="bool" value="false"/></properties></object>
		</objectgroup></map>`)
	u.open("m.tmx")
	return u
}

func TestPaintLandsUnderThePointerOnAParallaxLayer(t *testing.T) {
	u := openTiledMap(t)
	u.keys("Prior")
	assertEqual(u, "the layer", "Far", func() string { return running.Editor.Selected().Name() })
	shownAt := u.cell(1, 1).Add(image.Pt(10, 0)) // Clear of the object's outline.
	before := u.pixel(shownAt)
	u.clickAt(shownAt, 1)
	u.assertTiles("Far", "...... .0.... ...... ......")
	u.moveTo(image.Pt(1, 1))
	if u.pixel(shownAt) == before {
		t.Error("the tile is not drawn where it was painted")
	}
}

func TestDragAnObjectAndTickItsProperty(t *testing.T) {
	u := openTiledMap(t)
	u.keys("v")
	u.drag(1, u.cell(2, 2), u.cell(4, 2))
	u.click("locked value")
	u.keys("ctrl+s")
	u.eventually("the object is saved", func() bool {
		return strings.Contains(u.read("m.tmx"), `name="Zone" x="48" y="16"`) && strings.Contains(u.read("m.tmx"), `name="locked" type="bool" value="true"`)
	})
}

func TestResizeAnObjectAndReshapeAPolygon(t *testing.T) {
	u := openTiledMap(t)
	u.keys("v")
	u.clickAt(u.cell(2, 2), 1)
	u.drag(1, u.point(fixed.V(3, -3)), u.point(fixed.V(5, -2)))
	zone := inEditor(func() *mapobject.MapObject { return scene.Get[*mapobject.MapObject](running.Editor.Scene.Find("Zone")) })
	assertEqual(u, "the size", fixed.V(64, 16), func() fixed.Vec { return zone.Size })
	u.must(inEditor(func() error { return scene.Set(zone, "Shape", field.TextOf("Polygon")) }))
	u.drag(1, u.point(fixed.V(3, -1.5)), u.point(fixed.V(1, -3)))
	u.clickAt(u.point(fixed.V(5, -1)), 3)
	u.keys("ctrl+s")
	u.eventually("the polygon is saved", func() bool { return strings.Contains(u.read("m.tmx"), `<polygon points="0,0 64,16 0,32"/>`) })
}

func TestTheSceneViewDrawsBlendModes(t *testing.T) {
	u := openScene(t, `{"entities": [{"name": "Level", "components": {"Tilemap": {"PlaceholderColors": ["#FF8000", "#80FFFF"], "Tiles": ["0000", "0000"]}},
		"children": [{"name": "Shade", "components": {"Tilemap": {"Blend": "Multiply", "Tiles": [".11.", ".11."]}}}]}]}`)
	at := u.point(inEditor(func() fixed.Vec { return mapNamed("Level").CellCenter(image.Pt(1, 0)) }))
	u.must(inEditor(func() error { running.Editor.Select(nil); return nil })) // With a layer selected, the others are faded.
	for mode, color := range map[string]art.Pixel{"Multiply": 0xFF808000, "Difference": 0xFF7F7FFF} {
		u.must(inEditor(func() error { return scene.Set(mapNamed("Shade"), "Blend", field.TextOf(mode)) }))
		if got := u.pixel(at); got != color {
			t.Errorf("%s draws %08X, not %08X", mode, got, color)
		}
	}
}
