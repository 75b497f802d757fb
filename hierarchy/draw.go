package hierarchy

import (
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// part is the part of a row that the pointer is on. namePart and the parts after it select and drag the entity.
type part uint8

const (
	arrowPart part = iota
	eyePart
	namePart
	markPart
	// renamePart is the name, on the second press of a double-click.
	renamePart
)

// layout places rows on screen in this frame.
type layout struct {
	origin imgui.Vec2
	// width and height are a row's size, and room is the window's height.
	width, height, room float32
}

func newLayout() layout {
	return layout{imgui.CursorScreenPos(), max(imgui.ContentRegionAvail().X, 1), ui.Px(23), imgui.WindowHeight()}
}

func (l layout) top(i int) float32 { return l.origin.Y + float32(i)*l.height }

func (l layout) rowAt(y float32) int {
	return int(max(math.Floor(float64((y-l.origin.Y)/l.height)), -1))
}

func (l layout) inView() (first, last int) {
	return max(l.rowAt(imgui.WindowPos().Y), 0), l.rowAt(imgui.WindowPos().Y + l.room)
}

// indent returns the x at which a row of some depth starts. It is limited so that the deepest names can still be read.
func (l layout) indent(depth int32) float32 {
	return l.origin.X + min(float32(depth)*ui.Px(14), max(l.width-ui.Px(130), ui.Px(28)))
}

func (l layout) nameX(r row) float32 { return l.indent(r.depth) + ui.Px(38) }

func (l layout) partAt(r row, x float32) part {
	switch fromRight := l.origin.X + l.width - x; {
	case fromRight < ui.Px(24):
		return eyePart
	case fromRight < ui.Px(44):
		return markPart
	case x < l.indent(r.depth)+ui.Px(16) && x > l.indent(r.depth)-ui.Px(4) && len(r.entity.Children()) > 0:
		return arrowPart
	}
	return namePart
}

func (l layout) scrollTo(i int) {
	if top := float32(i) * l.height; i >= 0 {
		imgui.SetScrollYFloat(min(max(imgui.ScrollY(), top+l.height-l.room), top))
	}
}

func (p *Panel) drawRow(l layout, i int, hovered bool) {
	r, list := p.rows[i], imgui.WindowDrawList()
	e, low := r.entity, ui.V(l.origin.X, l.top(i))
	high, middle, left := low.Add(ui.V(l.width, l.height)), low.Y+l.height/2, l.indent(r.depth)
	ui.ObserveBox("row "+e.Name(), low, high)
	selected := p.Editor.IsSelected(e)
	if selected {
		list.AddRectFilledV(low, high, ui.Selection.U32(), ui.Px(4), 0)
	} else if hovered {
		list.AddRectFilledV(low, high, ui.Raised.U32(), ui.Px(4), 0)
	}
	if e == p.lit {
		list.AddRectV(low, high, ui.Accent.U32(), ui.Px(4), 0, ui.Px(1))
	}
	for depth := int32(0); depth < r.depth && !selected && l.indent(depth) < left; depth++ {
		x := l.indent(depth) + ui.Px(8)
		list.AddRectFilled(ui.V(x, low.Y), ui.V(x+ui.Px(1), high.Y), ui.Outline.U32())
	}
	if r.open || len(e.Children()) > 0 && p.search == "" {
		ui.Arrow(r.open).Draw(ui.V(left+ui.Px(8), middle), ui.Px(14), ui.DimInk)
	}
	ink, tint := ui.Ink, ui.Color(0xAEB6C8FF)
	if e.PrefabRoot() != nil {
		ink, tint = 0x9CC3FFFF, ui.Accent
	}
	if !e.Active() || r.ancestorOnly {
		ink, tint = ink.Alpha(.42), tint.Alpha(.42)
	}
	ui.IconOfEntity(e).Draw(ui.V(left+ui.Px(25), middle), ui.Px(15), tint)
	right := high.X - ui.Px(24)
	if len(problems(e)) > 0 {
		ui.WarningIcon.Draw(ui.V(right-ui.Px(10), middle), ui.Px(14), ui.Caution)
		right -= ui.Px(20)
	}
	ui.DrawText(ui.V(l.nameX(r), middle), ink, ui.Shortened(e.Name(), right-l.nameX(r)))
	color := ui.DimInk.Alpha(.45)
	if hovered || selected || e.Hidden() {
		color = ui.Ink.Alpha(.85)
	}
	ui.Eye(!e.Hidden()).Draw(ui.V(high.X-ui.Px(13), middle), ui.Px(15), color)
}

// problems lists the messages about everything that cannot work in an entity.
func problems(e *scene.Entity) (all []string) {
	for _, c := range e.Components() {
		for _, problem := range scene.Problems(c) {
			all = append(all, strings.TrimPrefix(field.Label(problem.Field)+": "+problem.Cause, ": "))
		}
	}
	for _, err := range e.LoadWarnings() {
		all = append(all, err.Error())
	}
	return all
}

func hint(e *scene.Entity, over part) string {
	switch over {
	case eyePart:
		return "Hides or shows this entity. A hidden entity is still active in the game."
	case markPart:
		return strings.Join(problems(e), "\n")
	}
	return ""
}
