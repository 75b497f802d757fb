package griff

import (
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/art"
	"tilewright/world/editor/griff"
	"tilewright/world/tile"
)

// canvas is the zoom and pan of the view of the picked tiles.
type canvas struct {
	// zoom is screen pixels per image pixel, or 0 to fit the view. pan is the offset of the tiles' middle from the
	// view's middle.
	zoom, wheel float32
	pan         imgui.Vec2
	noGrid      bool
	panning     bool
	// area is the size in pixels of the picked tiles. scale and corner are the zoom and the screen position at which
	// they were last drawn.
	area   image.Point
	scale  float32
	corner imgui.Vec2
}

var zoomStops = []float32{.125, .25, .5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96}

func (c *canvas) fit() { c.zoom, c.pan = 0, imgui.Vec2{} }

// zoomBy zooms by some steps. The point at the offset about from the view's middle stays still.
func (c *canvas) zoomBy(stops int, about imgui.Vec2) {
	c.zoom = ui.StepAlong(zoomStops, c.scale, stops)
	if c.scale > 0 {
		c.pan = c.pan.Sub(about).Mul(c.zoom / c.scale).Add(about)
	}
}

func (c *canvas) onScreen(pixel image.Point) imgui.Vec2 {
	return ui.Floor(c.corner.Add(ui.At(pixel).Mul(c.scale)))
}

func (c *canvas) pixelAt(point imgui.Vec2) image.Point {
	at := ui.Floor(point.Sub(c.corner).Div(c.scale))
	return image.Pt(int(at.X), int(at.Y))
}

// place works out where the tiles go in a box of the screen.
func (c *canvas) place(low, size imgui.Vec2, area image.Point, wraps bool) {
	if area != c.area {
		c.area = area
		c.fit()
	}
	c.scale = c.zoom
	if c.zoom == 0 {
		room := size.Sub(ui.PxV(4, 4))
		if wraps {
			room = room.Mul(.7) // So that the seams can be seen, and drawn over.
		}
		c.scale = min(room.X/float32(area.X), room.Y/float32(area.Y))
		if c.scale > 1 {
			c.scale = float32(int(c.scale))
		}
	}
	half := ui.At(area).Mul(c.scale / 2)
	c.pan = ui.V(min(max(c.pan.X, -half.X), half.X), min(max(c.pan.Y, -half.Y), half.Y))
	c.corner = ui.Floor(low.Add(size.Div(2)).Add(c.pan).Sub(half))
}

var checkerboard = func() *art.Picture {
	picture := art.NewPicture(image.Pt(256, 256))
	for at := range art.Points(picture.Bounds()) {
		picture.Row(at.Y)[at.X] = [...]art.Pixel{0xFF555A66, 0xFF666C79}[(at.X+at.Y)%2]
	}
	return picture
}()

// drawCheckerboard fills a box with the checkerboard that stands for transparency.
func (w *Window) drawCheckerboard(low, high imgui.Vec2, square float32, tint ui.Color) {
	list := imgui.WindowDrawList()
	list.PushClipRectV(low, high, true)
	from := low.Add(ui.Floor(list.ClipRectMin().Sub(low).Div(2 * square)).Mul(2 * square))
	w.Pictures.Draw(checkerboard, from, from.Add(ui.At(checkerboard.Size).Mul(square)), tint)
	list.PopClipRect()
}

func (w *Window) drawCanvas(size imgui.Vec2, ready bool) {
	low, list := imgui.CursorScreenPos(), imgui.WindowDrawList()
	imgui.InvisibleButtonV("canvas", size, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	list.AddRectFilledV(low, low.Add(size), ui.Backdrop.U32(), ui.Px(4), 0)
	area := w.image.Area()
	if area.X == 0 {
		return
	}
	w.navigate(low.Add(size.Div(2)))
	w.place(low, size, area, w.image.Wrap)
	if ready {
		w.handlePointer()
	}
	list.PushClipRectV(low, low.Add(size), true)
	defer list.PopClipRect()
	w.drawTiles()
	if !w.noGrid {
		w.drawGrid(low, low.Add(size))
		w.drawCellShape()
	}
	ui.ObserveBox("pixels", w.onScreen(image.Point{}), w.onScreen(area))
	caption := fmt.Sprint("Tile ", w.firstTile())
	if at := w.pixelAt(imgui.MousePos()); imgui.IsItemHovered() && !w.panning && (w.image.Wrap || at.In(image.Rectangle{Max: area})) {
		w.drawCursor(at)
		at = at.Mod(image.Rectangle{Max: area})
		caption = fmt.Sprintf("%d, %d", at.X, at.Y)
	}
	ui.PushFont(ui.Regular, .87)
	label := ui.TextSize(caption).Add(ui.PxV(10, 4))
	at := ui.V(low.X, low.Y+size.Y-label.Y)
	list.AddRectFilledV(at, at.Add(label), ui.Backdrop.Alpha(.8).U32(), ui.Px(4), 0)
	ui.DrawText(at.Add(ui.V(ui.Px(5), label.Y/2)), ui.DimInk, caption)
	imgui.PopFont()
}

func (w *Window) navigate(middle imgui.Vec2) {
	io := imgui.CurrentIO()
	w.panning = w.panning && imgui.IsItemActive()
	if imgui.IsItemActivated() {
		w.panning = imgui.IsMouseClickedBool(imgui.MouseButtonMiddle) || imgui.IsKeyDown(imgui.KeySpace)
	} else if w.panning {
		w.pan = w.pan.Add(io.MouseDelta())
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if imgui.IsItemHovered() {
		w.wheel += io.MouseWheel()
	}
	if stops := int(w.wheel); stops != 0 {
		w.wheel -= float32(stops)
		w.zoomBy(stops, imgui.MousePos().Sub(middle))
	}
}

// handlePointer turns the pointer's presses and moves into strokes on the image.
func (w *Window) handlePointer() {
	io := imgui.CurrentIO()
	if imgui.IsItemActivated() && !w.panning {
		w.Report(w.image.Press(w.activeTool(), w.pixelAt(imgui.MousePos()), io.KeyShift() || imgui.IsMouseClickedBool(imgui.MouseButtonRight)))
	} else if w.image.Stroking() {
		path := w.PointerPath() // The path covers only the left button, and can be ahead of ImGui's pointer.
		if imgui.IsMouseDown(imgui.MouseButtonRight) && imgui.IsMousePosValid() {
			path = []imgui.Vec2{imgui.MousePos()}
		}
		w.image.Move(ui.Map(path, w.pixelAt)...)
	}
	if !imgui.IsItemActive() {
		w.image.Release()
	}
}

// drawTiles draws the picked tiles. With Wrap Around on, it also draws dimmer copies round them.
func (w *Window) drawTiles() {
	sheet, picked, copies := w.image.Sheet(), w.image.Picked(), grid.One(image.Point{})
	if w.image.Wrap {
		list := imgui.WindowDrawList()
		first, last := w.pixelAt(list.ClipRectMin()), w.pixelAt(list.ClipRectMax())
		copies = image.Rect(first.X/w.area.X-1, first.Y/w.area.Y-1, last.X/w.area.X+1, last.Y/w.area.Y+1).Intersect(copies.Inset(-2))
	}
	each := image.Pt(w.area.X/picked.Dx(), w.area.Y/picked.Dy())
	for n := range art.Points(copies) {
		corner, tint := image.Pt(n.X*w.area.X, n.Y*w.area.Y), ui.White
		if n != (image.Point{}) {
			tint = 0xB4B4B4FF
		}
		w.drawCheckerboard(w.onScreen(corner), w.onScreen(corner.Add(w.area)), max(w.scale/2, ui.Px(8)), tint)
		for place := range art.Points(picked.Sub(picked.Min)) {
			from := corner.Add(image.Pt(place.X*each.X, place.Y*each.Y))
			low, high := w.onScreen(from), w.onScreen(from.Add(each))
			if picture := sheet.CutoutAt(picked.Min.Add(place)).Picture; picture != nil && imgui.IsRectVisibleVec2(low, high) {
				w.Pictures.Draw(picture, low, high, tint)
			}
		}
	}
}

func (w *Window) drawGrid(low, high imgui.Vec2) {
	list, picked := imgui.WindowDrawList(), w.image.Picked()
	from, to := w.onScreen(image.Point{}), w.onScreen(w.area)
	inView := image.Rectangle{Min: w.pixelAt(low), Max: w.pixelAt(high).Add(image.Pt(1, 1))}.Intersect(image.Rectangle{Min: image.Pt(1, 1), Max: w.area})
	lines := func(step image.Point, color ui.Color) {
		for x := (inView.Min.X + step.X - 1) / step.X * step.X; x < inView.Max.X; x += step.X {
			at := w.onScreen(image.Pt(x, 0))
			list.AddRectFilled(at, ui.V(at.X+1, to.Y), color.U32())
		}
		for y := (inView.Min.Y + step.Y - 1) / step.Y * step.Y; y < inView.Max.Y; y += step.Y {
			at := w.onScreen(image.Pt(0, y))
			list.AddRectFilled(at, ui.V(to.X, at.Y+1), color.U32())
		}
	}
	if w.scale >= ui.Px(6) {
		lines(image.Pt(1, 1), ui.Black.Alpha(.16))
	}
	lines(image.Pt(w.area.X/picked.Dx(), w.area.Y/picked.Dy()), ui.Accent.Alpha(.6))
	if w.image.Wrap {
		list.AddRect(from, to, ui.Accent.Alpha(.6).U32())
	}
}

// drawCellShape outlines, on one tile, the diamond or hexagon that it stands on.
func (w *Window) drawCellShape() {
	number := w.firstTile()
	if w.appearance.Rectangular() || w.image.Picked().Size() != image.Pt(1, 1) || number < 0 {
		return
	}
	geometry, box, list := w.appearance.Geometry(w.appearance.Cell), w.appearance.Box(tile.Of(number, tile.AsDrawn)), imgui.WindowDrawList()
	for _, corner := range geometry.Outline(grid.One(image.Point{})) {
		x, y := corner.Sub(geometry.Center(image.Point{})).Floats()
		at := ui.At(w.appearance.Cell).Div(2).Add(ui.V(float32(x), -float32(y))).Sub(ui.At(box.Min))
		list.PathLineTo(w.corner.Add(ui.V(at.X*float32(w.area.X)/float32(box.Dx()), at.Y*float32(w.area.Y)/float32(box.Dy())).Mul(w.scale)))
	}
	list.PathStrokeV(ui.Accent.Alpha(.8).U32(), imgui.DrawFlagsClosed, ui.Px(1))
}

// drawCursor frames the pixels that a press would colour.
func (w *Window) drawCursor(at image.Point) {
	cursor, tool, io, list := grid.One(at), w.activeTool(), imgui.CurrentIO(), imgui.WindowDrawList()
	if tool == griff.Pencil || tool == griff.Eraser || tool == griff.Line {
		cursor = griff.PencilBox(at, w.image.Size)
	}
	low, high := w.onScreen(cursor.Min), w.onScreen(cursor.Max)
	if tool != griff.Eraser && tool != griff.Picker && !io.KeyShift() && !w.image.Stroking() {
		list.AddRectFilled(low, high, ui.ColorOf(w.image.Color).U32())
	}
	list.AddRect(low.Sub(ui.V(1, 1)), high.Add(ui.V(2, 2)), ui.Black.Alpha(.7).U32())
	list.AddRect(low, high.Add(ui.V(1, 1)), ui.White.U32())
}

// activeTool returns the tool that a press would use: the color picker while Ctrl or Alt is held.
func (w *Window) activeTool() griff.Tool {
	if io := imgui.CurrentIO(); io.KeyCtrl() || io.KeyAlt() {
		return griff.Picker
	}
	return w.image.Tool
}
