package hierarchy

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// dropTarget is where a dragged item would be dropped: a parent and an index. It is marked by a box round a row if
// into is set, and otherwise by a line above the row.
type dropTarget struct {
	parent *scene.Entity
	index  int
	row    int
	depth  int32
	into   bool
}

// dropTargetAt returns the target at a height. A row's top quarter drops before the row, its bottom quarter after it,
// and the rest inside it.
func (p *Panel) dropTargetAt(l layout, y float32) dropTarget {
	i := max(l.rowAt(y), 0)
	if i >= len(p.rows) {
		return dropTarget{index: len(p.scene.Roots()), row: len(p.rows)}
	}
	r := p.rows[i]
	switch e, down := r.entity, (y-l.top(i))/l.height; {
	case down < .25:
		return dropTarget{e.Parent(), e.Index(), i, r.depth, false}
	case down < .75:
		return dropTarget{e, len(e.Children()), i, r.depth, true}
	case r.open:
		return dropTarget{e, 0, i + 1, r.depth + 1, false}
	default:
		return dropTarget{e.Parent(), e.Index() + 1, i + 1, r.depth, false}
	}
}

// drop accepts entities, images, sounds and prefabs that are dropped on the tree.
func (p *Panel) drop(l layout) {
	if !imgui.InternalIsDragDropActive() {
		return
	}
	p.update(p.scene)
	at := p.dropTargetAt(l, imgui.MousePos().Y)
	what, ok := p.DropTarget(imgui.DragDropFlagsAcceptBeforeDelivery|imgui.DragDropFlagsAcceptNoDrawDefaultRect, func(d ui.Dragged) bool {
		p.autoscroll(l)
		if d.Entity != nil {
			return d.Entity.Alive() && d.Entity.Scene() == p.scene && p.canHold(at.parent, d.Entity)
		}
		return d.File.Is(field.ImageExtensions...) || d.File.Is(field.SoundExtensions...) || d.File.Is(scene.PrefabExtension)
	})
	if !ok {
		return
	}
	at.mark(l)
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		p.Report(p.applyDrop(what, at))
	}
}

func (at dropTarget) mark(l layout) {
	list, y, right := imgui.WindowDrawList(), l.top(at.row), l.origin.X+l.width
	if at.into {
		low, high := ui.V(l.origin.X+ui.Px(1), y+ui.Px(1)), ui.V(right-ui.Px(1), y+l.height-ui.Px(1))
		list.AddRectFilledV(low, high, ui.Accent.Alpha(.15).U32(), ui.Px(4), 0)
		list.AddRectV(low, high, ui.Accent.U32(), ui.Px(4), 0, ui.Px(2))
		return
	}
	left, y := l.indent(at.depth)+ui.Px(16), max(y, l.origin.Y+ui.Px(2))
	list.AddRectFilled(ui.V(left, y-ui.Px(1)), ui.V(right, y+ui.Px(1)), ui.Accent.U32())
	list.AddCircleFilled(ui.V(left, y), ui.Px(3), ui.Accent.U32())
}

// autoscroll scrolls during a drag, faster the nearer the pointer is to the top or the bottom.
func (p *Panel) autoscroll(l layout) {
	const rowsPerSecond = 40
	y, margin := imgui.MousePos().Y-imgui.WindowPos().Y, 1.5*l.height
	push := (min(y-margin, 0) + max(y-l.room+margin, 0)) / margin
	if push < 0 && imgui.ScrollY() > 0 || push > 0 && imgui.ScrollY() < imgui.ScrollMaxY() {
		imgui.SetScrollYFloat(imgui.ScrollY() + push*max(rowsPerSecond*l.height*min(imgui.CurrentIO().DeltaTime(), .1), 2))
		p.Wake()
	}
}

func (p *Panel) applyDrop(what ui.Dragged, at dropTarget) error {
	if p.actsOnSelection(what.Entity) {
		p.revealed = nil
		return p.Editor.Reparent(at.parent, &at.index)
	}
	e, label := what.Entity, "Move in Hierarchy"
	if e == nil {
		label = "Place File"
	}
	err := p.scene.Do(label, func() (err error) {
		if e == nil {
			e, err = p.Editor.Create.FromFile(what.File, at.parent)
		}
		if err != nil {
			return err
		}
		return e.MoveTo(at.parent, at.index)
	})
	if err == nil {
		p.Editor.Select(e)
		p.revealed = nil
		p.Wake()
	}
	return err
}
