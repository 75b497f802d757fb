package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// ImGui reads % in some of its strings and ## in others. The widgets here draw their text
// themselves and take their identity from an id, so any text is safe in them.

// Text is a line of text.
func Text(text string) {
	if needsShaping(text) {
		shapedText(text)
	} else {
		imgui.TextUnformatted(text)
	}
}

// ColoredText is a line of text in a colour.
func ColoredText(color Color, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, color.Vec())
	Text(text)
	imgui.PopStyleColor()
}

// Dim draws a line of text in the dimmer color.
func Dim(text string) { ColoredText(DimInk, text) }

// RowText is a line of text that is level with the text of the buttons and boxes beside it.
func RowText(color Color, text string) {
	imgui.AlignTextToFramePadding()
	ColoredText(color, text)
}

// Wrapped is text that wraps at the window's edge.
func Wrapped(color Color, text string) {
	imgui.PushTextWrapPos()
	ColoredText(color, text)
	imgui.PopTextWrapPos()
}

// SmallWrapped is Wrapped at a multiple of the usual size.
func SmallWrapped(size float32, color Color, text string) {
	PushFont(Regular, size)
	Wrapped(color, text)
	imgui.PopFont()
}

// Heading is strong text, at a multiple of the usual size.
func Heading(text string, size float32) {
	PushFont(Strong, size)
	Text(text)
	imgui.PopFont()
}

// TextSize is the room that a text takes.
func TextSize(text string) imgui.Vec2 {
	if needsShaping(text) {
		return shaped(text, 0).size
	}
	return imgui.CalcTextSizeV(text, false, -1)
}

// Shortened is a line of text that fits a width, with its end cut off if need be.
func Shortened(text string, width float32) string {
	const longest = 200 // Far more than fits, and quick to measure.
	runes := []rune(strings.ReplaceAll(text, "\n", " "))
	if len(runes) <= longest && TextSize(string(runes)).X <= width {
		return string(runes)
	}
	runes = runes[:min(len(runes), longest)]
	for len(runes) > 1 && TextSize(string(runes)+"…").X > width {
		runes = runes[:len(runes)-max(len(runes)/16, 1)]
	}
	return string(runes) + "…"
}

// FirstLine splits a text after the last word that fits a width.
func FirstLine(text string, width float32) (first, rest string) {
	words := strings.Fields(text)
	count := len(words)
	for count > 1 && TextSize(strings.Join(words[:count], " ")).X > width {
		count--
	}
	return strings.Join(words[:count], " "), strings.Join(words[count:], " ")
}

// DrawText draws a line with the middle of its left end at a point, in the current window.
func DrawText(at imgui.Vec2, color Color, text string) {
	corner := V(at.X, at.Y-imgui.TextLineHeight()/2)
	if needsShaping(text) {
		shaped(text, 0).draw(imgui.WindowDrawList(), corner, color.U32())
	} else {
		imgui.WindowDrawList().AddTextVec2(corner, color.U32(), text)
	}
}

// DrawLabel is DrawText in another font and size. The text is shortened to fit a width.
func DrawLabel(font Font, size float32, at imgui.Vec2, width float32, color Color, text string) {
	PushFont(font, size)
	DrawText(at, color, Shortened(text, width))
	imgui.PopFont()
}

// ItemCenter is the middle of the last item.
func ItemCenter() imgui.Vec2 { return imgui.ItemRectMin().Add(imgui.ItemRectMax()).Div(2) }

// Tooltip explains the last item once the pointer rests on it. The shortcut may be empty.
func Tooltip(text, shortcut string) {
	Observe(text)
	if text == "" || imgui.IsItemActive() || !imgui.BeginItemTooltip() { // A tooltip would cover what typing brings up.
		return
	}
	PushFont(Regular, 1)
	imgui.PushTextWrapPosV(Px(340))
	ColoredText(Ink, text)
	Observe("open tooltip")
	imgui.PopTextWrapPos()
	if shortcut != "" {
		ColoredText(Accent, shortcut)
	}
	imgui.PopFont()
	imgui.EndTooltip()
}

// coloredButton draws a button with no label, for the caller to draw on.
func coloredButton(id string, size imgui.Vec2, rest, hovered Color) bool {
	imgui.PushStyleColorVec4(imgui.ColButton, rest.Vec())
	imgui.PushStyleColorVec4(imgui.ColButtonHovered, hovered.Vec())
	defer imgui.PopStyleColorV(2)
	imgui.PushIDStr(id)
	defer imgui.PopID()
	return imgui.ButtonV("", size)
}

// toggleButton draws a coloredButton that is highlighted while on. It also returns the color for the button's label.
func toggleButton(id string, size imgui.Vec2, on bool, rest Color) (pressed bool, ink Color) {
	if on {
		return coloredButton(id, size, Selection, Selection), White
	}
	return coloredButton(id, size, rest, Hovered), Ink
}

// IconButton draws a square button with an icon, highlighted while on, and reports whether it was pressed. Help is its
// tooltip, and may be empty.
func IconButton(id string, icon Icon, on bool, help string) bool {
	pressed, ink := toggleButton(id, V(IconButtonWidth(), imgui.FrameHeight()), on, 0)
	icon.Draw(ItemCenter(), Px(16), ink)
	Observe(id)
	Tooltip(help, "")
	return pressed
}

// IconButtonWidth returns the width of an IconButton.
func IconButtonWidth() float32 { return imgui.FrameHeight() + Px(4) }

// ChipWidth is the width of a Chip.
func ChipWidth(text string) float32 { return TextSize(Shortened(text, Px(150))).X + Px(16) }

// Chip draws a button as wide as its text, highlighted while on, and reports whether it was pressed. Help is its
// tooltip, and may be empty.
func Chip(id, text string, on bool, help string) bool {
	pressed, ink := toggleButton(id, V(ChipWidth(text), imgui.FrameHeight()), on, Raised)
	Observe(text)
	DrawText(V(imgui.ItemRectMin().X+Px(8), ItemCenter().Y), ink, Shortened(text, Px(150)))
	Tooltip(help, "")
	return pressed
}

// Button is a plain button with a tooltip. ImGui reads ## in the label, so the label must not hold a user's text.
func Button(label string, size imgui.Vec2, help string) bool {
	pressed := imgui.ButtonV(label, size)
	Observe(label)
	Tooltip(help, "")
	return pressed
}

// PrimaryButton draws the highlighted button that confirms a dialog. The label must not hold a user's text.
func PrimaryButton(label string, width float32) bool {
	imgui.PushStyleColorVec4(imgui.ColButton, Color(0x3B7BDBFF).Vec())
	imgui.PushStyleColorVec4(imgui.ColButtonHovered, Accent.Vec())
	imgui.PushStyleColorVec4(imgui.ColText, White.Vec())
	defer imgui.PopStyleColorV(3)
	return Button(label, V(width, 0), "")
}

// Checkbox draws a check box, and reports whether it was clicked. Mixed shows a dash in place of the tick.
func Checkbox(on, mixed bool) bool {
	tick := Icon("l 3.5 8.5 6.7 11.5 12.5 4.8")
	if mixed {
		on, tick = true, "l 4 8 12 8"
	}
	clicked := imgui.InvisibleButton("tick", V(imgui.FrameHeight(), imgui.FrameHeight()))
	fill, edge := Sunken, DimInk.Alpha(.45)
	if on {
		fill, edge = Selection, Accent.Alpha(.7)
	}
	if imgui.IsItemHovered() {
		edge = Accent
	}
	list, low, high := imgui.WindowDrawList(), imgui.ItemRectMin().Add(PxV(0, 2)), imgui.ItemRectMax().Sub(PxV(4, 2))
	list.AddRectFilledV(low, high, fill.U32(), Px(4), 0)
	list.AddRectV(low, high, edge.U32(), Px(4), 0, Px(1))
	if on {
		tick.Draw(low.Add(high).Div(2), Px(17), White)
	}
	return clicked
}

// Row is a line in a list or a menu, with an icon if there is one.
func Row(id string, icon Icon, text string, selected bool, flags imgui.SelectableFlags) bool {
	imgui.PushIDStr(id)
	defer imgui.PopID()
	left, indent := imgui.CursorScreenPos().X, float32(0)
	if icon != "" {
		indent = Px(22)
	}
	// The requested width decides how wide a popup is, but the row always spans the whole line.
	flags |= imgui.SelectableFlags(imgui.SelectableFlagsSpanAvailWidth)
	pressed := imgui.SelectableBoolV("", selected, flags, V(min(indent+TextSize(text).X, Px(420)), imgui.TextLineHeight()+Px(2)))
	if icon != "" {
		icon.Draw(V(left+Px(8), ItemCenter().Y), Px(15), DimInk)
	}
	Observe(text)
	right := min(imgui.ItemRectMax().X, imgui.WindowPos().X+imgui.WindowWidth())
	DrawText(V(left+indent, ItemCenter().Y), Ink, Shortened(text, right-left-indent))
	return pressed
}

// Flow keeps the next item on the current line if an item of the given width fits there.
func Flow(width float32) {
	imgui.SameLineV(0, Px(4))
	if imgui.ContentRegionAvail().X < width {
		imgui.NewLine()
	}
}

// FlowAfterFirst calls Flow for every item of a series except the first, whose index is 0.
func FlowAfterFirst(index int, width float32) {
	if index > 0 {
		Flow(width)
	}
}

// DefaultGap stands for the theme's own spacing between items.
const DefaultGap = -1

// SameLineAfterFirst puts the next item beside the last one, a gap away, unless it is in column 0.
func SameLineAfterFirst(column int, gap float32) {
	if column > 0 {
		imgui.SameLineV(0, gap)
	}
}

// AlignRight moves the cursor so that the next item, of the given width, ends at the window's right edge.
func AlignRight(width float32) {
	imgui.SetCursorPosX(imgui.CursorPosX() + imgui.ContentRegionAvail().X - width)
}

// Map returns the result of a function for each item, such as the labels for a Combo or a row of chips.
func Map[T, U any](items []T, convert func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

// GroupBy puts items that have the same key into one group. Groups and their items keep their first order.
func GroupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	for _, item := range items {
		if i := slices.IndexFunc(groups, func(group []T) bool { return key(group[0]) == key(item) }); i >= 0 {
			groups[i] = append(groups[i], item)
		} else {
			groups = append(groups, []T{item})
		}
	}
	return groups
}

// FillItem fills the last item's box with a color, or with another color while the pointer is over the item.
func FillItem(color, hovered Color, rounding float32) {
	if imgui.IsItemHovered() {
		color = hovered
	}
	imgui.WindowDrawList().AddRectFilledV(imgui.ItemRectMin(), imgui.ItemRectMax(), color.U32(), rounding, 0)
}

// OutlineItem draws a thin line round the last item.
func OutlineItem(color Color) {
	imgui.WindowDrawList().AddRectV(imgui.ItemRectMin(), imgui.ItemRectMax(), color.U32(), Px(4), 0, Px(1))
}

// Clipped calls draw for only the rows that are in view. All rows have the same height; with a height of -1, ImGui
// measures the first.
func Clipped(rows int, height float32, draw func(row int)) {
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	for clipper.BeginV(int32(rows), height); clipper.Step(); {
		for row := clipper.DisplayStart(); row < clipper.DisplayEnd(); row++ {
			draw(int(row))
		}
	}
}

// StepAlong returns the value that lies some places from the current one in a sorted list, and stops at the list's ends.
// The current value need not be in the list.
func StepAlong[T cmp.Ordered](sorted []T, current T, by int) T {
	i, exact := slices.BinarySearch(sorted, current)
	if !exact && by > 0 {
		i--
	}
	return sorted[min(max(i+by, 0), len(sorted)-1)]
}
