package ui

import (
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/field"
)

// Color is 0xRRGGBBAA.
type Color uint32

// The theme: greys, and one accent.
const (
	Backdrop  Color = 0x14161BFF // behind the scene, and between panels
	Sunken    Color = 0x191B21FF
	Surface   Color = 0x22252DFF
	Raised    Color = 0x2F333EFF
	Hovered   Color = 0x3B404EFF
	Outline   Color = 0x363B47FF
	Ink       Color = 0xDCDFE6FF
	DimInk    Color = 0x949AABFF
	Accent    Color = 0x5B9DFFFF
	Selection Color = 0x2E4A78FF
	Caution   Color = 0xF0B95BFF
	Danger    Color = 0xF47B7BFF
	Success   Color = 0x7BD88FFF
	White     Color = 0xFFFFFFFF
	Black     Color = 0x000000FF
)

// ColorOf converts a field's colour.
func ColorOf(c field.Color) Color {
	return Color(c.R)<<24 | Color(c.G)<<16 | Color(c.B)<<8 | Color(c.A)
}

// Field converts to a field's colour.
func (c Color) Field() field.Color {
	return field.Color{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}

// Alpha is the colour with another opacity, from 0 to 1.
func (c Color) Alpha(opacity float32) Color { return c&^255 | Color(opacity*255) }

// Vec is the colour as ImGui's styles take it.
func (c Color) Vec() imgui.Vec4 {
	f := c.Field()
	return imgui.Vec4{X: float32(f.R) / 255, Y: float32(f.G) / 255, Z: float32(f.B) / 255, W: float32(f.A) / 255}
}

// U32 is the colour as ImGui's draw lists take it, dimmed inside BeginDisabled.
func (c Color) U32() uint32 { return imgui.ColorU32Vec4(c.Vec()) }

// scale is the number of screen pixels to one design pixel. Like ImGui's own style, it is shared by the whole process.
var scale float32 = 1

// Px converts a length in the design to whole pixels of this screen.
func Px(length float32) float32 { return float32(math.Round(float64(length * scale))) }

// V is a pair of lengths in pixels.
func V(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

// PxV converts a pair of design lengths to pixels.
func PxV(x, y float32) imgui.Vec2 { return V(Px(x), Px(y)) }

var themeColors = map[Color][]imgui.Col{
	Ink:        {imgui.ColText, imgui.ColInputTextCursor},
	DimInk:     {imgui.ColTextDisabled, imgui.ColScrollbarGrabActive},
	Surface:    {imgui.ColWindowBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected, imgui.ColTableHeaderBg},
	0x282C36FF: {imgui.ColPopupBg},
	Outline:    {imgui.ColSeparator, imgui.ColTableBorderStrong, imgui.ColTreeLines, imgui.ColBorder},
	Sunken:     {imgui.ColFrameBg},
	0x1D2028FF: {imgui.ColFrameBgHovered, imgui.ColFrameBgActive},
	Backdrop:   {imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed, imgui.ColMenuBarBg, imgui.ColTab, imgui.ColTabDimmed, imgui.ColDockingEmptyBg},
	Raised:     {imgui.ColButton, imgui.ColTabHovered, imgui.ColTableBorderLight},
	Hovered:    {imgui.ColButtonHovered, imgui.ColHeaderHovered, imgui.ColScrollbarGrab},
	0x4A5162FF: {imgui.ColScrollbarGrabHovered},
	Selection:  {imgui.ColHeader, imgui.ColHeaderActive, imgui.ColButtonActive, imgui.ColTextSelectedBg},
	Accent: {
		imgui.ColCheckMark, imgui.ColSeparatorHovered, imgui.ColSeparatorActive,
		imgui.ColResizeGripHovered, imgui.ColResizeGripActive, imgui.ColTabSelectedOverline, imgui.ColPlotLines, imgui.ColPlotHistogram,
		imgui.ColTextLink, imgui.ColDragDropTarget, imgui.ColNavCursor,
	},
	Accent.Alpha(.55):  {imgui.ColSliderGrab, imgui.ColSliderGrabActive}, // The number stays legible over it.
	Accent.Alpha(.4):   {imgui.ColDockingPreview},
	White.Alpha(.025):  {imgui.ColTableRowBgAlt},
	Backdrop.Alpha(.6): {imgui.ColModalWindowDimBg},
	0: {
		imgui.ColChildBg, imgui.ColBorderShadow, imgui.ColScrollbarBg, imgui.ColResizeGrip, imgui.ColTableRowBg,
		imgui.ColTabDimmedSelectedOverline,
	},
}

// ApplyTheme sets ImGui's style for a screen with the given number of pixels to one design pixel.
func ApplyTheme(screenScale float32) {
	scale = screenScale
	style := imgui.CurrentStyle()
	colors := style.Colors()
	for color, uses := range themeColors {
		for _, use := range uses {
			colors[use] = color.Vec()
		}
	}
	style.SetColors(&colors)
	style.SetFontSizeBase(fontSize)
	style.SetFontScaleDpi(scale)
	style.SetWindowPadding(PxV(8, 8))
	style.SetFramePadding(PxV(7, 4))
	style.SetItemSpacing(PxV(6, 5))
	style.SetItemInnerSpacing(PxV(5, 4))
	style.SetCellPadding(PxV(5, 2))
	style.SetSeparatorTextPadding(PxV(0, 4))
	style.SetWindowMinSize(PxV(80, 22))
	style.SetIndentSpacing(Px(14))
	style.SetScrollbarSize(Px(11))
	style.SetGrabMinSize(Px(10))
	style.SetWindowBorderSize(0)
	style.SetPopupBorderSize(Px(1))
	style.SetChildBorderSize(Px(1))
	style.SetTabBarBorderSize(0)
	style.SetTabBarOverlineSize(Px(2))
	style.SetSeparatorTextBorderSize(Px(1))
	style.SetDockingSeparatorSize(Px(3))
	for _, round := range []func(float32){style.SetFrameRounding, style.SetGrabRounding, style.SetTabRounding, style.SetScrollbarRounding} {
		round(Px(4))
	}
	for _, round := range []func(float32){style.SetWindowRounding, style.SetPopupRounding, style.SetChildRounding} {
		round(Px(6))
	}
	style.SetWindowMenuButtonPosition(imgui.DirNone)
	style.SetDockingNodeHasCloseButton(false)
	style.SetHoverDelayShort(.35)
}

// At converts a point in pixels.
func At(p image.Point) imgui.Vec2 { return V(float32(p.X), float32(p.Y)) }

// Floor rounds a point down to whole pixels.
func Floor(v imgui.Vec2) imgui.Vec2 {
	return V(float32(math.Floor(float64(v.X))), float32(math.Floor(float64(v.Y))))
}
