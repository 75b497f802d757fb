package shell

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/examples"
	"tilewright/ui"
	"tilewright/ui/files"
	"tilewright/ui/keymap"
	"tilewright/world/field"
)

// question is a dialog with a few answers, the last of them the usual one.
type question struct {
	title, text string
	answers     []answer
	open        bool
}

type answer struct {
	label string
	then  func() // may be nil
}

func (s *Shell) ask(title, text string, answers ...answer) {
	s.question = &question{title, text, answers, true}
}

func (s *Shell) dialogs() {
	if s.question != nil {
		s.drawQuestion(s.question)
	}
	// The start screen steps aside for a question, and comes back if nothing came of it.
	shown := s.showStart && s.question == nil
	ui.Modal("Tilewright", &shown, ui.Px(660), func() {
		s.startScreen()
		shown = s.showStart && s.question == nil
	})
	s.showStart = shown || s.showStart && s.question != nil
	ui.Modal("Keyboard and Mouse", &s.showShortcuts, ui.Px(1040), s.shortcutSheet)
	s.picker.Draw(s.Context)
	s.browser.Draw()
}

func (s *Shell) drawQuestion(q *question) {
	var then func()
	ui.Modal(q.title, &q.open, ui.Px(440), func() {
		ui.Wrapped(ui.Ink, q.text)
		labels := make([]string, len(q.answers))
		for i, a := range q.answers {
			labels[i] = a.label
		}
		if chosen := ui.Buttons(labels...); chosen >= 0 {
			q.open, then = false, q.answers[chosen].then
		}
	})
	if !q.open {
		s.question = nil
	}
	if then != nil {
		then()
	}
}

func (s *Shell) startScreen() {
	ui.Dim("Paint a map, tune it, press Play.")
	imgui.Dummy(ui.PxV(0, 6))
	if ui.PrimaryButton("New Map", ui.Px(130)) {
		s.newMap()
	}
	ui.Tooltip(s.Actions.Named("New Map").Help, s.Actions.Named("New Map").Shortcut())
	if imgui.SameLine(); imgui.ButtonV("Open…", ui.PxV(130, 0)) {
		s.askToOpen()
	}
	ui.Tooltip(s.Actions.Named("Open…").Help, s.Actions.Named("Open…").Shortcut())
	imgui.Dummy(ui.PxV(0, 4))
	height := min(max(ui.Px(150), ui.Px(47)*float32(len(examples.All))+ui.Px(32)), imgui.MainViewport().Size().Y-ui.Px(220))
	imgui.BeginChildStrV("examples", ui.V(ui.Px(390), height), 0, 0)
	imgui.SeparatorText("Examples")
	s.exampleCards()
	imgui.EndChild()
	imgui.SameLineV(0, ui.Px(18))
	imgui.BeginChildStrV("recent", ui.V(0, height), 0, 0)
	imgui.SeparatorText("Recent")
	s.recentRows()
	imgui.EndChild()
	if ui.Dim("Esc to look round this example · F1 for the shortcuts"); imgui.IsMouseClickedBool(imgui.MouseButtonLeft) && !imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows|imgui.HoveredFlagsAllowWhenBlockedByActiveItem) {
		s.showStart = false
	}
	// Shortcuts wait while a dialog is open, but these are what this one offers.
	s.Actions.DispatchOnly(s.Report, "New Map", "Open…", "Keyboard and Mouse", "Quit")
}

func (s *Shell) exampleCards() {
	for _, example := range examples.All {
		pressed := imgui.SelectableBoolV("##"+example.Name, false, imgui.SelectableFlagsNoAutoClosePopups, ui.PxV(0, 42))
		low, side := imgui.ItemRectMin().Add(ui.PxV(4, 2)), ui.Px(44)
		ui.Observe(example.Name)
		ui.Tooltip(example.About, "")
		path, err := exampleScene(example)
		if picture := s.library.Thumbnails.Of(field.Path(path)); picture != nil {
			s.Pictures.Fit(picture, low, low.Add(ui.V(side, side)), ui.White)
		}
		text := low.Add(ui.V(side+ui.Px(10), side*.3))
		ui.DrawText(text, ui.Ink, example.Title())
		ui.PushFont(ui.Regular, .87)
		ui.DrawText(text.Add(ui.V(0, side*.42)), ui.DimInk, ui.Shortened(example.About, imgui.ItemRectMax().X-text.X))
		imgui.PopFont()
		if pressed && !s.Report(err) {
			s.open(path)
		}
	}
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

func (s *Shell) shortcutSheet() {
	columns := [][]string{{"Painting"}, {"View", "Game"}, {"File", "Edit", "Art", "Help"}}
	imgui.BeginChildStrV("sheet", ui.V(0, min(ui.Px(480), imgui.MainViewport().Size().Y-ui.Px(150))), 0, 0)
	if imgui.BeginTableV("columns", int32(len(columns)), imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		for _, groups := range columns {
			imgui.TableNextColumn()
			for _, group := range groups {
				imgui.SeparatorText(group)
				for _, action := range slices.DeleteFunc(slices.Clone(s.Actions.Actions), func(a *keymap.Action) bool { return a.Group != group || a.Shortcut() == "" }) {
					start := imgui.CursorPosX()
					ui.Text(action.Name)
					ui.Tooltip(action.Help, "")
					imgui.SameLine()
					imgui.SetCursorPosX(max(start+ui.Px(190), imgui.CursorPosX()))
					ui.ColoredText(ui.Accent, action.Shortcut())
				}
			}
		}
		imgui.EndTable()
	}
	imgui.EndChild()
	if ui.Buttons("Close") == 0 {
		s.showShortcuts = false
	}
}
