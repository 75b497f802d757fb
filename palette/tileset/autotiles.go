package tileset

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx/snapshot"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/art"
	"tilewright/world/art/detect"
	"tilewright/world/editor/tileset"
	"tilewright/world/scene"
	"tilewright/world/tile"
)

var (
	runColors = []ui.Color{ui.Success, ui.Caution, 0xC77DFFFF, 0x3FE0D0FF, 0xFF7DC4FF}
	kindNames = []string{"16 Sides", "47 Blob", "Dual Grid"}
	kindHelps = []string{"16 tiles. The one shown depends on which sides have a matching neighbor.", "47 tiles. The one shown depends on which sides and corners have a matching neighbor.", "16 tiles, drawn half a cell off the grid. The one shown depends on which of its corners are painted."}
)

func (w *Window) autoHint() string {
	switch {
	case w.clickMode == choosingPiece:
		return "Click the tile that this piece should be."
	case w.clickMode == choosingJoins:
		return "Click the tiles that it should join. Click one again to take it out."
	case w.clickMode == choosingVariants:
		return "Click the tiles that may show in its place. Click one again to take it out."
	case w.set.Sheet.Quartered():
		return "Each of these is an autotile already. Click one to see it painted."
	}
	return "Drag over an autotile's block to mark it, or click its first tile. Ctrl+drag adds pieces that lie elsewhere."
}

func (w *Window) autoSheet() {
	first, runOf := w.firstPicked(), map[int]int{}
	for i, run := range w.commands.Runs() {
		for _, piece := range run.Tiles() {
			runOf[piece] = i
		}
	}
	joins, variants := tile.ListOf(w.commands.Info(w.commands.FirstPiece(first)).Joins), tile.ListOf(w.commands.Info(first).Variants)
	current := w.commands.RunOf(first)
	p := w.tiles(func(number int, low, high imgui.Vec2) {
		if run, ok := runOf[number]; ok {
			color, strength := runColors[run%len(runColors)], float32(.45)
			if run == current {
				strength = 1
			}
			imgui.WindowDrawList().AddRectV(low.Add(ui.PxV(1, 1)), high.Sub(ui.PxV(1, 1)), color.Alpha(strength).U32(), 0, 0, ui.Px(2))
		}
		switch {
		case number == first:
			ui.Highlight(low, high, ui.White)
		case variants.Has(number):
			badge(low, high, ui.Caution, "or")
		case joins.Has(number):
			badge(low, high, ui.Accent, "+")
		}
	})
	tiles, ok := w.trackDrag(p)
	switch {
	case !ok:
	case w.clickMode == choosingPiece:
		if w.showResult(w.commands.SetPiece(current, w.piece, tiles[0].First)) {
			w.picked, w.clickMode = tileset.Single(tiles[0].First), normalClick
		}
	case w.clickMode == choosingJoins:
		w.showResult(w.commands.SetJoins(first, toggled(joins, tiles)))
	case w.clickMode == choosingVariants:
		w.showResult(w.commands.SetVariants(first, toggled(variants, tiles)))
	case imgui.CurrentIO().KeyCtrl() && current >= 0:
		w.block = tile.ListOf(slices.AppendSeq(slices.Collect(w.blockOf(w.commands.Runs()[current]).All()), tiles.All()))
		w.afterMarking(w.commands.RecognizeRun(w.block))
	case single(tiles) || w.set.Sheet.Quartered():
		w.picked, w.block, w.err = tileset.Single(tiles[0].First), nil, nil
	default:
		w.block = tiles
		w.afterMarking(w.commands.RecognizeRun(tiles))
	}
}

func toggled(list, tiles tile.List) tile.List {
	for number := range tiles.All() {
		list = list.Toggled(number)
	}
	return list
}

// afterMarking shows the result of marking an autotile and, on success, picks the autotile's middle piece.
func (w *Window) afterMarking(index int, err error) {
	if w.showResult(err) {
		w.picked = tileset.Single(w.commands.Runs()[index].Middle())
	}
}

func (w *Window) autoSide() {
	first := w.firstPicked()
	if first == tile.None {
		ui.EmptyState(ui.MapIcon, "No tile is picked", "Drag over an autotile's block:", "the pieces are detected from the art.")
		if w.set.Sheet.Quartered() {
			w.picked = tileset.Single(0)
		}
		return
	}
	index := w.commands.RunOf(first)
	if index >= 0 {
		form.Heading("Autotile")
	} else {
		w.pickedHeading("")
	}
	w.drawSample(first)
	if index >= 0 {
		w.runForm(index, w.commands.Runs()[index])
	} else if !w.set.Sheet.Quartered() {
		form.Heading("Start an autotile here")
		if kind := form.Chips(kindNames, kindHelps, -1); kind >= 0 {
			w.afterMarking(w.commands.MarkRunAt(first, art.RunKind(kind)))
		}
	}
	form.Heading("Other tiles")
	if index >= 0 || w.set.Sheet.Quartered() {
		w.modeChip(choosingJoins, "Joins", len(w.commands.Info(w.commands.FirstPiece(first)).Joins), "Then click tiles that this autotile joins too, such as a wall's door.")
		imgui.SameLine()
	}
	variants := w.commands.Info(first).Variants
	w.modeChip(choosingVariants, "Variants", len(variants), "Then click tiles that may show at random in place of the picked one.")
	if len(variants) > 0 {
		for _, number := range append([]int{first}, variants...) {
			w.weightRow(number)
		}
	}
}

func (w *Window) modeChip(mode clickMode, name string, count int, help string) {
	if count > 0 {
		name = fmt.Sprintf("%s (%d)", name, count)
	}
	if on := w.clickMode == mode; ui.Chip(fmt.Sprint("mode", mode), name, on, help) {
		w.clickMode = mode
		if on {
			w.clickMode = normalClick
		}
	}
}

func (w *Window) weightRow(number int) {
	imgui.PushIDInt(int32(number))
	defer imgui.PopID()
	low, high, _ := square(0, imgui.FrameHeight())
	w.drawTile(number, low, high)
	weight := float32(1)
	if given := w.commands.Info(number).Weight; given != nil {
		weight = float32(*given)
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(-1)
	changed := imgui.DragFloatV("##weight", &weight, .02, 0, 1000, "Weight %.2f", imgui.SliderFlagsAlwaysClamp)
	w.editLive("Set Weight", changed, func() error { return w.commands.SetWeight(tileset.Single(number), float64(int(weight*100+.5))/100) })
	ui.Tooltip("How often this tile is picked, compared with the others. Drag, or double-click to type.", "")
}

// blockOf returns the tiles that an autotile was marked from, or its pieces if those tiles are not known.
func (w *Window) blockOf(run art.Run) tile.List {
	if slices.ContainsFunc(run.Pieces, w.block.Has) {
		return w.block
	}
	return tile.ListOf(run.Tiles())
}

func (w *Window) runForm(index int, run art.Run) {
	if kind := form.Chips(kindNames, kindHelps, int(run.Kind)); kind >= 0 {
		w.afterMarking(w.commands.MarkRun(w.blockOf(run), art.RunKind(kind)))
	}
	ui.Flow(imgui.FrameHeight())
	if removeButton("remove run", "Turns this autotile back into ordinary tiles.") {
		w.clickMode = normalClick
		w.showResult(w.commands.RemoveRun(index))
	}
	if run.Kind == art.DualGrid && form.Button("Paint the Other Ground", "Swaps which of the autotile's two kinds of ground the brush paints.") {
		w.afterMarking(index, w.commands.InvertRun(index))
	}
	form.Heading("Pieces")
	const across = 8
	side := float32(int(imgui.ContentRegionAvail().X/across)) - ui.Px(4)
	for piece, role := range run.Kind.Order() {
		low, high, pressed := square(piece, side)
		w.drawTile(run.Pieces[piece], low, high)
		on := w.clickMode == choosingPiece && w.piece == piece
		drawRole(role, run.Kind, ui.V(high.X-ui.Px(13), high.Y-ui.Px(13)))
		frameSquare(on)
		ui.Observe(fmt.Sprint("piece ", piece))
		ui.Tooltip("The dots show where this piece joins. If its tile is wrong, click here and then the right tile.", "")
		if pressed {
			w.clickMode, w.piece = choosingPiece, piece
			if on {
				w.clickMode = normalClick
			}
		}
	}
}

// drawRole draws a three by three grid of dots that shows on which sides a piece joins.
func drawRole(role art.Neighbors, kind art.RunKind, corner imgui.Vec2) {
	list, pitch := imgui.WindowDrawList(), ui.Px(4)
	list.AddRectFilled(corner, corner.Add(ui.PxV(13, 13)), ui.Backdrop.Alpha(.85).U32())
	dot := func(step imgui.Vec2) {
		low := corner.Add(ui.PxV(5, 5)).Add(step.Mul(pitch))
		list.AddRectFilled(low, low.Add(ui.PxV(3, 3)), ui.White.U32())
	}
	if kind != art.DualGrid {
		dot(ui.V(0, 0))
	}
	for place, step := range grid.Neighbors {
		if detect.Reaches(role, place) {
			dot(ui.At(step))
		}
	}
}

// sample caches the picture of a sample scene, with the sheet and the key that it was made for.
type sample struct {
	sheet   *art.Sheet
	key     [2]int
	picture *art.Picture
}

// drawSample shows some ground painted with a tile, as the game would draw it.
func (w *Window) drawSample(number int) {
	w.drawScene([2]int{number}, func() (*scene.Scene, error) { return w.commands.SampleScene(number) })
}

// drawScene shows a scene, which it makes again only when the tileset or the key has changed.
func (w *Window) drawScene(key [2]int, build func() (*scene.Scene, error)) {
	width := imgui.ContentRegionAvail().X
	if sheet := w.commands.Sheet(); w.sample.sheet != sheet || w.sample.key != key {
		w.sample = sample{sheet, key, nil}
		if s, err := build(); err == nil {
			const finest = 64 // Pixels to a tile.
			if v, err := snapshot.Whole(s, nil, min(1, finest/float64(max(sheet.TileSize.X, 1)))); err == nil {
				w.sample.picture = snapshot.View(s, v, ui.Backdrop.Field())
			}
		}
	}
	imgui.Dummy(ui.Floor(ui.V(width, width*.62)))
	ui.Observe("painted patch")
	imgui.WindowDrawList().AddRectFilledV(imgui.ItemRectMin(), imgui.ItemRectMax(), ui.Backdrop.U32(), ui.Px(6), 0)
	if w.sample.picture != nil {
		w.Pictures.Fit(w.sample.picture, imgui.ItemRectMin().Add(ui.PxV(3, 3)), imgui.ItemRectMax().Sub(ui.PxV(3, 3)), ui.White)
	}
}
