package ingame

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/world/disk"
	"tilewright/world/game/mapedit"
)

// fileDialogs holds the dialogs that save and load the player's maps.
type fileDialogs struct {
	saving, loading, leaving bool
	// leave is nil, or ends the game once the map has been saved or discarded.
	leave func()

	saved []mapedit.Saved
	name  string
	// nameTaken means that the player is being asked whether to replace a map.
	nameTaken bool
	errorText string
}

// ask opens one of the dialogs.
func (f *fileDialogs) ask(s *session, dialog *bool) {
	*f = fileDialogs{name: s.local.MapName}
	var err error
	f.saved, err = s.component.List()
	*dialog = true
	if f.loading && f.name == "" && len(f.saved) > 0 {
		f.name = f.saved[0].Name
	}
	f.failed(err)
}

// failed stores an error for the dialog to show, and reports whether there was an error.
func (f *fileDialogs) failed(err error) bool {
	f.errorText = ""
	if fault, ok := errors.AsType[*disk.FileError](err); ok { // The dialog names the folder.
		f.errorText = (&disk.FileError{Path: filepath.Base(fault.Path), Line: fault.Line, Column: fault.Column, Err: fault.Err}).Error()
	} else if err != nil {
		f.errorText = sentence(err.Error())
	}
	return err != nil
}

// sentence turns an error's text into a sentence for players, with a capital letter and a full stop.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}

func (f *fileDialogs) draw(s *session) {
	width := ui.Px(440)
	ui.Modal("Save your map?", &f.leaving, width, func() {
		ui.Wrapped(ui.Ink, "Your changes to the map are lost when the game ends, unless you save them.")
		leave := f.leave
		switch ui.Buttons("Don't Save", "Cancel", "Save…") {
		case 0:
			leave()
		case 1:
			f.leaving = false
		case 2:
			f.ask(s, &f.saving)
			f.leave = leave
		}
	})
	ui.Modal("Save Map", &f.saving, width, func() {
		if f.nameTaken {
			f.askToReplace(s)
		} else {
			f.askToSave(s)
		}
	})
	ui.Modal("Load Map", &f.loading, width, func() {
		chosen := f.list(s)
		pressed := ui.Confirm(&f.loading, "Load")
		if (pressed || chosen) && f.name != "" {
			f.loading = f.failed(s.component.Load(f.name))
		}
	})
}

func (f *fileDialogs) askToSave(s *session) {
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() && !imgui.IsMouseReleased(imgui.MouseButtonLeft) {
		imgui.SetKeyboardFocusHere()
	}
	if form.TextBox("map name", "Name", &f.name, -1, 0) {
		f.errorText = ""
	}
	chosen := f.list(s)
	if ui.Confirm(&f.saving, "Save") || chosen {
		f.save(s, false)
	}
}

func (f *fileDialogs) askToReplace(s *session) {
	ui.Wrapped(ui.Ink, "You already have a map named “"+strings.TrimSpace(f.name)+"”. Replace it with this one?")
	switch ui.Buttons("Back", "Replace") {
	case 0:
		f.nameTaken = false
	case 1:
		f.save(s, true)
	}
}

func (f *fileDialogs) save(s *session, replace bool) {
	err := s.component.Save(f.name, replace)
	f.nameTaken = errors.Is(err, mapedit.ErrTaken)
	if f.nameTaken {
		return
	}
	f.saving = f.failed(err)
	if !f.saving && f.leave != nil {
		f.leave()
	}
}

// list draws the player's maps and any error, and reports whether a map was double-clicked.
func (f *fileDialogs) list(s *session) (chosen bool) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.PxV(8, 8))
	ui.SunkenBox("maps", ui.PxV(0, 190), 0, 0, func() {
		ui.Clipped(len(f.saved), -1, func(i int) {
			saved, right := f.saved[i], imgui.CursorScreenPos().X+imgui.ContentRegionAvail().X
			date := saved.Time.Format("2006-01-02 15:04")
			room := imgui.ContentRegionAvail().X - ui.TextSize(date).X - ui.Px(34)
			if ui.Row(fmt.Sprint(i), ui.MapIcon, ui.Shortened(saved.Name, room), saved.Name == f.name, imgui.SelectableFlagsAllowDoubleClick|imgui.SelectableFlagsNoAutoClosePopups) {
				f.name, f.errorText, chosen = saved.Name, "", imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
			}
			ui.DrawText(ui.V(right-ui.TextSize(date).X, ui.ItemCenter().Y), ui.DimInk, date)
		})
		if len(f.saved) == 0 {
			ui.EmptyState(ui.MapIcon, "You have saved no maps yet.")
		}
	})
	imgui.PopStyleVar()
	if folder, err := s.component.Folder(); err == nil {
		ui.SmallWrapped(.87, ui.DimInk, "In "+folder)
	}
	if f.errorText != "" {
		ui.Notice(ui.Danger, f.errorText)
	}
	return chosen
}
