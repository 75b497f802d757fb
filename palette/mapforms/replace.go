package mapforms

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/editor"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/display"
)

// ReplaceTitle names the window.
const ReplaceTitle = "Replace Tile"

// Replace is the Replace Tile window. It floats, so that tiles can be picked up from the map too.
type Replace struct {
	ui.Floating
	// tiles holds the tile to find and the tile to put in its place. A click sets the element at the index choosing.
	tiles    [2]int
	choosing int
	within   editor.Reach
	// tab is the tileset shown, and brush the brush's tile when it was last looked at.
	tab, brush int
	counter    cellCounter
}

// cellCounter counts the cells that would change. It counts a few layers in each frame, so that a large scene does not
// stall the window.
type cellCounter struct {
	of    countQuery
	left  []tilemap.Substitution
	count int
}

type countQuery struct {
	layer   *tilemap.Tilemap
	version uint64
	tile    int
	within  editor.Reach
}

func (c *cellCounter) advance(art *editor.Art, now countQuery) (done bool) {
	const budget = 8 * time.Millisecond
	if now != c.of {
		*c = cellCounter{of: now}
		c.left, _ = art.Replacing(now.tile, now.within) // A map is selected.
	}
	for began := time.Now(); len(c.left) > 0 && time.Since(began) < budget; c.left = c.left[1:] {
		c.count += c.left[0].Layer.CountOf(c.left[0].From)
	}
	return len(c.left) == 0
}

// Open shows the window, to replace the brush's tile.
func (r *Replace) Open(c *ui.Context) {
	brush := c.Editor.SceneView.Tile()
	*r = Replace{tiles: [2]int{brush, brush}, choosing: 1, within: editor.WholeMap, brush: brush}
	r.Raise()
	r.showTilesetOf(c.Editor.Tilemap().Appearance(), brush)
}

// Close hides the window.
func (r *Replace) Close() { *r = Replace{} }

func (r *Replace) showTilesetOf(appearance *display.Appearance, number int) {
	if i := appearance.IndexOf(number); i >= 0 {
		r.tab = i
	}
}

func (r *Replace) choose(number int) { r.tiles[r.choosing], r.choosing = number, 1 }

// Draw draws the window while it is open.
func (r *Replace) Draw(c *ui.Context) {
	m := c.Editor.Tilemap()
	if !r.Visible || m == nil {
		r.Close()
		return
	}
	if brush := c.Editor.SceneView.Tile(); brush != r.brush {
		r.brush = brush
		r.choose(brush)
		r.showTilesetOf(m.Appearance(), brush)
	}
	screen := imgui.MainViewport()
	imgui.SetNextWindowPosV(screen.WorkPos().Add(ui.V(screen.WorkSize().X-ui.Px(8), ui.Px(40))), imgui.CondAppearing, ui.V(1, 0))
	imgui.SetNextWindowSize(ui.PxV(340, 0))
	r.DrawWindow(ReplaceTitle, imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoSavedSettings, func() { r.contents(c, m) })
}

func (r *Replace) contents(c *ui.Context, m *tilemap.Tilemap) {
	appearance, width := m.Appearance(), (imgui.ContentRegionAvail().X-ui.Px(28))/2
	r.drawChoice(c, appearance, 0, "Find", width)
	imgui.SameLineV(0, ui.Px(28))
	ui.RightIcon.Draw(ui.V(imgui.ItemRectMax().X+ui.Px(14), ui.ItemCenter().Y), ui.Px(18), ui.DimInk)
	r.drawChoice(c, appearance, 1, "Replace with", width)
	form.Note([]string{"Click the tile to find", "Click the tile to put there"}[r.choosing] + ", or Ctrl+click it on the map.")
	r.grid(c, appearance)
	form.Label("On")
	helps := []string{"The selected layer.", "Every layer of this map, except locked layers and layers that rules fill in.", "Every map in the scene that uses this tile's image."}
	if i := form.Chips([]string{"This Layer", "This Map", "Scene"}, helps, int(r.within)); i >= 0 {
		r.within = editor.Reach(i)
	}
	counted := r.counter.advance(c.Editor.Art, countQuery{m, m.Scene().Version(), r.tiles[0], r.within})
	found := cells(r.counter.count) + " to change. Turns are kept."
	if !counted {
		found = "Counting…"
		c.Wake()
	} else if r.within == editor.OneLayer && m.Locked {
		found = "This layer is locked."
	} else if r.counter.count == 0 {
		found = "No cell there holds that tile."
	}
	idle := r.tiles[0] == r.tiles[1] || counted && r.counter.count == 0
	focused := imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows)
	escaped := imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) && focused
	if idle && r.counter.count > 0 {
		found = cells(r.counter.count) + ". Now pick the tile to put there."
	}
	ui.Text(found)
	ui.Observe(found)
	pressed := ui.Buttons("Close", "Replace")
	switch {
	case pressed == 0 || escaped:
		r.Visible = false
	case pressed == 1 && !idle:
		c.RunTask("Replacing the tile", func() error {
			count, err := c.Editor.Art.ReplaceTile(r.tiles[0], r.tiles[1], r.within)
			r.Visible = err != nil
			if err == nil {
				c.Editor.Log.Print("Replaced the tile in " + cells(count))
			}
			return err
		})
	}
	if r.Visible && focused {
		c.Actions.Focused = ReplaceTitle
	}
}

func cells(count int) string {
	if count == 1 {
		return "1 cell"
	}
	return message.NewPrinter(language.English).Sprintf("%d cells", count)
}

// drawChoice draws one of the two tiles. A click on it makes the next pick set that tile.
func (r *Replace) drawChoice(c *ui.Context, appearance *display.Appearance, which int, name string, width float32) {
	if imgui.InvisibleButton(name, ui.V(width, ui.Px(48))) {
		r.choosing = which
		r.showTilesetOf(appearance, r.tiles[which])
	}
	ui.Observe(name)
	low, high, list := imgui.ItemRectMin(), imgui.ItemRectMax(), imgui.WindowDrawList()
	list.AddRectFilledV(low, high, ui.Sunken.U32(), ui.Px(4), 0)
	if which == r.choosing {
		list.AddRectV(low, high, ui.Accent.U32(), ui.Px(4), 0, ui.Px(2))
	}
	list.AddRectFilled(low.Add(ui.PxV(8, 8)), low.Add(ui.PxV(40, 40)), ui.Raised.U32())
	c.Pictures.Tile(appearance, tile.Of(r.tiles[which], tile.AsDrawn), low.Add(ui.PxV(8, 8)), low.Add(ui.PxV(40, 40)), ui.White)
	caption := fmt.Sprint("Tile ", r.tiles[which])
	if r.tiles[which] == tile.None {
		caption = "Nothing"
	}
	ui.DrawText(low.Add(ui.PxV(48, 15)), ui.DimInk, name)
	ui.DrawText(low.Add(ui.PxV(48, 33)), ui.Ink, caption)
}

func (r *Replace) grid(c *ui.Context, appearance *display.Appearance) {
	titles := ui.TilesetTitles(appearance.Tilesets)
	r.tab = min(r.tab, len(titles)-1)
	if i := ui.Combo("Tiles of", titles, r.tab, imgui.ContentRegionAvail().X-ui.ChipWidth("Nothing")-ui.Px(4)); i >= 0 {
		r.tab = i
	}
	imgui.SameLineV(0, ui.Px(4))
	if ui.Chip("nothing", "Nothing", r.tiles[1] == tile.None, "Erases the cells that hold the tile.") {
		r.tiles[1] = tile.None
	}
	bar := imgui.CurrentStyle().ScrollbarSize()
	g := ui.NewTileGrid(appearance, appearance.Tilesets[r.tab], imgui.ContentRegionAvail().X-bar, 1)
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("tiles", ui.V(0, min(g.Size().Y+bar, ui.Px(240))), 0, imgui.WindowFlagsHorizontalScrollbar) {
		return
	}
	g.Draw(c, func(number int, low, high imgui.Vec2) {
		switch number {
		case r.tiles[0]:
			ui.Highlight(low, high, ui.Caution)
		case r.tiles[1]:
			ui.Highlight(low, high, ui.White)
		}
	})
	ui.Observe("replacement tiles")
	if number := g.Number(g.At(imgui.MousePos())); imgui.IsItemClicked() && number != tile.None {
		r.choose(number)
	}
}
