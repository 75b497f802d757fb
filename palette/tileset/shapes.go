package tileset

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/art"
	"tilewright/world/editor/tileset"
	"tilewright/world/field"
)

func onScreen(corner [2]float64, low, high imgui.Vec2) imgui.Vec2 {
	return low.Add(ui.V(float32(corner[0])*(high.X-low.X), float32(corner[1])*(high.Y-low.Y)))
}

func drawPolygon(polygon art.Polygon, low, high imgui.Vec2, color ui.Color) {
	list, area := imgui.WindowDrawList(), 0.0
	for i, c := range polygon {
		next := polygon[(i+1)%len(polygon)]
		area += c[0]*next[1] - c[1]*next[0]
	}
	if area < 0 { // ImGui fills clockwise shapes only.
		polygon = slices.Clone(polygon)
		slices.Reverse(polygon)
	}
	path := func() {
		for _, corner := range polygon {
			list.PathLineTo(onScreen(corner, low, high))
		}
	}
	path()
	list.PathFillConcave(color.Alpha(.4).U32())
	path()
	list.PathStrokeV(ui.Backdrop.Alpha(.7).U32(), imgui.DrawFlagsClosed, ui.Px(3))
	path()
	list.PathStrokeV(color.U32(), imgui.DrawFlagsClosed, ui.Px(1))
}

func (w *Window) shapeSheet() {
	w.pickTiles(func(number int, low, high imgui.Vec2) {
		for _, polygon := range w.set.Sheet.Tileset.Tiles[number].Shapes {
			drawPolygon(polygon, low, high, ui.Danger)
		}
	})
}

func (w *Window) shapeSide() {
	if !w.pickedHeading(ui.RectangleIcon, "No tile is picked", "Pick tiles to give them a shape", "that collides in place of the whole.") {
		return
	}
	const across = 6
	side := float32(int(imgui.ContentRegionAvail().X/across)) - ui.Px(4)
	for i, name := range tileset.ShapePreset(0).Options() {
		low, high, pressed := square(i, side)
		imgui.WindowDrawList().AddRectFilledV(low, high, ui.Raised.U32(), ui.Px(4), 0)
		low, high = low.Add(ui.PxV(8, 8)), high.Sub(ui.PxV(8, 8))
		imgui.WindowDrawList().AddRectFilled(low, high, ui.Sunken.U32())
		drawPolygon(tileset.ShapePreset(i).Polygon(), low, high, ui.Accent)
		frameSquare(false)
		ui.Tooltip(field.Label(name), "")
		if pressed {
			w.showResult(w.commands.SetShape(w.picked, tileset.ShapePreset(i)))
		}
	}
	if form.Button("Trace the Picture", "Traces the art in each picked tile, and uses that outline as its collision shape.") {
		w.showResult(w.commands.TraceShape(w.picked))
	}
	imgui.SameLine()
	if form.Button("No Shape", "Takes the picked tiles' shapes away.") {
		w.showResult(w.commands.SetPolygons(w.picked, nil))
	}
	form.Heading("Corners")
	w.cornerEditor()
	form.Note("Drag a corner to move it, or drag the dot on a side to add a corner. Right-click a corner to remove it. All the picked tiles get this shape.")
}

// handle is a corner of a polygon, or the middle of the side after it.
type handle struct {
	polygon, corner int
	side, found     bool
}

// drawHandles draws the handles of some polygons, and finds the nearest one in reach of the pointer.
func drawHandles(shapes []art.Polygon, low, high imgui.Vec2) (nearest handle) {
	list, least := imgui.WindowDrawList(), ui.Px(10)*ui.Px(10)
	var highlighted imgui.Vec2
	for i, polygon := range shapes {
		drawPolygon(polygon, low, high, ui.Danger)
		for j, c := range polygon {
			corner := onScreen(c, low, high)
			middle := corner.Add(onScreen(polygon[(j+1)%len(polygon)], low, high)).Div(2)
			list.AddCircleFilled(middle, ui.Px(3), ui.White.Alpha(.7).U32())
			list.AddCircleFilled(corner, ui.Px(6), ui.Backdrop.U32())
			list.AddCircleFilled(corner, ui.Px(4), ui.White.U32())
			for k, at := range []imgui.Vec2{corner, middle} {
				if off := at.Sub(imgui.MousePos()); off.X*off.X+off.Y*off.Y < least {
					nearest, least, highlighted = handle{i, j, k == 1, true}, off.X*off.X+off.Y*off.Y, at
				}
			}
		}
	}
	if nearest.found {
		list.AddCircleFilled(highlighted, ui.Px(6), ui.Accent.U32())
	}
	return nearest
}

func (w *Window) cornerEditor() {
	picture := w.set.Sheet.Tile(w.firstPicked())
	if picture == nil {
		return
	}
	room, pixels := max(imgui.ContentRegionAvail().X, ui.Px(100)), ui.At(picture.Size)
	imgui.InvisibleButtonV("corners", ui.V(room, room), imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight)
	ui.Observe("corners")
	imgui.WindowDrawList().AddRectFilledV(imgui.ItemRectMin(), imgui.ItemRectMax(), ui.Backdrop.U32(), ui.Px(6), 0)
	size := ui.Floor(pixels.Mul((room - ui.Px(28)) / max(pixels.X, pixels.Y)))
	low := ui.Floor(ui.ItemCenter().Sub(size.Div(2)))
	w.drawTile(w.firstPicked(), low, low.Add(size))
	shapes := slices.Clone(w.commands.Info(w.firstPicked()).Shapes)
	near := drawHandles(shapes, low, low.Add(size))
	if imgui.IsItemActivated() {
		w.corner = near
	}
	g := &w.corner
	w.gesture.Track(w.Editor.Scene, "Set Shape")
	if !imgui.IsItemActive() || !g.found || g.polygon >= len(shapes) || g.corner >= len(shapes[g.polygon]) {
		return
	}
	snap := func(off, length, pixels float32) float64 {
		return math.Round(float64(min(max(off/length, 0), 1)*pixels)) / float64(pixels)
	}
	off, polygon := imgui.MousePos().Sub(low), slices.Clone(shapes[g.polygon])
	to := [2]float64{snap(off.X, size.X, pixels.X), snap(off.Y, size.Y, pixels.Y)}
	switch removing := imgui.IsMouseDown(imgui.MouseButtonRight); {
	case removing && !g.side:
		polygon, g.found = slices.Delete(polygon, g.corner, g.corner+1), false
	case removing || !imgui.IsMouseDraggingV(imgui.MouseButtonLeft, 1) || polygon[g.corner] == to:
		return
	case g.side:
		g.corner, g.side = g.corner+1, false
		polygon = slices.Insert(polygon, g.corner, to)
	default:
		polygon[g.corner] = to
	}
	shapes[g.polygon] = polygon
	if len(polygon) < 3 && !g.found { // A corner was removed. Lines that were drawn as lines stay.
		shapes = slices.Delete(shapes, g.polygon, g.polygon+1)
	}
	w.showResult(w.gesture.Replace(func() error { return w.commands.SetPolygons(w.picked, shapes) }))
}
