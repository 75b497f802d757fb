package rooms_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/rooms"
	"tilewright/world/logic"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

const hall = "1111111 1000001 1000001 1111111"

func level(t testing.TB, tiles, fields, more string) (*editor.Editor, *tilemap.Tilemap, *rooms.WallRooms) {
	ed := Open(t, fmt.Sprintf(`{"name": "Level", "components": {"Tilemap": {"BackgroundTiles": "0, 2", "Tiles": ["%s"]}, "WallRooms": {%s}}}%s`,
		strings.ReplaceAll(tiles, " ", `", "`), fields, more))
	return ed, On[*tilemap.Tilemap](ed, "Level"), On[*rooms.WallRooms](ed, "Level")
}

// summary is each room's id and area, with a ~ if it is open.
func summary(w *rooms.WallRooms) string {
	var words []string
	for _, r := range w.Rooms() {
		words = append(words, fmt.Sprint(r.Id, ":", r.Area, map[bool]string{true: "~"}[r.Open]))
	}
	return strings.Join(words, " ")
}

func gate(fields string) string {
	return `, {"name": "Gate", "position": [2.5, -2], "components": {"Collider": {"Size": [1, 2], ` + fields + `}}}`
}

func TestWhatMakesAWall(t *testing.T) {
	const doored, holed = "1111111 1001001 1002001 1111111", "11111 10.01 11111"
	for _, c := range []struct{ name, tiles, fields, more, want string }{
		{"solid tiles", hall, ``, ``, "1:10"},
		{"without them", hall, `"SolidTiles": false`, ``, "1:28~"},
		{"only Wall Tiles", hall, `"SolidTiles": false, "WallTiles": "1"`, ``, "1:10"},
		{"an open door", doored, ``, ``, "1:9"},
		{"a listed door", doored, `"WallTiles": "2"`, ``, "1:4 2:4"},
		{"corners do not join", "1111 1011 1101 1111", ``, ``, "1:1 2:1"},
		{"the edge", "111 100 111", ``, ``, "1:2~"},
		{"a hole is floor", holed, ``, ``, "1:3"},
		{"or the outside", holed, `"EmptyIsOutside": true`, ``, "1:1~ 2:1~"},
		{"unless a collider plugs it", holed, `"EmptyIsOutside": true`, gate(`"Layer": "Walls"`), "1:1 2:1"},
		{"a wall collider", hall, ``, gate(`"Layer": "Doors"`), "1:2 2:6"},
		{"between two columns", hall, ``, gate(`"Layer": "Doors", "Offset": [0.5, 0]`), "1:2 2:6"},
		{"a round one", hall, ``, gate(`"Layer": "Walls", "Shape": "Circle", "Radius": 1.05`), "1:2 2:6"},
		{"one that misses the middles", hall, ``, gate(`"Layer": "Walls", "Shape": "Circle", "Radius": 0.4`), "1:10"},
		{"another layer's", hall, ``, gate(`"Layer": "Obstacle"`), "1:10"},
		{"a listed layer's", hall, `"WallLayers": "Obstacle"`, gate(`"Layer": "Obstacle"`), "1:2 2:6"},
		{"a trigger", hall, ``, gate(`"Layer": "Doors", "Trigger": true`), "1:10"},
		{"one that is off", hall, ``, gate(`"Layer": "Doors", "On": false`), "1:10"},
		{"a grid mover", hall, ``, gate(`"Layer": "Doors"}, "GridMovement": {`), "1:10"},
		{"no cells", "", ``, ``, ""},
	} {
		ed, _, w := level(t, c.tiles, c.fields, c.more)
		edited := summary(w)
		OK(t, ed.Game.Start())
		if game := summary(w); edited != c.want || game != c.want {
			t.Errorf("%s: %q, and in play %q; want %q", c.name, edited, game, c.want)
		}
	}
}

func TestLayersCount(t *testing.T) {
	_, m, w := level(t, "11111 10.01 11111", `"EmptyIsOutside": true, "WallTiles": "2"`, "")
	layer := Must(m.AddLayer())
	OK(t, layer.SetTile(image.Pt(2, 1), wall, 0))
	Equal(t, summary(w), "1:3")
	Set(t, layer, "Solid", "true")
	Equal(t, summary(w), "1:1 2:1")
	OK(t, layer.SetTile(image.Pt(1, 1), door, 0))
	Equal(t, summary(w), "2:1")
	layer.Entity().SetEnabled(false)
	Equal(t, summary(w), "2:1~ 3:1~")
}

func TestChangesWaitForTheStepsEnd(t *testing.T) {
	ed, m, w := level(t, hall, `"Message": "Built"`, gate(`"Layer": "Doors", "On": false`)+`,
		{"name": "Heard", "components": {"Counter": {"Counts": "Built"}}}, {"name": "Count", "components": {"Counter": {"Output": "Closed"}}},
		{"name": "Furnace", "position": [1.5, -1.5], "components": {"Text": {"Text": "{Closed} {RoomArea:Furnace} {RoomId:Furnace}"}}}`)
	text, heard := On[*logic.Text](ed, "Furnace"), On[*logic.Counter](ed, "Heard")
	state := func() string { return fmt.Sprint(text.Shown(), " ", heard.Value) }
	OK(t, ed.Game.Start())
	OK(t, m.SetTile(image.Pt(3, 1), door, 0)) // Floor for floor.
	OK(t, ed.Game.Step(3))
	Set(t, On[*body.Collider](ed, "Gate"), "On", "true")
	Equal(t, state(), "1 10 1 0")
	OK(t, ed.Game.Step(2))
	Equal(t, state(), "2 2 2 1")
	Equal(t, On[*logic.Counter](ed, "Count").Value, 2)
	ed.Scene.Find("Gate").SetPosition(fixed.V(2.6, -2)) // Over the same cells.
	OK(t, ed.Game.Step(1))
	ed.Scene.Find("Gate").Destroy()
	w.Refresh()
	Equal(t, state(), "1 10 1 1")
	OK(t, ed.Game.Step(1))
	Equal(t, state(), "1 10 1 2")
	OK(t, ed.Game.Rewind(2))
	Equal(t, state(), "2 2 2 1")
}

func TestEntitiesInRooms(t *testing.T) {
	ed, _, w := level(t, "00100", ``, `, {"name": "Furnace", "position": [0.5, -0.5], "components": {"Sprite": {}}},
		{"name": "Worker", "position": [1.5, -0.5]}, {"name": "Walled", "position": [2.5, -0.5]}, {"name": "Far", "position": [3.5, -0.5]}`)
	names := func(component string) (all []string) {
		for _, e := range Must(w.EntitiesIn(w.RoomOf(ed.Scene.Find("Furnace")), component)) {
			all = append(all, e.Name())
		}
		return all
	}
	Equal(t, names(""), []string{"Furnace", "Worker"})
	Equal(t, names("sprite"), []string{"Furnace"})
	Equal(t, w.RoomOf(ed.Scene.Find("Walled")) == nil && w.Room(3) == nil && w.Room(1<<32+1) == nil, true)
	Equal(t, w.Room(2).Cells(), []image.Point{{3, 0}, {4, 0}})
	_, err := w.EntitiesIn(w.Room(1), "Sprit")
	Fails(t, err, "Sprite")
	_, err = w.ReadOutput("RoomArea", "Oven")
	Fails(t, err, `no entity is called "Oven"`)
}

func TestAddedInPlayOrOffAMap(t *testing.T) {
	ed, m, _ := level(t, hall, ``, `, {"name": "Stray", "components": {"WallRooms": {"Show": true}}}`)
	stray := On[*rooms.WallRooms](ed, "Stray")
	Equal(t, len(stray.Problems()), 1)
	OK(t, m.Entity().RemoveComponent("WallRooms"))
	OK(t, ed.Game.Start())
	w := Must(m.Entity().AddComponent("WallRooms", field.Value{})).(*rooms.WallRooms)
	Equal(t, summary(w), "1:10")
	OK(t, m.FillRect(2, 1, 1, 2, wall, 0))
	OK(t, ed.Game.Step(2))
	Equal(t, summary(w)+summary(stray), "1:2 2:6")
	OK(t, ed.Game.Rewind(1))
	Equal(t, summary(w), "1:2 2:6")
}

func TestRoomsFollowAWallColliderWhateverChangesIt(t *testing.T) {
	ed, m, w := level(t, hall, ``, `, {"name": "Frame", "children": [`+gate(`"Layer": "Doors"`)[1:]+`]}`)
	collider, away := On[*body.Collider](ed, "Gate"), fixed.V(0, 50)
	OK(t, ed.Game.Start())
	for name, change := range map[string]func(){
		"its parent moves": func() { ed.Scene.Find("Frame").SetPosition(away) },
		"the map moves":    func() { m.Entity().SetPosition(away) },
		"its layer":        func() { Set(t, collider, "Layer", `"Default"`) },
		"the Wall Layers":  func() { Set(t, w, "WallLayers", `"Walls"`) },
	} {
		OK(t, ed.Game.Step(2))
		Equal(t, name+summary(w), name+"1:2 2:6")
		change()
		OK(t, ed.Game.Step(1))
		Equal(t, name+summary(w), name+"2:10")
		OK(t, ed.Game.Rewind(2))
	}
}

// roomGrid is a map of rooms 15 cells square, playing. With doors they are all one room.
func roomGrid(b testing.TB, size int, doors bool) (*editor.Editor, *tilemap.Tilemap) {
	ed, m, _ := level(b, "0", ``, `, {"name": "Walker"}`)
	cells, row := tile.NewGrid(image.Pt(size, size)), make([]tile.Cell, size)
	for y := range size {
		for x := range row {
			row[x] = tile.Of(floor, 0)
			if (x%16 == 5 || y%16 == 5) && (!doors || x%16 != 9 && y%16 != 9) {
				row[x] = tile.Of(wall, 0)
			}
		}
		cells.Write(image.Pt(0, y), row)
	}
	m.InitCells(cells)
	OK(b, ed.Game.Start())
	return ed, m
}

func BenchmarkWallPlaced(b *testing.B) {
	for _, size := range []int{1024, 4096} {
		for _, doors := range []bool{false, true} {
			b.Run(fmt.Sprint(size, "/joined=", doors), func(b *testing.B) {
				ed, m := roomGrid(b, size, doors)
				random := rand.New(rand.NewPCG(1, 1))
				for b.Loop() {
					at := image.Pt(random.IntN(size), random.IntN(size))
					OK(b, m.SetTile(at, wall-m.GetTile(at), 0))
					OK(b, ed.Game.Step(1))
				}
			})
		}
	}
}

func BenchmarkUnchangedStep(b *testing.B) {
	ed, _ := roomGrid(b, 1024, true)
	for i := range 10_000 {
		Must(ed.Scene.Build(nil, JSON(fmt.Sprintf(`[{"name": "Wall", "position": [%d, -%d], "components": {"Collider": {"Layer": "Walls"}}}]`, i%100*9, i/100*9)), scene.Source{}))
	}
	OK(b, ed.Game.Step(1))
	w, walker := scene.All[*rooms.WallRooms](ed.Scene)[0], ed.Scene.Find("Walker")
	ed.Scene.Commands.SetEnabled(false)
	for x := fixed.Num(0); b.Loop(); x++ {
		walker.SetPosition(fixed.Vec{X: x})
		OK(b, w.EndStep(ed.Game))
	}
}

func BenchmarkFirstLook(b *testing.B) {
	ed, m := roomGrid(b, 1024, false)
	OK(b, ed.Game.Stop(false))
	for b.Loop() {
		OK(b, m.Entity().RemoveComponent("WallRooms"))
		Must(m.Entity().AddComponent("WallRooms", field.Value{})).(*rooms.WallRooms).Room(1)
	}
}

func TestTheHashOfRoomsNeverChanges(t *testing.T) {
	ed, m := roomGrid(t, 40, false)
	w := scene.All[*rooms.WallRooms](ed.Scene)[0]
	before := w.HashState()
	OK(t, m.SetTile(image.Pt(5, 9), floor, 0))
	OK(t, ed.Game.Step(1))
	Equal(t, fmt.Sprintf("%x %x", before, w.HashState()), "31cf8a725eb750f0 a33a9ec0a3f7e643")
}
