// Package ui is what every panel shares: the theme, icons, and widgets that keep users' text as text.
// All sizes are in the window's own pixels; Px converts from the design's.
package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/scene"
)

// Context is what a panel works with. Panels keep no copy of the scene's state.
type Context struct {
	Editor   *editor.Editor
	Pictures *Pictures
	Actions  *keymap.Map
	// Wake asks for a frame. It may be called from any goroutine.
	Wake func()
	// Open opens a scene in a tab, or goes to the tab that has it.
	Open func(path string)
	// Slowly makes an edit once the frame ends, with progress and Cancel if it takes long, and reports its error.
	Slowly func(title string, edit func() error)
	// PickFile asks for one of the project's files with one of some extensions, in a dialog with thumbnails.
	PickFile func(title string, extensions []string, then func(field.Path))
	// Files lists the project's images, scenes, prefabs and scripts.
	Files func() []field.Path
	// SaveAs asks for the name of a file to write, starting from a suggestion, and asks again before replacing one.
	SaveAs func(title, suggested string, extensions []string, then func(field.Path))

	dragged Dragged
}

// Panel is a docked window's contents.
type Panel interface {
	// Draw runs between the window's Begin and End.
	Draw(c *Context)
}

// Report shows an error, if there is one, in the Console and the status bar, and says whether there was.
func (c *Context) Report(err error) bool { return c.Editor.Log.Report(err) }

// Edit makes an edit and reports its error: at once or, if it is slow and the Context can, with progress.
func (c *Context) Edit(slow bool, title string, edit func() error) {
	if slow && c.Slowly != nil {
		c.Slowly(title, edit)
	} else {
		c.Report(edit())
	}
}

// Dragged is what is being dragged between panels: a file or an entity.
type Dragged struct {
	File   field.Path
	Entity *scene.Entity
}

const dragType = "tilewright"

// DragSource lets the last item be dragged away as something, with a caption beside the pointer.
func (c *Context) DragSource(what Dragged, caption string) {
	if imgui.BeginDragDropSource() {
		c.dragged = what
		imgui.SetDragDropPayload(dragType, 0, 0)
		Text(caption)
		imgui.EndDragDropSource()
	}
}

// DropTarget makes the last item take what accepts says true of, and gives it once it is dropped.
func (c *Context) DropTarget(flags imgui.DragDropFlags, accepts func(Dragged) bool) (Dragged, bool) {
	if !imgui.BeginDragDropTarget() {
		return Dragged{}, false
	}
	defer imgui.EndDragDropTarget()
	return c.dragged, accepts(c.dragged) && imgui.AcceptDragDropPayloadV(dragType, flags).CData != nil
}

// ActionItem is an action as a menu item.
func (c *Context) ActionItem(name string) {
	action := c.Actions.Named(name)
	if imgui.MenuItemBoolV(action.Title(), action.Shortcut(), action.IsChecked(), action.IsEnabled()) {
		c.Report(action.Run())
	}
	Observe(name)
	Tooltip(action.Help, "")
}

// ActionButton is an action as a button with an icon.
func (c *Context) ActionButton(name string, icon Icon) {
	action := c.Actions.Named(name)
	imgui.BeginDisabledV(!action.IsEnabled())
	pressed := IconButton(name, icon, action.IsChecked())
	imgui.EndDisabled()
	Tooltip(action.Title()+": "+action.Help, action.Shortcut())
	if pressed {
		c.Report(action.Run())
	}
}

// ActionChip is an action as a button with a short text.
func (c *Context) ActionChip(name, text string) {
	action := c.Actions.Named(name)
	imgui.BeginDisabledV(!action.IsEnabled())
	pressed := Chip(name, text, action.IsChecked())
	imgui.EndDisabled()
	Tooltip(action.Help, action.Shortcut())
	if pressed {
		c.Report(action.Run())
	}
}
