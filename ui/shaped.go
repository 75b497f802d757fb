package ui

import (
	"image"
	"math"
	"strings"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/stage/text"
)

// ImGui draws one glyph for each character, from left to right. Text that needs more than that, such as Arabic or Hindi,
// is drawn into a picture by package text, and ImGui is given the picture.

// shapedLabel is a text that ImGui cannot draw. Its picture is made when it is first drawn, since many are only measured.
type shapedLabel struct {
	style    text.Style
	size     imgui.Vec2
	baseline int
	picture  *art.Picture
}

var (
	shapedLabels   map[text.Style]*shapedLabel
	shapedPictures *Pictures
)

// complexScripts are those whose letters join, change places or run from right to left, with the marks that steer them.
var complexScripts = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0590, Hi: 0x109F, Stride: 1}, {Lo: 0x1700, Hi: 0x1CFF, Stride: 1}, {Lo: 0x200C, Hi: 0x200F, Stride: 1}, {Lo: 0x202A, Hi: 0x202E, Stride: 1},
	{Lo: 0xA800, Hi: 0xABFF, Stride: 1}, {Lo: 0xFB1D, Hi: 0xFEFC, Stride: 1},
}}

func needsShaping(s string) bool {
	const firstMark = '\u0300'
	return strings.ContainsFunc(s, func(character rune) bool {
		return character >= firstMark && (unicode.In(character, complexScripts, unicode.M) || !HasGlyph(character))
	})
}

// shaped returns a text in the current font and size. It wraps at a width that is above 0.
func shaped(s string, width float32) *shapedLabel {
	const lineHeight = 1.156 // ImGui's size for a font is that of its lines. In the Go fonts they are this many ems.
	style := text.Style{Text: s, Font: text.Regular.Font(), Size: float64(imgui.FontSize()) / lineHeight, Color: field.White}
	if imgui.CurrentFont().CData == fonts[Strong].CData {
		style.Font = text.Smooth.Font()
	}
	key := style
	key.Width = int(width)
	if shapedLabels[key] == nil {
		size := style.LabelSize()
		if key.Width > 0 && size.X > key.Width {
			style.Width, style.Align = key.Width, text.Natural
			size = style.LabelSize()
		}
		size = size.Sub(image.Pt(2, 2).Mul(style.Margin()))
		label := &shapedLabel{style: style, size: At(size), baseline: style.Baseline()}
		if len(style.Lines()) == 1 { // It keeps to the row that it is in, though tall letters may reach out of it.
			label.size.Y = imgui.FontSize()
		}
		shapedLabels[key] = label
	}
	return shapedLabels[key]
}

// draw draws the label where ImGui would draw a text whose top left is at a point.
func (l *shapedLabel) draw(list *imgui.DrawList, at imgui.Vec2, color uint32) {
	if l.picture == nil {
		l.picture = l.style.Label()
	}
	if l.picture != nil {
		whole := func(n float32) float32 { return float32(math.Floor(float64(n))) }
		low := V(whole(at.X)-float32(l.style.Margin()), whole(at.Y)+imgui.GetFontBaked().Ascent()-float32(l.baseline))
		shapedPictures.drawOn(list, l.picture, low, low.Add(At(l.picture.Size)), color)
	}
}

// shapedText is Text for a text that needs shaping.
func shapedText(s string) {
	layout := imgui.InternalCurrentWindow().DC()
	at, width := imgui.CursorScreenPos(), float32(0)
	if layout.TextWrapPos() >= 0 {
		width = imgui.InternalCalcWrapWidthForPos(at, layout.TextWrapPos())
	}
	label, drop := shaped(s, width), V(0, layout.CurrLineTextBaseOffset())
	imgui.Dummy(label.size.Add(drop))
	if imgui.IsItemVisible() {
		label.draw(imgui.WindowDrawList(), at.Add(drop), imgui.ColorU32Col(imgui.ColText))
	}
}

// InputText is ImGui's one-line text box, for any script. The id must start with ##.
func InputText(id, hint string, s *string, flags imgui.InputTextFlags) bool {
	return shapedInput(id, s, func() bool { return imgui.InputTextWithHint(id, hint, s, flags, nil) })
}

// InputLines is InputText for several lines.
func InputLines(id string, s *string, size imgui.Vec2) bool {
	input := func() bool { return imgui.InputTextMultiline(id, s, size, 0, nil) }
	if float32(strings.Count(*s, "\n")+1)*imgui.FontSize() > size.Y { // Shaped text would not scroll with the box.
		return input()
	}
	return shapedInput(id, s, input)
}

// shapedInput draws a text box. ImGui's caret and selection go by its own unshaped letters, so those show while the box
// is typed in, with the shaped text under the box. At other times the shaped text takes their place.
func shapedInput(id string, s *string, input func() bool) bool {
	if !needsShaping(*s) {
		return input()
	}
	ink, padding := imgui.ColorU32Col(imgui.ColText), imgui.CurrentStyle().FramePadding()
	if imgui.InternalActiveID() == imgui.IDStr(id) {
		changed := input()
		requestFontsFor(*s)
		list, label := imgui.ForegroundDrawListViewportPtr(), shaped(*s, imgui.ItemRectSize().X-2*padding.X)
		low := V(imgui.ItemRectMin().X, imgui.ItemRectMax().Y+Px(2))
		high := V(imgui.ItemRectMax().X, low.Y+label.size.Y+2*padding.Y)
		list.AddRectFilledV(low, high, Selection.U32(), Px(4), 0)
		label.draw(list, low.Add(padding), White.U32())
		ObserveBox("shaped text", low, high)
		return changed
	}
	// A box of several lines is a window of its own, which is drawn over this one. So its background is drawn here too.
	ground := imgui.ColorU32Col(imgui.ColFrameBg)
	imgui.PushStyleColorU32(imgui.ColText, 0)
	imgui.PushStyleColorU32(imgui.ColFrameBg, 0)
	changed := input()
	imgui.PopStyleColorV(2)
	list, low, high := imgui.WindowDrawList(), imgui.ItemRectMin(), imgui.ItemRectMax()
	list.AddRectFilledV(low, high, ground, imgui.CurrentStyle().FrameRounding(), 0)
	list.PushClipRectV(low, high, true)
	at := low.Add(padding)
	for line := range strings.SplitSeq(*s, "\n") {
		if at.Y < high.Y {
			shaped(line, 0).draw(list, at, ink)
		}
		at.Y += imgui.FontSize()
	}
	list.PopClipRect()
	return changed
}
