package lightmap_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/gfx/cpu"
	"tilewright/gfx/render"
	"tilewright/gfx/render/rendertest"
	"tilewright/gfx/snapshot"
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/light"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/view"
	"tilewright/world/tilemap"
)

// lit is a white map, whose walls are tile 1, in the dark with a white Lamp.
func lit(t testing.TB, fields string, rows []string, more string) (*editor.Editor, *tilemap.Tilemap) {
	ed := Open(t, fmt.Sprintf(`{"name": "Level", "components": {"AmbientLight": {"Color": "#000000"},
		"Tilemap": {%s "PlaceholderColors": ["#FFFFFF"], "BackgroundTiles": "0", "Tiles": ["%s"]}}},
		{"name": "Lamp", "position": [2.5, -1.5], "components": {"Light": {"Color": "#FFFFFF", "Radius": 8}}}%s`, fields, strings.Join(rows, `", "`), more))
	return ed, On[*tilemap.Tilemap](ed, "Level")
}

// look draws a map, and gives the colour at any point of it.
func look(m *tilemap.Tilemap) func(fixed.Vec) field.Color {
	box := m.Bounds()
	v := Must(snapshot.Whole(m.Scene(), &box, 32/float64(m.Appearance().Cell.X)))
	picture := snapshot.View(m.Scene(), v, field.Color{})
	return func(p fixed.Vec) field.Color {
		x, y := v.ToScreen(p).Elem()
		return art.Unpremultiply(picture.Row(int(y))[int(x)])
	}
}

func scattered(random *rand.Rand, size image.Point, oneIn int) (rows []string) {
	for range size.Y {
		row := bytes.Repeat([]byte("0"), size.X)
		for x := range row {
			if random.IntN(oneIn) == 0 {
				row[x] = '1'
			}
		}
		rows = append(rows, string(row))
	}
	return rows
}

func TestFloorIsLitJustWhereTheLampIsInSight(t *testing.T) {
	for _, shape := range []string{``, `"SlopeUpTiles": "1",`, `"Shape": "Isometric",`, `"Shape": "Hex",`, `"Shape": "Hex", "StaggerAxis": "Columns",`, `"Shape": "Staggered", "StaggerIndex": "Even",`} {
		random, bright, dark := rand.New(rand.NewPCG(1, 2)), 0, 0
		for range 4 {
			ed, m := lit(t, shape, scattered(random, image.Pt(14, 14), 9), "")
			OK(t, m.SetTile(image.Pt(7, 7), 0, 0))
			eye := m.CellCenter(image.Pt(7, 7)).Add(fixed.V(random.Float64()/8, random.Float64()/8))
			ed.Scene.Find("Lamp").SetPosition(eye)
			shaded := look(m)
			Set(t, On[*light.Light](ed, "Lamp"), "Shadows", "false")
			bare := look(m)
			for i := range 12 * 12 {
				cell, blocked := image.Pt(1+i%12, 1+i/12), 0
				at := m.CellCenter(cell)
				corners := fixed.Around(at).Grown(fixed.One / 5).Corners()
				for _, corner := range append(corners[:], at) {
					for step := range fixed.Num(400) {
						if !m.IsWalkable(eye.Add(corner.Sub(eye).Part(step, 400))) {
							blocked++
							break
						}
					}
				}
				switch got, full := int(shaded(at).G), int(bare(at).G); {
				case m.GetTile(cell) == 1 || full < 20:
				case blocked == 0 && got < full*3/4, blocked == 5 && got > full/2:
					t.Errorf("%s cell %v has %d of %d, with %d of 5 lines blocked", shape, cell, got, full, blocked)
				case blocked == 0:
					bright++
				case blocked == 5:
					dark++
				}
			}
		}
		if bright < 20 || dark < 20 {
			t.Errorf("%s: only %d lit cells and %d shaded", shape, bright, dark)
		}
	}
}

var twoRooms = []string{"000001000", "000001000", "000001000"}

func TestWhatIsLit(t *testing.T) {
	west, face, east := fixed.V(.5, -1.5), fixed.V(5.3, -1.5), fixed.V(6.5, -1.5)
	for _, c := range []struct {
		name, field, value string
		lampAt             float64
		want               [3]bool
	}{
		{"a wall's face, and nothing behind", "Shadows", "true", 2.5, [3]bool{true, true, false}},
		{"no shadows", "Shadows", "false", 2.5, [3]bool{true, true, true}},
		{"an ignored layer", "IgnoreLayers", `"Default"`, 2.5, [3]bool{true, true, true}},
		{"a beam", "Cone", "60", 2.5, [3]bool{false, true, false}},
		{"a short reach", "Radius", "2.7", 2.5, [3]bool{true, false, false}},
		{"hung on a wall", "Shadows", "true", 5.4, [3]bool{true, true, false}},
		{"put out", "Intensity", "0", 2.5, [3]bool{}},
	} {
		ed, m := lit(t, "", twoRooms, "")
		ed.Scene.Find("Lamp").SetPosition(fixed.V(c.lampAt, -1.5))
		Set(t, On[*light.Light](ed, "Lamp"), c.field, c.value)
		at := look(m)
		if got := [3]bool{at(west).G > 20, at(face).G > 20, at(east).G > 20}; got != c.want {
			t.Errorf("%s: lit %v, want %v", c.name, got, c.want)
		}
	}
}

func TestCollidersCastShadows(t *testing.T) {
	for fields, shaded := range map[string]bool{
		`"Layer": "Doors"`: true, `"Layer": "Walls", "Shape": "Circle"`: true, `"Layer": "Default"`: false,
		`"Layer": "Doors", "On": false`: false, `"Layer": "Doors", "Size": [5, 1]`: false,
	} {
		_, m := lit(t, "", []string{"0000000", "0000000", "0000000"}, `, {"name": "Door", "position": [4.5, -1.5], "components": {"Collider": {`+fields+`}}}`)
		if at := look(m); at(fixed.V(6.5, -1.5)).G == 0 != shaded || at(fixed.V(4.2, -1.5)).G < 100 {
			t.Errorf("%s: %v on it and %v behind it", fields, at(fixed.V(4.2, -1.5)), at(fixed.V(6.5, -1.5)))
		}
	}
}

func TestTilesetWallsCastShadows(t *testing.T) {
	dir := t.TempDir()
	Image(t, dir, "tiles.png", 32, 16)
	ed := OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "tiles.png", "Columns": 2, "Rows": 1, "Collision": "Tileset", "Tiles": ["0010", "0010", "0010"]}}},
		{"name": "Lamp", "position": [0.5, -1.5], "components": {"Light": {}}}`)
	m, dusk := On[*tilemap.Tilemap](ed, "Level"), field.Color{R: 0x3C, G: 0x42, B: 0x5A, A: 255}
	for collision, shaded := range map[art.Collision]bool{art.Passable: false, art.Block: true, art.Fence: true, art.Wall: true} {
		OK(t, m.SetCollision(1, collision))
		Equal(t, look(m)(fixed.V(3.5, -1.5)) == dusk, shaded)
	}
}

func TestColorsAddAndSomeThingsNeedNoLight(t *testing.T) {
	ed, m := lit(t, "", twoRooms, `, {"name": "Red", "position": [0.5, -0.5], "components": {"Light": {"Color": "#FF0000", "Intensity": 2}}},
		{"name": "Flame", "position": [6.5, -0.5], "components": {"Sprite": {"Unlit": true}}},
		{"name": "Crate", "position": [7.5, -0.5], "components": {"Sprite": {}}},
		{"name": "Label", "position": [7.5, -1.5], "components": {"Text": {"Text": "I", "Size": 2}}},
		{"name": "Camera", "components": {"Camera": {}}, "children": [{"name": "Heart", "position": [8.5, -0.5], "components": {"Sprite": {}}}]}`)
	Set(t, On[*light.Light](ed, "Lamp"), "Color", `"#0000FF"`)
	at, black := look(m), field.Color{A: 255}
	if both := at(fixed.V(2.5, -1.5)); both.R != 255 || both.G != 0 || both.B < 165 || both.B > 180 {
		t.Errorf("1.5 of red and 1 of blue gave %v", both)
	}
	Equal(t, []field.Color{at(fixed.V(6.5, -.5)), at(fixed.V(7.5, -.2)), at(fixed.V(7.5, -1.5)), at(fixed.V(8.5, -.5))}, []field.Color{field.White, black, field.White, field.White})
}

func TestOneRendererFollowsChanges(t *testing.T) {
	ed, m := lit(t, "", twoRooms, "")
	device, v := cpu.New(), view.Centered(m.Bounds().Center(), 16, image.Pt(160, 64))
	renderer, last := render.New(device), art.NewPicture(v.Size)
	for i, change := range []func(){
		func() {},
		func() { OK(t, m.SetTile(image.Pt(5, 1), 0, 0)) },
		func() { ed.Undo() },
		func() { v = v.Panned(3, 1) },
		func() {
			Set(t, On[*light.Light](ed, "Lamp"), "Flicker", "1")
			OK(t, ed.Game.Start())
			OK(t, ed.Game.Step(6))
		},
		func() { OK(t, ed.Game.Step(6)) },
		func() { ed.Scene.Find("Lamp").SetHidden(true) },
	} {
		change()
		device.Draw(renderer.Build(ed.Scene, v, render.Options{}))
		fresh := snapshot.View(ed.Scene, v, field.Color{})
		if gap, at := rendertest.MaxDifference(device.Frame, fresh); gap > 0 {
			t.Errorf("change %d: stale at %v", i, at)
		}
		if gap, _ := rendertest.MaxDifference(last, fresh); gap == 0 {
			t.Errorf("change %d did not show", i)
		}
		last = fresh
	}
	batches := renderer.List.Batches
	Equal(t, batches[len(batches)-1].Multiply, true)
	Equal(t, len(renderer.Build(ed.Scene, v, render.Options{FullLight: true}).Batches), len(batches)-1)
}

func TestAnyLightAtAnyZoomStaysBetweenAmbientAndFull(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, shape := range []string{`"SlopeUpTiles": "1",`, `"Shape": "Isometric",`, `"Shape": "Hex", "TileSize": 0.01,`, ``} {
		ed, m := lit(t, shape, scattered(random, image.Pt(16, 16), 3), "")
		Set(t, On[*stage.AmbientLight](ed, "Level"), "Color", `"#202020"`)
		lamp, device := On[*light.Light](ed, "Lamp"), cpu.New()
		renderer := render.New(device)
		for range 300 {
			at := m.PointAt(fixed.V(float64(8+random.IntN(16))/2, float64(8+random.IntN(16))/2)) // On corners and sides too.
			lamp.Entity().SetPosition(at)
			Set(t, lamp, "Radius", []string{"0", "0.01", "0.3", "5", "256"}[random.IntN(5)])
			Set(t, lamp, "Cone", []string{"360", "360", "1", "200"}[random.IntN(4)])
			Set(t, lamp, "Intensity", fmt.Sprint(random.IntN(17)))
			v := view.Centered(at, math.Ldexp(1, random.IntN(21)-8), image.Pt(33, 17))
			device.Draw(renderer.Build(ed.Scene, v, render.Options{Background: field.White}))
			for _, pixel := range device.Frame.Pix {
				if c := art.Unpremultiply(pixel); c.A != 255 || c.R != c.G || c.R < 0x1E {
					t.Fatalf("%s radius %v at zoom %v gave %v", shape, lamp.Radius, v.Scale, c)
				}
			}
		}
	}
}

func TestBandsOfARenderMeet(t *testing.T) {
	ed, _ := lit(t, "", scattered(rand.New(rand.NewPCG(3, 3)), image.Pt(12, 20), 9), "")
	ed.Scene.Find("Lamp").SetPosition(fixed.V(6.2, -8.3))
	v := Must(snapshot.Whole(ed.Scene, nil, 1))
	var file bytes.Buffer
	OK(t, snapshot.WritePNG(&file, ed.Scene, v))
	if gap, at := rendertest.MaxDifference(art.FromImage(Must(png.Decode(&file))), snapshot.View(ed.Scene, v, field.Color{})); gap > 1 {
		t.Errorf("%d apart at %v", gap, at)
	}
}

func BenchmarkMovingLights(b *testing.B) {
	for _, count := range []int{50, 500} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 1))
			ed, m := lit(b, "", scattered(random, image.Pt(120, 68), 5), "")
			for range count - 1 {
				e := Must(ed.Scene.Find("Lamp").Duplicate())
				e.SetPosition(fixed.V(120*random.Float64(), -68*random.Float64()))
			}
			renderer, v := render.New(cpu.New()), view.Centered(m.Bounds().Center(), 16, image.Pt(1920, 1080))
			lamp := scene.All[*light.Light](ed.Scene)[0].Entity()
			for b.Loop() {
				lamp.SetPosition(fixed.V(random.Float64(), 0))
				renderer.Build(ed.Scene, v, render.Options{})
			}
		})
	}
}
