// Package hierarchy draws the Hierarchy (Panel), which shows the scene's entities as a tree and lets the user select,
// rename and move them. It also provides the Create and prefab menus.
package hierarchy

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/game/sequence"
	"tilewright/world/scene"
)

// Panel is the Hierarchy.
type Panel struct {
	*ui.Context
	tree
	// revealed is the selection that was last scrolled to.
	revealed *scene.Entity
	// pressed is the entity that the last press was on, and part is where in its row. dragged means that the press
	// became a drag.
	pressed *scene.Entity
	part    part
	dragged bool
	// anchor is where a range of rows starts.
	anchor  *scene.Entity
	focused bool
	// menuEntity is the entity that the context menu applies to, or nil for the scene.
	menuEntity *scene.Entity

	// lit is the match that Enter would select while the search box has the keyboard, or nil.
	lit         *scene.Entity
	scrollToLit bool

	renameRequested bool
	renaming        *scene.Entity
	newName         string
}

// Rename starts typing over the selected entity's name.
func (p *Panel) Rename() { p.renameRequested = true }

// Draw implements ui.Panel.
func (p *Panel) Draw(c *ui.Context) {
	p.Context = c
	if p.scene != c.Editor.Scene {
		p.update(c.Editor.Scene)
		p.pressed, p.menuEntity, p.renaming, p.anchor = nil, nil, nil, nil
	}
	if ui.IconButton("create", ui.PlusIcon, false, "Creates an entity. To create one inside another entity, right-click that entity.") {
		imgui.OpenPopupStr("create")
	}
	ui.Menu("create", func() { CreateMenu(c, nil) })
	imgui.SameLineV(0, ui.Px(4))
	if ui.Search("search", &p.search, imgui.ContentRegionAvail().X) && p.search == "" {
		p.revealed = nil
	}
	p.update(p.scene)
	p.selectFound()
	ui.Tooltip("Finds entities by name. Enter selects the one that is outlined.", "Up and Down")
	p.focused = imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows)
	focused := imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows|imgui.FocusedFlagsNoPopupHierarchy) && !imgui.IsAnyItemActive()
	running := c.Editor.Game.Playing() && !c.Editor.Game.Paused() // The arrow keys are then the game's.
	if focused && !running {
		p.keys()
	}
	ui.Child("tree", ui.V(0, 0), p.drawTree)
}

// selectFound lets the arrow keys and Enter select what the search box, the last item, has found.
func (p *Panel) selectFound() {
	if cursor := ui.SearchCursor(len(p.found)); cursor.Index >= 0 {
		p.lit = p.found[cursor.Index]
		if cursor.Moved {
			p.scrollToLit = true
		}
		if cursor.Entered {
			p.Editor.Select(p.lit)
		}
	} else {
		p.lit = nil
	}
}

func (p *Panel) keys() {
	pressed := imgui.IsKeyPressedBool
	if len(p.rows) == 0 || !pressed(imgui.KeyUpArrow) && !pressed(imgui.KeyDownArrow) && !pressed(imgui.KeyLeftArrow) && !pressed(imgui.KeyRightArrow) {
		return
	}
	e := p.Editor.Selected()
	switch at := p.index(e); {
	case at < 0:
		e = p.rows[0].entity
	case pressed(imgui.KeyUpArrow):
		e = p.rows[max(at-1, 0)].entity
	case pressed(imgui.KeyDownArrow), pressed(imgui.KeyRightArrow) && p.rows[at].open:
		e = p.rows[min(at+1, len(p.rows)-1)].entity
	case pressed(imgui.KeyRightArrow):
		p.fold(e, false)
	case p.rows[at].open && p.search == "":
		p.fold(e, true)
	case e.Parent() != nil:
		e = e.Parent()
	}
	if imgui.CurrentIO().KeyShift() {
		p.pick(e)
	} else if e != p.Editor.Selected() || pressed(imgui.KeyUpArrow) || pressed(imgui.KeyDownArrow) {
		p.Editor.Select(e)
	}
}

func (p *Panel) drawTree() {
	selected := p.Editor.Selected()
	moved := selected != nil && (selected != p.revealed || p.renameRequested)
	p.revealed = selected
	if moved {
		p.reveal(selected)
	}
	p.update(p.scene)
	l := newLayout()
	if moved {
		l.scrollTo(p.index(selected))
		p.Wake()
	}
	if p.scrollToLit {
		p.scrollToLit = false
		l.scrollTo(p.index(p.lit))
	}
	hovered := l.rowAt(imgui.MousePos().Y)
	if !imgui.IsWindowHovered() || hovered >= len(p.rows) {
		hovered = -1
	}
	first, last := l.inView()
	for i := first; i <= last && i < len(p.rows); i++ {
		p.drawRow(l, i, i == hovered)
	}
	switch {
	case len(p.rows) > 0:
	case p.search != "":
		ui.EmptyState(ui.SearchIcon, "Nothing matches")
	default:
		ui.EmptyState(ui.MapIcon, "The scene is empty", "Click + to add a tilemap.")
	}
	p.rename(l, selected)

	// The whole tree is one item, so a drag outlives its row's scrolling out of view.
	size := ui.V(l.width, max(float32(len(p.rows)+1)*l.height, l.room))
	imgui.SetCursorScreenPos(l.origin)
	released := imgui.InvisibleButton("rows", size)
	p.pointer(l, released)
	imgui.SetCursorScreenPos(l.origin)
	imgui.Dummy(size)
	p.drop(l)
	ui.Menu("menu", p.contextMenu)
}

func (p *Panel) pointer(l layout, released bool) {
	var e *scene.Entity
	over := namePart
	if i := l.rowAt(imgui.MousePos().Y); 0 <= i && i < len(p.rows) {
		e, over = p.rows[i].entity, l.partAt(p.rows[i], imgui.MousePos().X)
		ui.Tooltip(hint(e, over), "")
	}
	if imgui.IsItemActivated() {
		again := e == p.pressed && imgui.MouseClickedCount(imgui.MouseButtonLeft) == 2
		p.pressed, p.part, p.dragged = e, over, false
		switch {
		case over == arrowPart:
			p.fold(e, !p.folded[e])
		case over == eyePart:
			p.toggleEye(e)
		case again && e != nil && imgui.CurrentIO().KeyMods() == 0:
			p.part = renamePart
		}
	}
	if imgui.IsItemActive() && p.part >= namePart && p.pressed.Alive() {
		p.DragSource(ui.Dragged{Entity: p.pressed}, p.dragCaption(p.pressed))
		p.dragged = p.dragged || imgui.InternalIsDragDropActive()
	}
	// Selecting waits for the release, so that an entity can be dragged to another's field in the Inspector.
	if released && !p.dragged && p.part >= namePart && e == p.pressed {
		p.pick(e)
		p.renameRequested = p.part == renamePart
		p.Wake()
	}
	if imgui.IsItemHoveredV(imgui.HoveredFlagsAllowWhenBlockedByPopup) && imgui.IsMouseReleased(imgui.MouseButtonRight) {
		p.menuEntity = e
		if e != nil && !p.Editor.IsSelected(e) {
			p.Editor.Select(e)
		}
		imgui.OpenPopupStr("menu")
	}
}

// rename draws the box for a new name over its row. Enter or a click elsewhere keeps the name, and Esc drops it.
func (p *Panel) rename(l layout, selected *scene.Entity) {
	starting := p.renameRequested && selected != nil
	p.renameRequested = false
	if starting {
		p.renaming, p.newName = selected, selected.Name()
	}
	if p.renaming == nil {
		return
	}
	at := p.index(p.renaming)
	if at < 0 {
		p.renaming = nil
		return
	}
	left := l.nameX(p.rows[at]) - ui.Px(4)
	imgui.SetCursorScreenPos(ui.V(left, l.top(at)))
	imgui.SetNextItemWidth(l.origin.X + l.width - left)
	if starting {
		imgui.SetKeyboardFocusHere()
	}
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, ui.V(ui.Px(4), (l.height-imgui.TextLineHeight())/2))
	ui.InputText("##name", "", &p.newName, imgui.InputTextFlagsAutoSelectAll)
	imgui.PopStyleVar()
	ui.OutlineItem(ui.Accent)
	if imgui.IsItemDeactivated() && !starting {
		if name := strings.TrimSpace(p.newName); name != "" && imgui.IsItemDeactivatedAfterEdit() {
			p.Report(sequence.Rename(p.renaming, name))
		}
		p.renaming = nil
	}
}
