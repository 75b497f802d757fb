// Package palette draws the Palette, which is docked or lies over the Scene view's top left, with the tilesets, tiles, tools and layers.
// AddActions adds the painting actions that its buttons run.
package palette

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette/objects"
	"tilewright/palette/tileset"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/art"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// Palette holds only how the panel is being viewed. The brush itself belongs to the editor.
type Palette struct {
	// tab is the index of the tileset shown. It switches to the brush's tileset whenever the brush's tile differs from
	// lastBrushTile.
	tab, lastBrushTile int
	// revealing is true until the tiles have scrolled to the brush's tile.
	revealing bool
	zoom      float32
	kinds     objects.Kinds
	dragFrom  image.Point
	// toggling is true if the press on the tiles began with Ctrl.
	toggling bool
	// controlsHeight is the height of everything except the tiles in the last frame.
	controlsHeight float32
	// full is true if the palette has no room to grow.
	full bool
	// optionsInHeader is true if Bar drew the brush's options and the saved brushes in this frame.
	optionsInHeader bool
	// tilesHeight is how tall the tiles were in the last frame.
	tilesHeight float32
	// opacityDrag is the drag of a layer's opacity.
	opacityDrag ui.Gesture
	values      valueList
}

// New makes a palette.
func New() *Palette { return &Palette{zoom: 1, lastBrushTile: tile.None} }

// Bar draws the brush's options and the saved brushes in the Scene view's header, to leave the palette more room for
// tiles. If they do not fit the width, the palette draws them instead. Call Bar before Draw in each frame.
func (p *Palette) Bar(c *ui.Context, m *tilemap.Tilemap, width float32) {
	optionsWidth, keysWidth, gap := ui.Px(224), brush.Slots*(imgui.FrameHeight()+ui.Px(1)), ui.Px(12)
	p.optionsInHeader = optionsWidth+gap+keysWidth <= width
	if p.optionsInHeader {
		imgui.PushStyleColorVec4(imgui.ColFrameBg, ui.Surface.Vec())
		options(c, optionsWidth)
		imgui.PopStyleColor()
		imgui.SameLineV(0, gap)
		savedBrushes(c, m, keysWidth, ui.Surface)
	}
}

// Draw draws the palette for a layer at the cursor, no taller than a height, and returns its width. With a nil layer,
// it draws the tools for a conveyor.
func (p *Palette) Draw(c *ui.Context, m *tilemap.Tilemap, height float32) float32 {
	imgui.SetNextWindowSizeConstraints(ui.PxV(240, 0), ui.V(max(imgui.ContentRegionAvail().X*.7, ui.Px(240)), height))
	Frame("Palette", imgui.ChildFlagsResizeX, func() { p.contents(c, m, height) })
	takeDropped(c)
	return imgui.ItemRectSize().X
}

// contents draws the palette, no taller than a height with its padding if the tiles can shrink so far.
func (p *Palette) contents(c *ui.Context, m *tilemap.Tilemap, height float32) {
	if c.Editor.Objects.InUse() {
		p.objectTools(c, height)
		return
	}
	if m == nil {
		beltTools(c)
		return
	}
	start := imgui.CursorPosY()
	imgui.PushStyleColorVec4(imgui.ColChildBg, ui.Sunken.Vec())
	c.Editor.SceneView.Painter.FitTo(m)
	p.revealing = p.followBrush(c, m.Appearance()) || p.revealing
	p.tabs(c, m)
	top := imgui.CursorPosY()
	tallest := max(height-cmp.Or(p.controlsHeight, ui.Px(280)), ui.Px(64))
	p.tiles(c, m.Appearance(), tallest)
	tall := imgui.CursorPosY() - top
	if tall < p.tilesHeight { // What was picked may have gone out of sight.
		p.revealing = true
		c.Wake()
	}
	p.tilesHeight = tall
	p.namedTiles(c, m)
	p.terrains(c, m)
	// The weights go above the tools if the tiles shrink to make room, and otherwise below, so that the tools stay
	// under the pointer.
	if c.Editor.SceneView.BrushMode() == brush.Plain {
		p.full = tall >= tallest
	}
	if p.full {
		randomOptions(c, m)
	}
	tools(c, !p.optionsInHeader)
	if !p.full {
		randomOptions(c, m)
	}
	beltSwitch(c)
	p.layers(c, m)
	brushSummary(c, m)
	if !p.optionsInHeader {
		savedBrushes(c, m, imgui.ContentRegionAvail().X, ui.Sunken)
	}
	p.controlsHeight = imgui.CursorPosY() - start - tall + ui.Px(20)
	imgui.PopStyleColor()
}

// takeDropped lets a tileset or a prefab be dropped on the last item.
func takeDropped(c *ui.Context) {
	if dropped, ok := c.DropTarget(0, func(d ui.Dragged) bool {
		return d.File.Is(art.TilesetExtensions...) || d.File.Is(scene.PrefabExtension)
	}); ok {
		if dropped.File.Is(scene.PrefabExtension) {
			pickPrefab(c, dropped.File)
		} else {
			AddTileset(c, dropped.File)
		}
	}
}

// Frame draws the bordered panel that holds the palette, or whatever takes the palette's place.
func Frame(id string, flags imgui.ChildFlags, contents func()) {
	imgui.PushStyleColorVec4(imgui.ColChildBg, ui.Surface.Vec())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.PxV(8, 8))
	if imgui.BeginChildStrV(id, ui.PxV(240, 0), flags|imgui.ChildFlagsBorders|imgui.ChildFlagsAutoResizeY, 0) {
		contents()
	}
	imgui.EndChild()
	imgui.PopStyleVar()
	imgui.PopStyleColor()
}

// AddTileset adds an image to the selected map and picks its first tile. An image that has not been sliced yet opens
// in the Tileset Window.
func AddTileset(c *ui.Context, path field.Path) {
	first, err := c.Editor.Art.AddTileset(path, 0, 0)
	guessed := !c.Editor.Scene.Art.Entry(path).Tileset.HasCut()
	if !c.Report(err) && !c.Report(c.Editor.SceneView.SetTile(first)) && guessed && c.Actions.Has(tileset.SliceAction) {
		c.Report(c.Actions.Named(tileset.SliceAction).Run())
	}
}

// followBrush switches to the brush's tileset if the brush's tile has changed, and reports whether it has.
func (p *Palette) followBrush(c *ui.Context, appearance *display.Appearance) bool {
	number := c.Editor.SceneView.Tile()
	changed := number != p.lastBrushTile
	if i := appearance.IndexOf(number); changed && i >= 0 {
		p.tab = i
	}
	p.tab, p.lastBrushTile = min(p.tab, len(appearance.Tilesets)-1), number
	return changed
}

func (p *Palette) tiles(c *ui.Context, appearance *display.Appearance, tallest float32) {
	painter := c.Editor.SceneView.Painter
	g, visible := ui.BeginTileGrid(appearance, appearance.Tilesets[p.tab], ui.V(imgui.ContentRegionAvail().X, tallest), p.zoom)
	defer imgui.EndChild()
	if !visible {
		return
	}
	picked, turned := painter.Picked(), painter.Turn()
	g.Draw(c, nil)
	ui.Observe("palette tiles")
	at := g.At(imgui.MousePos())
	if imgui.IsItemActivated() {
		p.dragFrom, p.toggling = at, imgui.CurrentIO().KeyCtrl() && c.Actions.Has("Random")
		if p.toggling && g.Number(at) != tile.None {
			painter.ToggleTile(g.Number(at))
			p.lastBrushTile = painter.Tile()
		}
	}
	tiled := !painter.Erasing() && painter.Terrain() == "" && painter.Prefab() == "" && painter.StampLayers() == nil
	if imgui.IsItemActive() && imgui.IsMouseDown(imgui.MouseButtonLeft) && !p.toggling {
		if stamp := g.Set.Stamp(grid.Between(p.dragFrom, at)); g.Number(at) != tile.None && (!tiled || !slices.Equal(stamp.Cells, picked.Cells)) {
			painter.SetStamp(stamp)
			p.lastBrushTile = painter.Tile()
		}
		if painter.Tool().SelectsCells() {
			painter.SetTool(paint.Brush)
		}
	} else if imgui.IsItemHovered() && g.Number(at) != tile.None {
		low, high := g.Box(grid.One(at))
		imgui.WindowDrawList().AddRectFilled(low, high, ui.White.Alpha(.2).U32())
		ui.Tooltip(fmt.Sprintf("Tile %d%s. Drag over several to paint with them all. Ctrl+click mixes it in at random; Ctrl+wheel zooms.", g.Number(at), glyphNote(g.Number(at))), c.KeysOf("Previous Tile", "Next Tile"))
	}
	if wheel := imgui.CurrentIO().MouseWheel(); imgui.IsWindowHovered() && imgui.CurrentIO().KeyCtrl() && wheel != 0 {
		p.zoom = min(max(p.zoom*(1+wheel/5), .5), 6)
	}
	box, ok := boxOf(g, picked)
	if tiled && !ok && painter.Mode != brush.Plain {
		for _, number := range shownTiles(painter) {
			if g.Set.Has(number) {
				g.Highlight(grid.One(g.Set.PlaceOf(number)))
			}
		}
	} else if tiled && ok {
		low, high := g.Box(box)
		if len(picked.Cells) == 1 && turned != tile.AsDrawn {
			imgui.WindowDrawList().AddRectFilled(low, high, ui.Raised.U32())
			c.Pictures.Tile(appearance, painter.Stamp().Cells[0], low, high, ui.White)
		}
		ui.Highlight(low, high, ui.White)
		if p.revealing {
			p.revealing = !scrollTo(low, high)
		}
	}
}

// glyphNote is the character that stands for a tile in files, in brackets, or "" if the fonts lack it.
func glyphNote(number int) string {
	if !ui.HasGlyph(tile.Rune(number)) {
		return ""
	}
	return fmt.Sprintf(" (%c)", tile.Rune(number))
}

// boxOf returns the cells that a stamp covers in the palette, and false if the stamp did not come from there.
func boxOf(g *ui.TileGrid, stamp tile.Stamp) (image.Rectangle, bool) {
	first := stamp.Cells[0].Tile()
	if !g.Set.Has(first) {
		return image.Rectangle{}, false
	}
	box := image.Rectangle{Min: g.Set.PlaceOf(first), Max: g.Set.PlaceOf(first).Add(stamp.Size)}
	return box, box.In(g.Bounds) && slices.Equal(g.Set.Stamp(box).Cells, stamp.Cells)
}

// scrollTo scrolls a box into view. It returns false if the palette does not have its size yet.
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
