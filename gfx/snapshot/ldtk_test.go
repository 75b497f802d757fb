// LDtk projects are tested here, since most of what can go wrong with one shows only in its picture.

package snapshot_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tilewright/gfx/cpu"
	"tilewright/gfx/render"
	"tilewright/gfx/snapshot"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/format"
	"tilewright/world/format/ldtk"
	"tilewright/world/game/mapobject"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// The sheet has 3×2 tiles of 4 pixels, with 1 round it and 2 between. Its last column is cut short.
const defs = `"jsonVersion": "1.5.3", "defaultGridSize": 4, "bgColor": "#101010", "defs": {
"tilesets": [{"uid": 1, "identifier": "Sheet", "relPath": "sheet.png", "pxWid": 16, "pxHei": 12, "tileGridSize": 4, "padding": 1, "spacing": 2,
  "enumTags": [{"enumValueId": "Water", "tileIds": [1]}], "customData": [{"tileId": 1, "data": "deep"}]},
 {"uid": 2, "relPath": null, "embedAtlas": "LdtkIcons", "pxWid": 512, "pxHei": 1024, "tileGridSize": 16},
 {"uid": 3, "relPath": "sheet.png", "pxWid": 16, "pxHei": 12, "tileGridSize": 4}],
"layers": [{"uid": 10, "intGridValues": [{"value": 3, "identifier": "wall", "color": "#FF0000"}]},
 {"uid": 11, "parallaxFactorX": 0.5, "parallaxFactorY": 0.25, "parallaxScaling": true}, {"uid": 12, "intGridValues": [{"color": 255}]}],
"entities": [{"uid": 20, "width": 6, "height": 2, "color": "#00FF00", "renderMode": "Ellipse"},
 {"uid": 21, "tileRenderMode": "NineSlice", "nineSliceBorders": [1, 1, 1, 1]}]}`

func layerOf(name, kind string, grid int, rest string) string {
	return fmt.Sprintf(`{"__identifier": %q, "__type": %q, "__gridSize": %d, "__cWid": %d, "__cHei": %[4]d, %s}`, name, kind, grid, 48/grid, rest)
}

func levelOf(name, rest string, layers ...string) string {
	return fmt.Sprintf(`{"identifier": %q, "pxWid": 48, "pxHei": 48, "__bgColor": "#203040", %s "layerInstances": [%s]}`, name, rest, strings.Join(layers, ",\n"))
}

func projectOf(levels ...string) string {
	return "{" + defs + `, "worldLayout": "LinearVertical", "levels": [` + strings.Join(levels, ",\n") + "]}"
}

var everything = projectOf(levelOf("Cave", `"fieldInstances": [{"__identifier": "dark", "__type": "Bool", "__value": true}],
	"bgRelPath": "sheet.png", "__bgPos": {"topLeftPx": [0, 6], "scale": [3, 3], "cropRect": [0, 0, 16, 12]},`,
	layerOf("Things", "Entities", 4, `"__pxTotalOffsetX": 4, "entityInstances": [
	{"__identifier": "Lever", "iid": "a", "defUid": 20, "px": [8, 8], "__pivot": [0.5, 1], "__tags": ["use"], "__tile": {"tilesetUid": 2, "w": 16, "h": 16}, "fieldInstances": [
	 {"__identifier": "opens", "__type": "Array<EntityRef>", "__value": [{"entityIid": "b"}, null, {"entityIid": "far"}]},
	 {"__identifier": "life", "__type": "Int", "__value": 3}, {"__identifier": "unset", "__type": "Int", "__value": null},
	 {"__identifier": "speed", "__type": "Float", "__value": 2.5}, {"__identifier": "says", "__type": "Multilines", "__value": "a = \"b\"\n c"},
	 {"__identifier": "tone", "__type": "Color", "__value": "#D63C3C"}, {"__identifier": "kind", "__type": "LocalEnum.Item", "__value": "Bow"},
	 {"__identifier": "file", "__type": "FilePath", "__value": "notes/a.txt"}, {"__identifier": "goal", "__type": "Point", "__value": {"cx": 4, "cy": 7}},
	 {"__identifier": "icon", "__type": "Tile", "__value": {"tilesetUid": 1, "x": 1}}]},
	{"__identifier": "Door", "iid": "b", "defUid": 21, "px": [20, 20], "width": 9, "height": 4, "__tile": {"tilesetUid": 1, "srcRect": [1, 1, 4, 4]}}]`),
	layerOf("Walls", "IntGrid", 24, `"layerDefUid": 10, "intGridCsv": [0, 3, 0, 0], "__tilesetDefUid": 1, "autoLayerTiles": [{"px": [24, 0], "src": [7, 1]}]`),
	layerOf("Zones", "IntGrid", 24, `"layerDefUid": 12, "intGrid": [{"coordId": 2, "v": 0}]`),
	layerOf("Trim", "Tiles", 4, `"visible": false, "__tilesetDefUid": 3, "gridTiles": [{"px": [0, 0], "src": [4, 0]}]`),
	layerOf("Floor", "Tiles", 4, `"__tilesetDefUid": 1, "gridTiles": [{"px": [4, 4], "src": [1, 1]}, {"px": [4, 4], "src": [7, 1], "f": 2}, {"px": [5, 3], "src": [1, 7], "a": 0.5}]`),
	layerOf("Sky", "AutoLayer", 4, `"layerDefUid": 11, "__tilesetDefUid": 1`)),
	`{"identifier": "Tower", "externalRelPath": "levels/Tower.ldtkl", "layerInstances": null}`)

// sheet is noise with holes.
var sheet = func() *art.Picture {
	noise, random := art.NewPicture(image.Pt(16, 12)), rand.New(rand.NewPCG(5, 6))
	for i := range noise.Pix {
		if i < 32 || random.IntN(3) > 0 {
			noise.Pix[i] = 0xFF000000 | random.Uint32()
		}
	}
	return noise
}()

func writeSheet(t testing.TB, dir string) {
	var data strings.Builder
	OK(t, snapshot.EncodePNG(&data, sheet))
	Write(t, dir, "sheet.png", data.String())
}

func open(t testing.TB, text, level string) (*editor.Editor, error) {
	dir := t.TempDir()
	writeSheet(t, dir)
	OK(t, os.Mkdir(filepath.Join(dir, "levels"), 0o777))
	Write(t, dir, "levels/Tower.ldtkl", "\uFEFF"+levelOf("Tower", "", layerOf("Far", "Entities", 4, `"entityInstances": [{"__identifier": "Bell", "iid": "far"}]`)))
	ed := Must(editor.New(dir))
	return ed, ed.OpenLevel(Write(t, dir, "game.ldtk", text), level)
}

// shot draws a level's 48×48 pixels.
func shot(s *scene.Scene) *art.Picture {
	return snapshot.View(s, view.View{Scale: stage.PixelsPerUnit(s, nil), Size: image.Pt(48, 48)}, field.Color{})
}

func alike(t *testing.T, what string, got, want *art.Picture, slack int) {
	t.Helper()
	for i := range 48 * 48 * 4 {
		x, y, shift := i/4%48, i/4/48, i%4*8
		if gap := int(got.Row(y)[x]>>shift&255) - int(want.Row(y)[x]>>shift&255); max(gap, -gap) > slack {
			t.Fatalf("%s: pixel %d,%d is %08X, want %08X", what, x, y, got.Row(y)[x], want.Row(y)[x])
		}
	}
}

func TestTilesLookAsDrawnOneByOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 10 {
		want := art.NewPicture(image.Pt(48, 48))
		var layers []string
		for _, grid := range []int{4, 4 + round%2*4} {
			var tiles []string
			offset := random.IntN(3)
			for range 10 + random.IntN(120) {
				at, from := image.Pt(random.IntN(48/grid), random.IntN(48/grid)).Mul(grid), image.Pt(1+6*random.IntN(3), 1+6*random.IntN(2))
				flips, alpha := random.IntN(4), min(85+85*random.IntN(8), 255)
				if random.IntN(4) == 0 {
					at = at.Add(image.Pt(random.IntN(13)-6, random.IntN(13)-6))
				}
				tiles = append(tiles, fmt.Sprintf(`{"px": [%d, %d], "src": [%d, %d], "f": %d, "a": %v}`, at.X, at.Y, from.X, from.Y, flips, float64(alpha)/255))
				for p := range tile.Each(tile.Box(image.Rect(0, 0, 4, 4))) {
					source, to := from.Add(p), at.Add(image.Pt(offset, 0)).Add(image.Pt(p.X+flips&1*(grid-1-2*p.X), p.Y+flips>>1*(grid-1-2*p.Y)))
					if source.In(sheet.Bounds()) && to.In(want.Bounds()) {
						color := art.Unpremultiply(sheet.Row(source.Y)[source.X])
						color.A = uint8(int(color.A) * alpha / 255)
						want.Row(to.Y)[to.X] = art.Over(art.Premultiply(color), want.Row(to.Y)[to.X])
					}
				}
			}
			layers = append([]string{layerOf("L", "AutoLayer", grid, fmt.Sprintf(`"__pxTotalOffsetX": %d, "__tilesetDefUid": 1, "autoLayerTiles": [%s]`, offset, strings.Join(tiles, ",")))}, layers...)
		}
		ed := Must(open(t, projectOf(levelOf("A", "", layers...)), ""))
		alike(t, "opened", shot(ed.Scene), want, 3)
		for _, name := range []string{"a.scene.json", "a.tmx"} {
			path := field.Path(filepath.Join(ed.Scene.Dir, name))
			OK(t, ed.Save(path))
			OK(t, ed.Open(path))
			alike(t, name, shot(ed.Scene), want, 3)
		}
	}
}

func TestLayers(t *testing.T) {
	ed := Must(open(t, everything, ""))
	Equal(t, len(ed.Check()), 0)
	on := func(name string) *tilemap.Tilemap { return On[*tilemap.Tilemap](ed, name) }
	Equal(t, []int{on("Walls Values").GetTile(image.Pt(1, 0)), on("Walls Values").GetTile(image.Pt(0, 0)), on("Zones").GetTile(image.Pt(0, 1))}, []int{3, -1, 1})
	Equal(t, []bool{on("Walls Values").Visible, on("Zones").Visible, on("Trim").Visible, on("Trim").Map() == on("Floor")}, []bool{false, true, false, true})
	Equal(t, []string{on("Zones").PlaceholderColorOf(1).String(), on("Walls Values").PlaceholderColorOf(3).String()}, []string{"#0000FF", "#FF0000"})
	Equal(t, On[*mapobject.Properties](ed, "Walls Values").Get("wall", field.Value{}).Number, 3)
	Equal(t, on("Trim").GetTile(image.Pt(0, 0)), 101)
	Equal(t, []int{on("Sky").Order, on("Floor").Order, on("Walls").Order}, []int{-5, -4, -1})
	Equal(t, fmt.Sprint(on("Floor").Appearance().Info(1).Values), `map[Water:true data:"deep"]`)
	Equal(t, []fixed.Vec{On[*stage.Parallax](ed, "Sky").Factor, on("Sky").Entity().Position(), on("Sky").Geometry().CellSize()}, []fixed.Vec{fixed.V(.5, .75), fixed.V(3, -1.5), fixed.V(.5, .5)})
	Equal(t, On[*stage.Backdrop](ed, "Cave").Color.String(), "#203040")
	box, _ := stage.Extent(ed.Scene.Find("Background Image"))
	Equal(t, box, fixed.Around(fixed.V(0, -1.5), fixed.V(12, -10.5)))
}

func TestPaintingOverAStack(t *testing.T) {
	ed := Must(open(t, everything, ""))
	floor, cell, before := On[*tilemap.Tilemap](ed, "Floor"), image.Pt(1, 1), Text(ed.Scene)
	if !strings.Contains(before, `"1,1 0; 1 turn 6; 3 at 1,-1 alpha 128"`) {
		t.Fatal(before)
	}
	for want, edit := range map[string]func() error{
		"[]":      func() error { return floor.SetTile(cell, tile.None, tile.AsDrawn) },
		"[1]":     func() error { return floor.SetTile(cell, 1, tile.MirrorTurn180) },
		"[4]":     func() error { return floor.FillRect(0, 0, 9, 9, 4, tile.AsDrawn) },
		"[2]":     func() error { return floor.SetTiles(field.Rows{"", ".2"}) },
		"[0 1 3]": func() error { return floor.SetRowText(tile.Tiles, 1, "51") },
	} {
		OK(t, edit())
		Equal(t, fmt.Sprint(floor.StackAt(cell)), want)
		ed.Undo()
		Equal(t, Text(ed.Scene), before)
	}
	OK(t, floor.Edges().Resize("", image.Rect(-2, 0, floor.Width(), floor.Height())))
	Equal(t, floor.StackAt(image.Pt(3, 1)), []int{0, 1, 3})
	Fails(t, scene.Set(floor, "Stacks", field.TextOf("1,1 2 alpha 300")), "line 1")
}

func TestKeptPagesFollowStacks(t *testing.T) {
	ed := Must(open(t, projectOf(levelOf("A", "", layerOf("L", "Tiles", 4, `"__tilesetDefUid": 1, "gridTiles": [{"px": [5, 3], "src": [1, 1]}, {"px": [-2, 46], "src": [7, 1]}]`))), ""))
	device := cpu.New()
	renderer := render.New(device)
	for _, edit := range []func(){
		func() {}, func() { OK(t, ed.Tilemap().SetTile(image.Pt(1, 1), 0, tile.AsDrawn)) }, func() { ed.Undo() }, func() { OK(t, ed.Tilemap().Unstack()) },
	} {
		edit()
		device.Draw(renderer.Build(ed.Scene, view.View{Scale: 4, Size: image.Pt(48, 48)}, render.Options{}))
		alike(t, "kept", device.Frame, shot(ed.Scene), 0)
	}
}

func TestEntitiesAndFields(t *testing.T) {
	ed := Must(open(t, everything, ""))
	lever := On[*mapobject.Properties](ed, "Lever")
	Equal(t, fixed.Around(On[*mapobject.MapObject](ed, "Lever").Outline()...), fixed.Around(fixed.V(2.25, -1.5), fixed.V(3.75, -2)))
	Equal(t, lever.Entity().Position(), fixed.V(3, -2))
	Equal(t, Must(lever.Rows.Encode(ed.Scene.Context()).AsRows()), field.Rows{
		"opens: list", fmt.Sprint("  : object = ", ed.Scene.Find("Door").ID()), "  : object", "  : class EntityRef", "    entityIid: string = far",
		"life: int = 3", "speed: float = 2.5", `says: string = "a = \"b\"\n c"`, "tone: color = #D63C3C", "kind: string Item = Bow", "file: file = notes/a.txt",
		"goal: point = 10, 22", "icon: class Tile", "  image: file = sheet.png", "  x: int = 1", "tags: list", "  : string = use", "iid: string = a",
	})
	Equal(t, On[*mapobject.Properties](ed, "Cave").Get("dark", field.Value{}).Bool, true)
	drawn := shot(ed.Scene)
	for x, from := range []int{1, 2, 3, 2, 3, 2, 3, 2, 4} {
		Equal(t, drawn.Row(20)[24+x], sheet.Row(1)[from])
	}
	exported := field.Path(filepath.Join(ed.Scene.Dir, "a.tmx"))
	OK(t, ed.Save(exported))
	OK(t, ed.Open(exported))
	Equal(t, fixed.Around(On[*mapobject.MapObject](ed, "Lever").Outline()...), fixed.Around(fixed.V(2.25, -1.5), fixed.V(3.75, -2)))
}

func TestFits(t *testing.T) {
	ed := Must(open(t, everything, ""))
	patch := On[*mapobject.Patch](ed, "Door")
	for fit, want := range map[string]fixed.Vec{
		"Stretch": fixed.V(8, 2), "Inside": fixed.V(2, 2), "Cover": fixed.V(8, 2), "Repeat": fixed.V(8, 2), "Cropped": fixed.V(4, 2), "Whole": fixed.V(4, 4),
	} {
		Set(t, On[*mapobject.MapObject](ed, "Door"), "Size", "[8, 2]")
		OK(t, scene.Set(patch, "Fit", field.TextOf(fit)))
		box, _ := patch.Extent(fixed.Vec{})
		Equal(t, box.Size().Scale(4*fixed.One), want)
	}
}

func TestLevelsAndWorlds(t *testing.T) {
	ed := Must(open(t, everything, "world"))
	Equal(t, ed.Levels(), []string{"Cave", "Tower", "World"})
	Equal(t, ed.Scene.Find("Bell").Position(), fixed.V(0, -20))
	Equal(t, On[*mapobject.Properties](ed, "Lever").Get("opens.2", field.Value{}).Text, "Bell")
	_, err := open(t, everything, "Towr")
	Fails(t, err, "no level Towr; did you mean Tower?")

	worlds := "{" + defs + `, "levels": [], "worlds": [{"identifier": "Up", "worldLayout": "Free", "levels": [` + levelOf("A", `"worldX": -8, "worldY": 40,`) + "," + levelOf("Up", "") +
		`]}, {"identifier": "Down", "worldLayout": "LinearHorizontal", "levels": [` + levelOf("A", "") + "," + levelOf("B", `"worldX": -1,`) + "]}]}"
	ed = Must(open(t, worlds, "Up/"))
	Equal(t, ed.Levels(), []string{"Up/A", "Up", "Down/A", "B", "Up/", "Down"})
	Equal(t, ed.Scene.Find("A").Position(), fixed.V(-2, -10))
	Equal(t, Must(open(t, worlds, "Down")).Scene.Find("B").Position(), fixed.V(20, 0))
	Equal(t, Must(open(t, worlds, "Down/B")).Scene.Find("B").Position(), fixed.Vec{})
}

func TestAProjectWhoseLayersCannotBeToldApartIsNotSaved(t *testing.T) {
	ed := Must(open(t, everything, ""))
	old := Write(t, ed.Scene.Dir, "old.json", everything)
	Fails(t, ed.Save(""), "two layers of one definition")
	OK(t, ed.Open(old))
	link := filepath.Join(ed.Scene.Dir, "link.scene.json")
	OK(t, os.Symlink(string(old), link))
	for _, path := range []field.Path{"", old, field.Path(link), "other.LDTK"} {
		Fails(t, ed.Save(path), "two layers of one definition")
	}
	Equal(t, string(Must(os.ReadFile(string(old)))), everything)
}

func TestFaults(t *testing.T) {
	one := func(kind string, rest string) string {
		return projectOf(levelOf("A", "", "\n"+layerOf("L", kind, 24, rest)))
	}
	for says, text := range map[string]string{
		"the file is empty":                      " ",
		"it has no levels":                       "{}",
		"the file ends too soon":                 everything[:900],
		`game.ldtk:10:1: layer "L": it has 1 v`:  one("IntGrid", `"intGridCsv": [1]`),
		"game.ldtk:10:104: visible":              one("Tiles", `       "visible": 3`),
		"not 48×99999":                           one("Tiles", `"__cWid": 48, "__cHei": 99999`),
		"off its tileset":                        one("Tiles", `"__tilesetDefUid": 1, "gridTiles": [{"src": [99, 1]}]`),
		"its tileset is not in the project":      one("Tiles", `"__tilesetDefUid": 9, "gridTiles": [{}]`),
		"limit of 1024 tiles overlap":            one("Tiles", `"__tilesetDefUid": 1, "gridTiles": [{}`+strings.Repeat(",{}", ldtk.MaxOverlap)+"]"),
		"limit of 2147483648 cells":              projectOf(levelOf("A", "", strings.Repeat(layerOf("L", "Tiles", 4, `"__cWid": 16384, "__cHei": 16384`)+",", 9)+layerOf("L", "Tiles", 4, `"a": 1`))),
		"gone.ldtkl: no such file":               projectOf(`{"externalRelPath": "gone.ldtkl"}`),
		`"E": field "life": needs a whole numbe`: one("Entities", `"entityInstances": [{"__identifier": "E", "fieldInstances": [{"__identifier": "life", "__type": "Int", "__value": 1.5}]}]`),
	} {
		_, err := open(t, text, "")
		Fails(t, err, says)
	}
}

func FuzzRead(f *testing.F) {
	random, values := rand.New(rand.NewPCG(3, 4)), regexp.MustCompile(`-?[\d.]+[,\]}]|true|false|null`).FindAllStringIndex(everything, -1)
	odd := []string{"0", "-1", "-7", "99", "16384", "2147483647", "-2147483648", "9223372036854775807", "1e300", "null", `""`, "[]"}
	for range 300 {
		at := values[random.IntN(len(values))]
		f.Add(everything[:at[0]] + odd[random.IntN(len(odd))] + strings.TrimLeft(everything[at[0]:], "-.0123456789truefalsn"))
	}
	dir := f.TempDir()
	writeSheet(f, dir)
	f.Fuzz(func(t *testing.T, text string) {
		s := format.NewScene(dir)
		_, err := ldtk.Read(s, filepath.Join(dir, "game.ldtk"), []byte(text), "")
		if err == nil {
			shot(s)
		} else if !strings.HasPrefix(err.Error(), dir) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q is not one line that names the file", err)
		}
	})
}

func BenchmarkReadLDtk(b *testing.B) {
	for _, side := range []int{128, 512} {
		var tiles strings.Builder
		for i := range side * side * 5 / 4 {
			fmt.Fprintf(&tiles, `,{"px":[%d,%d],"src":[7,1],"f":0,"t":1,"d":[5,%d],"a":1}`, i%side*4, i/side%side*4, i)
		}
		text := []byte(projectOf(levelOf("A", "", layerOf("L", "AutoLayer", 4, fmt.Sprintf(`"__cWid": %d, "__cHei": %[1]d, "__tilesetDefUid": 1, "autoLayerTiles": [%s]`, side, tiles.String()[1:])))))
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Must(ldtk.Read(format.NewScene(""), "game.ldtk", text, ""))
			}
		})
	}
}
