// Package worldview draws a world's levels over the Scene view. In the World view they are named and arranged. While one
// level is painted, it dims the others. The commands are those of editor.World.
package worldview

import (
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/editor"
	"tilewright/world/game/level"
	"tilewright/world/stage/view"
)

// Canvas is the part of the window that shows the scene. Its item must be ImGui's last when it is passed to a View.
type Canvas struct {
	Area image.Rectangle
	View view.View
	// Pointer is the mouse's position in the world. Free says that the pointer is over the canvas, and not busy panning or
	// painting.
	Pointer fixed.Vec
	Free    bool
}

// corners returns where a box of the world is in the window, in whole pixels.
func (c Canvas) corners(box fixed.Box) (low, high imgui.Vec2) {
	const farOff = 1e5 // ImGui's coordinates are too coarse further off.
	at := func(p fixed.Vec) imgui.Vec2 {
		x, y := c.View.ToScreen(p).Elem()
		return ui.Floor(ui.V(float32(min(max(x, -farOff), farOff))+.5, float32(min(max(y, -farOff), farOff))+.5)).Add(ui.At(c.Area.Min))
	}
	return at(fixed.Vec{X: box.Min.X, Y: box.Max.Y}), at(fixed.Vec{X: box.Max.X, Y: box.Min.Y})
}

// length converts a length in pixels, before the interface's scale is applied, to one in the world.
func (c Canvas) length(pixels float32) fixed.Num {
	return fixed.FromFloat(float64(ui.Px(pixels)) / c.View.Scale)
}

// View is the state of the World view.
type View struct {
	drag *editor.LevelDrag
	// dragged says that the pointer has gone far enough for the press to be a drag.
	dragged bool
	// near is the level that the pointer was last over. It has the buttons that add a level beside it.
	near   *level.Level
	dialog settingsDialog
}

// Stream loads the levels that have come into a view, a few in each frame.
func Stream(c *ui.Context, seen view.View) {
	const timeInFrame = 4 * time.Millisecond
	if world := c.Editor.World; world.IsOpen() && world.Stream(seen.Box(), timeInFrame) {
		c.Wake()
	}
}

// PicksLevel handles the pointer while it is over another level than the one being edited, where a click picks that
// level. It reports whether the pointer is there, and so is not the tool's.
func PicksLevel(c *ui.Context, canvas Canvas) bool {
	world := c.Editor.World
	other := world.OtherLevelAt(canvas.Pointer)
	if other == nil || !canvas.Free {
		return false
	}
	imgui.SetMouseCursor(imgui.MouseCursorHand)
	if imgui.IsItemActivated() && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		c.Report(world.Pick(other.Entity()))
	}
	return true
}

// Arrange handles the pointer in the World view, and draws the levels' names and handles.
func (v *View) Arrange(c *ui.Context, canvas Canvas) {
	world := c.Editor.World
	if v.near != nil && (!v.near.Entity().Alive() || v.near.Scene() != c.Editor.Scene || v.near.Depth != world.Depth()) {
		v.near = nil
	}
	under, edges := levelAndEdgesAt(world, canvas)
	switch {
	case v.drag != nil:
		v.follow(c, canvas)
	case canvas.Free:
		v.hover(c, canvas, under, edges)
	}
	if !canvas.Free || v.drag != nil {
		under = nil
	}
	drawLevels(c, canvas, under)
	if v.drag != nil && v.dragged && !v.drag.Moves() {
		drawDragBox(canvas, v.drag)
	}
	if v.drag == nil {
		v.addButtons(c, canvas)
	}
	drawHint(canvas, len(level.Places(c.Editor.Scene)) == 0)
	ui.Menu(menuID, func() { contextMenu(c) })
}

// levelAndEdgesAt returns the level under the pointer, and which edges of it a drag from there would move. Only the selected level
// has edges to drag.
func levelAndEdgesAt(world *editor.World, canvas Canvas) (*level.Level, image.Point) {
	at, reach := canvas.Pointer, canvas.length(5)
	current := world.Current()
	if current == nil || !current.Box().Grown(reach).Contains(at) {
		return level.Of(world.LevelAt(at)), image.Point{}
	}
	box := current.Box()
	edge := func(fromFirst, toLast fixed.Num) int {
		switch inside := min(reach, (fromFirst+toLast)/4); { // A small level keeps a middle to move it by.
		case fromFirst < inside:
			return -1
		case toLast < inside:
			return 1
		}
		return 0
	}
	return current, image.Pt(edge(at.X-box.Min.X, box.Max.X-at.X), edge(box.Max.Y-at.Y, at.Y-box.Min.Y))
}

func (v *View) hover(c *ui.Context, canvas Canvas, under *level.Level, edges image.Point) {
	world := c.Editor.World
	if under != nil {
		v.near = under
	}
	switch {
	case edges.X*edges.Y > 0:
		imgui.SetMouseCursor(imgui.MouseCursorResizeNWSE)
	case edges.X*edges.Y < 0:
		imgui.SetMouseCursor(imgui.MouseCursorResizeNESW)
	case edges.X != 0:
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	case edges.Y != 0:
		imgui.SetMouseCursor(imgui.MouseCursorResizeNS)
	}
	if !imgui.IsItemActivated() {
		return
	}
	c.Report(world.SelectLevel(under))
	switch {
	case imgui.IsMouseClickedBool(imgui.MouseButtonRight):
		imgui.OpenPopupStr(menuID)
	case under != nil && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		c.Report(world.EditLevel(under.Entity()))
	default:
		v.drag, v.dragged = world.BeginDrag(under, edges, canvas.Pointer), false
	}
}

// follow carries a drag on, and ends it when the button goes up.
func (v *View) follow(c *ui.Context, canvas Canvas) {
	reach := canvas.length(10)
	if imgui.CurrentIO().KeyCtrl() {
		reach = 0
	}
	v.dragged = v.dragged || imgui.IsMouseDragging(imgui.MouseButtonLeft)
	switch {
	case imgui.IsKeyPressedBool(imgui.KeyEscape) || v.dragged && c.Report(v.drag.To(canvas.Pointer, reach)):
		v.drag.Cancel()
		v.drag = nil
	case !imgui.IsItemActive():
		c.Report(v.drag.End())
		v.drag = nil
	}
}

// addButtons puts a button at each free side of the level that the pointer was last over, or else of the selected one.
func (v *View) addButtons(c *ui.Context, canvas Canvas) {
	world, l := c.Editor.World, v.near
	if l == nil {
		l = world.Current()
	}
	if l == nil {
		return
	}
	low, high := canvas.corners(l.Box())
	half, button := high.Sub(low).Mul(.5), ui.IconButtonWidth()
	for _, side := range []struct {
		name string
		way  image.Point
	}{{"right", image.Pt(1, 0)}, {"below", image.Pt(0, 1)}, {"left", image.Pt(-1, 0)}, {"above", image.Pt(0, -1)}} {
		box, free := world.Beside(l, side.way)
		out := button/2 + ui.Px(8)
		at := low.Add(half).Add(ui.V(float32(side.way.X)*(half.X+out)-button/2, float32(side.way.Y)*(half.Y+out)-button/2))
		if !free || !image.Rect(int(at.X), int(at.Y), int(at.X+button), int(at.Y+button)).In(canvas.Area) {
			continue
		}
		imgui.SetCursorScreenPos(ui.Floor(at))
		ui.BeginColoredChild(ui.Raised, "add "+side.name, ui.V(button, button), 0, imgui.WindowFlagsNoScrollbar)
		clicked := ui.IconButton("Add level "+side.name, ui.PlusIcon, false, "")
		ui.Tooltip("Adds a level of the same size here.", c.Actions.Named(AddAction).Shortcut())
		hovered := imgui.IsItemHovered()
		imgui.EndChild()
		if hovered {
			drawBox(canvas, box, ui.Accent.Alpha(.1), ui.Accent.Alpha(.6), 1)
		}
		if clicked && !c.Report(world.AddBeside(l.Entity(), side.way)) {
			v.near = nil
		}
	}
}
