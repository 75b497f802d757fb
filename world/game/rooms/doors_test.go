package rooms_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/rooms"
)

func describeDoors(room *rooms.WallRoom) (doors []string) {
	for _, door := range room.Doors() {
		text := fmt.Sprint(door.Cells)
		if door.Entity != nil {
			text += " " + door.Entity.Name()
		}
		if door.To != nil {
			text += fmt.Sprint(" to ", door.To.Id)
		}
		doors = append(doors, text)
	}
	return doors
}

func neighborIDs(room *rooms.WallRoom) (ids []int) {
	for _, other := range room.Neighbors() {
		ids = append(ids, other.Id)
	}
	return ids
}

func TestDoorsAndNeighbors(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"WallRooms": {"WallTiles": "2, 4", "DoorTiles": "3"}, "Tilemap": {"BackgroundTiles": "0, 2", "Tiles": [
		"131111111",
		"100220101",
		"100111141",
		"101111101",
		"101111111",
		"100000011",
		"111111111"]}}},
		{"name": "Gate", "position": [1.5, -4], "components": {"Collider": {"Size": [1, 2], "Layer": "Doors"}}}`)
	w := wt.On[*rooms.WallRooms](ed, "Level")
	wt.OK(t, ed.Game.Start())
	hall := w.Room(1)
	wt.Equal(t, describeDoors(hall), []string{"[(1,0)]", "[(3,1) (4,1)] to 2", "[(1,3) (1,4)] Gate to 5"})
	wt.Equal(t, neighborIDs(hall), []int{2, 5})
	wt.Equal(t, neighborIDs(w.Room(3)), []int{2, 4})
	wt.Equal(t, len(w.Room(3).Doors()), 0)

	ed.Scene.Find("Gate").SetEnabled(false)
	wt.OK(t, ed.Game.Step(1))
	wt.Equal(t, hall.Doors(), []*rooms.RoomDoor{}) // The larger room has taken it in.
	wt.Equal(t, wt.Must(w.ReadOutput("RoomDoors", "Gate")).Number, 2)
	wt.Equal(t, wt.Must(w.ReadOutput("RoomNeighbors", "Gate")).Number, 1)
}

// The oracle looks across each wall from the middles of the cells, and knows nothing of chunks or steps.
func TestNeighborsOnEveryShape(t *testing.T) {
	for name, shape := range wt.Shapes {
		const side = 36
		b, r := wt.NewBoard(t, shape, strings.Repeat(strings.Repeat("0", side)+" ", side)), rand.New(rand.NewPCG(1, 2))
		w := wt.Must(b.Map.Entity().AddComponent("WallRooms", field.Value{})).(*rooms.WallRooms)
		for range side * side * 9 / 10 {
			wt.OK(t, b.Map.SetTile(image.Pt(r.IntN(side), r.IntN(side)), 1, 0))
		}
		checkNeighbors(t, name, b, w)
		b.Run(1)
		for round := range 12 { // What is kept of the borders must not outlast an edit or a rewind.
			for range 10 {
				wt.OK(t, b.Map.SetTile(image.Pt(r.IntN(side), r.IntN(side)), r.IntN(2), 0))
			}
			b.Run(2)
			if round%3 == 2 {
				checkNeighbors(t, name, b, w)
				wt.OK(t, b.Game.Rewind(3))
			}
			checkNeighbors(t, name, b, w)
		}
	}
}

func checkNeighbors(t *testing.T, name string, b wt.Board, w *rooms.WallRooms) {
	t.Helper()
	for _, room := range w.Rooms() {
		var want []int
		for _, cell := range room.Cells() {
			for _, wall := range b.Map.Neighbors(cell) {
				beyond := b.Map.CellCenter(wall).Part(2, 1).Sub(b.Map.CellCenter(cell))
				if other := w.RoomAt(field.CellOrPoint{Point: beyond}); other != nil && other.Id != room.Id {
					want = append(want, other.Id)
				}
			}
		}
		slices.Sort(want)
		if got := neighborIDs(room); !slices.Equal(got, slices.Compact(want)) {
			t.Fatalf("%s: room %d has %v, not %v", name, room.Id, got, want)
		}
	}
}

func TestDoorsFollowEditsOutsidePlay(t *testing.T) {
	ed := wt.Open(t, `{"name": "Level", "components": {"WallRooms": {"DoorTiles": "3"}, "Tilemap": {"BackgroundTiles": "0", "Tiles": ["1111111", "1000001", "1111111"]}}},
		{"name": "Hatch", "position": [1.5, -0.5], "components": {"Collider": {"Layer": "Doors"}}}`)
	w := wt.On[*rooms.WallRooms](ed, "Level")
	doors := func() []string { return describeDoors(w.Room(1)) }
	wt.Equal(t, doors(), []string{"[(1,0)] Hatch"})
	wt.OK(t, w.Map().SetTile(image.Pt(3, 1), 3, 0))
	wt.Equal(t, doors(), []string{"[(1,0)] Hatch", "[(3,1)] to 2"})
	ed.Undo()
	wt.Equal(t, doors(), []string{"[(1,0)] Hatch"})
	wt.Set(t, w, "WallLayers", `"Walls"`) // A collider that is no wall is no door.
	wt.Equal(t, doors(), nil)
}
