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
func cutOf(sheet *art.Sheet) (count image.Point, margin, spacing int) {
	if sheet.Layout != art.Plain {
		return sheet.ImageGrid(), 0, 0
	}
	return image.Pt(sheet.Columns, sheet.Rows), sheet.Tileset.Margin, sheet.Tileset.Spacing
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
	tile := w.set.Sheet.TileSize
	count, margin, spacing := cutOf(w.set.Sheet)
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

// offerSuggestion offers a likelier cut for an image that nobody has sliced. It reads the pixels once for each picture.
func (w *Window) offerSuggestion(picture *art.Picture) {
	sheet := w.set.Sheet
	if sheet.Tileset.HasCut() {
		return
	}
	if w.suggestionFor != picture {
		w.suggestionFor = picture
		w.suggestion, _ = w.commands.Suggestion() // Suggestion fails only if there is no picture.
	}
	cut := w.suggestion
	if cut == (detect.Cut{Size: sheet.TileSize}) {
		return
	}
	text := fmt.Sprintf("This looks like tiles of %d×%d pixels", cut.Size.X, cut.Size.Y)
	if cut.Layout != art.Plain {
		text = "This looks like an RPG Maker " + cut.Layout.Options()[cut.Layout] + " sheet"
	} else if cut.Spacing > 0 {
		text += fmt.Sprintf(", %d apart", cut.Spacing)
	}
	ui.Notice(ui.Caution, text+".")
	if form.Button("Cut It That Way", "Slices the image so, for every map that uses it.") {
		w.showResult(w.commands.Guess())
	}
}

func (w *Window) sliceSide() {
	picture, err := w.commands.Image()
	if err != nil {
		if w.set.Sheet.Err == nil {
			form.Note("This tileset is a collection of images, so there is nothing to cut.")
		}
		return
	}
	sheet := w.set.Sheet
	w.offerSuggestion(picture)
	form.Heading("Layout")
	if i := form.Chips(sheet.Layout.Options(), layoutHelps, int(sheet.Tileset.Layout)); i >= 0 {
		w.showResult(w.commands.SetLayout(art.Layout(i)))
	}
	form.Note(layoutHelps[sheet.Tileset.Layout])

	form.Heading("Tiles")
	size := sheet.TileSize
	_, margin, spacing := cutOf(sheet)
	imgui.BeginDisabledV(sheet.Layout != art.Plain)
	for _, row := range []struct {
		name, help string
		value      *int
	}{
		{"Width", "A tile's width in pixels.", &size.X}, {"Height", "A tile's height in pixels.", &size.Y},
		{"Margin", "Pixels between the image's edge and the first tile.", &margin}, {"Spacing", "Pixels between one tile and the next.", &spacing},
	} {
		form.Label(row.name)
		changed := form.Int(row.name, row.value, 1, -1)
		w.editLive("Slice Tileset", changed, func() error { return w.commands.Slice(size.X, size.Y, margin, spacing) })
		ui.Tooltip(row.help, "")
	}
	imgui.EndDisabled()
	sides := []int{8, 16, 24, 32, 48, 64}
	helps := ui.Map(sides, func(side int) string { return fmt.Sprintf("Plain tiles of %d×%[1]d pixels.", side) })
	current := slices.IndexFunc(sides, func(side int) bool { return size == image.Pt(side, side) })
	if i := form.Chips(ui.Map(sides, strconv.Itoa), helps, current); i >= 0 {
		w.showResult(w.commands.Slice(sides[i], sides[i], margin, spacing))
	}
	if form.Button("Guess Again", "Works out the size, margin, spacing and layout from the image's name and pixels.") {
		w.showResult(w.commands.Guess())
	}
	what := "tiles"
	if sheet.Quartered() {
		what = "autotiles, ready to paint"
	}
	form.Note(fmt.Sprintf("%d×%d pixels make %d %s.", picture.Size.X, picture.Size.Y, len(sheet.Tiles), what))
	if sheet.Quartered() {
		w.drawSample(1) // The first is usually plain ground, with no edges to show.
	} else if !tileset.IsASheet(sheet) {
		form.Note("If some of them join up, mark those in the Autotiles tab.")
	}
}
