package ingame

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette"
	"tilewright/palette/tileset"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/art"
	"tilewright/world/editor/paint"
	"tilewright/world/field"
	"tilewright/world/game/mapedit"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// collisionPanel is the panel that takes the palette's place while collisions are being set.
type collisionPanel struct {
	active bool
	tab    int
	// hovered is the tile under the pointer in this frame, or tile.None.
	hovered      int
	legendHeight float32
}

var listMarks = map[mapedit.Collision]tileset.Mark{
	mapedit.Passable:  {Help: "Can be walked on or through."},
	mapedit.OneWay:    {Icon: "l 2 3.5 14 3.5;l 8 7 8 14;l 5 10 8 7 11 10", Color: ui.Success, Help: "A platform to jump up through and land on."},
	mapedit.Ladder:    {Icon: "l 5 2 5 14;l 11 2 11 14;l 5 5.5 11 5.5;l 5 10.5 11 10.5", Color: ui.Caution, Help: "Never blocks, and can be climbed."},
	mapedit.SlopeUp:   {Icon: "f 2.5 13 13.5 3 13.5 13", Color: ui.White, Help: "A slope that rises to the right."},
	mapedit.SlopeDown: {Icon: "f 2.5 3 13.5 13 2.5 13", Color: ui.White, Help: "A slope that falls to the right."},
}

func markOf(kind mapedit.Collision) tileset.Mark {
	if mark, listed := listMarks[kind]; listed {
		return mark
	}
	return tileset.MarkOf(art.Collision(kind))
}

// stepOnClick gives a tile the next collision type if the last item was clicked, or the previous type on a
// right-click.
func (s *session) stepOnClick(number int) {
	kinds, by := s.component.CollisionTypes(), 0
	if imgui.IsItemClickedV(imgui.MouseButtonLeft) {
		by = 1
	} else if imgui.IsItemClickedV(imgui.MouseButtonRight) {
		by = len(kinds) - 1
	}
	if by != 0 && number != tile.None {
		s.Report(s.component.SetCollision(number, kinds[(max(slices.Index(kinds, s.draft.CollisionOf(number)), 0)+by)%len(kinds)]))
	}
}

// hoverTile finds the tile that is visible under the pointer on the map, lets a click change its collision type, and
// returns the outline to draw.
func (s *session) hoverTile() *paint.Preview {
	picker := paint.NewPainter()
	picker.Smart = true
	aim := picker.PreviewPick(paint.Pointer{Map: s.draft.Map(), At: s.view.Pointer})
	s.collisions.hovered = aim.Map.GetTile(aim.Outline.Min)
	s.stepOnClick(s.collisions.hovered)
	return aim
}

// draw draws the panel at the cursor, no taller than a height, and returns its width.
func (p *collisionPanel) draw(s *session, height float32) float32 {
	appearance := s.draft.Map().Appearance()
	if i := appearance.IndexOf(p.hovered); i >= 0 {
		p.tab = i
	}
	p.tab = min(p.tab, len(appearance.Tilesets)-1)
	imgui.SetNextWindowSizeConstraints(ui.V(0, 0), ui.V(ui.Px(240), height))
	palette.Frame("Collisions", 0, func() {
		if i := form.Chips(ui.TilesetTitles(appearance.Tilesets), nil, p.tab); i >= 0 {
			p.tab = i
		}
		p.tiles(s, appearance, max(height-imgui.CursorPosY()-p.legendHeight-ui.Px(16), ui.Px(64)))
		top := imgui.CursorPosY()
		p.legend(s)
		p.legendHeight = imgui.CursorPosY() - top
	})
	p.hovered = tile.None
	return imgui.ItemRectSize().X
}

func (p *collisionPanel) tiles(s *session, appearance *display.Appearance, tallest float32) {
	bar := imgui.CurrentStyle().ScrollbarSize()
	g := ui.NewTileGrid(appearance, appearance.Tilesets[p.tab], imgui.ContentRegionAvail().X-bar, 1)
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("tiles", ui.V(0, min(g.Size().Y+bar, tallest)), 0, imgui.WindowFlagsHorizontalScrollbar) {
		return
	}
	g.Draw(s.Context, func(number int, low, high imgui.Vec2) { markOf(s.draft.CollisionOf(number)).Draw(low, high) })
	ui.Observe("collision tiles")
	if imgui.IsItemHovered() {
		p.hovered = g.Number(g.At(imgui.MousePos()))
		s.stepOnClick(p.hovered)
	}
	if g.Set.Has(p.hovered) {
		g.Highlight(grid.One(g.Set.PlaceOf(p.hovered)))
	}
}

// legend lists the collision types, and highlights the type of the tile under the pointer.
func (p *collisionPanel) legend(s *session) {
	left := imgui.CursorPosX()
	for i, kind := range s.component.CollisionTypes() {
		mark, ink := markOf(kind), ui.DimInk
		if p.hovered != tile.None && s.draft.CollisionOf(p.hovered) == kind {
			ink = ui.White
		}
		if i%2 == 1 {
			imgui.SameLineV(left+ui.Px(112), 0)
		}
		imgui.BeginGroup()
		if mark.Icon == "" {
			imgui.Dummy(ui.V(ui.Px(16), imgui.TextLineHeight()))
		} else {
			mark.Icon.Inline(mark.Color)
		}
		imgui.SameLine()
		ui.ColoredText(ink, field.Label(kind.String()))
		imgui.EndGroup()
		ui.Tooltip(mark.Help, "")
	}
	imgui.Separator()
	ui.SmallWrapped(.87, ui.DimInk, "Click a tile, here or on the map, for its next type. Right-click goes back.")
}
