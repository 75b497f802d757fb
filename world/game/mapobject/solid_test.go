package mapobject_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"tilewright/physics/fixed"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/gridmove"
	"tilewright/world/game/light"
	"tilewright/world/game/mapobject"
	"tilewright/world/game/rooms"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// cup is 5 units wide and 4 deep, and open at the top.
const cup = `"Shape": "Polygon", "Points": ["0, 0", "16, 0", "16, 48", "64, 48", "64, 0", "80, 0", "80, 64", "0, 64"]`

func TestASolidObjectIsWhereItsOutlineIs(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, shape := range []string{"Square", "Isometric"} {
		for _, fields := range []string{cup, `"Shape": "Ellipse", "Size": [80, 40]`, `"Size": [80, 40]`, `"Shape": "Tile", "Tileset": "a.png", "Size": [64, 32]`} {
			ed, o := selected(t, shape, fields)
			wt.Set(t, o, "Solid", "true")
			inside := 0
			for i := range 400 {
				if i%100 == 50 {
					wt.Set(t, o, "Rotation", fmt.Sprint(random.IntN(360)))
				} else if i == 220 {
					wt.Set(t, wt.On[*tilemap.Tilemap](ed, "Level"), "TileSize", "1.5")
				}
				at := fixed.V(12*random.Float64()-6, 12*random.Float64()-6)
				found := wt.Must(body.PhysicsOf(ed.Scene).OverlapPoint(at, nil))
				inside += len(found)
				if len(found) > 1 || len(found) == 1 != o.Contains(at) {
					t.Fatalf("%s, %s: %d at %v", shape, fields, len(found), at)
				}
			}
			if inside == 0 {
				t.Fatalf("%s, %s: no point fell inside", shape, fields)
			}
		}
	}
}

func TestBodiesLandInAConcaveShapeAndOnALineAndSetOffATrigger(t *testing.T) {
	ed := wt.Open(t, `{"name": "Things", "components": {"ObjectLayer": {}}, "children": [
		{"name": "Cup", "components": {"MapObject": {`+cup+`}}},
		{"name": "Line", "position": [10, 0], "components": {"MapObject": {"Shape": "Polyline", "Points": ["0, 0", "16, 32", "64, 32", "80, 0"]}}},
		{"name": "Spot", "components": {"MapObject": {"Shape": "Point"}}}]},
		{"name": "Zone", "position": [20, 0], "components": {"MapObject": {`+cup+`}, "Collider": {"Shape": "Outline", "Trigger": true}}},
		{"name": "A", "position": [2.5, 2], "components": {"Collider": {}, "Body": {"Gravity": 40}}},
		{"name": "B", "position": [12.5, 2], "components": {"Collider": {"Shape": "Circle"}, "Body": {"Gravity": 40}}},
		{"name": "C", "position": [22.5, -1], "components": {"Collider": {}}}`)
	before, layer := wt.Text(ed.Scene), wt.On[*mapobject.ObjectLayer](ed, "Things")
	wt.Set(t, layer, "Solid", "true")
	wt.Equal(t, []bool{layer.Solid(), wt.On[*mapobject.MapObject](ed, "Spot").Solid()}, []bool{true, false})
	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Step(20))
	hash := ed.Game.Hash()
	wt.OK(t, ed.Game.Step(60))
	wt.Equal(t, fmt.Sprintf("%.2f %.2f", ed.Scene.Find("A").Position().Y.Float(), ed.Scene.Find("B").Position().Y.Float()), "-2.50 -1.50")
	zone := wt.On[*body.Collider](ed, "Zone")
	wt.Equal(t, len(zone.Visitors), 0)
	ed.Scene.Find("C").SetPosition(fixed.V(22.5, -3))
	wt.OK(t, ed.Game.Step(1))
	wt.Equal(t, len(zone.Visitors), 1)
	wt.OK(t, ed.Game.Rewind(61))
	wt.Equal(t, ed.Game.Hash(), hash)
	wt.OK(t, ed.Game.Stop(false))
	ed.Undo()
	wt.Equal(t, wt.Text(ed.Scene), before)
}

func TestGridMoversRoomsAndLightsSeeTheHollow(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"Tilemap": {"Tiles": [".000.", ".....", ".....", ".....", "....."], "CellPixels": [16, 16]}, "WallRooms": {"WallLayers": "Walls"}}},
		{"name": "Cup", "components": {"MapObject": {`+cup+`}, "Collider": {"Shape": "Outline", "Layer": "Walls"}}},
		{"name": "Hero", "position": [2.5, -1.5], "components": {"GridMovement": {}, "Light": {"Shadows": true}}}`)
	hero := wt.On[*gridmove.GridMovement](ed, "Hero")
	wt.Equal(t, []bool{hero.CanEnter(image.Pt(2, 2)), hero.CanEnter(image.Pt(2, 3))}, []bool{true, false})
	wt.Equal(t, wt.On[*rooms.WallRooms](ed, "Level").RoomOf(hero.Entity()).Area, 6)
	_, sides := wt.On[*light.Light](ed, "Hero").ShadowEdges(nil)
	for _, side := range sides {
		if side.From == fixed.V(4, -3) && side.To == fixed.V(1, -3) {
			return
		}
	}
	t.Errorf("the cup's floor casts no shadow: %v", sides)
}

func TestATileObjectCollidesAsItsTilesShapes(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "a.png", 16, 16)
	wt.Write(t, dir, "a.tileset.json", `{"columns": 1, "rows": 1, "tiles": {"0": {"shapes": [[[0, 0.5], [0.5, 0.5], [0.5, 1], [0, 1]]], "values": {"hp": 4}}}}`)
	ed := wt.OpenIn(t, dir, `{"name": "It", "components": {"Properties": {}, "MapObject": {"Shape": "Tile", "Tileset": "a.png", "Size": [64, 32], "FlipX": true}, "Collider": {"Shape": "Outline"}}},
		{"name": "Bare", "components": {"Collider": {"Shape": "Outline"}}}`)
	wt.Equal(t, fmt.Sprint(wt.On[*body.Collider](ed, "It").Bounds()), "{{2 0} {4 1}}")
	wt.Equal(t, wt.On[*mapobject.Properties](ed, "It").Get("hp", field.Value{}).Number, 4)
	wt.Equal(t, scene.Problems(wt.On[*body.Collider](ed, "Bare"))[0].Field, "Shape")
}
