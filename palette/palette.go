// Package palette is the panel at the Scene view's top left: tilesets, tiles, tools and layers.
package palette

import (
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette/tileset"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/paint"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Palette remembers only how it is being looked at.
type Palette struct {
	// tab is the tileset shown. It follows the brush whenever that picks another tile than followed.
	tab, followed int
	// revealing says that the tiles have yet to scroll to the brush's.
	revealing bool
	zoom      float32
	dragFrom  image.Point
	// terrainsTall is the room that the terrains took in the last frame.
	terrainsTall float32
}

// New makes a palette.
func New() *Palette { return &Palette{zoom: 1, followed: tile.None} }

const smartIcon ui.Icon = "l 2.5 13.5 9 7;l 11 1.5 11 8.5;l 7.5 5 14.5 5;d 5 3.5 0.9;d 13 11 0.9"

var toolIcons = []ui.Icon{ui.SelectIcon, ui.BrushIcon, ui.RectangleIcon, ui.FillIcon, ui.LineIcon}

// Draw draws the palette for a layer, or with none for a conveyor, at the cursor, no taller than a height, and gives its width.
func (p *Palette) Draw(c *ui.Context, m *tilemap.Tilemap, height float32) float32 {
	imgui.PushStyleColorVec4(imgui.ColChildBg, ui.Surface.Vec())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.PxV(8, 8))
	imgui.SetNextWindowSizeConstraints(ui.PxV(240, 0), ui.V(max(imgui.ContentRegionAvail().X*.7, ui.Px(240)), height))
	open := imgui.BeginChildStrV("Palette", ui.PxV(240, 0), imgui.ChildFlagsBorders|imgui.ChildFlagsResizeX|imgui.ChildFlagsAutoResizeY, 0)
	if open && m == nil {
		beltTools(c)
	} else if open {
		imgui.PushStyleColorVec4(imgui.ColChildBg, ui.Sunken.Vec())
		c.Editor.SceneView.Painter.Suit(m)
		p.revealing = p.follow(c, m.Look()) || p.revealing
		p.tabs(c, m)
		p.tiles(c, m.Look(), max(height-ui.Px(210)-p.terrainsTall, ui.Px(64)))
		p.terrains(c, m)
		tools(c)
		beltSwitch(c)
		layers(c, m)
		brush(c, m.Look())
		imgui.PopStyleColor()
	}
	imgui.EndChild()
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	if dropped, ok := c.DropTarget(0, func(d ui.Dragged) bool { return d.File.Is(art.TilesetExtensions...) }); ok {
		AddTileset(c, dropped.File)
	}
	return imgui.ItemRectSize().X
}

// AddTileset adds an image to the selected map and picks its first tile. One with no tileset file opens in the Tileset Window.
func AddTileset(c *ui.Context, path field.Path) {
	first, guessed, err := c.Editor.Art.Import(path)
	if !c.Report(err) && !c.Report(c.Editor.SceneView.SetTile(first)) && guessed && c.Actions.Has(tileset.SliceAction) {
		c.Report(c.Actions.Named(tileset.SliceAction).Run())
	}
}

// follow turns to the brush's tileset when the brush has changed, and says whether it has.
func (p *Palette) follow(c *ui.Context, look *tilemap.Look) bool {
	number := c.Editor.SceneView.Tile()
	changed := number != p.followed
	if i := slices.IndexFunc(look.Tilesets, func(set tilemap.Tileset) bool { return set.Has(number) }); changed && i >= 0 {
		p.tab = i
	}
	p.tab, p.followed = min(p.tab, len(look.Tilesets)-1), number
	return changed
}

func (p *Palette) tabs(c *ui.Context, m *tilemap.Tilemap) {
	for i, set := range m.Look().Tilesets {
		if i > 0 {
			ui.Flow(ui.ChipWidth(set.Title()))
		}
		if ui.Chip(fmt.Sprint("tileset", i), set.Title(), i == p.tab) {
			p.tab = i
		}
		ui.Tooltip(fmt.Sprintf("%s: tiles %d to %d", set.Title(), set.First, set.First+set.Count-1), "")
	}
	if c.Actions.Has("Add Tileset to Tilemap…") {
		ui.Flow(imgui.FrameHeight() + ui.Px(4))
		c.ActionButton("Add Tileset to Tilemap…", ui.PlusIcon)
	}
	if set := m.Look().Tilesets[p.tab]; set.Sheet != nil && c.Actions.Has(tileset.Title) {
		ui.Flow(imgui.FrameHeight() + ui.Px(4))
		if ui.IconButton("edit tileset", tileset.Icon, false) {
			if v := c.Editor.SceneView; !set.Has(v.Tile()) {
				c.Report(v.SetTile(set.First))
			}
			c.Report(c.Actions.Named(tileset.Title).Run())
		}
		ui.Tooltip("Edits this tileset: slicing, autotiles, animations and collisions.", c.Actions.Named(tileset.Title).Shortcut())
	}
}

func (p *Palette) tiles(c *ui.Context, look *tilemap.Look, tallest float32) {
	painter, room := c.Editor.SceneView.Painter, imgui.ContentRegionAvail().X
	bar := imgui.CurrentStyle().ScrollbarSize()
	g := ui.NewTileGrid(look, look.Tilesets[p.tab], room, p.zoom)
	if g.Size().Y > tallest {
		room -= bar
		g = ui.NewTileGrid(look, look.Tilesets[p.tab], room, p.zoom)
	}
	height := g.Size().Y
	if g.Size().X > room {
		height += bar
	}
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("tiles", ui.V(0, min(height, tallest)), 0, imgui.WindowFlagsHorizontalScrollbar) {
		return
	}
	picked, turned := painter.Picked(), painter.Turn()
	g.Draw(c, nil)
	ui.Observe("palette tiles")
	at := g.At(imgui.MousePos())
	if imgui.IsItemActivated() {
		p.dragFrom = at
	}
	if imgui.IsItemActive() && imgui.IsMouseDown(imgui.MouseButtonLeft) {
		if stamp := g.Set.Stamp(grid.Between(p.dragFrom, at)); g.Number(at) != tile.None && (painter.Terrain() != "" || !slices.Equal(stamp.Cells, picked.Cells)) {
			painter.SetStamp(stamp)
			p.followed = painter.Tile()
		}
	} else if imgui.IsItemHovered() && g.Number(at) != tile.None {
		low, high := g.Box(grid.One(at))
		imgui.WindowDrawList().AddRectFilled(low, high, ui.White.Alpha(.2).U32())
		ui.Tooltip(fmt.Sprintf("Tile %d (%c). Drag over several to paint with them all; Ctrl+wheel zooms.", g.Number(at), tile.Rune(g.Number(at))), "[ and ]")
	}
	if wheel := imgui.CurrentIO().MouseWheel(); imgui.IsWindowHovered() && imgui.CurrentIO().KeyCtrl() && wheel != 0 {
		p.zoom = min(max(p.zoom*(1+wheel/5), .5), 6)
	}
	if box, ok := boxOf(g, picked); ok && painter.Terrain() == "" {
		low, high := g.Box(box)
		if len(picked.Cells) == 1 && turned != tile.AsDrawn {
			imgui.WindowDrawList().AddRectFilled(low, high, ui.Raised.U32())
			c.Pictures.Tile(look, painter.Stamp().Cells[0], low, high, ui.White)
		}
		if ui.Highlight(low, high, ui.White); p.revealing {
			p.revealing = !scrollTo(low, high)
		}
	}
}

// boxOf is where a stamp is in the palette, if it came from there.
func boxOf(g *ui.TileGrid, stamp tile.Stamp) (image.Rectangle, bool) {
	first := stamp.Cells[0].Tile()
	if !g.Set.Has(first) {
		return image.Rectangle{}, false
	}
	box := image.Rectangle{Min: g.Place(first), Max: g.Place(first).Add(stamp.Size)}
	return box, box.In(g.Bounds()) && slices.Equal(g.Set.Stamp(box).Cells, stamp.Cells)
}

// scrollTo waits, and says false, while the palette has yet to take its size.
func scrollTo(low, high imgui.Vec2) bool {
	list := imgui.WindowDrawList()
	if list.ClipRectMax().Y-list.ClipRectMin().Y < min(high.Y-low.Y, imgui.WindowHeight()/2) {
		return false
	}
	above, below := low.Sub(list.ClipRectMin()), high.Sub(list.ClipRectMax())
	imgui.SetScrollXFloat(imgui.ScrollX() + min(above.X, max(below.X, 0)))
	imgui.SetScrollYFloat(imgui.ScrollY() + min(above.Y, max(below.Y, 0)))
	return true
}

// button is an action's button, or an empty place in the row if the Context lacks the action.
func button(c *ui.Context, name string, icon ui.Icon) {
	if c.Actions.Has(name) {
		c.ActionButton(name, icon)
	} else {
		imgui.Dummy(ui.V(0, 0))
	}
}

func tools(c *ui.Context) {
	for i, icon := range toolIcons {
		button(c, paint.Tool(i).String(), icon)
		imgui.SameLineV(0, 0)
	}
	imgui.SetCursorPosX(imgui.CursorPosX() + imgui.ContentRegionAvail().X - 3*(imgui.FrameHeight()+ui.Px(4)))
	button(c, "Smart Brush", smartIcon)
	imgui.SameLineV(0, 0)
	button(c, "Turn Clockwise", ui.TurnIcon)
	imgui.SameLineV(0, 0)
	button(c, "Flip Left to Right", ui.FlipIcon)
}

func layers(c *ui.Context, painting *tilemap.Tilemap) {
	imgui.Separator()
	for i, layer := range painting.Layers() {
		e := layer.Entity()
		if i > 0 {
			ui.Flow(ui.ChipWidth(e.Name()))
		}
		opacity := float32(1)
		if !e.Shown() || !layer.Visible {
			opacity = .5
		}
		imgui.PushStyleVarFloat(imgui.StyleVarAlpha, opacity)
		if ui.Chip(fmt.Sprint("layer", e.ID()), e.Name(), layer == painting) {
			c.Report(c.Editor.SceneView.ShowLayer(e))
		}
		imgui.PopStyleVar()
		ui.Tooltip("Paint on "+e.Name(), "PageUp and PageDown")
	}
	defer imgui.Separator()
	if !c.Actions.Has("Add Layer to Tilemap") {
		return
	}
	add := c.Actions.Named("Add Layer to Tilemap")
	if ui.Flow(ui.ChipWidth("+ Layer")); ui.Chip("add layer", "+ Layer", false) {
		c.Report(add.Run())
	}
	ui.Tooltip(add.Help, add.Shortcut())
}

// brush shows what will be painted, as it is turned, beside the hint.
func brush(c *ui.Context, look *tilemap.Look) {
	painter, side := c.Editor.SceneView.Painter, ui.Px(36)
	stamp := painter.Stamp()
	lineDetail, piece, laysPieces := lineLook(c)
	if laysPieces {
		stamp = tile.Single(tile.Of(piece, painter.Turn()))
	}
	imgui.Dummy(ui.V(side, side))
	low := imgui.ItemRectMin()
	imgui.WindowDrawList().AddRectFilledV(low, imgui.ItemRectMax(), ui.Sunken.U32(), ui.Px(4), 0)
	const mostShown = 12
	shown := image.Pt(min(stamp.Size.X, mostShown), min(stamp.Size.Y, mostShown))
	each := float32(int(ui.Px(32)) / max(shown.X, shown.Y))
	corner := ui.ItemCenter().Sub(ui.V(float32(shown.X), float32(shown.Y)).Mul(each / 2))
	for i := range shown.X * shown.Y {
		at := image.Pt(i%shown.X, i/shown.X)
		from := corner.Add(ui.V(float32(at.X), float32(at.Y)).Mul(each))
		c.Pictures.Tile(look, stamp.At(at), from, from.Add(ui.V(each, each)), ui.White)
	}
	detail := fmt.Sprintf("Tile %d · Shift erases", painter.Tile())
	if painter.Tool() == paint.Select {
		detail = "Click to select, drag to move"
	} else if laysPieces {
		detail = lineDetail
	} else if painter.Terrain() != "" {
		detail = "Terrain · Shift erases"
	} else if len(stamp.Cells) > 1 {
		detail = fmt.Sprintf("%d×%d stamp · Shift erases", stamp.Size.X, stamp.Size.Y)
	}
	left, room := low.X+side+ui.Px(8), imgui.ContentRegionAvail().X-side-ui.Px(8)
	ui.DrawText(ui.V(left, low.Y+side*.25), ui.Ink, ui.Shortened(painter.Hint(), room))
	ui.PushFont(ui.Regular, .87)
	ui.DrawText(ui.V(left, low.Y+side*.76), ui.DimInk, ui.Shortened(detail, room))
	imgui.PopFont()
	ui.Observe(painter.Hint())
}
