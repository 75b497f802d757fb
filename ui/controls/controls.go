// Package controls is the Game → Controls window, where a project's actions are bound to buttons.
package controls

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/project"
)

// Window floats over the editor while it is open.
type Window struct {
	pressed func() []string
	ui.Floating
	// listening is the action that the next button is bound to. captured means that the button has been pressed and
	// not yet released.
	listening string
	captured  bool

	search, newName string
	err             error
}

// New makes the window. The function pressed returns the buttons that went down in this frame.
func New(pressed func() []string) *Window { return &Window{pressed: pressed} }

// Close hides the window, and drops whatever was half entered in it.
func (w *Window) Close() { w.Visible, w.listening, w.newName, w.err = false, "", "", nil }

// Draw draws the whole window, if it is open.
func (w *Window) Draw(c *ui.Context) {
	if !w.Visible {
		return
	}
	screen := imgui.MainViewport()
	imgui.SetNextWindowPosV(screen.Center(), imgui.CondAppearing, ui.V(.5, .5))
	imgui.SetNextWindowSizeV(ui.V(min(ui.Px(640), screen.Size().X*.9), min(ui.Px(470), screen.Size().Y*.9)), imgui.CondAppearing)
	imgui.SetNextWindowSizeConstraints(ui.PxV(420, 220), screen.Size())
	w.DrawWindow("Controls", imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoSavedSettings, func() {
		ui.Wrapped(ui.DimInk, "The game responds to actions, such as Jump. Any of an action's keys or buttons triggers it. They are saved with the project.")
		imgui.Spacing()
		footer := imgui.FrameHeightWithSpacing() + ui.Px(2)
		if w.err != nil {
			footer += imgui.TextLineHeightWithSpacing()
		}
		w.table(c, footer)
		w.footer(c)
		w.listen(c)
	})
}

func (w *Window) table(c *ui.Context, footer float32) {
	imgui.PushStyleVarVec2(imgui.StyleVarCellPadding, ui.PxV(6, 5))
	defer imgui.PopStyleVar()
	if !imgui.BeginTableV("actions", 3, imgui.TableFlagsScrollY|imgui.TableFlagsRowBg|imgui.TableFlagsPadOuterX, ui.V(0, -footer), 0) {
		return
	}
	imgui.TableSetupColumnV("action", imgui.TableColumnFlagsWidthFixed, ui.Px(96), 0)
	imgui.TableSetupColumnV("buttons", imgui.TableColumnFlagsWidthStretch, 0, 0)
	imgui.TableSetupColumnV("tools", imgui.TableColumnFlagsWidthFixed, 3*ui.IconButtonWidth(), 0)
	builtIn := len(project.DefaultControls())
	for i, action := range c.Editor.Project.Settings.Controls {
		imgui.PushIDInt(int32(i))
		imgui.TableNextColumn()
		imgui.AlignTextToFramePadding()
		ui.Heading(ui.Shortened(action.Name, ui.Px(90)), 1)
		imgui.TableNextColumn()
		bindings(c, action)
		imgui.TableNextColumn()
		w.tools(c, action, i >= builtIn)
		imgui.PopID()
	}
	imgui.EndTable()
}

func bindings(c *ui.Context, action project.Action) {
	if len(action.Bindings) == 0 {
		ui.RowText(ui.DimInk, "No buttons yet")
	}
	for i, button := range action.Bindings {
		width := ui.TextSize(button).X + ui.Px(30)
		ui.FlowAfterFirst(i, width)
		if imgui.ButtonV(fmt.Sprint("##", i), ui.V(width, 0)) {
			c.Report(c.Editor.Game.Bind(action.Name, slices.Delete(slices.Clone(action.Bindings), i, i+1)))
		}
		cross := ui.DimInk
		if imgui.IsItemHovered() {
			cross = ui.Danger
		}
		ui.DrawText(ui.V(imgui.ItemRectMin().X+ui.Px(8), ui.ItemCenter().Y), ui.Ink, button)
		ui.CloseIcon.Draw(ui.V(imgui.ItemRectMax().X-ui.Px(11), ui.ItemCenter().Y), ui.Px(11), cross)
		ui.Tooltip("Takes "+button+" off "+action.Name+".", "")
	}
}

const trashIcon ui.Icon = "l 2.5 4.5 13.5 4.5;l 6 4.5 6 2.5 10 2.5 10 4.5;l 4 4.5 4.7 13.5 11.3 13.5 12 4.5"

func (w *Window) tools(c *ui.Context, action project.Action, removable bool) {
	if ui.IconButton("listen", ui.PlusIcon, false, "Adds a button to "+action.Name+" by pressing it.") {
		w.listening, w.captured = action.Name, false
	}
	imgui.SameLineV(0, 0)
	ui.DropdownButton("pick", ui.DownIcon, "Picks a button for "+action.Name+" from a list.", func() {
		ui.SearchList(&w.search, w.matching, func(button string) (ui.Icon, string) { return "", button }, func(button string) { bind(c, action.Name, button) })
	})
	if removable {
		imgui.SameLineV(0, 0)
		if ui.IconButton("remove", trashIcon, false, "Removes the action "+action.Name+".") {
			c.Report(c.Editor.Game.RemoveAction(action.Name))
		}
	}
}

// matching lists the buttons that match the search.
func (w *Window) matching() []string {
	return slices.DeleteFunc(slices.Clone(project.Buttons), func(button string) bool { return !ui.Matches(button, w.search) })
}

func bind(c *ui.Context, action, button string) {
	bound, err := c.Editor.Game.Bindings(action)
	if !c.Report(err) && !slices.Contains(bound, button) {
		c.Report(c.Editor.Game.Bind(action, append(slices.Clip(bound), button)))
	}
}

func (w *Window) footer(c *ui.Context) {
	game := c.Editor.Game
	imgui.SetCursorPosY(imgui.CursorPosY() + ui.Px(2))
	imgui.SetNextItemWidth(ui.Px(160))
	entered := ui.InputText("##name", "Name of a new action", &w.newName, imgui.InputTextFlagsEnterReturnsTrue)
	ui.Observe("new action")
	if imgui.IsItemEdited() {
		w.err = nil
	}
	imgui.SameLine()
	if ui.Chip("add", "Add Action", false, "") || entered {
		name := strings.TrimSpace(w.newName)
		if _, err := game.Bindings(name); err == nil { // Bind would take its buttons away.
			w.err = fmt.Errorf("there is already an action named %s", name)
		} else {
			w.err = game.Bind(name, []string{})
		}
		if w.err == nil {
			w.newName = ""
		}
	}
	const reset = "Reset to Defaults"
	imgui.SameLine()
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-ui.ChipWidth(reset), 0))
	if ui.Chip("reset", reset, false, "Resets the built-in actions to their default keys and buttons. Actions that you added are kept.") {
		c.Report(game.ResetBindings())
	}
	if w.err != nil {
		ui.Notice(ui.Danger, w.err.Error())
	}
}

// listen waits for a button in a modal dialog, so that the button does nothing else in the editor.
func (w *Window) listen(c *ui.Context) {
	open := w.listening != ""
	ui.Modal("Press a Button", &open, ui.Px(380), func() {
		ui.Wrapped(ui.Ink, "Press the key, mouse button or gamepad button for "+w.listening+", or turn the wheel.")
		ui.Dim("Esc cancels.")
		ui.Observe("listening")
		c.Wake() // Gamepads send no events.
		if w.captured {
			open = imgui.IsAnyMouseDown() || imgui.CurrentContext().InputEventsQueue().Size > 0
		} else if pressed := w.pressed(); len(pressed) > 0 && !imgui.IsWindowAppearing() {
			w.captured = true
			if pressed[0] != "Escape" {
				bind(c, w.listening, pressed[0])
			}
		}
	})
	if !open {
		w.listening = ""
	}
}
