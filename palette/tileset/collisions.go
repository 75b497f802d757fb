package tileset

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/art"
	"tilewright/world/editor/tileset"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

const (
	collisionsTab = "Collisions"
	collisionHint = "Left-click a tile to give it the next collision type, or right-click for the previous one."
)

// Mark is the symbol that stands for a collision type, with the type's name and explanation.
type Mark struct {
	Icon       ui.Icon
	Color      ui.Color
	Name, Help string
}

var symbols = [...]Mark{
	art.Block:   {"f 3 3 13 3 13 13 3 13", ui.Danger, "Block Collision", "The whole tile blocks movement."},
	art.Wall:    {"p 3.5 3.5 12.5 3.5 12.5 12.5 3.5 12.5", ui.White, "Wall Collision", "Only the outer edge of an autotile's area blocks movement."},
	art.Fence:   {"l 6.3 2.5 5.3 13.5;l 10.7 2.5 9.7 13.5;l 2.8 6 13.8 6;l 2.2 10 13.2 10", ui.Success, "Fence Collision", "Blocks movement along the line of a fence."},
	art.Overlay: {"f 8 1.5 10.5 9.2 8 11 5.5 9.2;f 1.3 6.3 14.7 6.3 8 11;f 8 6.3 12.2 14.2 5.5 9.2;f 8 6.3 10.5 9.2 3.8 14.2", ui.Caution, "Overlay", "Never blocks movement, and is drawn over characters."},
}

// symbol draws an icon on a dark background in a tile's middle, so that it shows on any art.
func symbol(icon ui.Icon, low, high imgui.Vec2, color ui.Color) {
	middle, side := low.Add(high).Div(2), min(max((high.X-low.X)*.5, ui.Px(14)), ui.Px(30))
	half := ui.V(side, side).Div(2)
	imgui.WindowDrawList().AddRectFilledV(middle.Sub(half), middle.Add(half), ui.Backdrop.Alpha(.78).U32(), side/5, 0)
	icon.Draw(middle, side*.86, color)
}

// collisionGrid draws a tileset's tiles with their collision marks, and changes the type of a tile that is clicked.
func collisionGrid(c *ui.Context, g *ui.TileGrid) error {
	p := drawGrid(c, g, func(number int, low, high imgui.Vec2) {
		MarkOf(g.Set.Sheet.Tileset.Tiles[number].Collision).Draw(low, high)
	})
	for button, by := range map[imgui.MouseButton]int{imgui.MouseButtonLeft: 1, imgui.MouseButtonRight: -1} {
		if p.clicked(button) {
			return c.Editor.Art.TilesetOf(g.Set).StepCollision(p.tile, by)
		}
	}
	return nil
}

func legendLine(kind art.Collision) {
	symbols[kind].Icon.Inline(symbols[kind].Color)
	imgui.SameLine()
	ui.Text("- " + symbols[kind].Name)
	ui.Observe(symbols[kind].Name)
}

func (w *Window) collisionButtons() {
	commands := w.commands
	if form.Button("Clear", "Makes every tile shown Passable.") {
		w.ask("Every tile of this sub-tileset becomes Passable, in every map that uses it.", "Clear All", commands.Clear)
	}
	help, why := "Sets RPG Maker's collisions: A1 and wall tops to Wall, A3 and wall faces to Block.", commands.WhyNoDefault()
	imgui.SameLine()
	imgui.BeginDisabledV(why != nil)
	if form.Button("Default Configuration", help) {
		w.ask("A1 tiles and A4's wall tops become Wall, and A3 tiles and A4's wall faces Block. A2 and A5 stay as they are.", "Set Them", commands.DefaultConfiguration)
	}
	imgui.EndDisabled()
}

func (w *Window) collisionSheet() {
	groups := tileset.SubTilesets(w.appearance)
	group := groups[w.groupIn(groups)]
	if len(group) == 1 {
		g := w.gridOf(w.set, w.set.Sheet.Rows)
		w.center(g.Size())
		w.collisionsOf(g)
		return
	}
	rows := 0
	for _, set := range group {
		rows += set.Sheet.Rows + 1
	}
	for _, set := range group {
		imgui.PushIDInt(int32(set.First))
		g := w.gridOf(set, rows)
		g.Cell = ui.Floor(g.Cell.Mul(max(ui.Px(40)*w.zoom/g.Cell.X, 1)))
		indent := imgui.CursorPosX() + float32(int(max(w.room.X-g.Size().X, 0)/2))
		imgui.SetCursorPosX(indent)
		ui.Dim(set.Sheet.Layout.Options()[set.Sheet.Layout] + " · " + set.Title())
		imgui.SetCursorPosX(indent)
		w.collisionsOf(g)
		imgui.PopID()
	}
}

func (w *Window) collisionsOf(g *ui.TileGrid) {
	err := collisionGrid(w.Context, g)
	if imgui.IsItemActivated() {
		w.showResult(err)
	}
	ui.Observe("collisions of " + g.Set.Title())
}

func (w *Window) collisionSide() {
	form.Heading("Legend")
	for kind := art.Block; kind <= art.Overlay; kind++ {
		legendLine(kind)
		imgui.IndentV(ui.Px(22))
		form.Note(symbols[kind].Help)
		imgui.UnindentV(ui.Px(22))
	}
	form.Note("A tile with no symbol is Passable. Wall and Fence are meant for autotiles.")
	if w.commands.WhyNoDefault() != nil {
		form.Heading("Default Configuration is off")
		form.Note("This is meant for RPG Maker's A sheets. On this sheet it would turn ordinary tiles into walls.")
		ui.Observe("why no default")
	}
	offerTilesetCollision(w.Context, w.shown)
}

// offerTilesetCollision warns that a map ignores the collision types, and offers to change that.
func offerTilesetCollision(c *ui.Context, m *tilemap.Tilemap) {
	m = m.Map()
	if m.Collision == tilemap.ByTileset {
		return
	}
	imgui.Dummy(ui.PxV(0, 6))
	ui.Notice(ui.Caution, m.Entity().Name()+"'s Collision is Solid, so it does not use these types.")
	if form.Button("Use Tileset Collision", "Sets the map's Collision to Tileset.") {
		c.Report(scene.Set(m, "Collision", field.TextOf("Tileset")))
	}
}

// MarkOf returns the mark of a collision type. The mark of Passable has no icon.
func MarkOf(kind art.Collision) Mark { return symbols[kind] }

// Draw draws the mark in a tile's middle.
func (m Mark) Draw(low, high imgui.Vec2) {
	if m.Icon != "" {
		symbol(m.Icon, low, high, m.Color)
	}
}
