package tileset

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/art"
	"tilewright/world/art/detect"
	"tilewright/world/editor/tileset"
)

// cutOf returns how the image itself is cut. For an RPG Maker layout, this differs from how the palette shows the
// tiles.
func cutOf(sheet *art.Sheet) detect.Cut {
	if sheet.Layout != art.Plain {
		return detect.Cut{Size: sheet.TileSize, Layout: sheet.Layout}
	}
	return detect.Cut{Size: sheet.TileSize, Margin: sheet.Tileset.Margin, Spacing: sheet.Tileset.Spacing}
}

func (w *Window) sliceSheet() {
	whole, err := w.commands.Image()
	if err != nil {
		w.tiles(func(int, imgui.Vec2, imgui.Vec2) {})
		return
	}
	scale := w.scaleFor(whole.Size, ui.Px(8))
	size := ui.Floor(ui.At(whole.Size).Mul(scale))
	size = ui.V(max(size.X, 1), max(size.Y, 1))
	w.center(size)
	imgui.InvisibleButton("image", size)
	ui.Observe("tileset image")
	corner, list := imgui.ItemRectMin(), imgui.WindowDrawList()
	list.AddRectFilled(corner, corner.Add(size), ui.Raised.U32())
	w.Pictures.Draw(whole, corner, corner.Add(size), ui.White)
	fill := func(box image.Rectangle, color ui.Color) { // Never thinner than a line.
		low, high := ui.Floor(corner.Add(ui.At(box.Min).Mul(scale))), ui.Floor(corner.Add(ui.At(box.Max).Mul(scale)))
		list.AddRectFilled(low, ui.V(max(high.X, low.X+ui.Px(1)), max(high.Y, low.Y+ui.Px(1))), color.U32())
	}
	cut, count := cutOf(w.set.Sheet), image.Pt(w.set.Sheet.Columns, w.set.Sheet.Rows)
	if cut.Layout != art.Plain {
		count = w.set.Sheet.ImageGrid()
	}
	if hovered := w.guesses.hovered; hovered != nil {
		cut = *hovered
		fitting := func(length, side int) int { return (length - cut.Margin + cut.Spacing) / (side + cut.Spacing) }
		count = image.Pt(fitting(whole.Size.X, cut.Size.X), fitting(whole.Size.Y, cut.Size.Y))
	}
	tile, margin, spacing := cut.Size, cut.Margin, cut.Spacing
	ink := ui.Accent.Alpha(min(.9, scale*float32(tile.X)/ui.Px(16)))
	gaps := func(count, side, length int, each func(from, to int)) {
		from := 0
		for i := range count {
			each(from, margin+i*(side+spacing))
			from = margin + i*(side+spacing) + side
		}
		each(min(from, length), length)
	}
	gaps(count.X, tile.X, whole.Size.X, func(from, to int) { fill(image.Rect(from, 0, to, whole.Size.Y), ink) })
	gaps(count.Y, tile.Y, whole.Size.Y, func(from, to int) { fill(image.Rect(0, from, whole.Size.X, to), ink) })

	if w.set.Sheet.Layout != art.Plain {
		return
	}
	far := imgui.MouseDragDelta()
	drawn := image.Pt(int(max(far.X, -far.X)/scale+.5), int(max(far.Y, -far.Y)/scale+.5))
	if imgui.IsItemActive() && min(drawn.X, drawn.Y) > 0 {
		from, to := imgui.MousePos().Sub(far), imgui.MousePos()
		ui.Highlight(ui.V(min(from.X, to.X), min(from.Y, to.Y)), ui.V(max(from.X, to.X), max(from.Y, to.Y)), ui.White)
	}
	const smallest = 4
	w.editLive("Slice Tileset", imgui.IsItemActive() && min(drawn.X, drawn.Y) >= smallest && drawn != tile, func() error {
		return w.commands.Slice(drawn.X, drawn.Y, margin, spacing)
	})
}

var layoutHelps = []string{
	"Tiles in rows, all one size.", "RPG Maker's animated water and waterfalls.", "RPG Maker's ground autotiles.", "RPG Maker's roofs and walls.",
	"RPG Maker's wall tops and faces.", "RPG Maker's plain ground tiles.", "RPG Maker's objects.",
}

// offsetRows draws the tile offset.
func (w *Window) offsetRows() {
	form.Heading("Tile Offset")
	offset := w.commands.Offset()
	w.numberRows("Set Tile Offset", func() error { return w.commands.SetOffset(offset) },
		numberRow{"Right", "Draws every tile this many pixels right of its cell, or left if negative.", &offset.X},
		numberRow{"Down", "Draws every tile this many pixels below its cell, or above if negative.", &offset.Y})
}

type numberRow struct {
	name, help string
	value      *int
}

// numberRows draws a box for each of some numbers, and makes an edit while any of them changes.
func (w *Window) numberRows(label string, edit func() error, rows ...numberRow) {
	for _, row := range rows {
		form.Label(row.name)
		w.editLive(label, form.Int(row.name, row.value, 1, -1), edit)
		ui.Tooltip(row.help, "")
	}
}

func (w *Window) sliceSide() {
	picture, err := w.commands.Image()
	if err != nil {
		if w.set.Sheet.Err == nil {
			form.Note("This tileset is a collection of images, so there is nothing to cut.")
			w.offsetRows()
		}
		return
	}
	sheet := w.set.Sheet
	w.offerGuesses(picture)
	form.Heading("Layout")
	if i := form.Chips(sheet.Layout.Options(), layoutHelps, int(sheet.Tileset.Layout)); i >= 0 {
		w.showResult(w.commands.SetLayout(art.Layout(i)))
	}
	form.Note(layoutHelps[sheet.Tileset.Layout])

	form.Heading("Tiles")
	cut := cutOf(sheet)
	size, margin, spacing := cut.Size, cut.Margin, cut.Spacing
	imgui.BeginDisabledV(sheet.Layout != art.Plain)
	w.numberRows("Slice Tileset", func() error { return w.commands.Slice(size.X, size.Y, margin, spacing) },
		numberRow{"Width", "A tile's width in pixels.", &size.X},
		numberRow{"Height", "A tile's height in pixels.", &size.Y},
		numberRow{"Margin", "Pixels between the image's edge and the first tile.", &margin},
		numberRow{"Spacing", "Pixels between one tile and the next.", &spacing})
	imgui.EndDisabled()
	sides := []int{8, 16, 24, 32, 48, 64}
	helps := ui.Map(sides, func(side int) string { return fmt.Sprintf("Plain tiles of %d×%[1]d pixels.", side) })
	current := slices.IndexFunc(sides, func(side int) bool { return size == image.Pt(side, side) })
	if i := form.Chips(ui.Map(sides, strconv.Itoa), helps, current); i >= 0 {
		w.showResult(w.commands.Slice(sides[i], sides[i], margin, spacing))
	}
	what := "tiles"
	if sheet.Quartered() {
		what = "autotiles, ready to paint"
	}
	form.Note(fmt.Sprintf("%d×%d pixels make %d %s.", picture.Size.X, picture.Size.Y, len(sheet.Tiles), what))
	if !tileset.IsASheet(sheet) {
		form.Note("If some of them join up, mark those in the Autotiles tab.")
	}
	w.offsetRows()
	if sheet.Quartered() {
		w.drawSample(1) // The first is usually plain ground, with no edges to show.
	}
}
