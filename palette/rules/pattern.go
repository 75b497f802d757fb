package rules

import (
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/tile"
)

// patternView lays a pattern out on the screen, in the shape of the map's cells.
type patternView struct {
	geometry grid.Geometry
	// steps are the offsets from the middle of the cells that are shown. On hexagons, the corners of a pattern's
	// square are out of reach.
	steps  []image.Point
	middle imgui.Vec2
	scale  float32
}

func onScreen(v fixed.Vec) imgui.Vec2 { return ui.V(float32(v.X.Float()), -float32(v.Y.Float())) }

func (w *Window) patternViewOf(pattern rules.Pattern, corner, size imgui.Vec2) patternView {
	appearance := w.shown.Layer().Appearance()
	view := patternView{geometry: appearance.Geometry(appearance.Cell), middle: corner.Add(size.Div(2)), scale: 1}
	var extent imgui.Vec2
	for step, term := range pattern.All() {
		if term.Asks() || grid.MoveCount(view.geometry, image.Point{}, grid.Stepped(view.geometry, image.Point{}, step), true) <= pattern.Radius() {
			view.steps = append(view.steps, step)
			for _, corner := range view.geometry.Corners() {
				from := view.center(step).Sub(view.middle).Add(onScreen(corner))
				extent = ui.V(max(extent.X, from.X, -from.X), max(extent.Y, from.Y, -from.Y))
			}
		}
	}
	view.scale = min(size.X/extent.X, size.Y/extent.Y) / 2
	if pattern.Radius() == 0 {
		view.scale *= .6
	}
	return view
}

func (view patternView) center(step image.Point) imgui.Vec2 {
	from := view.geometry.Center(grid.Stepped(view.geometry, image.Point{}, step)).Sub(view.geometry.Center(image.Point{}))
	return view.middle.Add(onScreen(from).Mul(view.scale))
}

func (view patternView) stepAt(point imgui.Vec2) (image.Point, bool) {
	from := point.Sub(view.middle).Div(view.scale)
	cell := view.geometry.CellAt(view.geometry.Center(image.Point{}).Add(fixed.V(float64(from.X), -float64(from.Y))))
	step := grid.Step(view.geometry, image.Point{}, cell)
	return step, slices.Contains(view.steps, step)
}

func (view patternView) cellSize() imgui.Vec2 {
	size := onScreen(view.geometry.CellSize()).Mul(view.scale)
	return ui.V(size.X, -size.Y)
}

// trace makes a cell's outline the draw list's path, with a gap to its neighbors.
func (view patternView) trace(step image.Point) *imgui.DrawList {
	list, center, corners := imgui.WindowDrawList(), view.center(step), view.geometry.Corners()
	shrunk := view.scale * (1 - min(ui.Px(2), view.cellSize().X/9)/view.cellSize().X)
	for _, corner := range corners {
		list.PathLineTo(center.Add(onScreen(corner).Mul(shrunk)))
	}
	return list
}

const forbiddenBackground, anyBackground ui.Color = 0x4A2A30FF, 0xAEB6C8FF

func (view patternView) draw(w *Window, pattern rules.Pattern) {
	size := view.cellSize()
	for _, step := range view.steps {
		term, background := pattern.At(step), ui.Raised
		switch {
		case term.Asks() && term.Not:
			background = forbiddenBackground
		case term.Any:
			background = anyBackground
		}
		view.trace(step).PathFillConvex(background.U32())
		w.drawTerm(term, view.center(step), size.Mul(.86))
	}
	if size.X > ui.Px(15) {
		view.trace(image.Point{}).PathStrokeV(ui.Accent.U32(), imgui.DrawFlagsClosed, ui.Px(2))
	}
}

const anyIcon ui.Icon = "l 8 3 8 13;l 3.7 5.5 12.3 10.5;l 3.7 10.5 12.3 5.5"

// drawTerm draws the first of a term's tiles, with a cross if they are forbidden.
func (w *Window) drawTerm(term rules.Term, center, size imgui.Vec2) {
	low, high, side, tint := center.Sub(size.Div(2)), center.Add(size.Div(2)), min(size.X, size.Y), ui.White
	if term.Not {
		tint = ui.White.Alpha(.35)
	}
	if len(term.Tiles) > 0 {
		w.Pictures.Tile(w.shown.SourceLayer().Appearance(), tile.Of(term.Tiles[0].First, tile.AsDrawn), low, high, tint)
	}
	if term.Asks() && term.Not {
		ui.CloseIcon.Draw(center, side, ui.Danger)
	} else if term.Any {
		anyIcon.Draw(center, side*.8, ui.Surface)
	}
	if len(term.Tiles) > 1 || len(term.Tiles) == 1 && term.Tiles[0].Len() > 1 {
		corner := center.Add(ui.V(side, side).Mul(.3))
		imgui.WindowDrawList().AddCircleFilled(corner, side*.2, ui.Backdrop.U32())
		ui.PlusIcon.Draw(corner, side*.36, ui.White)
	}
}

func (w *Window) describe(term rules.Term) string {
	switch {
	case !term.Asks():
		return "Whatever is there"
	case term.Any && term.Not:
		return "Must be empty"
	case term.Any:
		return "Must have a tile"
	case term.Not:
		return "Must not be " + w.shown.SourceLayer().DescribeTiles(term.Tiles)
	}
	return "Must be " + w.shown.SourceLayer().DescribeTiles(term.Tiles)
}

// title draws a section's heading, and leaves the cursor room pixels from the right end of the line.
func title(text, help string, room float32) {
	right := imgui.CursorPosX() + imgui.ContentRegionAvail().X
	imgui.AlignTextToFramePadding()
	ui.Heading(text, 1)
	ui.Tooltip(help, "")
	imgui.SameLine()
	imgui.SetCursorPosX(right - room)
}

func (w *Window) patternSection(rule *rules.Rule) {
	const sizes = rules.MaxPattern/2 + 1
	title("Where", "The pattern to look for on the layer that you paint. Where it matches, the rule places its tile on the middle cell.", sizes*(ui.ChipWidth("9")+ui.Px(2))-ui.Px(2))
	for radius := range sizes {
		ui.SameLineAfterFirst(radius, ui.Px(2))
		across := fmt.Sprint(2*radius + 1)
		if ui.Chip(across, across, radius == rule.Pattern.Radius(), "Makes the pattern "+across+" cells across.") {
			resized := rule.Pattern.Resized(radius)
			w.set("Pattern", resized.Encode(field.Context{}))
		}
	}
	width := imgui.ContentRegionAvail().X - 3*(swatchSide()+ui.Px(3)) - ui.Px(8)
	size := ui.V(width, min(width, ui.Px(168+24*float32(max(rule.Pattern.Radius()-2, 0)))))
	view := w.patternViewOf(rule.Pattern, imgui.CursorScreenPos(), size)
	imgui.InvisibleButtonV("pattern", size, imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight)
	ui.Observe("pattern")
	view.draw(w, rule.Pattern)
	hint := "Click to require, right-click to forbid."
	if chosen := w.chosenValue(); len(chosen.Tiles) > 0 && w.shown.SourceLayer().TileName(chosen.Tiles[0].First) != "" {
		hint = w.shown.SourceLayer().DescribeTiles(chosen.Tiles) + ": click to require, right-click to forbid."
	}
	if step, on := view.stepAt(imgui.MousePos()); on && imgui.IsItemHovered() {
		view.trace(step).PathFillConvex(ui.White.Alpha(.14).U32())
		w.editPattern(rule.Pattern, step)
		if rule.Pattern.At(step).Asks() {
			hint = w.describe(rule.Pattern.At(step))
		}
	} else if imgui.IsItemActivated() {
		w.gesture, w.dragTerm = ui.Gesture{}, w.chosenValue()
	}
	imgui.SameLineV(0, ui.Px(8))
	imgui.BeginGroup()
	w.swatches()
	imgui.EndGroup()
	hintLine(hint)
}

func hintLine(text string) {
	ui.PushFont(ui.Regular, .93)
	ui.Dim(ui.Shortened(text, imgui.ContentRegionAvail().X))
	imgui.PopFont()
}

// editPattern applies a click or a drag to a cell of the pattern. A drag that starts on a cell that already has the
// chosen value clears cells instead.
func (w *Window) editPattern(pattern rules.Pattern, step image.Point) {
	w.gesture.Track(w.Editor.Scene, "Change Rule")
	if imgui.IsItemActivated() {
		w.dragTerm = w.chosenValue()
		w.dragTerm.Not = w.dragTerm.Not != imgui.IsMouseDown(imgui.MouseButtonRight)
		if pattern.At(step).Equal(w.dragTerm) {
			w.dragTerm = rules.Term{}
		}
	}
	if imgui.IsItemActive() && !pattern.At(step).Equal(w.dragTerm) {
		pattern = pattern.With(step, w.dragTerm)
		w.drag("Pattern", pattern.Encode(field.Context{}))
	}
}
