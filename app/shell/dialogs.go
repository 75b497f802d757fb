package shell

import (
	"fmt"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/examples"
	"tilewright/ui"
	"tilewright/ui/files"
	"tilewright/world/field"
)

// startScreenTitle is the title of the dialog that has the examples and recent files.
const startScreenTitle = "Tilewright"

// ask opens a dialog that asks the user about the scene in front.
func (s *Shell) ask(title, text string, answers ...ui.Answer) {
	s.question, s.questionTab = ui.Question{Title: title, Text: text, Answers: answers, Open: true}, s.Editor.Front()
}

func (s *Shell) dialogs() {
	s.askAboutResizes()
	then := s.question.Draw(ui.Px(max(440, 110*float32(len(s.question.Answers))+40)))
	if then != nil && s.switchToTab(s.questionTab) {
		then()
	}
	// The start screen is hidden while a question or New Map is open, and returns unless the answer opened a scene.
	asking := func() bool { return s.question.Open || s.newMapDialog.Asking() }
	shown := s.showStart && !asking()
	ui.Modal(startScreenTitle, &shown, ui.Px(1040), func() {
		s.startScreen()
		shown = s.showStart && !asking()
	})
	s.showStart = shown || s.showStart && asking()
	s.scripts.draw()
	s.picker.Draw(s.Context)
	s.browser.Draw()
}

func (s *Shell) startScreen() {
	ui.Dim("Paint a map, tune it, press Play.")
	imgui.Dummy(ui.PxV(0, 6))
	if ui.PrimaryButton("New Map", ui.Px(130)) {
		s.newMap()
	}
	ui.Tooltip(s.Actions.Named("New Map").Help, s.Actions.Named("New Map").Shortcut())
	imgui.SameLine()
	newWorld := s.Actions.Named("New World")
	if imgui.ButtonV(newWorld.Name, ui.PxV(130, 0)) {
		s.Report(newWorld.Run())
	}
	ui.Tooltip(newWorld.Help, newWorld.Shortcut())
	imgui.SameLine()
	if imgui.ButtonV("Open…", ui.PxV(130, 0)) {
		s.askToOpen()
	}
	ui.Tooltip(s.Actions.Named("Open…").Help, s.Actions.Named("Open…").Shortcut())
	imgui.Dummy(ui.PxV(0, 4))
	width := imgui.ContentRegionAvail().X * .78
	across := max(int(width/ui.Px(330)), 1)
	rows := float32((len(examples.All) + across - 1) / across)
	height := min((ui.Px(cardHeight)+imgui.CurrentStyle().ItemSpacing().Y)*rows+ui.Px(32), imgui.MainViewport().Size().Y-ui.Px(220))
	imgui.BeginChildStrV("examples", ui.V(width, height), 0, 0)
	imgui.SeparatorText("Examples")
	s.exampleCards(across)
	imgui.EndChild()
	imgui.SameLineV(0, ui.Px(18))
	imgui.BeginChildStrV("recent", ui.V(0, height), 0, 0)
	s.recoverableRows()
	imgui.SeparatorText("Recent")
	s.recentRows()
	imgui.EndChild()
	leave := "Esc to go back · "
	if s.Editor.Sample {
		leave = "Esc to look round this example · "
	}
	ui.Dim(leave + s.Hint("Keyboard and Mouse", "for the shortcuts", "Help lists the shortcuts"))
	ui.Observe("start hint")
	if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) && !imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows|imgui.HoveredFlagsAllowWhenBlockedByActiveItem) {
		s.showStart = false
	}
	// Shortcuts wait while a dialog is open, but these are what this one offers.
	s.Actions.DispatchOnly(s.Report, "New Map", "New World", "Open…", "Keyboard and Mouse", "Quit")
}

const cardHeight = 66

func (s *Shell) exampleCards(across int) {
	size := ui.V(float32(int(imgui.ContentRegionAvail().X)/across)-imgui.CurrentStyle().ItemSpacing().X, ui.Px(cardHeight))
	for i, example := range examples.All {
		ui.SameLineAfterFirst(i%across, ui.DefaultGap)
		corner := imgui.CursorScreenPos()
		pressed := imgui.SelectableBoolV("##"+example.Name, false, imgui.SelectableFlagsNoAutoClosePopups, size)
		ui.Observe(example.Name)
		if picture := s.library.Thumbnails.Of(s.exampleThumbnailPath(example)); picture != nil {
			s.Pictures.Fit(picture, corner.Add(ui.PxV(4, 3)), corner.Add(ui.PxV(cardHeight-2, cardHeight-3)), ui.White)
		}
		text := corner.Add(ui.PxV(cardHeight+10, 14))
		ui.DrawText(text, ui.Ink, example.Title())
		ui.PushFont(ui.Regular, .87)
		room := corner.X + size.X - text.X
		first, rest := ui.FirstLine(example.About, room)
		ui.DrawText(text.Add(ui.PxV(0, 20)), ui.DimInk, first)
		ui.DrawText(text.Add(ui.PxV(0, 36)), ui.DimInk, ui.Shortened(rest, room))
		imgui.PopFont()
		if !pressed {
			continue
		}
		if path, err := exampleScene(example); !s.Report(err) {
			s.open(path)
		}
	}
}

// exampleThumbnailPath returns the scene file for an example's thumbnail. The path is cached so that the disk is not
// read in every frame.
func (s *Shell) exampleThumbnailPath(example examples.Example) field.Path {
	path, known := s.examplePaths[example]
	if !known {
		path, _ = exampleScene(example) // A failure is reported if the example is clicked.
		s.examplePaths[example] = path
	}
	return field.Path(path)
}

func (s *Shell) recentRows() {
	if len(s.settings.Recent) == 0 {
		ui.Dim("Nothing yet.")
	}
	for i, path := range s.settings.Recent {
		flags := imgui.SelectableFlagsNone
		if s.showStart {
			flags = imgui.SelectableFlagsNoAutoClosePopups
		}
		if ui.Row(fmt.Sprint(i), files.IconOf(field.Path(path)), filepath.Base(path), false, flags) {
			s.open(path)
		}
		ui.Tooltip(path, "")
	}
}
