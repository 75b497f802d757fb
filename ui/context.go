// Package ui holds what every panel shares: the Context that panels work with, the theme (Color, Icon, Font), Pictures
// and TileGrid for drawing art, and widgets that show a user's text safely. All sizes are in the window's own pixels.
// Px converts a design length, which is a length at 100% screen scale, to those pixels.
package ui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui/keymap"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/scene/history"
	"tilewright/world/tilemap"
)

// Context gives a panel the editor and the window's services. Panels keep no copy of the scene's state.
type Context struct {
	Editor   *editor.Editor
	Pictures *Pictures
	Sounds   SoundPreviewer
	Actions  *keymap.Map
	// Wake asks for a frame. It may be called from any goroutine.
	Wake func()
	// Open opens a scene in a new tab, or switches to the tab that already has the scene.
	Open func(path string)
	// RunTask makes an edit after the frame ends, and reports its error. An edit that takes long shows a progress
	// dialog with a Cancel button.
	RunTask func(title string, edit func() error)
	// PickFile opens a dialog that shows thumbnails of the project's files with the given extensions.
	PickFile func(title string, extensions []string, then func(field.Path))
	// Files lists the project's images, sounds, scenes, prefabs and scripts.
	Files func() []field.Path
	// SaveAs asks for the name of a file to write, starting from a suggestion. It asks for confirmation before an
	// existing file is replaced.
	SaveAs func(title, suggested string, extensions []string, then func(field.Path))

	dragged Dragged
}

// Panel is a docked window's contents.
type Panel interface {
	// Draw runs between the window's Begin and End.
	Draw(c *Context)
}

// Report shows a non-nil error in the Console and the status bar. It returns true if there was an error.
func (c *Context) Report(err error) bool { return c.Editor.Log.Report(err) }

// Edit makes an edit and reports its error. A slow edit goes through RunTask if the Context has one, and any other
// edit is made at once.
func (c *Context) Edit(slow bool, title string, edit func() error) {
	if slow && c.RunTask != nil {
		c.RunTask(title, edit)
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

// DragSource lets the user drag the last item to another panel as a file or an entity. The caption is drawn beside the
// pointer.
func (c *Context) DragSource(what Dragged, caption string) {
	if Drag(dragType, func() { Text(caption) }) {
		c.dragged = what
	}
}

// Drag lets the last item be dragged as a payload of some kind, and reports whether it is being dragged.
// The preview is drawn beside the pointer.
func Drag(kind string, preview func()) bool {
	if !imgui.BeginDragDropSource() {
		return false
	}
	imgui.SetDragDropPayload(kind, 0, 0)
	preview()
	imgui.EndDragDropSource()
	return true
}

// DropTarget makes the last item a target for the files and entities that accepts approves. It returns what is being
// dragged, and true once that has been dropped.
func (c *Context) DropTarget(flags imgui.DragDropFlags, accepts func(Dragged) bool) (Dragged, bool) {
	if !imgui.BeginDragDropTarget() {
		return Dragged{}, false
	}
	defer imgui.EndDragDropTarget()
	return c.dragged, accepts(c.dragged) && imgui.AcceptDragDropPayloadV(dragType, flags).CData != nil
}

// ActionItems draws actions as menu items. An empty name draws a separator.
func (c *Context) ActionItems(names ...string) {
	for _, name := range names {
		if name == "" {
			imgui.Separator()
			continue
		}
		action := c.Actions.Named(name)
		if imgui.MenuItemBoolV(action.Title(), action.Shortcut(), action.IsChecked(), action.IsEnabled()) {
			c.Report(action.Run())
		}
		Observe(name)
		Tooltip(action.Help, "")
	}
}

// ActionButton draws an action as a button with an icon.
func (c *Context) ActionButton(name string, icon Icon) {
	action := c.Actions.Named(name)
	c.actionControl(action, action.Title()+": "+action.Help, func() bool { return IconButton(name, icon, action.IsChecked(), "") })
}

// ActionChip draws an action as a button with a short text.
func (c *Context) ActionChip(name, text string) {
	action := c.Actions.Named(name)
	c.actionControl(action, action.Help, func() bool { return Chip(name, text, action.IsChecked(), "") })
}

// actionControl draws a button that is disabled when its action is, and runs the action when the button is pressed.
func (c *Context) actionControl(action *keymap.Action, help string, button func() bool) {
	imgui.BeginDisabledV(!action.IsEnabled())
	pressed := button()
	imgui.EndDisabled()
	Tooltip(help, action.Shortcut())
	if pressed {
		c.Report(action.Run())
	}
}

// Command draws a menu item that is not an action. Choosing the item runs a function and reports its error.
func (c *Context) Command(label, help string, enabled bool, run func() error) {
	if MenuItem(label, "", help, enabled) {
		c.Report(run())
	}
}

// MapSelected reports whether a tilemap is selected. Most painting actions are enabled by it.
func (c *Context) MapSelected() bool { return c.Editor.Tilemap() != nil }

// MapInScene reports whether a tilemap, which may be nil, is still part of the scene in front.
func (c *Context) MapInScene(m *tilemap.Tilemap) bool {
	return m != nil && m.Scene() == c.Editor.Scene && m.Entity().Alive() && scene.Get[*tilemap.Tilemap](m.Entity()) == m
}

// Gesture makes all the changes of one drag, or of one run of typing, into one undo step.
type Gesture struct{ *history.Gesture }

// Track starts a new undo step if the user has just pressed on the last item, or if there is no step yet.
func (g *Gesture) Track(s *scene.Scene, label string) {
	if imgui.IsItemActivated() || g.Gesture == nil {
		g.Gesture = s.History.Begin(label)
	}
}

// Zoom returns an action's Run that zooms the Scene view about its middle by some zoom levels.
func (c *Context) Zoom(levels int) func() error {
	v := c.Editor.SceneView
	return keymap.Do(func() { v.ZoomBy(levels, float64(v.View.Size.X/2), float64(v.View.Size.Y/2)) })
}

// KeysOf returns the current shortcuts of some actions for a tooltip, as in "[ and ]".
func (c *Context) KeysOf(actions ...string) string {
	var keys []string
	for _, name := range actions {
		if c.Actions.Has(name) && c.Actions.Named(name).Shortcut() != "" {
			keys = append(keys, c.Actions.Named(name).Shortcut())
		}
	}
	return strings.Join(keys, " and ")
}

// Hint returns an action's current shortcut followed by what it does, as in "Esc cancels". If the action has no
// shortcut, Hint returns otherwise.
func (c *Context) Hint(action, does, otherwise string) string {
	if key := c.KeysOf(action); key != "" {
		return key + " " + does
	}
	return otherwise
}
