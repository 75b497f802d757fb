package rooms_test

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/editor"
	. "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/game/body"
	"tilewright/world/game/rooms"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

const floor, wall, door = 0, 1, 2

// room is one as the oracle has it.
type room struct {
	ID    int
	Open  bool
	Cells []image.Point
}

// oracle floods the whole map, a cell at a time.
type oracle struct {
	rooms  []room
	lastID int
}

func alongRows(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

func flood(m *tilemap.Tilemap, w *rooms.WallRooms) (found []room) {
	size := m.Size()
	const isFloor, isWall, isHole, taken = 0, 1, 2, 3
	kinds, colliders := make([]int, size.X*size.Y), scene.All[*body.Collider](m.Scene())
	for i := range kinds {
		cell := image.Pt(i%size.X, i/size.X)
		under := func(c *body.Collider) bool { return c.Bounds().Contains(m.CellCenter(cell)) }
		if !m.IsCellWalkable(cell) || m.GetTile(cell) == door || slices.ContainsFunc(colliders, under) {
			kinds[i] = isWall
		} else if w.EmptyIsOutside && m.GetTile(cell) == tile.None {
			kinds[i] = isHole
		}
	}
	geometry := m.Geometry()
	for i := range kinds {
		if kinds[i] != isFloor {
			continue
		}
		r := room{Cells: []image.Point{{i % size.X, i / size.X}}}
		kinds[i] = taken
		for n := 0; n < len(r.Cells); n++ {
			for _, step := range geometry.Sides(r.Cells[n]) {
				if next := r.Cells[n].Add(step); !next.In(image.Rectangle{Max: size}) || kinds[next.Y*size.X+next.X] == isHole {
					r.Open = true
				} else if kinds[next.Y*size.X+next.X] == isFloor {
					kinds[next.Y*size.X+next.X], r.Cells = taken, append(r.Cells, next)
				}
			}
		}
		slices.SortFunc(r.Cells, alongRows)
		found = append(found, r)
	}
	return found
}

// next names new rooms by how much of the old ones they hold, the map having grown by a shift.
func (o oracle) next(found []room, shift image.Point) oracle {
	was, shares := map[image.Point]int{}, map[[2]int]int{}
	for _, r := range o.rooms {
		for _, cell := range r.Cells {
			was[cell.Add(shift)] = r.ID
		}
	}
	for i, r := range found {
		for _, cell := range r.Cells {
			shares[[2]int{was[cell], i}]++
		}
	}
	given := map[int]bool{0: true}
	for _, pair := range slices.SortedFunc(maps.Keys(shares), func(a, b [2]int) int { return cmp.Or(shares[b]-shares[a], a[0]-b[0], a[1]-b[1]) }) {
		if !given[pair[0]] && found[pair[1]].ID == 0 {
			found[pair[1]].ID, given[pair[0]] = pair[0], true
		}
	}
	for i := range found {
		if found[i].ID == 0 {
			o.lastID++
			found[i].ID = o.lastID
		}
	}
	slices.SortFunc(found, func(a, b room) int { return a.ID - b.ID })
	return oracle{found, o.lastID}
}

func sameRoom(a, b room) bool {
	return a.ID == b.ID && a.Open == b.Open && slices.Equal(a.Cells, b.Cells)
}

func (o oracle) check(t *testing.T, w *rooms.WallRooms, when string) {
	t.Helper()
	got, closed := w.Rooms(), 0
	if len(got) != len(o.rooms) {
		t.Fatalf("%s: %d rooms, want %d", when, len(got), len(o.rooms))
	}
	for i, want := range o.rooms {
		r := got[i]
		if !sameRoom(room{r.Id, r.Open, r.Cells()}, want) || r.Area != len(want.Cells) || r.Closed == r.Open ||
			w.RoomAt(field.CellOrPoint{IsCell: true, Cell: want.Cells[r.Area/2]}) != r {
			t.Fatalf("%s: room %d of %d cells, open %v; want %d of %d, open %v", when, r.Id, r.Area, r.Open, want.ID, len(want.Cells), want.Open)
		}
		if r.Closed {
			closed++
		}
	}
	Equal(t, Must(w.ReadOutput("Closed", "")), field.NumberOf(closed))
}

var shapes = []string{
	`"Shape": "Square"`, `"Shape": "Isometric"`, `"Shape": "Hex"`, `"Shape": "Hex", "StaggerAxis": "Columns", "StaggerIndex": "Even"`,
	`"Shape": "Staggered"`, `"Shape": "Staggered", "StaggerAxis": "Columns"`,
}

// crowded is a map of several chunks, with about as many walls as make rooms split and join most.
func crowded(t *testing.T, random *rand.Rand, shape string, tileset bool) (*editor.Editor, *tilemap.Tilemap, *rooms.WallRooms) {
	dir := t.TempDir()
	Image(t, dir, "tiles.png", 48, 16)
	var rows []string
	for range 36 {
		row := make([]byte, 66)
		for x := range row {
			row[x] = "0000000000000000001111111111112."[random.IntN(32)]
		}
		rows = append(rows, string(row))
	}
	ed := OpenIn(t, dir, fmt.Sprintf(`{"name": "Level", "position": [3, 2], "components": {
		"Tilemap": {%s, "Image": "tiles.png", "Columns": 3, "Rows": 1, "BackgroundTiles": "0, 2", "Tiles": ["%s"]},
		"WallRooms": {"WallTiles": "2", "EmptyIsOutside": %v}}},
		{"name": "Gate", "components": {"Collider": {"Layer": "Doors", "Size": [4.01, 1.01]}}}`, shape, strings.Join(rows, `", "`), random.IntN(2) == 0))
	m := On[*tilemap.Tilemap](ed, "Level")
	if tileset {
		Set(t, m, "Collision", `"Tileset"`)
		OK(t, m.SetCollision(wall, art.Block))
	}
	return ed, m, On[*rooms.WallRooms](ed, "Level")
}

// edit makes a random change, and gives how far it moved the cells.
func edit(t *testing.T, random *rand.Rand, m *tilemap.Tilemap) image.Point {
	at, number := image.Pt(random.IntN(m.Width()), random.IntN(m.Height())), []int{floor, floor, wall, wall, door, tile.None}[random.IntN(6)]
	switch random.IntN(16) {
	case 0:
		return Must(m.Grow(image.Rect(-random.IntN(3), -random.IntN(3), 1, 1)))
	case 1, 2:
		m.Scene().Find("Gate").SetPosition(m.CellCenter(at).Add(fixed.V(.1, .1)))
	case 3:
		m.Scene().Find("Gate").SetEnabled(random.IntN(3) > 0)
	case 4, 5, 6:
		OK(t, m.FillRect(at.X/2, at.Y, m.Width()/2+random.IntN(2), 1, number, 0))
	case 7, 8:
		OK(t, m.FillRect(at.X, 0, 1, m.Height(), number, 0))
	default:
		OK(t, m.SetTile(at, number, 0))
	}
	return image.Point{}
}

func TestRoomsMatchAFreshFloodAsTheyArePainted(t *testing.T) {
	for i, shape := range shapes {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		_, m, w := crowded(t, random, shape, i%2 == 0)
		o, shift := oracle{}, image.Point{}
		for n := range 50 {
			o = o.next(flood(m, w), shift)
			o.check(t, w, fmt.Sprint(shape, " edit ", n))
			shift = edit(t, random, m)
		}
	}
}

func TestRoomsMatchAFreshFloodInPlayAndAfterRewinds(t *testing.T) {
	for i, shape := range shapes {
		random := rand.New(rand.NewPCG(2, uint64(i)))
		ed, m, w := crowded(t, random, shape, i%2 == 1)
		game, heard := ed.Game, 0
		scene.Watch(w, w.Type().Field("Changed"), func(scene.Component, field.Value) error { heard++; return nil })
		OK(t, game.Start())
		// Each round is two steps: the edits are taken in by the first, and a rewind lands on its end.
		past, hashes := []oracle{oracle{}.next(flood(m, w), image.Point{})}, []uint64{game.Hash()}
		for n := range 60 {
			when, before := fmt.Sprint(shape, " round ", n), heard
			if n%6 == 5 {
				kept := max(len(past)-random.IntN(5), 2)
				past, hashes = past[:kept], hashes[:kept]
				OK(t, game.Seek(2*kept-3))
				past[kept-1].check(t, w, when+", rewound")
				Equal(t, game.Hash(), hashes[kept-1])
				OK(t, game.Step(1))
				Equal(t, heard, before)
				continue
			}
			o, shift := past[len(past)-1], image.Point{}
			for range 1 + random.IntN(3) {
				shift = shift.Add(edit(t, random, m))
				if random.IntN(4) == 0 {
					w.Refresh()
					o, shift = o.next(flood(m, w), shift), image.Point{}
					o.check(t, w, when+", refreshed")
				}
				w.Tints(m.Cells().Bounds()) // Drawing must not bear on the ids.
			}
			OK(t, game.Step(1))
			o = o.next(flood(m, w), shift)
			o.check(t, w, when)
			if differs := !slices.EqualFunc(o.rooms, past[len(past)-1].rooms, sameRoom); heard > before+1 || differs && heard == before {
				t.Fatalf("%s: Changed was raised %d times", when, heard-before)
			}
			past, hashes = append(past, o), append(hashes, game.Hash())
			OK(t, game.Step(1))
		}
		OK(t, game.Stop(false))
		oracle{}.next(flood(m, w), image.Point{}).check(t, w, shape+" stopped")
	}
}
