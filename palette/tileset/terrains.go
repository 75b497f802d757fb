package tileset

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/art"
	"tilewright/world/editor/tileset"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

// currentSet is the terrain set that is marked, if the image has any.
func (w *Window) currentSet() (art.TerrainSet, bool) {
	sets := w.commands.Sheet().Tileset.Terrains
	if len(sets) == 0 {
		return art.TerrainSet{}, false
	}
	w.terrainSet = min(w.terrainSet, len(sets)-1)
	w.terrain = max(min(w.terrain, len(sets[w.terrainSet].Terrains)), 1)
	return sets[w.terrainSet], true
}

func colorOf(terrain art.Terrain) ui.Color {
	if color, err := field.ParseColor(terrain.Color); err == nil {
		return ui.ColorOf(color)
	}
	return ui.Accent
}

// fillPlace fills the part of a tile that stands for one of its four corners or four sides.
func fillPlace(kind art.TerrainKind, place int, low, high imgui.Vec2, color ui.Color) {
	middle, half := low.Add(high).Div(2), high.Sub(low).Div(2)
	at := func(step image.Point, by float32) imgui.Vec2 {
		return middle.Add(ui.V(half.X*float32(step.X), half.Y*float32(step.Y)).Mul(by))
	}
	list, step := imgui.WindowDrawList(), grid.Neighbors[place]
	before, after := grid.Neighbors[(place+7)%8], grid.Neighbors[(place+1)%8]
	switch kind {
	case art.Corners:
		list.AddTriangleFilled(at(before, 1), at(step, 1), at(after, 1), color.U32())
	case art.Edges:
		list.AddTriangleFilled(at(before, 1), at(after, 1), at(step, .3), color.U32())
	default:
		list.AddRectFilled(at(step, 2./3).Sub(half.Div(3)), at(step, 2./3).Add(half.Div(3)), color.U32())
	}
}

// placeAt returns the corner or side that is nearest to a point, among those that a kind of terrain marks.
func placeAt(kind art.TerrainKind, point, low, high imgui.Vec2) (nearest int) {
	off, least := point.Sub(low.Add(high).Div(2)), float32(100)
	for place, step := range grid.Neighbors {
		x, y := 3*off.X/(high.X-low.X)-float32(step.X), 3*off.Y/(high.Y-low.Y)-float32(step.Y)
		if tileset.HasMarkAt(kind, place) && x*x+y*y < least {
			nearest, least = place, x*x+y*y
		}
	}
	return nearest
}

func (w *Window) terrainSheet() {
	set, _ := w.currentSet()
	p := w.tiles(func(number int, low, high imgui.Vec2) {
		for place, terrain := range set.Marks[number] {
			if terrain > 0 && tileset.HasMarkAt(set.Kind, place) {
				fillPlace(set.Kind, place, low, high, colorOf(set.Terrains[terrain-1]).Alpha(.62))
			}
		}
	})
	w.gesture.Track(w.Editor.Scene, "Mark Terrain")
	if p.tile == tile.None || len(set.Terrains) == 0 {
		return
	}
	to, terrain := imgui.MousePos(), w.terrain
	_, places := placesAt(set.Kind, p.grid, to)
	low, high := p.grid.Box(grid.One(p.at))
	for _, place := range places {
		fillPlace(set.Kind, place, low, high, colorOf(set.Terrains[terrain-1]).Alpha(.5))
	}
	if !imgui.IsItemActive() {
		return
	}
	if imgui.IsMouseDown(imgui.MouseButtonRight) {
		terrain = 0
	}
	var moved imgui.Vec2
	w.picked = tileset.Single(p.tile)
	if !imgui.IsItemActivated() {
		moved = imgui.CurrentIO().MouseDelta()
	}
	steps := 1 + int(6*max(moved.X, -moved.X, moved.Y, -moved.Y)/min(p.grid.Cell.X, p.grid.Cell.Y)) // A quick stroke skips nothing.
	for step := range steps {
		number, places := placesAt(set.Kind, p.grid, to.Sub(moved.Mul(float32(step)/float32(steps))))
		for _, place := range places {
			if set, _ := w.currentSet(); set.Marks[number][place] != terrain {
				w.showResult(w.gesture.Add(func() error { return w.commands.Mark(w.terrainSet, number, place, terrain) }))
			}
		}
	}
}

// placesAt returns the tile under a point, and the corner or side there. With Shift held, it returns all the tile's
// corners and sides.
func placesAt(kind art.TerrainKind, g *ui.TileGrid, point imgui.Vec2) (number int, places []int) {
	number = g.Number(g.At(point))
	if number == tile.None {
		return number, nil
	}
	low, high := g.Box(grid.One(g.At(point)))
	under := placeAt(kind, point, low, high)
	for place := range grid.Neighbors {
		if place == under || imgui.CurrentIO().KeyShift() && tileset.HasMarkAt(kind, place) {
			places = append(places, place)
		}
	}
	return number - g.Set.First, places
}

var terrainKindHelps = []string{"Terrains meet at the tiles' corners, as sand meets grass.", "Terrains meet at the tiles' sides, as roads and fences do.", "Terrains meet at both the corners and the sides of tiles."}

// transformations shows a switch for each way in which the brush may turn the pieces of any set.
func (w *Window) transformations() {
	form.Heading("Turn pieces to fit")
	allowed := w.set.Sheet.Tileset.Transformations
	for i, option := range []struct {
		name, help string
		on         *bool
	}{
		{"Flip X", "The brush may mirror pieces left to right.", &allowed.FlipX},
		{"Flip Y", "The brush may turn pieces upside down.", &allowed.FlipY},
		{"Rotate", "The brush may rotate pieces in steps of 90°.", &allowed.Rotate},
		{"Prefer As Drawn", "Rotates or flips a piece only when no piece fits as it is drawn.", &allowed.PreferAsDrawn},
	} {
		ui.FlowAfterFirst(i, ui.ChipWidth(option.name))
		if ui.Chip(option.name, option.name, *option.on, option.help) {
			*option.on = !*option.on
			w.showResult(w.commands.SetTransformations(allowed.FlipX, allowed.FlipY, allowed.Rotate, allowed.PreferAsDrawn))
		}
	}
}

func (w *Window) terrainSide() {
	form.Heading("Terrain sets")
	names := ui.Map(w.set.Sheet.Tileset.Terrains, func(set art.TerrainSet) string { return cmp.Or(set.Name, "Unnamed") })
	i := form.Chips(append(names, "+ Set"), append(slices.Repeat([]string{"Chooses this terrain set, to mark tiles with."}, len(names)), "Adds a set of terrains that meet each other."), min(w.terrainSet, len(names)-1))
	switch {
	case i == len(names):
		w.showResult(w.Editor.Scene.Do("Add Terrain Set", func() (err error) {
			w.terrainSet, err = w.commands.AddTerrainSet(fmt.Sprint("Set ", i+1), art.Corners)
			if err == nil {
				w.terrain, err = w.commands.AddTerrain(w.terrainSet, "Terrain 1")
			}
			return err
		}))
	case i >= 0:
		w.terrainSet = i
	}
	set, ok := w.currentSet()
	if !ok {
		form.Note("A terrain set holds kinds of ground that meet, such as sand, grass and water. Add a set, then paint over the tiles to show where each kind is.")
		return
	}
	imgui.PushIDInt(int32(w.terrainSet))
	defer imgui.PopID()
	imgui.Dummy(ui.PxV(0, 2))
	w.editLive("Rename Terrain Set", form.TextBox("set name", "Name", &set.Name, besideButton(), 0), func() error { return w.commands.ChangeTerrainSet(w.terrainSet, set.Name, set.Kind) })
	imgui.SameLine()
	if removeButton("remove set", "Removes this set and its marks.") {
		w.showResult(w.commands.RemoveTerrainSet(w.terrainSet))
	}
	if kind := form.Chips(set.Kind.Options(), terrainKindHelps, int(set.Kind)); kind >= 0 {
		w.showResult(w.commands.ChangeTerrainSet(w.terrainSet, set.Name, art.TerrainKind(kind)))
	}
	w.transformations()
	form.Heading("Terrains")
	for i, terrain := range set.Terrains {
		w.terrainRow(i+1, terrain)
	}
	if form.Button("+ Terrain", "Adds a terrain to this set.") {
		number, err := w.commands.AddTerrain(w.terrainSet, fmt.Sprint("Terrain ", len(set.Terrains)+1))
		w.terrain = max(number, 1)
		w.showResult(err)
	}
	if len(set.Marks) > 0 {
		w.drawScene([2]int{w.terrainSet, w.terrain}, func() (*scene.Scene, error) { return w.commands.TerrainSampleScene(w.terrainSet, w.terrain) })
	}
	if first := w.firstPicked(); set.Marks[first] != [8]int{} {
		form.Heading("Weight of the tile last marked")
		w.weightRow(first)
	}
}

func (w *Window) terrainRow(number int, terrain art.Terrain) {
	imgui.PushIDInt(int32(number))
	defer imgui.PopID()
	if ui.IconButton(fmt.Sprint("mark with ", number), ui.BrushIcon, number == w.terrain, "Marks tiles with this terrain.") {
		w.terrain = number
	}
	color := colorOf(terrain).Field()
	change := func() error { return w.commands.ChangeTerrain(w.terrainSet, number, terrain.Name, color) }
	parts := [3]float32{float32(color.R) / 255, float32(color.G) / 255, float32(color.B) / 255}
	imgui.SameLine()
	changed := imgui.ColorEdit3V("##color", &parts, imgui.ColorEditFlagsNoInputs)
	color.R, color.G, color.B = uint8(parts[0]*255+.5), uint8(parts[1]*255+.5), uint8(parts[2]*255+.5)
	w.editLive("Change Terrain", changed, change)
	imgui.SameLine()
	w.editLive("Rename Terrain", form.TextBox(fmt.Sprint("terrain name ", number), "Name", &terrain.Name, besideButton(), 0), change)
	if imgui.IsItemActivated() {
		w.terrain = number
	}
	imgui.SameLine()
	if removeButton("remove terrain", "Removes this terrain and its marks.") {
		w.showResult(w.commands.RemoveTerrain(w.terrainSet, number))
	}
}
